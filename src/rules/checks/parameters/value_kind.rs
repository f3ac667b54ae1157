//! Tells from a parameter's name that its value needs a format, a unit or a list of values, and whether anything
//! gives one.

use super::{
    is_english, is_numeric, last_word, lists_values,
    need::{is_constrained, is_listed},
    sibling_names,
    stated_bounds::declared_bound,
    takes_only, tool_text,
};
use crate::{
    document::Node,
    model::Parameter,
    rules::{Context, http},
    text::{
        claims::Claims,
        lexicon::{WordList, parameters, quantities, value_kinds},
        phrases::PhraseList,
        words::{name_words, prose_words},
    },
};

/// What a model must be told about a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    Format,
    Unit,
    Values,
}

pub(super) struct Kind {
    pub(super) gap: Gap,
    /// The words that a name of this kind ends in.
    names: WordList,
    /// Phrases that close the gap wherever the tool's description has them.
    answers: Option<&'static PhraseList>,
    /// What the value is, such as "a date".
    noun: &'static str,
    /// What is left open, such as "in which format".
    question: &'static str,
    pub(super) advice: &'static str,
    /// Whether a wrong guess is so likely that the finding is a warning.
    pub(super) is_often_misread: bool,
}

const fn text(
    names: WordList,
    answers: &'static PhraseList,
    noun: &'static str,
    advice: &'static str,
) -> Kind {
    Kind {
        gap: Gap::Format,
        names,
        answers: Some(answers),
        noun,
        question: "in which format",
        advice,
        is_often_misread: false,
    }
}

const fn number(
    names: WordList,
    answers: &'static PhraseList,
    noun: &'static str,
    advice: &'static str,
) -> Kind {
    Kind { gap: Gap::Unit, question: "in which unit", ..text(names, answers, noun, advice) }
}

const DATE: Kind = Kind {
    is_often_misread: true,
    ..text(
        value_kinds::DATES,
        value_kinds::DATE_FORMATS,
        "a date or time",
        "Add a `format` such as `date` or `date-time`, or show the form in the description: \"YYYY-MM-DD\".",
    )
};

const TEXT_KINDS: [Kind; 9] = [
    DATE,
    text(
        value_kinds::PERIODS,
        value_kinds::DATE_FORMATS,
        "a span of time",
        "Show the form in the description: \"such as 30m or 7d\".",
    ),
    text(
        value_kinds::PHONES,
        value_kinds::PHONE_FORMATS,
        "a phone number",
        "Show the form in the description: \"E.164, such as +14155550100\".",
    ),
    text(
        value_kinds::COLOURS,
        value_kinds::COLOUR_FORMATS,
        "a colour",
        "Show the form in the description: \"hex, such as #1a2b3c\".",
    ),
    text(
        value_kinds::CODES,
        value_kinds::CODE_FORMATS,
        "a standard code or name",
        "Name the standard, with an example: \"ISO 639-1, such as en\".",
    ),
    Kind {
        question: "whether it is absolute, or what it is relative to",
        ..text(
            value_kinds::PATHS,
            value_kinds::PATH_BASES,
            "a path",
            "Say where it starts: \"absolute\", or \"relative to the project\".",
        )
    },
    Kind {
        question: "in which syntax",
        ..text(
            value_kinds::FILTERS,
            value_kinds::FILTER_SYNTAXES,
            "a filter or a range",
            "Name the syntax and the fields, with an example.",
        )
    },
    Kind {
        gap: Gap::Values,
        names: value_kinds::SORT_KEYS,
        answers: None,
        noun: "a sort order",
        question: "which values it takes",
        advice: "List the values in `enum`, or show the syntax.",
        is_often_misread: false,
    },
    Kind {
        gap: Gap::Values,
        question: "which values it takes",
        ..text(
            value_kinds::CLOSED_SETS,
            value_kinds::OPEN_SETS,
            "a choice",
            "List the values in `enum`. If they vary, give examples or name the tool that lists them.",
        )
    },
];

const NUMBER_KINDS: [Kind; 6] = [
    number(
        quantities::LENGTHS,
        quantities::LENGTH_UNITS,
        "a length or a coordinate",
        "Name the unit in the description: \"in pixels\", or \"in metres\".",
    ),
    number(
        quantities::AMOUNTS,
        quantities::CURRENCIES,
        "an amount of money",
        "Name the currency, and say whether it is in whole units or in cents.",
    ),
    number(
        quantities::MEASUREMENTS,
        quantities::MEASUREMENT_UNITS,
        "a measurement",
        "Name the unit in the description.",
    ),
    number(
        quantities::INSTANTS,
        quantities::TIME_UNITS,
        "a time",
        "Name the unit in the description: \"in seconds\", or \"in milliseconds since 1970\".",
    ),
    Kind {
        question: "on which scale",
        ..number(
            quantities::SCALES,
            quantities::SCALE_SIGNS,
            "a level",
            "Give its `minimum` and `maximum`, and say which end is which.",
        )
    },
    Kind {
        question: "whether it counts from 0 or from 1",
        ..number(
            quantities::INDEXES,
            quantities::INDEX_BASES,
            "a position",
            "Say where it starts: \"counted from 1\".",
        )
    },
];

impl Kind {
    /// The end of a message, such as "is a date or time, and nothing says in which format".
    pub(super) fn fault(&self) -> String {
        format!("is {}, and nothing says {}", self.noun, self.question)
    }
}

