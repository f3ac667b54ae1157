//! The decisions in which converters differ. Each converter is one module here.

mod default;
mod fastmcp;

use super::{Loader, arguments::Input, naming::UniqueNames, paths::Listed, schema::Side};
use crate::{
    document::{Error, NodeId},
    model::{ConversionFault, Converter, Renaming},
};

/// A tool's name, and how it came about.
pub(super) struct Name {
    pub(super) node: NodeId,
    pub(super) renaming: Renaming,
}

/// The loader lists and chooses the operations, follows references, keeps the shared definitions and converts the
/// responses. It asks a conversion for the rest. A method with a body does what converters commonly do.
pub(super) trait Conversion {
    /// `marked` is the name that a mark gives, which takes the place of the `operationId`.
    fn name(
        &self,
        loader: &mut Loader,
        listed: &Listed,
        marked: Option<NodeId>,
        taken: &mut UniqueNames,
    ) -> Result<Name, Error>;

    fn description(&mut self, loader: &mut Loader, listed: &Listed) -> Result<Option<NodeId>, Error>;

    /// Makes one input schema of the operation's parameters and request body.
    fn input(&mut self, loader: &mut Loader, listed: &Listed) -> Result<Input, Error>;

    /// Puts the operations of one path in the order of their tools.
    fn order(&self, _operations: &mut [Listed]) {}

    /// Why the converter makes no tool of an operation, if it makes none.
    fn omission(&self, _loader: &Loader, _listed: &Listed) -> Option<ConversionFault> {
        None
    }

    /// Whether an operation that is not chosen leaves its name free for another.
    fn numbers_only_chosen_tools(&self) -> bool {
        false
    }

    /// The media type object of a request body that the tool sends.
    fn body_media(&self, loader: &Loader, body: NodeId) -> Option<NodeId> {
        loader.chosen_media(body)
    }

    /// Turns a schema that a call sends into JSON Schema.
    fn input_schema(&mut self, loader: &mut Loader, written: NodeId) -> Result<NodeId, Error> {
        loader.convert_schema(written, Side::Input)
    }

    /// Turns the target of such a schema's `$ref` into an entry of `$defs`.
    fn definition(&mut self, loader: &mut Loader, written: NodeId) -> Result<NodeId, Error> {
        self.input_schema(loader, written)
    }
}

/// Starts the conversion of one document.
pub(super) fn start(
    converter: Converter,
    loader: &mut Loader,
    root: NodeId,
) -> Result<Box<dyn Conversion>, Error> {
    match converter {
        Converter::Default => Ok(Box::new(default::DefaultConversion)),
        Converter::FastMcp => fastmcp::start(loader, root),
    }
}
