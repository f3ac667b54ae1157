//! Tries fixes on a copy of the text, and keeps them if the new text parses to exactly the intended value and
//! no score falls.

use std::{collections::BTreeMap, rc::Rc};

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::{Fixer, choice::Candidate, mentions, source};
use crate::{
    document::edit::{self, Edit, Patch},
    files::UnsavedTexts,
    lint::Report,
};

/// Each trial lints the whole server. Finding one bad fix among a thousand takes about twenty trials.
const MAX_TRIALS: usize = 200;

const UNWRITABLE: &str = "the edit cannot preserve how that part of the file is written";
const UPSETS_OVERLAY: &str = "an overlay would then give another result";
const LOWERS_SCORE: &str = "it would reveal another problem and lower the score";
const UNINTENDED: &str = "the rewritten code would not give the intended tool";
const UNTRIED: &str = "too many other fixes failed before it could be tried";

struct Failure {
    reason: &'static str,
    /// The indexes of the tools whose scores fell, or that did not come out as intended.
    failed_tools: FxHashSet<usize>,
}

pub(super) struct Trials<'t> {
    fixer: Fixer<'t>,
    report: &'t Report<'t>,
    earlier: &'t UnsavedTexts,
    trials_left: usize,
    pub(super) kept: Vec<&'t Candidate<'t>>,
    pub(super) withheld: Vec<(&'t Candidate<'t>, &'static str)>,
    /// Maps the index of each changed source to its text with the kept fixes applied.
    pub(super) texts: BTreeMap<usize, Rc<str>>,
}

impl<'t> Trials<'t> {
    pub(super) fn new(fixer: Fixer<'t>, report: &'t Report<'t>, earlier: &'t UnsavedTexts) -> Self {
        Self {
            fixer,
            report,
            earlier,
            trials_left: MAX_TRIALS,
            kept: Vec::new(),
            withheld: Vec::new(),
            texts: BTreeMap::new(),
        }
    }

    pub(super) fn run(&mut self, candidates: &'t [Candidate<'t>]) {
        let server = self.report.server;
        let is_unwritable = |candidate: &&Candidate<'_>| match server.code {
            Some(_) => candidate.fix.code_patches.is_empty(),
            None => candidate.fix.edits.iter().any(|edit| edit.is_hazardous(&server.tree)),
        };
        let (unwritable, others): (Vec<&Candidate<'_>>, Vec<&Candidate<'_>>) =
            candidates.iter().partition(is_unwritable);
        self.withheld.extend(unwritable.into_iter().map(|fix| (fix, UNWRITABLE)));
        self.bisect(&others);
    }

    /// Tries all the fixes at once. If that fails, splits them in two and tries each part: first the fixes of
    /// tools that did not fail, and then the rest. If either part would be empty, it splits the list
    /// in half instead.
    fn bisect(&mut self, fixes: &[&'t Candidate<'t>]) {
        if fixes.is_empty() || self.trials_left == 0 {
            self.withheld.extend(fixes.iter().map(|&fix| (fix, UNTRIED)));
            return;
        }
        self.trials_left -= 1;
        let together = [&self.kept, fixes].concat();
        let failure = match self.attempt(&together) {
            Ok(texts) => {
                self.kept = together;
                self.texts = texts;
                return;
            }
            Err(failure) => failure,
        };
        if let [only] = fixes {
            self.withheld.push((only, failure.reason));
            return;
        }
        let (suspects, others): (Vec<&Candidate<'_>>, Vec<&Candidate<'_>>) = fixes
            .iter()
            .partition(|fix| fix.tool.is_some_and(|tool| failure.failed_tools.contains(&tool.index)));
        if suspects.is_empty() || others.is_empty() {
            for half in fixes.chunks(fixes.len().div_ceil(2)) {
                self.bisect(half);
            }
        } else {
            self.bisect(&others);
            self.bisect(&suspects);
        }
    }

    /// Applies the fixes together, and returns the new text of each changed source by its index.
    fn attempt(&self, fixes: &[&Candidate<'_>]) -> Result<BTreeMap<usize, Rc<str>>, Failure> {
        let unwritable = || Failure { reason: UNWRITABLE, failed_tools: FxHashSet::default() };
        let server = self.report.server;
        let tree = &server.tree;
        let mentions = mentions::update(server, fixes);
        let edits: IndexSet<&Edit> =
            fixes.iter().flat_map(|candidate| &candidate.fix.edits).chain(&mentions).collect();
        let edits: Vec<&Edit> = edits.into_iter().collect();
        let is_code = server.code.is_some();
        let patches =
            if is_code { code_patches(fixes) } else { edit::patches(tree, &edits).ok_or_else(unwritable)? };
        let mut by_source: BTreeMap<usize, Vec<&Edit>> = BTreeMap::new();
        for edit in &edits {
            by_source.entry(tree.node(edit.node).source_index()).or_default().push(edit);
        }
        let mut changed: BTreeMap<usize, Rc<str>> = BTreeMap::new();
        let mut unsaved = self.earlier.clone();
        for patches in patches.chunk_by(|a, b| a.source == b.source) {
            let index = patches[0].source;
            let source = &tree.sources()[index];
            let text: Rc<str> =
                edit::patched(&source.text, patches.iter().map(|patch| (&patch.range, &patch.text))).into();
            if !is_code && !edit::matches_edits(tree, &by_source[&index], index, &text) {
                return Err(unwritable());
            }
            unsaved.insert(&source.id, Rc::clone(&text));
            changed.insert(index, text);
        }
        let fixed = (self.fixer.reload)(&unsaved).map_err(|_| unwritable())?;
        if !tree.overlays().is_empty() && !edit::matches_overlaid_edits(tree, &edits, &fixed.tree) {
            return Err(Failure { reason: UPSETS_OVERLAY, failed_tools: FxHashSet::default() });
        }
        if is_code {
            let failed_tools = source::unintended_tools(server, &edits, &fixed);
            if !failed_tools.is_empty() {
                return Err(Failure { reason: UNINTENDED, failed_tools });
            }
        }
        let before = &self.report.scores;
        let after = self.fixer.linter.lint(&fixed).scores;
        let pairs = before.tools.iter().zip(&after.tools).enumerate();
        let fallen_tools: FxHashSet<usize> =
            pairs.filter(|(_, (old, new))| new.tenths() < old.tenths()).map(|(index, _)| index).collect();
        let has_fallen = before.tools.len() != after.tools.len()
            || after.server.tenths() < before.server.tenths()
            || !fallen_tools.is_empty();
        if has_fallen {
            Err(Failure { reason: LOWERS_SCORE, failed_tools: fallen_tools })
        } else {
            Ok(changed)
        }
    }
}

/// The patches of all the fixes in order. An import that several of them need is there once.
fn code_patches(fixes: &[&Candidate<'_>]) -> Vec<Patch> {
    let unique: IndexSet<&Patch> = fixes.iter().flat_map(|candidate| &candidate.fix.code_patches).collect();
    let mut patches: Vec<Patch> = unique.into_iter().cloned().collect();
    patches.sort_by_key(|patch| (patch.source, patch.range.start, patch.range.end));
    patches
}
