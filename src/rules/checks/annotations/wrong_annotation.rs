//! Finds a hint that contradicts the tool's verb or another hint. See `rules/annotations/wrong-annotation.yaml`.

use super::{
    action::Action,
    fixes::{CHANGING, DESTRUCTIVE, set_hints},
    hint,
};
use crate::{
    document::Node,
    model::{Severity, Tool},
    rules::{Context, Problem, Rule, hints},
    text::{
        display::code,
        vocabulary::verbs::{Effect, certain_effect},
        words::prose_words,
    },
};

/// The fraction of the rule's points that is lost if the wrong hint cannot hide a change from the user, as
/// with `readOnlyHint: false` on a tool that only reads.
const COST_IF_SAFE: f64 = 0.2;

pub(super) struct WrongAnnotation;

impl Rule for WrongAnnotation {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let has_hints =
            ["readOnlyHint", "destructiveHint"].iter().any(|name| hints::written(tool, name).is_some());
        let of_written_hints = || {
            contradicts_verb(tool, context)
                .or_else(|| read_only_and_destructive(tool, context))
                .or_else(|| read_only_delete(tool, context))
        };
        let problem =
            has_hints.then(of_written_hints).flatten().or_else(|| changes_by_safe_method(tool, context));
        context.problems.extend(problem);
    }
}

/// Finds an operation such as `GET /holds/cancel`, which clients run without asking.
fn changes_by_safe_method(tool: Tool<'_>, context: &Context<'_>) -> Option<Problem> {
    if !hints::is_read_only_by_method(tool) {
        return None;
    }
    let action = Action::apparent(tool).filter(|action| action.effect != Effect::Reads)?;
    // The name alone is not enough, since `GET /orders/update` may well return an update.
    let opens_description = |word: &str| certain_effect(word) == Some(action.effect);
    if !prose_words(tool.description()?).next().is_some_and(opens_description) || !action.is_confirmed(tool) {
        return None;
    }
    let message = format!(
        "{} counts as read-only by its method, against its own verb {}",
        context.label(),
        code(action.verb)
    );
    let help = "Use `POST` or `DELETE`. If the method must stay, set `readOnlyHint: false` in the converter's mark, \
                such as `x-speakeasy-mcp`.";
    Some(Problem::new(message).help(help))
}

fn read_only_delete(tool: Tool<'_>, context: &Context<'_>) -> Option<Problem> {
    tool.route().filter(|route| route.method == "DELETE")?;
    let message = format!("{} has `readOnlyHint: true`, against its method", context.label());
    Some(Problem::new(message).at(hint(tool, "readOnlyHint", true)?))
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
