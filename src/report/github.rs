//! Writes workflow commands, which GitHub Actions shows as annotations.

use std::io::{self, Write};

use super::{Detail, alerts::Alerts};
use crate::{document::Error, model::Severity, text::display::printable};

pub(super) fn write(out: &mut dyn Write, alerts: &Alerts<'_>, detail: Detail) -> io::Result<()> {
    let title = |what: &str| ("title", format!("toolvet {}: {what}", alerts.command));
    for error in alerts.errors {
        let mut properties = vec![title("unusable input")];
        if let Some(file) = alerts.file_of(error) {
            properties.push(("file", file.to_string()));
            if let Some(position) = error.position {
                properties.push(("line", position.line.to_string()));
                properties.push(("col", position.column.to_string()));
            }
        }
        command(out, "error", &properties, &printable(&error.to_string()))?;
    }
    for group in &alerts.servers {
        for failure in &group.gate_failures {
            let region = alerts
                .region_at(group.server, group.server.place_in_file(group.server.node(group.server.list)));
            let mut properties = vec![title("gate")];
            properties.extend(region.map(|region| ("file", region.file.to_string())));
            command(out, "error", &properties, &printable(failure))?;
        }
    }
    for alert in alerts.ranked(|alert| alert.needs_attention(detail)) {
        let mut properties = vec![title(alert.rule)];
        if let Some(region) = alerts.region(alert) {
            properties.extend([
                ("file", region.file.to_string()),
                ("line", region.start.line.to_string()),
                ("endLine", region.start.line.to_string()),
                ("col", region.start.column.to_string()),
                ("endColumn", region.end_column.to_string()),
            ]);
        }
        let name = match alert.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "notice",
        };
        command(out, name, &properties, format!("{}\n{}", alert.message, alert.help).trim_end())?;
    }
    Ok(())
}

/// Reports an error that ended the run before it had a result.
pub(crate) fn failure(out: &mut dyn Write, error: &Error) -> io::Result<()> {
    command(out, "error", &[("title", "toolvet could not run".to_owned())], &printable(&error.to_string()))
}

fn command(out: &mut dyn Write, name: &str, properties: &[(&str, String)], message: &str) -> io::Result<()> {
    let escape = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let property = |(key, value): &(&str, String)| {
        format!("{key}={}", escape(&printable(value)).replace(':', "%3A").replace(',', "%2C"))
    };
    let properties: Vec<String> = properties.iter().map(property).collect();
    writeln!(out, "::{name} {}::{}", properties.join(","), escape(message))
}
