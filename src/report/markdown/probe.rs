//! Writes the report of `probe` in Markdown.

use std::io::{self, Write};

use super::{code, prose};
use crate::{
    probe::{Latency, Status},
    report::ProbeRun,
};

pub(crate) fn probe(out: &mut dyn Write, run: &ProbeRun<'_>) -> io::Result<()> {
    writeln!(out, "## toolvet probe: {}", if run.passed { "passed" } else { "failed" })?;
    for server in run.servers {
        let connecting =
            server.connect_ms.map(|time| format!(" Connecting took {time:.0} ms.")).unwrap_or_default();
        writeln!(
            out,
            "\n### {}\n\nOver {}: {}.{connecting}\n",
            code(&server.source),
            server.transport,
            ProbeRun::tally(server)
        )?;
        for check in &server.checks {
            let status = match check.status {
                Status::Pass => "pass",
                Status::Warn => "**warn**",
                Status::Fail => "**fail**",
            };
            writeln!(out, "- {status} {}: {}", code(check.id), prose(&check.message))?;
        }
        if !server.latencies.is_empty() {
            writeln!(out, "\n| Latency in ms | p50 | p95 | p99 | Runs |\n|---|--:|--:|--:|--:|")?;
        }
        for Latency { method, iterations, p50_ms, p95_ms, p99_ms } in &server.latencies {
            writeln!(out, "| `{method}` | {p50_ms:.1} | {p95_ms:.1} | {p99_ms:.1} | {iterations} |")?;
        }
    }
    Ok(())
}
