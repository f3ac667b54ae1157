//! The tools that an agent can call, here named verbs. Each runs a job in the workspace, and returns the
//! parts of the outcome that an agent needs.

use std::{cmp::Reverse, path::Path};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::page::Page;
use crate::{
    diff::{Diff, Entry, release::Release},
    document::{Cause, Error},
    fix::{Choice, Fixed, Note},
    lint::{Report, savings},
    load::{Input, Loaded},
    model::{Finding, Location, Server, Severity, Tool},
    report::{
        json::{self as records, Origin},
        patch,
    },
    workspace::{DiffGateOverrides, DiffRequest, FixOutcome, Inputs, Versions, Workspace},
};

/// A longer hunk of a patch is split into several items.
const MAX_LINES_IN_ITEM: usize = 40;

/// Runs one verb. The caller has already checked `arguments` against the verb's schema.
pub(super) fn call(workspace: &Workspace, verb: &str, arguments: &Json) -> Result<Page, Error> {
    match verb {
        "lint_definitions" => lint(workspace, arguments),
        "diff_versions" => diff(workspace, arguments),
        "count_tokens" => count_tokens(workspace, arguments),
        "explain_rule" => explain_rule(workspace, arguments),
        "preview_fixes" => fix(workspace, arguments, false),
        _ if arguments["confirm"] == true => fix(workspace, arguments, true),
        _ => Err(Error::usage(verb, "nothing was written; ask the user, and then pass `confirm: true`")),
    }
}

fn input(workspace: &Workspace, argument: &Json) -> Result<Option<Input>, Error> {
    match argument.as_str().filter(|path| !path.is_empty()).map(Path::new) {
        None => Ok(None),
        Some(path) if workspace.files.is_within_reach(path) => Ok(Some(Input::Path(path.to_owned()))),
        Some(path) => {
            let message = "there is no such file or folder below the server's root";
            Err(Error::in_file(path, Cause::Unreadable(message.to_owned())))
        }
    }
}

fn inputs(workspace: &Workspace, arguments: &Json) -> Result<Inputs, Error> {
    Ok(Inputs { files: Vec::from_iter(input(workspace, &arguments["path"])?), servers: Vec::new() })
}

/// Loads the inputs. Fails only if no server could be read.
fn load(workspace: &Workspace, inputs: &Inputs) -> Result<Loaded, Error> {
    let mut loaded = workspace.load(inputs, &mut |_| Vec::new());
    if loaded.servers.is_empty() && !loaded.errors.is_empty() {
        return Err(loaded.errors.remove(0));
    }
    Ok(loaded)
}

