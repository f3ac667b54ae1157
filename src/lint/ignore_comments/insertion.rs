//! Works out the edit that makes a comment ignore one finding.

use super::file::{File, is_document, starts_line};
use crate::{
    document::{
        Place, Source,
        comments::accepts_comments,
        edit::Splice,
        line_ending,
        outline::{CommentStyle, Role},
    },
    model::Finding,
};

/// The edit for "ignore here", and the file that it applies to. Returns `None` if that file may not have comments.
pub(crate) fn insertion<'a>(finding: &Finding<'a>) -> Option<(&'a Source, Splice)> {
    let server = finding.server;
    // The next capture would overwrite a comment in a snapshot.
    let Place { source, span } =
        if server.is_captured { server.origin(finding.node)? } else { finding.place() };
    let file = File::read(server, source)?;
    if is_document(server, source) && !accepts_comments(source, &file.outline) {
        return None;
    }
    // An existing comment is never extended, because it may cover more, and its reason is for another rule.
    let (offset, text) = new_comment(&file, finding.rule, span.start)?;
    Some((source, (offset..offset, text)))
}

/// Puts a comment in front of the smallest definition around the offset that can have one.
fn new_comment(file: &File<'_>, rule: &str, offset: usize) -> Option<(usize, String)> {
    let (source, style) = (file.source, file.outline.style);
    let directive = format!("toolvet: ignore[{rule}]");
    let above = |start: usize| {
        let (_, line) = source.line_at(start);
        let indentation = &source.text[line.start..start];
        let opener = if style == CommentStyle::Hash { "#" } else { "//" };
        // A file can mix line endings, so copy this line's. The last line may have none.
        let rest = &source.text[line.end..];
        let ending = line_ending(if rest.is_empty() { &source.text } else { rest });
        (line.start, format!("{indentation}{opener} {directive}{ending}"))
    };
    for definition in file.outline.definitions_around(offset) {
        let start = definition.span.start;
        match definition.role {
            Role::Import => return None,
            Role::Continuation => {}
            _ if starts_line(&source.text, start) => return Some(above(start)),
            Role::Member if style == CommentStyle::Slashes => {
                return Some((start, format!("/* {directive} */ ")));
            }
            Role::Member | Role::Detail => {}
        }
    }
    // For text outside any definition, such as the bracket that opens a YAML file, the comment goes above its line.
    let (_, line) = source.line_at(offset);
    let code_start = line.end - source.text[line.clone()].trim_start_matches([' ', '\t']).len();
    file.outline.definitions_around(code_start).next().is_none().then(|| above(code_start))
}

#[cfg(test)]
mod tests {
    use std::{
        collections::{BTreeMap, BTreeSet},
        path::{Path, PathBuf},
    };

    use super::*;
    use crate::{
        document::{SourceId, edit::patched},
        files::{FileSystem, UnsavedTexts},
        lint::{Report, ignore_comments::unused},
        load::Input,
        workspace::{ConfigChoice, Options, Workspace},
    };

    const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");

