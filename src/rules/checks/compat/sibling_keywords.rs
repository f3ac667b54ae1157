//! Finds keywords beside `anyOf` or `$ref` that a client refuses there.
//! See `rules/compat/sibling-keywords.yaml`.

use indexmap::IndexSet;

use crate::{
    document::{Kind, Node},
    model::{Mode, Schema, Tool},
    rules::{Context, Problem, Rule},
    text::display::{code, listed},
};

/// Many references can lead to one huge union, so only this many of its branches are compared.
const MAX_COMPARED_BRANCHES: usize = 500;

pub(super) struct SiblingKeywords;

impl Rule for SiblingKeywords {
    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        // `root-combinator` reports a union at the root.
        if !context.has_limits() || schema.is_root() {
            return;
        }
        let help = "Move what stands beside `anyOf` into each branch. \
                    For an optional value, write its one type and leave it out of `required`.";
        check_siblings(schema, "anyOf", "any-of", help, context);
        let help = "Move what stands beside `$ref` into the definition, or write the definition out here.";
        if !context.subject.tool.is_some_and(Tool::has_inlined_references) {
            check_siblings(schema, "$ref", "ref", help, context);
        }
        check_all_of(schema, context);
        check_repeated(schema, context);
    }
}

/// Reports the keywords that a client refuses beside `main_keyword`.
fn check_siblings(
    schema: Schema<'_>,
    main_keyword: &str,
    case: &'static str,
    help: &str,
    context: &mut Context<'_>,
) {
    // Gemini's schema format uses `null` for a keyword that is not set.
    let skips_null = context.subject.tool.is_some_and(|tool| tool.mode() == Mode::Subset);
    let keywords = schema
        .node
        .entries()
        .filter(|(_, value)| !skips_null || value.kind() != Kind::Null)
        .map(|(keyword, _)| keyword);
    if !keywords.clone().any(|keyword| keyword == main_keyword) {
        return;
    }
    for applied in context.limits_for_case(case) {
        let siblings: Vec<&str> = keywords
            .clone()
            .filter(|&keyword| keyword != main_keyword && applied.limit.refuses(keyword))
            .collect();
        if !siblings.is_empty() {
            let names = listed(siblings.iter().copied().map(code));
            let message = format!("{} has {names} beside `{main_keyword}`", context.label());
            context.report(Problem::new(message).help(help).places(siblings).only_breaks_limits([applied]));
        }
    }
}

/// Reports an `allOf` of several schemas, if one of them is itself a reference or a combinator.
fn check_all_of(schema: Schema<'_>, context: &mut Context<'_>) {
    let Some(branches) = schema.node.get("allOf") else { return };
    let is_composed = |branch: Node<'_>| ["$ref", "anyOf", "allOf"].iter().any(|keyword| branch.has(keyword));
    if branches.items().len() > 1 && branches.items().any(is_composed) {
        context.report_if_limits_broken(context.limits_for_case("all-of"), |context| {
            let label = context.label();
            let message =
                format!("the `allOf` of {label} joins a reference or a combinator to another schema");
            Problem::new(message).at(branches).help("Merge the branches into one schema.")
        });
    }
}

/// Reports the keywords that a schema has in common with a branch of its `anyOf`, or with the target of its `$ref`.
fn check_repeated(schema: Schema<'_>, context: &mut Context<'_>) {
    for applied in context.limits_for_case("repeated") {
        let target = schema.target().map(|target| target.node);
        let in_target =
            target.into_iter().flat_map(|target| [target].into_iter().chain(target.items_at("anyOf")));
        let inner = schema.node.items_at("anyOf").chain(in_target).take(MAX_COMPARED_BRANCHES);
        let keywords = inner.flat_map(Node::entries).map(|(keyword, _)| keyword);
        let repeated: IndexSet<&str> =
            keywords.filter(|keyword| schema.node.has(keyword) && applied.limit.refuses(keyword)).collect();
        if !repeated.is_empty() {
            let names = listed(repeated.iter().copied().map(code));
            let message =
                format!("{} has {names} both itself and in a branch or definition", context.label());
            let problem = Problem::new(message).help("Keep each keyword in only one of the two places.");
            context.report(problem.places(repeated).only_breaks_limits([applied]));
        }
    }
}
