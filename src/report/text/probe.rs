//! Writes the report of `probe` for a terminal.

use std::io::{self, Write};

use super::{BAD, BOLD, DIM, Detail, FAIR, GOOD, paint};
use crate::{
    probe::{Check, Latency, Probed, Status},
    report::ProbeRun,
    text::display::{counted, printable},
};

pub(crate) fn write(out: &mut dyn Write, run: &ProbeRun<'_>, detail: Detail) -> io::Result<()> {
    for (index, server) in run.servers.iter().enumerate() {
        let source = printable(&server.source);
        if detail.is_quiet {
            problems(server).try_for_each(|check| writeln!(out, "{source}: {}", in_brief(check)))?;
            continue;
        }
        writeln!(
            out,
            "{}Probe of {}, over {}",
            if index > 0 { "\n" } else { "" },
            paint(BOLD, source),
            server.transport
        )?;
        for check in &server.checks {
            writeln!(out, "  {}  {:14}  {}", label(check.status), check.id, printable(&check.message))?;
        }
        if let Some(time) = server.connect_ms {
            writeln!(out, "{:22}{:>9}{:>9}{:>9}", "Latency in ms", "p50", "p95", "p99")?;
            writeln!(out, "  {:20}{time:9.1}", "connecting")?;
        }
        for Latency { method, iterations, p50_ms, p95_ms, p99_ms } in &server.latencies {
            writeln!(
                out,
                "  {method:20}{p50_ms:9.1}{p95_ms:9.1}{p99_ms:9.1}  {}",
                paint(DIM, counted(*iterations, "run"))
            )?;
        }
        writeln!(out, "{}", ProbeRun::tally(server))?;
    }
    Ok(())
}

/// Writes one round of a repeated probe: a line for each server, and a line for each check that did not pass.
pub(crate) fn round(out: &mut dyn Write, run: &ProbeRun<'_>, detail: Detail) -> io::Result<()> {
    for server in run.servers.iter().filter(|server| !detail.is_quiet || problems(server).next().is_some()) {
        let worst = [Status::Fail, Status::Warn].into_iter().find(|&status| server.count(status) > 0);
        let connecting = server.connect_ms.map(|time| format!(", connecting {time:.0} ms"));
        let times =
            server.latencies.iter().map(|latency| format!(", {} {:.1} ms", latency.method, latency.p50_ms));
        let status = label(worst.unwrap_or(Status::Pass));
        let source = printable(&server.source);
        let times: String = connecting.into_iter().chain(times).collect();
        writeln!(out, "{} {status} {source}: {}{times}", paint(DIM, run.time), ProbeRun::tally(server))?;
        problems(server).try_for_each(|check| writeln!(out, "  {}", in_brief(check)))?;
    }
    Ok(())
}

fn problems(server: &Probed) -> impl Iterator<Item = &Check> {
    server.checks.iter().filter(|check| check.status != Status::Pass)
}

fn in_brief(check: &Check) -> String {
    format!("{}[{}]: {}", label(check.status), check.id, printable(&check.message))
}

fn label(status: Status) -> String {
    match status {
        Status::Pass => paint(GOOD, "pass"),
        Status::Warn => paint(FAIR.bold(), "warn"),
        Status::Fail => paint(BAD.bold(), "fail"),
    }
}
