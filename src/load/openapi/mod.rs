//! Converts each OpenAPI operation into a tool. The decisions in which converters differ are under `converters`.

mod arguments;
mod converters;
mod files;
mod keywords;
mod naming;
mod operation;
pub(super) mod overlay;
mod paths;
mod payloads;
mod reach;
mod schema;

use files::Files;
use rustc_hash::FxHashMap;
use schema::{Definitions, Side, Uses};

use super::Options;
use crate::{
    document::{Cause, Error, Kind, MAX_FILE_BYTES, Node, NodeId, SourceId, Tree},
    model::{
        BrokenReference, ConversionFault, Format, Owner, Server, Skipped, ToolData, Unchosen, UnusablePart,
        api_fields::{ApiKind, ApiObject, is_own_schema},
        reference::Unresolved,
    },
    text::display::{code, thousands},
};

/// A longer chain of references is treated as a loop.
const MAX_CHAIN_LENGTH: usize = 32;
/// The limit on the parameters of all operations together. A shared parameter counts once for each operation,
/// because each operation is linted with it.
const MAX_PARAMETERS: usize = 500_000;

struct Loader {
    tree: Tree,
    files: Files,
    inputs: Definitions,
    outputs: Definitions,
    tools: Vec<ToolData>,
    /// For each tool, the input components that it refers to directly.
    tool_uses: Vec<Uses>,
    /// The input components that the tool or component being converted refers to directly.
    uses: Uses,
    /// The tool or component being converted. Any fault that the loader records belongs to it.
    owner: Owner,
    broken_references: Vec<BrokenReference>,
    /// The size of the tools so far. It is limited because references let a small document describe enormous
    /// tools.
    converted_bytes: usize,
    parameter_count: usize,
    /// The targets of each `properties: {$ref: …}` that the loader is currently inside, outermost first.
    followed_properties: Vec<NodeId>,
    unusable_parts: Vec<UnusablePart>,
    conversion_faults: Vec<ConversionFault>,
    api_objects: Vec<ApiObject>,
    unchosen: Unchosen,
}

/// A node, followed by each node that its `$ref` leads to in turn.
struct Chain {
    nodes: Vec<NodeId>,
    /// False if the chain ends in a broken reference or a loop.
    is_resolved: bool,
}

impl Chain {
    /// The node at the end, which is not a reference.
    fn target(&self) -> Option<NodeId> {
        if self.is_resolved { self.nodes.last().copied() } else { None }
    }
}

pub(super) fn load(id: SourceId, mut tree: Tree, root: NodeId, options: &Options) -> Result<Server, Error> {
    let mut files = Files::new(root, id.path(), options)?;
    let action_outcomes = overlay::apply(&mut tree, &mut files, root, options)?;
    check_outline(tree.node(root))?;
    let list = tree.node(root).get("paths").map_or(root, Node::id);
    let mut loader = Loader {
        files,
        tree,
        inputs: Definitions::default(),
        outputs: Definitions::default(),
        tools: Vec::new(),
        tool_uses: Vec::new(),
        uses: Uses::default(),
        owner: Owner::Server,
        broken_references: Vec::new(),
        converted_bytes: 0,
        parameter_count: 0,
        followed_properties: Vec::new(),
        unusable_parts: Vec::new(),
        conversion_faults: Vec::new(),
        api_objects: Vec::new(),
        unchosen: Unchosen::default(),
    };
    loader.record_object(ApiKind::Document, root);
    let security_schemes = loader.security_schemes(root)?;
    let converter = options.select.converter.unwrap_or_default();
    let mut conversion = converters::start(converter, &mut loader, root)?;
    if let Some(paths) = loader.node(root).get("paths").map(Node::id) {
        loader.convert_paths(&mut *conversion, root, paths, &options.select)?;
    }
    loader.share_definitions(Side::Input, root);
    loader.share_definitions(Side::Output, root);
    let Loader {
        tree,
        mut tools,
        inputs,
        tool_uses,
        broken_references,
        unusable_parts,
        conversion_faults,
        api_objects,
        unchosen,
        ..
    } = loader;
    let components =
        reach::components_and_costs(&tree, &mut tools, &tool_uses, inputs.into_entries(), converter)?;
    Ok(Server {
        converter,
        components,
        broken_references,
        unusable_parts,
        conversion_faults,
        skipped: skipped_parts(&tree, &api_objects),
        api_objects,
        security_schemes,
        unchosen,
        action_outcomes,
        ..Server::new(id, Format::OpenApi, tree, list, tools)
    })
}

