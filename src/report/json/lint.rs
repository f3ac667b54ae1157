//! Writes the JSON output of `lint`.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
};

use serde::Serialize;

use super::{
    Lazy, Location, Origin, Placed, Servers,
    item_tokens::ItemTokens,
    operations::{self, ApiRoute, NamedOperation, TagCost},
    placed,
    set::{LintedSet, linted_set},
    unknown::{self, UnknownItem, UnknownPart},
    write,
};
use crate::{
    document::Error,
    lint::{Report, baseline::Entry, coverage::Coverage, known_share, standing::Standing, verdict::Verdict},
    model::{Affected, Breach, Category, Converter, Finding, Format, Item, ItemKind, Severity, Tool},
    report::LintOutcome,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Linted<'a> {
    /// Whether every input was read, and every server and the set passed the gate.
    passed: bool,
    #[serde(flatten)]
    servers: Servers<'a, LintedServer<'a>>,
    /// Present if the servers, or some of them, are used together.
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<LintedSet<'a>>,
    rules_off: &'a [&'a str],
    /// The ignores, in the config or in comments, that match nothing or are malformed.
    unused_ignores: Vec<Placed<'a>>,
    /// What was wrong with the inputs that were read, such as an overlay's action that matched nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Placed<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<Baseline<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Baseline<'a> {
    file: String,
    /// The entries of the baseline that match no current finding.
    fixed: &'a [Entry],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct LintedServer<'a> {
    /// The file or folder that the server was read from.
    source: &'a str,
    format: Format,
    /// The converter that made the tools of an OpenAPI document. Absent for the default conversion.
    #[serde(skip_serializing_if = "Option::is_none")]
    converter: Option<Converter>,
    targets: Vec<&'a str>,
    verdicts: &'a [Verdict<'a>],
    /// The score from 0 to 100, to one decimal place.
    score: f64,
    /// `A` to `F`, or `?` if source code shows less than two thirds of the definitions.
    grade: char,
    /// How much of the definitions the score covers. Present only for source code that leaves something unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    known_percent: Option<usize>,
    /// The score's place among published servers. Present only for a tool list that has tools and schemas.
    #[serde(skip_serializing_if = "Option::is_none")]
    standing: Option<Standing>,
    /// Absent from the reports of release 0.1.
    coverage: Coverage,
    tokens: usize,
    /// Present if the tools were read from source code.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    tokens_estimated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    item_tokens: Option<ItemTokens>,
    /// The parts of the tools that the input does not show, and that were not checked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown: Vec<UnknownPart<'a>>,
    /// The places in source code that may add tools whose names it does not show.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown_tools: Vec<Origin<'a>>,
    /// What source code does not show of the instructions, prompts, resources and resource templates.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown_items: Vec<UnknownItem<'a>>,
    /// Why the server fails the gate. Empty if it passes.
    failures: &'a [String],
    /// The score in each category.
    categories: BTreeMap<Category, f64>,
    suppressed: Suppressed,
    /// How many tools the choice leaves out. Absent if it leaves out none.
    #[serde(skip_serializing_if = "Option::is_none")]
    unchosen_tools: Option<usize>,
    /// The cost of an OpenAPI document's chosen operations by tag, the highest first. An operation counts for each
    /// of its tags.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<TagCost<'a>>,
    tools: Vec<ScoredTool<'a>>,
    findings: Lazy<'a, LocatedFinding<'a>>,
}

/// How many findings were left out of the score.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Suppressed {
    by_rules_off: usize,
    by_ignores: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ScoredTool<'a> {
    name: &'a str,
    score: f64,
    tokens: usize,
    /// Present if the tool is made from an OpenAPI operation.
    #[serde(skip_serializing_if = "Option::is_none")]
    operation: Option<ApiRoute<'a>>,
}

pub(crate) fn lint(out: &mut dyn Write, run: &LintOutcome<'_>) -> io::Result<()> {
    let servers = run.servers.iter().map(|(report, failures)| linted_server(report, failures));
    write(
        out,
        Linted {
            passed: run.passed,
            servers: Servers::new(servers, run.errors),
            set: run.set.as_ref().map(|set| linted_set(run, set)),
            rules_off: &run.rules_off,
            unused_ignores: run.unused_ignores.iter().map(placed).collect(),
            warnings: run.warnings.iter().map(placed).collect(),
            baseline: (run.baseline.as_ref()).map(|baseline| Baseline {
                file: baseline.file.display().to_string(),
                fixed: &baseline.fixed,
            }),
        },
    )
}

/// Writes the output for a run of `watch` that an invalid config or rule stopped.
pub(crate) fn failed_lint(out: &mut dyn Write, error: &Error) -> io::Result<()> {
    let servers = Servers::new(std::iter::empty(), std::slice::from_ref(error));
    write(
        out,
        Linted {
            passed: false,
            servers,
            set: None,
            rules_off: &[],
            unused_ignores: Vec::new(),
            warnings: Vec::new(),
            baseline: None,
        },
    )
}

