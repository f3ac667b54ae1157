//! Finds a required id that only an unchosen tool returns.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{MAX_LINKS, follow, label, texts};
use crate::{
    document::Node,
    model::{Route, Server, Tool, UnchosenTool, walk},
    rules::{
        Context, Problem,
        checks::parameters::missing_id_source::{kind, unobtainable_ids},
        http::{self, Argument},
    },
    text::{
        lexicon::{
            http::{CONFIGURED_SCOPES, GENERAL_SEARCHES},
            ids,
        },
        vocabulary::{self, Term, Word},
        words::{MAX_NAME_WORDS, loose_key},
    },
};

/// Many operations can share one response, so only this many of its fields are read for each.
const MAX_FIELDS: usize = 200;
const HELP: &str = "Choose that tool too, or say in the parameter's description where the id comes from.";

pub(super) fn check(server: &Server, context: &mut Context<'_>) {
    if server.format.is_converted() {
        check_operations(server, context)
    } else {
        check_tools(server, context)
    }
}

fn message(id_label: &str, source: &UnchosenTool) -> String {
    format!("{id_label} is an id from {}, which was not chosen", label(source))
}

fn check_tools(server: &Server, context: &mut Context<'_>) {
    let mut listers: FxHashMap<Term, &UnchosenTool> = FxHashMap::default();
    for tool in &server.unchosen.tools {
        let name = vocabulary::name(&tool.name);
        let lists = name.iter().any(|word| ids::LISTING_VERBS.contains(word.text));
        let nouns = name.iter().filter(|word| !ids::LISTING_VERBS.contains(word.text));
        let Some(noun) = nouns.take_while(|word| !word.is_grammar()).last() else { continue };
        if lists || (noun.text.ends_with('s') && name.iter().any(|word| word.only_reads)) {
            let lister = listers.entry(kind(noun)).or_insert(tool);
            if (tool.name.len(), &tool.name) < (lister.name.len(), &lister.name) {
                *lister = tool;
            }
        }
    }
    for (input, thing) in unobtainable_ids(context.analysis) {
        let Some(source) = listers.get(&thing) else { continue };
        let problem = input.problem(message(&input.label(), source));
        context.report(problem.help(HELP).habit("are ids from tools that were not chosen"));
    }
}

fn check_operations(server: &Server, context: &mut Context<'_>) {
    let sources = Sources::new(server);
    // Findings at the same node are reported as one, which lists all the operations.
    let mut first_uses: FxHashMap<&str, Node<'_>> = FxHashMap::default();
    for tool in server.tools() {
        for argument in http::arguments(tool).into_iter().filter(|argument| argument.is_required) {
            let Some((source, is_created)) = sources.only_source(tool, argument) else { continue };
            context.with_tool(tool, |context| {
                let text = argument.schema.description().and_then(Node::as_str).unwrap_or_default();
                // The check of the description reports a source that the description names.
                if !texts::references(text, context).is_empty() {
                    return;
                }
                let node = *first_uses.entry(&source.name).or_insert(argument.node());
                let problem = Problem::new(message(&context.subject.label_at(argument.key), source));
                context.report(problem.help(HELP).at(node).path(argument.key).info_if(is_created));
            });
        }
    }
}

/// The operations that return ids, by the kind of thing that the ids stand for.
#[derive(Default)]
struct Sources<'a> {
    /// The unchosen `GET` operations, by their path.
    unchosen_paths: FxHashMap<&'a str, &'a UnchosenTool>,
    /// The unchosen operation with the shortest path that lists the things, by the words of its last segment.
    unchosen_lists: FxHashMap<Vec<Term>, &'a UnchosenTool>,
    /// The unchosen operations whose `links` fill a parameter, by the `operationId` and the parameter that they fill.
    unchosen_links: FxHashMap<(&'a str, &'a str), &'a UnchosenTool>,
    chosen_links: FxHashSet<(&'a str, &'a str)>,
    /// The things that a chosen operation lists or searches.
    listed: FxHashSet<Term>,
    created: FxHashSet<Term>,
    /// The fields in the responses of the chosen operations that need no id, as loose keys.
    returned_fields: FxHashSet<String>,
    has_general_search: bool,
}

impl<'a> Sources<'a> {
    fn new(server: &'a Server) -> Self {
        let mut sources = Self::default();
        for tool in &server.unchosen.tools {
            let Some(route) = &tool.route else { continue };
            sources
                .unchosen_links
                .extend(filled_parameters(server.node(tool.node)).map(|filled| (filled, tool)));
            let listed = collection_words(&route.path);
            if listed.is_empty() || route.method != "GET" {
                continue;
            }
            sources.unchosen_paths.insert(bare_path(&route.path), tool);
            let length = |tool: &UnchosenTool| tool.route.as_ref().map(|route| route.path.len());
            let lister = sources.unchosen_lists.entry(listed.iter().map(kind).collect()).or_insert(tool);
            if length(tool) < length(lister) {
                *lister = tool;
            }
        }
        for tool in server.tools() {
            sources.chosen_links.extend(filled_parameters(tool.node()));
            if let Some(route) = tool.route() {
                sources.add_chosen(tool, route);
            }
        }
        sources
    }

