//! The secrets that a server was given, so that none is shown or saved if it repeats one.

use std::{borrow::Cow, cmp::Reverse, collections::BTreeSet, env, path::Path};

use percent_encoding::percent_decode_str;

use super::{Address, Site};
use crate::text::safety::Mask;

const STAND_IN: &str = "***";
const SECRET_WORDS: [&str; 8] =
    ["token", "secret", "password", "passwd", "credential", "apikey", "cookie", "auth"];
/// Shorter text is found in too much else.
const SHORTEST_SHOWN: usize = 4;
const SHORTEST_SAVED: usize = 8;

#[derive(Default)]
pub(crate) struct Secrets {
    /// The longest first, since one may hold another.
    known: Vec<Secret>,
    mask: Mask,
}

struct Secret {
    value: String,
    /// Such as "the value of TOKEN".
    name: String,
    /// If not, it may as well be a word, and is left in a tool's definition.
    is_certain: bool,
    is_in_address: bool,
}

impl Secrets {
    pub(crate) fn of(address: &Address) -> Self {
        let mut secrets = Self::default();
        match address {
            Address::Url(site) => secrets.add_site(site),
            Address::Command(program) => {
                let inherited = env::vars_os()
                    .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
                for (name, value) in
                    inherited.filter(|(name, value)| is_secret_name(name) && may_be_secret(value))
                {
                    secrets.add(&value, &format!("the value of {name}"), is_unwordlike(&value), false);
                }
                secrets.add_arguments(&program.words);
            }
        }
        secrets.known.sort_by_key(|secret| Reverse(secret.value.len()));
        secrets
    }

    fn add_site(&mut self, site: &Site) {
        let bearer = site.bearer_env.iter().map(|variable| ("Authorization", variable));
        for (header, variable) in
            bearer.chain(site.header_env.iter().map(|(header, variable)| (&**header, variable)))
        {
            let value = env::var(variable).unwrap_or_default();
            let is_certain = is_secret_name(header) || is_secret_name(variable) || is_unwordlike(&value);
            // After a scheme such as `Basic`, the last word is a secret by itself.
            for part in [value.trim(), value.split_whitespace().next_back().unwrap_or_default()] {
                self.add(part, &format!("the value of {variable}"), is_certain, false);
            }
        }
        self.add_url(site.url.as_str());
    }

    fn add_arguments(&mut self, words: &[String]) {
        let after_flags =
            words.array_windows().filter(|[flag, _]| flag.starts_with('-') && !flag.contains('='));
        let named = after_flags
            .map(|[flag, value]| (&**flag, &**value))
            .chain(words.iter().filter_map(|word| word.split_once(['=', ':'])));
        for (name, value) in
            named.filter(|(name, value)| !name.contains(' ') && is_secret_name(name) && may_be_secret(value))
        {
            self.add(value.trim(), &format!("the value of {name}"), is_unwordlike(value), true);
        }
        words.iter().filter(|word| word.contains("://")).for_each(|url| self.add_url(url));
    }

    fn add_url(&mut self, url: &str) {
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        let authority =
            place.split_once("://").and_then(|(_, rest)| rest.split('/').next()).unwrap_or_default();
        let password = authority
            .rsplit_once('@')
            .and_then(|(user, _)| user.split_once(':'))
            .map(|(_, password)| password);
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        for value in
            password.into_iter().chain(pairs.filter(|(name, _)| is_secret_name(name)).map(|(_, value)| value))
        {
            for spelling in [value, &percent_decode_str(value).decode_utf8_lossy()] {
                self.add(spelling, "a secret of the URL", is_unwordlike(value), true);
            }
        }
    }

    fn add(&mut self, value: &str, name: &str, is_certain: bool, is_in_address: bool) {
        if value.len() >= SHORTEST_SHOWN {
            let is_certain = is_certain && value.len() >= SHORTEST_SAVED;
            if is_certain {
                self.mask.add(value);
            }
            self.known.push(Secret {
                value: value.to_owned(),
                name: name.to_owned(),
                is_certain,
                is_in_address,
            });
        }
    }

    /// Whether the command or the URL itself holds one, and so may not be written down.
    pub(crate) fn are_in_address(&self) -> bool {
        self.known.iter().any(|secret| secret.is_in_address && secret.is_certain)
    }

    /// For a message. It also hides parts of a secret, and whatever else looks like a credential.
    pub(crate) fn hide(&self, text: &str) -> String {
        let whole =
            self.known.iter().fold(text.to_owned(), |text, secret| text.replace(&secret.value, STAND_IN));
        self.mask.apply(&whole).into_owned()
    }

    /// For a tool's definition. `found` gains the name of each that it held.
    pub(super) fn remove<'t>(&self, text: &'t str, found: &mut BTreeSet<String>) -> Cow<'t, str> {
        self.known.iter().filter(|secret| secret.is_certain).fold(text.into(), |text, secret| {
            if !text.contains(&secret.value) {
                return text;
            }
            found.insert(secret.name.clone());
            text.replace(&secret.value, STAND_IN).into()
        })
    }
}

fn is_secret_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let last = name.rsplit(['_', '-']).next().unwrap_or_default();
    matches!(last, "key" | "pat" | "pass" | "authorization")
        || SECRET_WORDS.iter().any(|word| last.ends_with(word) || last.strip_suffix('s') == Some(word))
}

fn may_be_secret(value: &str) -> bool {
    !matches!(value, "true" | "false" | "none") && !value.starts_with('-') && !Path::new(value).exists()
}

fn is_unwordlike(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit()) || value.len() >= 16
}