fn lint(workspace: &Workspace, arguments: &Json) -> Result<Page, Error> {
    let inputs = inputs(workspace, arguments)?;
    let loaded = load(workspace, &inputs)?;
    let outcome = workspace.lint(&loaded, &workspace.plan_baseline(&inputs, None)?)?;

    let min_severity = Severity::deserialize(&arguments["min_severity"]).ok();
    let is_wanted =
        |finding: &&Finding<'_>| min_severity.map_or(!finding.is_advice(), |min| finding.severity >= min);
    let all =
        outcome.servers.iter().flat_map(|(report, _)| report.findings.iter().chain(&report.set_findings));
    let mut findings: Vec<&Finding<'_>> = all.filter(is_wanted).collect();
    findings.sort_by_key(|finding| (Reverse(finding.severity), finding.is_advice()));

    // A long list of servers gets cut, so put the lowest scores first.
    let mut servers: Vec<&(Report<'_>, Vec<String>)> = outcome.servers.iter().collect();
    servers.sort_by(|(a, _), (b, _)| a.score().total_cmp(&b.score()));
    let server = |(report, failures): &(Report<'_>, Vec<String>)| {
        json!({
            "source": report.server.source,
            "score": report.score(),
            "grade": report.scores.server.grade(),
            "tokens": report.server.tokens(),
            "failures": failures,
        })
    };
    let servers: Vec<Json> = servers.into_iter().map(server).collect();
    let mut summary = json!({"passed": outcome.passed, "errors": errors(outcome.errors), "servers": servers});
    let unchecked: Vec<String> = loaded.unchecked(false).iter().map(ToString::to_string).collect();
    if !unchecked.is_empty() {
        summary["not_checked"] = unchecked.into();
    }
    if let Some(set) = outcome.set.as_ref().filter(|set| !set.failures.is_empty()) {
        summary["set_failures"] = json!(set.failures);
    }
    if !outcome.warnings.is_empty() {
        summary["warnings"] = errors(outcome.warnings);
    }
    if !outcome.unused_ignores.is_empty() {
        summary["unused_ignores"] = json!(errors(&outcome.unused_ignores));
    }
    Ok(Page { summary, items: findings.into_iter().map(finding_item).collect() })
}

fn finding_item(finding: &Finding<'_>) -> Json {
    let mut item = json!({
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        "help": finding.help,
        "tool": finding.tool.map(Tool::name),
    });
    if finding.points > 0.0 {
        item["points"] = json!(finding.points);
    }
    if !finding.path.is_empty() {
        item["path"] = json!(finding.path);
    }
    let origin = finding.server.origin(finding.node).map(Origin::from);
    add_place(&mut item, &finding.location(), origin);
    if let Some(fix) = &finding.fix {
        item["fix"] = json!({"safe": fix.is_safe, "summary": fix.summary});
    }
    if finding.is_baselined {
        item["baselined"] = true.into();
    }
    item
}

fn add_place(item: &mut Json, location: &Location<'_>, origin: Option<Origin<'_>>) {
    item["file"] = location.file.into();
    item["line"] = location.line.into();
    if let Some(origin) = origin {
        item["origin"] = json!(origin);
    }
}

fn diff(workspace: &Workspace, arguments: &Json) -> Result<Page, Error> {
    let side = |key: &str| input(workspace, &arguments[key])?.ok_or_else(|| Error::usage(key, "give a path"));
    let versions = Versions::Files { old: side("old_path")?, new: side("new_path")? };
    let sides =
        workspace.load_sides(&DiffRequest { versions, allows_missing_base: false }, &mut |servers| {
            servers
                .iter()
                .map(|server| Err(server.error(Cause::Usage, "`toolvet mcp` starts no server")))
                .collect()
        })?;
    let outcome = workspace.diff(&sides, DiffGateOverrides::default());
    if let Some(error) = outcome.errors.first() {
        return Err(error.clone());
    }
    let diffs = &outcome.release.diffs;
    let server = |diff: &Diff<'_>| {
        json!({
            "source": diff.server().source,
            "score_change": diff.score_change(),
            "token_change": diff.token_change(),
        })
    };
    let servers: Vec<Json> = diffs.iter().map(server).collect();
    let release = &outcome.release;
    let mut summary = json!({
        "decision": release.decision(),
        "passed": outcome.passed,
        "failures": outcome.failures,
        "servers": servers,
    });
    if !outcome.warnings.is_empty() {
        summary["warnings"] = errors(&outcome.warnings);
    }
    let mut entries: Vec<Entry<'_>> = diffs.iter().flat_map(Diff::entries).collect();
    entries.sort_by_key(|entry| entry.change.section());
    Ok(Page { summary, items: entries.into_iter().map(|entry| entry_item(entry, release)).collect() })
}

fn entry_item<'a>(entry: Entry<'a>, release: &Release<'a>) -> Json {
    let record = records::located_change(entry, release);
    let mut item = json!({
        "tool": record.tool,
        "kind": record.kind,
        "impact": record.impact,
        "message": record.message,
        "fingerprint": record.fingerprint,
    });
    if let Some(group) = entry.group {
        item["changes"] = group.size().into();
        item["tools"] = json!(group.tools);
    }
    if let Some(operation) = &record.operation {
        item["operation"] = json!(operation);
    }
    if let Some(impact) = record.original_impact {
        item["original_impact"] = json!(impact);
    }
    if record.accepted {
        item["accepted"] = true.into();
    }
    if let Some(witness) = record.witness {
        item["witness"] = witness.clone();
    }
    if let Some(reason) = record.reason {
        item["reason"] = reason.into();
    }
    add_place(&mut item, &record.location, record.origin);
    item
}

