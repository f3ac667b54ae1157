//! Says what the version of the MCP library that a file uses can take.

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::{Ranged, TextRange};

use super::{
    draft::Draft,
    module::{Module, Project},
};
use crate::source::python::versions::Version;

const SDK_HINTS: Version = Version(1, 7, 0);
const FASTMCP_HINTS: Version = Version(2, 2, 7);
/// From this version on, the SDK resolves a quoted annotation in the module of the function that a decorator wraps.
const SDK_UNWRAPS: Version = Version(1, 22, 0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sdk {
    /// The official SDK, by imports that version 1 has. They may work in version 2 as well.
    Official,
    /// The official SDK, by imports that only version 2 has.
    Official2,
    FastMcp,
}

impl Sdk {
    fn imported_by(module: &Module) -> Option<Self> {
        let imports_any = |paths: &[&str]| paths.iter().any(|path| module.names.imports_from(path));
        let is_version_1 = imports_any(&["mcp.server.fastmcp", "mcp.server.FastMCP"]);
        if !is_version_1 && imports_any(&["mcp.server.mcpserver", "mcp.server.MCPServer"]) {
            Some(Self::Official2)
        } else if !is_version_1 && imports_any(&["fastmcp"]) {
            Some(Self::FastMcp)
        } else {
            imports_any(&["mcp.server"]).then_some(Self::Official)
        }
    }
}

impl Project<'_> {
    pub(super) fn sdk_of(&self, module: &Module) -> Sdk {
        let of_package = || {
            let mut files = self.package.marked.iter().filter_map(|path| self.package.open(path));
            files.find_map(|file| Sdk::imported_by(&*self.module(file.id)?))
        };
        Sdk::imported_by(module).or_else(|| *self.sdk.get_or_init(of_package)).unwrap_or(Sdk::Official)
    }
}

impl Draft<'_> {
    pub(super) fn takes_hints(&self, module: &Module) -> bool {
        let versions = self.project.versions();
        match self.project.sdk_of(module) {
            Sdk::Official => versions.of("mcp") >= SDK_HINTS,
            Sdk::Official2 => true,
            Sdk::FastMcp => versions.of("fastmcp") >= FASTMCP_HINTS,
        }
    }

    /// Every version takes `readOnlyHint`. Version 1 would take `read_only_hint` for an unknown field.
    pub(super) fn uses_snake_case(&self, module: &Module) -> bool {
        let is_version_2 = self.project.sdk_of(module) == Sdk::Official2;
        let is_version_1 = module.names.imports_from("mcp.server.fastmcp");
        !is_version_1 && module.style.snake_case_fields.holds().unwrap_or(is_version_2)
    }

    /// Whether a text that looks like JSON would reach the parameter parsed, once its type is no longer just `str`.
    pub(super) fn parses_text_as_json(&self, module: &Module, annotation: TextRange) -> bool {
        self.request.tool.server.format.has_mcp_fields()
            && self.project.sdk_of(module) != Sdk::FastMcp
            && module.path_to(annotation).iter().any(|node| node.is_parameters())
    }

    /// Whether an old SDK may look up the annotation's names in the module of a decorator, which lacks them.
    pub(super) fn may_resolve_elsewhere(&self, module: &Module, annotation: TextRange) -> bool {
        let path = module.path_to(annotation);
        let is_deferred = module.names.imports_from("__future__.annotations")
            || path.iter().any(|node| node.is_expr_string_literal());
        let is_wrapped = |node: &AnyNodeRef<'_>| {
            matches!(node, AnyNodeRef::StmtFunctionDef(function)
                if function.decorator_list.len() > 1 && function.parameters.range().contains_range(annotation))
        };
        is_deferred
            && path.iter().any(is_wrapped)
            && self.project.sdk_of(module) == Sdk::Official
            && self.project.versions().of("mcp") < SDK_UNWRAPS
    }
}
