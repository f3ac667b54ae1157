//! What `fix` does to the files themselves.

use std::fs;

use super::*;

/// In these, `«old→new»` is an edit, and `¤` a zero-width space.
const YAML: &str = r#"# The lending desk.
tools:
- name: find_book   # keep me
  description: >
    * Search the "catalogue" by ti«¤→»tle,
    or by author.

  inputSchema: &shared
    «→type: object
    »properties:
      year: {type: '«int→integer»', description: The year of printing.}
      pages:
        description: "The fewest«\u200b→» pages,
          without the index."
        type: «float→number» # and me
«        minimum: 0
→»        exclusiveMinimum: «true→0»
      binding:
        type: string
        enum:
        - cloth
«        - cloth
→»        - paper
«  annotations:
→»- name: count_books
  description: Count the books that a search would find.
  inputSchema: *shared
"#;

const JSON: &str = "// The lending desk.
[{
\t\"name\": \"find_book\", /* keep me */
\t\"description\": \"Search the caf\\u00e9's catalogue«\\udb40\\udc41→» by title.\",
\t\"inputSchema\": {
\t\t\"type\": \"object\"«→,» // and me«→
\t\t\"properties\": {}»
\t}«,
\t\"title\": null→»
}]";

fn sides(marked: &str) -> [String; 2] {
    let edit = regex::Regex::new("«([^→]*)→([^»]*)»").unwrap();
    ["$1", "$2"].map(|side| edit.replace_all(marked, side).replace('¤', "\u{200b}"))
}

fn faulty() -> Project {
    Project::new().with("tools.json", &sides(JSON)[0])
}

