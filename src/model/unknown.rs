//! Tracks the parts of a tool that the input does not show, such as a description that source code fetches at
//! run time. An unknown part is not a missing part: no rule may report it, no client's verdict may be
//! `accepts`, and a diff may not call it safe.

use super::{
    Parameter, Server, Tool, ToolData,
    unknown_keywords::{Keywords, UnknownKeywords},
};
use crate::{
    document::{NodeId, Tree, pointer::pointer_steps},
    text::display::code,
};

/// The pointer of a tool's input schema, whichever key its format uses for it.
pub(crate) const INPUT_SCHEMA: &str = "/inputSchema";
pub(crate) const OUTPUT_SCHEMA: &str = "/outputSchema";
pub(crate) const DESCRIPTION: &str = "/description";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnknownReason {
    /// An MCPB manifest gives only the name and the description of a tool.
    ManifestWithoutSchemas,
    /// Source code works the value out when it runs.
    ComputedAtRunTime,
}

impl UnknownReason {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::ManifestWithoutSchemas => "a manifest has no schemas",
            Self::ComputedAtRunTime => "some values exist only when the code runs",
        }
    }
}

pub(crate) struct Unknown {
    /// An RFC 6901 pointer into the tool as MCP would serve it.
    pub(crate) pointer: String,
    pub(crate) extent: Extent,
    /// Where the user can see why the value is unknown.
    pub(crate) place: NodeId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// The value is left out of the tool. If it is the schema of a property, `{}` stands in for it.
    Whole,
    /// The tool has the known members of this object or array, and there may be more.
    MoreMembers,
}

impl Unknown {
    /// What is unknown, for use before "of TOOL", such as `` `inputSchema.properties.shelf` ``.
    pub(crate) fn in_words(&self) -> String {
        let path = code(&Vec::from_iter(pointer_steps(&self.pointer)).join("."));
        match self.extent {
            Extent::MoreMembers if self.pointer.is_empty() => "a part".to_owned(),
            Extent::MoreMembers => format!("a part of {path}"),
            Extent::Whole => path,
        }
    }
}

/// The rest of `pointer`, if it leads to `outer` or into it.
pub(super) fn within<'p>(pointer: &'p str, outer: &str) -> Option<&'p str> {
    pointer.strip_prefix(outer).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl ToolData {
    /// Marks the parts that source code does not show.
    pub(crate) fn with_unknowns(mut self, unknowns: Vec<Unknown>, tree: &Tree) -> Self {
        for (root, field) in [(&mut self.input, INPUT_SCHEMA), (&mut self.output, OUTPUT_SCHEMA)] {
            let Some(root) = root else { continue };
            let pointers = unknowns.iter().filter_map(|unknown| within(&unknown.pointer, field));
            let paths = pointers.map(|pointer| pointer_steps(pointer).map(String::from).collect());
            root.unknown_keywords = UnknownKeywords::new(root.schema(tree), paths);
        }
        Self { unknowns, ..self }
    }
}

impl Tool<'_> {
    /// Whether nothing is known of the value at this pointer, not even whether there is one.
    pub(crate) fn is_unknown(self, pointer: &str) -> bool {
        self.data().unknowns.iter().any(|unknown| {
            let Some(rest) = within(pointer, &unknown.pointer) else { return false };
            let lacks_member = |member: &str| {
                self.node().at_pointer(&unknown.pointer).is_none_or(|holder| holder.child(member).is_none())
            };
            unknown.extent == Extent::Whole
                || pointer_steps(rest).next().is_some_and(|key| lacks_member(&key))
        })
    }

    /// Whether the value at this pointer is unknown, or has an unknown part.
    pub(crate) fn hides(self, pointer: &str) -> bool {
        self.is_unknown(pointer)
            || self.data().unknowns.iter().any(|unknown| within(&unknown.pointer, pointer).is_some())
    }
}

impl Parameter<'_> {
    /// Whether a description that could explain the parameter is unknown: its own, its parent's or its tool's.
    pub(crate) fn hides_explanation(self) -> bool {
        let mut schemas = [self.schema()].into_iter().chain(self.parent()).chain(self.component());
        self.tool().is_unknown(DESCRIPTION)
            || schemas.any(|schema| schema.hides_for_value(Keywords::One("description")))
    }
}

impl Server {
    /// Why some tool, or some part of a tool, is unknown, if any is.
    pub(crate) fn unknown_reason(&self) -> Option<UnknownReason> {
        let has_unknown_parts = self.tools.iter().any(|tool| !tool.unknowns.is_empty());
        if self.code.is_some() {
            (has_unknown_parts || !self.unknown_tools().is_empty())
                .then_some(UnknownReason::ComputedAtRunTime)
        } else {
            has_unknown_parts.then_some(UnknownReason::ManifestWithoutSchemas)
        }
    }

    /// Whether the tools were read from source code that does not show everything.
    pub(crate) fn has_unknown_code(&self) -> bool {
        self.code.is_some() && self.unknown_reason().is_some()
    }

    /// The places in the source code that may add tools whose names it does not show.
    pub(crate) fn unknown_tools(&self) -> &[NodeId] {
        self.code.as_ref().map_or(&[], |code| &code.unknown_tools)
    }

    /// Whether a tool that is not in the list does not exist.
    pub(crate) fn lists_every_tool(&self) -> bool {
        self.format.lists_every_tool() && self.next_cursor.is_none() && self.unknown_tools().is_empty()
    }
}
