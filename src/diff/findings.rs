//! Finds the lint findings that one version has and the other does not. Advice is left out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    change::{Change, Edit, Impact},
    items,
    matching::Matching,
    side::{NEW, OLD},
};
use crate::{
    lint::{Report, doubts::Doubts, operations::route_in_words},
    model::{
        Affected, Category, Finding, Item, ItemKind, Part, Server, Severity, Tool, unknown_keywords::Keywords,
    },
    rules::Registry,
    text::display::code,
};

/// Returns the findings that were fixed, and those that are new. `tools` pairs each old tool with its new
/// version.
pub(super) fn compare<'a>(
    reports: [&Report<'a>; 2],
    tools: &[(Tool<'a>, Tool<'a>)],
    registry: &'a Registry,
) -> [Vec<Finding<'a>>; 2] {
    let renamed: FxHashMap<&str, &str> = tools.iter().map(|(old, new)| (old.name(), new.name())).collect();
    let [old, new] = reports.map(|report| report.findings.iter().filter(|finding| !finding.is_advice()));
    let mut findings = Matching::new(old, new);
    findings.by(|finding| Some((&finding.fingerprint, finding.severity)));
    // An error or a safety finding also counts as new if it covers more places than before.
    let has_grown =
        |(old, new): &&(&Finding<'a>, &Finding<'a>)| is_change(new) && !new.places.is_subset(&old.places);
    let grown: Vec<&Finding<'a>> = findings.pairs.iter().filter(has_grown).map(|&(_, new)| new).collect();
    // A fingerprint depends on the tool's name and the file's format, so also pair by rule, tool and path.
    findings.by(|finding| {
        let name = finding.tool.map(|tool| renamed.get(tool.name()).copied().unwrap_or(tool.name()));
        Some((finding.rule, finding.severity, name, finding.item.map(Item::id), &finding.path))
    });
    // The path of a finding in an OpenAPI component starts with the component's name. No caller sees that
    // name, so it is ignored.
    findings.by(|finding| {
        let is_in_component = matches!(finding.affected, Affected::Tools(_)) || finding.part == Part::Output;
        let inside = finding.path.split_once('.').map(|(_, inside)| inside);
        let name =
            finding.tool.filter(|tool| is_in_component && tool.server.format.shares_definitions())?.name();
        Some((finding.rule, finding.severity, name, inside))
    });
    // In a cycle of references, the order of keys decides which reference is reported.
    findings.by(|finding| {
        let name = finding.tool.filter(|tool| !tool.server.format.shares_definitions()).map(Tool::name);
        let is_cycle = matches!(finding.rule, "recursive-ref" | "endless-ref");
        is_cycle.then_some((finding.rule, finding.severity, name))
    });
    // If a reference is unknown, a fault in its definition has another path.
    let hides_reference =
        |tool: &Tool<'_>| tool.input_schema().is_some_and(|root| root.hides_nested(Keywords::One("$ref")));
    let with_hidden_paths: FxHashSet<&str> =
        tools.iter().flat_map(|&(old, new)| [old, new]).filter(hides_reference).map(Tool::name).collect();
    findings.by(|finding| {
        let name = finding.tool.map(Tool::name).filter(|name| with_hidden_paths.contains(name))?;
        Some((finding.rule, finding.severity, name))
    });
    drop_due_to_comments(&mut findings.old, reports[OLD], reports[NEW], registry);
    drop_due_to_comments(&mut findings.new, reports[NEW], reports[OLD], registry);
    findings.new.extend(grown);
    // A fault in an item is not fixed merely because the new version does not show that item.
    let servers = reports.map(|report| report.server);
    let is_shown = |kind: ItemKind| items::are_comparable(servers, kind) && !servers[NEW].has_unknown_items();
    let shown_kinds: Vec<ItemKind> = ItemKind::ALL.into_iter().filter(|&kind| is_shown(kind)).collect();
    findings
        .old
        .retain(|finding| finding.surrounding_item().is_none_or(|item| shown_kinds.contains(&item.kind)));
    drop_concealed(&mut findings.old, reports[NEW].server, tools.iter().copied(), registry);
    drop_concealed(
        &mut findings.new,
        reports[OLD].server,
        tools.iter().map(|&(old, new)| (new, old)),
        registry,
    );
    [findings.old, findings.new].map(|findings| findings.into_iter().cloned().collect())
}

