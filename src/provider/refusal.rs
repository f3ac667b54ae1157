//! Reads a provider's error: its cause, what the user can do about it, and whether a retry may help.

use std::time::Duration;

use serde_json::{Value as Json, json};
use ureq::http::{HeaderMap, StatusCode};

use super::{Model, reply::items};
use crate::{live::retry_after, text::display::code};

/// OpenAI sends these with the status of a rate limit, but waiting does not help.
const OUT_OF_CREDIT: [&str; 5] = [
    "insufficient_quota",
    "credit_balance_exhausted",
    "organization_spend_limit_exceeded",
    "organization_usage_limit_exceeded",
    "project_spend_limit_exceeded",
];

pub(super) struct Failure {
    pub(super) cause: String,
    /// Whether any other question would fail too.
    pub(super) is_fatal: bool,
    /// Whether sending the same request again may succeed.
    pub(super) is_retryable: bool,
    /// How long the provider asked toolvet to wait before a retry.
    pub(super) wait: Option<Duration>,
    /// Whether the provider asked for `max_completion_tokens` in place of `max_tokens`.
    pub(super) needs_max_completion_tokens: bool,
}

impl Model {
    pub(super) fn refusal(
        &self,
        status: StatusCode,
        headers: &HeaderMap,
        error: &Json,
        body: &str,
    ) -> Failure {
        let message = error["message"].as_str().or(error.as_str()).unwrap_or(body);
        let is_bad_key = items(&error["details"]).any(|detail| detail["reason"] == "API_KEY_INVALID");
        let real_status = real_status(status, error);
        // An error about a schema may mention a parameter called `temperature` too, but does not start with it.
        let is_about_temperature =
            error["param"] == "temperature" || message.trim_start_matches('`').starts_with("temperature");
        let hint = match real_status {
            _ if is_bad_key || matches!(real_status, 401 | 403) => {
                Some(format!("; check the key in {}", code(&self.key_variable)))
            }
            400 if self.temperature.is_some() && is_about_temperature => {
                Some("; change or leave out `--temperature`".to_owned())
            }
            400 | 404 if message.contains("v1/responses") && !self.url.contains("/responses") => {
                Some("; use `--openai-api responses`".to_owned())
            }
            404 | 405 if self.url.contains("/responses") => {
                Some("; check `--model` and `--base-url`, or use `--openai-api chat`".to_owned())
            }
            404 | 405 => Some("; check `--model` and `--base-url`".to_owned()),
            300..400 => Some(
                "; toolvet follows no redirect here, so give the final address with `--base-url`".to_owned(),
            ),
            200..300 if error.is_null() => {
                Some(format!("; this is not a reply of the {} API, so check `--base-url`", self.dialect.id))
            }
            _ => None,
        };
        let is_out_of_credit = real_status == 402
            || OUT_OF_CREDIT.iter().any(|&name| error["code"] == name || error["type"] == name);
        // There is a hint only if the setup is wrong, and then every other request would fail too.
        let is_fatal = hint.is_some() || is_out_of_credit;
        let is_temporary = match headers.get("x-should-retry") {
            Some(advice) => advice == "true",
            None => matches!(real_status, 408 | 409 | 429 | 500..),
        };
        Failure {
            is_fatal,
            is_retryable: !is_fatal && is_temporary,
            cause: format!(
                "the provider answered HTTP {}: {}{}",
                status.as_u16(),
                self.shown(message),
                hint.unwrap_or_default()
            ),
            wait: requested_wait(headers, error),
            needs_max_completion_tokens: real_status == 400
                && message.contains("Use 'max_completion_tokens'"),
        }
    }
}

/// The Responses API and some gateways answer with the status 200, and put the failure in the body.
fn real_status(status: StatusCode, error: &Json) -> u64 {
    let in_body = match error["code"].as_str() {
        Some("server_error") => Some(500),
        Some("rate_limit_exceeded") => Some(429),
        _ => error["code"].as_u64(),
    };
    in_body.filter(|_| status.is_success()).unwrap_or(status.as_u16().into())
}

/// Returns the error in a response body, or null if there is none. Some gateways put the error in a list, or
/// answer with the status 200 and put it inside a choice.
pub(super) fn error_in(body: &Json) -> Json {
    let choice = &body["choices"][0];
    for parent in [body, &body[0], choice] {
        if !parent["error"].is_null() {
            return parent["error"].clone();
        }
    }
    let has_broken_off =
        matches!(choice["finish_reason"].as_str(), Some("error" | "insufficient_system_resource"))
            || matches!(body["status"].as_str(), Some("failed" | "cancelled" | "queued" | "in_progress"));
    if has_broken_off {
        return json!({"code": 503, "message": "the reply broke off"});
    }
    if body["candidates"][0]["finishReason"] == "PUP_LIMITED_DISABLED" {
        return json!({"code": 403, "message": "the account is limited or disabled"});
    }
    Json::Null
}

fn requested_wait(headers: &HeaderMap, error: &Json) -> Option<Duration> {
    let header = |name: &str| Some(headers.get(name)?.to_str().ok()?.trim());
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    if let Some(milliseconds) = header("retry-after-ms").and_then(seconds) {
        return Some(milliseconds / 1000);
    }
    if let Some(wait) = header("retry-after").and_then(retry_after) {
        return Some(wait);
    }
    // Gemini gives the wait in the body, as a text such as "30s".
    items(&error["details"]).find_map(|detail| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?))
}
