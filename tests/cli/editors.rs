//! The files under `editors`, and the language server in real Neovim.

use std::{env, path::Path, process::Command};

use serde_json::{Value, json};

use crate::{docs::blocks, support::*};

pub(crate) const HELIX_CONFIG: &str = "editors/helix/languages.toml";

/// Opens a file of `tests/editors` in Neovim, and applies the quick fix of its `missing-enum`.
/// Returns the text of the buffer afterwards.
fn fixed_in_neovim(name: &str, underlined: &str) -> String {
    let original = own_file(&format!("tests/editors/{name}"));
    let (project, home) = (Project::new().with(name, &original), Project::new());
    let binary_folder = Path::new(env!("CARGO_BIN_EXE_toolvet")).parent().unwrap().to_owned();
    let inherited = env::var_os("PATH").unwrap();
    let path = env::join_paths([binary_folder].into_iter().chain(env::split_paths(&inherited))).unwrap();

    let mut neovim = Command::new("nvim");
    neovim.current_dir(project.path("")).env_clear().env("PATH", path).env("HOME", home.path(""));
    neovim.args(["--clean", "--headless", "-l", &format!("{ROOT}/tests/editors/quick-fix.lua")]);
    neovim.args([&format!("{ROOT}/editors/neovim"), name, "missing-enum"]);
    let seen = Outcome::of(&mut neovim).expect(0).json();

    assert_eq!(seen["underlined"], json!([underlined]));
    assert!(seen["message"].as_str().unwrap().contains("`foot`, `bicycle` and `car`"), "{seen}");
    let menu: Vec<&str> = list(&seen["menu"]).iter().filter_map(Value::as_str).collect();
    assert!(menu[0].contains("(unsafe)"), "{menu:?}");
    assert!(menu.iter().any(|entry| entry.starts_with("Ignore ")), "{menu:?}");
    // The other tool's finding stays, so the first did not go because the file or the server broke.
    assert!(list(&seen["rules_left"]).contains(&json!("missing-description")), "{seen}");
    assert_eq!(project.read(name), original, "the file is never saved");
    seen["text"].as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_fixes_a_finding_in_python() {
    let text = fixed_in_neovim("server.py", "deck: str");
    assert!(text.contains("from typing import Literal\n"), "{text}");
    assert!(text.contains(r#"deck: Literal["foot", "bicycle", "car"])"#), "{text}");
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_fixes_a_finding_in_typescript() {
    let text = fixed_in_neovim("server.ts", "deck");
    assert!(text.contains(r#"/* 🚲 */ deck: z.enum(["foot", "bicycle", "car"]).describe("#), "{text}");
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_fixes_a_finding_in_openapi() {
    let text = fixed_in_neovim("openapi.yaml", "name: deck");
    let document: Value = serde_yaml_ng::from_str(&text).unwrap();
    assert_eq!(
        document["paths"]["/sailings"]["get"]["parameters"][0]["schema"],
        json!({"type": "string", "enum": ["foot", "bicycle", "car"]})
    );
}

#[test]
fn the_manual_shows_the_shipped_configs() {
    for (language, file) in [("lua", "editors/neovim/lsp/toolvet.lua"), ("toml", HELIX_CONFIG)] {
        assert!(blocks(language).contains(&own_file(file)), "copy {file} into docs/editors.md");
    }
}

#[test]
fn the_extension_has_the_crates_version() {
    for file in ["package.json", "package-lock.json"] {
        let manifest: Value = serde_json::from_str(&own_file(&format!("editors/vscode/{file}"))).unwrap();
        assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"), "{file}");
    }
}
