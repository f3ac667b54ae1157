use serde_json::Value as Json;

use super::need::is_listed;
use crate::{
    document::edit::Edit,
    model::{Fix, Maker, Parameter, Schema},
    rules::{Context, Problem, Rule},
    text::{
        display::{clip, code, listed},
        lexicon::WordList,
        value_list::{Claim, ValueList, value_lists},
        words::name_words,
    },
};

/// A name that ends in one of these picks from a fixed set.
const CHOICES: WordList = WordList(
    "type kind mode format status state level order sort sorting direction action method operation role priority severity \
     category visibility strategy unit style quality provider platform theme tier side fmt frequency",
);
/// One string that holds several values, or more than a value, cannot be an enum.
const COMPOSITE_SIGNS: [&str; 15] = [
    "separat",
    "delimit",
    "combin",
    "comma ",
    "one or more",
    "prefix",
    "suffix",
    "followed by",
    "syntax",
    "expression",
    "json",
    "encoded",
    "wildcard",
    "custom",
    "any other",
];

/// Further into a description, in bytes, a list without a clear cue is usually about something else.
pub(super) const LATEST_IMPLIED_LIST: usize = 200;

pub(super) struct MissingEnum;

impl Rule for MissingEnum {
    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        let Some(text) =
            context.described.map(|described| described.text).or(context.analysis.documentation(parameter))
        else {
            return;
        };
        let schema = parameter.schema().element();
        let is_restricted = |branch: &Schema<'_>| {
            ["enum", "const", "pattern", "format"].iter().any(|keyword| branch.node.has(keyword))
        };
        let is_integer = schema.may_be("integer") && !schema.may_be("string");
        if !(is_integer || schema.may_be("string"))
            || schema.may_be("object")
            || schema.branches().iter().any(is_restricted)
            || parameter.schema().node.has("enum")
            || schema.is_partly_unknown()
        {
            return;
        }
        let [list] = &value_lists(text, parameter.name())[..] else { return };
        let is_english = context.described.is_none_or(|described| described.prose.is_english);
        let is_whole_number = |value: &&str| value.parse::<u64>().is_ok();
        if is_integer != list.values.iter().all(is_whole_number)
            || (is_integer && list.claim != Claim::Complete)
        {
            return;
        }
        // What a tool with one parameter says of a form, it says of that one.
        let is_joined = || {
            let tool = parameter.tool();
            tool.properties().len() == 1
                && tool.description().is_some_and(|text| text.contains("comma-separated"))
        };
        if !is_closed(list, parameter, is_english) || is_composite(text, list) || is_joined() {
            return;
        }
        // A default that the list lacks shows that the list is not whole.
        if parameter.schema().find("default").and_then(|default| default.as_str()).is_some_and(|default| {
            !default.is_empty() && !list.values.iter().any(|value| value.eq_ignore_ascii_case(default))
        }) {
            return;
        }
        let message = format!(
            "{} lists its values only in prose: {}",
            context.label(),
            listed(list.values.iter().map(|value| code(value)))
        );
        let value = |&text: &&str| {
            text.parse::<u64>().ok().filter(|_| is_integer).map_or(Json::from(text), Json::from)
        };
        let values: Vec<Json> = list.values.iter().map(value).collect();
        let shown = values.iter().map(Json::to_string).collect::<Vec<String>>().join(", ");
        let place = if schema.node.id() == parameter.schema().node.id() { "" } else { " to its `items`" };
        let help = format!("Add `\"enum\": [{}]`{place}.", clip(&shown, 300));
        let fix = fix(parameter.schema(), if is_integer { "integer" } else { "string" }, values);
        let idiom = |maker: Maker| {
            let (values, role) = (clip(&shown, 300), if place.is_empty() { "" } else { " for its items" });
            match maker {
                Maker::Pydantic => format!("With Pydantic, use the type `Literal[{values}]`{role}."),
                Maker::Zod if is_integer => format!("With Zod, use `z.literal([{values}])`{role}."),
                Maker::Zod => format!("With Zod, use `z.enum([{values}])`{role}."),
            }
        };
        context.report(Problem::new(message).help(help).help_in(context.subject.tool, idiom).fix(fix));
    }
}

/// Puts the enum beside the one `type` that it is for, unless other parameters may refer to that.
fn fix(parameter: Schema<'_>, type_name: &str, mut values: Vec<Json>) -> Option<Fix> {
    let branches = parameter.element().branches();
    let is_shared = parameter.branches().iter().chain(&branches).any(|branch| branch.node.has("$ref"));
    let is_typed = |branch: &&Schema<'_>| branch.own_types().any(|name| name.eq_ignore_ascii_case(type_name));
    let [typed] = branches.iter().filter(is_typed).collect::<Vec<_>>()[..] else { return None };
    if is_shared || typed.own_types().any(|name| !name.eq_ignore_ascii_case(type_name) && name != "null") {
        return None;
    }
    values.extend(typed.is_nullable().then_some(Json::Null));
    Fix::risky("Add the values as an `enum`", [Edit::add(typed.written_object()?, "enum", values)])
}

fn is_closed(list: &ValueList<'_>, parameter: Parameter<'_>, is_english: bool) -> bool {
    let is_choice =
        name_words(parameter.name()).last().is_some_and(|word| is_listed(CHOICES, &word.to_lowercase()));
    let is_keyword = |value: &&str| {
        value.starts_with(char::is_alphanumeric)
            && !value.contains([' ', '<', '{', '=', ':', ','])
            && !value.to_lowercase().contains("yyyy")
    };
    match list.claim {
        // A list of constraints, as in "maxLength: 3".
        _ if list.values.iter().any(|value| ["minLength", "maxLength"].contains(value)) => false,
        Claim::Complete => list.values.iter().all(|value| !value.contains(['<', '{'])),
        Claim::Offered | Claim::Implied => {
            let is_sample = list
                .values
                .iter()
                .any(|value| value.contains(['.', '/']) || (!is_choice && value.contains(char::is_numeric)));
            is_english
                && list.offset <= LATEST_IMPLIED_LIST
                && !is_sample
                && list.values.iter().all(is_keyword)
                && (is_choice || (list.is_quoted && !parameter.schema().may_be("array")))
        }
        Claim::Examples => false,
    }
}

fn is_composite(text: &str, list: &ValueList<'_>) -> bool {
    let text = text.to_lowercase();
    COMPOSITE_SIGNS.iter().any(|sign| {
        text.contains(sign) && !list.values.iter().any(|value| value.to_lowercase().contains(sign))
    })
}
