//! Finds the fixes for the loaded servers, and writes them to their files.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::Workspace;
use crate::{
    document::{Cause, Error, Source, SourceId},
    files::UnsavedTexts,
    fix::{Changes, Choice, Fixed, Fixer},
    load::{self, Exclusions, Input, Loaded},
    model::{Server, SourceCode, Tool},
    source::Language,
    text::{
        display::{code, listed},
        safety::Mask,
    },
};

const HAS_CHANGED: &str = "it changed while it was being fixed";

pub(crate) struct FixOutcome {
    pub(crate) servers: Vec<Fixed>,
    pub(crate) changes: Changes,
    /// The errors for inputs that could not be read, followed by the errors for inputs that could not be
    /// fixed or written.
    pub(crate) errors: Vec<Error>,
    /// True until the changes are saved.
    pub(crate) is_preview: bool,
}

impl FixOutcome {
    /// Hides the credentials of every server.
    pub(crate) fn mask(&self) -> Mask {
        let mut mask = Mask::default();
        self.servers.iter().for_each(|server| mask.add_all(&server.mask));
        mask
    }
}

impl Workspace {
    /// Finds the fixes, and writes nothing. First call [`Self::take_out_uneditable`].
    pub(crate) fn find_fixes(&self, loaded: &Loaded, choice: &Choice<'_>) -> FixOutcome {
        let mut outcome = FixOutcome {
            servers: Vec::new(),
            changes: Changes::default(),
            errors: loaded.errors.clone(),
            is_preview: true,
        };
        for server in &loaded.servers {
            match self.with_fixer(server, |fixer| fixer.fix(choice, &mut outcome.changes)) {
                Ok(fixed) => outcome.servers.push(fixed),
                Err(error) => outcome.errors.push(error),
            }
        }
        outcome
    }

    /// Like [`Self::find_fixes`], but the only change is to the OpenAPI overlay at `path`.
    pub(crate) fn find_fixes_as_overlay(
        &self,
        loaded: &Loaded,
        choice: &Choice<'_>,
        path: &Path,
    ) -> Result<FixOutcome, Error> {
        let errors = loaded.errors.clone();
        let mut outcome =
            FixOutcome { servers: Vec::new(), changes: Changes::default(), errors, is_preview: true };
        let server = match &loaded.servers[..] {
            _ if !loaded.errors.is_empty() => return Ok(outcome),
            [only] if only.format.is_converted() => only,
            _ => {
                return Err(Error::usage("--write-overlay", "name one OpenAPI document, and no other input"));
            }
        };
        let (fixed, changes) = self.with_fixer(server, |fixer| fixer.fix_as_overlay(choice, path))?;
        outcome.servers.push(fixed);
        outcome.changes = changes;
        Ok(outcome)
    }

