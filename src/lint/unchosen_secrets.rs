//! Finds the credentials in the tools that the choice leaves out. No rule reads those tools, but an excerpt or a patch
//! may show them.

use crate::{
    document::Node,
    model::Server,
    text::safety::{Mask, credentials, names_secret},
};

/// A value's name is at most this far out, as in `{name: token, schema: {examples: [VALUE]}}`.
const MAX_DISTANCE_TO_NAME: usize = 3;

/// A mask recognises a token of a known form by itself, so this adds only the values that are secret by their name.
pub(super) fn add_to_mask(server: &Server, mask: &mut Mask) {
    let roots: Vec<Node<'_>> = if server.format.shares_definitions() && server.has_unchosen_tools() {
        vec![server.document()]
    } else {
        server.unchosen.tools.iter().map(|tool| server.node(tool.node)).collect()
    };
    for (key, value) in roots.into_iter().flat_map(Node::descendants).flat_map(Node::entries) {
        let is_example = matches!(key, "example" | "examples" | "value");
        if !is_example && !matches!(key, "default" | "const") {
            continue;
        }
        for node in value.items().chain([value]) {
            if let Some(found) = node.as_str().and_then(|text| credentials::as_value(text, is_example))
                && has_name_of_secret(node)
            {
                mask.add(found.secret);
            }
        }
    }
}

fn has_name_of_secret(value: Node<'_>) -> bool {
    let holders = value.ancestors().skip(1).take(MAX_DISTANCE_TO_NAME);
    holders.flat_map(|holder| [holder.key(), holder.str_at("name")]).flatten().any(names_secret)
}
