//! Finds the named definition through which other code can reach a place.

use oxc_ast::AstKind;
use oxc_span::GetSpan;

use super::{outline::Syntax, registration};
use crate::source::rewrite::Holder;

/// A tool has its name and description among its first members. A table may have thousands of members.
const MAX_TOOL_MEMBERS: usize = 16;

/// How other code refers to a definition.
#[derive(Clone, Copy)]
pub(super) enum Access<'a> {
    /// By the variable that this identifier means.
    Variable(Syntax<'a>),
    /// As `exports.name` in its own file, and by an import elsewhere.
    Export(&'a str),
    /// As `object.name`, on any object.
    Member(&'a str),
    /// In a way that a search for a name cannot find, as with a default export.
    Untraceable,
}

pub(super) struct Definition<'a> {
    /// The whole declaration or assignment.
    pub(super) owner: Syntax<'a>,
    pub(super) access: Access<'a>,
    /// If the definition is one entry of a table, such as `schemas.search`, this is the entry's key.
    pub(super) entry: Option<&'a str>,
}

pub(super) fn holder_of(place: Syntax<'_>) -> Option<Holder> {
    // A value that is passed to a registering call is used only by the server.
    let mut outer = place.ancestors().take_while(|node| !registration::is_registration(*node));
    let (node, definition) = outer.find_map(|node| Some((node, Definition::of(node)?)))?;
    Some(Holder { name: definition.access.name().to_owned(), span: node.span() })
}

impl<'a> Definition<'a> {
    pub(super) fn of(node: Syntax<'a>) -> Option<Self> {
        let Some(key) = node.key() else {
            return Some(Self { owner: node, access: Access::of(node)?, entry: None });
        };
        let table = node.parent()?;
        let owner = table.consumer()?;
        let access = Access::of(owner)?;
        // The properties of a tool belong together.
        let is_tool = table
            .children()
            .take(MAX_TOOL_MEMBERS)
            .any(|other| matches!(other.key(), Some("name" | "description")));
        (!is_tool && !matches!(access, Access::Untraceable)).then_some(Self {
            owner,
            access,
            entry: Some(key),
        })
    }
}

impl<'a> Access<'a> {
    /// A text that a file must contain if it uses the definition.
    pub(super) fn name(self) -> &'a str {
        match self {
            Self::Variable(identifier) => identifier.name().unwrap_or_default(),
            Self::Export(name) | Self::Member(name) => name,
            Self::Untraceable => "",
        }
    }

    /// Returns `None` for a node that defines nothing.
    fn of(node: Syntax<'a>) -> Option<Self> {
        let first = node.children().next()?;
        let variable = |identifier: Syntax<'a>| match identifier.name() {
            Some(_) => Self::Variable(identifier),
            None => Self::Untraceable,
        };
        let is_default_export = matches!(node.parent()?.kind(), AstKind::ExportDefaultDeclaration(_));
        Some(match node.kind() {
            _ if is_default_export => Self::Untraceable,
            AstKind::TSEnumDeclaration(_) => Self::Untraceable,
            AstKind::VariableDeclarator(_) => variable(first),
            AstKind::Function(function) if function.is_declaration() => variable(first),
            AstKind::Class(class) if class.is_declaration() => {
                variable(node.children().find(|child| matches!(child.kind(), AstKind::BindingIdentifier(_)))?)
            }
            AstKind::MethodDefinition(_) | AstKind::PropertyDefinition(_)
                if !is_tool_class(node.parent()?) =>
            {
                member_name(node).map_or(Self::Untraceable, Self::Member)
            }
            AstKind::AssignmentExpression(_) => match first.kind() {
                AstKind::StaticMemberExpression(target) if is_exports(first.children().next()?) => {
                    Self::Export(target.property.name.as_str())
                }
                _ if is_exports(first) => Self::Untraceable,
                AstKind::StaticMemberExpression(target) => Self::Member(target.property.name.as_str()),
                _ => variable(first),
            },
            _ => return None,
        })
    }
}

pub(super) fn is_exports(node: Syntax<'_>) -> bool {
    matches!(node.text(), "exports" | "module.exports")
}

/// Whether the body is that of a class which stands for one tool. Its members belong together.
fn is_tool_class(body: Syntax<'_>) -> bool {
    let has_member =
        |name| body.children().take(MAX_TOOL_MEMBERS).any(|member| member_name(member) == Some(name));
    has_member("name") && has_member("description")
}

fn member_name(member: Syntax<'_>) -> Option<&str> {
    let (key, is_computed) = match member.kind() {
        AstKind::MethodDefinition(method) => (&method.key, method.computed),
        AstKind::PropertyDefinition(property) => (&property.key, property.computed),
        _ => return None,
    };
    let key = member.children().find(|child| child.kind().span() == key.span());
    key.filter(|_| !is_computed)?.name()
}
