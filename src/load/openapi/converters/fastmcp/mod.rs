//! Makes the tools that a client gets from `FastMCP.from_openapi` in FastMCP 4.2.11.

mod arguments;
mod body;
mod composition;
mod fields;
mod references;
mod refusals;
mod schema;
mod subtypes;

use fields::Version;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Conversion, Name, default::DefaultConversion};
use crate::{
    document::{Error, Node, NodeId},
    load::openapi::{
        Loader,
        arguments::Input,
        naming::UniqueNames,
        paths::{Listed, METHODS},
    },
    model::{ConversionFault, Converter, Effect, Owner, Renaming, Route},
    text::display::code,
};

/// The keywords of a schema before it is converted. Setting a keyword again keeps its position, as in Python.
type Keywords = IndexMap<String, NodeId>;

struct FastMcp {
    version: Version,
    /// The document's `components.schemas`.
    components: Option<NodeId>,
    /// Whether the document refers to other files. It is then converted as if it had been bundled.
    needs_bundling: bool,
    /// For a component, the components whose `allOf` extends it.
    extended_by: FxHashMap<NodeId, Vec<NodeId>>,
    /// For a component that gains its subtypes' properties, the index of the definition that is without them.
    bases: FxHashMap<NodeId, usize>,
    /// For a schema, the indexes of the definitions that it names anywhere.
    named_definitions: FxHashMap<NodeId, Vec<usize>>,
}

pub(super) fn start(loader: &mut Loader, root: NodeId) -> Result<Box<dyn Conversion>, Error> {
    let document = loader.tree.node(root);
    if let Some(version) = document.get("swagger").filter(|_| !document.has("openapi")) {
        loader.conversion_faults.push(refusals::of_swagger(version));
        return Ok(Box::new(DefaultConversion));
    }
    let version = Version::of(document);
    let outside_references = refusals::of_outside_references(document, version);
    let components = document.at_pointer("/components/schemas");
    let conversion = FastMcp {
        version,
        components: components.map(Node::id),
        needs_bundling: outside_references.is_some(),
        extended_by: components.map(subtypes::extended_by).unwrap_or_default(),
        bases: FxHashMap::default(),
        named_definitions: FxHashMap::default(),
    };
    loader
        .conversion_faults
        .extend(outside_references.into_iter().chain(refusals::of_fields(document, version)));
    Ok(Box::new(conversion))
}

impl Conversion for FastMcp {
    /// A mark's name is treated like an entry of `mcp_names`.
    fn name(
        &self,
        loader: &mut Loader,
        listed: &Listed,
        marked: Option<NodeId>,
        taken: &mut UniqueNames,
    ) -> Result<Name, Error> {
        let operation = loader.node(listed.node);
        let marked = marked.map(|name| loader.node(name));
        let id = text_at(operation, "operationId");
        let before_cut = id.and_then(Node::as_str).and_then(|id| id.split("__").next());
        let summary = text_at(operation, "summary").and_then(Node::as_str);
        let mut wanted = slug(marked.and_then(Node::as_str).or(before_cut).or(summary).unwrap_or_default());
        if wanted.is_empty() {
            wanted = slug(&format!("{}_{}", listed.route.method, listed.route.path));
        }
        let place = marked.or(id).unwrap_or(operation).id();
        let max_length = Converter::FastMcp.max_name_length().unwrap_or(usize::MAX);
        let is_cut = wanted.len() > max_length;
        wanted.truncate(max_length);
        let name = taken.claim_next_free(&wanted);
        let renaming = Renaming { is_cut, is_numbered: name != wanted };
        Ok(Name { node: loader.tree.derive_string(&name, place), renaming })
    }

    fn description(&mut self, loader: &mut Loader, listed: &Listed) -> Result<Option<NodeId>, Error> {
        let operation = loader.node(listed.node);
        let text = match text_at(operation, "description").or(text_at(operation, "summary")).map(Node::id) {
            Some(written) => written,
            None => loader.tree.derive_string(&format!("Executes {}", listed.route), listed.node),
        };
        loader.keep_as_written(text).map(Some)
    }

    fn input(&mut self, loader: &mut Loader, listed: &Listed) -> Result<Input, Error> {
        self.combine_arguments(loader, listed)
    }

    fn order(&self, operations: &mut [Listed]) {
        operations.sort_by_key(|listed| {
            METHODS.iter().position(|method| method.eq_ignore_ascii_case(&listed.route.method))
        });
    }

    fn omission(&self, loader: &Loader, listed: &Listed) -> Option<ConversionFault> {
        let Route { method, path, .. } = &listed.route;
        let item = loader.node(*listed.items.first()?);
        let (node, message, help) = if method == "QUERY" {
            let message = format!(
                "FastMCP makes no tool of {}, because it does not know that method",
                code(&listed.route.to_string())
            );
            (listed.node, message, "Offer the operation as a `POST` too.")
        } else if !item.has(&method.to_lowercase()) && !self.needs_bundling {
            let message = format!(
                "FastMCP does not follow the `$ref` of the path {}, so its operations give no tools",
                code(path)
            );
            (item.get("$ref")?.id(), message, "Write the operations under the path itself.")
        } else {
            return None;
        };
        Some(ConversionFault {
            effect: Effect::LostOperation,
            node,
            owner: Owner::Server,
            path: path.clone(),
            message,
            help,
        })
    }

    /// FastMCP's route maps exclude an operation before it gets a number.
    fn numbers_only_chosen_tools(&self) -> bool {
        true
    }

    fn body_media(&self, loader: &Loader, body: NodeId) -> Option<NodeId> {
        let mut media = loader.node(body).entries_at("content").map(|(_, media)| media.id());
        media.clone().find(|&media| loader.field(media, "schema").is_some()).or(media.next())
    }

    fn input_schema(&mut self, loader: &mut Loader, written: NodeId) -> Result<NodeId, Error> {
        self.convert(loader, written, &[])
    }

    fn definition(&mut self, loader: &mut Loader, written: NodeId) -> Result<NodeId, Error> {
        self.convert_definition(loader, written)
    }
}

/// A string that is not empty. A blank one counts, as it does in Python.
fn text_at<'a>(object: Node<'a>, key: &str) -> Option<Node<'a>> {
    object.get(key).filter(|text| text.as_str().is_some_and(|text| !text.is_empty()))
}

/// Spaces, `-`, `.` and `_` separate words, which are joined with `_`. Any other punctuation is removed.
fn slug(text: &str) -> String {
    let parts = text.split(|c: char| c.is_whitespace() || "-._".contains(c));
    let words = parts.map(|part| part.replace(|c: char| !c.is_ascii_alphanumeric(), ""));
    words.filter(|word| !word.is_empty()).collect::<Vec<String>>().join("_")
}

impl Loader {
    /// Records that the tool or component being converted lacks something that the document has.
    fn record_loss(&mut self, effect: Effect, node: NodeId, path: &str, message: String, help: &'static str) {
        let (owner, path) = (self.owner, path.to_owned());
        self.conversion_faults.push(ConversionFault { effect, node, owner, path, message, help });
    }

    fn derive_keywords(&mut self, keywords: &Keywords, place: NodeId) -> NodeId {
        let entries: Vec<(&String, NodeId)> = keywords.iter().map(|(key, &value)| (key, value)).collect();
        self.tree.derive_object(&entries, place)
    }

    fn items(&self, list: NodeId) -> Vec<NodeId> {
        self.node(list).items().map(Node::id).collect()
    }
}
