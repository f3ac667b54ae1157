//! Loads source code: groups the files into packages, and reads each package that has the marks of a server.

mod own_files;
mod package;
mod project;
mod reopen;
mod server;
mod sources;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod unknown_tests;

use std::{
    collections::BTreeMap,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

pub(crate) use own_files::{is_built, is_test};
use project::Manifests;
pub(crate) use reopen::{all_sources, with_package};
pub(crate) use sources::SourceReading;

use super::{Loaded, Notice, Options, search::folder_of};
use crate::{
    document::{Cause, Error, MAX_FILE_BYTES, SourceId},
    files::{FileSystem, without_leading_dot},
    model::CodeFile,
    source::Language,
};

const CAPTURE_ADVICE: &str =
    "Capture it live with `toolvet lint -- COMMAND`, or set that up with `toolvet init -- COMMAND`";

/// Whether the error says only that the source code does not show its tools.
pub(crate) fn asks_for_capture(error: &Error) -> bool {
    error.advice == Some(CAPTURE_ADVICE)
}

/// The source files that the inputs lead to.
#[derive(Default)]
pub(crate) struct CodeFiles {
    files: Vec<CodeFile>,
}

impl CodeFiles {
    pub(crate) fn add_named(&mut self, files: &FileSystem, path: &Path, language: Language) {
        let full_path = files.full_path(path);
        // Files that are named together are one package, even if they are in different folders.
        let working_folder = files.working_folder();
        let top_folder = if full_path.starts_with(&working_folder) {
            working_folder
        } else {
            folder_of(&full_path).to_owned()
        };
        let (path, has_marks) = (path.to_owned(), has_marks(files, path, language));
        self.files.push(CodeFile {
            input: path.clone(),
            path,
            full_path,
            top_folder,
            is_built: false,
            has_marks,
        });
    }

    /// Adds the source files that a search of `folder` found. Returns a notice for each test that has marks.
    pub(super) fn add_found(&mut self, options: &Options, folder: &Path, found: Vec<PathBuf>) -> Vec<Notice> {
        let top_folder = options.files.full_path(folder);
        let mut notices: Vec<Notice> = Vec::new();
        for path in found {
            let Some(language) = Language::of(&path) else { continue };
            let inside = path.strip_prefix(without_leading_dot(folder)).unwrap_or(&path);
            if !is_test(inside) {
                self.files.push(CodeFile {
                    full_path: top_folder.join(inside),
                    input: folder.to_owned(),
                    top_folder: top_folder.clone(),
                    is_built: is_built(inside),
                    has_marks: has_marks(&options.files, &path, language),
                    path,
                });
            } else if options.is_verbose && has_marks(&options.files, &path, language) {
                notices.push(passed_over(&path, "it is a test"));
            }
        }
        notices
    }

    pub(super) fn add_package(&mut self, package: &[CodeFile]) {
        self.files.extend_from_slice(package);
    }

    /// The files of each package, whether or not it looks like a server.
    pub(super) fn into_inputs(self, files: &FileSystem) -> impl Iterator<Item = Arc<[CodeFile]>> + use<> {
        self.into_packages(files).into_values().map(Arc::from)
    }

    /// Reads the packages that have marks, or that the user named a file of. Also returns the inputs that gave a server or an error.
    pub(crate) fn load(self, options: &Options) -> (Loaded, Vec<PathBuf>) {
        let mut loaded = Loaded::default();
        let mut answered_inputs: Vec<PathBuf> = Vec::new();
        let is_wanted = |file: &CodeFile| file.has_marks || file.is_named();
        if !self.files.iter().any(is_wanted) {
            return (loaded, answered_inputs);
        }
        let mut packages = self.into_packages(&options.files);
        packages.retain(|_, files| files.iter().any(is_wanted));
        for ((language, folder), files) in packages {
            let inputs: Vec<PathBuf> = files.iter().map(|file| file.input.clone()).collect();
            let package = package::load(options, language, folder, files);
            if !package.servers.is_empty() || !package.errors.is_empty() {
                answered_inputs.extend(inputs);
                answered_inputs.dedup();
            }
            loaded.append(package);
        }
        name_after_input(&mut loaded, &answered_inputs);
        (loaded, answered_inputs)
    }

    fn into_packages(mut self, files: &FileSystem) -> BTreeMap<(Language, PathBuf), Vec<CodeFile>> {
        let mut packages: BTreeMap<(Language, PathBuf), Vec<CodeFile>> = BTreeMap::new();
        self.files.sort_by(|a, b| a.full_path.as_os_str().cmp(b.full_path.as_os_str()));
        self.files.dedup_by(|a, b| a.full_path == b.full_path);
        let mut manifests = Manifests::new(files);
        for file in self.files {
            let Some(language) = Language::of(&file.path) else { continue };
            let folder = manifests.nearest(language, folder_of(&file.full_path));
            let folder = folder.unwrap_or_else(|| file.top_folder.clone());
            packages.entry((language, folder)).or_default().push(file);
        }
        packages
    }
}

/// A file that cannot be opened counts as marked, so that the failure is reported.
pub(super) fn has_marks(files: &FileSystem, path: &Path, language: Language) -> bool {
    let search = files.read(path, |reader, size| {
        let mut bytes: Vec<u8> = Vec::with_capacity(size.min(MAX_FILE_BYTES) + 1);
        reader.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
        Ok(language.has_marks(&encoding_rs::UTF_8.decode(&bytes).0))
    });
    search.flatten().unwrap_or_else(|_| files.is_file(path))
}

/// A server is named after the file that makes it, unless it is the only server of the only named input.
fn name_after_input(loaded: &mut Loaded, inputs: &[PathBuf]) {
    if let ([server], [input]) = (&mut loaded.servers[..], inputs)
        && input != Path::new(".")
    {
        server.id = SourceId::file(input);
        server.source = server.id.to_string();
    }
}

fn passed_over(path: &Path, reason: &str) -> Notice {
    Notice::info(Error::in_file(path, Cause::PassedOver(reason.to_owned())))
}
