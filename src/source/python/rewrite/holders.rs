//! Finds the constant, class or function that holds a place, and the code that uses it.

use ruff_python_ast::{AnyNodeRef, Expr, ExprCall, StmtFunctionDef, helpers::is_docstring_stmt};
use ruff_text_size::{Ranged, TextRange};

use super::{
    module::{Module, range_of},
    names::within,
};
use crate::source::{Span, rewrite::Holder};

/// The usual names of the variable that holds a tool call's arguments.
const ARGUMENT_NAMES: [&str; 5] = ["arguments", "args", "tool_args", "tool_arguments", "tool_input"];
const VALIDATING_METHODS: [&str; 2] = ["model_validate", "parse_obj"];

pub(super) fn holder(module: &Module, place: Span) -> Option<Holder> {
    let range = range_of(place);
    let path = module.path_to(range);
    let holder =
        |name: &str, node: AnyNodeRef<'_>| Holder { name: name.to_owned(), span: module.parsed.span(&node) };
    for (depth, &node) in path.iter().enumerate().rev() {
        let is_in_class = depth > 0 && path[depth - 1].is_stmt_class_def();
        let name = match node {
            AnyNodeRef::StmtAssign(assignment) => assigned_name(assignment.targets.first()?),
            AnyNodeRef::StmtAnnAssign(assignment) => assigned_name(&assignment.target),
            AnyNodeRef::StmtAugAssign(assignment) => assigned_name(&assignment.target),
            AnyNodeRef::StmtTypeAlias(alias) => assigned_name(&alias.name),
            // Code that only calls the function is not affected by a change to its decorators, annotations or docstring.
            AnyNodeRef::StmtFunctionDef(function) if is_in_heading(function, range) => return None,
            AnyNodeRef::StmtFunctionDef(function) => Some(function.name.as_str()),
            AnyNodeRef::StmtClassDef(class) => return Some(holder(&class.name, node)),
            _ => None,
        };
        // Fields and methods are reached through their class. Its constants have uses of their own.
        if let Some(name) = name.filter(|name| !is_in_class || !name.contains(char::is_lowercase)) {
            return Some(holder(name, node));
        }
    }
    None
}

/// The variable that an assignment sets, or sets an item of.
fn assigned_name(target: &Expr) -> Option<&str> {
    match target {
        Expr::Name(name) => Some(&name.id),
        Expr::Subscript(item) => assigned_name(&item.value),
        _ => None,
    }
}

fn is_in_heading(function: &StmtFunctionDef, range: TextRange) -> bool {
    function.body.first().is_some_and(|first| {
        let is_docstring = is_docstring_stmt(first);
        range.end() <= if is_docstring { first.end() } else { first.start() }
    })
}

/// `home` is the holder's own module.
pub(super) fn uses(holder: &Holder, home: &Module, module: &Module) -> Vec<Span> {
    let definition = range_of(holder.span);
    let mut outer_nodes =
        home.path_to(definition).into_iter().rev().filter(|node| node.range() != definition);
    let scope = outer_nodes.find(|node| node.is_stmt_function_def() || node.is_stmt_class_def());
    let is_home = std::ptr::eq(home, module);
    let mut mentions: Vec<TextRange> = Vec::new();
    if let Some(AnyNodeRef::StmtFunctionDef(function)) = scope {
        let all = if is_home { module.names.mentions(&holder.name) } else { &[] };
        mentions.extend(within(all, function.range));
    } else {
        let suffix = format!(".{}", holder.name);
        let imports = module.names.imports.iter().filter(|(origin, _)| origin.ends_with(&suffix));
        let mut names: Vec<&str> = imports.map(|(_, name)| name.as_str()).collect();
        names.extend((is_home || module.names.has_star_import).then_some(holder.name.as_str()));
        names.sort_unstable();
        names.dedup();
        mentions.extend(names.into_iter().flat_map(|name| module.names.mentions(name)));
        mentions.extend(module.names.attributes(&holder.name));
    }
    mentions.retain(|&mention| !(is_home && definition.contains_range(mention)) && is_use(module, mention));
    mentions.iter().map(|mention| module.parsed.span(mention)).collect()
}

fn is_use(module: &Module, mention: TextRange) -> bool {
    let path = module.path_to(mention);
    let call = path.iter().rev().find_map(|node| node.as_expr_call());
    !is_mere_type(module, &path, mention) && !call.is_some_and(|call| validates_arguments(call, mention))
}

/// Whether the mention is in an annotation that no library makes a schema or a validator of.
fn is_mere_type(module: &Module, path: &[AnyNodeRef<'_>], mention: TextRange) -> bool {
    let Some(depth) = path.iter().rposition(|node| node.is_statement()) else { return false };
    let is_in = |annotation: &Expr| annotation.range().contains_range(mention);
    match path[depth] {
        AnyNodeRef::StmtAnnAssign(variable) => {
            is_in(&variable.annotation)
                && !path[..depth].last().is_some_and(|outer| outer.is_stmt_class_def())
        }
        AnyNodeRef::StmtFunctionDef(function) => {
            let mut annotations = function.parameters.iter().filter_map(|parameter| parameter.annotation());
            (annotations.any(is_in) || function.returns.as_deref().is_some_and(is_in))
                && is_only_called(module, function)
        }
        _ => false,
    }
}

/// Whether the file calls the function, and does not hand it to other code, which could make a tool of it.
fn is_only_called(module: &Module, function: &StmtFunctionDef) -> bool {
    let names = &module.names;
    let mut mentions =
        names.mentions(&function.name).iter().chain(names.attributes(&function.name)).peekable();
    function.decorator_list.is_empty()
        && mentions.peek().is_some()
        && mentions.all(|mention| module.text()[mention.end().into()..].starts_with('('))
}

/// Recognises the validation of a call's arguments, as in `Model(**arguments)` and `Model.model_validate(arguments)`
fn validates_arguments(call: &ExprCall, model: TextRange) -> bool {
    let given = match (&*call.func, &call.arguments.args[..], &call.arguments.keywords[..]) {
        (callee, [], [spread]) if callee.range() == model && spread.arg.is_none() => &spread.value,
        (Expr::Attribute(method), [only], [])
            if method.value.range() == model && VALIDATING_METHODS.contains(&method.attr.as_str()) =>
        {
            only
        }
        _ => return false,
    };
    // `arguments or {}`
    match given.as_bool_op_expr().and_then(|choice| choice.values.first()).unwrap_or(given) {
        Expr::Name(name) => ARGUMENT_NAMES.contains(&name.id.as_str()),
        Expr::Attribute(member) => &member.attr == "arguments",
        _ => false,
    }
}
