//! Compares the credentials that an operation needs. A security scheme is compared by its definition, since
//! no caller sees its name.

use std::collections::BTreeSet;

use super::{Difference, MAX_CHARACTERS_SHOWN, Side, Worded, joined, parameters::reserved_header, quoted};
use crate::{
    diff::{
        Impact,
        side::{NEW, OLD},
    },
    document::Node,
    text::display::clip,
};

const KIND: &str = "security-changed";
const NONE: &str = "no credentials";

pub(super) fn compare(sides: [Side<'_>; 2]) -> impl Iterator<Item = Difference<'_>> {
    let lists = sides.map(|side| side.inherited("security"));
    let is_list_unedited = matches!(lists, [Some(old), Some(new)] if old.is_same_json(new));
    let alternatives = [OLD, NEW].map(|at| alternatives(sides[at], lists[at]));
    let requirements = [OLD, NEW].map(|at| {
        // If the list of requirements is unchanged, the edit must be in the table of schemes.
        let table = || sides[at].node(*sides[at].tool.server.security_schemes.values().min()?).parent();
        let node = if is_list_unedited { table().or(lists[at]) } else { lists[at] };
        Worded { words: joined(alternatives[at].clone(), "or", NONE), node }
    });
    let mut needs = Difference::between(KIND, ["now needs", "needed"], requirements);
    if let Some((Difference { edit, .. }, added)) = needs.as_mut().zip(only_added(&alternatives)) {
        edit.impact = Impact::Safe;
        edit.predicate = format!("now also accepts {}", clip(&added, MAX_CHARACTERS_SHOWN));
    }
    let headers = sides.map(|side| reserved_header(side, "Authorization"));
    [needs, Difference::between(KIND, ["now has", "had"], headers)].into_iter().flatten()
}

/// The new ways to sign in, if all the old ones still work. An operation that opens up to anyone needs a look.
fn only_added([old, new]: &[BTreeSet<String>; 2]) -> Option<String> {
    let is_widened = !old.is_empty() && old.is_subset(new) && !new.contains(NONE);
    is_widened.then(|| joined(new.difference(old).cloned(), "or", NONE))
}

/// Describes a `security` list. A caller must meet any one item, and needs all the schemes in that item.
fn alternatives(side: Side<'_>, list: Option<Node<'_>>) -> BTreeSet<String> {
    let requirement = |(name, scopes): (&str, Node<'_>)| {
        let scheme = side.tool.server.security_schemes.get(name).map(|&scheme| side.node(scheme));
        let scheme = scheme.map_or_else(|| format!("the undefined scheme {}", quoted(name)), described);
        match joined(scopes.items().filter_map(Node::scalar).map(quoted), "and", "") {
            scopes if scopes.is_empty() => scheme,
            scopes => format!("{scheme} for {scopes}"),
        }
    };
    let items = list.into_iter().flat_map(Node::items);
    items.map(|item| joined(item.entries().map(requirement), "and", NONE)).collect()
}

fn described(scheme: Node<'_>) -> String {
    let text = |key: &str| scheme.str_at(key).unwrap_or_default();
    match text("type") {
        // The name of a header is not case-sensitive.
        "apiKey" if text("in") == "header" => {
            format!("a key in the header {}", quoted(&text("name").to_lowercase()))
        }
        "apiKey" => format!("a key in the {} as {}", text("in"), quoted(text("name"))),
        "basic" => "HTTP `basic` credentials".to_owned(),
        "http" => format!("HTTP {} credentials", quoted(&text("scheme").to_lowercase())),
        "openIdConnect" => format!("OpenID Connect at {}", quoted(text("openIdConnectUrl"))),
        "oauth2" => {
            let of_swagger = scheme.str_at("flow").map(|name| (name, scheme));
            format!(
                "OAuth 2 ({})",
                joined(scheme.entries_at("flows").chain(of_swagger).filter_map(flow), "or", "no flow")
            )
        }
        other => quoted(other),
    }
}

/// Describes an OAuth flow by its OpenAPI 3 name. Returns `None` for an extension.
fn flow((name, settings): (&str, Node<'_>)) -> Option<String> {
    let name = match name {
        "application" => "clientCredentials",
        "accessCode" => "authorizationCode",
        _ if name.starts_with("x-") => return None,
        _ => name,
    };
    let urls = ["authorizationUrl", "deviceAuthorizationUrl", "tokenUrl", "refreshUrl"];
    let urls: Vec<String> = urls.iter().filter_map(|key| settings.str_at(key)).map(quoted).collect();
    Some(format!("{name} at {}", urls.join(" and ")))
}
