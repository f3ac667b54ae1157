//! Finds an operation whose tool asks the model for the caller's credential.
//! See `rules/parameters/credential-parameter.yaml`.

use rustc_hash::FxHashMap;

use super::lists_values;
use crate::{
    document::Node,
    model::{Server, Tool},
    rules::{
        Context, Problem, Rule,
        http::{self, Argument},
    },
    text::{
        display::code,
        lexicon::{
            WordList,
            credentials::{PUBLIC_TOKEN_KINDS, SECRET_NOUNS},
            http as words,
        },
        words::{loose_key, name_words},
    },
};

/// The fraction of the rule's points that is lost if a call can leave the credential out.
const COST_IF_OPTIONAL: f64 = 0.3;
/// A description says what its parameter is within this many bytes.
const OPENING_BYTES: usize = 80;

pub(super) struct CredentialParameter;

impl Rule for CredentialParameter {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let schemes = schemes_by_parameter(server);
        for tool in server.tools().filter(|tool| tool.operation().is_some()) {
            for argument in http::arguments(tool) {
                let scheme = schemes.get(&(argument.location(), argument.name().to_lowercase())).copied();
                if scheme.is_some() || is_credential(argument, tool) {
                    context.with_tool(tool, |context| context.report(problem(argument, scheme, context)));
                }
            }
        }
    }
}

/// The name of each API key's security scheme, by the location and the lower-case name of the key.
fn schemes_by_parameter(server: &Server) -> FxHashMap<(&str, String), &str> {
    let mut schemes: Vec<(&String, Node<'_>)> =
        server.security_schemes.iter().map(|(name, &id)| (name, server.node(id))).collect();
    schemes.sort_unstable_by_key(|&(name, _)| name);
    let by_parameter = schemes.into_iter().filter_map(|(name, scheme)| {
        Some(((scheme.str_at("in")?, scheme.str_at("name")?.to_lowercase()), name.as_str()))
    });
    by_parameter.collect()
}

fn problem(argument: Argument<'_>, scheme: Option<&str>, context: &Context<'_>) -> Problem {
    let label = context.subject.label_at(argument.key);
    let problem = Problem::new(format!("{label} is a credential, which the model is asked to pass"));
    let problem = match scheme {
        Some(scheme) => problem.help(format!(
            "Remove the parameter, and give the converter the credential. The security scheme {} already declares it.",
            code(scheme)
        )),
        None => problem,
    };
    problem
        .at(argument.node())
        .path(argument.key)
        .habit("are credentials that the model is asked to pass")
        .points_fraction(if argument.is_required { 1.0 } else { COST_IF_OPTIONAL })
}

fn is_credential(argument: Argument<'_>, tool: Tool<'_>) -> bool {
    let name: Vec<&str> = name_words(argument.name()).collect();
    let Some((last, qualifiers)) = name.split_last() else { return false };
    let last = last.to_lowercase();
    let is_qualified_by = |kinds: WordList| qualifiers.iter().any(|word| kinds.contains(word));
    let is_named_so = match last.as_str() {
        "key" => is_qualified_by(words::CREDENTIAL_KEY_KINDS),
        "token" => is_qualified_by(words::CREDENTIAL_TOKEN_KINDS),
        _ => matches!(last.as_str(), "apikey" | "apitoken" | "accesstoken" | "authtoken" | "authorization"),
    };
    let is_described_so = || {
        let text = argument.schema.description().and_then(Node::as_str).unwrap_or_default();
        words::CREDENTIAL_TALK.is_in(&text[..text.floor_char_boundary(OPENING_BYTES)])
    };
    let is_key_or_token = matches!(last.as_str(), "key" | "token") && !is_qualified_by(PUBLIC_TOKEN_KINDS);
    let is_free_text = !lists_values(argument.schema)
        && ["boolean", "integer", "object", "array"].iter().all(|other| !argument.schema.may_be(other));
    is_free_text
        && match argument.location() {
            "header" | "cookie" => {
                is_named_so
                    || SECRET_NOUNS.contains(&last)
                    || words::CREDENTIAL_NAMES.contains(&loose_key(argument.name()))
                    || (last == "token" && matches!(qualifiers, [] | ["X" | "x"]))
                    || (is_key_or_token && is_described_so())
            }
            "query" => (is_named_so || (is_key_or_token && is_described_so())) && !manages_credentials(tool),
            // Any other secret in a body is usually data, such as the key of a service to connect to.
            "body" => {
                last == "token" && qualifiers.is_empty() && is_described_so() && !manages_credentials(tool)
            }
            _ => false,
        }
}

fn manages_credentials(tool: Tool<'_>) -> bool {
    let path = tool.route().map_or("", |route| &route.path);
    let last_segment = path.rsplit('/').find(|segment| !segment.starts_with('{')).unwrap_or_default();
    name_words(tool.name()).chain(name_words(last_segment)).any(|word| words::SIGNING_IN.contains(word))
}