/// The parts of these objects that no rule checks, each once.
fn skipped_parts(tree: &Tree, objects: &[ApiObject]) -> Vec<Skipped> {
    let mut skipped: Vec<Skipped> = Vec::new();
    let mut skip = |value: Node<'_>, reason: &'static str| skipped.push(Skipped { node: value.id(), reason });
    for &ApiObject { kind, node, .. } in objects {
        let object = tree.node(node);
        for key in ["webhooks", "callbacks", "additionalOperations"] {
            if let Some(value) = object.get(key)
                && value.entries().len() > 0
            {
                skip(value, "converters do not turn these into tools");
            }
        }
        for key in ["summary", "description"] {
            if kind == ApiKind::Operation
                && let Some(text) = object.get(key)
                && text.has("$ref")
            {
                skip(text, "a `$ref` in place of a text is not followed");
            }
        }
        let has_schema_keywords = kind == ApiKind::Parameter && is_own_schema(object);
        if !has_schema_keywords {
            for (_, value) in kind.unknown_entries(object) {
                skip(value, "OpenAPI has no such field here");
            }
        }
    }
    skipped.sort_by_key(|part| part.node);
    skipped.dedup_by_key(|part| part.node);
    skipped
}

/// Refuses a document whose version is not supported, or whose `paths` cannot be used.
fn check_outline(root: Node<'_>) -> Result<(), Error> {
    if let Some(version) = root.get("openapi").or(root.get("swagger"))
        && let Some(number) = version.scalar().filter(|number| !number.starts_with(['2', '3']))
    {
        return Err(version
            .error(format!("version {} is not supported; toolvet reads OpenAPI 2.0 to 3.2", code(number))));
    }
    match root.get("paths") {
        Some(paths) if !paths.is_object() => {
            Err(paths.error(format!("`paths` should be an object, but is {}", paths.kind().noun())))
        }
        None if !root.has("webhooks") && !root.has("components") => {
            Err(root.error("this OpenAPI document has no `paths`"))
        }
        _ => Ok(()),
    }
}

impl Loader {
    fn security_schemes(&mut self, root: NodeId) -> Result<FxHashMap<String, NodeId>, Error> {
        let modern =
            self.field(root, "components").and_then(|components| self.field(components, "securitySchemes"));
        let mut schemes: FxHashMap<String, NodeId> = FxHashMap::default();
        let Some(table) = modern.or(self.field(root, "securityDefinitions")) else { return Ok(schemes) };
        let Some(table) = self.follow(table)? else { return Ok(schemes) };
        for (name, written) in self.entries(table) {
            if let Some(scheme) = self.follow(written)? {
                self.record_object(ApiKind::SecurityScheme, scheme);
                schemes.insert(name, scheme);
            }
        }
        Ok(schemes)
    }

