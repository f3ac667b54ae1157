//! Folds the changes that are one edit repeated, in many tools or at many places, into a group.

mod keys;
mod replacements;

use std::collections::BTreeSet;

use indexmap::IndexMap;
use keys::{Key, Keys, Likeness};
use rustc_hash::FxBuildHasher;

use super::{Change, ToolSet, tools};
use crate::text::{
    digest,
    display::{and_more, code, thousands},
    word_diff::{self, WordRun},
};

pub(crate) struct Group<'a> {
    /// Indexes into the diff's changes. The first is the change whose place and example a report shows.
    pub(super) members: Vec<usize>,
    /// A hash of the members' fingerprints. So accepting a group never accepts the same edit in a further tool.
    pub(crate) fingerprint: String,
    pub(crate) message: String,
    /// For an edited text, the words that all the members have in common.
    pub(crate) words: Vec<WordRun>,
    pub(crate) tools: ToolSet<'a>,
    /// The distinct paths, sorted. The tool itself has the empty path.
    pub(crate) paths: Vec<String>,
    /// Whether the message already names every path.
    pub(crate) names_paths: bool,
}

/// Finds the groups, and gives each of their members its group's fingerprint.
pub(super) fn fold<'a>(changes: &mut [Change<'a>]) -> Vec<Group<'a>> {
    let mut keys = Keys::default();
    let mut groups: Vec<Group<'a>> = Vec::new();
    let all = || 0..changes.len();
    let singles = fold_by(changes, all(), |change| keys.first(change), &mut groups);
    fold_by(changes, singles.into_iter(), keys::second, &mut groups);
    for group in &groups {
        for &member in &group.members {
            changes[member].group = Some(group.fingerprint.clone());
        }
    }
    groups
}

/// Adds a group for each key that several candidates have. Returns the candidates that are alone with their key.
fn fold_by<'c, 'a>(
    changes: &'c [Change<'a>],
    candidates: impl Iterator<Item = usize>,
    mut key_of: impl FnMut(&'c Change<'a>) -> Option<Key<'c>>,
    groups: &mut Vec<Group<'a>>,
) -> Vec<usize> {
    let mut by_key: IndexMap<Key<'c>, Vec<usize>, FxBuildHasher> = IndexMap::default();
    for index in candidates {
        if let Some(key) = key_of(&changes[index]) {
            by_key.entry(key).or_default().push(index);
        }
    }
    let mut singles: Vec<usize> = Vec::new();
    for (key, members) in by_key {
        match members[..] {
            [single] => singles.push(single),
            _ => groups.push(Group::new(changes, members, &key.likeness)),
        }
    }
    singles
}

impl<'a> Group<'a> {
    /// How many changes the group has.
    pub(crate) fn size(&self) -> usize {
        self.members.len()
    }

    fn new(all: &[Change<'a>], mut members: Vec<usize>, likeness: &Likeness<'_>) -> Self {
        members.sort_by_key(|&index| (!all[index].has_example(), all[index].tool, &all[index].path));
        let changes: Vec<&Change<'a>> = members.iter().map(|&index| &all[index]).collect();
        let mut fingerprints: Vec<&str> = changes.iter().map(|change| change.fingerprint.as_str()).collect();
        fingerprints.sort_unstable();
        let paths: BTreeSet<&String> =
            changes.iter().flat_map(|change| change.also_at.iter().chain([&change.path])).collect();
        Self {
            members,
            fingerprint: format!("{:016x}", digest(&fingerprints)),
            message: message(&changes, likeness),
            words: words(&changes, likeness),
            tools: ToolSet::union(changes.iter().map(|change| (change.tool, &change.also_in))),
            names_paths: paths.len() == 1 || matches!(likeness, Likeness::NewIn { .. }),
            paths: paths.into_iter().cloned().collect(),
        }
    }
}

fn message(changes: &[&Change<'_>], likeness: &Likeness<'_>) -> String {
    let first = changes[0];
    let predicate = match likeness {
        Likeness::NewIn { parent, .. } => return new_members(changes, parent),
        Likeness::Finding { message, .. } => return format!("new {message}"),
        Likeness::Timestamp => "has another timestamp as its example".to_owned(),
        _ if changes.iter().all(|change| change.message == first.message) => {
            let of_tool = first.message.strip_prefix(tools::SUBJECT);
            return of_tool.map_or_else(|| first.message.clone(), |rest| format!("each tool{rest}"));
        }
        _ if changes.iter().all(|change| change.branch == first.branch) => {
            format!("{}{}", first.edit.predicate, first.branch_note())
        }
        _ => first.edit.predicate.clone(),
    };
    let name = keys::last_name(&first.path);
    if !name.is_empty() && changes.iter().all(|change| keys::last_name(&change.path) == name) {
        format!("{} {predicate}", code(name))
    } else {
        format!("each of {} places {predicate}", thousands(changes.len()))
    }
}

/// Such as "`city` and `street` under `address` are new".
fn new_members(changes: &[&Change<'_>], parent: &str) -> String {
    let first = changes[0];
    let names: Vec<String> = changes.iter().filter_map(|change| change.member).map(code).collect();
    let under = if parent.is_empty() { String::new() } else { format!(" under `{parent}`") };
    let predicate = first.edit.predicate.replacen("is ", "are ", 1);
    format!("{}{under} {predicate}{}", and_more(names, changes.len()), first.branch_note())
}

fn words(changes: &[&Change<'_>], likeness: &Likeness<'_>) -> Vec<WordRun> {
    let Likeness::Text { replacements, .. } = likeness else { return Vec::new() };
    let excerpt = |change: &Change<'_>| word_diff::abridged(&change.edit.words, word_diff::marked);
    let first = excerpt(changes[0]);
    if changes.iter().all(|change| excerpt(change) == first) {
        changes[0].edit.words.clone()
    } else {
        replacements::as_words(replacements)
    }
}
