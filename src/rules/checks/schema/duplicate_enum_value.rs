use rustc_hash::FxHashSet;

use crate::{
    document::{Kind, Node, edit::Edit},
    model::{Fix, Schema},
    rules::{Context, Problem, Rule},
    text::display::{code, listed},
};

pub(super) struct DuplicateEnumValue;

impl Rule for DuplicateEnumValue {
    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        let mut seen: FxHashSet<String> = FxHashSet::default();
        // JSON Schema takes 1 and 1.0 for one number.
        let repeats: Vec<Node<'_>> = schema
            .node
            .items_at("enum")
            .filter(|value| !seen.insert(value.to_json().trim_end_matches(".0").to_owned()))
            .collect();
        if let Some(&first) = repeats.first() {
            seen.clear();
            let values = listed(
                repeats.iter().map(|value| code(&value.to_json())).filter(|value| seen.insert(value.clone())),
            );
            context.report(
                Problem::new(format!("the enum of {} lists {values} more than once", context.label()))
                    .at(first)
                    .fix(fix(schema, &repeats))
                    .also_breaking(context.limits()),
            );
        }
    }
}

fn fix(schema: Schema<'_>, repeats: &[Node<'_>]) -> Option<Fix> {
    let count = schema.node.items_at("enum").count();
    // `enumNames` and `x-enum-descriptions` go with the values by their order.
    let has_labels = schema.node.entries().any(|(key, list)| {
        key != "enum" && key.to_ascii_lowercase().contains("enum") && list.items().len() == count
    });
    // The versions 3.1 and 3.10 are one number, and lack only their quotes.
    let lacks_quotes = repeats.iter().any(|repeat| repeat.kind() == Kind::Number)
        && !schema.own_types().any(|name| matches!(name, "number" | "integer" | "int" | "float"));
    Fix::safe("Remove the repeats", repeats.iter().copied().map(Edit::remove))
        .filter(|_| !has_labels && !lacks_quotes)
}
