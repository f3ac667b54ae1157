//! Keeps the findings of a project current while its files are edited.
//!
//! One search splits the project into parts. A part is loaded and linted when an open file uses it, and again
//! whenever one of its files changes. Nothing here starts a server.

mod linted;
mod parsed_texts;
mod part;
mod problems;
mod root;
mod settings;
mod stamps;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    rc::Rc,
};

use linted::Linted;
use parsed_texts::ParsedTexts;
use part::Part;
pub(crate) use problems::Problem;
pub(crate) use root::Root;
use settings::Settings;
use stamps::Stamps;

use super::{Options, Workspace};
use crate::{
    document::Error,
    files::{FileSystem, resolve},
    load::{self, Loaded, Splitter, is_candidate},
    model::Tool,
    rules::Neighbours,
};

pub(crate) struct Project {
    pub(crate) root: Root,
    options: Options,
    files: FileSystem,
    settings: Settings,
    parts: Vec<Part>,
    /// An error for each entry of the config that matches no file.
    unmatched: Vec<Error>,
    /// The canonical paths of the project's open files.
    open: BTreeSet<PathBuf>,
    parsed_texts: ParsedTexts,
    /// The files that showed an error of the settings after the last update.
    faulty_settings: Vec<PathBuf>,
    /// The folders of the files in use. A folder's stamp changes when a file in it comes or goes.
    folders: Stamps,
    /// The names of the configured servers' tools when they were last linted.
    configured_names: Vec<String>,
}

impl Project {
    /// Reads the settings. Call `update` to read the rest.
    pub(crate) fn new(root: Root, options: &Options, files: &FileSystem) -> Self {
        let mut settings = Settings::default();
        settings.read(&root, options, files);
        Self {
            root,
            options: options.clone(),
            files: files.clone(),
            settings,
            parts: Vec::new(),
            unmatched: Vec::new(),
            open: BTreeSet::new(),
            parsed_texts: ParsedTexts::default(),
            faulty_settings: Vec::new(),
            folders: Stamps::default(),
            configured_names: Vec::new(),
        }
    }

    pub(crate) fn workspace(&self) -> Option<&Workspace> {
        self.settings.usable.as_ref().map(|(workspace, _)| workspace)
    }

    /// Why the config, a rule file or the baseline cannot be read.
    pub(crate) fn settings_error(&self) -> Option<&Error> {
        self.settings.error.as_ref()
    }

    /// Catches up with the disk and with the editor. `edited` lists the files that were opened, changed or closed,
    /// in any project. Returns the files whose problems may have changed.
    pub(crate) fn update(
        &mut self,
        files: &FileSystem,
        open: BTreeSet<PathBuf>,
        edited: &[PathBuf],
    ) -> BTreeSet<PathBuf> {
        let files = &files.in_project(&self.root.folder);
        let mut affected: BTreeSet<PathBuf> = self.faulty_settings.drain(..).collect();
        self.files = files.clone();
        let has_new_settings =
            self.settings.are_outdated(edited, files) && self.settings.read(&self.root, &self.options, files);
        let is_unlisted = |file: &PathBuf| !self.parts.iter().any(|part| part.members.contains(file));
        let came_or_went = |file: &PathBuf| is_candidate(file) && is_unlisted(file) == files.exists(file);
        let has_other_files = open.difference(&self.open).any(is_unlisted)
            || edited.iter().filter(|file| !open.contains(*file)).any(came_or_went);
        self.open = open;
        if let Some((workspace, _)) = &mut self.settings.usable {
            workspace.files = files.clone();
            if has_new_settings || has_other_files || !self.folders.are_current(files) {
                affected.extend(self.files_in_use());
                self.folders.renew(files);
                self.search();
            }
            self.note_changes(files, edited);
            self.load_needed_parts();
            self.stand_in_for_broken_files(edited);
            self.lint_changed_parts(&mut affected);
            let used = self.files_in_use().chain(self.open.iter().cloned());
            let folders: Vec<PathBuf> = used.filter_map(|file| Some(file.parent()?.to_owned())).collect();
            self.folders.watch(folders, files);
        }
        self.faulty_settings = self.files_with_setting_errors().collect();
        affected.extend(self.faulty_settings.iter().cloned());
        affected
    }

    /// Every file that may have a problem.
    pub(crate) fn files_with_problems(&self) -> impl Iterator<Item = PathBuf> {
        self.files_in_use().chain(self.faulty_settings.iter().cloned())
    }

    fn files_in_use(&self) -> impl Iterator<Item = PathBuf> {
        let in_use = self.parts.iter().filter(|part| part.linted.is_some());
        in_use.flat_map(|part| part.read.iter().flatten().cloned())
    }

    /// Lists the parts again: the config's inputs, the rest of the folder, and any open file that a search skips.
    fn search(&mut self) {
        let Some((workspace, _)) = &self.settings.usable else { return };
        let files = &workspace.files;
        let options = load::Options {
            exclusions: workspace.config.exclusions.clone(),
            ..workspace.load_options(files)
        };
        let (configured, unmatched) = workspace.config.inputs(files);
        self.unmatched = unmatched;
        let mut splitter = Splitter::new(&options);
        configured.iter().for_each(|path| splitter.add_named(path));
        if self.root.is_searched {
            splitter.add_named(&self.root.folder);
        }
        splitter.add_found(&self.root.folder, self.open.iter().cloned().collect());

        let configured: Vec<PathBuf> = configured.iter().map(|path| resolve(path)).collect();
        let mut earlier: BTreeMap<BTreeSet<PathBuf>, Part> =
            self.parts.drain(..).map(|mut part| (std::mem::take(&mut part.members), part)).collect();
        for input in splitter.finish() {
            let mut part = Part::new(input, &configured);
            if let Some(earlier) = earlier.remove(&part.members) {
                part.inherit(earlier, files);
            }
            if !part.members.iter().all(|member| self.settings.include(member)) {
                self.parts.push(part);
            }
        }
    }

