//! Checks of what a server says of itself.

use super::{Status, Verdict};
use crate::{
    live::{Greeting, Listing, MODERN, Protocol, REVISIONS, Session},
    text::display::{code, listed},
};

pub(super) fn version(greeting: &Greeting, session: &Session, asked: Protocol) -> Verdict {
    let Some(revision) = greeting.revision() else {
        return (Status::Fail, "the answer to initialize has no `protocolVersion`".to_owned());
    };
    match asked {
        _ if !REVISIONS.contains(&revision) => (
            Status::Fail,
            format!(
                "{} is no revision that toolvet knows, so clients may disconnect",
                code(&session.shown(revision))
            ),
        ),
        _ if revision == MODERN && !session.is_modern() => (
            Status::Fail,
            format!("the server names {MODERN} in answer to initialize, which that revision lacks"),
        ),
        Protocol::Revision(asked) if asked != revision && asked != REVISIONS[1] => {
            (Status::Warn, format!("the server was offered {asked}, and chose {revision}"))
        }
        _ => (Status::Pass, format!("the server speaks {revision}")),
    }
}

pub(super) fn server_info(greeting: &Greeting, session: &Session) -> Verdict {
    let info = greeting.server_info();
    // Only the old era demands it.
    let missing = if session.is_modern() { Status::Warn } else { Status::Fail };
    match [&info["name"], &info["version"]].map(|field| field.as_str().map(|text| session.shown(text))) {
        _ if info.is_null() => (missing, "the server gives no `serverInfo`".to_owned()),
        [None, _] => (missing, "`serverInfo` has no `name` that is a string".to_owned()),
        [_, None] => (missing, "`serverInfo` has no `version` that is a string".to_owned()),
        [Some(name), _] if name.is_empty() => (Status::Warn, "the server's name is empty".to_owned()),
        [Some(name), Some(version)] if version.is_empty() => {
            (Status::Pass, format!("the server is {}", code(&name)))
        }
        [Some(name), Some(version)] => {
            (Status::Pass, format!("the server is {}, version {}", code(&name), code(&version)))
        }
    }
}

pub(super) fn capabilities(greeting: &Greeting, session: &Session, listing: Option<&Listing>) -> Verdict {
    let Some(declared) = greeting.result["capabilities"].as_object() else {
        return (Status::Fail, format!("the answer to {} has no `capabilities` object", greeting.method));
    };
    match (greeting.declares_tools(), listing.is_some_and(|listing| !listing.tools.is_empty())) {
        (true, _) => {
            let mut names: Vec<String> = declared.keys().map(|name| code(&session.shown(name))).collect();
            names.sort_unstable();
            (Status::Pass, format!("the server declares {}", listed(names)))
        }
        (false, true) => (
            Status::Fail,
            "the server has tools but declares no `tools` capability, so clients will not ask for them"
                .to_owned(),
        ),
        (false, false) => (Status::Warn, "the server offers no tools".to_owned()),
    }
}
