//! Sends HTTP requests with the user's credentials, and keeps those from reaching another origin.

use std::{
    io::{self, ErrorKind, Read},
    thread,
    time::{Duration, SystemTime},
};

use fluent_uri::{Uri, UriRef};
use ureq::{
    Agent, AsSendBody, Body,
    http::{Method, Request, Response, StatusCode, request::Builder},
    tls::{RootCerts, TlsConfig},
};

use super::Challenge;
use crate::live::{
    Deadline, Failure, Site,
    endpoint::{is_loopback, is_web, origin, shown_url},
    headers,
    message::{self, Message, Refusal, Response as RpcResponse},
    transport::{Fault, Headers},
};

pub(super) const EVENT_STREAM: &str = "text/event-stream";
/// How long to wait for the request that ends a session.
pub(super) const CLOSE_TIMEOUT: Duration = Duration::from_millis(300);
const MAX_REDIRECTS: usize = 5;
const MAX_RETRIES: usize = 5;
/// How long to wait after the status 429, if the server does not say.
const DEFAULT_RETRY_AFTER: Duration = Duration::from_secs(1);
const MAX_ERROR_BYTES: u64 = 64 << 10;

#[derive(Clone)]
pub(super) struct Client {
    agent: Agent,
    pub(super) url: Uri<String>,
    credentials: Headers,
    pub(super) session_id: Option<String>,
    /// How long the client has waited in all, because of the status 429.
    pub(super) time_throttled: Duration,
}

/// Returns an HTTP client that follows no redirects, and treats no status as an error.
pub(crate) fn agent(site: &Site) -> Agent {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    let mut config = Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        // A server may close an idle connection just as it is used again, and a POST cannot be repeated.
        .max_idle_age(Duration::from_secs(1))
        .user_agent(concat!("toolvet/", env!("CARGO_PKG_VERSION")))
        .tls_config(tls.build());
    if is_loopback(&site.url) {
        config = config.proxy(None);
    }
    config.build().new_agent()
}

impl Client {
    pub(super) fn new(site: &Site) -> Result<Self, Failure> {
        let credentials = headers::credentials(site).map_err(Failure::of_usage)?;
        Ok(Self {
            agent: agent(site),
            url: site.url.clone(),
            credentials,
            session_id: None,
            time_throttled: Duration::ZERO,
        })
    }

    pub(super) fn post(
        &mut self,
        body: &str,
        headers: &Headers,
        deadline: Deadline,
    ) -> Result<Response<Body>, Fault> {
        self.follow(deadline, |client| client.exchange(Method::POST, body, headers, deadline))
    }

    pub(super) fn delete(&self, headers: &Headers, deadline: Deadline) -> Result<Response<Body>, Fault> {
        self.exchange(Method::DELETE, "", headers, deadline)
    }

    /// Requests an event stream. It may stay open for any time, but not be silent for longer than the whole timeout.
    pub(super) fn get_stream(&mut self, deadline: Deadline) -> Result<Response<Body>, Fault> {
        let patience = Some(deadline.allowed);
        self.follow(deadline, |client| {
            let request = client.request(Method::GET, &Headers::new()).header("Accept", EVENT_STREAM);
            let request = client.agent.configure_request(with_body(request, ())?);
            client
                .agent
                .run(request.timeout_connect(patience).timeout_per_read(patience).build())
                .map_err(fault)
        })
    }

    /// Requests the rest of a stream that the server closed. `headers` name its last event.
    pub(super) fn resume_stream(
        &mut self,
        headers: &Headers,
        deadline: Deadline,
    ) -> Result<Response<Body>, Fault> {
        self.follow(deadline, |client| {
            let request = client.request(Method::GET, headers).header("Accept", EVENT_STREAM);
            let request = client.agent.configure_request(with_body(request, ())?);
            client.agent.run(request.timeout_global(Some(deadline.left()?)).build()).map_err(fault)
        })
    }

    fn exchange(
        &self,
        method: Method,
        body: &str,
        headers: &Headers,
        deadline: Deadline,
    ) -> Result<Response<Body>, Fault> {
        let request = self
            .request(method, headers)
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream");
        let request = self.agent.configure_request(with_body(request, body)?);
        self.agent.run(request.timeout_global(Some(deadline.left()?)).build()).map_err(fault)
    }

    fn request(&self, method: Method, headers: &Headers) -> Builder {
        let session = self.session_id.clone().map(|id| (headers::SESSION.to_owned(), id));
        let all_headers = self.credentials.iter().chain(headers).chain(&session);
        let request = Request::builder().method(method).uri(self.url.as_str());
        all_headers.fold(request, |request, (name, value)| request.header(name, value))
    }

    /// Repeats the request at each address that the server redirects to. Any other status but success is a refusal.
    fn follow(
        &mut self,
        deadline: Deadline,
        send: impl Fn(&Self) -> Result<Response<Body>, Fault>,
    ) -> Result<Response<Body>, Fault> {
        for _ in 0..=MAX_REDIRECTS {
            let response = self.retry_while_throttled(deadline, &send)?;
            match header(&response, "Location").filter(|_| response.status().is_redirection()) {
                Some(location) => self.redirect(location)?,
                None if response.status().is_success() => return Ok(response),
                None => return Err(self.refusal(response)),
            }
        }
        Err(Fault::Other(format!("the server redirects more than {MAX_REDIRECTS} times")))
    }

