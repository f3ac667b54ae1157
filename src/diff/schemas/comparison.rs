//! Compares the old and the new schemas of one value. The result lists the edits at that value, and the
//! values inside it that differ too.

use std::{cell::Cell, hash::BuildHasher, rc::Rc};

use rustc_hash::FxBuildHasher;

use super::view::{Alternative, View};
use crate::{
    diff::{
        change::Edit,
        logic::{Answer, Exemptions, Formula, Kinds, Logic, MIN_WIDE_SIZE, Role, Term},
        sameness::Sameness,
        side::{NEW, OLD},
    },
    document::Node,
    model::Schema,
    text::display::clip,
};

const MAX_NAME_SHOWN: usize = 200;

/// The direction in which a value travels. Old callers send inputs to the new server, and the new server
/// sends outputs to old callers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::diff) enum Flow {
    Input,
    Output,
}

impl Flow {
    /// Reorders `[old, new]` as `[sender, receiver]`.
    pub(super) fn order<T>(self, [old, new]: [T; 2]) -> [T; 2] {
        if self == Self::Input { [old, new] } else { [new, old] }
    }

    pub(super) fn sender<T>(self, old_and_new: [T; 2]) -> T {
        let [sender, _] = self.order(old_and_new);
        sender
    }

    pub(super) fn receiver<T>(self, old_and_new: [T; 2]) -> T {
        let [_, receiver] = self.order(old_and_new);
        receiver
    }

    /// Whether this side, `OLD` or `NEW`, sends the value.
    pub(super) fn is_sender(self, side: usize) -> bool {
        self.sender([OLD, NEW]) == side
    }

    pub(super) fn exemptions(self) -> Exemptions {
        if self == Self::Input { Exemptions::NewPropertiesAndClosing } else { Exemptions::None }
    }
}

/// One step of a path, from an object or array to a value inside it.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Property(&'a str),
    /// Any member whose name satisfies the formula.
    Member(Formula),
    Item(usize),
    ItemsFrom(usize),
}

impl Step<'_> {
    /// A formula for an object or array whose value at this step satisfies `inner`.
    pub(super) fn containing(self, logic: &mut Logic<'_>, inner: Formula) -> Formula {
        let (kind, demand) = match self {
            Self::Property(name) => return logic.with_member(name, inner),
            Self::Member(names) => (Kinds::OBJECT, !logic.every_member(names, !inner, Role::Undeclared)),
            Self::Item(index) => (Kinds::ARRAY, !logic.store(Term::Item(index, !inner))),
            Self::ItemsFrom(from) => (Kinds::ARRAY, !logic.every_item(from, !inner)),
        };
        let kind = logic.of_kind(kind);
        logic.all([kind, demand])
    }

    pub(super) fn append_to(self, path: &str) -> String {
        let dot = if path.is_empty() { "" } else { "." };
        match self {
            Self::Property(name) => format!("{path}{dot}{}", clip(name, MAX_NAME_SHOWN)),
            Self::Member(_) => format!("{path}{dot}*"),
            Self::Item(index) => format!("{path}[{index}]"),
            Self::ItemsFrom(_) => format!("{path}[]"),
        }
    }
}

/// Names an alternative.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Label {
    /// The text that goes into fingerprints, so rewording it changes them.
    pub(super) detail: Rc<str>,
    /// The text for messages.
    pub(super) shown: Rc<str>,
}

/// The alternative that an edit is in, where a value has several alternatives of the same kind.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Branch {
    pub(super) label: Label,
    /// Whether a `discriminator` selects this alternative, whatever the other alternatives would accept.
    pub(super) is_selected: bool,
}

/// A property or item whose old and new schemas differ.
pub(super) struct Inner<'a> {
    pub(super) step: Step<'a>,
    pub(super) step_hash: u64,
    /// The index of this value's comparison, once that is made. It is cached because every operation that
    /// shares the value looks it up.
    pub(super) comparison: Cell<Option<usize>>,
    /// The formula for the sender's alternative that contains this value.
    pub(super) guard: Formula,
    /// Whether the receiver has no other alternative that could accept the outer value instead.
    pub(super) is_only_way: bool,
    pub(super) branch: Option<Branch>,
    pub(super) schemas: [Vec<Schema<'a>>; 2],
}

