//! Applies fixes to the text of a server's files. Each fix is first tried on a copy, and is kept only if it
//! passes the checks in `trial`. Nothing is written to disk here.

mod choice;
mod mentions;
mod overlay;
mod source;
mod trial;

use std::{borrow::Cow, collections::BTreeMap, rc::Rc};

use choice::Candidate;
pub(crate) use choice::{BOILERPLATE, Choice};
pub(crate) use source::{prepare_fix, prepare_fixes};
use trial::Trials;

use crate::{
    document::{Error, Position, Source, SourceId},
    files::{FileSystem, UnsavedTexts},
    lint::{Linter, Report},
    model::{Fix, Server, Severity, Tool},
    text::safety::Mask,
};

/// One fix can uncover another. For example, adding the root's `type` reveals that `properties` is missing.
const MAX_PASSES: usize = 20;
const TOO_MANY_PASSES: &str = "too many other fixes had to come before it";

/// Fixes one server.
#[derive(Clone, Copy)]
pub(crate) struct Fixer<'f> {
    pub(crate) linter: &'f Linter,
    pub(crate) files: &'f FileSystem,
    /// Loads the server again, using these texts in place of the files' contents.
    pub(crate) reload: &'f dyn Fn(&UnsavedTexts) -> Result<Server, Error>,
}

/// The result of fixing one server.
pub(crate) struct Fixed {
    pub(crate) source: String,
    pub(crate) applied: Vec<Note>,
    /// The fixes that were not made, each with the reason.
    pub(crate) withheld: Vec<(Note, &'static str)>,
    /// How many more fixes `--unsafe` would add.
    pub(crate) unsafe_fixes: usize,
    /// The figures before the fixes, and then the figures after them.
    pub(crate) figures: [Figures; 2],
    pub(crate) mask: Mask,
}

/// What a report says about one fix.
#[derive(Clone)]
pub(crate) struct Note {
    pub(crate) rule: String,
    pub(crate) tool: Option<String>,
    pub(crate) summary: String,
    pub(crate) is_safe: bool,
    pub(crate) file: SourceId,
    /// The position in the text as it was just before this fix was applied.
    pub(crate) position: Position,
}

#[derive(Clone, Copy, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Figures {
    pub(crate) score: f64,
    pub(crate) tokens: usize,
    pub(crate) error_count: usize,
    pub(crate) warning_count: usize,
}

/// The sources that were changed.
#[derive(Clone, Default)]
pub(crate) struct Changes {
    /// Each source as it was first read, under the same key as in `texts`.
    originals: BTreeMap<SourceId, Source>,
    pub(crate) texts: UnsavedTexts,
}

impl Changes {
    /// Yields each original source with its new text.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Source, &str)> {
        self.originals.iter().filter_map(|(key, original)| Some((original, self.texts.get(key)?)))
    }

    /// `texts` maps the index of a source to its new text.
    fn record(&mut self, server: &Server, texts: BTreeMap<usize, Rc<str>>) {
        for (index, text) in texts {
            let source = &server.tree.sources()[index];
            self.originals.entry(UnsavedTexts::key(&source.id)).or_insert_with(|| source.clone());
            self.texts.insert(&source.id, text);
        }
    }
}

impl Figures {
    pub(crate) fn of(report: &Report<'_>) -> Self {
        Self {
            score: report.score(),
            tokens: report.server.tokens(),
            error_count: report.count(Severity::Error),
            warning_count: report.count(Severity::Warning),
        }
    }
}

impl Fixer<'_> {
    /// Fixes the server in passes. Each pass tries the available fixes on a copy, and keeps those that apply
    /// cleanly and lower no score. Stops when a pass keeps none, or after `MAX_PASSES`.
    ///
    /// `changes` may already hold the fixes of an earlier server that shares a file with this server.
    pub(crate) fn fix(self, choice: &Choice<'_>, changes: &mut Changes) -> Result<Fixed, Error> {
        let mut applied: Vec<Note> = Vec::new();
        let mut from_first_pass: Option<(Figures, Mask)> = None;
        let mut pass = 0;
        loop {
            let server = (self.reload)(&changes.texts)?;
            let mut report = self.linter.lint(&server);
            prepare_fixes(&mut report, &self.files.with_unsaved(&changes.texts));
            let (before, mask) =
                from_first_pass.take().unwrap_or_else(|| (Figures::of(&report), report.mask.clone()));
            let (candidates, unsafe_fixes): (Vec<Candidate<'_>>, usize) = choice.candidates(&report);
            let mut trials = Trials::new(self, &report, &changes.texts);
            if pass < MAX_PASSES {
                trials.run(&candidates);
            } else {
                trials.withheld.extend(candidates.iter().map(|candidate| (candidate, TOO_MANY_PASSES)));
            }
            let Trials { kept, withheld, texts, .. } = trials;
            if kept.is_empty() {
                return Ok(Fixed {
                    source: server.source.clone(),
                    applied,
                    withheld: withheld
                        .into_iter()
                        .map(|(candidate, reason)| (candidate.note(&report), reason))
                        .collect(),
                    unsafe_fixes,
                    figures: [before, Figures::of(&report)],
                    mask,
                });
            }
            applied.extend(kept.iter().map(|candidate| candidate.note(&report)));
            changes.record(&server, texts);
            from_first_pass = Some((before, mask));
            pass += 1;
        }
    }

    /// Tries one fix, such as an editor's quick fix or a model's rewording, with the same checks as any other.
    /// Returns `earlier` with that fix added, or an error that says why the fix failed the checks.
    pub(crate) fn attempt(
        self,
        report: &Report<'_>,
        earlier: &Changes,
        tool: Option<Tool<'_>>,
        mut fix: Fix,
    ) -> Result<Changes, &'static str> {
        if fix.code_patches.is_empty() {
            source::add_patches(report.server, &self.files.with_unsaved(&earlier.texts), vec![&mut fix]);
        }
        let candidates = [Candidate { rule: "", tool, fix: Cow::Owned(fix) }];
        let mut trials = Trials::new(self, report, &earlier.texts);
        trials.run(&candidates);
        if let Some(&(_, reason)) = trials.withheld.first() {
            return Err(reason);
        }
        let mut changes = earlier.clone();
        changes.record(report.server, trials.texts);
        Ok(changes)
    }
}
