//! Decides whether a place belongs to one tool alone, or is in a definition that other code uses too.

use std::{
    cell::{OnceCell, RefCell},
    path::PathBuf,
};

use rustc_hash::FxHashMap;

use super::{Holder, Rewriter};
use crate::{
    model::Tool,
    source::{Package, Span},
};

/// How many constants may lie between a place and its tool.
const MAX_HOLDERS: usize = 8;

pub(crate) struct Sharing<'a> {
    package: &'a Package<'a>,
    rewriter: &'a dyn Rewriter,
    /// Lists the files that may use a definition. That may search the disk, so it is done only on need.
    list_sources: &'a dyn Fn() -> Vec<PathBuf>,
    sources: OnceCell<Vec<PathBuf>>,
    /// The uses of each holder, by the holder's span.
    uses: RefCell<FxHashMap<Span, Vec<Span>>>,
}

impl<'a> Sharing<'a> {
    pub(crate) fn new(
        package: &'a Package<'a>,
        rewriter: &'a dyn Rewriter,
        list_sources: &'a dyn Fn() -> Vec<PathBuf>,
    ) -> Self {
        Self { package, rewriter, list_sources, sources: OnceCell::new(), uses: RefCell::default() }
    }

    /// Whether the place is inside the tool's own definition, or in a holder that only this definition uses.
    pub(crate) fn is_own(&self, mut place: Span, tool: Tool<'_>) -> bool {
        for _ in 0..MAX_HOLDERS {
            let Some(holder) = self.rewriter.holder(place) else { return true };
            if self.defines(&holder, tool) {
                return true;
            }
            match self.uses(&holder)[..] {
                [] => return true,
                [only_use] => place = only_use,
                _ => return false,
            }
        }
        false
    }

    /// A tool's name may come from a constant, so a holder of its description and its schema counts too.
    fn defines(&self, holder: &Holder, tool: Tool<'_>) -> bool {
        let holds = |key: &str| {
            let place = tool.node().get(key).and_then(|node| self.package.span_of(node));
            place.is_some_and(|place| holder.span.contains(place))
        };
        holds("name") || (holds("description") && holds("inputSchema"))
    }

    fn uses(&self, holder: &Holder) -> Vec<Span> {
        let find_uses = || {
            let files =
                self.sources.get_or_init(self.list_sources).iter().filter_map(|path| self.package.open(path));
            let mentioning = files.filter(|file| file.text.contains(&holder.name));
            mentioning.flat_map(|file| self.rewriter.uses(holder, file.id)).collect()
        };
        self.uses.borrow_mut().entry(holder.span).or_insert_with(find_uses).clone()
    }
}
