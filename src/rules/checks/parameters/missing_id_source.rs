//! Finds an id that a model has no way to obtain. See `rules/parameters/missing-id-source.yaml`.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tool_text;
use crate::{
    document::Node,
    model::{Server, Tool, walk},
    rules::{Analysis, Context, Problem, Rule, checks::prompt_texts, inputs::Input},
    text::{
        display::code,
        lexicon::ids,
        mentions::mentions,
        vocabulary::{
            self, Role, Term, Terms, Word,
            verbs::{Effect, certain_effect, is_tool_verb},
        },
        words::{MAX_NAME_WORDS, is_portable, prose_words, sentences},
    },
};

/// An id that is described as "The slug of …" has that word among this many of its first words.
const OPENING_WORDS: usize = 5;
/// The fraction of the rule's points that is lost if a model can do without the id, or can find its source.
const COST_IF_MILD: f64 = 0.5;
/// The fraction that is lost if the source is obvious, as for the `shelf_id` of `get_shelf` beside `list_shelves`.
const COST_IF_EASY_TO_INFER: f64 = 0.25;

pub(super) struct MissingIdSource;

impl Rule for MissingIdSource {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        if !server.lists_every_tool() {
            return;
        }
        let analysis = context.analysis;
        let sources = LazyCell::new(|| Sources::new(analysis));
        for tool in server.tools() {
            let is_explained_by_tool = LazyCell::new(|| tool_gives_source(tool, analysis));
            for id in ids_of(tool, analysis) {
                if !is_explained(id.input, analysis) && !*is_explained_by_tool {
                    context.problems.extend(check(&id, &sources, analysis));
                }
            }
        }
    }
}

/// The required ids that nothing explains and that no tool seems to return, each with the kind of thing that it
/// identifies.
pub(in crate::rules::checks) fn unobtainable_ids<'i>(
    analysis: &'i Analysis<'i>,
) -> Vec<(&'i Input<'i>, Term)> {
    let sources = Sources::new(analysis);
    let is_unobtainable = |id: &Id<'_>| {
        id.input.is_required
            && !sources.has_general_search
            && !id.kinds.iter().any(|kind| sources.readable.contains(&kind))
            && !is_explained(id.input, analysis)
            && check(id, &sources, analysis).is_some()
    };
    let tools = analysis.server.tools().filter(|&tool| !tool_gives_source(tool, analysis));
    let ids = tools.flat_map(|tool| ids_of(tool, analysis)).filter(is_unobtainable);
    ids.map(|id| (id.input, kind(&id.object))).collect()
}

/// A parameter that holds an id.
struct Id<'i> {
    input: &'i Input<'i>,
    /// What it identifies.
    object: Word<'i>,
    /// The kinds of thing that it may identify, which are several if its name does not say.
    kinds: Terms,
    is_unguessable: bool,
}

fn check(id: &Id<'_>, sources: &Sources<'_>, analysis: &Analysis<'_>) -> Option<Problem> {
    let Id { input, object, .. } = id;
    let wording = analysis.wording(input.tool);
    let effect = effect(&wording.name);

    let makes_it = creates(&wording.name)
        && nouns(input.tool, analysis).last().is_some_and(|noun| noun.meaning == object.meaning);
    if makes_it || ids::NEEDING_NO_SOURCE.contains(object.text) || sources.named.contains(input.name) {
        return None;
    }
    let noun = object.text.to_lowercase();
    let reader = sources.readers.get(&kind(object)).filter(|tool| tool.index != input.tool.index);
    let is_readable =
        sources.has_general_search || id.kinds.iter().any(|kind| sources.readable.contains(&kind));
    let is_created = id.kinds.iter().any(|kind| sources.created.contains(&kind));
    let is_of_another_thing = input.is_required && !wording.name_meanings.contains(object.meaning);

    // The first row that applies decides.
    let (fault, help, is_mild) = match (reader, is_readable, is_created) {
        // `shelf_uuid`, or a required `shelf_id`, beside `list_shelves`
        (Some(reader), ..) if id.is_unguessable || input.is_required => (
            "",
            format!("Add \"from {}\" to its description, or give an example.", code(reader.name())),
            true,
        ),
        // An optional `shelf_id` beside `list_shelves`
        (_, true, _) => return None,
        // `job_id` beside `start_job`
        (.., true) if ids::SHORT_LIVED.contains(object.text) || effect == Some(Effect::Reads) => return None,
        // `shelf_id` of `delete_shelf`, beside `create_shelf` alone
        (.., true) => (", and no tool lists the existing ones", add_a_source(&noun), true),
        // An optional filter, or an optional link to another object.
        _ if !input.is_required
            && !wording.name_meanings.contains(object.meaning)
            && input.description.is_empty() =>
        {
            return None;
        }
        _ => (", and no tool seems to return one", add_a_source(&noun), !input.is_required),
    };
    let message = format!("nothing says where {} comes from or what it looks like{fault}", input.label());
    let problem = input.problem(message).help(help).habit("are ids with no stated source");
    let is_easy_to_infer = reader.is_some() && !id.is_unguessable && !is_of_another_thing;
    let cost = match (is_easy_to_infer, is_mild) {
        (true, _) => COST_IF_EASY_TO_INFER,
        (false, true) => COST_IF_MILD,
        (false, false) => 1.0,
    };
    Some(problem.points_fraction(cost))
}

