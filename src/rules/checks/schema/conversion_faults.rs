//! Reports what the loader found that the chosen converter refuses or loses.
//! See `refused-document.yaml` and `lost-in-conversion.yaml` in `rules/schema`.

use rustc_hash::FxHashSet;

use crate::{
    model::{ConversionFault, Effect, Owner, Server, Severity},
    rules::{Context, Problem, Rule},
};

/// The fraction of the rule's points that a parameter's lost description costs. Another description takes its place.
const POINTS_FRACTION_FOR_DESCRIPTION: f64 = 0.1;

pub(super) struct RefusedDocument;

pub(super) struct LostInConversion;

impl Rule for RefusedDocument {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        for fault in server.conversion_faults.iter().filter(|fault| fault.effect == Effect::Refusal) {
            context.report(problem(server, fault));
        }
    }
}

impl Rule for LostInConversion {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let is_used = |fault: &&ConversionFault| match fault.owner {
            Owner::Component(index) => !server.components[index].reached_by.is_empty(),
            Owner::Server | Owner::Tool(_) => true,
        };
        let mut reported: FxHashSet<(Owner, &str)> = FxHashSet::default();
        for fault in server.conversion_faults.iter().filter(is_used) {
            if fault.effect == Effect::LostInput && !reported.insert((fault.owner, &fault.path)) {
                continue;
            }
            let problem = problem(server, fault);
            context.report(match fault.effect {
                Effect::Refusal => continue,
                Effect::LostOperation => problem.severity(Severity::Error),
                Effect::LostInput => problem,
                Effect::LostDescription => problem
                    .severity(Severity::Info)
                    .points_fraction(POINTS_FRACTION_FOR_DESCRIPTION)
                    .habit("lose their own description"),
            });
        }
    }
}

fn problem(server: &Server, fault: &ConversionFault) -> Problem {
    Problem::new(&*fault.message)
        .at(server.node(fault.node))
        .owner(fault.owner)
        .path(&*fault.path)
        .help(fault.help)
}
