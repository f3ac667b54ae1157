//! Opens the package of a server again, so that its source code can be rewritten.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{is_built, is_test, project::Project};
use crate::{
    files::{FileSystem, repository_of, resolve},
    model::SourceCode,
    source::{Language, Package},
};

/// Calls `job` with the package and its language. Nothing is parsed here.
pub(crate) fn with_package<T>(
    code: &SourceCode,
    files: &FileSystem,
    job: impl FnOnce(&Package<'_>, Language) -> T,
) -> Option<T> {
    let language = Language::of(&code.inputs.first()?.path)?;
    let folder = resolve(&code.folder);
    let project = Project::around(files, language, &folder, None);
    let sources = code.inputs.iter().map(|file| file.full_path.clone()).collect();
    let marked =
        code.inputs.iter().filter(|file| file.has_marks).map(|file| file.full_path.clone()).collect();
    Some(job(&Package::new(folder, sources, marked, &project), language))
}

/// The author's own source files in the package, even if the user named only some of them.
pub(crate) fn all_sources(code: &SourceCode, files: &FileSystem, language: Language) -> Vec<PathBuf> {
    let folder = resolve(&code.folder);
    let has_own_code = code.inputs.iter().any(|file| file.has_marks && !file.is_built);
    let inputs = code.inputs.iter().filter(|file| !(file.is_built && has_own_code));
    let mut sources: Vec<PathBuf> = inputs.map(|file| file.full_path.clone()).collect();
    let was_searched =
        code.inputs.iter().any(|file| !file.is_named() && folder.starts_with(&file.top_folder));
    if !was_searched {
        let is_own = |path: &PathBuf| {
            let inside = path.strip_prefix(&folder).unwrap_or(path);
            Language::of(path) == Some(language) && !is_test(inside) && !is_built(inside)
        };
        let has_manifest = language.manifests().iter().any(|name| files.is_file(&folder.join(name)));
        if has_manifest || repository_of(&folder).is_some() {
            sources.extend(files.files_under(&folder).filter(is_own));
        } else {
            // Without a manifest, the package's folder is just where toolvet was started, which may be the home folder.
            let parents: BTreeSet<PathBuf> =
                sources.iter().filter_map(|path| path.parent()).map(Path::to_owned).collect();
            sources.extend(parents.iter().flat_map(|parent| files.list(parent)).flatten().filter(is_own));
        }
    }
    sources.extend(
        code.files.iter().filter(|path| Language::of(path) == Some(language)).map(|path| resolve(path)),
    );
    sources.sort_unstable();
    sources.dedup();
    sources
}
