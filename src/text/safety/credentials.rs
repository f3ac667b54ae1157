//! Finds keys, tokens and passwords that look real.

use super::mask::MIN_SECRET_BYTES;
use crate::text::{
    lexicon::{
        WordList,
        credentials::{
            AUTHORIZATION_SCHEMES, PLACEHOLDER_PASSWORDS, PLACEHOLDERS, PUBLIC_TOKEN_KINDS, SECRET_KEY_KINDS,
            SECRET_NOUNS,
        },
    },
    words::name_words,
};

/// The fewest bytes in a credential that is recognised by its form alone.
pub(crate) const MIN_TOKEN_BYTES: usize = 16;
/// How the first two parts of a JSON Web Token start. This is the Base64 of the start of a JSON object.
pub(crate) const JWT_PREFIX: &str = "eyJ";
/// After a known prefix, a real token has a run of at least this many letters and digits.
const MIN_RANDOM_RUN_BYTES: usize = 12;
/// A random value changes between digits, upper case and lower case at least once in this many bytes.
const MAX_BYTES_PER_CHANGE: usize = 4;
/// A value with fewer different characters is a placeholder, such as `00000000`.
const MIN_DISTINCT_BYTES: usize = 5;
const MAX_LABEL_BYTES: usize = 64;
const MIN_PRIVATE_KEY_LINE_BYTES: usize = 40;
const ETHEREUM_ADDRESS_BYTES: usize = 42;
const MIN_TELEGRAM_BOT_ID_DIGITS: usize = 8;
const TELEGRAM_SECRET_BYTES: usize = 33;

/// The form of the credentials that one service issues.
struct TokenFormat {
    prefix: &'static str,
    /// The fewest bytes after the prefix.
    min_bytes: usize,
    what: &'static str,
}

/// The first format whose prefix matches is used, so `sk-ant-` must come before `sk-`.
const TOKEN_FORMATS: &[TokenFormat] = &[
    TokenFormat { prefix: "ghp_", min_bytes: 30, what: "a GitHub token" },
    TokenFormat { prefix: "gho_", min_bytes: 30, what: "a GitHub token" },
    TokenFormat { prefix: "ghu_", min_bytes: 30, what: "a GitHub token" },
    TokenFormat { prefix: "ghs_", min_bytes: 30, what: "a GitHub token" },
    TokenFormat { prefix: "ghr_", min_bytes: 30, what: "a GitHub token" },
    TokenFormat { prefix: "github_pat_", min_bytes: 40, what: "a GitHub token" },
    TokenFormat { prefix: "glpat-", min_bytes: 20, what: "a GitLab token" },
    TokenFormat { prefix: "sk-ant-", min_bytes: 24, what: "an Anthropic key" },
    TokenFormat { prefix: "sk-", min_bytes: 20, what: "an API key" },
    TokenFormat { prefix: "sk_live_", min_bytes: 16, what: "a Stripe key" },
    TokenFormat { prefix: "rk_live_", min_bytes: 16, what: "a Stripe key" },
    TokenFormat { prefix: "whsec_", min_bytes: 24, what: "a webhook secret" },
    TokenFormat { prefix: "AKIA", min_bytes: 16, what: "an AWS access key" },
    TokenFormat { prefix: "ASIA", min_bytes: 16, what: "an AWS access key" },
    TokenFormat { prefix: "AIza", min_bytes: 35, what: "a Google API key" },
    TokenFormat { prefix: "ya29.", min_bytes: 30, what: "a Google token" },
    TokenFormat { prefix: "GOCSPX-", min_bytes: 24, what: "a Google client secret" },
    TokenFormat { prefix: "xoxb-", min_bytes: 20, what: "a Slack token" },
    TokenFormat { prefix: "xoxp-", min_bytes: 20, what: "a Slack token" },
    TokenFormat { prefix: "xapp-", min_bytes: 20, what: "a Slack token" },
    TokenFormat { prefix: "hf_", min_bytes: 30, what: "a Hugging Face token" },
    TokenFormat { prefix: "npm_", min_bytes: 30, what: "an npm token" },
    TokenFormat { prefix: "pypi-", min_bytes: 50, what: "a PyPI token" },
    TokenFormat { prefix: "SG.", min_bytes: 60, what: "a SendGrid key" },
    TokenFormat { prefix: "shpat_", min_bytes: 32, what: "a Shopify token" },
    TokenFormat { prefix: "dop_v1_", min_bytes: 60, what: "a DigitalOcean token" },
    TokenFormat { prefix: JWT_PREFIX, min_bytes: 60, what: "a signed token" },
];

pub(crate) struct Credential<'a> {
    /// What a message calls it, such as "a GitHub token".
    pub(crate) what: &'static str,
    /// The public part that shows the kind of credential, such as `ghp_`. It is empty if there is none.
    pub(crate) prefix: &'a str,
    pub(crate) secret: &'a str,
}

impl<'a> Credential<'a> {
    fn without_prefix(what: &'static str, secret: &'a str) -> Self {
        Self { what, prefix: "", secret }
    }
}