/// The kind of the parameter's value, if it has this gap and neither its schema nor any prose closes it.
pub(super) fn unexplained(
    parameter: Parameter<'_>,
    gap: Gap,
    context: &Context<'_>,
) -> Option<&'static Kind> {
    let placeholder = http::placeholder(parameter);
    let (noun, schema) = (last_word(placeholder.unwrap_or(parameter.name())), parameter.schema());
    if context.format().is_api_reference() && is_settled_in_api(parameter, gap, context) {
        return None;
    }
    let of_name = |kinds: &'static [Kind]| kinds.iter().find(|kind| is_listed(kind.names, noun));
    let text_kind = || {
        let kind =
            of_name(&TEXT_KINDS).or_else(|| is_bound_in_time(parameter, noun, context).then_some(&DATE));
        kind.filter(|_| takes_only(schema.element(), &["string"]))
    };
    let kind = match gap {
        Gap::Format | Gap::Values => text_kind().filter(|kind| kind.gap == gap)?,
        Gap::Unit => of_name(&NUMBER_KINDS)
            .filter(|_| is_numeric(schema) && !lists_values(schema) && text_kind().is_none())?,
    };
    let has_prose = context.claims().next().is_some();
    if has_prose && !is_english(parameter, context) {
        return None;
    }
    let answers = |text: &str| kind.answers.is_some_and(|answers| answers.is_in(text));
    let parent_text = parameter.parent().and_then(|parent| parent.description()?.as_str());
    // The tool's description is the longest text, so it is searched last.
    let is_explained = context.claims().any(|claims| answers(claims.text))
        || name_words(parameter.name()).any(answers)
        || match gap {
            Gap::Unit => has_unit(parameter, context),
            Gap::Format | Gap::Values => has_sample(parameter, context),
        }
        || parent_text.is_some_and(|text| answers(Claims::new(text, "").text))
        || answers(tool_text(parameter.tool()));
    (!is_explained).then_some(kind)
}

/// Whether one of the conventions of API documents closes the gap.
fn is_settled_in_api(parameter: Parameter<'_>, gap: Gap, context: &Context<'_>) -> bool {
    let schema = parameter.schema();
    let is_constant = |word: &&str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_settled = match gap {
        // A number in the path identifies something, and a `format` such as `unix-time` names the unit.
        Gap::Unit => {
            let format = schema.find("format").and_then(Node::as_str);
            http::placeholder(parameter).is_some()
                || format.is_some_and(|format| !http::is_number_width(format))
                || schema.find("examples").is_some()
        }
        // "Whether the loan is OPEN, OVERDUE or CLOSED."
        Gap::Values => {
            context.claims().any(|claims| prose_words(claims.text).filter(is_constant).count() > 2)
        }
        Gap::Format => false,
    };
    is_settled || http::is_deprecated(schema)
}

/// `created_at` and `dateFrom`, or `since` where the prose calls it a date.
fn is_bound_in_time(parameter: Parameter<'_>, noun: &str, context: &Context<'_>) -> bool {
    let is_date = |word: &str| value_kinds::DATES.contains(word);
    let name = parameter.name();
    if !value_kinds::TIME_BOUNDS.contains(noun) {
        return false;
    }
    let is_plainly_time = |word: &str| is_date(word) || value_kinds::EVENTS.contains(word);
    name_words(name).any(is_plainly_time)
        || context.claims().any(|claims| prose_words(claims.text).any(is_date))
}

fn has_sample(parameter: Parameter<'_>, context: &Context<'_>) -> bool {
    let default = parameter.schema().node.get("default").and_then(Node::as_str);
    // An identifier is a value, or the tool that lists the values. Commas after a bracket or a colon list some.
    let shows_values = |claims: Claims<'_>| {
        let lists_some = claims.text.split_once(['(', ':']).is_some_and(|(_, rest)| rest.contains(','));
        claims.shows_notation() || claims.text.contains('_') || lists_some
    };
    default.is_some_and(|text| !text.is_empty())
        || is_constrained(parameter.schema())
        || context.claims().any(|claims| shows_values(claims) || !claims.lists().is_empty())
        || is_in_example_call(parameter)
}

fn is_in_example_call(parameter: Parameter<'_>) -> bool {
    let text = tool_text(parameter.tool());
    let mut rests = text.match_indices(parameter.name()).map(|(start, name)| &text[start + name.len()..]);
    rests.any(|rest| rest.starts_with('=') || rest.starts_with("\":"))
}

fn has_unit(parameter: Parameter<'_>, context: &Context<'_>) -> bool {
    let schema = parameter.schema();
    // A range, a default or a number in the prose shows the scale.
    let has_range = declared_bound(schema, "maximum").is_some();
    let shows_base = is_listed(quantities::INDEXES, last_word(parameter.name()))
        && declared_bound(schema, "minimum").is_some();
    let has_number = context.claims().any(|claims| claims.text.contains(|c: char| c.is_ascii_digit()));
    has_range
        || shows_base
        || has_number
        || schema.node.get("default").and_then(Node::as_f64).is_some()
        || name_words(parameter.name()).any(|word| word.len() > 1 && is_listed(parameters::UNITS, word))
        || context.claims().any(|claims| quantities::COUNTS.is_in(claims.text))
        || has_unit_sibling(parameter)
}

/// Whether a parameter such as `time_unit` stands beside this one.
pub(super) fn has_unit_sibling(parameter: Parameter<'_>) -> bool {
    let mut names = sibling_names(parameter).map(str::to_lowercase);
    names.any(|name| quantities::UNIT_PARAMETERS.iter().any(|part| name.contains(part)))
}
