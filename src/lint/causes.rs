//! Reports each cause only once, by joining repeated findings and dropping those that another finding
//! explains. It takes care that no finding hides a different fault.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{IgnoreComments, joining::Faults, suppress};
use crate::{
    config::Settings,
    document::NodeId,
    model::{Affected, Finding, Part},
    rules::Registry,
};

/// At most this many findings of a rule are tried as the explanation of another finding. Very many findings
/// can have the same path if they belong to no single tool.
const MAX_CANDIDATES: usize = 64;

/// What a finding is about.
#[derive(PartialEq, Eq, Hash)]
struct Subject<'f> {
    /// `None` if the finding is about the server, or about something that tools share.
    tool: Option<usize>,
    item: Option<NodeId>,
    is_about_set: bool,
    part: Part,
    path: &'f str,
}

fn subject<'f>(finding: &'f Finding<'_>) -> Subject<'f> {
    let tool = if let Affected::Tool(index) = finding.affected { Some(index) } else { None };
    let item = finding.item.map(|item| item.node.id());
    Subject { tool, item, is_about_set: finding.is_about_set, part: finding.part, path: &finding.path }
}

/// Applies `Problem::same_as`. The finding that stays becomes as severe as if it had broken the other's limits itself.
pub(super) fn merge_same_faults(findings: &mut Vec<Finding<'_>>, settings: &Settings) {
    let named_rules: FxHashSet<&str> = findings.iter().flat_map(|finding| finding.same_as).copied().collect();
    if named_rules.is_empty() {
        return;
    }
    let mut by_node: FxHashMap<(&str, NodeId), usize> = FxHashMap::default();
    for (index, finding) in
        findings.iter().enumerate().filter(|(_, finding)| named_rules.contains(finding.rule))
    {
        by_node.entry((finding.rule, finding.node.id())).or_insert(index);
    }
    let same_fault = |finding: &Finding<'_>| {
        // One rule may point at a list, and another at the item in it that is at fault.
        let list = finding.node.parent().filter(|parent| parent.is_array());
        let mut nodes = [finding.node].into_iter().chain(finding.node.items()).chain(list);
        nodes.find_map(|node| {
            finding.same_as.iter().find_map(|&rule| by_node.get(&(rule, node.id())).copied())
        })
    };
    let merged_into: Vec<Option<usize>> = findings
        .iter()
        .map(|finding| if finding.same_as.is_empty() { None } else { same_fault(finding) })
        .collect();
    for (index, kept) in merged_into.iter().enumerate().filter_map(|(index, kept)| Some((index, (*kept)?))) {
        let Finding { severity, points, .. } = findings[index];
        let breaches = std::mem::take(&mut findings[index].breaches);
        let kept = &mut findings[kept];
        kept.add_breaches(breaches);
        if severity > kept.severity && settings.severity(kept.rule).is_none() {
            kept.severity = severity;
            kept.points = kept.points.max(points);
        }
    }
    retain(findings, merged_into.iter().map(Option::is_none));
}

