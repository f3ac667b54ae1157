//! Chat Completions, which most other servers offer too.

use serde_json::{Value as Json, json};

use super::{Declaration, Dialect, Model, Question, Reply, arguments, items, sum};

pub(super) static DIALECT: Dialect = Dialect {
    id: "openai",
    base_url: "https://api.openai.com/v1",
    key_variable: "OPENAI_API_KEY",
    url: |base, _| format!("{}/chat/completions", base.trim_end_matches("/chat/completions")),
    headers: |key| vec![("Authorization", format!("Bearer {key}"))],
    request,
    reply,
};

fn request(model: &Model, question: &Question<'_>) -> Json {
    let mut body = json!({"model": model.name, "messages": [{"role": "user", "content": question.text}]});
    let declare = |tool: &Declaration| json!({"type": "function", "function": {"name": tool.name, "description": tool.description, "parameters": tool.schema}});
    if !question.tools.is_empty() {
        body["tools"] = question.tools.iter().map(declare).collect();
    }
    model.temperature.into_iter().for_each(|temperature| body["temperature"] = temperature.into());
    model.most_tokens.into_iter().for_each(|most| body["max_completion_tokens"] = most.into());
    body
}

fn reply(body: &Json) -> Option<Reply> {
    let choice = &body["choices"][0];
    let message = choice.get("message").filter(|message| message.is_object())?;
    let call = items(&message["tool_calls"]).next().map(|call| {
        let given = &call["function"]["arguments"];
        // Some servers give the object itself, and an empty text for none.
        let parsed = match given.as_str().map(str::trim) {
            None => arguments(given),
            Some("") => arguments(&Json::Null),
            Some(text) => serde_json::from_str(text)
                .map_err(|error| format!("the arguments are not valid JSON: {error}"))
                .and_then(|value| arguments(&value)),
        };
        (call["function"]["name"].as_str().unwrap_or_default().to_owned(), parsed)
    });
    let parts = items(&message["content"]).map(|part| &part["text"]);
    let reply = Reply {
        call,
        text: [&message["content"], &message["refusal"]]
            .into_iter()
            .chain(parts)
            .filter_map(Json::as_str)
            .collect(),
        tokens: ["prompt_tokens", "completion_tokens"].map(|key| sum(&body["usage"], &[key])),
        ..Reply::default()
    };
    Some(reply.stopped(choice["finish_reason"].as_str(), &["stop", "eos"]))
}
