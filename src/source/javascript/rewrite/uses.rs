//! Finds the places whose behaviour would change with a definition.

use oxc_ast::AstKind;
use rustc_hash::FxHashMap;

use super::{
    codebase::Codebase,
    holders::{Access, Definition, is_exports},
    outline::Syntax,
};
use crate::{
    source::{FileId, Span, rewrite::Holder},
    text::words::name_words,
};

const PARSING_METHODS: [&str; 4] = ["parse", "safeParse", "parseAsync", "safeParseAsync"];
/// This many references already show that a definition is shared, so no more are looked at.
const MAX_REFERENCES: usize = 16;

/// The expressions in one file that read a definition.
#[derive(Default)]
pub(super) struct References<'a> {
    all: Vec<Syntax<'a>>,
    /// The expressions that read one entry, such as `table.key`, by their key.
    of_entries: FxHashMap<&'a str, Vec<Syntax<'a>>>,
    /// The expressions that use the whole definition, and so may reach any entry.
    of_whole: Vec<Syntax<'a>>,
}

pub(super) fn uses_in(codebase: &Codebase<'_>, holder: &Holder, file: FileId) -> Vec<Span> {
    // A definition whose uses cannot be counted is taken to have several.
    counted_uses(codebase, holder, file).unwrap_or_else(|| vec![holder.span; 2])
}

fn counted_uses(codebase: &Codebase<'_>, holder: &Holder, file: FileId) -> Option<Vec<Span>> {
    let Definition { owner, access, entry } =
        codebase.syntax_at(holder.span)?.ancestors().find_map(Definition::of)?;
    let references =
        codebase.references(owner, file, || References::find(codebase, access, holder.span.file, file))?;
    let lists = match entry {
        Some(key) => [references.of_entries.get(key), Some(&references.of_whole)],
        None => [Some(&references.all), None],
    };
    let uses: Vec<Syntax<'_>> = lists.into_iter().flatten().flatten().copied().take(MAX_REFERENCES).collect();
    // A second validation may be that of another tool.
    let mut validations = uses.iter().filter(|reference| validates_call(**reference, &uses));
    let own_validation = validations.next().copied().filter(|_| validations.next().is_none());
    Some(uses.iter().filter(|&&other| Some(other) != own_validation).map(|other| other.span()).collect())
}

impl<'a> References<'a> {
    /// Returns `None` if the file may have references that cannot be found.
    fn find(codebase: &Codebase<'a>, access: Access<'a>, home: FileId, file: FileId) -> Option<Self> {
        // Several modules may each export a `schema` of their own.
        let is_other_export = |imported: Syntax<'a>| {
            let source = codebase.source_of(imported).filter(|source| *source != home);
            let declarations =
                source.and_then(|source| Some(codebase.outline(source)?.root().declarations(access.name())));
            declarations.into_iter().flatten().any(is_new_export)
        };
        let root = || Some(codebase.outline(file)?.root());
        let mut all = match access {
            Access::Untraceable => return None,
            Access::Member(name) => root()?.mentions(name).filter_map(member_read).collect(),
            Access::Export(name) => imports(root()?, name, is_other_export)?,
            Access::Variable(identifier) if file == identifier.span().file => in_own_file(identifier)?,
            Access::Variable(identifier) if is_exported(identifier) => {
                imports(root()?, access.name(), is_other_export)?
            }
            Access::Variable(_) => Vec::new(),
        };
        all.retain(|&reference| !reference.is_in_type() && !is_export(reference) && !reference.is_assigned());
        let mut references = Self::default();
        for &reference in &all {
            let consumer = reference.consumer()?;
            match consumer.kind() {
                AstKind::StaticMemberExpression(member) => {
                    references.of_entries.entry(member.property.name.as_str()).or_default().push(consumer);
                }
                _ => references.of_whole.push(reference),
            }
        }
        Some(Self { all, ..references })
    }
}

