//! The wording that the text and Markdown reports of `diff` share.

use std::collections::BTreeMap;

use super::DiffOutcome;
use crate::{
    diff::{Change, Diff, Entry, Impact, Section},
    text::display::{code, counted, listed, thousands},
};

impl Section {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::BreaksCalls => "Breaking for calls",
            Self::BreaksResults => "Breaking for results only",
            Self::Review => "To review",
            Self::Compatible => "Compatible",
        }
    }
}

/// Such as "14 changes" or, if some are folded, "14 changes in 3 entries".
pub(super) fn count_of(entries: &[Entry<'_>]) -> String {
    let changes: usize = entries.iter().map(|entry| entry.changes().count()).sum();
    let folded = match entries.len() {
        count if count == changes => String::new(),
        1 => " in 1 entry".to_owned(),
        count => format!(" in {} entries", thousands(count)),
    };
    format!("{}{folded}", counted(changes, "change"))
}

impl DiffOutcome<'_> {
    /// Counts the changes in words, such as "2 breaking changes and 1 safe change".
    pub(super) fn tally(&self) -> String {
        let count =
            |section: Section| self.release.changes().filter(|change| change.section() == section).count();
        let of_results = count(Section::BreaksResults);
        let counts = [
            (count(Section::BreaksCalls), "breaking change", if of_results > 0 { " to calls" } else { "" }),
            (of_results, "breaking change", " to results only"),
            (count(Section::Review), "risky change", ""),
            (count(Section::Compatible), "safe change", ""),
        ];
        let present = counts.into_iter().filter(|&(count, ..)| count > 0);
        let tally = listed(present.map(|(count, noun, scope)| counted(count, noun) + scope));
        if self.release.is_whole {
            if tally.is_empty() { "no changes".to_owned() } else { tally }
        } else if tally.is_empty() {
            "not everything could be compared".to_owned()
        } else {
            format!("{tally}; not everything could be compared")
        }
    }

    /// Says what `[diff.impact]` did, with one sentence for each key and original impact.
    pub(super) fn policy_notes(&self) -> Vec<String> {
        let mut counts: BTreeMap<(&str, Impact, Impact), usize> = BTreeMap::new();
        for change in self.release.changes() {
            if let Some((setting, original)) = change.policy.zip(change.original_impact()) {
                *counts.entry((&setting.key, original, setting.impact)).or_default() += 1;
            }
        }
        let note = |((key, original, impact), count): ((&str, Impact, Impact), usize)| {
            format!(
                "{} in `[diff.impact]` makes {} {impact}",
                code(key),
                counted(count, &format!("{original} change"))
            )
        };
        counts.into_iter().map(note).collect()
    }

    /// Names a file of the old version in git's `revision:path` form, if it was read from git.
    pub(super) fn old_name(&self, file: &str) -> String {
        self.revision.map_or(file.to_owned(), |revision| format!("{revision}:{file}"))
    }

    pub(super) fn place<'a>(&self, diff: &Diff<'a>, change: &Change<'a>) -> String {
        match diff.origin(change) {
            Some(origin) => origin.to_string(),
            None if change.is_placed_in_old() => self.old_name(&change.place().place().to_string()),
            None => diff.server().place_in_file(change.place()).to_string(),
        }
    }

    /// Returns the names of the old and the new version. A name is `None` if that version lacks the server.
    pub(super) fn names(&self, diff: &Diff<'_>) -> [Option<String>; 2] {
        let [old, new] =
            diff.reports.each_ref().map(|report| report.as_ref().map(|report| &report.server.source));
        [old.map(|source| self.old_name(source)), new.cloned()]
    }
}

/// One row of the table that compares the old and the new version.
pub(super) struct Figure {
    pub(super) name: &'static str,
    pub(super) old: String,
    pub(super) new: String,
    pub(super) change: String,
}

impl Figure {
    fn of_counts(name: &'static str, [old, new]: [usize; 2]) -> Self {
        let sign = if new < old { "-" } else { "+" };
        let change = format!("{sign}{}", thousands(old.abs_diff(new)));
        Self { name, old: thousands(old), new: thousands(new), change }
    }
}

/// Compares the number of tools, the score and the number of tokens.
pub(super) fn figures(diff: &Diff<'_>) -> [Figure; 3] {
    let reports = diff.reports.each_ref().map(Option::as_ref);
    let tool_counts = reports.map(|report| report.map_or(0, |report| report.server.tools.len()));
    let [old, new] =
        reports.map(|report| report.map_or("none".to_owned(), |report| format!("{:.1}", report.score())));
    // Adding zero turns -0.0 into 0.0, which prints with a plus sign.
    let change = diff.score_change().map(|change| format!("{:+.1}", change + 0.0)).unwrap_or_default();
    [
        Figure::of_counts("tools", tool_counts),
        Figure { name: "score", old, new, change },
        Figure::of_counts("tokens", diff.tokens()),
    ]
}

pub(super) fn not_compared(diff: &Diff<'_>) -> Option<String> {
    let kinds: Vec<String> = diff.not_compared().into_iter().map(|kind| kind.plural().to_owned()).collect();
    (!kinds.is_empty())
        .then(|| format!("Not compared, since only one version records them: {}", listed(kinds)))
}