    fn note_changes(&mut self, files: &FileSystem, edited: &[PathBuf]) {
        for part in &mut self.parts {
            let saved: Vec<PathBuf> =
                if part.is_watched() { part.stamps.changed(files).cloned().collect() } else { Vec::new() };
            if !saved.is_empty() {
                if part.loaded.is_none() {
                    // The changed document may now have a `$ref` to an open file, so find out again what it reads.
                    part.read = None;
                }
                part.loaded = None;
            }
            for file in saved.iter().chain(edited) {
                part.note_change(file, files);
            }
        }
    }

    fn load_needed_parts(&mut self) {
        self.load_where(|part, open| part.is_configured || open.iter().any(|file| part.uses(file)));
        // A file with no tools of its own may be imported or referred to by any other part.
        let is_unread = |file: &PathBuf| {
            is_candidate(file)
                && !self.settings.include(file)
                && !self.parts.iter().any(|part| part.has_read(file))
        };
        if self.open.iter().any(is_unread) {
            self.load_where(|part, _| part.read.is_none());
        }
        self.join_lone_tools();
    }

    /// Loads the chosen parts, and keeps in memory only those that are needed.
    fn load_where(&mut self, is_chosen: impl Fn(&Part, &BTreeSet<PathBuf>) -> bool) {
        let Some((workspace, _)) = &self.settings.usable else { return };
        for part in self.parts.iter_mut().filter(|part| part.loaded.is_none() && is_chosen(part, &self.open))
        {
            part.load(workspace, &self.open);
            if !part.has_lone_tool() && !self.open.iter().any(|file| part.uses(file)) {
                part.put_away();
            }
        }
    }

    /// Loads each part with a half-typed file again, from the last text of that file that could be parsed. So the
    /// other files keep getting current findings.
    fn stand_in_for_broken_files(&mut self, edited: &[PathBuf]) {
        let Some((workspace, _)) = &mut self.settings.usable else { return };
        let broken: BTreeSet<PathBuf> = self.parts.iter().flat_map(Part::broken_files).collect();
        self.parsed_texts.keep_only(&self.open);
        for file in edited.iter().filter(|file| self.open.contains(*file) && !broken.contains(*file)) {
            self.parsed_texts.record(file, &self.files);
        }
        workspace.files = self.files.with_unsaved(&self.parsed_texts.unsaved(&broken));
        for part in self.parts.iter_mut().filter(|part| part.needs_lint && !part.syntax_errors.is_empty()) {
            let errors = std::mem::take(&mut part.syntax_errors);
            part.load(workspace, &self.open);
            part.syntax_errors.extend(errors);
        }
    }

    /// Only loading a file shows that it holds one bare tool, and so belongs with the others of its folder.
    fn join_lone_tools(&mut self) {
        let unjoined = self.parts.iter().filter(|part| part.has_lone_tool() && !part.is_joined);
        let folders: BTreeSet<PathBuf> =
            unjoined.filter_map(Part::document_folder).map(Path::to_owned).collect();
        for folder in folders {
            let is_in_folder = |part: &Part| part.document_folder() == Some(&folder);
            self.load_where(|part, _| is_in_folder(part));
            let lone_tools: Vec<Part> =
                self.parts.extract_if(.., |part| is_in_folder(part) && part.has_lone_tool()).collect();
            let joined = lone_tools.into_iter().reduce(Part::join);
            self.parts.extend(joined.map(|part| Part { is_joined: true, ..part }));
            self.load_where(|part, _| is_in_folder(part) && part.is_joined);
        }
    }

    fn lint_changed_parts(&mut self, affected: &mut BTreeSet<PathBuf>) {
        let Some((workspace, baseline)) = &self.settings.usable else { return };
        let configured: Vec<Rc<Loaded>> = self
            .parts
            .iter()
            .filter(|part| part.is_configured)
            .filter_map(|part| part.loaded.clone())
            .collect();
        let servers: Vec<_> = configured.iter().flat_map(|loaded| &loaded.servers).collect();
        let names: Vec<String> =
            servers.iter().flat_map(|server| server.tools().map(Tool::name)).map(str::to_owned).collect();
        let have_names_changed = names != self.configured_names;
        self.configured_names = names;

        for part in &mut self.parts {
            let earlier_files = part.linted.iter().flat_map(Linted::files);
            let Some(loaded) = part.loaded.clone().filter(|_| self.open.iter().any(|file| part.uses(file)))
            else {
                affected.extend(earlier_files);
                part.put_away();
                continue;
            };
            let has_new_neighbours = part.is_configured && have_names_changed;
            if !part.needs_lint && !has_new_neighbours {
                continue;
            }
            part.needs_lint = false;
            affected.extend(earlier_files.chain(part.read.iter().flatten().cloned()));
            let neighbours = if part.is_configured {
                Neighbours::new(servers.iter().copied(), |_| true)
            } else {
                Neighbours::default()
            };
            // The old reports are dropped first, so that two sets are never in memory together.
            part.linted = None;
            part.linted = Some(Linted::new(loaded, workspace, baseline, &neighbours, &self.open));
        }
    }
}
