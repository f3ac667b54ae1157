//! Renders what each tool tells a model, and where its tokens go. Without the script, the definitions are the
//! last card of the server. The script hides that card, and shows the chosen tool beside its findings.

use maud::{Markup, html};

use super::{
    ServerPage,
    schema::{self, Outline},
    token_split::TokenSplit,
    tools,
    widgets::{prose, score},
};
use crate::{
    document::Kind,
    model::{
        Tool,
        unknown::{DESCRIPTION, INPUT_SCHEMA},
    },
    text::display::{counted, thousands},
};

pub(super) fn card(page: &ServerPage<'_>) -> Markup {
    let server = page.report.server;
    html! {
        section.card.definitions {
            h2 { "Definitions" }
            @for tool in server.tools() { (definition(page, tool)) }
            @for component in &server.components {
                @if let Some((tool, schema)) = component.view(server) {
                    (Outline::new(page, tool).component(&component.name, schema))
                }
            }
        }
    }
}

fn definition(page: &ServerPage<'_>, tool: Tool<'_>) -> Markup {
    let tokens = TokenSplit::of(tool);
    html! {
        section.definition id=(page.links.tool(tool).id()) {
            h3 { (page.links.tool_name(tool)) }
            (origin(page, tool))
            (unknown_parts(page, tool))
            @match tool.description() {
                Some(text) => (schema::description(page, text)),
                None if tool.is_unknown(DESCRIPTION) => {}
                None => p.muted { "It has no description." },
            }
            (hints(page, tool))
            (token_parts(tool, &tokens))
            (schemas(page, tool, &tokens))
        }
    }
}

fn origin(page: &ServerPage<'_>, tool: Tool<'_>) -> Markup {
    html! {
        @if let Some(route) = tools::route(page, tool) { p.route { (route) } }
        p.place.muted {
            @if let Some(id) = tools::operation_id(page, tool) { "operationId " (id) " · " }
            (page.safe(&tool.server.place(tool.node()).to_string()))
            " · score " (score(page.report.scores.tools[tool.index]))
            @if tool.is_conditional() { " · served under a condition" }
        }
    }
}

fn unknown_parts(page: &ServerPage<'_>, tool: Tool<'_>) -> Markup {
    html! {
        @if !tool.data().unknowns.is_empty() {
            div.unknown.fair {
                "toolvet could not read these parts, so it did not check them:"
                ul {
                    @for unknown in &tool.data().unknowns {
                        @let place = tool.server.node(unknown.place).place();
                        li { (prose(&page.safe(&format!("{}, at {place}", unknown.in_words())))) }
                    }
                }
            }
        }
    }
}

fn hints(page: &ServerPage<'_>, tool: Tool<'_>) -> Markup {
    let node = tool.node();
    let fields = ["title", "strict", "deprecated"].into_iter().filter_map(|key| Some((key, node.get(key)?)));
    schema::keywords(page, fields.chain(node.entries_at("annotations")))
}

fn token_parts(tool: Tool<'_>, tokens: &TokenSplit) -> Markup {
    let parts = || tokens.parts().into_iter().filter(|&(_, count)| count > 0);
    html! {
        h4 { @if tool.server.has_estimated_tokens() { "About " } (counted(tool.tokens(), "token")) }
        ul.token-parts {
            @for (name, count) in parts() {
                li { (name) " " b { (thousands(count)) } }
            }
        }
    }
}

fn schemas(page: &ServerPage<'_>, tool: Tool<'_>, tokens: &TokenSplit) -> Markup {
    let mut outline = Outline::new(page, tool);
    let input = tool.input_schema().filter(|schema| schema.node.kind() != Kind::Null);
    let input = input.map(|schema| outline.input(schema, &tokens.parameters)).unwrap_or_default();
    let output = tool.output_schema().filter(|_| tool.server.format.serves_output_schemas());
    html! {
        h4 { "Parameters" }
        @if !input.0.is_empty() {
            div.input { (input) }
        } @else if tool.hides(INPUT_SCHEMA) {
            p.muted { "They are unknown." }
        } @else {
            p.muted { "It declares none." }
        }
        @if let Some(output) = output {
            details.output { summary { "Output, which is not counted in the tokens" } (outline.output(output)) }
        }
        (outline.local_definitions())
    }
}