fn count_tokens(workspace: &Workspace, arguments: &Json) -> Result<Page, Error> {
    let loaded = load(workspace, &inputs(workspace, arguments)?)?;
    let server = |server: &Server| json!({"source": server.source, "tokens": server.tokens(), "savings": savings::find(server)});
    let servers: Vec<Json> = loaded.servers.iter().map(server).collect();
    let mut tools: Vec<Tool<'_>> = loaded.servers.iter().flat_map(Server::tools).collect();
    tools.sort_by_key(|tool| Reverse(tool.tokens()));
    let item =
        |tool: Tool<'_>| json!({"tool": tool.name(), "tokens": tool.tokens(), "source": tool.server.source});
    Ok(Page {
        summary: json!({"errors": errors(&loaded.errors), "servers": servers}),
        items: tools.into_iter().map(item).collect(),
    })
}

fn explain_rule(workspace: &Workspace, arguments: &Json) -> Result<Page, Error> {
    let linter = &workspace.linter;
    let id = arguments["rule"].as_str().unwrap_or_default();
    let rule = linter.registry.find(id).map_err(|message| Error::usage("rule", message))?;
    Ok(Page { summary: json!(records::listed_rule(rule, &linter.settings)), items: Vec::new() })
}

fn fix(workspace: &Workspace, arguments: &Json, writes: bool) -> Result<Page, Error> {
    let mut loaded = load(workspace, &inputs(workspace, arguments)?)?;
    let mut refusals = workspace.take_out_uneditable(&mut loaded);
    if loaded.servers.is_empty() && !refusals.is_empty() {
        return Err(refusals.remove(0));
    }
    let choice = Choice { allows_unsafe: arguments["unsafe"] == true, rules: &[] };
    let mut outcome = workspace.find_fixes(&loaded, &choice);
    if writes {
        workspace.save_fixes(&mut outcome);
    }
    outcome.errors.extend(refusals);
    let server = |Fixed { source, figures: [before, after], unsafe_fixes, .. }: &Fixed| json!({"source": source, "before": before, "after": after, "unsafe_fixes": unsafe_fixes});
    let fixes: Vec<&Note> = outcome.servers.iter().flat_map(|server| &server.applied).collect();
    let summary = json!({
        "written": writes && !fixes.is_empty(),
        "fixes": fixes.len(),
        "errors": errors(&outcome.errors),
        "servers": outcome.servers.iter().map(server).collect::<Json>(),
    });
    // Only a preview has pages. After writing, the call for a second page would find nothing left to fix.
    let items = if writes {
        Vec::new()
    } else {
        fixes.into_iter().map(fix_item).chain(patch_items(&outcome)).collect()
    };
    Ok(Page { summary, items })
}

fn fix_item(note: &Note) -> Json {
    json!({"rule": note.rule, "tool": note.tool, "summary": note.summary, "file": note.file.to_string()})
}

fn patch_items(outcome: &FixOutcome) -> Vec<Json> {
    let mut items: Vec<Json> = Vec::new();
    for file in patch::files(&outcome.changes, &outcome.mask()) {
        for hunk in &file.hunks {
            let lines: Vec<&str> = hunk.iter().map(|line| line.text.as_str()).collect();
            let parts = lines.chunks(MAX_LINES_IN_ITEM);
            items.extend(parts.map(|part| json!({"file": file.name, "diff": part.join("\n")})));
        }
    }
    items
}

fn errors(errors: &[Error]) -> Json {
    errors.iter().map(|error| json!(records::placed(error))).collect()
}
