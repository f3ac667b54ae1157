//! Asks a language model one question, in the dialect of its provider. Nothing that it calls is run.

mod anthropic;
mod batch;
mod gemini;
mod openai;
mod post;

use std::time::Duration;

use clap::ValueEnum;
use serde_json::Value as Json;

use crate::{
    live::{self, Address, Secrets, Site},
    text::display::clip,
};

const LONGEST_QUOTE: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Provider {
    /// A lexical ranker: a test of wording, and no model
    Offline,
    /// OpenAI, or with --base-url any server that has its Chat Completions API
    Openai,
    Anthropic,
    Gemini,
}

impl Provider {
    pub(crate) fn id(self) -> &'static str {
        self.dialect().map_or("offline", |dialect| dialect.id)
    }

    fn dialect(self) -> Option<&'static Dialect> {
        match self {
            Self::Offline => None,
            Self::Openai => Some(&openai::DIALECT),
            Self::Anthropic => Some(&anthropic::DIALECT),
            Self::Gemini => Some(&gemini::DIALECT),
        }
    }
}

struct Dialect {
    id: &'static str,
    base_url: &'static str,
    key_variable: &'static str,
    /// From the base URL and the model's name.
    url: fn(&str, &str) -> String,
    headers: fn(&str) -> Vec<(&'static str, String)>,
    request: fn(&Model, &Question<'_>) -> Json,
    /// `None` if the body is not what the API gives.
    reply: fn(&Json) -> Option<Reply>,
}

/// What the flags say of how to reach a model.
pub(crate) struct Settings<'a> {
    pub(crate) base_url: Option<&'a str>,
    pub(crate) key_variable: Option<&'a str>,
    pub(crate) temperature: Option<f64>,
    pub(crate) most_tokens: Option<u32>,
    pub(crate) timeout: Duration,
    pub(crate) retries: u32,
    pub(crate) concurrency: usize,
}

pub(crate) struct Model {
    pub(crate) name: String,
    dialect: &'static Dialect,
    url: String,
    key_variable: String,
    headers: Vec<(&'static str, String)>,
    secrets: Secrets,
    agent: ureq::Agent,
    temperature: Option<f64>,
    most_tokens: Option<u32>,
    timeout: Duration,
    retries: u32,
    concurrency: usize,
}

/// A tool as a provider is told of it.
pub(crate) struct Declaration {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) schema: Json,
}

pub(crate) struct Question<'a> {
    pub(crate) text: &'a str,
    pub(crate) tools: &'a [Declaration],
}

#[derive(Default)]
pub(crate) struct Reply {
    /// The first, if there are several. Its arguments are an object, or else why they are none.
    pub(crate) call: Option<(String, Result<Json, String>)>,
    pub(crate) text: String,
    /// Why the reply is no answer, by the model's own fault.
    pub(crate) flaw: Option<String>,
    /// Of the question and of the reply, where the provider counts them.
    pub(crate) tokens: [u64; 2],
    /// Of the attempt that succeeded.
    pub(crate) time: Duration,
}

impl Model {
    /// `Ok(None)` for the offline ranker. The error is a mistake in the flags or the environment.
    pub(crate) fn new(
        provider: Provider,
        name: &str,
        settings: &Settings<'_>,
    ) -> Result<Option<Self>, String> {
        let Some(dialect) = provider.dialect() else { return Ok(None) };
        let base = settings.base_url.unwrap_or(dialect.base_url).trim();
        let (base, query) = base.split_at(base.find('?').unwrap_or(base.len()));
        let url = (dialect.url)(base.trim_end_matches('/'), name) + query;
        let key_variable = settings.key_variable.unwrap_or(dialect.key_variable).to_owned();
        // A server of one's own often needs no key.
        let is_optional =
            provider == Provider::Openai && settings.base_url.is_some() && settings.key_variable.is_none();
        let key = live::secret_in(&key_variable)
            .map(Some)
            .or_else(|cause| if is_optional { Ok(None) } else { Err(cause) })?;
        let site = Site { bearer_env: Some(key_variable.clone()), ..Site::new(&url)? };
        Ok(Some(Self {
            name: name.to_owned(),
            dialect,
            url,
            key_variable,
            headers: key.map(|key| (dialect.headers)(&key)).unwrap_or_default(),
            agent: live::agent(&site),
            secrets: Secrets::of(&Address::Url(site)),
            temperature: settings.temperature,
            most_tokens: settings.most_tokens,
            timeout: settings.timeout,
            retries: settings.retries,
            concurrency: settings.concurrency,
        }))
    }

    pub(crate) fn provider(&self) -> &'static str {
        self.dialect.id
    }

    /// Such as `openai:small`.
    pub(crate) fn label(&self) -> String {
        format!("{}{}{}", self.dialect.id, if self.name.is_empty() { "-compatible" } else { ":" }, self.name)
    }

    fn shown(&self, text: &str) -> String {
        clip(&self.secrets.hide(text).split_whitespace().collect::<Vec<&str>>().join(" "), LONGEST_QUOTE)
            .into_owned()
    }
}

impl Reply {
    /// Without the thinking that some models put before it.
    fn answer(&self) -> &str {
        let thinking = self.text.trim_start().starts_with("<think>");
        self.text.rsplit_once("</think>").map_or(if thinking { "" } else { &self.text }, |(_, answer)| answer)
    }

    /// The JSON object or list in its answer, which models like to wrap in prose or a fence.
    pub(crate) fn json(&self) -> Option<Json> {
        let text = self.answer();
        let at = |start: usize| serde_json::Deserializer::from_str(&text[start..]).into_iter().next()?.ok();
        ['{', '[']
            .into_iter()
            .flat_map(|opener| text.match_indices(opener).take(20))
            .find_map(|(start, _)| at(start))
    }

    /// A reply that stopped early may have been about to make a call.
    fn stopped(mut self, reason: Option<&str>, sound_reasons: &[&str]) -> Self {
        self.flaw = match reason {
            _ if self.call.is_some() => None,
            Some(reason) if !sound_reasons.contains(&reason) => {
                Some(format!("the reply ends with `{reason}`, and has no call"))
            }
            None if self.answer().trim().is_empty() => Some("the reply is empty".to_owned()),
            _ => None,
        };
        self
    }
}

fn arguments(value: &Json) -> Result<Json, String> {
    match value {
        Json::Null => Ok(Json::Object(serde_json::Map::new())),
        Json::Object(_) => Ok(value.clone()),
        _ => Err("the arguments are no JSON object".to_owned()),
    }
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn sum(usage: &Json, keys: &[&str]) -> u64 {
    keys.iter().filter_map(|key| usage[key].as_u64()).fold(0, u64::saturating_add)
}
