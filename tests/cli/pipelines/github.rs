//! A mock, on loopback, of the parts of GitHub that the Action and the installers call.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
    thread,
};

use tiny_http::{Request, Response, Server};

use super::*;

pub(super) const TOKEN: &str = "the-jobs-token";

pub(super) fn release_path(file: &str) -> String {
    format!("/shop/toolvet/releases/download/{TAG}/{file}")
}

#[derive(Default)]
pub(super) struct State {
    pub(super) comments: Vec<Value>,
    pub(super) uploads: Vec<Value>,
    /// The key is the path.
    pub(super) downloads: BTreeMap<String, Vec<u8>>,
    pub(super) is_read_only: bool,
    pub(super) requests: usize,
}

pub(super) struct GitHub {
    server: Arc<Server>,
    state: Arc<Mutex<State>>,
}

impl GitHub {
    pub(super) fn start() -> Self {
        let github = Self { server: Arc::new(Server::http("127.0.0.1:0").unwrap()), state: Arc::default() };
        let (server, state) = (github.server.clone(), github.state.clone());
        thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let (status, body) = state.lock().unwrap().answer(&mut request);
                request.respond(Response::from_data(body).with_status_code(status)).unwrap();
            }
        });
        github
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl Drop for GitHub {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl State {
    /// Adds a file to this version's release, or replaces it.
    pub(super) fn release(&mut self, file: &str, content: impl Into<Vec<u8>>) {
        self.downloads.insert(release_path(file), content.into());
    }

    pub(super) fn withdraw(&mut self, file: &str) {
        self.downloads.remove(&release_path(file)).unwrap();
    }

    /// Points this version's annotated tag at a commit, in git's protocol for static web servers.
    pub(super) fn tag(&mut self, commit: &str) {
        let refs = format!("{}\trefs/tags/{TAG}\n{commit}\trefs/tags/{TAG}^{{}}\n", "f".repeat(40));
        self.downloads.insert("/shop/toolvet/info/refs?service=git-upload-pack".to_owned(), refs.into());
    }

    fn answer(&mut self, request: &mut Request) -> (u16, Vec<u8>) {
        self.requests += 1;
        if request.url().starts_with("/shop/toolvet/") {
            return self.downloads.get(request.url()).map_or((404, Vec::new()), |file| (200, file.clone()));
        }
        let has_token =
            request.headers().iter().any(|header| header.value.as_str() == format!("Bearer {TOKEN}"));
        let body: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
        let (status, answer) = match has_token {
            true => self.call(request.method().as_str(), request.url(), body),
            false => (401, json!({"message": "Bad credentials"})),
        };
        (status, answer.to_string().into())
    }

    fn call(&mut self, method: &str, url: &str, body: Value) -> (u16, Value) {
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let number = |text: &str| text.rsplit(['/', '=']).next().unwrap().parse::<usize>().unwrap();
        if path == "/user" || (self.is_read_only && method != "GET") {
            return (403, json!({"message": "Resource not accessible by integration"}));
        }
        if body["body"].as_str().is_some_and(|text| text.chars().count() > 65_536) {
            return (422, json!({"message": "Body is too long"}));
        }
        match (method, path.trim_start_matches("/repos/shop/library/")) {
            ("GET", "issues/7/comments") => {
                (200, self.comments.iter().skip((number(query) - 1) * 100).take(100).cloned().collect())
            }
            ("POST", "issues/7/comments") => {
                let user = json!({"login": "github-actions[bot]", "type": "Bot"});
                self.comments.push(json!({"id": self.comments.len(), "user": user, "body": body["body"]}));
                (201, json!({}))
            }
            ("PATCH", comment) if comment.starts_with("issues/comments/") => {
                self.comments[number(comment)]["body"] = body["body"].clone();
                (200, json!({}))
            }
            ("POST", "code-scanning/sarifs") => {
                self.uploads.push(body);
                (202, json!({"id": "one"}))
            }
            ("GET", "code-scanning/sarifs/one") => {
                (200, json!({"processing_status": "failed", "errors": ["Disabled."]}))
            }
            _ => (404, json!({"message": "Not Found"})),
        }
    }
}
