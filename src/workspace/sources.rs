//! Connects a tool list to the source code that the config or a flag names as its `sources`.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::Workspace;
use crate::{
    config::{LiveServer, Paths},
    document::{Cause, Error},
    files::FileSystem,
    load::{Loaded, Notice, SourceReading, is_built},
    model::{Format, Server, Tool},
    origin::Sources,
    source::Language,
};

/// Whether a tool list is compared with its source code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Staleness {
    Checked,
    Ignored,
}

impl Workspace {
    /// The globs for a server's source code. `live` is the server itself, or the server that a snapshot was taken from.
    pub(crate) fn sources_of<'w>(&'w self, live: Option<&'w LiveServer>) -> &'w Paths {
        match live {
            Some(live) if self.options.sources.is_empty() => &live.sources,
            _ => &self.options.sources,
        }
    }

    pub(super) fn add_origins_to_files(&self, loaded: &mut Loaded, staleness: Staleness) {
        for server in loaded.servers.iter_mut().filter(|server| server.code.is_none()) {
            let entry = self.config.server_of(&server.id);
            loaded.warnings.extend(self.add_origins(server, entry, staleness));
        }
    }

    /// Finds the server's tools in its source code. Returns a warning for each pattern that matches no file, and
    /// for each file that is broken.
    pub(super) fn add_origins(
        &self,
        server: &mut Server,
        live: Option<&LiveServer>,
        staleness: Staleness,
    ) -> Vec<Error> {
        let globs = self.sources_of(live);
        if globs.is_empty() {
            return Vec::new();
        }
        let (paths, mut warnings) = globs.sources(&self.files);
        let sources = Sources::read(paths, &self.load_options(&self.files));
        server.origins = sources.locate(server);
        // `--sources` applies to every input, so only the config says that this code makes this snapshot.
        if staleness == Staleness::Checked && self.options.sources.is_empty() {
            sources.mark_differences(server);
        }
        warnings.extend(sources.warnings());
        warnings
    }

    /// Removes what was loaded from the `sources` of the snapshots that were loaded too.
    pub(super) fn drop_code_of_snapshots(&self, loaded: &mut Loaded, files: &FileSystem) {
        let is_about_code =
            |error: &Error| error.source.path().is_some_and(|path| Language::of(path).is_some());
        let has_code_errors = loaded.errors.iter().chain(&loaded.warnings).any(is_about_code);
        if !has_code_errors && loaded.servers.iter().all(|server| server.code.is_none()) {
            return;
        }
        let identity = |path: &Path| files.full_path(path);
        let mut repeated: HashSet<usize> = HashSet::new();
        for snapshot in loaded.servers.iter().filter(|server| server.code.is_none()) {
            let (paths, _) = self.sources_of(self.config.server_of(&snapshot.id)).sources(files);
            let mut covered: HashSet<PathBuf> = paths.iter().map(|path| identity(path)).collect();
            if has_code_errors {
                // The sources may only import the file that makes the server.
                let errors = SourceReading::of(&paths, &self.load_options(files)).errors;
                covered.extend(errors.iter().filter_map(|error| error.source.path()).map(identity));
            }
            let is_covered = |path: &Path| Language::of(path).is_some() && covered.contains(&identity(path));
            repeated.extend(servers_in_code(snapshot, &loaded.servers, is_covered));
            for errors in [&mut loaded.errors, &mut loaded.warnings] {
                errors.retain(|error| !error.source.path().is_some_and(is_covered));
            }
        }
        for (index, server) in std::mem::take(&mut loaded.servers).into_iter().enumerate() {
            if repeated.contains(&index) {
                let reason = Cause::PassedOver("the snapshot of this server is linted instead".to_owned());
                loaded.notices.push(Notice::info(server.node(server.list).error(reason)));
            } else {
                loaded.servers.push(server);
            }
        }
    }
}

/// The indexes of the servers that are the snapshot's own source code. The same files may make other servers too.
fn servers_in_code(snapshot: &Server, servers: &[Server], is_covered: impl Fn(&Path) -> bool) -> Vec<usize> {
    let names: HashSet<&str> = snapshot.tools().map(Tool::name).collect();
    let is_made_there = |server: &Server| server.tree.sources()[0].id.path().is_some_and(&is_covered);
    let indexes = |is_wanted: &dyn Fn(&Server) -> bool| -> Vec<usize> {
        (0..servers.len())
            .filter(|&index| servers[index].code.is_some() && is_wanted(&servers[index]))
            .collect()
    };
    let with_shared_tools = indexes(&|server| {
        let shared = server.tools().filter(|tool| names.contains(tool.name())).count();
        // Two servers of one package may each have a tool such as `health`.
        let shares_most = shared > 0 && shared * 2 >= server.tools.len().min(names.len());
        // The output of a build may be a package of its own, beside the sources.
        let is_build_output = server.tree.sources()[0].id.path().is_some_and(is_built);
        shares_most && (is_build_output || server.files().any(&is_covered))
    });
    if !with_shared_tools.is_empty() {
        return with_shared_tools;
    }
    let made_there = indexes(&|server| server.format == Format::McpSource && is_made_there(server));
    if made_there.len() == 1 { made_there } else { Vec::new() }
}
