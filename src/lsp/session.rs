//! Answers an editor's requests and notifications, and sends it the diagnostics.

use std::io::{self, Write};

use lsp_server::{ErrorCode, Notification, Request, Response};
use lsp_types::{
    HoverParams, LogMessageParams, MessageType, Uri, WorkspaceFolder,
    notification::{
        DidChangeTextDocument, DidChangeWatchedFiles, DidChangeWorkspaceFolders, DidCloseTextDocument,
        DidOpenTextDocument, DidSaveTextDocument, LogMessage, Notification as NotificationKind,
    },
    request::{
        CodeActionRequest, CodeActionResolveRequest, HoverRequest, Initialize, Request as _, Shutdown,
    },
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value as Json, json};

use super::{
    actions::{Abilities, Actions, FIX_ALL},
    diagnostics,
    documents::{Documents, file_of},
    hover,
    projects::Projects,
    publisher::{Publisher, notify},
    uris,
};
use crate::{text::display::code, workspace::Options};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

/// The code and the message of an error reply.
type Refusal = (ErrorCode, String);

/// The parameters of `initialize` that toolvet needs. The others are not parsed, because some editors send invalid ones.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Editor {
    root_uri: Option<Uri>,
    workspace_folders: Option<Vec<WorkspaceFolder>>,
    #[serde(default)]
    capabilities: Json,
}

pub(super) struct Session {
    stage: Stage,
    abilities: Abilities,
    documents: Documents,
    projects: Projects,
    publisher: Publisher,
}

impl Session {
    pub(super) fn new(options: Options) -> Self {
        Self {
            stage: Stage::Starting,
            abilities: Abilities::default(),
            documents: Documents::default(),
            projects: Projects::new(options),
            publisher: Publisher::default(),
        }
    }

    pub(super) fn is_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    pub(super) fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        match self.result(&method, params) {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    fn result(&mut self, method: &str, parameters: Json) -> Result<Json, Refusal> {
        let actions =
            Actions { projects: &self.projects, documents: &self.documents, abilities: self.abilities };
        match (self.stage, method) {
            (Stage::Starting, Initialize::METHOD) => Ok(self.initialize(read(parameters)?)),
            (Stage::Starting, _) => {
                Err((ErrorCode::ServerNotInitialized, "send `initialize` first".to_owned()))
            }
            (Stage::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has shut down".to_owned())),
            (_, Initialize::METHOD) => {
                Err((ErrorCode::InvalidRequest, "the server is already initialized".to_owned()))
            }
            (_, Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Json::Null)
            }
            (_, HoverRequest::METHOD) => {
                let at = read::<HoverParams>(parameters)?.text_document_position_params;
                let file = file_of(&at.text_document.uri);
                Ok(json!(file.and_then(|file| hover::hover(
                    &file,
                    at.position,
                    &self.projects,
                    &self.documents
                ))))
            }
            (_, CodeActionRequest::METHOD) => Ok(json!(actions.offer(&read(parameters)?))),
            (_, CodeActionResolveRequest::METHOD) => match actions.resolve(read(parameters)?) {
                Ok(action) => Ok(json!(action)),
                Err(reason) => Err((ErrorCode::RequestFailed, reason)),
            },
            (_, other) => {
                Err((ErrorCode::MethodNotFound, format!("toolvet does not answer {}", code(other))))
            }
        }
    }

    fn initialize(&mut self, editor: Editor) -> Json {
        self.stage = Stage::Running;
        self.abilities = abilities(&editor.capabilities);
        for uri in
            editor.workspace_folders.into_iter().flatten().map(|folder| folder.uri).chain(editor.root_uri)
        {
            self.documents.add_folder(&uri);
        }
        json!({
            "serverInfo": {"name": "toolvet", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true},
                "hoverProvider": true,
                "codeActionProvider": {"codeActionKinds": ["quickfix", FIX_ALL], "resolveProvider": true},
                "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
            },
        })
    }

    /// A notification has no reply, so one that cannot be read goes to the editor's log.
    pub(super) fn take_notice(
        &mut self,
        notification: Notification,
        output: &mut impl Write,
    ) -> io::Result<()> {
        if self.stage != Stage::Running {
            return Ok(());
        }
        let Err((_, reason)) = self.apply(&notification.method, notification.params) else { return Ok(()) };
        let message = format!("{} was ignored: {reason}", code(&notification.method));
        notify::<LogMessage>(LogMessageParams { typ: MessageType::ERROR, message }, output)
    }

    fn apply(&mut self, method: &str, parameters: Json) -> Result<(), Refusal> {
        match method {
            DidOpenTextDocument::METHOD => {
                self.documents.open(read_for::<DidOpenTextDocument>(parameters)?.text_document)
            }
            DidChangeTextDocument::METHOD => self.documents.change(read(parameters)?),
            DidCloseTextDocument::METHOD => {
                self.documents.close(&read_for::<DidCloseTextDocument>(parameters)?.text_document.uri);
            }
            DidSaveTextDocument::METHOD => {
                self.documents.note_change(&read_for::<DidSaveTextDocument>(parameters)?.text_document.uri);
            }
            DidChangeWatchedFiles::METHOD => {
                let changes = read_for::<DidChangeWatchedFiles>(parameters)?.changes;
                changes.iter().for_each(|change| self.documents.note_change(&change.uri));
            }
            DidChangeWorkspaceFolders::METHOD => {
                let event = read_for::<DidChangeWorkspaceFolders>(parameters)?.event;
                for removed in event.removed.iter().filter_map(|folder| file_of(&folder.uri)) {
                    self.documents.folders.remove(&removed);
                }
                event.added.iter().for_each(|folder| self.documents.add_folder(&folder.uri));
            }
            _ => {}
        }
        Ok(())
    }

    /// Lints what has changed, in the editor or on disk, and tells the editor.
    pub(super) fn publish(&mut self, output: &mut impl Write) -> io::Result<()> {
        if self.stage != Stage::Running {
            return Ok(());
        }
        let edited = self.documents.take_edited();
        let affected = self.projects.update(&self.documents, &edited);
        for file in edited.iter().chain(affected.iter().filter(|file| !edited.contains(file))) {
            let diagnostics = diagnostics::of_file(file, &self.projects, &self.documents);
            self.publisher.send_diagnostics(
                file,
                diagnostics,
                edited.contains(file),
                &self.documents,
                output,
            )?;
        }
        self.publisher.announce(self.projects.settings_errors(), &self.documents, output)
    }
}

fn abilities(capabilities: &Json) -> Abilities {
    let lists = |pointer: &str, item: &str| {
        capabilities
            .pointer(pointer)
            .and_then(Json::as_array)
            .is_some_and(|items| items.contains(&item.into()))
    };
    Abilities {
        resolves_edits: lists("/textDocument/codeAction/resolveSupport/properties", "edit"),
        creates_files: lists("/workspace/workspaceEdit/resourceOperations", "create"),
    }
}

fn read<T: DeserializeOwned>(mut parameters: Json) -> Result<T, Refusal> {
    uris::repair(&mut parameters);
    serde_json::from_value(parameters)
        .map_err(|error| (ErrorCode::InvalidParams, format!("invalid parameters: {error}")))
}

fn read_for<N: NotificationKind>(parameters: Json) -> Result<N::Params, Refusal> {
    read(parameters)
}
