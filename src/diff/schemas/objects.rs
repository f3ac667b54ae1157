//! Finds the edits of an object: its properties, which of them are required, and what other keys it allows.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    comparison::{Comparer, Flow, Pair, Step},
    contents::{fingerprint_text, held_by},
    view::{Alternative, Keyword, conjunction},
};
use crate::{
    diff::{
        canonical::{canonical, text_of},
        change::{Edit, Impact},
        logic::{Formula, Kinds},
        matching::Matching,
        side::{NEW, OLD, other_side},
    },
    document::{Kind, Node},
    model::Schema,
    text::{
        display::{clip, code},
        words::lowercase_words,
    },
};

/// The keywords about the members that no property or pattern covers.
const REST: [&str; 2] = ["additionalProperties", "unevaluatedProperties"];
/// How similar two names must be to count as a rename, if there is no other evidence.
const MIN_NAME_SIMILARITY: f64 = 0.85;
/// Names are cut to this length before their similarity is computed.
const MAX_NAME_COMPARED: usize = 80;

struct Object<'a> {
    /// `allOf` may declare a property more than once.
    properties: BTreeMap<&'a str, Vec<Schema<'a>>>,
    required: BTreeMap<&'a str, Node<'a>>,
    patterns: BTreeMap<&'a str, Vec<Schema<'a>>>,
    rest: Vec<Keyword<'a>>,
}

impl<'a> Object<'a> {
    fn new(side: &Alternative<'a>) -> Self {
        let by_name = |keyword: &str| {
            let mut named: BTreeMap<&'a str, Vec<Schema<'a>>> = BTreeMap::new();
            for list in side.keywords(&[keyword]) {
                for (name, node) in list.value.entries() {
                    named.entry(name).or_default().push(list.holder.with_node(node));
                }
            }
            named
        };
        let names = side.keywords(&["required"]).into_iter().flat_map(|list| list.value.items());
        Self {
            properties: by_name("properties"),
            required: names.filter_map(|node| Some((node.as_str()?, node))).collect(),
            patterns: by_name("patternProperties"),
            rest: side.keywords(&REST),
        }
    }

    fn node(&self, name: &str) -> Option<Node<'a>> {
        self.properties.get(name).map(|schemas| schemas[0].node).or(self.required.get(name).copied())
    }

    /// The keyword that forbids undeclared keys, if the object has one.
    fn closing(&self) -> Option<Keyword<'a>> {
        self.rest.iter().copied().find(|rest| rest.value.scalar() == Some("false"))
    }
}

/// A property that only one side declares.
#[derive(Clone, Copy)]
struct Unpaired<'o, 'a> {
    name: &'a str,
    schemas: &'o [Schema<'a>],
    is_required: bool,
}

impl Unpaired<'_, '_> {
    fn description(self) -> Option<String> {
        let text = text_of(self.schemas[0].node.get("description")?);
        if text.is_empty() { None } else { Some(text) }
    }
}

impl<'c, 'a> Comparer<'c, 'a> {
    pub(super) fn compare_objects(&mut self, pair: Pair<'c, 'a>) {
        let pair = Pair { kinds: Kinds::OBJECT, ..pair };
        let objects = pair.sides.map(Object::new);
        let [old, new] = &objects;
        for (&name, schemas) in &old.properties {
            if let Some(others) = new.properties.get(name) {
                self.descend(pair, Step::Property(name), [schemas.clone(), others.clone()]);
            }
        }
        let mut unpaired = Matching::new(self.unpaired(&objects, 0), self.unpaired(&objects, 1));
        self.find_renames(&mut unpaired);
        for &(old, new) in &unpaired.pairs {
            self.report_rename(pair, &objects, [old, new]);
        }
        for &property in &unpaired.old {
            self.report_unpaired(pair, &objects, OLD, property);
        }
        for &property in &unpaired.new {
            self.report_unpaired(pair, &objects, NEW, property);
        }
        let paired = unpaired.pairs.iter().flat_map(|(old, new)| [old, new]);
        let reported: BTreeSet<&str> =
            paired.chain(&unpaired.old).chain(&unpaired.new).map(|property| property.name).collect();
        self.compare_required(pair, &objects, &reported);
        self.compare_rest(pair, &objects, &reported);
        // A parameter may also be declared in a schema that applies only if a condition holds.
        let [before, after] = pair.sides.map(|side| {
            let schemas = held_by(side.keywords(&["then", "else", "dependentSchemas"]));
            schemas
                .into_iter()
                .flat_map(|schema| schema.node.entries_at("properties"))
                .collect::<BTreeMap<&str, Node<'a>>>()
        });
        let is_declared = |name: &str| {
            after.contains_key(name) || objects.iter().any(|object| object.properties.contains_key(name))
        };
        self.report_removed_parameters(
            before.iter().map(|(&name, &node)| (name, node)).filter(|(name, _)| !is_declared(name)),
        );
    }

