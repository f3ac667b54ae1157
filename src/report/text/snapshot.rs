//! Writes the report of `snapshot`: what differs from the saved list, and whether the file was written.

use std::{
    collections::{BTreeSet, HashSet},
    io::{self, Write},
};

use super::{BAD, BOLD, Detail, GOOD, diff, paint};
use crate::{
    diff::Diff,
    live::staleness::{Differences, Drift, SnapshotStatus},
    model::ItemKind,
    report::{SavedList, SnapshotRun},
    text::display::{code, counted, listed, printable},
};

pub(crate) fn write(out: &mut dyn Write, run: &SnapshotRun<'_>, detail: Detail) -> io::Result<()> {
    for list in run.lists.iter().filter(|list| !detail.is_quiet || list.status.fails()) {
        if !detail.is_quiet
            && let Some(diff) = &list.diff
        {
            changes(out, diff, list.drift, detail)?;
        }
        let file = paint(BOLD, printable(list.file));
        let contents = contents(list);
        match list.status {
            SnapshotStatus::Current => writeln!(out, "{file} is current, with {contents}")?,
            SnapshotStatus::Written => {
                writeln!(out, "{} {file}, with {contents}{}", paint(GOOD.bold(), "Wrote"), tally(list))?
            }
            SnapshotStatus::Stale => {
                writeln!(out, "{file} {}{}", paint(BAD.bold(), "is stale"), tally(list))?
            }
            SnapshotStatus::Missing => writeln!(out, "{file} {}", paint(BAD.bold(), "is missing"))?,
        }
        notes(out, list)?;
    }
    if run.lists.iter().any(|list| list.status.fails()) {
        writeln!(out, "Run the same command without `--check`, and commit the result.")?;
    }
    Ok(())
}

fn changes(out: &mut dyn Write, diff: &Diff<'_>, drift: &Drift, detail: Detail) -> io::Result<()> {
    diff::without_gate(out, diff, detail)?;
    let explained: HashSet<(Option<ItemKind>, &str)> = (diff.changes.iter())
        .map(|change| change.item.map_or((None, change.tool), |item| (Some(item.kind), item.name())))
        .collect();
    for (kind, differences) in drift.by_kind() {
        for name in differences.changed.iter().filter(|name| !explained.contains(&(kind, name.as_str()))) {
            let noun = kind.map(ItemKind::noun).unwrap_or_default();
            let heading = format!("{noun} {}", diff.report().mask.apply(name));
            let heading = paint(BOLD, printable(heading.trim()));
            writeln!(out, "{heading}\n  is written differently, and means the same to a caller\n")?;
        }
    }
    Ok(())
}

/// Such as "2 tools, the instructions and 1 prompt". It leaves out what is unrecorded or unchecked.
fn contents(list: &SavedList<'_>) -> String {
    let is_saved =
        |kind: &ItemKind| list.status == SnapshotStatus::Written || !list.drift.unrecorded.contains(kind);
    let items = ItemKind::ALL.into_iter().filter(is_saved).filter_map(|kind| {
        match (kind, list.server.items_of(kind).count()) {
            (_, 0) => None,
            (ItemKind::Instructions, _) => {
                list.server.instructions()?.text().map(|_| "the instructions".to_owned())
            }
            (_, count) => Some(counted(count, kind.noun())),
        }
    });
    listed([counted(list.server.tools.len(), "tool")].into_iter().chain(items))
}

fn notes(out: &mut dyn Write, list: &SavedList<'_>) -> io::Result<()> {
    let in_words = |kinds: &[ItemKind]| listed(kinds.iter().map(|kind| kind.plural().to_owned()));
    let Drift { unrecorded, unchecked, .. } = list.drift;
    if !unchecked.is_empty() {
        writeln!(out, "  Its {} could not be checked, and stay as they were.", in_words(unchecked))?;
    }
    if !unrecorded.is_empty() && list.status != SnapshotStatus::Written {
        let kinds = in_words(unrecorded);
        writeln!(out, "  It does not record the server's {kinds}. A run without `--check` saves them too.")?;
    }
    Ok(())
}

fn tally(list: &SavedList<'_>) -> String {
    let Some(diff) = &list.diff else { return String::new() };
    let label = |kind: Option<ItemKind>, name: &str| {
        let name = code(&diff.report().mask.apply(name));
        match kind {
            None => name,
            Some(ItemKind::Instructions) => "the instructions".to_owned(),
            Some(kind) => format!("the {} {name}", kind.noun()),
        }
    };
    let part = |verb: &str, names_in: fn(&Differences) -> &BTreeSet<String>| {
        let labels = list
            .drift
            .by_kind()
            .flat_map(|(kind, differences)| names_in(differences).iter().map(move |name| label(kind, name)));
        Some(listed(labels)).filter(|labels| !labels.is_empty()).map(|labels| format!("{verb} {labels}"))
    };
    let parts = [
        part("changed", |names| &names.changed),
        part("added", |names| &names.added),
        part("removed", |names| &names.removed),
    ];
    format!(
        ": the server has {}",
        printable(&parts.into_iter().flatten().collect::<Vec<String>>().join("; "))
    )
}
