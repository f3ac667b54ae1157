//! Finds an `enum` that lists a value twice. See `rules/schema/duplicate-enum-value.yaml`.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use crate::{
    document::{Kind, Node, edit::Edit},
    model::{Fix, Schema},
    rules::{Context, Problem, Rule},
    text::{
        display::{code, listed},
        lexicon::schema_mistakes::NUMERIC_TYPE_NAMES,
    },
};

pub(super) struct DuplicateEnumValue;

impl Rule for DuplicateEnumValue {
    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        let mut seen: FxHashSet<String> = FxHashSet::default();
        let mut repeats: Vec<Node<'_>> = Vec::new();
        for value in schema.node.items_at("enum") {
            // In JSON Schema, 1 and 1.0 are the same number.
            let is_new = seen.insert(value.to_json().trim_end_matches(".0").to_owned());
            if !is_new {
                repeats.push(value);
            }
        }
        let Some(&first) = repeats.first() else { return };
        let distinct: IndexSet<String> = repeats.iter().map(|value| code(&value.to_json())).collect();
        let message =
            format!("the enum of {} lists {} more than once", context.label(), listed(distinct.into_iter()));
        // The fingerprint of a shared OpenAPI schema's finding depends on the node, so that one stays at the repeat.
        let list = schema.node.get("enum").filter(|_| !context.format().shares_definitions());
        let problem = Problem::new(message).at(list.unwrap_or(first)).also_breaks_limits(context.limits());
        let is_appended_by_overlay =
            first.is_in_overlay() && schema.node.items_at("enum").any(|value| !value.is_in_overlay());
        context.report(if is_appended_by_overlay {
            problem.help("An overlay's `update` appends to a list. To replace the list, `remove` it in an earlier action.")
        } else {
            problem.fix(fix(schema, &repeats))
        });
    }
}

fn fix(schema: Schema<'_>, repeats: &[Node<'_>]) -> Option<Fix> {
    let count = schema.node.items_at("enum").count();
    // Lists such as `enumNames` and `x-enum-descriptions` match the values by position, so removing a value
    // would shift them.
    let has_labels = schema.node.entries().any(|(key, list)| {
        key != "enum" && key.to_ascii_lowercase().contains("enum") && list.items().len() == count
    });
    // Versions such as 3.1 and 3.10 are the same number. They need quotes, and neither should be removed.
    let lacks_quotes = repeats.iter().any(|repeat| repeat.kind() == Kind::Number)
        && !schema.own_types().any(|name| NUMERIC_TYPE_NAMES.contains(&name));
    if has_labels || lacks_quotes {
        return None;
    }
    Fix::safe("Remove the repeats", repeats.iter().copied().map(Edit::remove))
}