/// Adding or removing an ignore comment is not a change to the tools. So this drops a finding if the `other` version
/// has it too, but ignores it. It also drops a finding that shows only because a comment in its `own` version ignores
/// the rule that would otherwise report the same fault.
fn drop_due_to_comments(
    findings: &mut Vec<&Finding<'_>>,
    own: &Report<'_>,
    other: &Report<'_>,
    registry: &Registry,
) {
    let hidden: FxHashMap<&str, &Finding<'_>> =
        other.suppressed.by_comments().map(|finding| (finding.fingerprint(), finding)).collect();
    let in_other: FxHashSet<&str> = other.findings.iter().map(Finding::fingerprint).collect();
    let newly_ignored: FxHashSet<(&str, Option<&str>, &str)> = (own.suppressed.by_comments())
        .filter(|finding| in_other.contains(finding.fingerprint()))
        .map(|finding| (finding.rule, finding.tool.map(Tool::name), finding.path.as_str()))
        .collect();
    if hidden.is_empty() && newly_ignored.is_empty() {
        return;
    }
    findings.retain(|finding| {
        let is_hidden = hidden
            .get(finding.fingerprint())
            .is_some_and(|same| same.severity == finding.severity && finding.places.is_subset(&same.places));
        let mut stronger_rules = registry.find(finding.rule).into_iter().flat_map(|rule| &rule.yields_to);
        let is_uncovered = stronger_rules.any(|rule| {
            newly_ignored.contains(&(rule.as_str(), finding.tool.map(Tool::name), finding.path.as_str()))
        });
        !is_hidden && !is_uncovered
    });
}

/// Drops the findings that the `other` version may have too, in its unknown parts. `tools` pairs each tool of
/// the findings' version with that of the other.
fn drop_concealed<'a>(
    findings: &mut Vec<&Finding<'a>>,
    other: &'a Server,
    tools: impl Iterator<Item = (Tool<'a>, Tool<'a>)>,
    registry: &'a Registry,
) {
    if !other.has_unknown_code() {
        return;
    }
    let counterparts: FxHashMap<usize, Tool<'a>> = tools.map(|(own, other)| (own.index, other)).collect();
    let mut doubts = Doubts::new(other, registry);
    findings.retain(|finding| {
        if let Some(item) = finding.item {
            return other.unknown_item_place(item.kind).is_none();
        }
        let own_tools = finding.tool.into_iter().chain(finding.partner);
        let other_tools: Option<Vec<Tool<'a>>> =
            own_tools.map(|tool| counterparts.get(&tool.index).copied()).collect();
        match other_tools {
            Some(tools) => !doubts.could_conceal(finding, &tools),
            None => other.unknown_tools().is_empty(),
        }
    });
}

/// Whether a new finding counts as a change. An error may make a client refuse the tool, and a safety warning
/// may be an attack.
fn is_change(finding: &Finding<'_>) -> bool {
    finding.severity == Severity::Error
        || (finding.severity == Severity::Warning && finding.category == Category::Safety)
}

fn mention(tool: Tool<'_>) -> String {
    let route = route_in_words(tool).map(|route| format!(" ({route})")).unwrap_or_default();
    code(tool.written_name()) + &route
}

pub(super) fn as_changes<'a>(findings: &[Finding<'a>], tools: &[(Tool<'a>, Tool<'a>)]) -> Vec<Change<'a>> {
    let old_names: FxHashMap<usize, &str> = tools.iter().map(|(old, new)| (new.index, old.name())).collect();
    let change = |finding: &Finding<'a>| {
        let tool = finding.tool.map_or("", |tool| old_names.get(&tool.index).copied().unwrap_or(tool.name()));
        let predicate = format!("{}[{}]: {}", finding.severity, finding.rule, finding.message);
        // A converter that refuses the document serves none of its tools.
        let impact = if finding.rule == "refused-document" { Impact::Breaking } else { Impact::Risky };
        let edit = Edit::new("new-finding", impact, predicate, [None, Some(finding.node)])
            .with_detail(&finding.fingerprint);
        let tool_mention = finding.tool.map(mention);
        Change {
            path: finding.path.clone(),
            item: finding.item,
            tool_mention,
            ..Change::new(tool, "new", edit)
        }
    };
    findings.iter().filter(|finding| is_change(finding)).map(change).collect()
}
