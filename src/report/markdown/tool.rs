//! Describes one tool, for an editor to show under the cursor.

use serde_json::Value as Json;

use super::{code, prose};
use crate::{
    lint::Report,
    model::Tool,
    report::json,
    text::display::{clip, counted, listed, printable},
};

/// An editor shows a small window, and is slow to lay out a long text.
const MAX_DEFINITION_CHARACTERS: usize = 6000;
/// The fields that a client passes on to its model.
const SENT_FIELDS: [&str; 3] = ["name", "description", "inputSchema"];

/// The tool's score and tokens, and its definition as the model gets it.
pub(crate) fn tool_card(report: &Report<'_>, tool: Tool<'_>) -> String {
    let (server, score) = (report.server, report.scores.tools[tool.index]);
    let about = if server.has_estimated_tokens() { "about " } else { "" };
    let mut card = format!(
        "**{}** scores {} ({}) and costs {about}{}.\n\nIts server scores {} ({}), with {} and {about}{}.\n\n",
        code(&report.mask.apply(tool.name())),
        score.whole(),
        score.grade(),
        counted(tool.tokens(), "token"),
        report.scores.server.whole(),
        report.scores.server.grade(),
        counted(server.tools.len(), "tool"),
        counted(server.tokens(), "token"),
    );
    let unknowns = &tool.data().unknowns;
    if server.code.is_some() && !unknowns.is_empty() {
        let parts = listed(unknowns.iter().map(|unknown| unknown.in_words()));
        card += &format!("Known only when the code runs: {}.\n\n", prose(&report.mask.apply(&parts)));
    }
    card + "The model sees:\n\n" + &fenced(&definition(report, tool))
}

fn definition(report: &Report<'_>, tool: Tool<'_>) -> String {
    let shown = json::shown_tool(tool, &report.mask);
    let sent: Json = SENT_FIELDS.iter().filter_map(|&key| Some((key, shown.get(key)?.clone()))).collect();
    let lines: Vec<String> = clip(&format!("{sent:#}"), MAX_DEFINITION_CHARACTERS)
        .lines()
        .map(|line| printable(line).into_owned())
        .collect();
    lines.join("\n")
}

/// JSON has no line break inside a string, so none of its lines can start with a closing fence.
fn fenced(json: &str) -> String {
    format!("```json\n{json}\n```")
}
