//! Finds a description that refers to a tool, parameter or prompt that does not exist.
//! See `rules/description/unknown-reference.yaml`.

mod actions;
mod links;
mod parameters;
mod prompts;
mod tools;

use crate::{
    document::{Node, edit::Edit},
    model::{Fix, ItemKind, Owner, Parameter, Server, Tool},
    rules::{Context, Problem, Rule},
    text::{
        case_style::CaseStyle,
        display::{code, listed},
        lexicon::references,
        mentions::{Mention, doubtful_mentions, mentions},
        words::name_words,
    },
};

/// How many bytes before a name are searched for the start of its sentence or paragraph.
const MAX_LOOK_BACK: usize = 300;
/// The fraction of the rule's points that a text loses if none of its references is sure to mislead.
const COST_IF_DOUBTFUL: f64 = 0.5;

/// A text with more unknown parameters than this is probably about the keys of another format.
const MAX_STALE_PARAMETERS: usize = 4;

pub(super) struct UnknownReference;

impl Rule for UnknownReference {
    fn server(&self, _: &Server, context: &mut Context<'_>) {
        context.for_each_item(|item, context| {
            check_item_text(item.text_node(), context);
            context
                .for_each_argument(|argument, context| check_item_text(argument.get("description"), context));
        });
    }

    fn tool(&self, _: Tool<'_>, context: &mut Context<'_>) {
        check_description(context);
    }

    fn parameter(&self, _: Parameter<'_>, context: &mut Context<'_>) {
        check_description(context);
    }
}

fn check_description(context: &mut Context<'_>) {
    let Some(described) = context.described else { return };
    context.problems.extend(check(described.node, described.text, &described.mentions, context));
}

fn check_item_text(node: Option<Node<'_>>, context: &mut Context<'_>) {
    let Some((node, text)) = node.and_then(|node| Some((node, node.as_str()?))) else { return };
    let problem = check(node, text, &mentions(text), context);
    context.problems.extend(problem.map(|problem| problem.owner(Owner::Server).field("description")));
}

/// A description or the server's instructions, with the identifiers that it mentions.
struct ScannedText<'p> {
    text: &'p str,
    /// In the order of the text.
    mentions: Vec<Mention<'p>>,
}

impl<'p> ScannedText<'p> {
    /// The offset of a slice of the text.
    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The text that leads up to a slice, back to the nearest of the boundaries.
    fn before(&self, part: &str, boundaries: &[&str]) -> &'p str {
        let end = self.offset(part);
        let text = &self.text[self.text.floor_char_boundary(end.saturating_sub(MAX_LOOK_BACK))..end];
        &text[boundaries.iter().filter_map(|boundary| text.rfind(boundary)).max().unwrap_or(0)..]
    }

    /// Whether the sentence has announced examples or values by the time that it reaches the name.
    fn is_example(&self, name: &str) -> bool {
        let before = self.before(name, &["\n\n"]);
        let ends_sentence = |&(at, _): &(usize, &str)| !before[..at].ends_with("e.g");
        let start = before.rmatch_indices(". ").find(ends_sentence).map_or(0, |(at, _)| at);
        references::EXAMPLE_SIGNS.iter().any(|sign| before[start..].contains(sign))
    }
}

/// A name that a text uses and that does not exist.
#[derive(Clone, Copy)]
struct Reference<'r> {
    /// A slice of the text.
    name: &'r str,
    /// The existing name that is meant.
    meant: Option<&'r str>,
    /// Whether `meant` can replace the name without a second look.
    is_fixable: bool,
    /// Whether a model may well cope, or the name may belong to something outside the server.
    is_doubtful: bool,
}

impl<'r> Reference<'r> {
    fn new(name: &'r str, is_doubtful: bool) -> Self {
        Self { name, meant: None, is_fixable: false, is_doubtful }
    }
}

fn is_file_name(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| references::FILE_ENDINGS.contains(ending))
}

/// Whether the name is a tool of another server in the set. It is also true for a name such as `list_roots`, because a
/// live server may list that tool only to clients that support roots. `unchosen-reference` reports a tool that the
/// user left out.
fn may_be_tool_elsewhere(name: &str, context: &Context<'_>) -> bool {
    let needs_client_feature = || name_words(name).any(|word| references::CLIENT_FEATURES.contains(word));
    let unchosen = context.analysis.facts.unchosen();
    unchosen.named(name).is_some()
        || (name.contains(' ') && unchosen.titled(name).is_some())
        || context.server_set().is_some_and(|set| set.tool_named(name).is_some())
        || (context.subject.server.is_captured && needs_client_feature())
}

