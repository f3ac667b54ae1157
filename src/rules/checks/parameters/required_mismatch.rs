//! Finds a `required` list that disagrees with a default or a description.
//! See `rules/parameters/required-mismatch.yaml`.

use smallvec::smallvec;

use rustc_hash::FxHashSet;

use super::{essential, prose_node};
use crate::{
    document::Node,
    model::{Parameter, Schema},
    rules::{Context, Problem, Rule},
    text::{
        claims::{Claims, Presence},
        display::{code, quote},
        lexicon::parameters::CONFIRMATIONS,
    },
};

pub(super) struct RequiredMismatch;

impl Rule for RequiredMismatch {
    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        let Some(site) = context.subject.site else { return };
        let Some(required) = schema.node.get("required") else { return };
        let is_strict = context.requires_every_property();
        // The purpose of a conditional schema is to require what is otherwise optional.
        let is_conditional = matches!(site.keyword, "then" | "else" | "dependentSchemas" | "dependencies");
        if is_strict || is_conditional || !site.declares_parameters {
            return;
        }
        let parts = if site.is_whole() { schema.parts(&["allOf"]) } else { smallvec![schema] };
        let mut seen: FxHashSet<&str> = FxHashSet::default();
        for entry in required.items() {
            let Some(name) = entry.as_str() else { continue };
            if !seen.insert(name) {
                continue;
            }
            let Some(node) = parts.iter().find_map(|part| part.node.get("properties")?.get(name)) else {
                continue;
            };
            let documented = match context.subject.tool {
                Some(tool) if site.depth == 0 => context.analysis.wording(tool).documentation(name),
                _ => None,
            };
            let Some(sign) = sign_of_optional(schema.with_node(node), documented) else { continue };
            let path = site.path_to(name);
            let message = format!("{} is required, but {}", context.subject.label_at(&path), sign.text);
            // A required parameter may have a default on purpose. Authors of an API give one to fill in the
            // form on its documentation page. A confirmation, such as `confirm`, is required so that the
            // caller has to pass it explicitly.
            let is_confirmation = CONFIRMATIONS.iter().any(|start| name.starts_with(start));
            let is_deliberate = sign.is_default && (context.format().is_api_reference() || is_confirmation);
            let problem = Problem::new(message).at(entry).path(path);
            context.report(if is_deliberate { problem.info_if(true).points_fraction(0.0) } else { problem });
        }
    }

    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        if parameter.is_required() {
            return;
        }
        let says_required = context.claims().next().is_some_and(Claims::says_required);
        let (label, name) = (|| context.label(), || code(parameter.name()));
        let problem = if says_required {
            // A shared definition may describe a whole resource, while an update sends only some of its fields.
            let may_be_partial = context.format().shares_definitions();
            Problem::new(format!("{} is described as required, but `required` does not list it", label()))
                .at(prose_node(parameter))
                .help(format!("Add {} to `required`, or say in the description when it is needed.", name()))
                .info_if(may_be_partial)
                .points_fraction(if may_be_partial { 0.0 } else { 1.0 })
        } else if let Some(role) = essential::role(parameter, context) {
            Problem::new(format!("{} {}, but `required` does not list it", label(), role.text))
                .info_if(!role.is_certain)
                .help(format!("Add {} to `required`, or say what happens without it.", name()))
        } else {
            return;
        };
        if context.subject.site.is_some_and(|site| !site.may_be_required_elsewhere()) {
            context.report(problem);
        }
    }
}

/// Something that says that a property may be left out.
struct SignOfOptional {
    /// The end of the message, such as "has the default `10`".
    text: String,
    /// Whether the sign is a default, in the schema or in the description.
    is_default: bool,
}

/// `documented` is what the tool's description says of the property, as under `Args:`.
fn sign_of_optional(property: Schema<'_>, documented: Option<&str>) -> Option<SignOfOptional> {
    // If only one value is possible, as for the tag of a union, a default just repeats that value.
    let is_fixed = || property.node.has("const") || property.node.items_at("enum").count() == 1;
    if let Some(default) = property.node.get("default")
        && !is_fixed()
    {
        let text = format!("has the default {}", code(&default.to_json()));
        return Some(SignOfOptional { text, is_default: true });
    }
    let description = property.node.get("description").and_then(Node::as_str).or(documented)?;
    let (phrase, is_default) = match Claims::new(description, "").presence()? {
        Presence::Required => return None,
        Presence::Optional(phrase) => (phrase, false),
        Presence::Defaulted(phrase) => (phrase, true),
    };
    // If the property takes `null`, "optional" may only mean that `null` is allowed.
    let takes_null = property.branches().iter().any(|branch| branch.is_nullable());
    if takes_null || is_fixed() {
        return None;
    }
    Some(SignOfOptional { text: format!("its description says {}", quote(phrase)), is_default })
}
