//! Compares the body schemas that are not part of the tool: those of other media types, and of successful
//! responses after the first. An OpenAPI-to-MCP converter may never use them, so a change there is at most
//! risky.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Side, media};
use crate::{
    diff::{
        change::{Change, Impact},
        schemas::{Flow, SchemaDiffer},
        side::{NEW, OLD},
    },
    document::Node,
    model::{Payload, Schema, SchemaRoot, Tool},
    rules::OUTPUT_PATH,
};

/// `reported` holds the changes of the tools' own schemas, which are not repeated here.
pub(in crate::diff) fn compare_other_bodies<'a>(
    pairs: &[[Tool<'a>; 2]],
    mut differ: SchemaDiffer<'a>,
    reported: &[Change<'a>],
) -> Vec<Change<'a>> {
    for sides in pairs.iter().copied().filter_map(Side::of) {
        let tools = sides.map(|side| side.tool);
        let mut compare = |flow: Flow, name: String, roots: [Option<&'a SchemaRoot>; 2]| {
            let roots: [Option<Schema<'a>>; 2] =
                [OLD, NEW].map(|at| Some(roots[at]?.schema(&tools[at].server.tree)));
            differ.compare_named(tools, flow, name, roots);
        };
        if let [Some(old), Some(new)] = sides.map(|side| side.operation.body.as_ref()) {
            for (media_type, roots) in variants(sides, [old, new]) {
                // If a side has no separate schema for this media type, the schema of its flattened body is
                // used.
                let own = |at: usize| tools[at].flat_body().map(|body| &body.alone);
                compare(
                    Flow::Input,
                    format!("body({media_type})"),
                    [OLD, NEW].map(|at| roots[at].or_else(|| own(at))),
                );
            }
        }
        for (status, responses) in media::paired_responses(sides) {
            let chosen = responses.map(|response| response.schema.as_ref());
            let is_output = |at: usize| {
                tools[at].output_schema().is_some()
                    && std::ptr::eq(&sides[at].operation.successes[0].1, responses[at])
            };
            // If a side has no body at all, `media` reports that as a change of media types.
            let has_body = |at: usize| chosen[at].is_some() || responses[at].media.is_some();
            let is_reported = [OLD, NEW].iter().all(|&at| is_output(at) || chosen[at].is_none());
            if has_body(OLD) && has_body(NEW) && !is_reported {
                compare(Flow::Output, format!("{OUTPUT_PATH}({status})"), chosen);
            }
            for (media_type, roots) in variants(sides, responses) {
                let name = format!("{OUTPUT_PATH}({status} {media_type})");
                compare(Flow::Output, name, [OLD, NEW].map(|at| roots[at].or(chosen[at])));
            }
        }
    }
    let identity = |change: &Change<'a>| {
        (change.kind.clone(), [change.edit.old, change.edit.new].map(|node| node.map(Node::id)))
    };
    let reported: FxHashMap<_, &Change<'a>> =
        reported.iter().map(|change| (identity(change), change)).collect();
    let is_reported = |change: &Change<'a>| {
        reported.get(&identity(change)).is_some_and(|known| {
            let mut tools = change.also_in.iter().chain([change.tool]);
            tools.all(|tool| tool == known.tool || known.also_in.contains(tool))
        })
    };
    // No model reads the descriptions in these schemas, so their changes are left out.
    let changes =
        differ.into_changes().into_iter().filter(|change| !change.edit.is_wording() && !is_reported(change));
    changes.map(as_body_change).collect()
}

/// The media types that both versions have, and for which at least one version has a separate schema.
fn variants<'a>(
    sides: [Side<'a>; 2],
    payloads: [&'a Payload; 2],
) -> BTreeMap<String, [Option<&'a SchemaRoot>; 2]> {
    let mut variants: BTreeMap<String, [Option<&'a SchemaRoot>; 2]> = BTreeMap::new();
    for (at, payload) in payloads.iter().enumerate() {
        for (media_type, root) in &payload.variants {
            variants.entry(media::normalised(media_type)).or_default()[at] = Some(root);
        }
    }
    for (side, payload) in sides.iter().zip(payloads) {
        let offered = side
            .node(payload.node)
            .entries_at("content")
            .map(|(media_type, _)| media::normalised(media_type));
        variants = offered.filter_map(|media_type| variants.remove_entry(&media_type)).collect();
    }
    variants
}

fn as_body_change(mut change: Change<'_>) -> Change<'_> {
    let kind = if change.is_in_output { "response-body-changed" } else { "request-body-changed" };
    // The specific kind stays in the fingerprint.
    change.edit.detail += &change.kind;
    change.kind = kind.to_owned();
    change.edit.impact = change.edit.impact.min(Impact::Risky);
    // A witness consists of a tool's arguments, and this body is not among the arguments.
    change.witness = None;
    change.reason = None;
    change
}
