//! The conversion that toolvet uses unless a converter is named: what converters commonly do.

mod arguments;
mod body;

use super::{Conversion, Name};
use crate::{
    document::{Error, Node, NodeId},
    load::openapi::{Loader, arguments::Input, naming::UniqueNames, paths::Listed},
    model::{Renaming, Route},
    text::words::{is_blank, portable_name},
};

pub(super) struct DefaultConversion;

impl Conversion for DefaultConversion {
    fn name(
        &self,
        loader: &mut Loader,
        listed: &Listed,
        marked: Option<NodeId>,
        taken: &mut UniqueNames,
    ) -> Result<Name, Error> {
        let (operation, Route { method, path, .. }) = (listed.node, &listed.route);
        let method = method.to_lowercase();
        let id = marked.or(loader.field(operation, "operationId"));
        let written = id.and_then(|id| loader.node(id).scalar()).unwrap_or_default().to_owned();
        let repaired = portable_name(&written);
        let wanted = if repaired.is_empty() { portable_name(&format!("{method} {path}")) } else { repaired };
        let unique = taken.claim(&wanted);
        // If repairing a name makes it clash, as when `get book` becomes a second `get_book`, a converter
        // adds a number. If the author wrote the same `operationId` twice, the name stays as written, so that
        // a rule can report it.
        let name = if wanted == written { &wanted } else { &unique };
        loader.count_bytes(name.len(), operation)?;
        let renaming = Renaming { is_cut: false, is_numbered: *name != wanted };
        Ok(Name { node: loader.tree.derive_string(name, id.unwrap_or(operation)), renaming })
    }

    fn input(&mut self, loader: &mut Loader, listed: &Listed) -> Result<Input, Error> {
        loader.default_input(listed)
    }

    /// Joins the `summary` and `description` of the operation, or else those of its path item. The summary is
    /// left out if the description starts with it.
    fn description(&mut self, loader: &mut Loader, listed: &Listed) -> Result<Option<NodeId>, Error> {
        let texts = |&holder: &NodeId| -> Vec<Node<'_>> {
            let fields =
                ["summary", "description"].into_iter().filter_map(|key| loader.node(holder).get(key));
            fields.filter(|node| node.as_str().is_some_and(|text| !is_blank(text))).collect()
        };
        let Some(parts) =
            [listed.node].iter().chain(&listed.items).map(texts).find(|parts| !parts.is_empty())
        else {
            return Ok(None);
        };
        let place = parts[parts.len() - 1].id();
        let trimmed: Vec<&str> = parts.iter().filter_map(|part| part.as_str()).map(str::trim).collect();
        let text = match trimmed[..] {
            [summary, description] if description.starts_with(summary.trim_end_matches('.')) => {
                description.to_owned()
            }
            _ => trimmed.join("\n\n"),
        };
        loader.count_bytes(text.len(), place)?;
        Ok(Some(loader.tree.derive_string(&text, place)))
    }
}
