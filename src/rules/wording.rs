//! Parses the name and the description of a tool once, for all the rules that judge its wording.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    document::Node,
    model::{Server, Tool},
    text::{
        claims::CommonClaims,
        docstring,
        explanations::passages,
        gibberish::Form,
        mentions::{Mention, mentions},
        prose::Prose,
        similarity::Vector,
        vocabulary::{self, Role, Terms, Word},
        words::{name_words, sentences},
    },
};

/// A sentence is boilerplate if at least this many tools have it, and at least a third of the server's tools do.
const MIN_BOILERPLATE_TOOLS: usize = 3;
/// A sentence says something about a name if it has this many specific words that are in no name.
const MIN_SUBSTANCE_WORDS: usize = 2;

/// The parsed name and description of a tool.
pub(crate) struct Wording<'a> {
    pub(crate) name: Vec<Word<'a>>,
    pub(crate) name_meanings: Terms,
    pub(crate) described: Option<Described<'a>>,
    /// The words by which this tool is compared with other tools.
    pub(crate) vector: Vector<'a>,
    /// What the description says about each name that it lists, for example in an `Args:` section.
    documented: FxHashMap<&'a str, &'a str>,
    /// What the description's running prose says about each top-level parameter.
    passages: FxHashMap<&'a str, Vec<&'a str>>,
    /// The identifiers that the description mentions.
    mentioned: FxHashSet<&'a str>,
    /// Those of them whose sentence says more than "takes `due_date` into account".
    mentioned_with_substance: FxHashSet<&'a str>,
}

/// The parsed description of a tool or a parameter.
pub(crate) struct Described<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) text: &'a str,
    pub(crate) prose: Prose<'a>,
    pub(crate) mentions: Vec<Mention<'a>>,
    /// The meanings of the words in the name of the tool or parameter that is described. Synonyms have the
    /// same meaning.
    pub(crate) name: Terms,
    /// What the text says of the parameter's values, bounds and format. `None` for the description of a tool.
    pub(super) claims: Option<Box<CommonClaims<'a>>>,
}

impl Described<'_> {
    /// How many different words the description adds to the name. Grammar, filler and generic words such as
    /// "returns" do not count.
    pub(crate) fn words_beyond_name(&self) -> usize {
        self.prose.meanings.difference(&self.name).count()
    }
}

impl<'a> Wording<'a> {
    pub(super) fn new(tool: Tool<'a>, boilerplate: &FxHashSet<&str>) -> Self {
        let name = vocabulary::name(tool.name());
        let parameters = tool.properties().into_iter().flat_map(|(name, _)| name_words(name));
        let subject: Terms = parameters
            .map(|word| vocabulary::word(word))
            .chain(name.iter().copied())
            .map(|word| word.meaning)
            .collect();
        let own_text = tool.description().filter(|_| !tool.has_made_up_description());
        let described = own_text.zip(tool.description_node()).map(|(text, node)| {
            let prose =
                Prose::read(text, Form::Sentence, &|word| subject.contains(word.meaning), &|sentence| {
                    boilerplate.contains(sentence)
                });
            Described { node, text, prose, mentions: mentions(text), name: meanings(&name), claims: None }
        });
        let text = tool.description().unwrap_or_default();
        let entries = docstring::entries(text).into_iter().filter(|entry| !entry.text.is_empty());
        Self {
            passages: passages_by_parameter(tool, text),
            mentioned_with_substance: mentioned_with_substance(described.as_ref(), &subject),
            name_meanings: meanings(&name),
            name,
            mentioned: described
                .iter()
                .flat_map(|described| &described.mentions)
                .map(|mention| mention.name)
                .collect(),
            described,
            vector: tool_vector(tool),
            // Reversed, so that the first entry wins if a name is listed twice.
            documented: entries.rev().map(|entry| (entry.name, entry.text)).collect(),
        }
    }

