use serde_json::{Value, json};

use super::{Editor, editing, library};
use crate::support::Project;

#[test]
fn a_malformed_message_gets_an_error_and_the_server_goes_on() {
    let mut editor = editing(library(), "server.py");
    assert_eq!(editor.request("textDocument/hover", json!({"position": 7}))["error"]["code"], -32602);
    assert_eq!(editor.request("textDocument/rename", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("initialize", json!({"capabilities": {}}))["error"]["code"], -32600);
    for (body, id, code) in [
        (r#"{"id": 1, "method""#, Value::Null, -32700),
        ("[]", Value::Null, -32600),
        (r#"{"id": "a", "method": 42}"#, json!("a"), -32600),
        (r#"{"id": 1.5, "method": "shutdown"}"#, json!(1.5), -32600),
    ] {
        editor.send(body);
        let reply = editor.reply();
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&id, &json!(code)), "{body}");
    }
    for header in ["Content-Length: 99999999999999999", "Content-Type: text/plain"] {
        editor.send_bytes(&format!("{header}\r\n\r\n{{}}"));
        assert_eq!(editor.reply()["error"]["code"], -32700);
    }
    editor.notify("textDocument/didOpen", json!({"textDocument": 7}));
    assert_eq!(editor.receive()["method"], "window/logMessage");
    assert!(editor.has("server.py", "missing-enum"));
}

#[test]
fn positions_past_the_end_and_documents_that_are_no_files_do_no_harm() {
    let mut editor = editing(library(), "server.py");
    let far = json!({"line": 9999, "character": 9999});
    let change = json!({"range": {"start": far, "end": far}, "text": "# 📚"});
    for uri in [editor.uri("server.py"), editor.uri("never-opened.py"), "untitled:Untitled-1".to_owned()] {
        let document = json!({"uri": uri, "version": 2});
        editor
            .notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [change]}));
        let reply = editor.request("textDocument/hover", json!({"textDocument": document, "position": far}));
        assert_eq!(reply.get("result"), Some(&Value::Null));
    }
    assert!(editor.has("server.py", "missing-enum"));
}

#[test]
fn the_exit_code_says_whether_a_shutdown_came_first() {
    let mut editor = Editor::uninitialized(Project::new());
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32002);
    assert_eq!(editor.exit_code(), 1);
    let mut editor = Editor::new(Project::new());
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    assert_eq!(editor.exit_code(), 0);
}

#[test]
fn oddities_in_the_parts_of_initialize_that_are_not_needed_do_no_harm() {
    let mut editor = Editor::uninitialized(library());
    editor.request("initialize", json!({"trace": "compact", "capabilities": {"workspace": []}}));
    editor.open("server.py");
    assert!(editor.has("server.py", "missing-enum"));
}
