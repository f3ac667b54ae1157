use super::need::{
    Need, UNITS, is_constrained, is_listed, is_operand, is_value_of_key, need_for_description,
};
use crate::{
    model::Parameter,
    rules::{Context, Problem, Rule},
    text::{
        display::quote,
        lexicon::WordList,
        words::{lowercase_words, prose_words},
    },
};

const VAGUE_NAMES: WordList = WordList(
    "data value val input arg argument param parameter option opt config setting payload obj object info thing stuff \
     item misc other temp tmp var foo bar flag type kind mode str string kwarg",
);
const DURATIONS: WordList = WordList("timeout duration delay ttl interval");

pub(super) struct AmbiguousParameter;

impl Rule for AmbiguousParameter {
    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        let mut words = lowercase_words(parameter.name());
        words.retain(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
        let problem =
            vague_name(parameter, &words, context).or_else(|| missing_unit(parameter, &words, context));
        context.problems.extend(problem);
    }
}

fn vague_name(parameter: Parameter<'_>, words: &[String], context: &Context<'_>) -> Option<Problem> {
    let is_lone_letter = matches!(words, [only] if only.len() == 1 && only != "q");
    if words.is_empty() || !(is_lone_letter || words.iter().all(|word| is_listed(VAGUE_NAMES, word))) {
        return None;
    }
    if context.described.is_some_and(|described| described.words_beyond_name() > 0)
        || is_constrained(parameter.schema())
        || is_operand(parameter)
    {
        return None;
    }
    let need = need_for_description(parameter, context);
    let silence = context.described.map_or("no description".to_owned(), |described| {
        format!("a description that adds nothing: {}", quote(described.text))
    });
    let problem =
        Problem::new(format!("{} could hold anything: it has a vague name and {silence}", context.label()));
    (need != Need::None).then(|| {
        problem.info_if(
            is_value_of_key(parameter) || (need == Need::Slight && !parameter.schema().may_be("boolean")),
        )
    })
}

fn missing_unit(parameter: Parameter<'_>, words: &[String], context: &Context<'_>) -> Option<Problem> {
    let schema = parameter.schema();
    let described = context.described.filter(|described| described.prose.is_english)?;
    let is_duration = words.last().is_some_and(|last| DURATIONS.contains(last))
        && (schema.may_be("number") || schema.may_be("integer"));
    let names_unit = |text: &str| {
        let is_unit = |word: &str| is_listed(UNITS, &word.to_lowercase()) || word.ends_with("seconds");
        // A possessive is no unit.
        prose_words(&text.replace("'s", "").replace("’s", "")).any(is_unit)
    };
    let has_unit_parameter = || {
        schema.node.ancestors().nth(1).is_some_and(|properties| {
            properties.entries().take(100).any(|(name, _)| name.to_lowercase().contains("unit"))
        })
    };
    let tool_start =
        || parameter.tool().description().map_or("", |text| &text[..text.floor_char_boundary(4096)]);
    if !is_duration
        || [parameter.name(), described.text, tool_start()].into_iter().any(names_unit)
        || has_unit_parameter()
        || schema.may_be("string")
    {
        return None;
    }
    let problem =
        Problem::new(format!("{} is a length of time, and nothing says in which unit", context.label()));
    Some(problem.help("Name the unit in the description: \"in seconds\", or \"in milliseconds\"."))
}
