//! Completes a finding's text: adds what each client does, and hides credentials and control characters.

use std::{borrow::Cow, cmp::Reverse};

use crate::{
    model::{Breach, Finding, Tool},
    rules::Definition,
    text::{
        display::{listed, printable},
        safety::Mask,
    },
};

/// Chooses a finding's help. `own` is the help that the check gave for this problem. The rule's help for
/// Pydantic or Zod is appended to `own`, or replaces the general help if there is no `own`.
pub(super) fn help<'a>(rule: &'a Definition, own: Option<String>, tool: Option<Tool<'_>>) -> Cow<'a, str> {
    let library_help =
        tool.filter(|_| !rule.help_in.is_empty()).and_then(|tool| rule.help_in.get(&tool.schema_library()?));
    match (own.filter(|own| *own != rule.help), library_help) {
        (Some(own), Some(library_help)) => format!("{own} {library_help}").into(),
        (Some(own), None) => own.into(),
        (None, library_help) => library_help.unwrap_or(&rule.help).into(),
    }
}

pub(super) fn finish(finding: &mut Finding<'_>, mask: &Mask) {
    super::operations::name_operations(finding);
    let breaches = &mut finding.breaches;
    breaches.sort_unstable_by_key(|breach| (Reverse(breach.severity), breach.target.is_none(), *breach));
    breaches.dedup();
    if !breaches.is_empty() {
        finding.message = format!("{}: {}", finding.message, effects(breaches));
    }
    if let Some(message) = sanitised(&finding.message, mask) {
        finding.message = message;
    }
    for fix in finding.fix.as_deref_mut().into_iter().chain(&mut finding.more_fixes) {
        if let Some(summary) = sanitised(&fix.summary, mask) {
            fix.summary = summary;
        }
    }
    if let Cow::Owned(help) = &finding.help
        && let Some(help) = sanitised(help, mask)
    {
        finding.help = help.into();
    }
}

/// The text with credentials masked and unprintable characters escaped, or `None` if nothing had to change.
fn sanitised(text: &str, mask: &Mask) -> Option<String> {
    let masked = mask.apply(text);
    let shown = printable(&masked);
    (shown != text).then(|| shown.into_owned())
}

/// Clients that do the same are named together: "A and B refuse the request; C drops the tool". Each client is named
/// once, with its first effect, so the most severe breaches must come first.
fn effects(breaches: &[Breach]) -> String {
    let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
    for breach in breaches {
        if groups.iter().any(|(_, clients)| clients.contains(&breach.client)) {
            continue;
        }
        match groups.iter_mut().find(|(effect, _)| *effect == breach.effect) {
            Some((_, clients)) => clients.push(breach.client),
            None => groups.push((breach.effect, vec![breach.client])),
        }
    }
    // An effect starts with a verb in the singular, which loses its `s` after several clients.
    let clause = |(effect, clients): &(&str, Vec<&str>)| match effect.split_once(' ') {
        Some((verb, rest)) if clients.len() > 1 => {
            let names = listed(clients.iter().map(|&client| client.to_owned()));
            format!("{names} {} {rest}", verb.strip_suffix('s').unwrap_or(verb))
        }
        _ => format!("{} {effect}", clients[0]),
    };
    groups.iter().map(clause).collect::<Vec<String>>().join("; ")
}