    fn add_chosen(&mut self, tool: Tool<'a>, route: &Route) {
        let words = [vocabulary::name(tool.name()), vocabulary::name(&route.path)].concat();
        let searches = words.iter().any(|word| ids::LISTING_VERBS.contains(word.text) && !is_list(word));
        let noun = last_noun(&route.path);
        if searches {
            self.listed.extend(words.iter().map(kind));
            self.has_general_search |= route.path.trim_end_matches('/').ends_with("/search")
                && !words.iter().any(|word| word.text.ends_with('s'));
        } else if noun.is_some_and(|noun| GENERAL_SEARCHES.contains(noun.text)) {
            self.has_general_search = true;
        } else if route.method == "GET" {
            self.listed.extend(noun.as_ref().map(kind));
        } else if route.method == "POST" {
            self.created.extend(noun.as_ref().map(kind));
        }
        if noun.is_some() && route.method == "GET" {
            self.returned_fields.extend(returned_fields(tool).into_iter().map(loose_key));
        }
    }

    /// The unchosen operation that returns the id, and whether a chosen one at least creates new ones.
    fn only_source(&self, tool: Tool<'a>, argument: Argument<'a>) -> Option<(&'a UnchosenTool, bool)> {
        let route = tool.route()?;
        let filled = (route.id.as_deref().unwrap_or_default(), argument.name());
        let is_given = ["enum", "const", "default"].iter().any(|key| argument.schema.find(key).is_some());
        if is_given || self.chosen_links.contains(&filled) {
            return None;
        }
        let things = identified_things(route, argument);
        let is_found = |thing: &Word<'_>| {
            let name = format!("{}id", loose_key(thing.text).trim_end_matches('s'));
            self.listed.contains(&kind(thing)) || self.returned_fields.contains(&name)
        };
        let is_configured = |thing: &Word<'_>| {
            let singular = thing.text.trim_end_matches('s');
            CONFIGURED_SCOPES.contains(singular) || ids::NEEDING_NO_SOURCE.contains(singular)
        };
        if self.has_general_search || things.iter().any(|thing| is_found(thing) || is_configured(thing)) {
            return None;
        }
        // `GET /shelves` for `/shelves/{id}`, or else any list of shelves for `shelf_id`.
        let collection = http::collection_of(&route.path, argument.name()).filter(|_| !things.is_empty());
        let at_collection = || self.unchosen_paths.get(collection?);
        let by_name = || self.list_named_by(argument.name()).filter(|_| !things.is_empty());
        let source = self.unchosen_links.get(&filled).or_else(at_collection).or_else(by_name)?;
        Some((source, things.iter().any(|thing| self.created.contains(&kind(thing)))))
    }

    /// For `rare_book_id`, the list of rare books, or else the list of books.
    fn list_named_by(&self, id_name: &str) -> Option<&&'a UnchosenTool> {
        let words = vocabulary::name(id_name);
        let (_, thing) = words[..words.len().min(MAX_NAME_WORDS)].split_last()?;
        let kinds: Vec<Term> = thing.iter().map(kind).collect();
        (0..kinds.len()).find_map(|start| self.unchosen_lists.get(&kinds[start..]))
    }
}

/// "List" is in the name of any operation that lists something, and says nothing of what it finds.
fn is_list(word: &Word<'_>) -> bool {
    word.text.eq_ignore_ascii_case("list")
}

/// What the argument is the id of, by its own name and by the path before it. It is empty if it is no id.
fn identified_things<'a>(route: &'a Route, argument: Argument<'a>) -> Vec<Word<'a>> {
    let name = vocabulary::name(argument.name());
    let Some((ending, rest)) = name.split_last() else { return Vec::new() };
    // A user can be expected to know a key or a slug.
    let is_id =
        ids::ENDINGS.contains(ending.text) && !ids::KEYS.contains(ending.text) && ending.text != "slug";
    if !is_id || argument.location() == "header" {
        return Vec::new();
    }
    let collection = http::collection_of(&route.path, argument.name()).and_then(last_noun);
    collection.into_iter().chain(rest.last().copied()).collect()
}

/// The last word of a path that ends in a collection, such as `shelves` in `/rooms/{id}/shelves.json`.
fn last_noun(path: &str) -> Option<Word<'_>> {
    collection_words(path).pop()
}

/// The words of the path's last segment, unless that has a placeholder.
fn collection_words(path: &str) -> Vec<Word<'_>> {
    let segment = bare_path(path).rsplit('/').next().unwrap_or_default();
    if segment.contains('{') { Vec::new() } else { vocabulary::name(segment) }
}

fn bare_path(path: &str) -> &str {
    path.trim_end_matches('/').trim_end_matches(".json")
}

/// The fields of the response, and of the objects that it holds or lists directly.
fn returned_fields(tool: Tool<'_>) -> Vec<&str> {
    let Some(output) = tool.output_schema() else { return Vec::new() };
    let mut names: Vec<&str> = Vec::new();
    for site in output.element().branches().into_iter().flat_map(|branch| walk(branch, "")) {
        let branches = site.schema.branches();
        let fields = branches.iter().flat_map(|branch| branch.node.entries_at("properties"));
        names.extend(fields.map(|(name, _)| name).take(MAX_FIELDS - names.len()));
        if names.len() == MAX_FIELDS {
            break;
        }
    }
    names
}

/// The `operationId` and the parameter's name of each parameter that the `links` of the operation fill.
fn filled_parameters(operation: Node<'_>) -> impl Iterator<Item = (&str, &str)> {
    let responses = operation.entries_at("responses").filter_map(|(_, response)| follow(response));
    let links =
        responses.flat_map(|response| response.entries_at("links")).filter_map(|(_, link)| follow(link));
    links.take(MAX_LINKS).flat_map(|link| {
        let target = link.str_at("operationId");
        // A name may have its location in front, as in `path.id`.
        let names = link.entries_at("parameters").map(|(name, _)| name.trim_start_matches("path."));
        names.take(MAX_LINKS).filter_map(move |name| Some((target?, name)))
    })
}
