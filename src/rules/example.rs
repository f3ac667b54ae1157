//! Reads the `examples` of a rule's YAML file, which `toolvet rules test` runs.

use super::{Definition, Options, Target};
use crate::{
    document::{Error, Node, Source, Tree},
    model::Converter,
    text::display::unknown,
};

const EXAMPLE_KEYS: [&str; 7] = ["input", "options", "targets", "skip", "converter", "neighbour", "source"];

pub(crate) struct Example {
    pub(crate) is_valid: bool,
    /// The text of a tool file.
    pub(crate) input: String,
    /// The example as it is written in the rule's file.
    pub(crate) written: String,
    pub(crate) options: Options,
    /// If this is empty, the default targets apply.
    pub(crate) targets: Vec<String>,
    /// The names of the tools that the example leaves out, as `--skip` does.
    pub(crate) skip: Vec<String>,
    pub(crate) converter: Option<Converter>,
    /// The text of the tool file of another server. The example treats both servers as if one config listed them.
    pub(crate) neighbour: Option<String>,
    /// The text of a Python program. The example treats its input as the snapshot of that program.
    pub(crate) source: Option<String>,
    /// An error that points at the example, and has no message yet. The message is added if the example fails.
    pub(crate) place: Error,
}

impl Definition {
    /// The invalid examples, and then the valid ones.
    pub(crate) fn examples(&self) -> Result<Vec<Example>, Error> {
        let mut tree = Tree::default();
        let root = tree.add(Source::with_id(self.source.clone(), &*self.text))?;
        let Some(lists) = tree.node(root).get("examples") else { return Ok(Vec::new()) };
        let mut examples: Vec<Example> = Vec::new();
        for (key, is_valid) in [("invalid", false), ("valid", true)] {
            for node in lists.items_at(key) {
                examples.push(self.read_example(node, is_valid)?);
            }
        }
        Ok(examples)
    }

    /// An example is either the input itself, or an object that has the `input` and its settings.
    fn read_example(&self, node: Node<'_>, is_valid: bool) -> Result<Example, Error> {
        if node.has("input")
            && let Some((key, value)) = node.entries().find(|(key, _)| !EXAMPLE_KEYS.contains(key))
        {
            return Err(value.error(unknown("key", key, EXAMPLE_KEYS)));
        }
        let mut targets: Vec<String> = Vec::new();
        for id in node.items_at("targets") {
            let target = Target::find(id.read()?).map_err(|cause| id.error(cause))?;
            targets.push(target.id.clone());
        }
        let mut options = Options::new();
        for (name, value) in node.entries_at("options") {
            options.insert(name.to_owned(), self.read_option(name, value, &[])?);
        }
        // The node's text lacks the indentation of its first line, which `dedent` needs.
        let indentation = " ".repeat(node.position().column - 1);
        let written = textwrap::dedent(&(indentation + self.text[node.span()].trim_end()));
        Ok(Example {
            is_valid,
            input: file_text(node.get("input").unwrap_or(node)),
            neighbour: node.get("neighbour").map(file_text),
            source: node.str_at("source").map(str::to_owned),
            skip: node.get("skip").map(Node::read).transpose()?.unwrap_or_default(),
            targets,
            converter: node.get("converter").map(Node::read).transpose()?,
            written,
            options,
            place: node.error(""),
        })
    }
}

/// Makes the text of a tool file from a string, a list of tools, one tool or a whole document.
fn file_text(input: Node<'_>) -> String {
    match input.as_str() {
        Some(text) => text.to_owned(),
        None if input.is_array() => format!(r#"{{"tools":{}}}"#, input.to_json()),
        None if input.has("name") => format!(r#"{{"tools":[{}]}}"#, input.to_json()),
        None => input.to_json(),
    }
}