fn add_a_source(noun: &str) -> String {
    format!("Say where to find it and give an example, or add a tool that lists each {}.", code(noun))
}

fn ids_of<'i>(tool: Tool<'_>, analysis: &'i Analysis<'i>) -> impl Iterator<Item = Id<'i>> + use<'i> {
    let inputs = analysis.facts.inputs[tool.index].iter().filter(|input| input.is_outermost);
    inputs.filter_map(move |input| as_id(input, analysis))
}

fn as_id<'i>(input: &'i Input<'i>, analysis: &'i Analysis<'i>) -> Option<Id<'i>> {
    let (objects, ending): (Vec<Word<'i>>, &str) = match (input.identified(), &input.words[..]) {
        // `id`, which may belong to any noun of its tool's name.
        (Some([]), [ending]) if !ids::KEYS.contains(ending.text) => {
            (nouns(input.tool, analysis), ending.text)
        }
        // `shelf_id`
        (Some([.., object]), [.., ending]) => {
            // `conn_id` of `get_connection`
            let written_out =
                nouns(input.tool, analysis).into_iter().find(|noun| noun.text.starts_with(object.text));
            (vec![written_out.unwrap_or(*object)], ending.text)
        }
        // `branch`: "The branch slug."
        (None, [object])
            if object.role == Role::Specific
                && !object.is_action
                && !vocabulary::is_vague(object.meaning) =>
        {
            let mut opening = prose_words(input.description).take(OPENING_WORDS);
            (vec![*object], opening.find(|word| ids::ENDINGS.contains(word) && !ids::KEYS.contains(word))?)
        }
        _ => return None,
    };
    let object = *objects.last().filter(|object| !ids::RELATIONS.contains(object.text))?;
    let is_other_key = ids::KEYS.contains(ending) && !analysis.facts.tool_names().has_word(&object);
    if is_other_key || input.schema.may_be("boolean") || input.schema.may_be("object") {
        return None;
    }
    Some(Id {
        input,
        object,
        kinds: objects.iter().map(kind).collect(),
        is_unguessable: ids::UNGUESSABLE.contains(ending),
    })
}

/// The words of a tool's name that may be its object. A word such as `by` ends them.
fn nouns<'n>(tool: Tool<'_>, analysis: &'n Analysis<'n>) -> Vec<Word<'n>> {
    let name = &analysis.wording(tool).name;
    let verb = name.iter().position(|word| is_tool_verb(word.text));
    // In `library_get_shelf` the nouns follow the verb, and in `shelf_get` they precede it.
    let words = match verb {
        Some(at) if at + 1 < name.len() => &name[at + 1..],
        Some(at) => &name[..at],
        None => &name[..],
    };
    let words = words.iter().skip_while(|word| word.is_grammar()).take_while(|word| !word.is_grammar());
    words
        .take(MAX_NAME_WORDS)
        .filter(|word| word.role != Role::Number && !ids::ENDINGS.contains(word.text))
        .copied()
        .collect()
}

/// Whether the parameter's schema or description shows an id, or says where to get one.
fn is_explained(input: &Input<'_>, analysis: &Analysis<'_>) -> bool {
    let element = input.schema.element();
    let has_keyword = ["enum", "const", "pattern", "examples", "example"]
        .iter()
        .any(|keyword| element.find(keyword).is_some());
    let has_default = input
        .schema
        .find("default")
        .and_then(Node::scalar)
        .is_some_and(|value| !value.is_empty() && value != "null");
    let documented = analysis.wording(input.tool).documentation(input.name).unwrap_or_default();
    let explains = |text: &str| {
        !text.is_empty()
            && (gives_source(text) || names_other_tool(text, input.tool, analysis) || is_foreign(text))
    };
    has_keyword || has_default || explains(input.description) || explains(documented)
}

fn names_other_tool(text: &str, tool: Tool<'_>, analysis: &Analysis<'_>) -> bool {
    let mut names = text.split(|c: char| !is_portable(c));
    names.any(|name| {
        analysis.facts.tool_names().find(name).is_some_and(|index| index != tool.index)
            || analysis.facts.unchosen().named(name).is_some()
    })
}

fn is_foreign(text: &str) -> bool {
    vocabulary::prose(text).iter().any(|word| word.role == Role::ForeignFunction || !word.text.is_ascii())
}

