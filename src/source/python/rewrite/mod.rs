//! Writes fixes into Python.
//!
//! `types` and `fields` change type hints, `literals` changes dicts and keyword arguments, `registration` adds
//! options such as hints to a tool, and `strings` changes text. Each adds its splices to a `Draft`.

mod container;
mod draft;
mod fields;
mod handled_values;
mod holders;
mod imports;
mod lines;
mod literals;
mod module;
mod names;
mod new_import;
mod registration;
mod sdk;
mod sequence;
mod spelling;
mod strings;
mod style;
mod types;

use draft::Draft;
use module::{Project, range_of};
use ruff_python_ast::helpers::is_docstring_stmt;
use ruff_text_size::{Ranged, TextRange};
use serde_json::Value as Json;

use super::STACK_BYTES;
use crate::{
    document::{Node, edit::Action},
    model::TypeChange,
    source::{
        FileId, Package, Span,
        rewrite::{Holder, Request, Rewrite, Rewriter},
    },
};

pub(in crate::source) fn with_rewriter(package: &Package<'_>, job: impl FnOnce(&dyn Rewriter)) {
    stacker::maybe_grow(STACK_BYTES, STACK_BYTES, || job(&Project::new(package)));
}

impl Rewriter for Project<'_> {
    fn rewrite(&self, request: &Request<'_>) -> Option<Rewrite> {
        if let Some((schema, change)) = request.type_change {
            if matches!(change, TypeChange::Enum(values) if handled_values::has_others(self, schema, values))
            {
                return None;
            }
            let mut draft = Draft::new(self, request);
            if draft.change_type(schema, change).is_some() {
                return draft.finish();
            }
        }
        let mut draft = Draft::new(self, request);
        for &(node, action) in &request.edits {
            draft.edit(node, action)?;
        }
        draft.finish()
    }

    fn handler_near(&self, place: Span) -> Option<Span> {
        let module = self.module(place.file)?;
        let range = range_of(place);
        let function =
            module.path_to(range).into_iter().rev().find_map(|node| node.as_stmt_function_def().copied())?;
        let body =
            TextRange::new(function.body.iter().find(|it| !is_docstring_stmt(it))?.start(), function.end());
        // A function that has the place in its body only builds the tool.
        (!body.contains_range(range)).then(|| module.parsed.span(&body))
    }

    fn holder(&self, place: Span) -> Option<Holder> {
        holders::holder(&*self.module(place.file)?, place)
    }

    fn uses(&self, holder: &Holder, file: FileId) -> Vec<Span> {
        match (self.module(holder.span.file), self.module(file)) {
            (Some(home), Some(module)) => holders::uses(holder, &home, &module),
            // A file that cannot be parsed has the holder's name, so it may use the holder.
            _ => vec![Span { file, start: 0, end: 0 }],
        }
    }
}

impl Draft<'_> {
    fn edit(&mut self, node: Node<'_>, action: &Action) -> Option<()> {
        let tool = self.request.tool.node();
        match action {
            Action::Splice(splices) => self.splice_text(node, splices),
            Action::Replace(value @ Json::String(text)) if node.key() == Some("description") => {
                // The SDK serves an empty description for a function that has no docstring.
                let is_absent = node.as_str() == Some("") && node.parent()?.id() == tool.id();
                self.replace_text(node, text)
                    .or_else(|| is_absent.then(|| self.add_option("description", value))?)
            }
            Action::Replace(value) => self.replace_value(node, value),
            Action::Rename(key) => self.rename_member(node, key),
            Action::Remove => self.remove_member(node),
            Action::Add(key, value) if node.id() == tool.id() => self.add_option(key, value),
            Action::Add(key, value) if key == "description" => {
                self.describe_parameter(node, value).or_else(|| self.add_member(node, key, value))
            }
            Action::Add(key, value) => self.add_member(node, key, value),
            Action::Push(Some(key), item) => self.add_member(node, key, &Json::Array(vec![item.clone()])),
            Action::Push(None, item) => self.push_item(node, item),
        }
    }
}
