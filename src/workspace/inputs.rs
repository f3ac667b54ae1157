//! Loads the servers of a job, and adds what the config knows about each.

use std::path::{Path, PathBuf};

use super::{Capturer, Workspace, live::Tools, sources::Staleness};
use crate::{
    config::{ClientConfig, LiveServer},
    document::{Cause, Error, SourceId},
    files::FileSystem,
    load::{self, Exclusions, Input, Loaded},
    model::Server,
    origin,
    source::Language,
};

/// If both lists are empty, the inputs are the config's files and snapshots, or else the working folder.
#[derive(Default)]
pub(crate) struct Inputs {
    pub(crate) files: Vec<Input>,
    pub(crate) servers: Vec<LiveServer>,
}

impl Inputs {
    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty() && self.servers.is_empty()
    }

    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().filter_map(Input::path).map(Path::to_owned).collect()
    }
}

impl Workspace {
    /// An input that cannot be read becomes one of the result's errors, and the others still load.
    pub(crate) fn load(&self, inputs: &Inputs, capture: Capturer<'_>) -> Loaded {
        let has_only_live_servers = inputs.files.is_empty() && !inputs.servers.is_empty();
        let mut loaded =
            if has_only_live_servers { Loaded::default() } else { self.load_files(&inputs.files) };
        loaded.append(self.load_live(&inputs.servers, Tools::Filtered, capture));
        self.check_choice(&mut loaded, !inputs.is_empty());
        loaded
    }

    /// Loads the inputs. If there are none, it loads the config's files and snapshots, or else the working folder.
    pub(crate) fn load_files(&self, inputs: &[Input]) -> Loaded {
        let exclusions = self.config.exclusions.clone();
        let (default_paths, errors) =
            if inputs.is_empty() { self.default_paths(&self.files) } else { Default::default() };
        let inputs: Vec<Input> =
            inputs.iter().cloned().chain(default_paths.into_iter().map(Input::Path)).collect();
        let mut loaded = self.load_without_origins(&self.files, &inputs, exclusions);
        self.drop_code_of_snapshots(&mut loaded, &self.files);
        loaded.errors.extend(errors);
        self.add_origins_to_files(&mut loaded, Staleness::Checked);
        self.choose_tools(&mut loaded);
        if loaded.servers.is_empty() && loaded.errors.is_empty() {
            let config = self.config_file.as_deref().unwrap_or(Path::new("."));
            loaded.errors.push(Error::in_file(config, "`exclude` leaves no input to read"));
        }
        loaded
    }

    /// The paths that are read when no input is given, and an error for each entry of the config that matches nothing.
    pub(super) fn default_paths(&self, files: &FileSystem) -> (Vec<PathBuf>, Vec<Error>) {
        let (paths, errors) = self.config.inputs(files);
        if paths.is_empty() && errors.is_empty() {
            (vec![PathBuf::from(".")], errors)
        } else {
            (paths, errors)
        }
    }

    /// Loads one version for a comparison. An earlier version is expected to differ from the source code.
    pub(super) fn load_version(&self, inputs: &[Input], options: &load::Options) -> Loaded {
        let mut loaded = self.load_with(inputs, options.clone());
        self.drop_code_of_snapshots(&mut loaded, &options.files);
        // Do not look up a git revision's tools in the source code, since the code may have changed since then.
        if !options.files.is_revision() {
            self.add_origins_to_files(&mut loaded, Staleness::Ignored);
        }
        loaded.servers.iter_mut().for_each(|server| options.select.apply_to(server));
        loaded
    }

    pub(super) fn load_options(&self, files: &FileSystem) -> load::Options {
        load::Options {
            root: self.options.reference_root.clone(),
            select: self.config.select.clone(),
            files: files.clone(),
            ..load::Options::default()
        }
    }

    pub(super) fn load_without_origins(
        &self,
        files: &FileSystem,
        inputs: &[Input],
        exclusions: Exclusions,
    ) -> Loaded {
        self.load_with(inputs, load::Options { exclusions, ..self.load_options(files) })
    }

    fn load_with(&self, inputs: &[Input], options: load::Options) -> Loaded {
        let options = load::Options { is_verbose: self.options.lists_unsearched, ..options };
        let mut loaded = load::load_all(inputs, &options);
        loaded.errors = loaded.errors.into_iter().map(|error| self.explain_mistaken_input(error)).collect();
        for server in &mut loaded.servers {
            self.set_name(server, self.config.server_of(&server.id));
        }
        loaded
    }

    pub(super) fn set_name(&self, server: &mut Server, live: Option<&LiveServer>) {
        let entry_name = live.and_then(|live| live.entry.as_ref()).map(|entry| &entry.name);
        if let Some(name) =
            self.options.server_name.as_ref().or(entry_name).or(self.config.server_name.as_ref())
        {
            server.name = Some(name.clone());
            server.is_name_given = true;
        }
    }

    /// Users sometimes give a server's URL, a client's config or source code in another language as if it were a
    /// tool file. This changes the error to say what to do instead.
    fn explain_mistaken_input(&self, error: Error) -> Error {
        let Some(path) = error.source.path() else { return error };
        let text = path.to_string_lossy();
        if text.starts_with("http://") || text.starts_with("https://") {
            // The URL is not repeated, because it may hold a token.
            let message = "this is no file; give a live server's address with `--url`";
            Error::new(SourceId::LiveServer("URL".to_owned()), Cause::Usage(message.to_owned()))
        } else if origin::is_source(path) && Language::of(path).is_none() && self.files.is_file(path) {
            let message = "toolvet reads the source code of Python, TypeScript and JavaScript only; start this server with `toolvet lint -- COMMAND`, or set it up with `toolvet init -- COMMAND`";
            Error::in_file(path, Cause::Usage(message.to_owned()))
        } else if matches!(error.cause, Cause::Invalid(_)) && ClientConfig::is_one(&self.files, path) {
            let message = format!(
                "this is a client's config, and holds no tools; to start its servers and check them, give it as `--mcp-config {text}`"
            );
            Error::in_file(path, Cause::Usage(message))
        } else if matches!(error.cause, Cause::NothingFound) && path.as_os_str() == "." {
            error.with_advice(if ClientConfig::find(&self.files).is_empty() {
                "For a server in another language or framework, run `toolvet init -- COMMAND`"
            } else {
                "To start and check the servers of the client's config here, pass `--mcp-config FILE`"
            })
        } else {
            error
        }
    }
}
