//! Opens a session in the server's protocol era: by `server/discover` in the new one, and else by `initialize`.

use std::time::Duration;

use serde_json::{Value as Json, json};

use super::{
    Address, Answer, Deadline, Endpoint, Failure, MODERN, Protocol, REVISIONS, Session,
    failure::Kind,
    message::{Refusal, UNSUPPORTED_VERSION, strings},
    session::client_info,
    transport::Fault,
};
use crate::text::display::listed;

const DISCOVER: &str = "server/discover";
const INITIALIZE: &str = "initialize";
const NEWEST_LEGACY: &str = REVISIONS[1];
/// After this, a silent process may be slow to start or of the old era, so it is asked in both ways.
const PATIENCE: Duration = Duration::from_secs(2);
const GLANCE: Duration = Duration::from_millis(20);
/// The longest gap between the answers to two requests that were both waiting.
const SECOND_ANSWER: Duration = Duration::from_millis(250);

type Opened = Result<(Session, Greeting), Failure>;

/// What a server says of itself.
pub(crate) struct Greeting {
    pub(crate) method: &'static str,
    pub(crate) result: Json,
}

impl Greeting {
    pub(crate) fn revision(&self) -> Option<&str> {
        if self.method == DISCOVER { Some(MODERN) } else { self.result["protocolVersion"].as_str() }
    }

    pub(crate) fn server_info(&self) -> &Json {
        let modern = &self.result["_meta"]["io.modelcontextprotocol/serverInfo"];
        if modern.is_null() { &self.result["serverInfo"] } else { modern }
    }

    pub(crate) fn declares_tools(&self) -> bool {
        self.result["capabilities"]["tools"].is_object()
    }

    /// For a failure of `tools/list`.
    pub(super) fn explain(&self, mut failure: Failure) -> Failure {
        if failure.is_unsupported() && !self.declares_tools() {
            failure.cause += "; it declares no `tools` capability, so none may be registered";
        }
        failure
    }
}

/// What an answer to `server/discover` shows.
enum Era {
    Modern(Greeting),
    /// The revision to offer.
    Legacy(&'static str),
    /// The revisions that it speaks, of which toolvet knows none.
    Unknown(Vec<String>),
}

impl Era {
    fn of(answer: &Answer) -> Self {
        let result = as_json(answer);
        let offered = match answer {
            Err(refusal) if refusal.code == Some(UNSUPPORTED_VERSION) => refusal.supported.clone(),
            _ => strings(&result["supportedVersions"]),
        };
        let usable = &REVISIONS[usize::from(answer.is_err())..];
        match usable.iter().find(|&known| offered.iter().any(|one| one == known)) {
            Some(&MODERN) => Self::Modern(Greeting { method: DISCOVER, result }),
            Some(legacy) => Self::Legacy(legacy),
            None if offered.is_empty() => Self::Legacy(NEWEST_LEGACY),
            None => Self::Unknown(offered),
        }
    }
}

pub(crate) fn connect(endpoint: &Endpoint, deadline: Deadline) -> Opened {
    let opener = Opener { address: &endpoint.address, deadline };
    match endpoint.protocol {
        Protocol::Auto => opener.detect(),
        Protocol::Revision(MODERN) => opener.discover(opener.start()?),
        Protocol::Revision(revision) => opener.initialize(opener.start()?, revision),
    }
}

struct Opener<'a> {
    address: &'a Address,
    deadline: Deadline,
}