fn check<'c>(
    node: Node<'_>,
    text: &'c str,
    mentions: &[Mention<'c>],
    context: &Context<'c>,
) -> Option<Problem> {
    // The prose of an API mentions many things that are not in its document.
    if context.format().is_api_reference() {
        return None;
    }
    let with_hyphens = context.analysis.facts.tool_names().has_style(CaseStyle::Kebab);
    let mut scanned = ScannedText { text, mentions: doubtful_mentions(text, with_hyphens) };
    scanned.mentions.extend(mentions);
    scanned.mentions.sort_by_key(|mention| mention.name.as_ptr());

    let mut parameters = parameters::unknown(&scanned, context);
    parameters.retain(|parameter| !may_be_tool_elsewhere(parameter.name, context));
    if distinct_names(&parameters).len() > MAX_STALE_PARAMETERS {
        parameters.iter_mut().for_each(|parameter| parameter.is_doubtful = true);
    }
    let mut tools = tools::unknown(&scanned, context);
    tools.retain(|tool| !may_be_tool_elsewhere(tool.name, context));
    let parameter_names = distinct_names(&parameters);
    tools.retain(|tool| parameter_names.binary_search(&tool.name).is_err() && !is_file_name(tool.name));
    // "Replaces `find_books`" tells of a tool that is gone.
    tools.retain(|tool| !references::SUCCESSIONS.is_in(scanned.before(tool.name, &[". ", "\n"])));
    let prompts = prompts::unknown(&scanned, context);
    tools.retain(|tool| prompts.iter().all(|prompt| prompt.name != tool.name));
    let links = links::dead(&scanned, context);
    let actions = actions::unknown(&scanned, context);
    let all = || parameters.iter().chain(&tools).chain(&prompts).chain(&links).chain(&actions);
    all().next()?;

    let kinds = [
        (&parameters, "parameter", "the tool"),
        (&tools, "tool", "the server"),
        (&prompts, "prompt", "the server"),
        (&links, "section", "the text"),
        (&actions, "action", "the tool's enum"),
    ];
    let (faults, helps): (Vec<String>, Vec<String>) = kinds
        .into_iter()
        .filter(|(found, ..)| !found.is_empty())
        .map(|(found, noun, owner)| (fault(found, noun, owner), help(found, noun)))
        .unzip();
    let subject = match context.subject.item.map(|item| item.kind) {
        Some(ItemKind::Instructions) => format!("{} refer", context.label()),
        _ => format!("the description of {} refers", context.label()),
    };
    let is_doubtful = all().all(|reference| reference.is_doubtful);
    let problem = Problem::new(format!("{subject} to {}", faults.join(", and to ")))
        .at(node)
        .help(helps.join(" "))
        .places(all().map(|reference| reference.name))
        .fix(correction(node, &scanned, all()));
    Some(problem.info_if(is_doubtful).points_fraction(if is_doubtful { COST_IF_DOUBTFUL } else { 1.0 }))
}

fn distinct_names<'r>(references: &[Reference<'r>]) -> Vec<&'r str> {
    let mut names: Vec<&str> = references.iter().map(|reference| reference.name).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn fault(references: &[Reference<'_>], noun: &str, owner: &str) -> String {
    let names = distinct_names(references);
    let plural = if names.len() > 1 { "s" } else { "" };
    format!("the {noun}{plural} {}, which {owner} does not have", listed(names.into_iter().map(code)))
}

fn help(references: &[Reference<'_>], noun: &str) -> String {
    match references.iter().find_map(|reference| reference.meant) {
        Some(meant) => {
            format!(
                "If {} is meant, write that. Otherwise remove the reference, or add the {noun}.",
                code(meant)
            )
        }
        None => format!("Remove the reference, or add the {noun}."),
    }
}

fn correction<'r>(
    node: Node<'_>,
    scanned: &ScannedText<'_>,
    references: impl Iterator<Item = &'r Reference<'r>>,
) -> Option<Fix> {
    let splice = |reference: &Reference<'_>| {
        let start = scanned.offset(reference.name);
        Some((start..start + reference.name.len(), reference.meant?.to_owned()))
    };
    let mut splices: Vec<_> =
        references.filter(|reference| reference.is_fixable).filter_map(splice).collect();
    if splices.is_empty() {
        return None;
    }
    splices.sort_by_key(|(range, _)| range.start);
    splices.dedup();
    Fix::risky("Correct the names in the text", [Edit::splice(node, splices)])
}