#[test]
fn comments_order_indentation_line_ends_and_encoding_survive() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (name, marked) in [("tools.yaml", YAML), ("tools.json", JSON)] {
        let [old, new] = sides(marked);
        for encode in encodings {
            let project = Project::new().with(name, encode(&old));
            let said = project.run("fix").expect(0).stdout;
            let bytes = fs::read(project.path(name)).unwrap();
            assert!(bytes == encode(&new), "{said}{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn a_comment_a_tag_or_another_use_of_an_anchor_holds_its_fix_back_and_no_other() {
    let guarded = [
        "a: &bounds {type: number, minimum: 0, exclusiveMinimum: true}\n      b: {<<: *bounds, minimum: 5}",
        "a: {type: array, default: &both [x, x]}\n      b: {type: string, enum: *both}",
        "a: {type: string, enum: &both [x, x]}\n      b: {type: array, default: *both}",
        "a: {type: &name int}\n      b: {type: string, default: *name}",
        "a: {type: string, enum: [x, !!str x, y]}",
        "a:\n        type: object\n        properties: [ # none yet\n          ]",
    ];
    for properties in guarded {
        let [old, new] = sides(&format!(
            "- name: find_book\n  description: {DESCRIPTION}\n  inputSchema:\n    type: object\n    properties:\n      z: {{type: «str→string»}}\n      {properties}\n"
        ));
        let project = Project::new().with("tools.yaml", old);
        project.run("fix").expect(0);
        assert_eq!(project.read("tools.yaml"), new);
    }
}

#[test]
fn a_preview_names_its_file_as_git_does_and_keeps_a_byte_order_mark() {
    let project =
        Project::new().with("tools.json", format!("\u{feff}{}\n", with_parameter(json!({"type": "int"}))));
    let patch = project.run("fix ./tools.json --diff").expect(0).stdout;
    assert!(patch.starts_with("--- a/tools.json\n+++ b/tools.json\n@@ -1,1 +1,1 @@\n-\u{feff}{"), "{patch}");
    assert!(patch.contains("\n+\u{feff}{"), "{patch}");
}

#[test]
fn an_openapi_document_is_fixed_in_the_file_that_holds_the_fault() {
    let document = "openapi: 3.0.3
paths:
  /rooms:
    post:
      summary: Add a ro«¤→»om.
      description: It is then shown on the map.
      parameters:
        - {name: floor, in: query, description: The floor that it is on., schema: {type: «int→integer», nullable: true}}
        - {name: area, in: query, schema: {type: number, minimum: 0, exclusiveMinimum: true}}
      requestBody: {content: {application/json: {schema: {$ref: room.yaml}}}}
";
    let [document, room] =
        [document, "properties:\n  use: {type: string, enum: [hall, shop«, hall→»]}\n"].map(sides);
    let project =
        Project::new().with("a.yaml", &document[0]).with("b.yaml", &document[0]).with("room.yaml", &room[0]);
    project.run("fix").expect(0);
    assert_eq!(
        ["a.yaml", "b.yaml", "room.yaml"].map(|name| project.read(name)),
        [&*document[1], &document[1], &room[1]]
    );
}

#[test]
fn diff_previews_and_writes_nothing() {
    let project = faulty();
    let outcome = project.run("fix --diff").expect(0);
    assert!(
        outcome.stdout.starts_with("--- a/tools.json\n+++ b/tools.json\n@@ -1,9 +1,9 @@\n"),
        "{}",
        outcome.stdout
    );
    assert!(
        outcome.stdout.contains("\n-\t\"title\": null\n") && outcome.stderr.starts_with("Would make 3 fixes")
    );
    assert_eq!(project.read("tools.json"), sides(JSON)[0]);
    let hidden = Project::new().with("tools.yaml", &sides(YAML)[0]).run("fix --diff").stdout;
    assert!(hidden.contains(r"ti\u{200b}tle"), "{hidden}");
}

#[test]
#[ignore = "needs git"]
fn the_preview_is_a_patch_that_git_applies() {
    let [old, new] = sides(&JSON.replace('\n', "\r\n"));
    let project = Project::new().with("api/tools.json", old).committed();
    project.run("fix --diff -o fixes.patch").expect(0);
    project.git("apply fixes.patch");
    assert_eq!(project.read("api/tools.json"), new);
}

#[test]
fn standard_input_is_fixed_to_standard_output() {
    let [old, new] = sides(JSON);
    for text in [&old, &new] {
        assert_eq!(run_with_input(ROOT, &["fix", "-"], text.as_bytes()).expect(0).stdout, new);
    }
}

#[test]
#[cfg(unix)]
fn permissions_and_symbolic_links_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = faulty();
    fs::set_permissions(project.path("tools.json"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("tools.json", project.path("link.json")).unwrap();
    project.run("fix link.json").expect(0);
    assert!(project.path("link.json").is_symlink());
    assert_eq!(project.read("tools.json"), sides(JSON)[1]);
    assert_eq!(fs::metadata(project.path("tools.json")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_locked_or_broken_file_is_left_whole_and_the_others_are_fixed() {
    let [old, new] = sides(JSON);
    let project = faulty().with("locked.json", &old).with("broken.json", &old[..old.len() - 1]);
    let mut locked = fs::metadata(project.path("locked.json")).unwrap().permissions();
    locked.set_readonly(true);
    fs::set_permissions(project.path("locked.json"), locked).unwrap();
    let outcome = project.run("fix");
    outcome.assert_refused("locked.json: left as it is: the file is read-only");
    assert!(outcome.stderr.contains("broken.json:") && !outcome.stdout.contains("locked.json"));
    assert_eq!([project.read("tools.json"), project.read("locked.json")], [new, old]);
}

#[test]
#[cfg(unix)]
fn a_file_that_changes_meanwhile_is_left_alone() {
    use std::io::{Read, Write};
    // toolvet writes its files after the fixed standard input, which stalls until that is read.
    let project = faulty();
    let mut child = command(project.path(""), &["fix", "tools.json", "-"]).spawn().unwrap();
    let padded = fixture("library.json") + &" ".repeat(1 << 20);
    child.stdin.take().unwrap().write_all(padded.as_bytes()).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let edited = sides(JSON)[0].replace("keep me", "just typed");
    let project = project.with("tools.json", &edited);
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("tools.json: left as it is: it changed while"));
    assert_eq!((output.status.code(), project.read("tools.json")), (Some(2), edited));
}
