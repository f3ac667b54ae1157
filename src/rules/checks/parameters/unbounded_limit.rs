//! Finds a page size that has no maximum. See `rules/parameters/unbounded-limit.yaml`.

use super::{is_numeric, lists_values, paging::is_page_size, stated_bounds::declared_bound};
use crate::{
    document::Node,
    model::Parameter,
    rules::{Context, Problem, Rule},
    text::{claims::Side, phrases},
};

/// A default of this many results fills a model's context without being asked to.
const LARGE_DEFAULT: f64 = 500.0;
/// The fraction of the rule's points that is lost unless the default is large.
const COST_IF_DEFAULT_IS_SMALL: f64 = 0.5;

pub(super) struct UnboundedLimit;

impl Rule for UnboundedLimit {
    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        let schema = parameter.schema();
        if !is_page_size(parameter.name()) || !is_numeric(schema) || lists_values(schema) {
            return;
        }
        let is_bounded = ["maximum", "exclusiveMaximum"]
            .iter()
            .any(|keyword| declared_bound(schema, keyword).is_some())
            || context.claims().any(|claims| claims.bounds().iter().any(|bound| bound.side == Side::Upper));
        // "Limit in km/h" is no page size.
        let has_unit = || context.claims().any(|claims| phrases::starts_with(claims.text, &["limit in"]));
        if is_bounded || has_unit() {
            return;
        }
        let message = format!("{} is a page size with no maximum", context.label());
        let default = schema.node.get("default").and_then(Node::as_f64);
        // An API caps its pages itself, so a small default is all that a model needs.
        if context.format().is_api_reference() && default.is_some_and(|default| default < LARGE_DEFAULT) {
            return;
        }
        context.report(match default.filter(|&default| default >= LARGE_DEFAULT) {
            Some(default) => {
                Problem::new(format!("{message}, and its default of {default} can flood the context"))
            }
            None => Problem::new(message).points_fraction(COST_IF_DEFAULT_IS_SMALL),
        });
    }
}