    fn node(&self, id: NodeId) -> Node<'_> {
        self.tree.node(id)
    }

    /// A copy of an object's entries, so that the caller can add to the tree while it iterates.
    fn entries(&self, object: NodeId) -> Vec<(String, NodeId)> {
        self.node(object).entries().map(|(key, value)| (key.to_owned(), value.id())).collect()
    }

    /// The value of a key, unless it is absent or null.
    fn field(&self, object: NodeId, key: &str) -> Option<NodeId> {
        self.node(object).get(key).filter(|value| value.kind() != Kind::Null).map(Node::id)
    }

    /// The node that the `$ref` of `holder` points at. A broken reference is recorded, so that a rule can
    /// report it.
    fn target(&mut self, holder: NodeId) -> Result<Option<NodeId>, Error> {
        match self.files.resolve(&mut self.tree, holder)? {
            Ok(target) => {
                self.record_reached(target);
                Ok(Some(target))
            }
            Err(cause) => {
                self.record_broken(holder, cause);
                Ok(None)
            }
        }
    }

    /// Records that a chosen operation uses the node. That matters only if some operations are left out.
    fn record_reached(&mut self, node: NodeId) {
        if !self.unchosen.tools.is_empty() {
            self.unchosen.reached.insert(node);
        }
    }

    fn record_broken(&mut self, holder: NodeId, cause: Unresolved) {
        let node = self.field(holder, "$ref").unwrap_or(holder);
        self.broken_references.push(BrokenReference { node, owner: self.owner, cause });
    }

    fn record_unusable(&mut self, node: NodeId, cause: impl Into<String>) -> &mut UnusablePart {
        let part = self.node(node);
        let places = vec![part.str_at("name").or(part.key()).unwrap_or("unnamed").to_owned()];
        self.unusable_parts.push_mut(UnusablePart { node, owner: self.owner, cause: cause.into(), places })
    }

    /// Records an object, so that rules can check its fields.
    fn record_object(&mut self, kind: ApiKind, node: NodeId) {
        if self.node(node).is_object() {
            self.api_objects.push(ApiObject { kind, node, owner: self.owner });
        }
    }

    fn chain(&mut self, start: NodeId) -> Result<Chain, Error> {
        let mut nodes = vec![start];
        let mut last = start;
        while self.node(last).str_at("$ref").is_some() {
            let Some(target) = self.target(last)? else { return Ok(Chain { nodes, is_resolved: false }) };
            if nodes.contains(&target) || nodes.len() == MAX_CHAIN_LENGTH {
                self.record_broken(last, Unresolved::Loop);
                return Ok(Chain { nodes, is_resolved: false });
            }
            nodes.push(target);
            last = target;
        }
        Ok(Chain { nodes, is_resolved: true })
    }

    /// The node itself, or the node that its references lead to. Returns `None` if a reference is broken.
    fn follow(&mut self, node: NodeId) -> Result<Option<NodeId>, Error> {
        Ok(self.chain(node)?.target())
    }

    /// The value of a key, with any `$ref` followed.
    fn follow_field(&mut self, object: NodeId, key: &str) -> Result<Option<NodeId>, Error> {
        match self.field(object, key) {
            Some(value) => self.follow(value),
            None => Ok(None),
        }
    }

    fn count_parameters(&mut self, count: usize, place: NodeId) -> Result<(), Error> {
        self.parameter_count += count;
        if self.parameter_count > MAX_PARAMETERS {
            let message = format!(
                "the operations are past the limit of {} parameters in all",
                thousands(MAX_PARAMETERS)
            );
            return Err(self.node(place).error(Cause::PastLimit(message)));
        }
        Ok(())
    }

    /// Uses a written value without converting it. Its expanded size counts against the size limit, because a
    /// short YAML alias can stand for a large value.
    fn keep_as_written(&mut self, value: NodeId) -> Result<NodeId, Error> {
        let node = self.node(value);
        self.count_bytes(node.scalar().map_or_else(|| node.to_json().len(), str::len), value)?;
        Ok(value)
    }

    /// Adds to the size of the converted tools. Past the limit, it returns an error at `place`.
    fn count_bytes(&mut self, bytes: usize, place: NodeId) -> Result<(), Error> {
        self.converted_bytes += bytes;
        if self.converted_bytes > MAX_FILE_BYTES {
            return Err(past_size_limit(self.node(place)));
        }
        Ok(())
    }
}

fn past_size_limit(place: Node<'_>) -> Error {
    let message = format!(
        "the tools that this document describes are past the size limit of {} MiB",
        MAX_FILE_BYTES >> 20
    );
    place.error(Cause::PastLimit(message))
}
