//! Fetches the tool list of a running server, and loads it as a `Server`.

use super::{Workspace, sources::Staleness};
use crate::{
    config::LiveServer,
    document::{Cause, Error, SourceId},
    live::{self, Capture, Endpoint},
    load::{self, Loaded},
    model::{LiveServerFiles, Server},
    parallel,
};

/// A function that fetches the tool lists of live servers, and returns one result for each. The front end
/// supplies it, usually as a wrapper of [`Workspace::capture`] that shows progress or reuses earlier lists. A job
/// that takes no `Capturer` cannot start a server.
pub(crate) type Capturer<'c> = &'c mut dyn FnMut(&[LiveServer]) -> Vec<Result<Capture, Error>>;

/// Which of a live server's tools are loaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tools {
    /// All of them, as in a snapshot.
    Served,
    /// Those that the client's config lets through to the model.
    Filtered,
}

impl Workspace {
    pub(crate) fn endpoint(&self, server: &LiveServer) -> Result<Endpoint, Error> {
        let endpoint = server.endpoint.clone()?;
        Ok(Endpoint { timeout: self.options.timeout.unwrap_or(endpoint.timeout), ..endpoint })
    }

    /// Starts the servers or connects to them, all at once, and takes their tool lists.
    pub(crate) fn capture(&self, servers: &[LiveServer]) -> Vec<Result<Capture, Error>> {
        let endpoints: Vec<_> = servers.iter().map(|server| self.endpoint(server)).collect();
        let results = parallel::side_by_side(&endpoints, |endpoint| {
            endpoint.as_ref().map(live::capture).map_err(Error::clone)
        });
        let with_names = servers.iter().zip(results);
        with_names.map(|(server, result)| result?.map_err(|failure| server.failure(failure))).collect()
    }

    pub(super) fn load_live(&self, servers: &[LiveServer], tools: Tools, capture: Capturer<'_>) -> Loaded {
        let mut loaded = Loaded::default();
        for (live, list) in servers.iter().zip(capture(servers)) {
            let filter = live.entry.as_ref().map(|entry| &entry.tool_filter);
            let server = list.and_then(|mut list| {
                if let Some(filter) = filter.filter(|filter| tools == Tools::Filtered && !filter.is_empty()) {
                    list.retain_tools(|name| filter.allows(name));
                }
                self.load_capture(live, &list, &mut loaded.warnings)
            });
            loaded.keep(server);
        }
        self.choose_tools(&mut loaded);
        loaded
    }

    pub(super) fn load_capture(
        &self,
        live: &LiveServer,
        capture: &Capture,
        warnings: &mut Vec<Error>,
    ) -> Result<Server, Error> {
        let mut server = capture.load(live.id())?;
        if let Some(entry) = &live.entry {
            let options = load::Options { files: self.files.clone(), ..load::Options::default() };
            let snapshot =
                self.files.open(&entry.snapshot).and_then(|file| load::load_source(file, &options));
            let home = SourceId::file(&entry.snapshot);
            server.live_files =
                Some(Box::new(LiveServerFiles::new(&server, home, snapshot.ok(), entry.source_span.clone())));
        }
        warnings.extend(capture.truncation().map(|message| live.error(Cause::PassedOver, &message)));
        self.set_name(&mut server, Some(live));
        warnings.extend(self.add_origins(&mut server, Some(live), Staleness::Ignored));
        Ok(server)
    }
}

/// One warning for each secret that the server put into its tools, prompts, resources or instructions.
pub(crate) fn leak_warnings(server: &LiveServer, capture: &Capture) -> Vec<Error> {
    let warning = |secret: &String| {
        let message = format!(
            "the server puts {secret} into what it offers, where a model may read it; toolvet has `***` in its place"
        );
        server.error(Cause::Invalid, &message)
    };
    capture.leaks.iter().map(warning).collect()
}
