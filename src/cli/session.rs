//! The state that every command starts from: a workspace, together with the terminal's output and progress.

use super::{
    arguments::{self, Arguments},
    claims::Claims,
    output::Output,
    progress::Progress,
};
use crate::{
    config::LiveServer,
    document::Error,
    files::FileSystem,
    live::Capture,
    load::Loaded,
    model::Severity,
    report::Detail,
    workspace::{Inputs, Options, Workspace, leak_warnings},
};

pub(super) struct Session<'a> {
    pub(super) workspace: Workspace,
    pub(super) output: &'a Output,
    pub(super) detail: Detail,
    pub(super) claims: Claims,
    pub(super) progress: Progress,
}

impl<'a> Session<'a> {
    pub(super) fn open(arguments: &Arguments, output: &'a Output) -> Result<Self, Error> {
        Self::with_options(arguments, arguments.options()?, output)
    }

    pub(super) fn with_options(
        arguments: &Arguments,
        options: Options,
        output: &'a Output,
    ) -> Result<Self, Error> {
        let workspace = Workspace::open(FileSystem::default(), options)?;
        let detail = arguments.common.detail();
        if let Err(error) = arguments.sources() {
            output.tell(Severity::Warning, &error);
        }
        if detail.is_verbose {
            workspace.unread_rule_files().for_each(|notice| output.tell(notice.severity, &notice));
        }
        let mut claims = Claims::default();
        claims.add("--output", &output.to)?;
        claims.protect(workspace.settings_and_overlays())?;
        Ok(Self { workspace, output, detail, claims, progress: Progress::new(arguments) })
    }

    /// Loads the inputs that the flags name, and reports those that cannot be read.
    pub(super) fn load(&self, flags: &arguments::Inputs) -> Result<Loaded, Error> {
        self.load_inputs(&flags.resolve(&self.workspace.config)?)
    }

    pub(super) fn load_inputs(&self, inputs: &Inputs) -> Result<Loaded, Error> {
        let loaded = self.workspace.load(inputs, &mut |servers| self.capture(servers));
        self.output.warn_of(&loaded.warnings);
        self.list_unchecked(&loaded);
        self.output.fail_with(&loaded.errors);
        self.claims.protect_inputs(&loaded)?;
        Ok(loaded)
    }

    pub(super) fn capture(&self, servers: &[LiveServer]) -> Vec<Result<Capture, Error>> {
        capture(&self.workspace, servers, self.progress, self.output)
    }

    pub(super) fn capture_one(&self, server: &LiveServer) -> Result<Capture, Error> {
        self.capture(std::slice::from_ref(server)).remove(0)
    }

    pub(super) fn list_unchecked(&self, loaded: &Loaded) {
        for notice in loaded.unchecked(self.detail.is_verbose) {
            self.output.tell(notice.severity, &notice);
        }
    }

    /// Prints a line of `info`, unless `--quiet` was given.
    pub(super) fn inform(&self, message: &str) {
        if !self.detail.is_quiet {
            self.output.tell(Severity::Info, &message);
        }
    }
}

/// Fetches the servers' tool lists while a spinner shows, and warns of any secret in a list.
pub(super) fn capture(
    workspace: &Workspace,
    servers: &[LiveServer],
    progress: Progress,
    output: &Output,
) -> Vec<Result<Capture, Error>> {
    let captures = progress.waiting_for(servers, || workspace.capture(servers));
    for (server, capture) in servers.iter().zip(&captures) {
        if let Ok(capture) = capture {
            output.warn_of(&leak_warnings(server, capture));
        }
    }
    captures
}
