use rustc_hash::FxHashSet;

use crate::{
    document::edit::Edit,
    model::{Fix, Schema},
    rules::{Context, Problem, Rule},
    text::display::{code, listed},
};

pub(super) struct DuplicateEnumValue;

impl Rule for DuplicateEnumValue {
    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        let mut seen: FxHashSet<String> = FxHashSet::default();
        // JSON Schema takes 1 and 1.0 for one number.
        let repeats: Vec<_> = schema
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
                    .fix(Fix::safe("Remove the repeats", repeats.iter().copied().map(Edit::remove)))
                    .also_breaking(context.limits()),
            );
        }
    }
}
