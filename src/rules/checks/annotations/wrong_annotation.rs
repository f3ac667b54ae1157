//! Finds a hint that contradicts the tool's verb or another hint. See `rules/annotations/wrong-annotation.yaml`.

use super::{
    action::Action,
    fixes::{CHANGING, DESTRUCTIVE, set_hints},
    hint,
};
use crate::{
    document::Node,
    model::{Severity, Tool},
    rules::{Context, Problem, Rule},
    text::{display::code, vocabulary::verbs::Effect},
};

/// The fraction of the rule's points that is lost if the wrong hint cannot hide a change from the user, as
/// with `readOnlyHint: false` on a tool that only reads.
const COST_IF_SAFE: f64 = 0.2;

pub(super) struct WrongAnnotation;

impl Rule for WrongAnnotation {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        if !tool.server.format.has_mcp_fields() || !tool.node().has("annotations") {
            return;
        }
        let problem = contradicts_verb(tool, context).or_else(|| read_only_and_destructive(tool, context));
        context.problems.extend(problem);
    }
}

fn contradicts_verb(tool: Tool<'_>, context: &Context<'_>) -> Option<Problem> {
    let action = Action::apparent(tool)?;
    // Confirming an action may read the whole description, so it is done only for a hint that seems wrong.
    let contradiction = |node: Node<'_>, help: &str| {
        if !action.is_confirmed(tool) {
            return None;
        }
        let message = format!(
            "{} has `{}: {}`, against its own verb {}",
            context.label(),
            node.key().unwrap_or_default(),
            node.is_true(),
            code(action.verb)
        );
        Some(Problem::new(message).at(node).help(help))
    };
    match (action.effect, hint(tool, "readOnlyHint", true)) {
        (Effect::Changes | Effect::Removes, Some(read_only)) => contradiction(
            read_only,
            "Write `\"readOnlyHint\": false`, so that clients ask before they run it.",
        )
        .map(|problem| problem.fix(set_hints(tool, CHANGING))),
        (Effect::Removes, None) => contradiction(
            hint(tool, "destructiveHint", false)?,
            "Write `\"destructiveHint\": true`. `false` promises that the tool only adds.",
        )
        .map(|problem| problem.fix(set_hints(tool, DESTRUCTIVE))),
        (Effect::Reads, None) => {
            let help = "If it changes nothing, write `\"readOnlyHint\": true`, so that clients need not ask. \
                        Otherwise say what it changes.";
            let problem = contradiction(hint(tool, "readOnlyHint", false)?, help)?;
            let is_marked_destructive = hint(tool, "destructiveHint", true).is_some();
            Some(problem.points_fraction(COST_IF_SAFE).info_if(!is_marked_destructive))
        }
        (Effect::Reads, Some(_)) | (Effect::Changes, None) => None,
    }
}

/// Finds a tool that sets both hints. That costs few points, because `destructiveHint` means nothing on a
/// read-only tool and some SDKs set it by default.
fn read_only_and_destructive(tool: Tool<'_>, context: &Context<'_>) -> Option<Problem> {
    hint(tool, "readOnlyHint", true)?;
    let destructive = hint(tool, "destructiveHint", true)?;
    let problem = Problem::new(format!("{} is marked both read-only and destructive", context.label()))
        .at(destructive)
        .points_fraction(COST_IF_SAFE)
        .severity(Severity::Warning)
        .help("Set the one that is wrong to `false`.");
    Some(problem)
}
