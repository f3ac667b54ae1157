use std::{cmp::Reverse, collections::hash_map::Entry};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    document::Node,
    model::{Schema, Server},
    rules::{Context, Problem, Rule},
    text::{
        display::code,
        safety::{disguised_letter, skeleton},
    },
};

pub(super) struct LookAlikeName;

impl Rule for LookAlikeName {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let names = server.tools().filter_map(|tool| Some((tool.name(), tool.name_node()?, tool)));
        for (tool, problem) in look_alikes(names, true) {
            context.about(tool, |context| context.report(problem.field("name")));
        }
    }

    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        let values = || schema.node.items_at("enum").filter_map(|node| Some((node.as_str()?, node, ())));
        // A value may be any text, so only one that passes for another is suspect.
        if !values().all(|(value, ..)| value.is_ascii()) {
            let plain: FxHashSet<String> =
                values().filter(|(value, ..)| value.is_ascii()).map(|(value, ..)| skeleton(value)).collect();
            // Single letters of two alphabets may both be meant.
            let twins =
                values().filter(|(value, ..)| value.chars().count() > 1 && plain.contains(&skeleton(value)));
            context.problems.extend(look_alikes(twins, false).into_iter().map(|((), problem)| problem));
        }
        let Some((site, properties)) = context.subject.site.zip(schema.node.get("properties")) else {
            return;
        };
        // In ASCII, `l` and `I` or `x1` and `xl` are honest neighbours among parameters.
        if !properties.entries().all(|(name, _)| name.is_ascii()) {
            let found = look_alikes(properties.entries().map(|(name, node)| (name, node, name)), false);
            context
                .problems
                .extend(found.into_iter().map(|(name, problem)| problem.path(site.path_to(name))));
        }
    }
}

fn look_alikes<'a, T>(
    names: impl Iterator<Item = (&'a str, Node<'a>, T)>,
    judges_ascii: bool,
) -> Vec<(T, Problem)> {
    // The plainest spelling is taken for the real one, wherever it stands: `m` before `rn`, `l` before `I`.
    let mut names: Vec<(&str, Node<'_>, T)> = names.collect();
    names.sort_by_key(|&(name, ..)| (!name.is_ascii(), name.len(), Reverse(name)));
    let mut first_uses: FxHashMap<String, &str> = FxHashMap::default();
    let mut found: Vec<(T, Problem)> = Vec::new();
    for (name, node, owner) in names {
        let message = match (disguised_letter(name), first_uses.entry(skeleton(name))) {
            (Some((letter, look)), _) => {
                format!(
                    "{} has U+{:04X}, which only looks like {}",
                    code(name),
                    u32::from(letter),
                    code(&look)
                )
            }
            (None, Entry::Occupied(first))
                if *first.get() != name && (judges_ascii || !name.is_ascii() || !first.get().is_ascii()) =>
            {
                format!("{} looks like {}, and is not the same", code(name), code(first.get()))
            }
            (None, entry) => {
                entry.or_insert(name);
                continue;
            }
        };
        found.push((owner, Problem::new(message).at(node)));
    }
    found
}
