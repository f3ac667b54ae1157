//! When a tool is renamed, so are the mentions of it in descriptions.

use rustc_hash::FxHashMap;

use super::choice::Candidate;
use crate::{
    document::{
        Node,
        edit::{Edit, Splice},
    },
    model::{Server, walk},
};

pub(super) fn follow(server: &Server, fixes: &[&Candidate<'_>]) -> Vec<Edit> {
    let renames: FxHashMap<&str, &str> = fixes.iter().filter_map(|candidate| renaming(candidate)).collect();
    let descriptions = server.tools().filter(|_| !renames.is_empty()).flat_map(|tool| {
        let sites = tool.input_schema().map(|root| walk(root, "")).unwrap_or_default();
        sites
            .into_iter()
            .filter_map(|site| site.schema.node.get("description"))
            .chain(tool.description_node())
    });
    descriptions.filter_map(|description| renamed_in(description, &renames)).collect()
}

/// A name of letters alone may be an ordinary word in a sentence.
fn renaming<'c>(candidate: &'c Candidate<'_>) -> Option<(&'c str, &'c str)> {
    let tool = candidate.tool.filter(|tool| !tool.name().bytes().all(|byte| byte.is_ascii_lowercase()))?;
    let edit = candidate.fix.edits.iter().find(|edit| Some(edit.node) == tool.data().name)?;
    Some((tool.name(), edit.new_text()?))
}

fn renamed_in(description: Node<'_>, renames: &FxHashMap<&str, &str>) -> Option<Edit> {
    let text = description.as_str()?;
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_-./:".contains(c));
    let splice = |word: &str| {
        let name = word.trim_end_matches(['.', ':']);
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        Some((start..start + name.len(), (*renames.get(name)?).to_owned()))
    };
    let splices: Vec<Splice> = words.filter_map(splice).collect();
    if splices.is_empty() { None } else { Edit::splice(description, splices) }
}
