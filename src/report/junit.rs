//! Writes JUnit XML, with a suite for each server and a test case for each tool. A test case fails only for
//! something that fails the gate.

use std::io::{self, Write};

use indexmap::IndexMap;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{
    Detail, ProbeRun, SimulationRun,
    alerts::{Alert, Alerts, GateStatus, ServerAlerts},
    simulation,
};
use crate::{
    document::{Error, Place, Position},
    probe::Status,
    text::display::{printable, quote},
};

const WHOLE_SERVER: &str = "(server)";

pub(super) fn write(out: &mut dyn Write, alerts: &Alerts<'_>, detail: Detail) -> io::Result<()> {
    let mut report = Report::new(format!("toolvet {}", alerts.command));
    report.add_test_suites(alerts.errors.iter().map(|error| unusable(alerts, error)));
    report.add_test_suites(alerts.servers.iter().map(|group| suite(alerts, group, detail)));
    // Serialize to a string first, so that a closed pipe is reported as an I/O error and not as an XML error.
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}

/// Writes a suite for each server, and a test case for each check.
pub(super) fn probe(out: &mut dyn Write, run: &ProbeRun<'_>) -> io::Result<()> {
    let mut report = Report::new("toolvet probe");
    for server in run.servers {
        let source = escape_attachments(&printable(&server.source));
        let mut suite = TestSuite::new(&source);
        for check in &server.checks {
            let message = escape_attachments(&printable(&check.message));
            let mut status = TestCaseStatus::success();
            if check.status == Status::Fail {
                status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                status.set_message(&message);
            }
            let mut case = TestCase::new(check.id, status);
            let mark = if check.status == Status::Warn { "warning: " } else { "" };
            case.set_classname(&source).set_system_out(format!("{mark}{message}"));
            suite.add_test_case(case);
        }
        for latency in &server.latencies {
            let times = [("p50", latency.p50_ms), ("p95", latency.p95_ms), ("p99", latency.p99_ms)];
            suite.add_properties(
                times.map(|(rank, time)| (format!("{} {rank} ms", latency.method), time.to_string())),
            );
        }
        report.add_test_suite(suite);
    }
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}

/// Writes a suite for each model, and a test case for each entry of the cases file.
pub(super) fn simulate(out: &mut dyn Write, run: &SimulationRun<'_>) -> io::Result<()> {
    let mut report = Report::new("toolvet simulate");
    for trial in &run.trials {
        let label = escape_attachments(&printable(&trial.label()));
        let mut suite = TestSuite::new(&label);
        for (outcome, number) in trial.outcomes.iter().zip(1..) {
            let attempt = outcome.worst_attempt();
            let problem = match (&attempt.reason, &attempt.error) {
                (Some(reason), _) => Some((NonSuccessKind::Failure, reason)),
                (None, Some(error)) => Some((NonSuccessKind::Error, error)),
                (None, None) => None,
            };
            let mut status = TestCaseStatus::success();
            if let Some((kind, message)) = problem {
                status = TestCaseStatus::non_success(kind);
                status
                    .set_message(escape_attachments(&printable(message)))
                    .set_description(escape_attachments(&printable(&run.place(outcome))));
            }
            let mut case = TestCase::new(
                escape_attachments(&printable(&format!("{number}. {}", quote(&outcome.case.query)))),
                status,
            );
            case.set_classname(&label);
            suite.add_test_case(case);
        }
        suite.add_properties(trial.accuracy().map(|accuracy| ("accuracy".to_owned(), accuracy.to_string())));
        if trial.model.is_none() {
            suite.set_system_out(simulation::OFFLINE);
        }
        report.add_test_suite(suite);
    }
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}

fn unusable(alerts: &Alerts<'_>, error: &Error) -> TestSuite {
    let file = escape_attachments(&printable(&alerts.repository.name(&error.source)));
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status
        .set_message(escape_attachments(&printable(&error.message())))
        .set_description(escape_attachments(&printable(&error.to_string())));
    let mut suite = TestSuite::new(&file);
    let mut case = TestCase::new(WHOLE_SERVER, status);
    case.set_classname(&file);
    suite.add_test_case(case);
    suite
}

fn suite(alerts: &Alerts<'_>, group: &ServerAlerts<'_>, detail: Detail) -> TestSuite {
    // Tools with the same name share one test case, because viewers drop a test case whose name repeats.
    let names = [""].into_iter().chain(group.server.tools().map(|tool| tool.name()));
    let mut by_tool: IndexMap<&str, Vec<&Alert<'_>>> = names.map(|name| (name, Vec::new())).collect();
    let is_shown = |alert: &&Alert<'_>| alert.needs_attention(detail);
    for alert in group.alerts.iter().filter(is_shown) {
        by_tool.entry(alert.tool).or_default().push(alert);
    }
    let source = escape_attachments(&printable(&alerts.repository.name(&group.server.id)));
    let mut suite = TestSuite::new(&source);
    for (tool, found) in by_tool {
        let mut case = match tool {
            "" => case(alerts, WHOLE_SERVER, &found, &group.gate_failures),
            _ => case(alerts, &group.mask.apply(tool), &found, &[]),
        };
        case.set_classname(&source);
        suite.add_test_case(case);
    }
    suite
}

fn case(alerts: &Alerts<'_>, name: &str, found: &[&Alert<'_>], gate_failures: &[String]) -> TestCase {
    let (failing, passing): (Vec<&Alert<'_>>, Vec<&Alert<'_>>) =
        found.iter().partition(|alert| alert.gate_status == GateStatus::Failing);
    let in_full = |alert: &&Alert<'_>| {
        let Place { source, span } = alert.server.place(alert.node);
        let Position { line, column } = source.position(span.start);
        let place = format!("{}:{line}:{column}", printable(&alerts.repository.name(&source.id)));
        format!("{place}: {}[{}]: {}\n{}\n", alert.severity, alert.rule, alert.message, alert.help)
    };
    let gate_failures = gate_failures.iter().map(|failure| printable(failure).into_owned());
    let first = failing.first().map(|alert| (alert.rule, alert.message.to_string()));
    let mut status = TestCaseStatus::success();
    if let Some((kind, message)) = first.or(gate_failures.clone().next().map(|failure| ("gate", failure))) {
        let causes: Vec<String> = failing.iter().map(in_full).chain(gate_failures).collect();
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status
            .set_type(kind)
            .set_message(escape_attachments(&message))
            .set_description(escape_attachments(&causes.join("\n")));
    }
    let mut case = TestCase::new(escape_attachments(&printable(name)), status);
    if !passing.is_empty() {
        case.set_system_out(escape_attachments(
            &passing.iter().map(in_full).collect::<Vec<String>>().join("\n"),
        ));
    }
    case
}

/// Breaks up `[[ATTACHMENT|`, because Jenkins and GitLab attach the file whose name follows that marker.
fn escape_attachments(text: &str) -> String {
    text.replace("[[ATTACHMENT|", r"[[ATTACHMENT\u{7c}")
}