    /// After the status 429, waits as long as the server asks and tries again, if the deadline leaves time for that.
    fn retry_while_throttled(
        &mut self,
        deadline: Deadline,
        send: &impl Fn(&Self) -> Result<Response<Body>, Fault>,
    ) -> Result<Response<Body>, Fault> {
        for _ in 0..MAX_RETRIES {
            let response = send(self)?;
            if response.status() != StatusCode::TOO_MANY_REQUESTS {
                return Ok(response);
            }
            let wait = header(&response, "Retry-After").and_then(retry_after).unwrap_or(DEFAULT_RETRY_AFTER);
            if !deadline.left().is_ok_and(|left| wait < left) {
                return Ok(response);
            }
            thread::sleep(wait);
            self.time_throttled += wait;
        }
        send(self)
    }

    /// Resolves an address that the server gave. Returns `None` unless the result is an HTTP URL.
    pub(super) fn resolve(&self, reference: &str) -> Option<Uri<String>> {
        UriRef::parse(reference).ok()?.resolve_against(&self.url.strip_fragment()).ok().filter(is_web)
    }

    fn redirect(&mut self, location: &str) -> Result<(), Fault> {
        let next = self.resolve(location).ok_or_else(|| {
            Fault::Other("the server redirects to an address that is not an HTTP URL".to_owned())
        })?;
        let has_secret = !self.credentials.is_empty()
            || self.url.has_query()
            || self.url.authority().is_some_and(|authority| authority.has_userinfo());
        if origin(&next) != origin(&self.url) {
            if has_secret {
                return Err(Fault::Other(format!(
                    "the server redirects to {}, and no secret is sent to another origin; if you trust it, give that URL",
                    shown_url(&next)
                )));
            }
            self.session_id = None;
        }
        self.url = next;
        Ok(())
    }

    fn refusal(&self, response: Response<Body>) -> Fault {
        let status = response.status();
        let challenge = Challenge::of(response.headers());
        let mut bytes: Vec<u8> = Vec::new();
        // If the body cannot be read to its end, the status is still worth reporting.
        let _ = response.into_body().into_reader().take(MAX_ERROR_BYTES).read_to_end(&mut bytes);
        let hint = match status.as_u16() {
            401 | 403 if self.credentials.is_empty() => {
                "; name the variable that holds a token with `--bearer-env` or `--header-env`"
            }
            403 if challenge.lacks_scope => "; the token that was sent lacks a scope",
            401 | 403 => "; the server refused the credentials that were sent",
            429 => "; try again later, or allow a longer wait with `--timeout`",
            404 | 405 => "; check the URL, whose path is often `/mcp`",
            _ => "",
        };
        let body = String::from_utf8_lossy(&bytes);
        let reason = status.canonical_reason().unwrap_or_default();
        let refusal = match (message::parse(&body, |_| false), body.trim()) {
            (Ok(Some(Message::Response(RpcResponse { answer: Err(refusal), .. }))), _)
                if refusal.code.is_some() =>
            {
                refusal
            }
            // An HTML error page, or a body that repeats the status, adds nothing.
            (_, text) if text.is_empty() || text.starts_with('<') || text == reason => {
                Refusal { message: reason.to_owned(), ..Refusal::default() }
            }
            (_, text) => Refusal { message: format!("{reason}: {text}"), ..Refusal::default() },
        };
        Fault::Refused(Refusal {
            status: Some(status.as_u16()),
            hint,
            challenge: Box::new(challenge),
            ..refusal
        })
    }
}

/// Reads the value of a `Retry-After` header, which is a number of seconds or a date.
pub(crate) fn retry_after(value: &str) -> Option<Duration> {
    match value.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            Some(httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
        }
    }
}

fn with_body<B: AsSendBody>(request: Builder, body: B) -> Result<Request<B>, Fault> {
    request.body(body).map_err(|error| fault(error.into()))
}

pub(super) fn connection_closed() -> Fault {
    Fault::Ended("closed the connection".to_owned())
}

pub(super) fn header<'r>(response: &'r Response<Body>, name: &str) -> Option<&'r str> {
    response.headers().get(name)?.to_str().ok()
}

pub(super) fn read_fault(error: io::Error) -> Fault {
    if error.kind() == ErrorKind::FileTooLarge { Fault::TooLarge } else { fault(error.into()) }
}

fn fault(error: ureq::Error) -> Fault {
    let unreachable =
        |cause: &dyn std::fmt::Display| Fault::Other(format!("the server cannot be reached: {cause}"));
    match error {
        ureq::Error::Timeout(_) => Fault::Silent,
        ureq::Error::Io(error) => match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => Fault::Silent,
            ErrorKind::UnexpectedEof
            | ErrorKind::ConnectionReset
            | ErrorKind::ConnectionAborted
            | ErrorKind::BrokenPipe => connection_closed(),
            ErrorKind::ConnectionRefused => {
                unreachable(&"the connection was refused; is it running, and on this port?")
            }
            _ => unreachable(&error),
        },
        ureq::Error::Protocol(error) => {
            Fault::Other(format!("the server's answer is not valid HTTP: {error}"))
        }
        error => unreachable(&error),
    }
}