    /// Reports parameters that were removed together with the schema that declared them.
    pub(super) fn report_removed_parameters(
        &mut self,
        parameters: impl Iterator<Item = (&'a str, Node<'a>)>,
    ) {
        let mut seen: BTreeSet<&str> = BTreeSet::new();
        for (name, node) in parameters {
            if self.flow == Flow::Input && node.scalar() != Some("false") && seen.insert(name) {
                let edit =
                    Edit::new("parameter-removed", Impact::Breaking, "was removed", [Some(node), None]);
                self.report(edit, Formula::FALSE).member = Some(name);
            }
        }
    }

    /// The properties that this side declares and the other side does not.
    fn unpaired<'o>(&mut self, objects: &'o [Object<'a>; 2], side: usize) -> Vec<Unpaired<'o, 'a>> {
        // If this side has one object and the other side has several, a property may be in any of those.
        let has_one_object = self.views[side].of_kind(Kinds::OBJECT).nth(1).is_none();
        let mut elsewhere: BTreeSet<&str> = BTreeSet::new();
        if has_one_object {
            let others = self.views[other_side(side)].of_kind(Kinds::OBJECT);
            elsewhere.extend(others.flat_map(Alternative::properties).map(|(name, _)| name));
        }
        let mut unpaired: Vec<Unpaired<'o, 'a>> = Vec::new();
        for (&name, schemas) in &objects[side].properties {
            if !objects[other_side(side)].properties.contains_key(name) && !elsewhere.contains(name) {
                unpaired.push(Unpaired {
                    name,
                    schemas,
                    is_required: objects[side].required.contains_key(name),
                });
            }
        }
        unpaired
    }

    fn find_renames(&mut self, unpaired: &mut Matching<Unpaired<'_, 'a>>) {
        let is_sole_edit = unpaired.old.len() == 1 && unpaired.new.len() == 1;
        unpaired.by_unique(|property| Some(lowercase_words(property.name).concat()));
        let mut have_same_meaning = |old: Unpaired<'_, 'a>, new: Unpaired<'_, 'a>| {
            conjunction(self.logic, old.schemas) == conjunction(self.logic, new.schemas)
        };
        unpaired.by_unique_if(Unpaired::description, &mut have_same_meaning);
        if is_sole_edit {
            unpaired.by_unique_if(
                |_| Some(()),
                |old, new| {
                    let [old_name, new_name] = [old.name, new.name].map(|name| clip(name, MAX_NAME_COMPARED));
                    let is_alike = strsim::jaro_winkler(&old_name, &new_name) >= MIN_NAME_SIMILARITY;
                    let are_required = old.is_required && new.is_required;
                    let are_undescribed = old.description().is_none() && new.description().is_none();
                    are_undescribed && (is_alike || are_required) && have_same_meaning(old, new)
                },
            );
        }
    }

