//! Writes the report of `show --as`: each tool as an outline of what the client sends, with its changes marked as in a
//! diff.

use std::io::{self, Write};

use anstyle::Style;
use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use super::{BAD, BOLD, DIM, Detail, FAIR, GOOD, paint};
use crate::{
    model::Tool,
    text::display::{clip, counted, printable, thousands},
    views::{
        Client, SentTool, View, Written,
        changes::{Kind, Pair},
    },
};

/// Without `--verbose`, a value that is not sent is cut to this length.
const MAX_REMOVED_LENGTH: usize = 100;

pub(crate) fn write(out: &mut dyn Write, views: &[View<'_>], detail: Detail) -> io::Result<()> {
    for (index, view) in views.iter().enumerate() {
        if index > 0 && !detail.is_quiet {
            writeln!(out)?;
        }
        Page { out, view, detail }.server()?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Mark {
    Kept,
    Removed,
    Added,
}

struct Page<'a> {
    out: &'a mut dyn Write,
    view: &'a View<'a>,
    detail: Detail,
}

impl Page<'_> {
    fn server(&mut self) -> io::Result<()> {
        let view @ View { client, server, .. } = self.view;
        let source = paint(BOLD, printable(&server.source));
        writeln!(self.out, "{source} as {} {} sends it to its model", client.name(), client.version())?;
        if !self.detail.is_quiet {
            self.introduction()?;
        }
        let mut tokens = 0;
        for sent in view.sent() {
            tokens += self.tool(&sent)?;
        }
        for (tool, reason) in view.dropped() {
            self.heading(&view.label(tool), tool, &paint(BAD, "dropped"))?;
            if !self.detail.is_quiet {
                writeln!(self.out, "  {}", printable(reason))?;
            }
        }
        let sent_count = thousands(server.tools.len() - view.dropped().count());
        let estimate = if server.has_estimated_tokens() { "an estimated " } else { "" };
        self.gap()?;
        writeln!(
            self.out,
            "{} sends {sent_count} of {}, with {estimate}{} ({} as written)",
            client.name(),
            counted(server.tools.len(), "tool"),
            counted(tokens, "token"),
            thousands(server.tokens()),
        )
    }

    fn introduction(&mut self) -> io::Result<()> {
        let (removed, added) = (paint(BAD, '-'), paint(GOOD, '+'));
        writeln!(
            self.out,
            "Lines with {removed} do not reach the model. Lines with {added} are the client's own."
        )?;
        if matches!(self.view.client, Client::Codex) {
            writeln!(
                self.out,
                "For a model in code mode, Codex writes each tool as TypeScript, which is not shown here."
            )?;
        }
        if !self.view.server.is_name_given {
            let name = printable(&self.view.server_name);
            let hint = format!(
                "The server's name `{name}` is a guess. Give the one in the client's config with --server-name."
            );
            writeln!(self.out, "{}", paint(FAIR, hint))?;
        }
        if let Some(namespace) = self.view.namespace() {
            writeln!(self.out, "\n{}", paint(BOLD, format!("namespace {}", namespace.name)))?;
            namespace.description.lines().try_for_each(|line| self.line(Mark::Kept, 0, line))?;
        }
        Ok(())
    }

    /// Returns the tool's tokens.
    fn tool(&mut self, sent: &SentTool<'_>) -> io::Result<usize> {
        let (tool, tokens) = (sent.tool, sent.tokens());
        let cost = format!("{} ({} as written)", counted(tokens, "token"), thousands(tool.tokens()));
        self.heading(sent.name(), tool, &cost)?;
        if self.detail.is_quiet {
            return Ok(tokens);
        }
        let written_name = sent.written["name"].as_str().unwrap_or_default();
        // A prefix loses nothing of the name.
        if !sent.name().ends_with(written_name) {
            self.line(Mark::Removed, 0, &format!("name: {}", sent.written["name"]))?;
            self.line(Mark::Added, 0, &format!("name: {}", sent.sent["name"]))?;
        }
        let [written, description] = [&sent.written, &sent.sent].map(|form| form["description"].as_str());
        self.description(written.unwrap_or_default(), description.unwrap_or_default())?;
        self.outline(
            "inputSchema",
            Pair { written: sent.written.get("inputSchema"), sent: sent.sent.get("inputSchema") },
            0,
        )?;
        for note in &sent.notes {
            writeln!(self.out, "  {}", paint(FAIR, format!("note: {note}")))?;
        }
        for unknown in &tool.data().unknowns {
            let line =
                format!("unknown: {}, at {}", unknown.in_words(), tool.server.node(unknown.place).place());
            writeln!(self.out, "  {}", paint(FAIR, printable(&self.view.mask.apply(&line))))?;
        }
        Ok(tokens)
    }

    fn heading(&mut self, name: &str, tool: Tool<'_>, outcome: &str) -> io::Result<()> {
        let condition = if tool.is_conditional() { ", served under a condition" } else { "" };
        let place = format!("{}{condition}", tool.server.place(tool.node()));
        self.gap()?;
        writeln!(self.out, "{}  {outcome}  {}", paint(BOLD, printable(name)), paint(DIM, printable(&place)))
    }

    fn gap(&mut self) -> io::Result<()> {
        if self.detail.is_quiet { Ok(()) } else { writeln!(self.out) }
    }

    /// No client reorders lines, so a line that is in both texts is unchanged.
    fn description(&mut self, written: &str, sent: &str) -> io::Result<()> {
        let sent_lines: FxHashSet<&str> = sent.lines().collect();
        let mut written_lines = written.lines().peekable();
        for line in sent.lines() {
            while let Some(lost) = written_lines.next_if(|lost| !sent_lines.contains(lost)) {
                self.line(Mark::Removed, 0, lost)?;
            }
            let is_kept = written_lines.next_if_eq(&line).is_some();
            self.line(if is_kept { Mark::Kept } else { Mark::Added }, 0, line)?;
        }
        written_lines.try_for_each(|lost| self.line(Mark::Removed, 0, lost))
    }

    fn outline(&mut self, key: &str, pair: Pair<'_>, depth: usize) -> io::Result<()> {
        if let Some(members) = pair.members().filter(|members| !members.is_empty()) {
            let is_emptied = members.iter().all(|(_, member)| member.sent.is_none());
            self.line(Mark::Kept, depth, &format!("{key}:{}", if is_emptied { " {}" } else { "" }))?;
            return members.iter().try_for_each(|(key, member)| self.outline(key, *member, depth + 1));
        }
        let kind = pair.kind();
        if let (Some(written), Some(Kind::Removed | Kind::Changed)) = (pair.written, kind) {
            let value = written.to_string();
            let is_whole = self.detail.is_verbose || (kind == Some(Kind::Changed) && written.is_string());
            let value = clip(&value, if is_whole { usize::MAX } else { MAX_REMOVED_LENGTH });
            self.line(Mark::Removed, depth, &format!("{key}: {value}"))?;
        }
        match pair.sent {
            Some(sent) => {
                self.sent_value(if kind.is_some() { Mark::Added } else { Mark::Kept }, key, sent, depth)
            }
            None => Ok(()),
        }
    }

    fn sent_value(&mut self, mark: Mark, key: &str, value: &Json, depth: usize) -> io::Result<()> {
        let Some(members) = value.as_object().filter(|members| !members.is_empty()) else {
            return self.line(mark, depth, &format!("{key}: {}", serde_json::to_string(&Written(value))?));
        };
        self.line(mark, depth, &format!("{key}:"))?;
        members.iter().try_for_each(|(key, member)| self.sent_value(mark, key, member, depth + 1))
    }

    fn line(&mut self, mark: Mark, depth: usize, text: &str) -> io::Result<()> {
        let (sign, style) = match mark {
            Mark::Kept => (' ', Style::new()),
            Mark::Removed => ('-', BAD),
            Mark::Added => ('+', GOOD),
        };
        let line = format!("{sign} {}{}", "  ".repeat(depth), printable(text));
        writeln!(self.out, "{}", paint(style, line.trim_end()))
    }
}
