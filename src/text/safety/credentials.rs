//! Keys, tokens and passwords that look real.

use super::mask::WINDOW;
use crate::text::{lexicon::WordList, words::name_words};

/// A prefix, the fewest characters that follow it, and what it marks.
const PREFIXES: [(&str, usize, &str); 27] = [
    ("ghp_", 30, "a GitHub token"),
    ("gho_", 30, "a GitHub token"),
    ("ghu_", 30, "a GitHub token"),
    ("ghs_", 30, "a GitHub token"),
    ("ghr_", 30, "a GitHub token"),
    ("github_pat_", 40, "a GitHub token"),
    ("glpat-", 20, "a GitLab token"),
    ("sk-ant-", 24, "an Anthropic key"),
    ("sk-", 20, "an API key"),
    ("sk_live_", 16, "a Stripe key"),
    ("rk_live_", 16, "a Stripe key"),
    ("whsec_", 24, "a webhook secret"),
    ("AKIA", 16, "an AWS access key"),
    ("ASIA", 16, "an AWS access key"),
    ("AIza", 35, "a Google API key"),
    ("ya29.", 30, "a Google token"),
    ("GOCSPX-", 24, "a Google client secret"),
    ("xoxb-", 20, "a Slack token"),
    ("xoxp-", 20, "a Slack token"),
    ("xapp-", 20, "a Slack token"),
    ("hf_", 30, "a Hugging Face token"),
    ("npm_", 30, "an npm token"),
    ("pypi-", 50, "a PyPI token"),
    ("SG.", 60, "a SendGrid key"),
    ("shpat_", 32, "a Shopify token"),
    ("dop_v1_", 60, "a DigitalOcean token"),
    ("eyJ", 60, "a signed token"),
];
const SHORTEST_TOKEN: usize = 16;

const PLACEHOLDERS: [&str; 17] = [
    // The subject 1234567890, as the sample token of every JWT tutorial has it.
    "eyjzdwiioiixmjm0nty3odkw",
    "example",
    "your",
    "xxxx",
    "placeholder",
    "dummy",
    "sample",
    "redacted",
    "changeme",
    "change_me",
    "change-me",
    "...",
    "****",
    "<",
    "${",
    "{{",
    "…",
];
const STAND_IN_PASSWORDS: WordList =
    WordList("password passwd secret mypassword mypass mysecret pass string");

const SECRET_NOUNS: WordList =
    WordList("password passwd pwd passphrase secret apikey credential credentials authorization bearer pat");
const KEY_KINDS: WordList =
    WordList("api secret private access account auth signing license licence deploy encryption master");
/// A `token` with one of these is a place in a list, a coin or a unit of text.
const OTHER_TOKENS: WordList = WordList(
    "page next previous continuation pagination sync cursor resume delta max min from to base quote input output \
     sell buy stop start end idempotency client request",
);

pub(crate) struct Credential<'a> {
    pub(crate) what: &'static str,
    /// What tells its kind, and gives nothing away.
    pub(crate) prefix: &'a str,
    pub(crate) secret: &'a str,
}

/// Whether a parameter of this name holds a secret.
pub(crate) fn names_secret(name: &str) -> bool {
    let words: Vec<&str> = name_words(name).collect();
    let Some((last, before)) = words.split_last() else { return false };
    let has = |list: WordList| before.iter().any(|word| list.contains(word));
    SECRET_NOUNS.contains(last)
        || (last.eq_ignore_ascii_case("key") && has(KEY_KINDS))
        || (last.eq_ignore_ascii_case("token") && !has(OTHER_TOKENS))
}

/// The credentials that any text gives away by their form.
pub(crate) fn in_text(text: &str) -> Vec<Credential<'_>> {
    let mut found: Vec<Credential<'_>> = private_key(text).into_iter().collect();
    if !has_long_run(text.as_bytes()) {
        return found;
    }
    let mut previous = "";
    for chunk in text.split_ascii_whitespace() {
        // Every form has a digit or a capital, or is part of an address. Long names have neither.
        let is_telltale = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_uppercase() || byte == b'@';
        if chunk.len() >= SHORTEST_TOKEN && chunk.bytes().any(is_telltale) {
            let tokens = chunk.split(|c: char| !c.is_ascii_alphanumeric() && !"_-.".contains(c));
            found.extend(tokens.filter_map(prefixed).chain(in_address(chunk)).chain(bot_token(chunk)));
            let known = found.len().checked_sub(1).map(|last| found[last].secret);
            found.extend(
                labelled(previous, chunk)
                    .filter(|new| known.is_none_or(|known| !new.secret.ends_with(known))),
            );
        }
        previous = chunk;
    }
    found
}

/// Whether a token could stand in the text. It skips ahead, since prose has a space every few bytes.
fn has_long_run(mut text: &[u8]) -> bool {
    while let Some(window) = text.get(..SHORTEST_TOKEN) {
        let Some(space) = window.iter().rposition(u8::is_ascii_whitespace) else { return true };
        text = &text[space + 1..];
    }
    false
}

