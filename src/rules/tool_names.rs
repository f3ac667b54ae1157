//! An index of a server's tool names. It tells which tool a misspelt reference means, and whether an
//! identifier looks like one of the server's tools.

use rustc_hash::{FxHashMap, FxHashSet};

use super::wording::Wording;
use crate::{
    model::{Server, Tool},
    text::{
        case_style::CaseStyle,
        vocabulary::{self, Term, Word, verbs::is_tool_verb},
    },
};

/// A prefix such as `city_library_` has at most this many words.
const MAX_PREFIX_WORDS: usize = 2;
/// At most this many tools with the same words are remembered.
const MAX_NAMESAKES: usize = 4;

#[derive(Default)]
pub(crate) struct ToolNames {
    exact: FxHashMap<String, usize>,
    /// The tools by the sorted stems of their names, both with and without a prefix.
    by_stems: FxHashMap<Vec<Term>, Vec<usize>>,
    styles: FxHashSet<CaseStyle>,
    /// The stems of all words in the names.
    stems: FxHashSet<Term>,
    /// For each first word that is no verb, how many names start with it.
    prefixes: FxHashMap<Term, usize>,
}

/// A tool whose name has the words of a reference.
#[derive(Clone, Copy)]
pub(crate) struct Namesake<'a> {
    pub(crate) tool: Tool<'a>,
    /// Whether the two differ only in their prefix, case or punctuation, and no other tool does so.
    pub(crate) is_certain: bool,
}

impl ToolNames {
    pub(super) fn new(tools_by_name: &[Tool<'_>], wordings: &[Wording<'_>]) -> Self {
        let mut names = Self::default();
        for tool in tools_by_name {
            let words = &wordings[tool.index].name[..];
            names.exact.insert(tool.name().to_owned(), tool.index);
            names.styles.extend(CaseStyle::of(tool.name()));
            names.stems.extend(words.iter().map(|word| word.stem));
            let prefix =
                words.iter().take(MAX_PREFIX_WORDS).take_while(|word| !is_tool_verb(word.text)).count();
            if prefix > 0 {
                *names.prefixes.entry(words[0].stem).or_default() += 1;
            }
            for rest in (0..=prefix).map(|start| &words[start..]).filter(|rest| rest.len() > 1) {
                let tools = names.by_stems.entry(sorted_stems(rest)).or_default();
                if tools.len() < MAX_NAMESAKES {
                    tools.push(tool.index);
                }
            }
        }
        names
    }

    /// The index of the tool that has exactly this name.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.exact.get(name).copied()
    }

    /// The tool that has these words, in any order and form, perhaps after a prefix.
    pub(crate) fn namesake<'a>(&self, words: &[Word<'_>], server: &'a Server) -> Option<Namesake<'a>> {
        let tools = self.by_stems.get(&sorted_stems(words))?.iter().map(|&index| server.tool(index));
        let ends_in_words = |tool: &Tool<'_>| {
            let name = vocabulary::name(tool.name());
            name.iter().rev().zip(words.iter().rev()).all(|(a, b)| a.text.eq_ignore_ascii_case(b.text))
        };
        let (exact, others): (Vec<Tool<'a>>, Vec<Tool<'a>>) = tools.partition(ends_in_words);
        let is_certain = exact.len() == 1 && others.len() + 1 < MAX_NAMESAKES;
        let best = if exact.is_empty() { others } else { exact };
        Some(Namesake { tool: best.into_iter().min_by_key(|tool| tool.name())?, is_certain })
    }

    pub(crate) fn has_style_of(&self, name: &str) -> bool {
        CaseStyle::of(name).is_some_and(|style| self.styles.contains(&style))
    }

    pub(crate) fn has_style(&self, style: CaseStyle) -> bool {
        self.styles.contains(&style)
    }

    pub(crate) fn has_word(&self, word: &Word<'_>) -> bool {
        self.stems.contains(&word.stem)
    }

    /// Whether the word is no verb, and starts the names of several tools.
    pub(crate) fn is_prefix(&self, word: &Word<'_>) -> bool {
        self.prefixes.get(&word.stem).is_some_and(|&count| count > 1)
    }
}

fn sorted_stems(words: &[Word<'_>]) -> Vec<Term> {
    let mut stems: Vec<Term> = words.iter().map(|word| word.stem).collect();
    stems.sort_unstable();
    stems
}
