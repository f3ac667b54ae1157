//! Says where a server's findings, tools and items are, in those of its files that have ignore comments.

use std::{ops::Range, ptr};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{directive::MARKER, file::File};
use crate::{
    document::{Kind, Node, Place, Source, SourceId},
    model::{Finding, Item, Part, Server, Tool},
};

/// An offset in one of the `CommentedFiles`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub(super) file: usize,
    pub(super) offset: usize,
}

impl Spot {
    pub(super) fn range(file: usize, span: &Range<usize>) -> Range<Self> {
        Self { file, offset: span.start }..Self { file, offset: span.end }
    }
}

/// Whether the finding is about a field of a tool or an item, and not about one of its parameters or arguments.
pub(super) fn is_about_header(finding: &Finding<'_>) -> bool {
    finding.path.is_empty() || finding.part == Part::Field
}

pub(super) struct CommentedFiles<'a> {
    pub(super) server: &'a Server,
    pub(super) all: Vec<File<'a>>,
    /// The index of each file by the address of its text. A snapshot's origins may hold several copies of one file.
    by_address: FxHashMap<usize, usize>,
}

impl<'a> CommentedFiles<'a> {
    /// Looks at each file in which a part of the server is written.
    pub(super) fn read(server: &'a Server) -> Self {
        let origins = server
            .origins
            .by_node
            .values()
            .chain(server.origins.registrations.values())
            .map(|origin| &*origin.source);
        let mut seen: FxHashSet<usize> = FxHashSet::default();
        let sources =
            server.tree.sources().iter().chain(origins).filter(|source| seen.insert(address(source)));
        let mut files = Self { server, all: Vec::new(), by_address: FxHashMap::default() };
        let mut by_id: FxHashMap<&SourceId, Option<usize>> = FxHashMap::default();
        for source in
            sources.filter(|source| memchr::memmem::find(source.text.as_bytes(), MARKER.as_bytes()).is_some())
        {
            let index = *by_id.entry(&source.id).or_insert_with(|| {
                files.all.push(File::read(server, source)?);
                Some(files.all.len() - 1)
            });
            files.by_address.extend(index.map(|index| (address(source), index)));
        }
        files
    }

    pub(super) fn index_of(&self, source: &Source) -> Option<usize> {
        self.by_address.get(&address(source)).copied()
    }

    fn start_of(&self, place: &Place<'_>) -> Option<Spot> {
        Some(Spot { file: self.index_of(place.source)?, offset: place.span.start })
    }

    /// Where the node is written, and where it comes from in the source code.
    pub(super) fn of_node(&self, node: Node<'_>) -> impl Iterator<Item = Spot> + use<> {
        let places = [self.server.origin(node), Some(node.written().place())];
        places.map(|place| self.start_of(&place?)).into_iter().flatten()
    }

    /// The spots at which a comment covers the finding.
    pub(super) fn of_finding(&self, finding: &Finding<'_>) -> Vec<Spot> {
        let mut spots: Vec<Spot> = self.of_node(finding.node).collect();
        // A comment on a part of a document also covers what an overlay puts into that part.
        if finding.node.is_in_overlay() {
            let host = finding.node.ancestors().find(|outer| !outer.is_in_overlay());
            spots.extend(host.into_iter().flat_map(|host| self.of_node(host)));
        }
        // No comment can be written inside a string, so one may follow its end.
        let place = finding.place();
        if finding.node.kind() == Kind::String
            && let Some(start) = self.start_of(&place)
        {
            let length = place.source.text.get(place.span).map_or(0, |text| text.trim_end().len());
            spots.push(Spot { offset: start.offset + length.saturating_sub(1), ..start });
        }
        if let Some(tool) = finding.tool.filter(|_| is_about_header(finding) && finding.affected.count() == 1)
        {
            spots.extend(self.of_name(tool).chain(self.of_registration(tool)));
        }
        if let Some(item) = finding.item.filter(|_| is_about_header(finding)) {
            spots.extend(self.of_item(item));
        }
        if let Some(partner) = finding.partner {
            for tool in finding.tool.into_iter().chain([partner]) {
                let parts = [Some(tool.node()), tool.name_node(), tool.description_node()];
                spots.extend(parts.into_iter().flatten().flat_map(|part| self.of_node(part)));
            }
        }
        spots
    }

    /// The spots at which a comment covers the whole tool.
    pub(super) fn of_tool(&self, tool: Tool<'_>) -> Vec<Spot> {
        let definitions = self.definitions_of(tool).into_iter().map(|span| span.start);
        self.of_name(tool).chain(self.of_registration(tool)).chain(definitions).collect()
    }

    /// Where source code registers the tool, which may be far from its function.
    pub(super) fn of_registration(&self, tool: Tool<'_>) -> Option<Spot> {
        self.of_node(tool.registration()?).next()
    }

    /// The spots at which a comment covers the whole item: its name or URI, and where source code registers it.
    pub(super) fn of_item(&self, item: Item<'_>) -> Vec<Spot> {
        let in_code = item.registration().and_then(|node| self.of_node(node).next());
        let origin = self
            .server
            .origins
            .registrations
            .get(&item.node.id())
            .and_then(|span| self.start_of(&span.place()));
        self.of_node(item.id_node().unwrap_or(item.node)).chain(in_code).chain(origin).collect()
    }

    fn of_name(&self, tool: Tool<'_>) -> impl Iterator<Item = Spot> + use<> {
        self.of_node(tool.name_node().unwrap_or(tool.node()))
    }

    /// The smallest definitions that hold the tool's schema together with its name, and with its description. The
    /// second finds a tool whose name is a constant that is written elsewhere.
    pub(super) fn definitions_of(&self, tool: Tool<'_>) -> Vec<Range<Spot>> {
        let Some(schema) = tool.input_schema().and_then(|schema| self.of_node(schema.node).next()) else {
            return Vec::new();
        };
        let with_schema = |part: Node<'_>| {
            let part = self.of_node(part).find(|spot| spot.file == schema.file)?;
            let mut around = self.all[schema.file].outline.definitions_around(schema.offset);
            Some(Spot::range(schema.file, &around.find(|it| it.span.contains(&part.offset))?.span))
        };
        tool.name_node().into_iter().chain(tool.description_node()).filter_map(with_schema).collect()
    }
}

fn address(source: &Source) -> usize {
    ptr::from_ref(source).addr()
}
