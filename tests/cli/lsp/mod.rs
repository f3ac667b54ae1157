//! `toolvet lsp`.

mod actions;
mod diagnostics;
mod editor;
mod protocol;
mod settings;

use editor::Editor;

use crate::support::{Project, fixture};

const TYPESCRIPT: &str = r#"import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";

const server = new McpServer({ name: "library", version: "1.0.0" });

server.registerTool(
  "search_books",
  {
    description: "Search the catalogue by title. Returns the ISBN and the shelf of each match.",
    inputSchema: {
      title: z.string().describe("Words from the book's title."),
      binding: z.string().describe("One of 'hardback', 'paperback' or 'audio'."),
    },
    annotations: { readOnlyHint: true },
  },
  async () => ({ content: [] }),
);
"#;

const OPENAPI: &str = "openapi: 3.1.0
info: {title: Library, version: '1'}
paths:
  /books:
    get:
      operationId: search_books
      description: Search the catalogue by title. Returns the ISBN and the shelf of each match.
      parameters:
        - $ref: parameters.yaml#/binding
      responses:
        '200': {description: The matches.}
";

const PARAMETERS: &str = "binding:
  name: binding
  in: query
  schema:
    type: string
    description: One of 'hardback', 'paperback' or 'audio'.
";

/// A project with a server of each kind. Each has a `binding` that lacks its `enum`.
fn library() -> Project {
    Project::new()
        .with("server.py", fixture("library.py"))
        .with("web/server.ts", TYPESCRIPT)
        .with("tools.json", fixture("library.json"))
        .with("api/openapi.yaml", OPENAPI)
        .with("api/parameters.yaml", PARAMETERS)
}

/// The file of each server that has its `binding`.
const FILES: [&str; 4] = ["server.py", "web/server.ts", "tools.json", "api/parameters.yaml"];

fn editing(project: Project, name: &str) -> Editor {
    let mut editor = Editor::new(project);
    editor.open(name);
    editor
}