    fn report_rename(&mut self, pair: Pair<'c, 'a>, objects: &[Object<'a>; 2], sides: [Unpaired<'_, 'a>; 2]) {
        let [old, new] = sides;
        let [old_formula, new_formula] = sides.map(|side| conjunction(self.logic, side.schemas));
        let is_edited = old.is_required != new.is_required
            || old.description() != new.description()
            || old_formula != new_formula;
        let predicate = format!(
            "was renamed to {}{}",
            code(new.name),
            if is_edited { ", and its definition changed" } else { "" }
        );
        let kind = if self.flow == Flow::Input { "parameter-renamed" } else { "property-renamed" };
        let edit = Edit::new(kind, Impact::Breaking, predicate, sides.map(|side| Some(side.schemas[0].node)));
        let [sent, expected] = self.flow.order(sides);
        let unknown = self.refused_as_undeclared(objects, sent.name);
        let [has_sent, has_expected] =
            [sent, expected].map(|side| self.logic.with_member(side.name, Formula::TRUE));
        let missing =
            if expected.is_required { self.logic.all([has_sent, !has_expected]) } else { Formula::FALSE };
        let at_risk = self.logic.any([unknown, missing]);
        self.report_in(
            pair,
            edit.with_detail(format!("{} {} {}", new.name, new.is_required, fingerprint_text(new.schemas))),
            Some(old.name),
            at_risk,
        );
    }

    fn report_unpaired(
        &mut self,
        pair: Pair<'c, 'a>,
        objects: &[Object<'a>; 2],
        side: usize,
        property: Unpaired<'_, 'a>,
    ) {
        let Unpaired { name, schemas, is_required } = property;
        let schema = conjunction(self.logic, schemas);
        let is_forbidden = self.logic.kinds(schema) == Kinds::NONE;
        let is_newly_required = is_required && !objects[other_side(side)].required.contains_key(name);
        let (kind, impact, predicate) = match (self.flow, side) {
            (_, OLD) if is_forbidden => ("type-widened", Impact::Safe, "is no longer forbidden by name"),
            (_, _) if is_forbidden => ("type-narrowed", Impact::Safe, "is now forbidden by name"),
            (Flow::Input, OLD) => ("parameter-removed", Impact::Breaking, "was removed"),
            (Flow::Input, _) if is_newly_required => {
                ("required-parameter-added", Impact::Safe, "is new, and required")
            }
            (Flow::Input, _) if is_required => ("parameter-added", Impact::Safe, "is now declared"),
            (Flow::Input, _) => ("parameter-added", Impact::Safe, "is new, and optional"),
            (Flow::Output, OLD) => ("property-removed", Impact::Safe, "was removed"),
            (Flow::Output, _) => ("property-added", Impact::Safe, "is new"),
        };
        let is_declaring = self.views[OLD].is_declaring || !objects[OLD].properties.is_empty();
        let is_exempt = self.flow == Flow::Input
            && is_declaring
            && !is_required
            && !self.invites_other_keys(&objects[OLD]);
        let at_risk = if self.flow.is_sender(side) {
            self.refused_as_undeclared(objects, name)
        } else if is_newly_required {
            !self.logic.with_member(name, Formula::TRUE)
        } else if is_exempt {
            Formula::FALSE
        } else {
            self.logic.with_member(name, !schema)
        };
        let detail =
            if side == NEW && at_risk != Formula::FALSE { fingerprint_text(schemas) } else { String::new() };
        let mut nodes = [None; 2];
        nodes[side] = Some(schemas[0].node);
        let mut edit = Edit::new(kind, impact, predicate, nodes).with_detail(detail);
        if kind == "parameter-added"
            && !is_required
            && let Some(default) = effective_default(schemas)
        {
            let shown = code(&default.to_json());
            edit.impact = Impact::Risky;
            edit.predicate =
                format!("is new, and its default {shown} now applies to calls that leave it out");
            edit.detail += &canonical(default);
        }
        self.report_in(pair, edit, Some(name), at_risk).suffix_if_breaking = match kind {
            "parameter-added" => ", but that key could already be sent with other values",
            "property-added" => ", and the old schema did not allow it",
            _ => "",
        };
    }

    /// Whether the object has a schema for keys that it does not name. Callers are then expected to send such
    /// keys.
    fn invites_other_keys(&mut self, object: &Object<'a>) -> bool {
        let constrains =
            |rest: &Keyword<'a>| ![Formula::TRUE, Formula::FALSE].contains(&self.logic.schema(rest.schema()));
        !object.patterns.is_empty() || object.rest.iter().any(constrains)
    }

    /// A formula for the objects that the receiver refuses because of this member, which it does not declare.
    fn refused_as_undeclared(&mut self, objects: &[Object<'a>; 2], name: &str) -> Formula {
        let receiver = self.flow.receiver(objects.each_ref());
        let key = self.logic.values.string(name);
        let is_matched = |source: &&str| {
            let pattern = self.logic.matching(source);
            self.logic.fits(pattern, key)
        };
        let matched: Vec<&str> = receiver.patterns.keys().copied().filter(is_matched).collect();
        let mut schemas: Vec<Schema<'a>> =
            matched.iter().flat_map(|source| &receiver.patterns[source]).copied().collect();
        if matched.is_empty() {
            schemas.extend(receiver.rest.iter().map(|rest| rest.schema()));
        }
        match conjunction(self.logic, &schemas) {
            Formula::TRUE => Formula::FALSE,
            allowed => self.logic.with_member(name, !allowed),
        }
    }

    fn compare_required(&mut self, pair: Pair<'c, 'a>, objects: &[Object<'a>; 2], reported: &BTreeSet<&str>) {
        for side in [OLD, NEW] {
            let (kind, predicate) = match side {
                OLD => ("required-removed", "is no longer required"),
                _ => ("required-added", "is now required"),
            };
            for &name in objects[side].required.keys() {
                if objects[other_side(side)].required.contains_key(name) || reported.contains(name) {
                    continue;
                }
                let at_risk = if self.flow.is_sender(side) {
                    Formula::FALSE
                } else {
                    !self.logic.with_member(name, Formula::TRUE)
                };
                let nodes = objects.each_ref().map(|object| object.node(name));
                self.report_in(pair, Edit::new(kind, Impact::Safe, predicate, nodes), Some(name), at_risk);
            }
        }
    }

    /// Compares the schemas for the members that `properties` does not name.
    fn compare_rest(&mut self, pair: Pair<'c, 'a>, objects: &[Object<'a>; 2], reported: &BTreeSet<&str>) {
        let [old, new] = objects;
        if old.patterns.keys().eq(new.patterns.keys()) {
            for (source, schemas) in &old.patterns {
                let names = self.logic.matching(source);
                self.descend(pair, Step::Member(names), [schemas.clone(), new.patterns[source].clone()]);
            }
        } else {
            self.compare_as_condition(pair, pair.sides.map(|side| side.keywords(&["patternProperties"])));
        }
        if old.rest.is_empty() && new.rest.is_empty() {
            return;
        }
        let named =
            old.properties.keys().chain(reported).map(|name| self.logic.values.string(name)).collect();
        let mut known = vec![self.logic.among(named)];
        for source in old.patterns.keys().chain(new.patterns.keys()) {
            known.push(self.logic.matching(source));
        }
        let step = Step::Member(!self.logic.any(known));
        let nodes = objects
            .each_ref()
            .map(|object| object.closing().or(object.rest.first().copied()).map(|rest| rest.value));
        let edit = match objects.each_ref().map(|object| object.closing().is_some()) {
            [true, true] => return,
            [false, false] => {
                return self.descend(
                    pair,
                    step,
                    objects.each_ref().map(|object| object.rest.iter().map(|rest| rest.schema()).collect()),
                );
            }
            [false, true] => {
                let impact = if self.flow == Flow::Input { Impact::Risky } else { Impact::Safe };
                Edit::new("object-closed", impact, "no longer allows undeclared keys", nodes)
            }
            [true, false] => Edit::new("object-opened", Impact::Safe, "now allows undeclared keys", nodes),
        };
        let is_receiver_closed = self.flow.receiver(objects.each_ref()).closing().is_some();
        let at_risk =
            if is_receiver_closed { step.containing(self.logic, Formula::TRUE) } else { Formula::FALSE };
        self.report_in(pair, edit, None, at_risk);
    }
}

/// Returns the default, unless it is a value that usually leaves a feature off: `null`, `false`, zero or
/// empty.
fn effective_default<'a>(schemas: &[Schema<'a>]) -> Option<Node<'a>> {
    let default = schemas.iter().find_map(|schema| schema.find("default"))?;
    let is_off = match default.kind() {
        Kind::Null => true,
        Kind::Boolean => !default.is_true(),
        Kind::Number => default.as_f64() == Some(0.0),
        Kind::String => default.as_str() == Some(""),
        Kind::Array | Kind::Object => default.items().len() + default.entries().len() == 0,
    };
    (!is_off).then_some(default)
}