    fn with_reports<T>(input: &Path, texts: &UnsavedTexts, inspect: impl FnOnce(&[Report<'_>]) -> T) -> T {
        let options = Options { config: ConfigChoice::None, ..Options::default() };
        let workspace = Workspace::open(FileSystem::default().with_unsaved(texts), options).unwrap();
        inspect(&workspace.reports(&workspace.load_files(&[Input::Path(input.to_owned())]).servers))
    }

    /// Makes the edits for these findings together, and lints again. Returns how many of them have an edit.
    fn check_edits(
        input: &Path,
        texts: &UnsavedTexts,
        before: &[Report<'_>],
        findings: &[&Finding<'_>],
    ) -> usize {
        let mut edits: BTreeMap<&SourceId, (&Source, Vec<Splice>)> = BTreeMap::new();
        let mut ignored: BTreeSet<(&str, &str)> = BTreeSet::new();
        for finding in findings {
            let Some((source, splice)) = insertion(finding) else {
                assert!(finding.place().source.name.ends_with(".json"), "no edit for {finding}");
                continue;
            };
            edits.entry(&source.id).or_insert((source, Vec::new())).1.push(splice);
            ignored.insert((&finding.server.source, &finding.fingerprint));
        }
        let mut texts = texts.clone();
        for (source, mut splices) in edits.into_values() {
            splices.sort_by_key(|(range, text)| (range.start, text.clone()));
            splices.dedup();
            let text = patched(&source.text, splices.iter().map(|(range, text)| (range, text)));
            texts.insert(&source.id, text.into());
        }
        with_reports(input, &texts, |after| {
            let tokens = |reports: &[Report<'_>]| Vec::from_iter(reports.iter().map(|it| it.server.tokens()));
            assert_eq!(tokens(after), tokens(before), "the tools of {input:?} changed");
            for finding in after.iter().flat_map(|report| &report.findings) {
                assert!(
                    !ignored.contains(&(&finding.server.source, &finding.fingerprint)),
                    "{finding} stays"
                );
            }
            let warnings = unused(&Vec::from_iter(after));
            assert!(warnings.is_empty(), "{}", warnings[0]);
        });
        ignored.len()
    }

    fn check_all_edits_together(input: &Path) -> usize {
        let texts = UnsavedTexts::default();
        with_reports(input, &texts, |reports| {
            check_edits(input, &texts, reports, &Vec::from_iter(reports.iter().flat_map(|it| &it.findings)))
        })
    }

    /// The text after the edit for the first finding of the rule. Also checks the edit of each finding by itself.
    fn edited(name: &str, text: &str, rule: &str) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        let (input, mut texts) = (folder.path().join(name), UnsavedTexts::default());
        texts.insert(&SourceId::file(&input), text.into());
        with_reports(&input, &texts, |reports| {
            let findings = &reports[0].findings;
            findings.iter().for_each(|finding| _ = check_edits(&input, &texts, reports, &[finding]));
            let (source, (range, new)) = insertion(findings.iter().find(|it| it.rule == rule).unwrap())?;
            Some(patched(&source.text, [(&range, &new)]))
        })
    }

    /// In each case, the edit must add what is between `«` and `»`.
    #[test]
    fn the_edit_follows_the_layout_of_the_file() {
        let python = "from fastmcp import FastMCP\nmcp = FastMCP()\n";
        let script = "import {McpServer} from '@modelcontextprotocol/sdk/server/mcp.js'\nimport {z} from 'zod'\n\
                      const server = new McpServer({})\n";
        let cases = [
            ("a.py", python, "«# IGNORE\n»@mcp.tool\ndef sow(data: str): ...\n"),
            ("a.py", python, "@mcp.tool\r\ndef sow(\r\n«\t# IGNORE\r\n»\tdata: str,\r\n): ..."),
            ("a.py", python, "«# IGNORE\n»@mcp.tool\ndef sow(\\\n  data: str): ...\n"),
            ("a.py", python, "«# IGNORE\n»@mcp.tool\ndef sow(bed=\"\"\"\n  \"\"\", *, data: str): ...\n"),
            ("a.py", python, "def sow(\n«  # IGNORE\n»  data: str): ...\nbed = 1; mcp.tool(sow)\n"),
            (
                "a.py",
                python,
                "# toolvet: ignore[missing-description] old\n«# IGNORE\n»@mcp.tool\ndef sow(data: str): ...",
            ),
            ("a.ts", script, "server.tool('sow', {\n«  // IGNORE\n»  data: z.string(),\n}, () => {})"),
            ("a.ts", script, "server.tool('sow', `\n`, {«/* IGNORE */ »data: z.string()}, () => {})"),
            (
                "a.yaml",
                "",
                "- name: sow\n  inputSchema:\n    properties:\n«      # IGNORE\n»      data: {type: string}\n",
            ),
            (
                "a.yaml",
                "",
                "- description: |\n    Sows.\n«  # IGNORE\n»  inputSchema: {properties: {data: {}}}\n  name: sow",
            ),
            ("a.yaml", "", "tools:\n«  # IGNORE\n»  - inputSchema: {properties: {data: {}}}\n    name: sow"),
            ("a.yaml", "", "«# IGNORE\n»{tools: [{name: sow, inputSchema: {properties: {data: {}}}}]}"),
            (
                "a.jsonc",
                "",
                r#"[{"name": "sow", "inputSchema": {"properties": {«/* IGNORE */ »"data": {}}}}]"#,
            ),
        ];
        let rule = "ambiguous-parameter";
        for (name, start, case) in cases {
            let case =
                format!("{start}{case}").replace("IGNORE", "toolvet: ignore[RULE]").replace("RULE", rule);
            let pieces: Vec<&str> = case.split(['«', '»']).collect();
            assert_eq!(edited(name, &[pieces[0], pieces[2]].concat(), rule), Some(pieces.concat()));
        }
    }

    #[test]
    fn a_file_that_may_not_have_comments_gets_none() {
        let tool = r#"{"name": "sow", "inputSchema": {"type": "object"}}"#;
        let reply = format!(r#"{{"jsonrpc": "2.0", "id": 1, "result": {{"tools": [{tool}]}}}}"#);
        let snapshot = std::fs::read_to_string(Path::new(FIXTURES).join("snapshot-v1.json")).unwrap();
        let snapshot = snapshot.replacen("\"tools\": [", &format!("\"tools\": [{tool},"), 1);
        for text in [
            tool,
            &format!("data: {reply}\n\n"),
            &format!("// a\n{tool}\n{tool}"),
            &format!("// a\n{snapshot}"),
        ] {
            assert_eq!(edited("a.json", text, "missing-description"), None, "{text}");
        }
        assert!(edited("a.json", &format!("// a\n{tool}"), "missing-description").is_some());
    }

    #[test]
    fn every_finding_of_the_fixtures_can_be_ignored() {
        let files = ignore::Walk::new(FIXTURES).map(|entry| entry.unwrap().into_path());
        let edits: usize =
            files.filter(|path| path.is_file()).map(|file| check_all_edits_together(&file)).sum();
        println!("{edits} findings were ignored");
        assert!(edits > 500, "{edits}");
    }

    #[test]
    #[ignore = "needs the packages of the corpus in TOOLVET_PACKAGES"]
    fn every_finding_of_published_servers_can_be_ignored() {
        let folder =
            PathBuf::from(std::env::var_os("TOOLVET_PACKAGES").expect("TOOLVET_PACKAGES names a folder"));
        let packages = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let edits: usize =
            packages.filter(|path| path.is_dir()).map(|it| check_all_edits_together(&it)).sum();
        println!("{edits} findings were ignored");
        assert!(edits > 0);
    }
}
