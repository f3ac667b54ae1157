//! Words the message and the help of a finding that covers several faults of one subject.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;

use crate::{
    model::Finding,
    text::display::{code, counted, listed},
};

/// A joined finding describes as many faults as there are ordinals, and only counts the rest.
const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];
/// The verbs that "also" follows, as in "it is also".
const AUXILIARIES: [&str; 5] = ["is", "can", "may", "must", "will"];

/// What the help needs to know about a fault.
struct Fault {
    help: String,
    /// The keywords that the fault is in, if they are known.
    keywords: Option<String>,
}

/// The distinct faults of one finding.
pub(super) struct Faults {
    described: Vec<Fault>,
    messages: IndexSet<String>,
}

impl Faults {
    pub(super) fn starting_with(first: &Finding<'_>) -> Self {
        let mut faults = Self { described: Vec::new(), messages: IndexSet::new() };
        faults.add(first);
        faults
    }

    /// Returns whether the fault is new.
    pub(super) fn add(&mut self, finding: &Finding<'_>) -> bool {
        let is_new = self.messages.insert(finding.message.clone());
        if is_new && self.described.len() < ORDINALS.len() {
            self.described
                .push(Fault { help: finding.help.trim_end().to_owned(), keywords: keywords(finding) });
        }
        is_new
    }

    /// Rewrites the finding's message and help to cover all the faults.
    pub(super) fn describe_in(&self, finding: &mut Finding<'_>) {
        if self.described.len() > 1 {
            finding.message = self.as_list().unwrap_or_else(|| self.as_clauses(finding));
            finding.help = self.help().into();
        }
    }

    /// Lists the names, if the messages differ only in one name: "`x` uses `a`, `b` and `c`".
    fn as_list(&self) -> Option<String> {
        let first = &self.messages[0];
        // The parts at odd indexes are the names between backticks.
        let parts: Vec<&str> = first.split('`').collect();
        let at = parts.iter().zip(self.messages[1].split('`')).position(|(a, b)| *a != b)?;
        if at.is_multiple_of(2) || at + 1 == parts.len() {
            return None;
        }
        let (before, after) = (parts[..at].join("`"), parts[at + 1..].join("`"));
        let name_in = |message: &String| {
            let name = message.strip_prefix(&before)?.strip_suffix(&after)?;
            (name.matches('`').count() == 2).then(|| name.to_owned())
        };
        let names: Vec<String> = self.messages.iter().map(name_in).collect::<Option<_>>()?;
        // In the middle of a sentence, a list would not agree with the verb.
        Some(if after.is_empty() {
            before + &listed(names)
        } else {
            format!("{first}; the same goes for {}", listed(names.into_iter().skip(1)))
        })
    }

    /// "`x` has no `items`; it also uses `not`".
    fn as_clauses(&self, finding: &Finding<'_>) -> String {
        let first = &self.messages[0];
        // A subject ends with its tool's name, as "the description of `shelf` of `find_book`" does.
        let tool = code(finding.tool.map_or("", |tool| tool.written_name()));
        let label = format!("{} of {tool}", code(&finding.path));
        let end_of = |name: &str| first.find(name).map(|start| start + name.len());
        let subject = end_of(&label).or_else(|| end_of(&tool)).map(|end| &first[..end]);
        let mut message = first.clone();
        for further in self.messages.iter().take(self.described.len()).skip(1) {
            let clause = subject.and_then(|subject| with_pronoun(further.strip_prefix(subject)?));
            message += "; ";
            message += &clause.unwrap_or_else(|| format!("also, {}", without_label(further, &label)));
        }
        match self.messages.len() - self.described.len() {
            0 => message,
            more => format!("{message}; and {} there", counted(more, "more fault")),
        }
    }

    /// If the faults have different help, says which fault each help is for.
    fn help(&self) -> String {
        let keywords: FxHashSet<&String> = self.described.iter().flat_map(|fault| &fault.keywords).collect();
        let keywords_differ = keywords.len() == self.described.len();
        let mut faults_by_help: IndexMap<&str, Vec<String>> = IndexMap::new();
        for (fault, ordinal) in
            self.described.iter().zip(ORDINALS).filter(|(fault, _)| !fault.help.is_empty())
        {
            let name = fault.keywords.clone().filter(|_| keywords_differ);
            faults_by_help
                .entry(&fault.help)
                .or_default()
                .push(name.unwrap_or_else(|| format!("the {ordinal}")));
        }
        if faults_by_help.len() == 1 {
            return faults_by_help.into_keys().collect();
        }
        let parts =
            faults_by_help.into_iter().map(|(help, faults)| format!("For {}: {help}", listed(faults)));
        parts.collect::<Vec<String>>().join(" ")
    }
}

/// The keywords that a finding is about. It points only at the first, but its message may name several.
fn keywords(finding: &Finding<'_>) -> Option<String> {
    let places = || finding.places.iter().map(|place| code(place));
    if finding.places.len() > 1 && places().all(|place| finding.message.contains(&place)) {
        return Some(listed(places()));
    }
    finding.node.key().filter(|_| finding.is_on_keyword).map(code)
}

/// Turns "the enum of `x` is empty" into "the enum is empty".
fn without_label(message: &str, label: &str) -> String {
    let Some((before, after)) = message.split_once(label) else { return message.to_owned() };
    match before.strip_suffix(" of ").or(before.strip_suffix(" in ")) {
        Some(before) => [before, after].concat(),
        None => [before, "it", after].concat(),
    }
}

/// Turns " uses `not`" into "it also uses `not`". Returns `None` if the text does not start with a verb.
fn with_pronoun(predicate: &str) -> Option<String> {
    let (verb, rest) = predicate.strip_prefix(' ')?.split_once(' ')?;
    if AUXILIARIES.contains(&verb) {
        Some(format!("it {verb} also {rest}"))
    } else {
        (verb.ends_with('s') || verb == "cannot").then(|| format!("it also {verb} {rest}"))
    }
}
