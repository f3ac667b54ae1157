//! `toolvet show`: the tools as toolvet reads them, or as a client sends them to its model.

use super::{
    arguments::{self, ShowFormat},
    exit::Exit,
    session::Session,
};
use crate::{
    document::Error,
    lint::Report,
    load::Loaded,
    model::Severity,
    report::{json, text},
    text::display::counted,
    views::Client,
};

pub(super) fn run(session: &Session<'_>, arguments: &arguments::Show) -> Result<Exit, Error> {
    let loaded = session.load(&arguments.inputs)?;
    if matches!(arguments.format, ShowFormat::Tools) && loaded.servers.len() > 1 {
        let servers = counted(loaded.servers.len(), "server");
        let message = format!("a tool list holds one server, and the inputs have {servers}; name one");
        return Err(Error::usage("--format tools", message));
    }
    match arguments.client {
        Some(_) if matches!(arguments.format, ShowFormat::OpenApi) => {
            return Err(Error::usage(
                "--as",
                "a client sends tools and no OpenAPI document; choose another `--format`",
            ));
        }
        None => as_read(session, &loaded, arguments.format)?,
        Some(client) => as_sent(session, &loaded, arguments.format, client)?,
    }
    Ok(Exit::of(&loaded.errors, true))
}

fn as_read(session: &Session<'_>, loaded: &Loaded, format: ShowFormat) -> Result<(), Error> {
    // Linting finds the credentials that must be masked.
    let reports = session.workspace.reports(&loaded.servers);
    match (format, reports.first()) {
        (ShowFormat::Text, _) => {
            session.output.styled(|out| text::show::write(out, &reports, session.detail))
        }
        (ShowFormat::Json, _) => session.output.plain(|out| json::show(out, &reports, &loaded.errors)),
        (ShowFormat::Tools, Some(report)) => session.output.plain(|out| json::tool_list(out, report)),
        (ShowFormat::OpenApi, Some(_)) => as_document(session, &reports),
        (ShowFormat::Tools | ShowFormat::OpenApi, None) => Ok(()),
    }
}

fn as_document(session: &Session<'_>, reports: &[Report<'_>]) -> Result<(), Error> {
    let report = match reports {
        [only] if only.server.format.is_converted() => only,
        _ => return Err(Error::usage("--format openapi", "name one OpenAPI document, and no other input")),
    };
    for root in report.server.tree.document_roots().skip(1).filter(|root| root.has_overlaid_changes()) {
        let message = "an overlay also changes this file, but only the main file is shown";
        session.output.tell(Severity::Warning, &Error::new(root.source().id.clone(), message));
    }
    let document = report.mask.apply_to_json(report.server.document().read()?);
    session.output.plain(|out| json::document(out, document))
}

fn as_sent(session: &Session<'_>, loaded: &Loaded, format: ShowFormat, client: Client) -> Result<(), Error> {
    let views = session.workspace.views(&loaded.servers, client);
    match (format, views.first()) {
        (ShowFormat::Text, _) => session.output.styled(|out| text::view::write(out, &views, session.detail)),
        (ShowFormat::Json, _) => session.output.plain(|out| json::show_as(out, &views, &loaded.errors)),
        (ShowFormat::Tools, Some(view)) => session.output.plain(|out| json::sent_tool_list(out, view)),
        (ShowFormat::Tools, None) | (ShowFormat::OpenApi, _) => Ok(()),
    }
}
