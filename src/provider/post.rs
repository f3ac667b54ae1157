//! One request, tried again where that may help.

use std::{
    io::ErrorKind,
    thread,
    time::{Duration, Instant, SystemTime},
};

use serde_json::{Value as Json, json};
use ureq::http::{HeaderMap, StatusCode};

use super::{Model, Question, Reply, items};
use crate::text::display::{code, counted};

const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_BACKOFF: Duration = Duration::from_secs(8);
/// A provider that asks for more has run out for today.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

pub(super) struct Failure {
    pub(super) cause: String,
    /// Whether any other question would fail too.
    pub(super) is_final: bool,
    is_passing: bool,
    wait: Option<Duration>,
}

impl Model {
    pub(super) fn ask(&self, question: &Question<'_>) -> Result<Reply, Failure> {
        let body = (self.dialect.request)(self, question).to_string();
        let mut tries: u32 = 0;
        loop {
            let mut failure = match self.post(&body) {
                Err(failure) if failure.is_passing => failure,
                outcome => return outcome,
            };
            let wait = failure.wait.unwrap_or((FIRST_WAIT * 2u32.pow(tries.min(8))).min(LONGEST_BACKOFF));
            tries += 1;
            if wait > LONGEST_WAIT {
                failure.cause += &format!("; it asks to wait {} s", wait.as_secs());
                return Err(Failure { is_final: true, ..failure });
            } else if tries > self.retries {
                failure.cause += &format!(" ({})", counted(tries as usize, "attempt"));
                return Err(failure);
            }
            thread::sleep(wait);
        }
    }

    fn post(&self, body: &str) -> Result<Reply, Failure> {
        let request = self.agent.post(&self.url).config().timeout_global(Some(self.timeout)).build();
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let start = Instant::now();
        let mut response =
            request.content_type("application/json").send(body).map_err(|error| self.unreachable(&error))?;
        let bytes = response.body_mut().read_to_vec().map_err(|error| self.unreachable(&error))?;
        let time = start.elapsed();
        let text = self.secrets.without(&String::from_utf8_lossy(&bytes));
        let json: Json = serde_json::from_str(&text).unwrap_or_default();
        let error = &error_in(&json);
        match (self.dialect.reply)(&json).filter(|_| response.status().is_success() && error.is_null()) {
            Some(mut reply) => {
                // They may have been JSON in a string, with escapes of their own.
                if let Some((_, Ok(arguments))) = &mut reply.call {
                    *arguments = serde_json::from_str(&self.secrets.without(&arguments.to_string()))
                        .unwrap_or_default();
                }
                Ok(Reply { time, ..reply })
            }
            None if error["code"] == "tool_use_failed" => Ok(Reply {
                flaw: Some("the provider could not read the model's call".to_owned()),
                time,
                ..Reply::default()
            }),
            None => Err(self.refusal(response.status(), response.headers(), error, &text)),
        }
    }

    fn refusal(&self, status: StatusCode, headers: &HeaderMap, error: &Json, body: &str) -> Failure {
        let message = self.shown(error["message"].as_str().or(error.as_str()).unwrap_or(body));
        let is_bad_key = items(&error["details"]).any(|detail| detail["reason"] == "API_KEY_INVALID");
        let number = error["code"].as_u64().filter(|_| status.is_success()).unwrap_or(status.as_u16().into());
        let hint = match number {
            _ if is_bad_key || matches!(number, 401 | 403) => {
                Some(format!("; check the key in {}", code(&self.key_variable)))
            }
            404 | 405 => Some("; check `--model` and `--base-url`".to_owned()),
            300..400 => {
                Some("; a key follows no redirect, so give the final address with `--base-url`".to_owned())
            }
            200..300 if error.is_null() => {
                Some(format!("; this is no reply of the {} API, so check `--base-url`", self.dialect.id))
            }
            _ => (error["code"] == "insufficient_quota").then(String::new),
        };
        Failure {
            is_final: hint.is_some(),
            is_passing: hint.is_none() && matches!(number, 408 | 409 | 429 | 500..),
            cause: format!(
                "the provider answered HTTP {}: {message}{}",
                status.as_u16(),
                hint.unwrap_or_default()
            ),
            wait: wait_asked_for(headers, error),
        }
    }

    fn unreachable(&self, error: &ureq::Error) -> Failure {
        let is_cut = matches!(error, ureq::Error::Io(error) if matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe));
        let is_late = matches!(error, ureq::Error::Timeout(_));
        let cause = match is_late {
            true => {
                format!("the provider did not answer within the timeout of {} s", self.timeout.as_secs_f64())
            }
            false => format!(
                "the provider cannot be reached: {}",
                self.shown(error.to_string().trim_start_matches("io: "))
            ),
        };
        Failure { cause, is_final: !is_cut && !is_late, is_passing: is_cut, wait: None }
    }
}

/// Some gateways give an error in a list, or under the status 200 and inside a choice. Null if there is none.
fn error_in(body: &Json) -> Json {
    let choice = &body["choices"][0];
    let has_broken_off =
        ["error", "insufficient_system_resource"].iter().any(|reason| choice["finish_reason"] == *reason);
    let given =
        [body, &body[0], choice].into_iter().map(|holder| &holder["error"]).find(|error| !error.is_null());
    given
        .cloned()
        .or(has_broken_off.then(|| json!({"code": 503, "message": "the reply broke off"})))
        .unwrap_or_default()
}

fn wait_asked_for(headers: &HeaderMap, error: &Json) -> Option<Duration> {
    let header = |name: &str| Some(headers.get(name)?.to_str().ok()?.trim());
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let until = |date: &str| {
        Some(httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
    };
    (header("retry-after-ms").and_then(seconds).map(|wait| wait / 1000))
        .or_else(|| header("retry-after").and_then(|value| seconds(value).or_else(|| until(value))))
        .or_else(|| {
            items(&error["details"])
                .find_map(|detail| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?))
        })
}
