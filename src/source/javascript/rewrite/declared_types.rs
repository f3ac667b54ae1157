//! Tells whether TypeScript would refuse a new key in an object literal, because of a type that the package
//! declares itself.

use oxc_ast::AstKind;

use super::{codebase::Codebase, outline::Syntax};

/// How many declarations are followed from the type that a literal is given.
const MAX_DECLARATIONS: usize = 32;

/// The type of a nested literal is not worked out. Any object type that has all its keys may be the one.
pub(super) fn allow_key<'a>(codebase: &Codebase<'a>, object: Syntax<'a>, key: &str) -> bool {
    if !object.outline.is_typescript() {
        return true;
    }
    let keys: Vec<&str> = object.children().filter_map(Syntax::key).collect();
    let types = with_declarations(codebase, given_types(codebase, object));
    let mut candidates = (types.into_iter().flat_map(Syntax::descendants))
        .filter(|node| matches!(node.kind(), AstKind::TSInterfaceBody(_) | AstKind::TSTypeLiteral(_)))
        .filter(|members| !keys.is_empty() && keys.iter().all(|key| declares(*members, key)))
        .peekable();
    candidates.peek().is_none() || candidates.any(|members| declares(members, key) || is_open(members))
}

/// The types that the code around a literal gives it: with `satisfies`, on a variable, as a function's result,
/// or on the parameters of a function that it is passed to.
fn given_types<'a>(codebase: &Codebase<'a>, literal: Syntax<'a>) -> Vec<Syntax<'a>> {
    let annotations = |node: Syntax<'a>| {
        node.children().filter(|child| matches!(child.kind(), AstKind::TSTypeAnnotation(_)))
    };
    let mut types = Vec::new();
    for node in literal.ancestors() {
        match node.kind() {
            AstKind::TSSatisfiesExpression(_) => types.extend(node.children().last()),
            AstKind::CallExpression(_) => {
                let callee = node.children().next().map(Syntax::leftmost);
                let declarations = callee.into_iter().flat_map(|callee| codebase.declarations(callee));
                types.extend(declarations.flat_map(signature_types));
            }
            AstKind::VariableDeclarator(_) | AstKind::PropertyDefinition(_) => {
                types.extend(annotations(node));
                break;
            }
            _ if node.is_function() => {
                types.extend(annotations(node));
                break;
            }
            _ => {}
        }
    }
    types
}

/// The type of a variable such as the list in `tools.push(…)`, or the parameters of a function.
fn signature_types(declaration: Syntax<'_>) -> impl Iterator<Item = Syntax<'_>> {
    let function = declaration.value().filter(|value| value.is_function());
    let parts = function.unwrap_or(declaration).children();
    parts.filter(|part| matches!(part.kind(), AstKind::TSTypeAnnotation(_) | AstKind::FormalParameters(_)))
}

/// Adds the package's declarations of the names that the types mention.
fn with_declarations<'a>(codebase: &Codebase<'a>, mut types: Vec<Syntax<'a>>) -> Vec<Syntax<'a>> {
    let mut done = 0;
    while let Some(&next) = types.get(done).filter(|_| done < MAX_DECLARATIONS) {
        for reference in next.descendants().filter(|node| node.is_reference()) {
            let mut declarations = codebase.declarations(reference);
            declarations.retain(|declaration| is_type(*declaration) && !types.contains(declaration));
            types.extend(declarations);
        }
        done += 1;
    }
    types
}

fn is_type(declaration: Syntax<'_>) -> bool {
    matches!(declaration.kind(), AstKind::TSInterfaceDeclaration(_) | AstKind::TSTypeAliasDeclaration(_))
}

fn declares(members: Syntax<'_>, key: &str) -> bool {
    let mut keys = members.children().filter_map(|member| member.children().next());
    keys.any(|name| name.name().or_else(|| name.as_string()) == Some(key))
}

/// Whether an object type takes more keys than it lists.
fn is_open(members: Syntax<'_>) -> bool {
    let is_extended = members.parent().is_some_and(|owner| match owner.kind() {
        AstKind::TSInterfaceDeclaration(interface) => !interface.extends.is_empty(),
        kind => matches!(kind, AstKind::TSIntersectionType(_)),
    });
    is_extended || members.children().any(|member| matches!(member.kind(), AstKind::TSIndexSignature(_)))
}
