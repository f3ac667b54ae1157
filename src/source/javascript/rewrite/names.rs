//! Finds where a name is mentioned in a file, and which declaration each mention means.

use std::iter;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;

use super::outline::Syntax;

/// Sorted lists of the identifiers in a file. Each number is the index of a node.
pub(super) struct Names<'a> {
    /// Every identifier, even one that is a key or follows a dot.
    mentions: &'a [(&'a str, u32)],
    /// Each variable, function and class, by its name and its scope.
    bindings: &'a [((&'a str, u32), u32)],
}

impl<'a> Names<'a> {
    pub(super) fn of(root: Syntax<'a>, allocator: &'a Allocator) -> Self {
        let mut mentions: Vec<(&str, u32)> =
            root.descendants().filter_map(|node| Some((node.name()?, node.index))).collect();
        let binding = |&(name, index): &(&'a str, u32)| {
            Some(((name, scope_of_binding(root.outline.node(index))?.index), index))
        };
        let mut bindings: Vec<((&str, u32), u32)> = mentions.iter().filter_map(binding).collect();
        mentions.sort_unstable();
        bindings.sort_unstable();
        Self {
            mentions: allocator.alloc_slice_copy(&mentions),
            bindings: allocator.alloc_slice_copy(&bindings),
        }
    }
}

/// Returns `None` for an identifier that declares no value.
fn scope_of_binding(identifier: Syntax<'_>) -> Option<Syntax<'_>> {
    let owner = identifier.parent().filter(|_| matches!(identifier.kind(), AstKind::BindingIdentifier(_)))?;
    match owner.kind() {
        AstKind::TSInterfaceDeclaration(_)
        | AstKind::TSTypeAliasDeclaration(_)
        | AstKind::TSTypeParameter(_)
        | AstKind::TSMappedType(_) => return None,
        AstKind::Function(function) if function.is_expression() => return Some(owner),
        _ => {}
    }
    let mut is_var = false;
    for node in owner.ancestors() {
        match node.kind() {
            AstKind::VariableDeclaration(declaration) => is_var = declaration.kind.is_var(),
            AstKind::FormalParameters(_) => return node.parent(),
            AstKind::Program(_)
            | AstKind::FunctionBody(_)
            | AstKind::StaticBlock(_)
            | AstKind::TSModuleBlock(_) => return Some(node),
            AstKind::BlockStatement(_)
            | AstKind::CatchClause(_)
            | AstKind::SwitchStatement(_)
            | AstKind::ForStatement(_)
            | AstKind::ForInStatement(_)
            | AstKind::ForOfStatement(_)
                if !is_var =>
            {
                return Some(node);
            }
            _ => {}
        }
    }
    None
}

impl<'a> Syntax<'a> {
    /// The identifiers inside this node that have the name.
    pub(super) fn mentions(self, name: &str) -> impl Iterator<Item = Self> + use<'a> {
        let (all, subtree) = (self.outline.names().mentions, self.subtree());
        let position = |index: u32| all.partition_point(|&mention| mention < (name, index));
        all[position(subtree.start)..position(subtree.end)]
            .iter()
            .map(move |&(_, index)| self.outline.node(index))
    }

    /// The identifier that declares the variable which this identifier means.
    pub(super) fn binding(self) -> Option<Self> {
        let (name, bindings) = (self.name()?, self.outline.names().bindings);
        self.ancestors().find_map(|scope| {
            let wanted = (name, scope.index);
            let &(key, index) = bindings.get(bindings.partition_point(|&(key, _)| key < wanted))?;
            (key == wanted).then(|| self.outline.node(index))
        })
    }

    /// Every reference to the variable that this identifier means.
    pub(super) fn references(self) -> Vec<Self> {
        let Some((name, binding)) = self.name().zip(self.binding()) else { return Vec::new() };
        let mentions = scope_of_binding(binding).into_iter().flat_map(|scope| scope.mentions(name));
        mentions.filter(|mention| mention.is_reference() && mention.binding() == Some(binding)).collect()
    }

    pub(super) fn is_reference(self) -> bool {
        matches!(self.kind(), AstKind::IdentifierReference(_))
    }

    /// Whether this reference is a part of a type, as in `typeof schema`.
    pub(super) fn is_in_type(self) -> bool {
        let mut outer = self.ancestors().skip(1).map(Self::kind);
        let owner = outer.find(|kind| !matches!(kind, AstKind::TSQualifiedName(_)));
        matches!(owner, Some(AstKind::TSTypeQuery(_) | AstKind::TSTypeReference(_)))
    }

    /// Whether this identifier means a variable that is declared at the top of the file.
    pub(super) fn is_top_level(self) -> bool {
        self.binding().and_then(scope_of_binding) == Some(self.outline.root())
    }

    /// Whether this binding is among a function's parameters.
    pub(super) fn is_parameter(self) -> bool {
        let mut outer = self.ancestors().take_while(|node| !node.is_function());
        outer.any(|node| matches!(node.kind(), AstKind::FormalParameters(_)))
    }

    /// Whether this expression is the target of an assignment.
    pub(super) fn is_assigned(self) -> bool {
        let assignment =
            self.parent().filter(|owner| matches!(owner.kind(), AstKind::AssignmentExpression(_)));
        assignment.is_some_and(|assignment| assignment.children().next() == Some(self))
    }

    /// The value of the constant that this reference means, if it is declared in the same file.
    pub(super) fn constant_value(self) -> Option<Self> {
        self.is_reference().then(|| self.binding()?.parent())?.filter(Self::is_declarator)?.value()
    }

    /// The `a` of `a.b.c`.
    pub(super) fn leftmost(self) -> Self {
        let object = |node: &Self| {
            let is_member = matches!(node.kind(), AstKind::StaticMemberExpression(_));
            Some(node.children().next().filter(|_| is_member)?.without_casts())
        };
        iter::successors(Some(self), object).last().unwrap_or(self)
    }

    /// The module from which `import` or `require` gives the variable that this identifier means.
    pub(super) fn imported_from(self) -> Option<&'a str> {
        self.binding()?.ancestors().take_while(|node| !node.is_function()).find_map(|node| {
            match node.kind() {
                AstKind::ImportDeclaration(import) => Some(import.source.value.as_str()),
                AstKind::VariableDeclarator(_) => node.descendants().find_map(Self::loaded_module),
                _ => None,
            }
        })
    }

    /// The variables, functions and types inside this node that have the name.
    pub(super) fn declarations(self, name: &str) -> impl Iterator<Item = Self> + use<'a> {
        let declared =
            self.mentions(name).filter(|mention| matches!(mention.kind(), AstKind::BindingIdentifier(_)));
        declared.filter_map(Self::parent)
    }

    fn is_declarator(&self) -> bool {
        matches!(self.kind(), AstKind::VariableDeclarator(_))
    }

    /// The argument of `require("…")` or `import("…")`.
    fn loaded_module(self) -> Option<&'a str> {
        match self.kind() {
            AstKind::CallExpression(call) => Some(call.common_js_require()?.value.as_str()),
            AstKind::ImportExpression(_) => self.children().next()?.as_string(),
            _ => None,
        }
    }
}