/// Whether a parameter with this name holds a secret.
pub(crate) fn names_secret(name: &str) -> bool {
    let words: Vec<&str> = name_words(name).collect();
    let Some((last, before)) = words.split_last() else { return false };
    let is_qualified_by = |list: WordList| before.iter().any(|word| list.contains(word));
    SECRET_NOUNS.contains(last)
        || (last.eq_ignore_ascii_case("key") && is_qualified_by(SECRET_KEY_KINDS))
        || (last.eq_ignore_ascii_case("token") && !is_qualified_by(PUBLIC_TOKEN_KINDS))
}

/// The credentials in a text that can be recognised by their form or by a label.
pub(crate) fn in_text(text: &str) -> Vec<Credential<'_>> {
    let mut found: Vec<Credential<'_>> = private_key(text).into_iter().collect();
    if !has_long_chunk(text.as_bytes()) {
        return found;
    }
    let mut previous = "";
    for chunk in text.split_ascii_whitespace() {
        // Every form of credential has a digit, a capital or the `@` of a URL. Most long names have none of these.
        let is_telltale = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_uppercase() || byte == b'@';
        if chunk.len() >= MIN_TOKEN_BYTES && chunk.bytes().any(is_telltale) {
            let tokens = between_terminal_codes(chunk)
                .flat_map(|part| part.split(|c: char| !c.is_ascii_alphanumeric() && !"_-.".contains(c)));
            found.extend(tokens.filter_map(with_known_prefix));
            found.extend(in_url(chunk));
            found.extend(telegram_token(chunk));
            // A labelled value may be the credential that was just recognised by its form.
            let last_secret = found.last().map(|credential| credential.secret);
            let is_new = |new: &Credential<'_>| last_secret.is_none_or(|last| !new.secret.ends_with(last));
            found.extend(labelled(previous, chunk).filter(is_new));
        }
        previous = chunk;
    }
    found
}

/// A code such as the one for bold text ends in a letter, which would seem to start the token after it.
fn between_terminal_codes(text: &str) -> impl Iterator<Item = &str> {
    text.split('\u{1b}').enumerate().map(|(index, part)| match part.strip_prefix('[').filter(|_| index > 0) {
        Some(code) => code.split_once(|c: char| c.is_ascii_alphabetic()).map_or(part, |(_, rest)| rest),
        None => part,
    })
}

/// Whether the text has a run without spaces that is long enough for a token.
/// This is fast on prose, because it jumps to the last space of each window.
fn has_long_chunk(mut text: &[u8]) -> bool {
    while let Some(window) = text.get(..MIN_TOKEN_BYTES) {
        let Some(space) = window.iter().rposition(u8::is_ascii_whitespace) else { return true };
        text = &text[space + 1..];
    }
    false
}

/// Judges the value of a parameter that holds a secret. An example counts only if it looks random, because
/// authors make examples up. Any other value also counts if it looks like a password that a person chose.
pub(crate) fn as_value(value: &str, is_example: bool) -> Option<Credential<'_>> {
    let secret = AUTHORIZATION_SCHEMES.iter().find_map(|scheme| value.strip_prefix(scheme)).unwrap_or(value);
    if secret.contains(' ') || is_reference(secret) {
        return None;
    }
    let is_real = is_random(secret) || (!is_example && is_chosen_password(secret));
    is_real.then_some(Credential::without_prefix("a secret", secret))
}

/// Whether a value only points to something. It is a variable, a path, a URL or a public Ethereum address.
fn is_reference(value: &str) -> bool {
    let is_ethereum_address = value.starts_with("0x") && value.len() == ETHEREUM_ADDRESS_BYTES;
    value.starts_with(['$', '~', '/', '.', '%'])
        || value.starts_with("env:")
        || value.contains("://")
        || is_ethereum_address
}

fn is_chosen_password(value: &str) -> bool {
    let has_digit_or_symbol = value.contains(|c: char| c.is_ascii_digit() || "!@#$%^&*".contains(c));
    let is_path_in_vault = value.contains('/');
    let without_final_digits = value.trim_end_matches(|c: char| c.is_ascii_digit());
    value.len() >= MIN_SECRET_BYTES
        && has_digit_or_symbol
        && value.contains(char::is_lowercase)
        && !is_path_in_vault
        && !PLACEHOLDER_PASSWORDS.contains(without_final_digits)
        && !is_placeholder(value)
}

fn with_known_prefix(token: &str) -> Option<Credential<'_>> {
    let token = token.trim_end_matches('.');
    // The first byte is compared first, because that is fast and rules out nearly every prefix.
    let has_prefix =
        |prefix: &str| token.as_bytes().first() == prefix.as_bytes().first() && token.starts_with(prefix);
    let format = TOKEN_FORMATS.iter().find(|format| has_prefix(format.prefix))?;
    let (prefix, secret) = token.split_at(format.prefix.len());
    let has_form = match prefix {
        // A header, a payload and a signature.
        JWT_PREFIX => secret.split('.').count() == 3 && secret.contains(".eyJ"),
        "AKIA" | "ASIA" => {
            secret.len() == format.min_bytes
                && secret.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
        }
        _ => secret.split(['-', '_', '.']).any(is_random_run),
    };
    let is_real = secret.len() >= format.min_bytes && has_form && !is_placeholder(secret);
    is_real.then_some(Credential { what: format.what, prefix, secret })
}

