//! Finds a chosen tool that depends on a tool that was left out. See `rules/description/unchosen-reference.yaml`.

mod ids;
mod texts;

use texts::Reference;

use crate::{
    document::{Node, pointer::unescape},
    model::{ItemKind, Owner, Parameter, Server, Tool, UnchosenTool, reference},
    rules::{Context, Problem, Rule, unchosen::UnchosenIndex},
    text::display::{code, listed},
};

/// Many operations can share one response, so only this many of its links are read for each.
const MAX_LINKS: usize = 64;

pub(super) struct UnchosenReference;

impl Rule for UnchosenReference {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        if !server.has_unchosen_tools() {
            return;
        }
        context.for_each_item(|item, context| {
            check_item_text(item.text_node(), context);
            context
                .for_each_argument(|argument, context| check_item_text(argument.get("description"), context));
        });
        ids::check(server, context);
    }

    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        if tool.server.has_unchosen_tools() {
            check_description(context);
            check_links(tool, context);
        }
    }

    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        if parameter.tool().server.has_unchosen_tools() {
            check_description(context);
        }
    }
}

fn check_item_text(node: Option<Node<'_>>, context: &mut Context<'_>) {
    let problem = node.and_then(|node| check_text(node, node.as_str()?, context));
    context.problems.extend(problem.map(|problem| problem.owner(Owner::Server).field("description")));
}

fn check_description(context: &mut Context<'_>) {
    let Some(described) = context.described else { return };
    context.problems.extend(check_text(described.node, described.text, context));
}

fn check_text(node: Node<'_>, text: &str, context: &Context<'_>) -> Option<Problem> {
    let mut references: Vec<Reference<'_>> = texts::references(text, context);
    let is_needed = references.iter().any(|reference| reference.is_needed);
    references.retain(|reference| reference.is_needed == is_needed);
    let tools: Vec<&UnchosenTool> = references.iter().map(|reference| reference.tool).collect();
    let label = context.label();
    let opening = match context.subject.item.map(|item| item.kind) {
        Some(ItemKind::Instructions) => format!("{label} refer to"),
        _ => format!("the description of {label} refers to"),
    };
    let problem = refers_to(tools, &opening)?.at(node);
    // An API's manual links to related operations all the time, and a model loses nothing by that.
    Some(if is_needed { problem } else { problem.info_if(true).points_fraction(0.0) })
}

/// A model does not see the `links` of a response, but they show which step the API expects next.
fn check_links(tool: Tool<'_>, context: &mut Context<'_>) {
    let index = context.analysis.facts.unchosen();
    for (_, response) in tool.operation().into_iter().flat_map(|operation| &operation.successes) {
        let Some(links) = tool.server.node(response.node).get("links") else { continue };
        let tools =
            links.entries().take(MAX_LINKS).filter_map(|(_, link)| link_target(link, index)).collect();
        let problem =
            refers_to(tools, &format!("the response of {} links to", context.label())).map(|problem| {
                problem.at(links).field("links").info_if(true).points_fraction(0.0).help(
                "Choose that operation too, if a model is to take the next step. Otherwise remove the link.",
            )
            });
        context.problems.extend(problem);
    }
}

fn link_target<'a>(link: Node<'_>, index: &UnchosenIndex<'a>) -> Option<&'a UnchosenTool> {
    let link = follow(link)?;
    if let Some(id) = link.str_at("operationId") {
        return index.named(id);
    }
    let (_, pointer) = reference::split(link.str_at("operationRef")?);
    let (path, method) = pointer.strip_prefix("/paths/")?.rsplit_once('/')?;
    index.at_route(method, &unescape(path))
}

/// The node itself, or the target of its `$ref` in the same file.
fn follow(node: Node<'_>) -> Option<Node<'_>> {
    match node.str_at("$ref") {
        Some(written) => node.ancestors().last()?.at_pointer(written.strip_prefix('#')?),
        None => Some(node),
    }
}

/// `None` if there are no tools.
fn refers_to(mut tools: Vec<&UnchosenTool>, opening: &str) -> Option<Problem> {
    tools.sort_by_key(|tool| &tool.name);
    tools.dedup_by_key(|tool| tool.node);
    let verb = match tools.len() {
        0 => return None,
        1 => "was",
        _ => "were",
    };
    let names = listed(tools.iter().map(|tool| label(tool)));
    let problem = Problem::new(format!("{opening} {names}, which {verb} not chosen"));
    Some(problem.places(tools.iter().map(|tool| tool.name.as_str())))
}

/// The tool's name, by which `--only` chooses it, and its route if it has one.
fn label(tool: &UnchosenTool) -> String {
    match &tool.route {
        Some(route) => format!("{} ({})", code(&tool.name), code(&route.to_string())),
        None => code(&tool.name),
    }
}
