//! A rule that YAML cannot state, because it compares tools: `cargo run --example custom_rule -- FILE`.

use std::{collections::HashSet, process::ExitCode};

use toolvet::{Context, Error, Linter, Problem, Rule, Server, Severity};

const DEFINITION: &str = "
id: acme/deletes-can-be-listed
severity: error
summary: A tool deletes what no tool lists.
";

struct DeletesCanBeListed;

impl Rule for DeletesCanBeListed {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let names: HashSet<&str> = server.tools().map(|tool| tool.name()).collect();
        for thing in server.tools().filter_map(|tool| tool.name().strip_prefix("delete_")) {
            if !names.contains(format!("list_{thing}s").as_str()) {
                let problem = Problem::new(format!("`delete_{thing}` needs an id that no tool lists"));
                context.report(problem.help(format!("Add `list_{thing}s`.")));
            }
        }
    }
}

fn main() -> Result<ExitCode, Error> {
    let file = std::env::args().nth(1).unwrap_or_else(|| "fixtures/library.json".to_owned());
    let server = toolvet::load(file)?;
    let linter = Linter::default().with_rule(DEFINITION, DeletesCanBeListed)?;
    let report = linter.lint(&server);
    report.findings().iter().for_each(|finding| println!("{finding}"));
    println!("Score: {}", report.score());
    let has_error = report.findings().iter().any(|finding| finding.severity() == Severity::Error);
    Ok(ExitCode::from(u8::from(has_error)))
}

#[test]
fn it_finds_the_librarys_unlisted_holds() -> Result<(), Error> {
    let server = toolvet::load("fixtures/library.json")?;
    let linter = Linter::default().with_rule(DEFINITION, DeletesCanBeListed)?;
    assert_eq!(linter.lint(&server).findings()[0].message(), "`delete_hold` needs an id that no tool lists");
    Ok(())
}
