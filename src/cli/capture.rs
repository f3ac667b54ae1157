//! Takes the tool list of a live server, and ties a list to its source code.

use super::{arguments::Reading, run::Run};
use crate::{
    config::{LiveServer, Paths},
    document::Error,
    live::{self, Capture, Endpoint},
    load::{self, Loaded, Store},
    model::{Server, Severity, StandIns},
    origin,
};

impl Run<'_> {
    pub(super) fn endpoint(&self, server: &LiveServer) -> Endpoint {
        Endpoint { timeout: self.timeout.unwrap_or(server.endpoint.timeout), ..server.endpoint.clone() }
    }

    pub(super) fn capture(&self, server: &LiveServer) -> Result<Capture, Error> {
        let capture = self.waiting_for(server, || live::capture(&self.endpoint(server)));
        let capture = capture.map_err(|failure| failure.at(server.error("")))?;
        for secret in &capture.leaks {
            let cause = format!(
                "the server puts {secret} into its tool list, where every model reads it; toolvet has `***` in its place"
            );
            self.output.complain(Severity::Warning, &server.error(&cause));
        }
        Ok(capture)
    }

    pub(super) fn read_live(&self, servers: &[LiveServer], reading: &Reading) -> Loaded {
        let mut loaded = Loaded::default();
        for server in servers {
            loaded
                .keep(self.capture(server).and_then(|capture| self.read_capture(server, &capture, reading)));
        }
        loaded
    }

    pub(super) fn read_capture(
        &self,
        live: &LiveServer,
        capture: &Capture,
        reading: &Reading,
    ) -> Result<Server, Error> {
        let mut server = capture.load(&live.label())?;
        if let Some(entry) = &live.entry {
            let home = entry.snapshot.display().to_string();
            server.stand_ins = Some(Box::new(StandIns::new(
                &server,
                home,
                load::load(&entry.snapshot).ok(),
                entry.spot.clone(),
            )));
        }
        self.complete(&mut server, Some(live), reading, &Store::Disk);
        Ok(server)
    }

    /// Gives a server what the flags and the config know of it: its name, and the origins of its tools.
    pub(super) fn complete(
        &self,
        server: &mut Server,
        live: Option<&LiveServer>,
        reading: &Reading,
        store: &Store,
    ) {
        let entry_name = live.and_then(|live| Some(live.entry.as_ref()?.name.clone()));
        server.name = reading
            .server_name
            .clone()
            .or(entry_name)
            .or(self.config.server_name.clone())
            .or(server.name.take());
        let sources = reading.sources(live);
        // Today's source code says nothing of an older list.
        if matches!(store, Store::Disk) && !sources.as_ref().is_ok_and(Paths::is_empty) {
            let (files, errors) =
                sources.map_or_else(|error| (Vec::new(), vec![error]), |paths| paths.sources());
            errors.iter().for_each(|error| self.output.complain(Severity::Warning, error));
            server.origins = origin::locate(server, &files);
        }
    }
}

impl Reading {
    pub(super) fn sources(&self, live: Option<&LiveServer>) -> Result<Paths, Error> {
        match live.filter(|_| self.sources.is_empty()) {
            Some(live) => Ok(live.sources.clone()),
            None => Paths::of_flag("--sources", &self.sources),
        }
    }
}
