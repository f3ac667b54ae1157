use rustc_hash::FxHashSet;

use crate::{
    document::Node,
    model::{Parameter, Schema},
    rules::{Context, Problem, Rule},
    text::{
        display::{code, quote},
        lexicon::WordList,
        optionality::{says_optional, says_required},
    },
};

const PROGRAMS: WordList = WordList("sql statement script expression");

pub(super) struct RequiredMismatch;

impl Rule for RequiredMismatch {
    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        let Some((site, required)) = context.subject.site.zip(schema.node.get("required")) else { return };
        // A strict mode has every property in `required`, whether or not it is needed.
        let is_strict = context
            .selection
            .limits("optional-property")
            .iter()
            .any(|applied| applied.holds_for(context.subject));
        // A condition requires what is otherwise optional.
        if is_strict
            || !site.declares_parameters
            || matches!(site.keyword, "then" | "else" | "dependentSchemas" | "dependencies")
        {
            return;
        }
        let parts = if site.is_whole() { schema.parts(&["allOf"]) } else { vec![schema] };
        let mut seen: FxHashSet<&str> = FxHashSet::default();
        let names = required.items().filter_map(|entry| Some((entry.as_str()?, entry)));
        for (name, entry) in names.filter(|(name, _)| seen.insert(name)) {
            let Some(node) = parts.iter().find_map(|part| part.node.get("properties")?.get(name)) else {
                continue;
            };
            let documented = context
                .subject
                .tool
                .filter(|_| site.depth == 0)
                .and_then(|tool| context.analysis.wording(tool).documentation(name));
            if let Some((fault, is_default)) = sign_of_optional(schema.with_node(node), documented) {
                let path = site.path_to(name);
                let message = format!("{} is required, but {fault}", context.subject.label_at(&path));
                // OpenAPI's authors give a default to fill the form on a documentation page.
                // A guard is meant to be passed on purpose.
                let is_meant = is_default && (context.is_openapi() || name.starts_with("confirm"));
                context.report(Problem::new(message).at(entry).path(path).info_if(is_meant));
            }
        }
    }

    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        if is_indispensable(parameter, context) {
            let message =
                format!("{} is what the tool runs, but `required` does not list it", context.label());
            context
                .report(Problem::new(message).help(format!("Add {} to `required`.", code(parameter.name()))));
        }
        let Some(described) = context.described.filter(|_| !parameter.is_required()) else { return };
        if says_required(described.text)
            && context.subject.site.is_some_and(|site| !site.may_be_required_elsewhere())
        {
            let message =
                format!("{} is described as required, but `required` does not list it", context.label());
            let help = format!(
                "Add {} to `required`, or say in the description when it is needed.",
                code(parameter.name())
            );
            // A shared component may be the whole of a resource, of which an update sends only part.
            context.report(Problem::new(message).at(described.node).help(help).info_if(context.is_openapi()));
        }
    }
}

/// Whether it is left optional, though it is the tool's only parameter and a call without it has nothing to do.
fn is_indispensable(parameter: Parameter<'_>, context: &Context<'_>) -> bool {
    !parameter.is_required()
        && parameter.depth() == 1
        && PROGRAMS.contains(parameter.name())
        && parameter.tool().properties().len() == 1
        && !parameter.schema().node.has("default")
        && context.described.is_none_or(|described| says_optional(described.text).is_none())
        && context.subject.site.is_some_and(|site| !site.may_be_required_elsewhere())
}

/// What shows that the property may be left out, and whether that is a default.
fn sign_of_optional(property: Schema<'_>, documented: Option<&str>) -> Option<(String, bool)> {
    // With one possible value the default only repeats it, as in the tag of a union.
    let is_fixed = || property.node.has("const") || property.node.items_at("enum").count() == 1;
    if let Some(default) = property.node.get("default").filter(|_| !is_fixed()) {
        return Some((format!("has the default {}", code(&default.to_json())), true));
    }
    let text = property.node.get("description").and_then(Node::as_str).or(documented)?;
    let (phrase, is_default) = says_optional(text)?;
    // "Optional" may then mean that `null` will do.
    let takes_null = property.branches().iter().any(|branch| branch.is_nullable());
    (!takes_null && !is_fixed()).then(|| (format!("its description says {}", quote(phrase)), is_default))
}
