//! The state of reading one package, and the limits on the work.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    branches::Branches,
    calls::Frame,
    frameworks::{Servers, agents},
    heap::Heap,
    modules::Modules,
    objects::Class,
    pruning::{Effort, Pruning},
    syntax::MAX_TREE_DEPTH,
    unreached::Functions,
    value::Value,
    versions::Versions,
};
use crate::source::{
    Package, ReadError, Reading, Span,
    budget::{Budget, Exhausted},
};

/// A call or a loop is given up once it has run for this many steps without reaching a tool or a new module.
const MAX_IDLE_STEPS: usize = 500_000;
/// After this many steps in all, a new tool no longer renews the allowance of `MAX_IDLE_STEPS`.
const MAX_PROGRESS_STEPS: usize = 2_000_000;
const SCANNED_ITEMS_PER_STEP: usize = 8;
const STACK_RED_ZONE: usize = 256 << 10;
const STACK_GROWTH: usize = 4 << 20;

pub(super) struct Evaluator<'a> {
    pub(super) package: &'a Package<'a>,
    pub(super) versions: Rc<Versions>,
    pub(super) branches: Branches,
    pub(super) modules: Modules,
    pub(super) functions: Functions,
    pub(super) pruning: Pruning,
    /// The builtins that the code has used, by name.
    pub(super) builtins: FxHashMap<String, Value>,
    /// Every class that has been defined.
    pub(super) classes: Vec<Rc<Class>>,
    /// The names of the attributes with which the project marks its functions and classes.
    pub(super) markers: FxHashSet<Rc<str>>,
    pub(super) frames: Vec<Frame>,
    pub(super) servers: Servers,
    pub(super) agents: agents::State,
    pub(super) reading: Reading,
    /// Why the code that is running does not go on. While it is set, every expression is unknown.
    pub(super) stop: Option<Stop>,
    /// How many calls have led out of the project. Any of them may raise an exception.
    pub(super) unfollowed_calls: usize,
    /// The unknown conditions deep in calls since the reading last made progress.
    pub(super) idle_forks: usize,
    /// Whether the code that is running answers `tools/list`, and so matters however deep it goes.
    pub(super) is_listing: bool,
    budget: Budget,
    steps: usize,
    /// The value of `steps` when the reading last made progress.
    progress: usize,
    depth: usize,
    /// The calls and loops that have run into the limit.
    given_up: FxHashSet<Span>,
    /// This comes last, so that it is dropped after all else that holds values.
    pub(super) heap: Heap,
}

#[derive(Clone)]
pub(super) enum Stop {
    Return(Value),
    Break,
    Continue,
    /// An exception, with the name of its class if that is known.
    Raise(Option<Rc<str>>),
    /// Each branch has left by its own `return`, `break` or `continue`.
    Left,
    /// The work has gone on for too long.
    Limit,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(package: &'a Package<'a>) -> Self {
        Self {
            package,
            versions: Rc::new(Versions::read(package)),
            heap: Heap::default(),
            branches: Branches::default(),
            modules: Modules::default(),
            functions: Functions::default(),
            pruning: Pruning::default(),
            builtins: FxHashMap::default(),
            classes: Vec::new(),
            markers: FxHashSet::default(),
            frames: Vec::new(),
            servers: Servers::default(),
            agents: agents::State::default(),
            reading: Reading::default(),
            stop: None,
            unfollowed_calls: 0,
            idle_forks: 0,
            is_listing: false,
            budget: Budget::default(),
            steps: 0,
            progress: 0,
            depth: 0,
            given_up: FxHashSet::default(),
        }
    }

    /// Counts work, and says whether to go on.
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        if matches!(self.stop, Some(Stop::Limit)) {
            return false;
        }
        self.steps = self.steps.saturating_add(steps);
        if self.budget.spend(steps).is_err() || self.steps - self.progress > MAX_IDLE_STEPS {
            self.stop = Some(Stop::Limit);
        }
        self.stop.is_none()
    }

    /// Counts a pass over items that does next to nothing with each.
    pub(super) fn spend_on_scan(&mut self, items: usize) -> bool {
        self.spend(items / SCANNED_ITEMS_PER_STEP)
    }

    pub(super) fn spend_on_text(&mut self, bytes: usize) -> bool {
        self.spend(Budget::steps_for_text(bytes))
    }

    pub(super) fn effort(&self) -> Effort {
        Effort { steps: self.steps, idle_steps: self.steps - self.progress }
    }

    /// Code that keeps making progress may still be a loop without end, so it gets only a part of the budget.
    pub(super) fn note_progress(&mut self) {
        if self.steps < MAX_PROGRESS_STEPS {
            self.start_afresh();
        }
    }

    /// Gives the code that runs next its own allowance.
    pub(super) fn start_afresh(&mut self) {
        self.progress = self.steps;
        self.idle_forks = 0;
    }

    /// Starts to ask the servers for their tools. That has a budget of its own, so that what was registered
    /// is kept even if other code has used up the first.
    pub(super) fn start_listing(&mut self) {
        self.budget = Budget::default();
        self.is_listing = true;
    }

    fn is_exhausted(&self) -> bool {
        self.budget.spend(0).is_err()
    }

    /// Runs one level of a recursion. Returns `None` if the work has stopped or the recursion is too deep.
    pub(super) fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if !self.spend(1) {
            return None;
        }
        if self.depth > MAX_TREE_DEPTH {
            self.warn(span, format!("the code is nested past the limit of {MAX_TREE_DEPTH} levels"));
            return None;
        }
        self.depth += 1;
        let result = stacker::maybe_grow(STACK_RED_ZONE, STACK_GROWTH, || work(self));
        self.depth -= 1;
        Some(result)
    }

    /// Runs a call or a loop. If that is what ran into the limit, the code after it goes on, and this
    /// returns `None`. If the same code does so again, the call or loop around it is given up.
    pub(super) fn bounded<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let start = self.steps;
        let result = work(self);
        let is_to_blame = self.steps - start > MAX_IDLE_STEPS / 2;
        if matches!(self.stop, Some(Stop::Limit))
            && is_to_blame
            && !self.is_exhausted()
            && self.given_up.insert(span)
        {
            self.recover(span);
            return None;
        }
        Some(result)
    }

    /// Goes on after code that has stopped, for whatever reason.
    pub(super) fn recover(&mut self, span: Span) {
        if !matches!(self.stop.take(), Some(Stop::Limit)) {
            return;
        }
        self.start_afresh();
        if self.is_exhausted() {
            self.warn(span, Exhausted.to_string());
        } else {
            self.warn(
                span,
                format!("this code is past the limit of {MAX_IDLE_STEPS} steps for one call or loop"),
            );
        }
    }

    /// Reports each kind of limit once, at the first place.
    pub(super) fn warn(&mut self, span: Span, message: String) {
        if !self.reading.warnings.iter().any(|warning| warning.message == message) {
            self.reading.warnings.push(ReadError { span, message });
        }
    }

    pub(super) fn raise(&mut self, class: &str) {
        self.stop.get_or_insert_with(|| Stop::Raise(Some(class.into())));
    }
}
