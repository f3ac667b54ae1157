//! A stand-in for an editor, which talks to `toolvet lsp`.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use crate::support::{Project, command, list};

const PATIENCE: Duration = Duration::from_secs(120);

pub(super) struct Editor {
    pub(super) project: Project,
    server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    /// The text of each open file.
    pub(super) texts: BTreeMap<String, String>,
    /// The last diagnostics for each URI.
    shown: BTreeMap<String, Value>,
    last_id: u64,
}

impl Editor {
    pub(super) fn new(project: Project) -> Self {
        Self::with_capabilities(project, json!({}))
    }

    pub(super) fn with_capabilities(project: Project, capabilities: Value) -> Self {
        let mut editor = Self::uninitialized(project);
        let reply =
            editor.request("initialize", json!({"rootUri": editor.uri(""), "capabilities": capabilities}));
        assert_eq!(reply["result"]["serverInfo"]["name"], "toolvet");
        editor.notify("initialized", json!({}));
        editor
    }

    /// The server starts outside the project, as it does in many editors.
    pub(super) fn uninitialized(project: Project) -> Self {
        let mut server = command(std::env::temp_dir(), &["lsp"]).spawn().unwrap();
        let (input, mut replies) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut header = String::new();
            while replies.read_line(&mut header).unwrap() > 0 {
                let length: usize = header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap();
                let mut body = vec![0; "\r\n".len() + length];
                replies.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        Self { project, server, input, output, texts: BTreeMap::new(), shown: BTreeMap::new(), last_id: 0 }
    }

    pub(super) fn uri(&self, name: &str) -> String {
        let path = self.project.path(name).to_str().unwrap().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    pub(super) fn send_bytes(&mut self, bytes: &str) {
        self.input.write_all(bytes.as_bytes()).unwrap();
    }

    pub(super) fn send(&mut self, body: &str) {
        self.send_bytes(&format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    pub(super) fn notify(&mut self, method: &str, parameters: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": parameters}).to_string());
    }

    pub(super) fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        self.send(
            &json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": parameters})
                .to_string(),
        );
        let reply = self.reply();
        assert_eq!(reply["id"], self.last_id);
        reply
    }

    pub(super) fn reply(&mut self) -> Value {
        loop {
            let message = self.receive();
            if message.get("method").is_none() {
                return message;
            }
        }
    }

    pub(super) fn receive(&mut self) -> Value {
        let message = self.output.recv_timeout(PATIENCE).expect("the server answers");
        if message["method"] == "textDocument/publishDiagnostics" {
            let uri = percent_encoding::percent_decode_str(message["params"]["uri"].as_str().unwrap());
            self.shown
                .insert(uri.decode_utf8().unwrap().into_owned(), message["params"]["diagnostics"].clone());
        }
        message
    }

    pub(super) fn exit_code(mut self) -> i32 {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code().unwrap()
    }

    pub(super) fn open(&mut self, name: &str) {
        self.open_with(name, &self.project.read(name));
    }

    pub(super) fn open_with(&mut self, name: &str, text: &str) {
        self.texts.insert(name.to_owned(), text.to_owned());
        let document = json!({"uri": self.uri(name), "languageId": "", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub(super) fn close(&mut self, name: &str) {
        self.texts.remove(name);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
    }

    /// Changes a file outside the editor.
    pub(super) fn save(&self, name: &str, text: &str) {
        // A file system may give two changes the same time if they are very close together.
        thread::sleep(Duration::from_millis(20));
        std::fs::write(self.project.path(name), text).unwrap();
    }

    /// Types `new` over the first occurrence of `old`.
    pub(super) fn replace(&mut self, name: &str, old: &str, new: &str) {
        let range = self.range_of(name, old);
        self.change(name, &json!({"range": range, "newText": new}));
    }

    fn change(&mut self, name: &str, edit: &Value) {
        let text = self.texts.get_mut(name).unwrap();
        let range = offset(text, &edit["range"]["start"])..offset(text, &edit["range"]["end"]);
        text.replace_range(range, edit["newText"].as_str().unwrap());
        self.last_id += 1;
        let document = json!({"uri": self.uri(name), "version": self.last_id});
        let changes = json!([{"range": edit["range"], "text": edit["newText"]}]);
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
    }

    pub(super) fn range_of(&self, name: &str, part: &str) -> Value {
        let text = &self.texts[name];
        let start = text.find(part).unwrap_or_else(|| panic!("no {part:?} in {text}"));
        json!({"start": position(text, start), "end": position(text, start + part.len())})
    }

    /// The server sends what is pending before it answers any request.
    pub(super) fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.request("$/nothing", Value::Null);
        self.shown.get(&self.uri(name)).map(|shown| list(shown).to_vec()).unwrap_or_default()
    }

    /// The rules of the errors and warnings, sorted. A fault of the file itself is given by its message.
    pub(super) fn alarms(&mut self, name: &str) -> Vec<String> {
        let diagnostics = self.diagnostics(name);
        let alarms = diagnostics.iter().filter(|diagnostic| diagnostic["severity"].as_u64() <= Some(2));
        let mut rules: Vec<String> = alarms
            .map(|alarm| alarm.get("code").unwrap_or(&alarm["message"]).as_str().unwrap().to_owned())
            .collect();
        rules.sort();
        rules
    }

    pub(super) fn has(&mut self, name: &str, rule: &str) -> bool {
        self.diagnostics(name).iter().any(|diagnostic| diagnostic["code"] == rule)
    }

    #[track_caller]
    pub(super) fn diagnostic(&mut self, name: &str, rule: &str) -> Value {
        let all = self.diagnostics(name);
        all.iter()
            .find(|found| found["code"] == rule)
            .unwrap_or_else(|| panic!("no {rule} in {all:#?}"))
            .clone()
    }

    pub(super) fn actions(&mut self, name: &str, range: &Value, only: Option<&str>) -> Vec<Value> {
        let context = json!({"diagnostics": [], "only": only.map(|kind| [kind])});
        let parameters = json!({"textDocument": {"uri": self.uri(name)}, "range": range, "context": context});
        list(&self.request("textDocument/codeAction", parameters)["result"]).to_vec()
    }

    /// The action for a rule's finding whose title has this text.
    #[track_caller]
    pub(super) fn action(&mut self, name: &str, rule: &str, title: &str) -> Value {
        let range = self.diagnostic(name, rule)["range"].clone();
        let all = self.actions(name, &range, None);
        let is_wanted = |action: &&Value| {
            action["diagnostics"][0]["code"] == rule && action["title"].as_str().unwrap().contains(title)
        };
        all.iter().find(is_wanted).unwrap_or_else(|| panic!("no {title:?} in {all:#?}")).clone()
    }

    /// Opens each file that the action edits, and leaves it unsaved.
    pub(super) fn apply(&mut self, action: &Value) {
        for (uri, edits) in action["edit"]["changes"].as_object().unwrap() {
            let name = uri.strip_prefix(&self.uri("")).unwrap();
            if !self.texts.contains_key(name) {
                self.open(name);
            }
            list(edits).iter().rev().for_each(|edit| self.change(name, edit));
        }
    }

    pub(super) fn hover(&mut self, name: &str, part: &str) -> Option<String> {
        let parameters =
            json!({"textDocument": {"uri": self.uri(name)}, "position": self.range_of(name, part)["start"]});
        self.request("textDocument/hover", parameters)["result"]["contents"]["value"]
            .as_str()
            .map(str::to_owned)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

fn offset(text: &str, wanted: &Value) -> usize {
    let line = wanted["line"].as_u64().unwrap() as usize;
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<u16> =
        text[start..].encode_utf16().take(wanted["character"].as_u64().unwrap() as usize).collect();
    start + String::from_utf16(&units).unwrap().len()
}
