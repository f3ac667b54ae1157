//! A chosen tool that depends on one that was left out.

use serde_json::{Value, json};

use crate::support::*;

const RULE: &str = "unchosen-reference";

/// The severity of each finding of the rules that could report a reference or an id, with its rule.
fn reports(flags: &str, document: &Value) -> Vec<String> {
    let server = piped(&format!("lint {flags}"), document);
    let found =
        [RULE, "unknown-reference", "missing-id-source"].into_iter().flat_map(|rule| findings(&server, rule));
    found
        .map(|finding| {
            format!("{} {}", finding["severity"].as_str().unwrap(), finding["rule"].as_str().unwrap())
        })
        .collect()
}

fn api(loans: Value) -> Value {
    let shelves = json!({
        "operationId": "listShelves",
        "summary": "List the shelves",
        "externalDocs": {"url": "https://library.example/docs/42"},
    });
    json!({"openapi": "3.1.0", "paths": {"/rooms/{room}/shelves": {"get": shelves}, "/loans": {"post": loans}}})
}

#[test]
fn an_operation_is_known_however_the_text_refers_to_it() {
    let cases = [
        ("Call `listShelves` for a free shelf.", Some("warning")),
        ("Use GET /v1/rooms/:id/shelves for a free shelf.", Some("warning")),
        ("Check \"List the shelves\" first.", Some("warning")),
        ("Takes a code returned by the List the shelves endpoint.", Some("warning")),
        ("Look [here](https://library.example/docs/42) first.", Some("warning")),
        ("The code is obtained <a href=\"#operation/listShelves\">here</a>.", Some("warning")),
        ("For more information, see [List the shelves](https://library.example/manual).", Some("info")),
        ("It does not list the shelves, or POST /rooms/{room}/shelves.", None),
        ("Replaces `listShelves`.", None),
    ];
    for (text, severity) in cases {
        let document = api(json!({"operationId": "lendBook", "description": format!("Lend a book. {text}")}));
        let expected: Vec<String> = severity.iter().map(|severity| format!("{severity} {RULE}")).collect();
        assert_eq!(reports("--only lendBook", &document), expected, "{text}");
        assert_eq!(reports("", &document), [""; 0], "{text}");
    }
}

#[test]
fn a_link_to_an_unchosen_operation_is_a_note() {
    for link in [
        json!({"operationId": "listShelves"}),
        json!({"operationRef": "#/paths/~1rooms~1{room}~1shelves/get"}),
    ] {
        let document =
            api(json!({"operationId": "lendBook", "responses": {"201": {"links": {"next": link}}}}));
        assert_eq!(reports("--only lendBook", &document), [format!("info {RULE}")]);
    }
}

#[test]
fn the_operations_that_need_an_unchosen_list_share_one_finding() {
    let by_id = |name: &str| json!({"operationId": name, "parameters": [{"name": "id", "in": "path"}]});
    let document = json!({"openapi": "3.1.0", "paths": {
        "/books": {"get": {"operationId": "listBooks"}, "post": {"operationId": "addBook"}},
        "/books/search": {"post": {"operationId": "searchBooks"}},
        "/books/{id}": {"get": by_id("getBook"), "delete": by_id("deleteBook")},
    }});
    assert_eq!(reports("--only getBook,deleteBook", &document), [format!("warning {RULE}")]);
    assert_eq!(reports("--only getBook,addBook", &document), [format!("info {RULE}")]);
    assert_eq!(reports("--only getBook,listBooks", &document), [""; 0]);
    assert_eq!(reports("--only getBook,searchBooks", &document), [""; 0]);
}

#[test]
fn in_a_tool_list_it_replaces_the_rules_on_unknown_tools_and_ids() {
    let tools = |description: &str, id_description: &str| {
        let id = json!({"shelf_id": {"type": "string", "description": id_description}});
        let mut emptying = tool("empty_shelf", description, id);
        emptying["inputSchema"]["required"] = json!(["shelf_id"]);
        json!([emptying, tool("list_shelves", "List the shelves of the library.", json!({}))])
    };
    let cases = [
        tools("Empty one shelf. Call list_shelves first.", "The shelf."),
        tools("Empty one shelf. Start with the List Shelves tool first.", "The shelf, such as A7."),
        tools("Empty one shelf.", "The shelf, as in `list_shelves`."),
        tools("Empty one shelf.", "The shelf."),
    ];
    for document in cases {
        assert_eq!(reports("--skip list_shelves", &document), [format!("warning {RULE}")], "{document}");
    }
}

#[test]
fn the_list_that_an_id_names_is_found_unless_a_general_search_is_chosen() {
    let id = json!({"name": "rare_book_id", "in": "query", "required": true});
    let document = json!({"openapi": "3.1.0", "paths": {
        "/books": {"get": {"operationId": "listBooks"}},
        "/archive/rare_books": {"get": {"operationId": "listRareBooks"}},
        "/typeahead": {"get": {"operationId": "suggest"}},
        "/loans": {"post": {"operationId": "lend", "parameters": [id]}},
    }});
    let server = piped("lint --only lend", &document);
    let message = findings(&server, RULE)[0]["message"].as_str().unwrap();
    assert!(message.contains("/archive/rare_books"), "{message}");
    assert_eq!(reports("--only lend,suggest", &document), [""; 0]);
}