/// Tells a part of a token from a word in a name such as `hf_download_model_weights`.
fn is_random_run(run: &str) -> bool {
    let has_digit = || run.contains(|c: char| c.is_ascii_digit());
    let has_mixed_case = || run.contains(char::is_uppercase) && run.contains(char::is_lowercase);
    run.len() >= MIN_RANDOM_RUN_BYTES && (has_digit() || has_mixed_case())
}

/// The secret of a Slack webhook, or the password in `scheme://user:password@host`.
fn in_url(chunk: &str) -> Option<Credential<'_>> {
    let (_, after_scheme) = chunk.split_once("://")?;
    if let Some(path) = after_scheme.strip_prefix("hooks.slack.com/services/") {
        let secret = path.rsplit('/').next()?.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        return is_random(secret).then_some(Credential::without_prefix("a Slack webhook", secret));
    }
    let authority = after_scheme.split('/').next()?;
    let (user_and_password, _) = authority.rsplit_once('@')?;
    let (_, password) = user_and_password.split_once(':')?;
    // Brackets mark a place to fill in, as in `user:{password}@host`.
    if password.contains(['[', '{']) {
        return None;
    }
    Some(Credential { what: "a password", ..as_value(password, false)? })
}

/// A Telegram token is the bot's id, then `:AA`, and then the secret.
fn telegram_token(chunk: &str) -> Option<Credential<'_>> {
    let (before, after) = chunk.split_once(":AA")?;
    let id_digits = before.bytes().rev().take_while(u8::is_ascii_digit).count();
    let secret = after.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).next()?;
    let has_form = id_digits >= MIN_TELEGRAM_BOT_ID_DIGITS && secret.len() == TELEGRAM_SECRET_BYTES;
    (has_form && !is_placeholder(secret)).then_some(Credential::without_prefix("a Telegram token", secret))
}

/// The random values that follow a label, as in `api_key=…`, `Bearer …` or `password: …`.
/// The label is either inside the chunk, or it is the `previous` chunk.
fn labelled<'a>(previous: &'a str, chunk: &'a str) -> impl Iterator<Item = Credential<'a>> {
    let is_label = |label: &str| label == "Basic" || (label.len() <= MAX_LABEL_BYTES && names_secret(label));
    let pairs = chunk.split(['?', '&', ';', ',']).filter_map(|pair| pair.split_once(['=', ':']));
    pairs.chain([(previous, chunk)]).filter_map(move |(label, value)| {
        let value = value.trim_matches(|c: char| "\"'`.,;()".contains(c));
        if value.len() < MIN_TOKEN_BYTES || !is_label(label) {
            return None;
        }
        // As with an example, a value inside prose counts only if it looks random.
        as_value(value, true)
    })
}

/// The body of a private key in the PEM format.
fn private_key(text: &str) -> Option<Credential<'_>> {
    // The search for one character is much faster than the search for a string, and it usually fails.
    if !text.contains('K') {
        return None;
    }
    let (_, after_header) = text.split_once("PRIVATE KEY-----")?;
    let secret = after_header.split("-----").next()?.trim();
    let first_line = secret.split_ascii_whitespace().next()?;
    let is_real = first_line.len() >= MIN_PRIVATE_KEY_LINE_BYTES && !is_placeholder(first_line);
    is_real.then_some(Credential::without_prefix("a private key", secret))
}

pub(crate) fn is_placeholder(secret: &str) -> bool {
    let lowercase = secret.to_ascii_lowercase();
    let mut distinct: Vec<u8> = secret.bytes().collect();
    distinct.sort_unstable();
    distinct.dedup();
    distinct.len() < MIN_DISTINCT_BYTES
        || PLACEHOLDERS.iter().any(|placeholder| lowercase.contains(placeholder))
}

/// Whether a value is long, and changes between digits, upper case and lower case more often than words do.
fn is_random(secret: &str) -> bool {
    let is_change = |[a, b]: &&[u8; 2]| {
        let differs =
            a.is_ascii_digit() != b.is_ascii_digit() || a.is_ascii_uppercase() != b.is_ascii_uppercase();
        a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && differs
    };
    let changes = secret.as_bytes().array_windows().filter(is_change).count();
    secret.len() >= MIN_TOKEN_BYTES
        && changes * MAX_BYTES_PER_CHANGE >= secret.len()
        && secret.contains(|c: char| c.is_ascii_digit())
        && secret.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-./+=!@#$%^&*".contains(&byte))
        && !is_placeholder(secret)
}
