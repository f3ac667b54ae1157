//! Which files are read, and what happens to those that cannot be.

use super::*;

#[test]
fn a_file_a_folder_and_a_bare_search_give_the_same_tools() {
    for (file, code, _) in SERVERS {
        let project = Project::new().with(file, code);
        for (input, source) in [(file, file), ("src", "src"), ("", file)] {
            let server = project.run(&format!("lint {input} --format json")).expect(0).server();
            assert_eq!(each(&server["tools"], "name"), ["find_tree"]);
            assert_eq!([&server["source"], &server["format"]], [source, "source"]);
            assert_eq!(server["tokens_estimated"], true);
        }
    }
}

#[test]
fn an_extension_in_capitals_names_the_same_language() {
    let typed = TYPESCRIPT_SERVER.replace("const server", "const server: McpServer");
    for (file, code) in [("SERVER.PY", PYTHON_SERVER), ("SERVER.TS", &typed)] {
        let report = Project::new().with(file, code).run("show --format json").expect(0).json();
        assert_eq!(tool_names(&report), ["find_tree"]);
    }
}

#[test]
fn tests_environments_and_build_output_are_not_searched() {
    let other = |code: &str| code.replace("find_tree", "other_tool");
    let project = Project::new()
        .with("src/server.ts", TYPESCRIPT_SERVER)
        .with("src/server.test.ts", other(TYPESCRIPT_SERVER))
        .with("dist/server.js", other(TYPESCRIPT_SERVER))
        .with("bin/cli.js", "import '../dist/server.js';")
        .with("package.json", r#"{"bin": "bin/cli.js"}"#)
        .with("node_modules/pruner/index.js", other(TYPESCRIPT_SERVER))
        .with("tests/helpers.py", other(PYTHON_SERVER))
        .with("venv/lib/python3.12/site-packages/pruner.py", other(PYTHON_SERVER));
    assert_eq!(tool_names(&project.run("show --format json").expect(0).json()), ["find_tree"]);
    assert_eq!(tool_names(&project.run("show dist --format json").expect(0).json()), ["other_tool"]);
    let notices = project.run("lint --verbose").stderr;
    assert!(notices.contains("dist/server.js: not checked: it is the output of a build"), "{notices}");
    assert!(notices.contains("src/server.test.ts: not checked: it is a test"), "{notices}");
}

#[test]
fn build_output_is_read_where_a_package_has_nothing_else() {
    let project = Project::new().with("package.json", "{}").with("dist/index.js", TYPESCRIPT_SERVER);
    assert_eq!(tool_names(&project.run("show --format json").expect(0).json()), ["find_tree"]);
}

#[test]
fn each_package_is_a_server() {
    let project = Project::new()
        .with("apples/pyproject.toml", "")
        .with("apples/server.py", PYTHON_SERVER)
        .with("pears/pyproject.toml", "")
        .with("pears/server.py", PYTHON_SERVER);
    let report = project.run("lint --format json").expect(0).json();
    assert_eq!(each(&report["servers"], "source"), ["apples/server.py", "pears/server.py"]);
}

#[test]
fn a_syntax_error_fails_only_a_file_with_the_marks_of_a_server() {
    for (file, code, _) in SERVERS {
        let extension = file.rsplit('.').next().unwrap();
        let project = Project::new().with(file, code).with(&format!("src/draft.{extension}"), "x = = 1\n");
        project.run("lint").expect(0);

        let line = code.lines().count() + 1;
        let project = project.with(&format!("src/other.{extension}"), format!("{code}x = = 1\n"));
        let outcome = project.run("lint --format json");
        outcome.assert_refused(&format!("src/other.{extension}:{line}:"));
        assert_eq!(tool_names(&outcome.json()), ["find_tree"]);
    }
}

#[test]
fn a_server_without_a_readable_tool_is_never_a_pass() {
    let code =
        "from mcp.server.fastmcp import FastMCP\nimport plugins\nmcp = FastMCP('a')\nplugins.add_all(mcp)\n";
    let project =
        Project::new().with("server.py", code).with("helpers.py", "x = 1\n").with("main.go", "package main");
    for command in ["lint", "lint server.py", "lint helpers.py", "lint main.go", "tokens"] {
        project.run(command).assert_refused("toolvet lint -- COMMAND");
    }
}

#[test]
fn an_import_from_outside_the_project_is_unknown() {
    let code = TYPESCRIPT_SERVER.replace(r#""The variety's name, such as Bramley.""#, "TEXT");
    let project = Project::new()
        .with("words.ts", "export const TEXT = 'From outside.';")
        .with("inner/.git/HEAD", "")
        .with("inner/server.ts", format!("import {{ TEXT }} from '../words';\n{code}"));
    let server = project.run("show inner --format json").server();
    assert_eq!(each(&server["unknown"], "pointer"), ["/inputSchema/properties/variety/description"]);
    let server = project.run("show inner --root . --format json").server();
    assert_eq!(server["tools"][0]["inputSchema"]["properties"]["variety"]["description"], "From outside.");
}

#[test]
fn a_bundle_is_past_a_named_limit() {
    let bundle = TYPESCRIPT_SERVER.to_owned() + &"var padding = 1;".repeat(1 << 20);
    let project = Project::new().with("bin/bundle.js", bundle);
    project.run("lint").assert_refused("bin/bundle.js: the file is past the limit of 4 MiB");
    let beside_its_source = project.with("src/server.ts", TYPESCRIPT_SERVER).run("lint").expect(0);
    assert!(beside_its_source.stderr.contains("bin/bundle.js: not checked"), "{}", beside_its_source.stderr);
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for (file, code, undescribed) in SERVERS {
        let code = format!("{code}{undescribed}");
        let result = |bytes: Vec<u8>| {
            let server = Project::new().with(file, bytes).run("lint --format json").expect(1).server();
            (
                essence(&server),
                list(&server["findings"]).iter().map(|found| found["line"].clone()).collect::<Vec<_>>(),
            )
        };
        let utf16 = format!("\u{feff}{code}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let line_endings = ["\r\n", "\r"].map(|ending| code.replace('\n', ending).into_bytes());
        for saved in line_endings.into_iter().chain([format!("\u{feff}{code}").into_bytes(), utf16]) {
            assert_eq!(result(saved), result(code.clone().into_bytes()));
        }
        let latin1 = [code.as_bytes(), b"'caf\xe9'\n"].concat();
        Project::new().with(file, latin1).run("lint").assert_refused("save the file as UTF-8");
    }
}

#[test]
fn code_that_only_serves_a_tool_file_is_not_reported_again() {
    let code = r#"import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import list from "./tools.json";
new Server({ name: "library" }).setRequestHandler(ListToolsRequestSchema, async () => list);
"#;
    let project = Project::new().with("server.ts", code).with("tools.json", fixture("library.json"));
    assert_eq!(project.run("lint --format json").server()["source"], "tools.json");
    assert_eq!(list(&project.run("lint server.ts --format json").server()["tools"]).len(), 3);
}
