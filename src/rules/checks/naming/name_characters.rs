//! Finds a name with a character that a client refuses. See `rules/naming/name-characters.yaml`.

use super::{once_for_document, rename};
use crate::{
    model::{Server, Tool},
    rules::{AppliedLimit, Context, Problem, Rule},
    text::{
        display::{code, listed},
        words::{is_portable, portable_name},
    },
};

pub(super) struct NameCharacters;

impl Rule for NameCharacters {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        if context.format().is_converted() {
            let renamed = server.tools().filter_map(|tool| Some((tool, renamed_operation(tool)?)));
            context.problems.extend(once_for_document(renamed));
        }
    }

    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let name = tool.name();
        // A converter repairs the start of an operation's name.
        let checks_start = !context.format().is_converted();
        let is_broken = |applied: &AppliedLimit| {
            (checks_start && applied.limit.refuses_start(name))
                || name.chars().any(|c| applied.limit.refuses_character(c))
        };
        let broken: Vec<AppliedLimit> = context.limits().filter(is_broken).collect();
        if broken.is_empty() {
            return;
        }
        let Some(node) = tool.name_node() else { return };
        let mut refused: Vec<char> = name
            .chars()
            .filter(|&c| broken.iter().any(|applied| applied.limit.refuses_character(c)))
            .collect();
        refused.sort_unstable();
        refused.dedup();
        let show =
            |c: char| if c == ' ' { "a space".to_owned() } else { code(&c.escape_debug().to_string()) };
        let fault = if refused.is_empty() {
            "does not start with a letter or `_`".to_owned()
        } else {
            format!("contains {}", listed(refused.into_iter().map(show)))
        };
        let mut problem =
            Problem::new(format!("the name {} {fault}", code(name))).at(node).only_breaks_limits(broken);
        let repaired = portable_name(name);
        // Dropping letters such as `í` would leave a name that makes no sense.
        if name.is_ascii() && repaired.starts_with(|c: char| c.is_ascii_alphabetic()) {
            problem = problem.help(format!("Rename it to {}.", code(&repaired))).fix(rename(tool, &repaired));
        }
        context.report(problem);
    }
}

/// A problem if a converter has to replace characters of the `operationId`.
fn renamed_operation(tool: Tool<'_>) -> Option<Problem> {
    let node = tool.name_node()?;
    let written = node.written().as_str()?;
    if written.chars().all(is_portable) {
        return None;
    }
    let message = format!(
        "the operationId {} has characters that clients refuse, so a converter renames it, here to {}",
        code(written),
        code(tool.name())
    );
    let help = "Use only letters, digits, `_` and `-` in `operationId`, so that every converter gives the same name.";
    Some(Problem::new(message).at(node).places([written]).help(help))
}