fn linted_server<'a>(report: &'a Report<'a>, failures: &'a [String]) -> LintedServer<'a> {
    let Report { server, scores, suppressed, .. } = report;
    LintedServer {
        source: &server.source,
        format: server.format,
        converter: Some(server.converter).filter(|&converter| converter != Converter::Default),
        targets: report.verdicts.iter().map(|verdict| verdict.target).collect(),
        verdicts: &report.verdicts,
        score: scores.server.tenths(),
        grade: scores.server.grade(),
        known_percent: known_share::percent(server),
        standing: Standing::of(report),
        coverage: report.coverage,
        tokens: server.tokens(),
        tokens_estimated: server.has_estimated_tokens(),
        item_tokens: ItemTokens::of(server),
        unknown: unknown::parts(server),
        unknown_tools: unknown::tools(server),
        unknown_items: unknown::items(server),
        failures,
        categories: scores.categories.iter().map(|(&category, score)| (category, score.tenths())).collect(),
        suppressed: Suppressed {
            by_rules_off: suppressed.by_rules_off,
            by_ignores: suppressed.ignored.len(),
        },
        unchosen_tools: server.has_unchosen_tools().then_some(server.unchosen.tools.len()),
        tags: operations::tag_costs(server),
        tools: server
            .tools()
            .zip(&scores.tools)
            .map(|(tool, score)| ScoredTool {
                name: tool.name(),
                score: score.tenths(),
                tokens: tool.tokens(),
                operation: ApiRoute::of(tool),
            })
            .collect(),
        findings: located_findings(&report.findings, |_| true),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct LocatedFinding<'a> {
    rule: &'a str,
    category: Category,
    severity: Severity,
    message: &'a str,
    help: &'a str,
    /// The tool's name. Null for a finding about the whole server. If several tools share the definition,
    /// this is the first of them.
    tool: Option<&'a str>,
    /// Present if the finding is in the server's instructions, or in a prompt or a resource.
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<NamedItem<'a>>,
    /// The second tool, if the finding is about a pair of tools.
    #[serde(skip_serializing_if = "Option::is_none")]
    other_tool: Option<&'a str>,
    /// How many tools share the definition. Present only for a shared OpenAPI definition.
    #[serde(skip_serializing_if = "Option::is_none")]
    shared_by: Option<usize>,
    /// The OpenAPI operations that the finding stands for. If a server's findings list more than 200,000 in all,
    /// the long lists are cut, and `shared_by` still has the full count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    operations: Vec<NamedOperation<'a>>,
    /// The parameter, such as `loans[].due`.
    #[serde(skip_serializing_if = "str::is_empty")]
    path: &'a str,
    /// The targets whose limits are broken.
    targets: BTreeSet<&'static str>,
    #[serde(skip_serializing_if = "<[Breach]>::is_empty")]
    clients: &'a [Breach],
    /// The points that the finding adds to its tool's penalty.
    points: f64,
    #[serde(flatten)]
    location: Location<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Origin<'a>>,
    /// An id that is unique within the server. It does not change when the file is reordered or reformatted.
    fingerprint: &'a str,
    /// Present if `toolvet fix` can fix the finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<OfferedFix<'a>>,
    /// Present if the finding is in the baseline.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    baselined: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NamedItem<'a> {
    kind: ItemKind,
    /// The item's name. Empty for the server's instructions.
    name: Cow<'a, str>,
}

impl<'a> From<Item<'a>> for NamedItem<'a> {
    fn from(item: Item<'a>) -> Self {
        Self { kind: item.kind, name: item.masked_name() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct OfferedFix<'a> {
    /// Whether the fix is safe. An unsafe fix is applied only with `--unsafe`.
    safe: bool,
    summary: &'a str,
}

pub(super) fn located_findings<'a>(
    findings: &'a [Finding<'a>],
    is_wanted: fn(&Finding<'a>) -> bool,
) -> Lazy<'a, LocatedFinding<'a>> {
    let max_operations = operations::limit_for(findings);
    let wanted = findings.iter().filter(move |finding| is_wanted(finding));
    Lazy::new(wanted.map(move |finding| located_finding(finding, max_operations)))
}

pub(super) fn located_finding<'a>(finding: &'a Finding<'a>, max_operations: usize) -> LocatedFinding<'a> {
    LocatedFinding {
        rule: finding.rule,
        category: finding.category,
        severity: finding.severity,
        message: &finding.message,
        help: &finding.help,
        tool: finding.tool.map(Tool::name),
        item: finding.surrounding_item().map(NamedItem::from),
        other_tool: finding.partner.map(Tool::name),
        shared_by: matches!(finding.affected, Affected::Tools(_)).then(|| finding.affected.count()),
        operations: operations::of_finding(finding, max_operations),
        path: &finding.path,
        targets: finding.targets(),
        clients: &finding.breaches,
        points: finding.points,
        location: finding.location(),
        origin: finding.server.origin(finding.node).map(Origin::from),
        fingerprint: &finding.fingerprint,
        fix: finding.fix.as_ref().map(|fix| OfferedFix { safe: fix.is_safe, summary: &fix.summary }),
        baselined: finding.is_baselined,
    }
}
