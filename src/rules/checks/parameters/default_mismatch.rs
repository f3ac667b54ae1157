use crate::{
    document::Kind,
    model::Parameter,
    rules::{Context, Problem, Rule},
    text::{display::code, lexicon::WordList, words::prose_words},
};

const CONDITIONS: WordList = WordList("if when unless otherwise");
const LINKS: [&str; 6] = ["s to ", " value is ", " value: ", " is ", ": ", " "];

pub(super) struct DefaultMismatch;

impl Rule for DefaultMismatch {
    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        let Some(default) = parameter.schema().node.get("default") else { return };
        let text =
            context.described.map(|described| described.text).or(context.analysis.documentation(parameter));
        let Some(stated) = text.and_then(stated_default) else { return };
        let differs = match (default.kind(), default.as_f64()) {
            (Kind::Boolean, _) => {
                stated.to_lowercase().parse().is_ok_and(|flag: bool| flag != default.is_true())
            }
            // Zero and less often stand for "let the server choose", which the description then spells out.
            (_, Some(number)) if number > 0.0 => {
                stated.replace([',', '_'], "").parse().is_ok_and(|said: f64| said != number)
            }
            _ => false,
        };
        if differs {
            let message = format!(
                "{} has the default {}, but its description says {}",
                context.label(),
                code(&default.to_json()),
                code(stated)
            );
            context.report(Problem::new(message).at(default));
        }
    }
}

/// The word that the text's only statement of a default ends in, unless that has a condition.
fn stated_default(text: &str) -> Option<&str> {
    let (before, rest) = text.split_once("efault").filter(|(_, rest)| !rest.contains("efault"))?;
    let opening = before.rsplit(['.', '(', '\n']).next().unwrap_or_default();
    if prose_words(opening).any(|word| CONDITIONS.contains(word)) {
        return None;
    }
    let rest = LINKS.iter().find_map(|link| rest.strip_prefix(link))?;
    let word = rest.split_whitespace().next()?;
    let value = word.trim_end_matches(['.', ',', ';', ')']);
    let ends_clause = value.len() < word.len() || rest.trim() == word;
    ends_clause.then(|| value.trim_matches('`'))
}