fn gives_source(text: &str) -> bool {
    let has_sample = text.contains(|c: char| c.is_ascii_digit() || "\"`<{".contains(c))
        || text.contains(" '")
        || text.contains("e.g");
    has_sample || prose_words(text).any(|word| ids::SOURCE_WORDS.contains(word))
}

/// Whether the tool's description says where its ids come from, or cannot be judged.
fn tool_gives_source(tool: Tool<'_>, analysis: &Analysis<'_>) -> bool {
    let Some(described) = &analysis.wording(tool).described else { return false };
    let text = tool_text(tool);

    let speaks_of_ids = |sentence: &&str| prose_words(sentence).any(|word| ids::ENDINGS.contains(word));
    let names_a_step = |sentence: &&str| prose_words(sentence).any(|word| ids::STEP_WORDS.contains(word));
    !described.prose.is_english
        || sentences(text).skip(1).filter(speaks_of_ids).any(gives_source)
        || sentences(text).filter(names_a_step).any(|sentence| names_other_tool(sentence, tool, analysis))
}

/// The ids that the server's tools could return, by the kind of thing that they identify.
#[derive(Default)]
struct Sources<'s> {
    /// A tool that lists or searches the things, and is named after them.
    readers: FxHashMap<Term, Tool<'s>>,
    /// The things that a reading tool speaks of, without needing their id.
    readable: FxHashSet<Term>,
    /// The things that any other tool speaks of, without needing their id.
    created: FxHashSet<Term>,
    /// The names in output schemas and in the server's instructions.
    named: FxHashSet<&'s str>,
    /// Whether a tool such as `search` may return anything.
    has_general_search: bool,
}

impl<'s> Sources<'s> {
    fn new(analysis: &'s Analysis<'s>) -> Self {
        let mut sources = Self::default();
        let instructions = prompt_texts::instructions(analysis.server);
        sources.named.extend(mentions(instructions).iter().map(|mention| mention.name));
        for tool in analysis.server.tools() {
            sources.add(tool, analysis);
        }
        sources
    }

    fn add(&mut self, tool: Tool<'s>, analysis: &'s Analysis<'s>) {
        let wording = analysis.wording(tool);
        let required = ids_of(tool, analysis).filter(|id| id.input.is_required);
        let needed: Terms = required.flat_map(|id| id.kinds.iter().collect::<Vec<Term>>()).collect();
        let nouns = nouns(tool, analysis);
        let lists = wording.name.iter().any(|word| ids::LISTING_VERBS.contains(word.text));
        let prose = vocabulary::prose(tool_text(tool));
        // A tool that gets one thing also returns what it describes in the plural, or with the word "id".
        let is_returned = |&(at, word): &(usize, &Word<'_>)| {
            lists
                || word.text.ends_with('s')
                || prose.get(at + 1).is_some_and(|next| ids::ENDINGS.contains(next.text))
        };
        let described = prose.iter().enumerate().filter(is_returned).map(|(_, word)| word);
        let named = if lists { &wording.name[..] } else { &nouns[nouns.len().saturating_sub(1)..] };
        let things = named.iter().chain(described).map(kind).filter(|&thing| !needed.contains(thing));
        match effect(&wording.name) {
            Some(Effect::Removes) => {}
            Some(Effect::Changes) if !lists => self.created.extend(things),
            _ => self.readable.extend(things),
        }

        let is_no_object = |word: &Word<'_>| {
            ids::LISTING_VERBS.contains(word.text) || analysis.facts.tool_names().is_prefix(word)
        };
        self.has_general_search |= wording.name.iter().any(|word| word.text.eq_ignore_ascii_case("search"))
            && nouns.iter().all(is_no_object);
        let lists_many = |noun: &&Word<'_>| {
            lists || (noun.text.ends_with('s') && effect(&wording.name) == Some(Effect::Reads))
        };
        if let Some(thing) =
            nouns.last().filter(lists_many).map(kind).filter(|&thing| !needed.contains(thing))
        {
            let reader = self.readers.entry(thing).or_insert(tool);
            if (tool.name().len(), tool.name()) < (reader.name().len(), reader.name()) {
                *reader = tool;
            }
        }
        if let Some(output) = tool.output_schema() {
            let sites = walk(output, "");
            self.named.extend(sites.iter().filter_map(|site| site.property_name()));
        }
    }
}

/// The meaning of a noun, which is the same for its plural, and for all kinds of people.
pub(in crate::rules::checks) fn kind(word: &Word<'_>) -> Term {
    let singular = word.text.trim_end_matches('s');
    let group = ids::SAME_KINDS.iter().find(|group| group.contains(word.text) || group.contains(singular));
    group.and_then(|group| group.words().next()).map_or(word.meaning, |first| vocabulary::word(first).meaning)
}

fn effect(name: &[Word<'_>]) -> Option<Effect> {
    name.iter().find_map(|word| certain_effect(word.text))
}

fn creates(name: &[Word<'_>]) -> bool {
    name.iter().any(|word| word.meaning == vocabulary::word("create").meaning)
}
