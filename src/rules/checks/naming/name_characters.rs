//! Finds a name with a character that a client refuses. See `rules/naming/name-characters.yaml`.

use super::{is_repaired_later, once_for_document, rename};
use crate::{
    document::Node,
    model::{Server, Tool},
    rules::{AppliedLimit, Context, Problem, Rule},
    text::{
        display::{code, listed},
        words::{is_portable, lowercase_words, portable_name},
    },
};

pub(super) struct NameCharacters;

impl Rule for NameCharacters {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        if context.format().is_converted() {
            let check = if server.converter.is_exact() { garbled_operation } else { renamed_operation };
            let renamed = server.tools().filter_map(|tool| Some((tool, check(tool)?)));
            context.problems.extend(once_for_document(renamed));
        }
    }

    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let name = tool.name();
        let checks_start = !is_repaired_later(tool);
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
    let key = name_key(node);
    let message = format!(
        "the {key} {} has characters that clients refuse, so a converter renames it, here to {}",
        code(written),
        code(tool.name())
    );
    let help = format!(
        "Use only letters, digits, `_` and `-` in `{key}`, so that every converter gives the same name."
    );
    Some(Problem::new(message).at(node).places([written]).help(help))
}

/// A problem if the converter runs the words of the `operationId` together, or keeps only the first. Putting `_` in
/// place of another separator does no harm.
fn garbled_operation(tool: Tool<'_>) -> Option<Problem> {
    let node = tool.name_node()?;
    let written = node.written().as_str()?;
    let renaming = tool.operation()?.renaming;
    // `colliding-names` reports a name that has a number added.
    if renaming.is_numbered {
        return None;
    }
    let (all_words, mut kept_words) = (lowercase_words(written), lowercase_words(tool.name()));
    if renaming.is_cut {
        kept_words.pop();
    }
    let is_one_word = kept_words.len() == 1 && all_words.len() > 1 && !renaming.is_cut;
    if all_words.starts_with(&kept_words) && !is_one_word {
        return None;
    }
    let (converter, key) = (tool.server.converter.name(), name_key(node));
    let message = format!("{converter} turns the {key} {} into {}", code(written), code(tool.name()));
    let help = format!("Use only ASCII letters and digits in `{key}`, with a single `_` between words.");
    Some(Problem::new(message).at(node).places([written]).help(help))
}

/// The key that gives the tool its name: `operationId`, or the `name` in a mark such as `x-mcp`.
fn name_key(name: Node<'_>) -> &str {
    name.written().key().unwrap_or("operationId")
}