    /// What the description says about a name that it lists, for example in an `Args:` section.
    pub(crate) fn documentation(&self, name: &str) -> Option<&'a str> {
        self.documented.get(name).copied()
    }

    /// Everything that the description says about a top-level parameter: its entry in a list, or else the
    /// passages of prose about it.
    pub(crate) fn explanations(&self, name: &str) -> impl Iterator<Item = &'a str> {
        let entry = self.documentation(name);
        let passages = self.passages.get(name).filter(|_| entry.is_none());
        entry.into_iter().chain(passages.into_iter().flatten().copied())
    }

    /// Whether the description lists a parameter, explains it, or names it in a sentence of substance.
    pub(crate) fn covers(&self, name: &str) -> bool {
        self.explanations(name).next().is_some() || self.mentioned_with_substance.contains(name)
    }

    /// Whether the description is missing, or adds only vague words to the name.
    pub(super) fn is_uninformative(&self) -> bool {
        let adds_nothing = |described: &Described<'_>| {
            described.prose.meanings.difference(&described.name).all(vocabulary::is_vague)
        };
        self.described.as_ref().is_none_or(adds_nothing)
    }

    pub(crate) fn mentions(&self, name: &str) -> bool {
        self.mentioned.contains(name)
    }
}

/// The words by which a model tells a tool from others: its name, its description, and the names
/// and listed values of its top-level parameters.
pub(crate) fn tool_vector<'a>(tool: Tool<'a>) -> Vector<'a> {
    let mut words = vocabulary::name(tool.name());
    words.extend(vocabulary::prose(tool.description().unwrap_or_default()));
    for (name, schema) in tool.properties() {
        let values = schema.node.items_at("enum").filter_map(Node::as_str);
        words
            .extend([name].into_iter().chain(values).flat_map(name_words).map(|word| vocabulary::word(word)));
    }
    Vector::new(words)
}

/// `subject` has the words of the tool's name and of its parameters' names.
fn mentioned_with_substance<'a>(described: Option<&Described<'a>>, subject: &Terms) -> FxHashSet<&'a str> {
    let Some(described) = described.filter(|described| !described.mentions.is_empty()) else {
        return FxHashSet::default();
    };
    let has_substance = |sentence: &str| {
        let is_new = |word: &&Word<'_>| {
            word.role == Role::Specific
                && !subject.contains(word.meaning)
                && !vocabulary::is_vague(word.meaning)
        };
        sentence.contains(|c: char| c.is_ascii_digit() || "=:\"".contains(c))
            || vocabulary::prose(sentence).iter().filter(is_new).count() >= MIN_SUBSTANCE_WORDS
    };
    let with_mentions = sentences(described.text).map(|sentence| (sentence, mentions(sentence)));
    with_mentions
        .filter(|(sentence, mentions)| !mentions.is_empty() && has_substance(sentence))
        .flat_map(|(_, mentions)| mentions.into_iter().map(|mention| mention.name))
        .collect()
}

fn passages_by_parameter<'a>(tool: Tool<'a>, text: &'a str) -> FxHashMap<&'a str, Vec<&'a str>> {
    let names: FxHashSet<&str> = tool.properties().into_iter().map(|(name, _)| name).collect();
    let mut by_parameter: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for (name, passage) in passages(text, |word| names.contains(word)) {
        by_parameter.entry(name).or_default().push(passage);
    }
    by_parameter
}

pub(super) fn meanings(name: &[Word<'_>]) -> Terms {
    name.iter().filter(|word| word.role != Role::Number).map(|word| word.meaning).collect()
}

/// The sentences that are repeated in the descriptions of many tools.
pub(super) fn boilerplate(server: &Server) -> FxHashSet<&str> {
    // For each sentence: how many tools have it, and the index of the last such tool.
    let mut uses: FxHashMap<&str, (usize, Option<usize>)> = FxHashMap::default();
    for tool in server.tools() {
        for sentence in sentences(tool.description().unwrap_or_default()) {
            let (count, last_tool) = uses.entry(sentence).or_default();
            if *last_tool != Some(tool.index) {
                *last_tool = Some(tool.index);
                *count += 1;
            }
        }
    }
    let min_tools = MIN_BOILERPLATE_TOOLS.max(server.tools.len() / 3);
    uses.into_iter().filter(|(_, (count, _))| *count >= min_tools).map(|(sentence, _)| sentence).collect()
}