/// Joins the findings of one rule on one subject into the most severe of them.
pub(super) fn join_repeats(findings: &mut Vec<Finding<'_>>) {
    let mut first_of_group: FxHashMap<(&str, Subject<'_>), usize> = FxHashMap::default();
    // Holds only the groups that have two or more findings. The key is the index of a group's first finding.
    let mut groups: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (index, finding) in findings.iter().enumerate() {
        let subject = subject(finding);
        // Findings that belong to no single tool or item may have the same path and different causes.
        if subject.tool.is_some() || subject.item.is_some() {
            let first = *first_of_group.entry((finding.rule, subject)).or_insert(index);
            if first != index {
                groups.entry(first).or_insert_with(|| vec![first]).push(index);
            }
        }
    }
    let mut is_kept: Vec<bool> = vec![true; findings.len()];
    for mut group in groups.into_values() {
        // If several are equally severe, the first is kept.
        let most_severe = (0..group.len())
            .max_by_key(|&at| (findings[group[at]].severity, Reverse(at)))
            .unwrap_or_default();
        let kept = group.remove(most_severe);
        findings[kept] = join(findings[kept].clone(), group.iter().map(|&other| findings[other].clone()));
        group.into_iter().for_each(|other| is_kept[other] = false);
    }
    retain(findings, is_kept);
}

/// Removes each finding whose flag is false. `is_kept` has one flag for each finding, in the same order.
fn retain(findings: &mut Vec<Finding<'_>>, is_kept: impl IntoIterator<Item = bool>) {
    let mut is_kept = is_kept.into_iter();
    findings.retain(|_| is_kept.next().unwrap_or(true));
}

/// Adds the clients and fixes of the other findings to `kept`. Their messages are added too, if they are
/// about other places.
fn join<'a>(mut kept: Finding<'a>, others: impl Iterator<Item = Finding<'a>>) -> Finding<'a> {
    let mut faults = Faults::starting_with(&kept);
    for other in others {
        let is_elsewhere = if other.places.is_empty() {
            !other.is_advice() && other.node.id() != kept.node.id()
        } else {
            !other.places.is_subset(&kept.places)
        };
        // A report folds the findings of a habit, which would hide the other fault.
        if is_elsewhere && faults.add(&other) && other.habit != kept.habit {
            kept.habit = None;
        }
        kept.points = kept.points.max(other.points);
        kept.places.extend(other.places);
        kept.add_breaches(other.breaches);
        kept.more_fixes.extend(other.fix.map(|fix| *fix));
    }
    faults.describe_in(&mut kept);
    kept
}

/// Applies `yields-to`, the key in which a rule names the rules whose findings take precedence over its own.
/// This drops a finding if one of those rules has a finding with the same cause and at least the same
/// severity. The remaining finding inherits the dropped finding's clients, and costs at least as much, so
/// that fixing it cannot lower the score.
pub(super) fn drop_explained(
    findings: &mut Vec<Finding<'_>>,
    registry: &Registry,
    settings: &Settings,
    comments: &IgnoreComments<'_>,
) {
    let yields_to: FxHashMap<&str, &[String]> =
        registry.definitions().map(|rule| (rule.id.as_str(), &rule.yields_to[..])).collect();
    let mut by_subject: FxHashMap<(&str, Subject<'_>), Vec<usize>> = FxHashMap::default();
    let stronger_rules: FxHashSet<&str> = yields_to.values().copied().flatten().map(String::as_str).collect();
    for (index, finding) in
        findings.iter().enumerate().filter(|(_, finding)| stronger_rules.contains(finding.rule))
    {
        by_subject.entry((finding.rule, subject(finding))).or_default().push(index);
    }
    let explanation = |(index, finding): (usize, &Finding<'_>)| {
        let explains = |&other: &usize| {
            let stronger = &findings[other];
            other != index
                && stronger.severity >= finding.severity
                && (stronger.places.is_empty() || finding.places.is_subset(&stronger.places))
                && !would_hide(stronger, finding, settings, comments)
        };
        let candidates = yields_to[finding.rule]
            .iter()
            .filter_map(|rule| by_subject.get(&(rule.as_str(), subject(finding))));
        candidates.flat_map(|same| same.iter().copied().take(MAX_CANDIDATES)).find(explains)
    };
    let mut explained_by: Vec<Option<usize>> = findings.iter().enumerate().map(explanation).collect();
    for index in 0..findings.len() {
        // Custom rules may name each other in `yields-to`, forming a cycle. One finding of the cycle must stay.
        let chain = || {
            std::iter::successors(explained_by[index], |&other| explained_by[other])
                .take(registry.entries.len())
        };
        if chain().any(|other| other == index) {
            explained_by[index] = None;
        } else if let Some(last) = chain().last() {
            let breaches = std::mem::take(&mut findings[index].breaches);
            findings[last].add_breaches(breaches);
            findings[last].points = findings[last].points.max(findings[index].points);
        }
    }
    retain(findings, explained_by.iter().map(Option::is_none));
}

/// Makes each tool pay for a habit once. The first of its costliest findings keeps the points.
pub(super) fn weigh_habits_once(findings: &mut [Finding<'_>]) {
    let mut paying: FxHashMap<(usize, &str, &str), usize> = FxHashMap::default();
    for index in 0..findings.len() {
        let Finding { affected: Affected::Tool(tool), habit: Some(habit), rule, .. } = findings[index] else {
            continue;
        };
        let Some(earlier) = paying.get_mut(&(tool, rule, habit)) else {
            paying.insert((tool, rule, habit), index);
            continue;
        };
        let costs_more = findings[index].points > findings[*earlier].points;
        let spared = if costs_more { std::mem::replace(earlier, index) } else { index };
        findings[spared].is_paid_for = findings[spared].points > 0.0;
        findings[spared].points = 0.0;
    }
}

/// Whether dropping `weaker` would leave the fault unreported, because the config is going to suppress
/// `stronger`. That happens if the rule of `stronger` is off. It also happens if an ignore covers `stronger`
/// and `weaker` breaks a client's limit, because an ignore accepts the fault but not what the client does
/// about it.
fn would_hide(
    stronger: &Finding<'_>,
    weaker: &Finding<'_>,
    settings: &Settings,
    comments: &IgnoreComments<'_>,
) -> bool {
    let is_gone = settings.is_off(stronger.rule)
        || (!weaker.breaches.is_empty()
            && (suppress::covers(stronger, settings) || comments.covers(stronger)));
    // If a comment covers `weaker`, the finding stays until it is suppressed, so that the comment counts as used.
    is_gone && !suppress::covers(weaker, settings)
}