pub(super) struct SchemaEdit<'a> {
    pub(super) edit: Edit<'a>,
    /// The property that the edit is about. It is `None` for an edit of the value itself.
    pub(super) member: Option<&'a str>,
    /// The values that the receiver may refuse because of this edit. `Formula::FALSE` means that there are
    /// none.
    pub(super) at_risk: Formula,
    /// Whether the edit is reported only if it is shown to be breaking.
    pub(super) is_reported_only_if_breaking: bool,
    /// Text to add to the message if the edit is shown to be breaking.
    pub(super) suffix_if_breaking: &'static str,
    /// Whether an unknown constraint of the sender may decide what the edit does.
    pub(super) is_in_doubt: bool,
    /// The alternative that the edit is in, if the value has several of that kind.
    pub(super) branch: Option<Branch>,
}

impl<'a> SchemaEdit<'a> {
    pub(super) fn new(edit: Edit<'a>, at_risk: Formula) -> Self {
        Self {
            edit,
            member: None,
            at_risk,
            is_reported_only_if_breaking: false,
            suffix_if_breaking: "",
            is_in_doubt: false,
            branch: None,
        }
    }
}

pub(super) struct Comparison<'a> {
    pub(super) sender: Formula,
    pub(super) receiver: Formula,
    pub(super) edits: Vec<SchemaEdit<'a>>,
    pub(super) inner: Vec<Inner<'a>>,
    /// Whether the same schemas may be reached by another path.
    pub(super) is_behind_reference: bool,
    /// Whether there are so many alternatives or inner values that making this comparison twice would be slow.
    pub(super) is_wide: bool,
}

/// An old alternative and the new one that took its place, for some kinds of value.
#[derive(Clone, Copy)]
pub(super) struct Pair<'v, 'a> {
    pub(super) sides: [&'v Alternative<'a>; 2],
    pub(super) kinds: Kinds,
}

/// Builds one `Comparison`. Its methods are spread over the files of this module, by the keywords that they
/// compare.
pub(super) struct Comparer<'c, 'a> {
    pub(super) logic: &'c mut Logic<'a>,
    pub(super) sameness: &'c mut Sameness,
    pub(super) flow: Flow,
    pub(super) views: [&'c View<'a>; 2],
    pub(super) edits: Vec<SchemaEdit<'a>>,
    pub(super) inner: Vec<Inner<'a>>,
}

impl<'a> Comparison<'a> {
    /// `is_arguments` marks the root of an input schema.
    pub(super) fn new(
        logic: &mut Logic<'a>,
        sameness: &mut Sameness,
        flow: Flow,
        schemas: &[Vec<Schema<'a>>; 2],
        is_arguments: bool,
    ) -> Self {
        let mut views = schemas.each_ref().map(|schemas| View::new(logic, schemas));
        if is_arguments && views[OLD].kinds().meets(Kinds::OBJECT) {
            as_arguments(logic, &mut views);
        }
        let mut comparer =
            Comparer { logic, sameness, flow, views: views.each_ref(), edits: Vec::new(), inner: Vec::new() };
        comparer.compare();
        comparer.leave_out_unknown();
        let Comparer { edits, mut inner, .. } = comparer;
        // A shared schema is named by the first path to it, which must not depend on the order of keys.
        inner.sort_by_cached_key(|inner| inner.step.append_to(""));
        let [sender, receiver] = flow.order(views.each_ref().map(|view| view.formula));
        let mut parts =
            views.iter().flat_map(|view| &view.alternatives).flat_map(|alternative| &alternative.parts);
        let is_behind_reference = parts.any(|part| part.node.has("$ref"));
        let is_wide =
            inner.len() >= MIN_WIDE_SIZE || views.iter().any(|view| view.alternatives.len() >= MIN_WIDE_SIZE);
        Self { sender, receiver, edits, inner, is_behind_reference, is_wide }
    }
}

/// Adjusts the views for the root of an input schema. Arguments are always an object. A tool that names no
/// parameters counts as declaring none, unless it has `additionalProperties`.
fn as_arguments<'a>(logic: &mut Logic<'a>, views: &mut [View<'a>; 2]) {
    let is_map = |alternative: &Alternative<'a>| {
        let takes_any = alternative
            .keywords(&["additionalProperties"])
            .iter()
            .any(|rest| rest.value.scalar() != Some("false"));
        takes_any && alternative.keywords(&["properties"]).is_empty()
    };
    let declares =
        if views[OLD].alternatives.iter().any(is_map) { Formula::TRUE } else { logic.store(Term::Declares) };
    let object = logic.of_kind(Kinds::OBJECT);
    for view in views {
        view.formula = logic.all([view.formula, object, declares]);
        view.is_declaring = declares != Formula::TRUE;
        for alternative in &mut view.alternatives {
            alternative.kinds = alternative.kinds & Kinds::OBJECT;
        }
    }
}

