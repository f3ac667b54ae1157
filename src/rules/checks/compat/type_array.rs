//! Finds a `type` that is a list, which some clients refuse. See `rules/compat/type-array.yaml`.

use crate::{
    document::Node,
    model::{Schema, Severity},
    rules::{Context, Problem, Rule},
    text::display::code,
};

pub(super) struct TypeArray;

impl Rule for TypeArray {
    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        // The loader also makes a list from OpenAPI's `nullable`, but a converter can write that in whatever way its
        // client needs. So such a list counts only if the user has named a converter, which has made its choice.
        let is_served = |types: &Node<'_>| {
            types.written().is_array() || (types.is_array() && context.subject.server.converter.is_exact())
        };
        let Some(types) = schema.node.get("type").filter(is_served) else { return };
        let loses_null = types.items().len() > 2 && schema.is_nullable();
        // An API has too many sound nullable values to note each for a limit that may no longer hold.
        let is_only_nullable =
            context.format().is_converted() && types.items().len() == 2 && schema.is_nullable();
        let is_worth_a_note = types.written().is_array() && !is_only_nullable;
        let broken = context
            .limits_for_case("any")
            .chain(context.limits_for_case("several-and-null").filter(|_| loses_null))
            .filter(|applied| is_worth_a_note || applied.breach().severity > Severity::Info);
        context.report_if_limits_broken(broken, |context| {
            Problem::new(format!("the type of {} is the list {}", context.label(), code(&types.to_json())))
                .at(types)
        });
    }
}
