//! Reduces an edited text to what was replaced in it, so that one edit is recognised in different texts.

use std::collections::BTreeSet;

use crate::text::word_diff::{WordChange, WordRun};

/// A shorter replacement, such as a new "not", means something else in each sentence.
const MIN_WORDS_WITHOUT_CONTEXT: usize = 4;
/// How many words on each side of a short replacement must be the same too.
const CONTEXT_WORDS: usize = 3;

#[derive(Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Replacement {
    before: String,
    removed: String,
    added: String,
    after: String,
    pub(super) needs_context: bool,
}

/// The distinct replacements in a text.
pub(super) fn in_words(runs: &[WordRun]) -> BTreeSet<Replacement> {
    let is_kept = |run: &WordRun| run.change == WordChange::Kept;
    let stretches: Vec<&[WordRun]> = runs.chunk_by(|a, b| is_kept(a) == is_kept(b)).collect();
    let words_of = |index: Option<usize>, change: WordChange| -> Vec<&str> {
        let stretch = index.and_then(|index| stretches.get(index)).copied().unwrap_or_default();
        stretch.iter().filter(|run| run.change == change).flat_map(|run| run.text.split(' ')).collect()
    };
    let mut replacements: BTreeSet<Replacement> = BTreeSet::new();
    for index in (0..stretches.len()).filter(|&index| !is_kept(&stretches[index][0])) {
        let removed = words_of(Some(index), WordChange::Removed);
        let added = words_of(Some(index), WordChange::Added);
        if let Some(of_names) = of_links_and_names(&removed, &added) {
            replacements.extend(of_names);
            continue;
        }
        let mut replacement =
            Replacement { removed: removed.join(" "), added: added.join(" "), ..Replacement::default() };
        if removed.len().max(added.len()) < MIN_WORDS_WITHOUT_CONTEXT {
            let before = words_of(index.checked_sub(1), WordChange::Kept);
            let after = words_of(Some(index + 1), WordChange::Kept);
            replacement.before = before[before.len().saturating_sub(CONTEXT_WORDS)..].join(" ");
            replacement.after = after[..after.len().min(CONTEXT_WORDS)].join(" ");
            replacement.needs_context = true;
        }
        replacements.insert(replacement);
    }
    replacements
}

/// Returns `None` unless every word that differs is a link or an identifier on both sides.
fn of_links_and_names(removed: &[&str], added: &[&str]) -> Option<Vec<Replacement>> {
    if removed.len() != added.len() {
        return None;
    }
    let differing = removed.iter().zip(added).filter(|(old, new)| old != new);
    differing.map(|(old, new)| of_link(old, new).or_else(|| of_identifier(old, new))).collect()
}

/// The segments that differ between two links, such as a version.
fn of_link(old: &str, new: &str) -> Option<Replacement> {
    let [(old_start, old), (new_start, new)] = [old.split_once("://")?, new.split_once("://")?];
    if old_start != new_start {
        return None;
    }
    let [old, new] = [old, new].map(|address| address.split('/').collect::<Vec<&str>>());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let same_end =
        old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    Some(Replacement {
        before: if start > 0 { format!("links to {}:", old[0]) } else { "links to".to_owned() },
        removed: old[start..old.len() - same_end].join("/"),
        added: new[start..new.len() - same_end].join("/"),
        ..Replacement::default()
    })
}

/// One name in snake case for another, as when a tool is renamed.
fn of_identifier(old: &str, new: &str) -> Option<Replacement> {
    let [old, new] = [old, new].map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation()));
    let is_identifier =
        |word: &str| word.contains('_') && word.chars().all(|c| c == '_' || c.is_alphanumeric());
    (old != new && is_identifier(old) && is_identifier(new)).then(|| Replacement {
        removed: old.to_owned(),
        added: new.to_owned(),
        ..Replacement::default()
    })
}

/// The replacements as one text, with an ellipsis for all that is left out.
pub(super) fn as_words(replacements: &BTreeSet<Replacement>) -> Vec<WordRun> {
    let mut runs: Vec<(WordChange, &str)> = vec![(WordChange::Kept, "…")];
    for Replacement { before, removed, added, after, .. } in replacements {
        runs.extend([
            (WordChange::Kept, before.as_str()),
            (WordChange::Removed, removed),
            (WordChange::Added, added),
            (WordChange::Kept, after),
            (WordChange::Kept, "…"),
        ]);
    }
    runs.retain(|(_, text)| !text.is_empty());
    runs.into_iter().map(|(change, text)| WordRun { change, text: text.to_owned() }).collect()
}
