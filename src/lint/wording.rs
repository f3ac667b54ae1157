//! Finishes a finding's text: adds what each client does, and takes out what must not be shown.

use std::{borrow::Cow, cmp::Reverse};

use crate::{
    model::{Breach, Finding, Tool},
    rules::Definition,
    text::{
        display::{listed, printable},
        safety::Mask,
    },
};

/// The terms of Pydantic or Zod replace a rule's general help, and follow the help that a check has for this case.
pub(super) fn help<'a>(rule: &'a Definition, own: Option<String>, tool: Option<Tool<'_>>) -> Cow<'a, str> {
    let idiom = tool.filter(|_| !rule.help_in.is_empty()).and_then(|tool| rule.help_in.get(&tool.maker()?));
    match (own.filter(|own| *own != rule.help), idiom) {
        (Some(own), Some(idiom)) => format!("{own} {idiom}").into(),
        (Some(own), None) => own.into(),
        (None, idiom) => idiom.unwrap_or(&rule.help).into(),
    }
}

pub(super) fn finish(finding: &mut Finding<'_>, mask: &Mask) {
    let breaches = &mut finding.breaches;
    breaches.sort_unstable_by_key(|breach| (Reverse(breach.severity), breach.target.is_none(), *breach));
    breaches.dedup();
    if !breaches.is_empty() {
        finding.message = format!("{}: {}", finding.message, effects(breaches));
    }
    if let Some(message) = fit_to_show(&finding.message, mask) {
        finding.message = message;
    }
    for fix in finding.fix.as_deref_mut().into_iter().chain(&mut finding.more_fixes) {
        if let Some(summary) = fit_to_show(&fix.summary, mask) {
            fix.summary = summary;
        }
    }
    if let Cow::Owned(help) = &finding.help
        && let Some(help) = fit_to_show(help, mask)
    {
        finding.help = help.into();
    }
}

/// `None` if it is fit as it stands.
fn fit_to_show(text: &str, mask: &Mask) -> Option<String> {
    let masked = mask.apply(text);
    let shown = printable(&masked);
    (shown != text).then(|| shown.into_owned())
}

/// Clients that do the same are named together: "A and B refuse the request; C drops the tool".
fn effects(breaches: &[Breach]) -> String {
    let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
    for breach in breaches {
        match groups.iter_mut().find(|(effect, _)| *effect == breach.effect) {
            Some((_, clients)) if clients.contains(&breach.client) => {}
            Some((_, clients)) => clients.push(breach.client),
            None => groups.push((breach.effect, vec![breach.client])),
        }
    }
    let clause = |(effect, clients): &(&str, Vec<&str>)| match effect.split_once(' ') {
        Some((verb, rest)) if clients.len() > 1 => {
            let names = listed(clients.iter().map(|&client| client.to_owned()));
            format!("{names} {} {rest}", verb.strip_suffix('s').unwrap_or(verb))
        }
        _ => format!("{} {effect}", clients[0]),
    };
    groups.iter().map(clause).collect::<Vec<String>>().join("; ")
}