impl Opener<'_> {
    fn start(&self) -> Result<Session, Failure> {
        Session::open(self.address)
    }

    fn discover(&self, mut session: Session) -> Opened {
        session.revision = Some(MODERN.to_owned());
        let answer = session.request(DISCOVER, json!({}), self.deadline)?;
        let mut failure = match (Era::of(&answer), &answer) {
            (Era::Modern(greeting), _) => return Ok((session, greeting)),
            (Era::Unknown(offered), _) => return Err(no_common_revision(&session, &offered)),
            (_, Err(refusal)) if matches!(refusal.status, Some(401 | 403)) => {
                return Err(session.refused(DISCOVER, refusal));
            }
            (_, Err(refusal)) => session.refused(DISCOVER, refusal),
            (_, Ok(_)) => {
                Failure::new(Kind::Other, format!("the server does not list {MODERN} as supported"))
            }
        };
        failure.cause += "; it may speak only the older protocol, which `--protocol legacy` tries";
        Err(failure)
    }

    fn initialize(&self, mut session: Session, revision: &str) -> Opened {
        session.revision = None;
        let answer = session.request(INITIALIZE, offer(revision), self.deadline)?;
        self.complete(session, &answer)
    }

    fn complete(&self, mut session: Session, answer: &Answer) -> Opened {
        if let Err(refusal) = answer {
            return Err(session.refused(INITIALIZE, refusal));
        }
        let greeting = Greeting { method: INITIALIZE, result: as_json(answer) };
        // It goes into a header, and a server that names the new revision here still speaks the old way.
        let revision = greeting
            .revision()
            .filter(|named| *named != MODERN && named.bytes().all(|byte| byte.is_ascii_graphic()));
        session.revision = Some(revision.unwrap_or(NEWEST_LEGACY).to_owned());
        let notification = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
        match session.send(&notification, Vec::new(), self.deadline) {
            Ok(()) | Err(Fault::Refused(_)) => Ok((session, greeting)),
            Err(fault) => Err(session.failure(fault, "notifications/initialized", self.deadline)),
        }
    }

    fn detect(&self) -> Opened {
        let mut session = self.start()?;
        let is_process = matches!(self.address, Address::Command(_));
        let patience =
            if is_process { PATIENCE.min(self.deadline.allowed / 4) } else { self.deadline.allowed / 2 };
        session.revision = Some(MODERN.to_owned());
        let revision =
            match session.exchange(DISCOVER, json!({}), Vec::new(), self.deadline.at_most(patience)) {
                Ok(answer) => match Era::of(&answer) {
                    Era::Modern(greeting) => return Ok((session, greeting)),
                    Era::Legacy(revision) => revision,
                    Era::Unknown(offered) => return Err(no_common_revision(&session, &offered)),
                },
                Err(Fault::Silent) if is_process => return self.ask_both_ways(session),
                Err(Fault::Silent) => NEWEST_LEGACY,
                Err(Fault::Ended(_)) => return self.initialize(self.restart(session)?, NEWEST_LEGACY),
                Err(fault) => return Err(session.failure(fault, DISCOVER, self.deadline)),
            };
        session.revision = None;
        match session.request(INITIALIZE, offer(revision), self.deadline) {
            Ok(Err(refusal)) if wants_modern(&refusal) => self.discover(session),
            Ok(answer) => self.complete(session, &answer),
            // The first question was its end.
            Err(failure) if failure.kind == Kind::Ended && is_process => {
                self.initialize(self.restart(session)?, revision)
            }
            Err(failure) => Err(failure),
        }
    }

    fn restart(&self, session: Session) -> Result<Session, Failure> {
        drop(session);
        self.start()
    }

    /// Sends `initialize` while `server/discover` is still open. A process that the first question has wedged
    /// looks like one that is slow to start, so after half of the time a spare one races it.
    fn ask_both_ways(&self, mut session: Session) -> Opened {
        let deadline = self.deadline;
        let ask = |session: &mut Session| {
            session.revision = None;
            session.ask(INITIALIZE, offer(NEWEST_LEGACY), Vec::new(), deadline).ok()
        };
        let (id, half_time) = (ask(&mut session), deadline.at_most(deadline.left().unwrap_or_default() / 2));
        let mut spare: Option<Result<Session, Failure>> = None;
        loop {
            match session.next_answer(deadline.at_most(GLANCE)) {
                Ok((_, Err(refusal))) if wants_modern(&refusal) => return self.discover(session),
                Ok((answered, answer)) if answered == id => return self.complete(session, &answer),
                Ok((_, answer)) => {
                    if let Era::Modern(greeting) = Era::of(&answer) {
                        drop(spare.take());
                        // A server of both eras that takes `initialize` has now chosen the old one.
                        let second = session.next_answer(deadline.at_most(SECOND_ANSWER));
                        session.revision = Some(MODERN.to_owned());
                        return match second {
                            Ok((_, Err(_))) => Ok((session, greeting)),
                            _ => self.discover(self.restart(session)?),
                        };
                    }
                }
                Err(Fault::Ended(_)) => {
                    drop(spare.take());
                    return self.initialize(self.restart(session)?, NEWEST_LEGACY);
                }
                Err(Fault::Silent) if deadline.left().is_ok() => {}
                Err(fault) => return Err(session.failure(fault, "server/discover or initialize", deadline)),
            }
            if half_time.left().is_err() {
                let started = || self.start().map(|mut spare| (ask(&mut spare), spare).1);
                let answer = spare
                    .get_or_insert_with(started)
                    .as_mut()
                    .map(|spare| spare.next_answer(deadline.at_most(GLANCE)));
                if let Ok(Ok((_, answer @ Ok(_)))) = answer
                    && let Some(Ok(spare)) = spare.take()
                {
                    return self.complete(spare, &answer);
                }
            }
        }
    }
}

fn offer(revision: &str) -> Json {
    json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": client_info()})
}

fn wants_modern(refusal: &Refusal) -> bool {
    refusal.code == Some(UNSUPPORTED_VERSION) && refusal.supported.iter().any(|revision| revision == MODERN)
}

fn as_json(answer: &Answer) -> Json {
    answer.as_ref().ok().and_then(|result| serde_json::from_str(result.get()).ok()).unwrap_or_default()
}

fn no_common_revision(session: &Session, offered: &[String]) -> Failure {
    let offered = session.shown(&listed(offered.iter().cloned()));
    Failure::new(
        Kind::Other,
        format!("the server speaks only the protocol {offered}, and toolvet none after {MODERN}"),
    )
}
