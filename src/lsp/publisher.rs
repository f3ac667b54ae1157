//! Sends diagnostics and messages to the editor, and skips those that it already shows.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    path::{Path, PathBuf},
};

use lsp_server::{Message, Notification};
use lsp_types::{
    Diagnostic, MessageType, PublishDiagnosticsParams, ShowMessageParams, Uri,
    notification::{Notification as NotificationKind, PublishDiagnostics, ShowMessage},
};

use super::documents::Documents;
use crate::{
    document::{Error, SourceId},
    files::resolve,
    text::display::printable,
};

#[derive(Default)]
pub(super) struct Publisher {
    /// What the editor shows for each canonical file that has diagnostics.
    shown: BTreeMap<PathBuf, (Uri, Vec<Diagnostic>)>,
    /// The settings files that were broken when they were last checked.
    broken_settings: BTreeSet<SourceId>,
}

impl Publisher {
    /// After an edit, the diagnostics are sent even if they are the same, so that they carry the new version.
    pub(super) fn send_diagnostics(
        &mut self,
        file: &Path,
        diagnostics: Vec<Diagnostic>,
        is_edited: bool,
        documents: &Documents,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let (earlier_uri, earlier) = self.shown.remove(file).unzip();
        let version = documents.version(file);
        // A closed file keeps the URI that it was open under.
        let Some(uri) = earlier_uri.filter(|_| version.is_none()).or_else(|| documents.uri(file)) else {
            return Ok(());
        };
        if is_edited || earlier.unwrap_or_default() != diagnostics {
            let parameters = PublishDiagnosticsParams::new(uri.clone(), diagnostics.clone(), version);
            notify::<PublishDiagnostics>(parameters, output)?;
        }
        if !diagnostics.is_empty() {
            self.shown.insert(file.to_owned(), (uri, diagnostics));
        }
        Ok(())
    }

    /// Some editors hide the diagnostics of a file that is not open. Without a message, a broken config would look
    /// like a clean project there.
    pub(super) fn announce<'e>(
        &mut self,
        settings_errors: impl Iterator<Item = &'e Error>,
        documents: &Documents,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let known = std::mem::take(&mut self.broken_settings);
        for error in settings_errors {
            let is_open = error.source.path().is_some_and(|path| documents.version(&resolve(path)).is_some());
            if self.broken_settings.insert(error.source.clone()) && !known.contains(&error.source) && !is_open
            {
                let message = printable(&format!("toolvet cannot use its settings: {error}")).into_owned();
                notify::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message }, output)?;
            }
        }
        Ok(())
    }
}

pub(super) fn notify<N: NotificationKind>(parameters: N::Params, output: &mut impl Write) -> io::Result<()> {
    Message::from(Notification::new(N::METHOD.to_owned(), parameters)).write(output)
}
