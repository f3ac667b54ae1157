//! Text from an input stays text in every format.

use std::collections::BTreeSet;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::*;

pub(super) const NAMES: [&str; 8] = [
    "<script>x</script>|",
    "a\n::error::b",
    "::error::c",
    "d\u{1b}[2J\u{9b}\u{202e}\u{ffff}",
    "e##[error]f ##vso[task.complete]",
    "`[g](https://example.com) @h <img src=i onerror=j>",
    "]]></failure>&k;\"{0}",
    "[[ATTACHMENT|/l]] --> %0A",
];

pub(super) fn server() -> Value {
    let named =
        |name: &str| tool(name, &format!("TODO {name}"), json!({name: {"type": "array", "enum": [name]}}));
    json!({"tools": NAMES.map(named)})
}

/// The format's output for the hostile tools: linted, compared, and fixed since a baseline.
fn outputs(format: &str) -> Vec<String> {
    let file = if cfg!(windows) { "tools.json" } else { "<b>|`\n::error::##[error].json" };
    let project = Project::new().with(file, server().to_string()).with("other.json", fixture("library.json"));
    let run = |arguments: &[&str]| {
        let arguments = [arguments, &["--verbose", "--format", format]].concat();
        let outcome = run_with_input(project.path(""), &arguments, b"");
        assert!(!outcome.stderr.contains("##[") && !outcome.stderr.contains("\n::"), "{}", outcome.stderr);
        outcome.stdout
    };
    let mut outputs = vec![run(&["lint", file, "other.json", NAMES[5], NAMES[4], NAMES[1]])];
    if format != "html" {
        outputs.extend([run(&["diff", file, "other.json"]), run(&["diff", "other.json", file])]);
    }
    assert!(outputs.iter().all(|output| output.contains("script")), "{outputs:?}");
    run(&["lint", "--write-baseline", "known.json"]);
    std::fs::remove_file(project.path(file)).unwrap();
    outputs.push(run(&["lint", "--baseline", "known.json"]));
    outputs
}

#[test]
fn no_format_acts_on_a_terminal_or_a_jobs_log() {
    for format in FORMATS {
        for output in outputs(format) {
            let acts = |c: char| (c.is_control() && c != '\n') || ['\u{202e}', '\u{ffff}'].contains(&c);
            assert!(
                !output.contains(acts) && !output.contains("##[") && !output.contains("##vso["),
                "{output}"
            );
            let is_ours = |line: &str| {
                format == "github" && line.split("::").nth(1).unwrap().contains(" title=toolvet ")
            };
            for line in output.lines() {
                assert_eq!(line.trim_start().starts_with("::"), is_ours(line), "{line}");
            }
        }
    }
}

#[test]
#[cfg(unix)]
fn fix_and_init_act_on_no_terminal_and_no_jobs_log() {
    let project =
        Project::new().with("##[error]\u{7}.json", server().to_string().replace(r"\u001b", "\u{1b}"));
    for command in ["fix --unsafe --diff --verbose", "fix --unsafe --verbose", "init"] {
        let Outcome { stdout, stderr, .. } = project.run(command).expect(0);
        assert!(
            !(stdout.clone() + &stderr).contains(['\u{1b}', '\u{7}', '\u{202e}']) && !stdout.contains("##["),
            "{stdout}"
        );
    }
}

#[test]
fn json_keeps_the_names_exactly() {
    let report: Value = serde_json::from_str(&outputs("json")[0]).unwrap();
    assert_eq!(each(&report["servers"][0]["tools"], "name"), NAMES);
}

#[test]
fn markdown_gains_no_markup() {
    for output in outputs("markdown") {
        for event in Parser::new_ext(&output, Options::all()) {
            match event {
                Event::InlineHtml(html) => assert!(html.starts_with("<!-- ") && html.len() == 25, "{html}"),
                Event::Text(text) => assert!(!text.contains('@') && !text.contains("://"), "{text}"),
                Event::Html(_) | Event::Start(Tag::Link { .. } | Tag::Image { .. }) => panic!("{event:?}"),
                _ => {}
            }
        }
        let rows = output.lines().filter(|line| line.contains("passed |") || line.contains("failed** |"));
        assert!(rows.into_iter().all(|row| row.matches('|').count() == 9), "{output}");
    }
}

#[test]
fn junit_stays_well_formed() {
    let outputs = outputs("junit");
    for output in &outputs {
        roxmltree::Document::parse(output).unwrap();
        assert!(!output.contains("[[ATTACHMENT|"));
    }
    let document = roxmltree::Document::parse(&outputs[0]).unwrap();
    assert!(document.descendants().any(|node| node.attribute("name") == Some(NAMES[0])));
}

#[test]
fn a_sarif_message_gains_no_link_and_no_placeholder() {
    let log: Value = serde_json::from_str(&outputs("sarif")[0]).unwrap();
    let texts: String = list(&log["runs"][0]["results"])
        .iter()
        .filter_map(|result| result["message"]["text"].as_str())
        .collect();
    assert!(!texts.contains("](") && texts.contains("{{0}}") && !texts.contains("\"{0}"), "{texts}");
}

#[test]
fn the_page_has_only_its_own_script() {
    for output in outputs("html") {
        assert_eq!((output.matches("<script").count(), output.matches("<img").count()), (1, 0));
    }
}

#[test]
fn the_pages_links_and_ids_have_only_harmless_characters() {
    let page = &outputs("html")[0];
    let markup = page.split_once("</script>").unwrap().1;
    let values =
        |start: &'static str| markup.split(start).skip(1).map(|rest| rest.split('"').next().unwrap());
    let is_harmless = |c: char| c.is_ascii_alphanumeric() || "-_./~%=&;".contains(c);
    assert!(values(" href=\"").count() > NAMES.len());
    for link in values(" href=\"") {
        assert!(link.strip_prefix('#').is_some_and(|fragment| fragment.chars().all(is_harmless)), "{link}");
    }
    let ids: Vec<&str> = values(" id=\"").collect();
    assert!(ids.iter().all(|id| id.chars().all(is_harmless)), "{ids:?}");
    assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), ids.len(), "{ids:?}");
}

#[test]
fn the_page_masks_a_credential_in_every_part_of_a_definition() {
    let key = "Bkqzjwmtrx7xPq4Lm9Zt2Vw8";
    let url = format!("postgres://admin:{key}@db.corp.net/x");
    let properties = json!({
        "api_key": {"type": "string", "default": key},
        "store": {"anyOf": [{"enum": [url]}, {"$ref": format!("#/$defs/{key}")}], "description": url},
        key: {"type": key, "examples": [{key: url}]},
    });
    let mut subject = tool(&format!("get_{key}"), &url, properties);
    subject["inputSchema"]["$defs"] = json!({key: {"title": key, "required": [key]}});
    subject["annotations"] = json!({"title": url});
    let page = Project::new().with("tools.json", subject.to_string()).run("lint --format html").stdout;
    assert!(page.contains("db.corp.net") && !page.contains("kqzjwm"), "{page}");
}

#[test]
fn no_format_shows_a_password() {
    let text = "Read a book from postgres://admin:Bkqzjwmtrx-7x@db.corp.net/x and return it.";
    let tools = json!([tool("get_book", text, json!({})), tool("fetch_book", text, json!({}))]);
    let project = Project::new().with("tools.json", tools.to_string());
    for command in
        FORMATS.map(|format| format!("lint --format {format}")).into_iter().chain(["similar".into()])
    {
        let output = project.run(&command).stdout.to_lowercase();
        assert!(output.contains("fetch_book") && !output.contains("kqzjwm"), "{output}");
    }
}