impl<'c, 'a> Comparer<'c, 'a> {
    fn compare(&mut self) {
        if self.compare_unfollowed_references() {
            return;
        }
        // If one side allows anything, all the constraints of the other side are reported as one edit.
        let pairs = if self.compare_with_anything() { Vec::new() } else { self.compare_alternatives() };
        for &pair in &pairs {
            self.compare_constraints(pair);
            if pair.kinds.meets(Kinds::OBJECT) {
                self.compare_objects(pair);
            }
            if pair.kinds.meets(Kinds::ARRAY) {
                self.compare_items(pair);
            }
        }
        self.compare_wording(&pairs);
    }

    fn compare_items(&mut self, pair: Pair<'c, 'a>) {
        let length =
            |holder: Schema<'a>| holder.assertion("prefixItems").map_or(0, |tuple| tuple.items().len());
        let lists = pair.sides.map(|side| side.keywords(&["prefixItems", "items"]));
        let longest = lists.iter().flatten().map(|list| length(list.holder)).max().unwrap_or(0);
        for index in 0..=longest {
            let schemas = lists.each_ref().map(|lists| {
                let at_index = lists.iter().filter_map(|list| match list.name {
                    "items" => (index >= length(list.holder)).then(|| list.schema()),
                    _ => Some(list.holder.with_node(list.value.child(&index.to_string())?)),
                });
                at_index.collect()
            });
            let step = if index < longest { Step::Item(index) } else { Step::ItemsFrom(index) };
            // If `maxItems` ends a tuple, the missing schema for later items does not mean that they can be
            // anything.
            let is_past_end = |side: &Alternative<'a>| {
                let limits = side.keywords(&["maxItems"]);
                longest > 0
                    && limits.iter().filter_map(|limit| limit.value.as_f64()).any(|max| max <= index as f64)
            };
            if !pair.sides.into_iter().any(is_past_end) {
                self.descend(pair, step, schemas);
            }
        }
    }

    /// Records an edit, and returns it so that the caller can set its other fields.
    pub(super) fn report(&mut self, mut edit: Edit<'a>, at_risk: Formula) -> &mut SchemaEdit<'a> {
        // The side that the edit is about may have no schema for this value. The edit then points at the
        // other side's schema.
        if edit.old.or(edit.new).is_none() {
            [edit.old, edit.new] = self.views.map(|view| view.node.map(Node::written));
        }
        self.edits.push_mut(SchemaEdit::new(edit, at_risk))
    }

    /// Records an edit within one pair of alternatives. Only values of the sender's alternative are at risk.
    pub(super) fn report_in(
        &mut self,
        pair: Pair<'c, 'a>,
        edit: Edit<'a>,
        member: Option<&'a str>,
        at_risk: Formula,
    ) -> &mut SchemaEdit<'a> {
        let parts = [self.flow.sender(pair.sides).guard(self.logic), self.logic.of_kind(pair.kinds), at_risk];
        let at_risk = self.logic.all(parts);
        let branch = self.branch(pair);
        let reported = self.report(edit, at_risk);
        reported.member = member;
        reported.branch = branch;
        reported
    }

    /// Records an inner value for the walk to visit, unless its schemas are unchanged.
    pub(super) fn descend(&mut self, pair: Pair<'c, 'a>, step: Step<'a>, schemas: [Vec<Schema<'a>>; 2]) {
        if !self.are_same(&schemas) {
            let guard = self.flow.sender(pair.sides).guard(self.logic);
            let branch = self.branch(pair);
            self.inner.push(Inner {
                step,
                step_hash: FxBuildHasher.hash_one(step.append_to("")),
                comparison: Cell::default(),
                guard,
                is_only_way: self.is_only(pair),
                branch,
                schemas,
            });
        }
    }

    /// Whether neither side has another alternative of the pair's kinds.
    pub(super) fn is_only(&self, pair: Pair<'c, 'a>) -> bool {
        self.views.iter().all(|view| view.of_kind(pair.kinds & !Kinds::NULL).nth(1).is_none())
    }

    pub(super) fn are_same(&mut self, [old, new]: &[Vec<Schema<'a>>; 2]) -> bool {
        old.len() == new.len() && old.iter().zip(new).all(|(&old, &new)| self.sameness.holds(old, new))
    }

    /// Whether some value may satisfy `values` and not `demand`. It is false only if that is proven
    /// impossible.
    pub(super) fn may_break(&mut self, values: Formula, demand: Formula) -> bool {
        self.logic.find(values, &[!demand], Exemptions::None) != Answer::Empty
    }
}
