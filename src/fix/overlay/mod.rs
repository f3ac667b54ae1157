//! Writes fixes as an OpenAPI overlay. The document is first fixed in memory, and the overlay's actions are then the
//! difference between the two versions.

mod actions;
mod links;
mod target;

use std::{collections::BTreeMap, path::Path};

use serde_json::{Value as Json, json};

use super::{Changes, Choice, Figures, Fixed, Fixer};
use crate::{
    document::{Cause, Error, Node, Source, SourceId, Tree, edit},
    files::{RelativeNames, UnsavedTexts},
    model::Server,
};

const OTHER_DOCUMENT: &str = "this overlay extends another document, so it cannot take these fixes";
const NOT_EXTENSIBLE: &str =
    "actions cannot be added to this overlay without changing others; name a new file";
const NOT_EQUIVALENT: &str = "actions at the end of this overlay would not give the same result as fixing in place; \
    name the last overlay or a new file, or choose fewer fixes with `--only`";

impl Fixer<'_> {
    /// Returns the fixes, and a change to the overlay at `path` that makes them. `reload` must apply that overlay.
    pub(crate) fn fix_as_overlay(self, choice: &Choice<'_>, path: &Path) -> Result<(Fixed, Changes), Error> {
        let refusal = |reason: &str| Error::in_file(path, Cause::Unwritable(reason.to_owned()));
        let before = (self.reload)(&UnsavedTexts::default())?;
        let id = SourceId::file(path);
        let is_new = self.files.is_absent(path);
        if !is_new
            && !before
                .tree
                .overlays()
                .iter()
                .any(|overlay| UnsavedTexts::key(&overlay.id) == UnsavedTexts::key(&id))
        {
            return Err(refusal(OTHER_DOCUMENT));
        }
        let mut in_place = Changes::default();
        let mut fixed = self.fix(choice, &mut in_place)?;
        let after = (self.reload)(&in_place.texts)?;
        let actions = actions::between(&before, &after);
        let mut changes = Changes::default();
        if actions.list.is_empty() {
            return Ok((fixed, changes));
        }

        let (original, text) = if is_new {
            (Source::with_id(id.clone(), ""), new_overlay(path, &before.id, actions))
        } else {
            let original = self.files.open(path)?;
            let text = extended(original.clone(), &actions.list).ok_or_else(|| refusal(NOT_EXTENSIBLE))?;
            (original, text)
        };
        changes.originals.insert(UnsavedTexts::key(&id), original);
        changes.texts.insert(&id, text.into());
        let overlaid =
            (self.reload)(&changes.texts).ok().filter(|overlaid| is_same_document(overlaid, &after));
        let overlaid = overlaid.ok_or_else(|| refusal(NOT_EQUIVALENT))?;
        fixed.figures[1] = Figures::of(&self.linter.lint(&overlaid));
        Ok((fixed, changes))
    }
}

fn new_overlay(path: &Path, document: &SourceId, actions: actions::Actions) -> String {
    let mut overlay = json!({
        // More tools read version 1.0, which lacks only the removal of a scalar.
        "overlay": if actions.removes_scalar { "1.1.0" } else { "1.0.0" },
        "info": {"title": "Fixes for tool definitions", "version": "1.0.0"},
    });
    if let Some(document) = document.path() {
        let name = RelativeNames::from_folder_of(path).name_of(document);
        overlay["extends"] = name.replace('%', "%25").replace('#', "%23").replace(' ', "%20").into();
    }
    overlay["actions"] = actions.list.into();
    if path.extension().is_some_and(|extension| extension == "json" || extension == "jsonc") {
        format!("{overlay:#}\n")
    } else {
        edit::block_yaml(&overlay).join("\n") + "\n"
    }
}

fn extended(overlay: Source, actions: &[Json]) -> Option<String> {
    let mut tree = Tree::default();
    let root = tree.add(overlay).ok()?;
    edit::with_items(&tree, tree.node(root).get("actions")?, actions)
}

/// A target may open files that no tool reaches, so only the files that both have read are compared.
fn is_same_document(a: &Server, b: &Server) -> bool {
    let roots: BTreeMap<&SourceId, Node<'_>> =
        b.tree.document_roots().map(|root| (&root.source().id, root)).collect();
    let is_same = |root: Node<'_>| roots.get(&root.source().id).is_none_or(|&other| root.is_same_json(other));
    a.broken_references.len() == b.broken_references.len() && a.tree.document_roots().all(is_same)
}
