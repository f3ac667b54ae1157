//! Applies OpenAPI Overlays, versions 1.0 and 1.1, to a document before it is converted.

mod actions;
mod bundle;
mod choice;
mod filter;
mod hints;
mod merge;
mod query;
mod syntax;

use actions::{Action, Change, OverlayDocument};
pub(crate) use actions::{check_overlay, is_overlay};
use bundle::Bundle;
pub(crate) use choice::Overlays;
use merge::Merge;
use query::Search;

use super::files::Files;
use crate::{
    document::{Error, NodeId, SlotId, Tree},
    load::Options,
    model::ActionOutcome,
    text::display::{code, counted},
};

/// The keys without which a document is no longer OpenAPI.
const ESSENTIAL_KEYS: [&str; 3] = ["openapi", "swagger", "paths"];

/// Changes the tree as the overlays in force say, and returns what became of each action.
pub(super) fn apply(
    tree: &mut Tree,
    files: &mut Files,
    root: NodeId,
    options: &Options,
) -> Result<Vec<ActionOutcome>, Error> {
    let sources = options.select.overlays.for_document(&tree.node(root).source().id, &options.files)?;
    let mut overlays: Vec<OverlayDocument> = Vec::new();
    for source in sources {
        let overlay = tree.add(source)?;
        overlays.push(OverlayDocument::read(tree.node(overlay))?);
    }
    if overlays.is_empty() {
        return Ok(Vec::new());
    }
    tree.mark_overlays();

    let mut bundle = Bundle::new(tree, files, root);
    let mut outcomes: Vec<ActionOutcome> = Vec::new();
    for overlay in &overlays {
        for action in &overlay.actions {
            let warning = apply_action(&mut bundle, overlay, action)?;
            let target = bundle.draft.tree.node(action.target.node);
            outcomes.push(ActionOutcome {
                overlay: target.source().id.clone(),
                target: target.as_str().unwrap_or_default().to_owned(),
                warning: warning.map(|message| target.error(message)),
            });
        }
    }
    bundle.draft.commit();
    for key in ESSENTIAL_KEYS.into_iter().filter(|key| !tree.node(root).has(key)) {
        if let Some(action) = files.remover_of(root, key) {
            let message = format!("this action removes {}, which an OpenAPI document needs", code(key));
            return Err(tree.node(action).error(message));
        }
    }
    Ok(outcomes)
}

/// Returns a warning if the action does nothing.
fn apply_action(
    bundle: &mut Bundle<'_>,
    overlay: &OverlayDocument,
    action: &Action,
) -> Result<Option<String>, Error> {
    let targets = Search::new(bundle, &action.target, overlay.dialect).run()?;
    if targets.is_empty() {
        let hint = hints::why_unmatched(bundle, &action.target, overlay.dialect);
        return Ok(Some(format!("this target matches nothing{hint}")));
    }
    let value = match &action.change {
        Change::Nothing(warning) => return Ok(warning.map(str::to_owned)),
        Change::Remove => return remove(bundle, &targets, action.target.node).map(|()| None),
        Change::Update(value) => bundle.draft.open(*value),
        Change::Copy(query) => {
            let found = Search::new(bundle, query, overlay.dialect).run()?;
            let [source] = found[..] else {
                let fault = match found.len() {
                    0 => format!("nothing{}", hints::why_unmatched(bundle, query, overlay.dialect)),
                    count => counted(count, "value"),
                };
                return Err(
                    bundle.error(query.node, format!("`copy` must select one value, and matches {fault}"))
                );
            };
            // The source may be inside a target, so it is set aside before anything changes.
            let source = bundle.resolved(source);
            bundle.copy(source, 0, query.node)?
        }
    };
    Merge::new(bundle, overlay.version, action.target.node).run(&targets, value).map(|()| None)
}

fn remove(bundle: &mut Bundle<'_>, targets: &[SlotId], action: NodeId) -> Result<(), Error> {
    for &target in targets {
        let Some(parent) = bundle.draft.parent(target) else {
            return Err(bundle.error(action, "the root of a document cannot be removed"));
        };
        bundle.files.record_removal(bundle.draft.node(parent).id(), bundle.draft.key(target), action);
        bundle.draft.remove(target);
    }
    Ok(())
}
