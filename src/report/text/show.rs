//! Writes the report of `show`: each tool with its description and its parameters, and then the other items.

use std::io::{self, Write};

use indexmap::IndexSet;

use super::{BOLD, DIM, Detail, FAIR, paint};
use crate::{
    document::{Node, Place},
    lint::Report,
    model::{Item, ItemKind, Parameter, Server, Tool, unknown::Unknown, walk},
    report::summary,
    text::{
        display::{clip, counted, printable},
        safety::Mask,
    },
};

/// A parameter's line leaves out these keywords. They have lines of their own, or say nothing to a model.
const UNLISTED_KEYWORDS: [&str; 12] = [
    "type",
    "description",
    "title",
    "properties",
    "required",
    "items",
    "anyOf",
    "oneOf",
    "allOf",
    "$ref",
    "$defs",
    "$schema",
];
/// Without `--verbose`, the value of a keyword is cut to this length.
const MAX_VALUE_LENGTH: usize = 100;

pub(crate) fn write(out: &mut dyn Write, reports: &[Report<'_>], detail: Detail) -> io::Result<()> {
    for (index, Report { server, mask, .. }) in reports.iter().enumerate() {
        let gap = if index > 0 && !detail.is_quiet { "\n" } else { "" };
        let (source, tools) = (paint(BOLD, printable(&server.source)), counted(server.tools.len(), "tool"));
        writeln!(out, "{gap}{source} has {tools} and {}", summary::tokens(server))?;
        let mut page = Page { out, mask, detail };
        server.tools().try_for_each(|tool| page.tool(tool))?;
        server.items().try_for_each(|item| page.item(item))?;
        page.unknown_items(server)?;
    }
    Ok(())
}

struct Page<'a> {
    out: &'a mut dyn Write,
    mask: &'a Mask,
    detail: Detail,
}

impl Page<'_> {
    fn tool(&mut self, tool: Tool<'_>) -> io::Result<()> {
        self.heading(tool.name(), tool.server.place(tool.node()), tool.is_conditional())?;
        if self.detail.is_quiet {
            return Ok(());
        }
        self.prose(tool.description(), "  ")?;
        let input = tool.input_schema().filter(|schema| schema.node.is_object());
        let sites = input.map(|root| walk(root, "")).unwrap_or_default();
        for parameter in sites.iter().filter_map(|site| site.parameter(tool)) {
            let facts = self.safe(&self.facts(parameter).join(", "));
            writeln!(self.out, "  - {}  {}", self.safe(parameter.path()), paint(DIM, facts))?;
            self.prose(parameter.description(), "      ")?;
        }
        if let Some(annotations) = tool.node().get("annotations").filter(|node| node.is_object()) {
            writeln!(
                self.out,
                "  {}",
                paint(DIM, self.safe(&format!("annotations {}", annotations.to_json())))
            )?;
        }
        self.unknown_parts(&tool.data().unknowns, tool.server)
    }

    fn item(&mut self, item: Item<'_>) -> io::Result<()> {
        // The quiet form lists one tool on each line, for scripts.
        if self.detail.is_quiet {
            return Ok(());
        }
        let title = format!("{} {}", item.kind.noun(), item.id());
        self.heading(title.trim_end(), item.server.place(item.node), item.is_conditional())?;
        if item.kind != ItemKind::Prompt && !item.name().is_empty() {
            let facts = [Some(item.name()), item.node.str_at("mimeType")];
            let facts = facts.into_iter().flatten().collect::<Vec<&str>>().join(", ");
            writeln!(self.out, "  {}", paint(DIM, self.safe(&facts)))?;
        }
        self.prose(item.text(), "  ")?;
        for argument in item.arguments() {
            let name = self.safe(argument.str_at("name").unwrap_or_default());
            let need =
                if argument.get("required").is_some_and(Node::is_true) { "required" } else { "optional" };
            writeln!(self.out, "  - {name}  {}", paint(DIM, need))?;
            self.prose(argument.str_at("description"), "      ")?;
        }
        self.unknown_parts(item.unknowns(), item.server)
    }

    fn heading(&mut self, title: &str, place: Place<'_>, is_conditional: bool) -> io::Result<()> {
        let condition = if is_conditional { ", served under a condition" } else { "" };
        let gap = if self.detail.is_quiet { "" } else { "\n" };
        let place = self.safe(&place.to_string());
        writeln!(self.out, "{gap}{}  {}", paint(BOLD, self.safe(title)), paint(DIM, place + condition))
    }

    fn unknown_parts(&mut self, unknowns: &[Unknown], server: &Server) -> io::Result<()> {
        for unknown in unknowns {
            let line = format!("unknown: {}, at {}", unknown.in_words(), server.node(unknown.place).place());
            writeln!(self.out, "  {}", paint(FAIR, self.safe(&line)))?;
        }
        Ok(())
    }

    fn unknown_items(&mut self, server: &Server) -> io::Result<()> {
        if self.detail.is_quiet {
            return Ok(());
        }
        for &(kind, node) in server.unknown_items() {
            let line = format!("unknown: {}, at {}", kind.plural(), server.node(node).place());
            writeln!(self.out, "\n{}", paint(FAIR, self.safe(&line)))?;
        }
        Ok(())
    }

    /// The parameter's types, whether it is required, and its other keywords.
    fn facts(&self, parameter: Parameter<'_>) -> Vec<String> {
        let branches = parameter.schema().branches();
        let types: IndexSet<&str> = branches.iter().flat_map(|branch| branch.own_types()).collect();
        let mut facts: Vec<String> = Vec::new();
        if !types.is_empty() {
            facts.push(Vec::from_iter(types).join(" or "));
        }
        if parameter.is_required() {
            facts.push("required".to_owned());
        }
        let keywords = branches.iter().flat_map(|branch| branch.node.entries());
        let listed = keywords.filter(|(keyword, _)| !UNLISTED_KEYWORDS.contains(keyword));
        facts.extend(listed.map(|(keyword, value)| format!("{keyword} {}", self.value(value))));
        facts
    }

    fn value(&self, value: Node<'_>) -> String {
        let json = value.to_json();
        if self.detail.is_verbose { json } else { clip(&json, MAX_VALUE_LENGTH).into_owned() }
    }

    fn prose(&mut self, text: Option<&str>, indent: &str) -> io::Result<()> {
        let text = self.mask.apply(text.unwrap_or_default());
        // The first line of a docstring is not indented, but the others are.
        let (first, rest) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
        for line in first.lines().chain(textwrap::dedent(rest).lines()) {
            writeln!(self.out, "{}", format!("{indent}{}", printable(line)).trim_end())?;
        }
        Ok(())
    }

    fn safe(&self, text: &str) -> String {
        printable(&self.mask.apply(text)).into_owned()
    }
}