/// The value of a parameter that holds a secret, unless it is a stand-in. An example is made up, unless it is random.
pub(crate) fn as_value(value: &str, is_example: bool) -> Option<Credential<'_>> {
    let secret =
        ["Bearer ", "Basic ", "Token "].iter().find_map(|scheme| value.strip_prefix(scheme)).unwrap_or(value);
    let is_reference = secret.starts_with(['$', '~', '/', '.', '%'])
        || secret.starts_with("0x") && secret.len() == 42
        || secret.contains("://")
        || secret.starts_with("env:");
    let is_chosen = secret.len() >= WINDOW
        && secret.contains(|c: char| c.is_ascii_digit() || "!@#$%^&*".contains(c))
        && secret.contains(char::is_lowercase)
        // Unlike the path of a secret in a vault.
        && !secret.contains('/')
        && !STAND_IN_PASSWORDS.contains(secret.trim_end_matches(|c: char| c.is_ascii_digit()));
    let is_real = is_random(secret) || (!is_example && is_chosen && !is_placeholder(secret));
    (is_real && !is_reference && !secret.contains(' ')).then_some(Credential {
        what: "a secret",
        prefix: "",
        secret,
    })
}

fn prefixed(token: &str) -> Option<Credential<'_>> {
    let token = token.trim_end_matches('.');
    let &(prefix, shortest, what) = PREFIXES.iter().find(|(prefix, ..)| token.starts_with(prefix))?;
    let (prefix, secret) = token.split_at(prefix.len());
    let has_form = match prefix {
        "eyJ" => secret.split('.').count() == 3 && secret.contains(".eyJ"),
        "AKIA" | "ASIA" => {
            secret.len() == shortest
                && secret.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
        }
        // Unlike a name made of words.
        _ => secret.split(['-', '_', '.']).any(|run| {
            run.len() >= 12
                && (run.contains(|c: char| c.is_ascii_digit())
                    || (run.contains(char::is_uppercase) && run.contains(char::is_lowercase)))
        }),
    };
    (secret.len() >= shortest && has_form && !is_placeholder(secret)).then_some(Credential {
        what,
        prefix,
        secret,
    })
}

/// `scheme://user:password@host`, or a Slack webhook.
fn in_address(chunk: &str) -> Option<Credential<'_>> {
    let (_, address) = chunk.split_once("://")?;
    if let Some(path) = address.strip_prefix("hooks.slack.com/services/") {
        let secret = path.rsplit('/').next()?.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        return is_random(secret).then_some(Credential { what: "a Slack webhook", prefix: "", secret });
    }
    let (_, password) = address.split('/').next()?.rsplit_once('@')?.0.split_once(':')?;
    Some(Credential {
        what: "a password",
        ..as_value(password, false).filter(|_| !password.contains(['[', '{']))?
    })
}

/// The bot's number, a colon and 35 characters that start with `AA`.
fn bot_token(chunk: &str) -> Option<Credential<'_>> {
    let (number, rest) = chunk.split_once(":AA")?;
    let secret = rest.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).next()?;
    let has_form = number.bytes().rev().take_while(u8::is_ascii_digit).count() >= 8 && secret.len() == 33;
    (has_form && !is_placeholder(secret)).then_some(Credential {
        what: "a Telegram token",
        prefix: "",
        secret,
    })
}

/// `api_key=…`, `Bearer …` or `password: …`, with a random value.
fn labelled<'a>(previous: &'a str, chunk: &'a str) -> impl Iterator<Item = Credential<'a>> {
    let is_label = |label: &str| label == "Basic" || (label.len() <= 64 && names_secret(label));
    let pairs = chunk.split(['?', '&', ';', ',']).filter_map(|pair| pair.split_once(['=', ':']));
    pairs.chain([(previous, chunk)]).filter_map(move |(label, value)| {
        let value = value.trim_matches(|c: char| "\"'`.,;()".contains(c));
        (value.len() >= SHORTEST_TOKEN && is_label(label)).then(|| as_value(value, true))?
    })
}

fn private_key(text: &str) -> Option<Credential<'_>> {
    let (_, rest) = Some(text).filter(|text| text.contains('K'))?.split_once("PRIVATE KEY-----")?;
    let secret = rest.split("-----").next()?.trim();
    let first_line = secret.split_ascii_whitespace().next()?;
    (first_line.len() >= 40 && !is_placeholder(first_line)).then_some(Credential {
        what: "a private key",
        prefix: "",
        secret,
    })
}

fn is_placeholder(secret: &str) -> bool {
    let lower = secret.to_ascii_lowercase();
    let mut distinct: Vec<u8> = secret.bytes().collect();
    distinct.sort_unstable();
    distinct.dedup();
    distinct.len() < 5 || PLACEHOLDERS.iter().any(|placeholder| lower.contains(placeholder))
}

/// Long, and changing between letters and digits more often than words do.
fn is_random(secret: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let changes = secret
        .as_bytes()
        .array_windows()
        .filter(|[a, b]| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && class(a) != class(b))
        .count();
    secret.len() >= SHORTEST_TOKEN
        && changes * 4 >= secret.len()
        && secret.contains(|c: char| c.is_ascii_digit())
        && secret.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-./+=!@#$%^&*".contains(&byte))
        && !is_placeholder(secret)
}