/// The references to a variable, and to `exports.name` if that is the same value.
fn in_own_file(identifier: Syntax<'_>) -> Option<Vec<Syntax<'_>>> {
    let mut references = identifier.references();
    if references.iter().any(|reference| is_renaming_export(*reference)) {
        return None;
    }
    if references.iter().any(|reference| is_export(*reference)) {
        let members = identifier.outline.root().mentions(identifier.name()?).filter_map(member_read);
        references.extend(members.filter(|member| member.children().next().is_some_and(is_exports)));
    }
    Some(references)
}

/// Whether the declaration is like `export const a = f()`, and does not pass on a value from elsewhere.
fn is_new_export(declaration: Syntax<'_>) -> bool {
    let is_new = |value: Syntax<'_>| value.is_object() || value.method_name().is_some();
    declaration.value().is_some_and(is_new) && declaration.children().next().is_some_and(is_exported)
}

/// The expressions that may mean another file's export of this name. `is_other_export` tells from an imported
/// identifier whether its module has an export of that name of its own.
fn imports<'a>(
    root: Syntax<'a>,
    name: &str,
    is_other_export: impl Fn(Syntax<'a>) -> bool,
) -> Option<Vec<Syntax<'a>>> {
    let mut references = Vec::new();
    for mention in root.mentions(name) {
        let owner = mention.parent()?;
        let is_first = owner.children().next() == Some(mention);
        match owner.kind() {
            AstKind::ExportSpecifier(_) if is_renaming_export(mention) => return None,
            AstKind::ImportSpecifier(_) if is_first => {
                let local = owner.children().last().filter(|local| !is_other_export(*local));
                references.extend(local.into_iter().flat_map(Syntax::references));
            }
            AstKind::BindingProperty(_) if is_first && !owner.is_parameter() => {
                let local = owner.children().last()?;
                references.extend(if local.name().is_some() { local.references() } else { vec![local] });
            }
            _ => references
                .extend(member_read(mention).filter(|member| {
                    may_be_module(member.leftmost()) && !is_other_export(member.leftmost())
                })),
        }
    }
    Some(references)
}

fn may_be_module(object: Syntax<'_>) -> bool {
    !matches!(object.kind(), AstKind::ThisExpression(_))
        && !object.binding().is_some_and(Syntax::is_parameter)
}

/// The expression `object.name`, given its name.
fn member_read(name: Syntax<'_>) -> Option<Syntax<'_>> {
    name.parent()
        .filter(|owner| matches!(owner.kind(), AstKind::StaticMemberExpression(_)) && !name.is_reference())
}

fn is_exported(identifier: Syntax<'_>) -> bool {
    let mut outer = identifier.ancestors().map(Syntax::kind);
    identifier.is_top_level()
        && (outer.any(|kind| matches!(kind, AstKind::ExportDeclaration(_)))
            || identifier.references().into_iter().any(is_export))
}

/// Whether the reference is in `export { a }`, `exports.a = a` or `module.exports = { a }`.
fn is_export(reference: Syntax<'_>) -> bool {
    let Some(owner) = reference.parent() else { return false };
    let assigned_to = |node: Syntax<'_>| {
        let is_assignment = matches!(node.kind(), AstKind::AssignmentExpression(_));
        node.children().next().filter(|_| is_assignment).map(|target| target.text().to_owned())
    };
    match owner.kind() {
        AstKind::ExportSpecifier(_) => true,
        AstKind::ObjectProperty(_) if owner.key() == reference.name() => owner
            .parent()
            .and_then(Syntax::consumer)
            .and_then(assigned_to)
            .is_some_and(|to| to == "module.exports"),
        _ => assigned_to(owner).is_some_and(|target| {
            target.trim_start_matches("module.").strip_prefix("exports.") == Some(reference.text())
        }),
    }
}

fn is_renaming_export(mention: Syntax<'_>) -> bool {
    let specifier = mention.parent().and_then(|owner| owner.kind().as_export_specifier());
    specifier.is_some_and(|specifier| specifier.local.name() != specifier.exported.name())
}

/// Whether the code is like `schema.parse(args)`, and checks the arguments of a call to the tool.
fn validates_call<'a>(schema: Syntax<'a>, all_uses: &[Syntax<'a>]) -> bool {
    let call = schema.consumer().and_then(Syntax::parent);
    let call = call.filter(|call| call.method_name().is_some_and(|name| PARSING_METHODS.contains(&name)));
    let Some(call) = call.filter(|call| call.range().start == schema.with_casts().range().start) else {
        return false;
    };
    let Some((input, handler)) =
        call.arguments().first().copied().zip(call.ancestors().find(|node| node.is_function()))
    else {
        return false;
    };
    let is_called_arguments = |name: &str| {
        name_words(name)
            .last()
            .is_some_and(|word| ["args", "arguments"].iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
    };
    let reads_arguments = input.descendants().filter_map(Syntax::name).any(is_called_arguments);
    // The handler is an argument of the call that registers the tool, or a property of the tool's object.
    let owner =
        handler.consumer().and_then(|owner| if owner.key().is_some() { owner.parent() } else { Some(owner) });
    let is_beside_schema = owner.filter(|owner| owner.is_object() || owner.is_call()).is_some_and(|owner| {
        all_uses
            .iter()
            .any(|other| owner.span().contains(other.span()) && !handler.span().contains(other.span()))
    });
    let reads_parameter = input.without_casts().leftmost().binding().is_some_and(Syntax::is_parameter);
    reads_arguments || (is_beside_schema && reads_parameter)
}
