//! Tries fixes on a copy of the text. They are kept if it parses to just what was meant, and no score falls.

use std::{collections::BTreeMap, path::Path, rc::Rc};

use indexmap::IndexSet;

use super::{Reload, choice::Candidate, mentions};
use crate::{
    document::edit::{self, Edit},
    lint::{Linter, Report},
    load::{Texts, resolve},
};

/// Each trial lints the whole server, and finding one bad fix among a thousand takes twenty.
const MOST_TRIALS: usize = 200;

const UNWRITABLE: &str = "the way that the file is written there cannot be kept";
const LOWERS_SCORE: &str = "it would bring out another fault, and lower the score";
const UNTRIED: &str = "too many fixes near it failed";

pub(super) struct Trials<'t> {
    linter: &'t Linter,
    reload: Reload<'t>,
    report: &'t Report<'t>,
    earlier: &'t Texts,
    trials_left: usize,
    pub(super) kept: Vec<&'t Candidate<'t>>,
    pub(super) withheld: Vec<(&'t Candidate<'t>, &'static str)>,
    /// By the index of each source, its text with the kept fixes.
    pub(super) texts: BTreeMap<usize, Rc<str>>,
}

impl<'t> Trials<'t> {
    pub(super) fn new(
        linter: &'t Linter,
        reload: Reload<'t>,
        report: &'t Report<'t>,
        earlier: &'t Texts,
    ) -> Self {
        let (kept, withheld, texts) = Default::default();
        Self { linter, reload, report, earlier, trials_left: MOST_TRIALS, kept, withheld, texts }
    }

    /// Tries all at once, and each half by itself if that fails.
    pub(super) fn sift(&mut self, fixes: &[&'t Candidate<'t>]) {
        if fixes.is_empty() || self.trials_left == 0 {
            return self.withheld.extend(fixes.iter().map(|&fix| (fix, UNTRIED)));
        }
        self.trials_left -= 1;
        let together = [&self.kept, fixes].concat();
        match (self.attempt(&together), fixes) {
            (Ok(texts), _) => (self.kept, self.texts) = (together, texts),
            (Err(reason), [only]) => self.withheld.push((only, reason)),
            (Err(_), _) => fixes.chunks(fixes.len().div_ceil(2)).for_each(|half| self.sift(half)),
        }
    }

    fn attempt(&self, fixes: &[&Candidate<'_>]) -> Result<BTreeMap<usize, Rc<str>>, &'static str> {
        let (server, tree) = (self.report.server, &self.report.server.tree);
        let mentions = mentions::follow(server, fixes);
        let edits: IndexSet<&Edit> =
            fixes.iter().flat_map(|candidate| &candidate.fix.edits).chain(&mentions).collect();
        let edits: Vec<&Edit> = edits.into_iter().collect();
        let patches = edit::patches(tree, &edits).ok_or(UNWRITABLE)?;
        let mut by_source: BTreeMap<usize, Vec<&Edit>> = BTreeMap::new();
        edits
            .iter()
            .for_each(|edit| by_source.entry(tree.node(edit.node).source_index()).or_default().push(edit));
        let (mut changed, mut all): (BTreeMap<usize, Rc<str>>, Texts) =
            (BTreeMap::new(), self.earlier.clone());
        for patches in patches.chunk_by(|a, b| a.source == b.source) {
            let (index, source) = (patches[0].source, &tree.sources()[patches[0].source]);
            let text: Rc<str> =
                edit::patched(&source.text, patches.iter().map(|patch| (&patch.range, &patch.text))).into();
            if !edit::is_outcome(tree, &by_source[&index], index, &text) {
                return Err(UNWRITABLE);
            }
            all.insert(resolve(Path::new(&source.name)), Rc::clone(&text));
            changed.insert(index, text);
        }
        let fixed = (self.reload)(&all).map_err(|_| UNWRITABLE)?;
        let (before, after) = (&self.report.scores, self.linter.lint(&fixed).scores);
        let pairs = before.tools.iter().zip(&after.tools).chain([(&before.server, &after.server)]);
        let has_fallen = before.tools.len() != after.tools.len()
            || pairs.into_iter().any(|(old, new)| new.tenths() < old.tenths());
        if has_fallen { Err(LOWERS_SCORE) } else { Ok(changed) }
    }
}