    pub(crate) fn with_fixer<T>(&self, server: &Server, job: impl FnOnce(Fixer<'_>) -> T) -> T {
        job(Fixer { linter: &self.linter, files: &self.files, reload: &|texts| self.reload(server, texts) })
    }

    /// Writes the fixes. If a server's file cannot be written, this removes the server from `outcome.servers`.
    pub(crate) fn save_fixes(&self, outcome: &mut FixOutcome) {
        outcome.is_preview = false;
        outcome.errors.extend(self.save_changes(&outcome.changes));
        let failed: BTreeSet<&SourceId> = outcome.errors.iter().map(|error| &error.source).collect();
        outcome.servers.retain(|fixed| fixed.applied.iter().all(|note| !failed.contains(&note.file)));
        let overlay = self.config.select.overlays.destination.as_ref().map(SourceId::file);
        if overlay.is_some_and(|overlay| failed.contains(&overlay)) {
            outcome.servers.clear();
        }
    }

    /// Writes the changed files, and returns an error for each file that could not be written.
    pub(crate) fn save_changes(&self, changes: &Changes) -> Vec<Error> {
        let failures = changes.iter().filter_map(|(original, text)| {
            let path = original.id.path()?;
            let is_new = original.text.is_empty() && self.files.is_absent(path);
            let saved = if is_new {
                self.files.create_new(path, text)
            } else {
                self.files.replace_text(path, &original.text, text)
            };
            let error = saved.err()?;
            Some(Error::in_file(path, Cause::Unwritable(format!("left as it is: {error}"))))
        });
        failures.collect()
    }

    /// Loads the server again, with these texts in place of its files.
    pub(crate) fn reload(&self, server: &Server, texts: &UnsavedTexts) -> Result<Server, Error> {
        let mut again = self.reload_whole(server, texts)?;
        // A chosen tool stays chosen, even if a fix renames it.
        if server.has_unchosen_tools() && !server.format.is_converted() {
            let unchosen: BTreeSet<&str> =
                server.unchosen.tools.iter().map(|tool| tool.name.as_str()).collect();
            again.choose_tools(|name| !unchosen.contains(name));
        }
        Ok(again)
    }

    fn reload_whole(&self, server: &Server, texts: &UnsavedTexts) -> Result<Server, Error> {
        if !server.id.is_file() {
            return self.reload_without_file(server, texts);
        }
        if let Some(code) = &server.code {
            return self.reload_code(server, code, texts);
        }
        // For an OpenAPI document, load only the first file. Its `$ref`s lead to the other files.
        let count = if server.format.is_one_document() { 1 } else { usize::MAX };
        let inputs: Vec<Input> =
            server.files().take(count).map(|path| Input::Path(path.to_owned())).collect();
        let files = self.files.with_unsaved(texts);
        let mut loaded = self.load_without_origins(&files, &inputs, Exclusions::default());
        match (loaded.errors.pop(), loaded.servers.pop()) {
            (Some(error), _) => Err(error),
            (None, Some(server)) => Ok(server),
            (None, None) => Err(Error::new(server.id.clone(), HAS_CHANGED)),
        }
    }

    /// A package may make several servers. No fix renames a tool in source code, so the names tell them apart.
    fn reload_code(&self, server: &Server, code: &SourceCode, texts: &UnsavedTexts) -> Result<Server, Error> {
        let inputs = [Input::Package(Arc::clone(&code.inputs))];
        let loaded =
            self.load_without_origins(&self.files.with_unsaved(texts), &inputs, Exclusions::default());
        let unchosen = server.unchosen.tools.iter().map(|tool| tool.name.as_str());
        let names: BTreeSet<&str> = server.tools().map(Tool::name).chain(unchosen).collect();
        let is_same = |other: &Server| {
            other.tree.sources()[0].id == server.tree.sources()[0].id
                && other.tools.len() == server.total_tools()
                && other.tools().map(Tool::name).collect::<BTreeSet<&str>>() == names
        };
        let again = loaded.servers.into_iter().find(is_same);
        let again = again.ok_or_else(|| Error::new(server.id.clone(), HAS_CHANGED))?;
        Ok(Server { id: server.id.clone(), source: server.source.clone(), ..again })
    }

    /// Reloads from the text in memory, because standard input and a live server cannot be read a second time.
    fn reload_without_file(&self, server: &Server, texts: &UnsavedTexts) -> Result<Server, Error> {
        let text = texts.get(&server.id).unwrap_or(&server.tree.sources()[0].text);
        let options = self.load_options(&self.files.with_unsaved(texts));
        let again = load::load_source(Source::with_id(server.id.clone(), text), &options)?;
        Ok(Server { name: server.name.clone(), ..again })
    }

    /// Replaces each snapshot with its server's source code, where the config names code that toolvet can read.
    /// Returns a reminder for each such snapshot. Snapshots among `named` stay, so that they are refused.
    pub(crate) fn swap_snapshots_for_code(&self, loaded: &mut Loaded, named: &[PathBuf]) -> Vec<Error> {
        let mut reminders: Vec<Error> = Vec::new();
        for server in std::mem::take(&mut loaded.servers) {
            let is_named = named.iter().any(|path| server.id.path() == Some(path));
            let in_code = if server.is_editable() || is_named { Vec::new() } else { self.code_of(&server) };
            if in_code.is_empty() {
                loaded.servers.push(server);
            } else {
                let reminder = "fixes go to this server's source code; run `toolvet snapshot` afterwards";
                reminders.push(Error::new(server.id.clone(), Cause::PassedOver(reminder.to_owned())));
                loaded.servers.extend(in_code);
            }
        }
        reminders
    }

    fn code_of(&self, snapshot: &Server) -> Vec<Server> {
        let (paths, _) = self.sources_of(self.config.server_of(&snapshot.id)).sources(&self.files);
        let readable = paths.into_iter().filter(|path| Language::of(path).is_some());
        let inputs: Vec<Input> = readable.map(Input::Path).collect();
        let mut loaded = self.load_without_origins(&self.files, &inputs, self.config.exclusions.clone());
        self.choose_tools(&mut loaded);
        loaded.servers
    }

    /// Removes the snapshots, which cannot be fixed, and returns an error for each.
    pub(crate) fn take_out_uneditable(&self, loaded: &mut Loaded) -> Vec<Error> {
        let uneditable = loaded.servers.extract_if(.., |server| !server.is_editable());
        uneditable.map(|server| self.refusal_to_edit(&server)).collect()
    }

    /// Returns the error for an attempt to edit a server that is not editable. It says what to edit instead.
    pub(crate) fn refusal_to_edit(&self, server: &Server) -> Error {
        let files: BTreeSet<&str> =
            server.origins.by_node.values().map(|spot| spot.source.name.as_str()).collect();
        let source_code = match self.config.server_of(&server.id).and_then(|live| live.endpoint.as_ref().ok())
        {
            _ if !files.is_empty() => listed(files.into_iter().map(code)),
            Some(endpoint) => format!("the source code of {}", code(&endpoint.label())),
            None => "the server's source code".to_owned(),
        };
        let kind = if matches!(server.id, SourceId::LiveServer(_)) { "a live server" } else { "a snapshot" };
        let message = format!(
            "this is {kind}, so a fix here would be lost; edit {source_code}, and run `toolvet snapshot`"
        );
        Error::new(server.id.clone(), Cause::Usage(message))
    }
}
