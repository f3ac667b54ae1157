//! Finds the comments of a JavaScript or TypeScript file, and the definitions that they may be about.

use std::{ops::Range, path::Path};

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    Argument, ArrayExpressionElement, AssignmentTarget, BindingPattern, CallExpression, ClassElement,
    Expression, FormalParameter, JSXElement, ObjectPropertyKind, Statement, SwitchCase, TSEnumMember, TSType,
    TemplateLiteral, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

use super::parse::parse;
use crate::{
    document::outline::{CommentStyle, Outline, Parts, Role},
    source::package::File,
};

/// The walk moves to a new stack of the second size when less than the first is left.
const SPARE_STACK_BYTES: usize = 128 << 10;
const NEW_STACK_BYTES: usize = 4 << 20;

pub(in crate::source) fn outline(path: &Path, text: &str) -> Option<Outline> {
    let allocator = Allocator::default();
    let program = parse(&File::alone(path, text), &allocator).ok()?;
    let comments = program.comments.iter().map(|comment| bytes(&comment.span)).collect();
    let mut collector = Collector { text, parts: Parts { comments, ..Parts::default() } };
    collector.visit_program(program);
    Some(Outline::new(CommentStyle::Slashes, collector.parts))
}

fn bytes(node: &impl GetSpan) -> Range<usize> {
    node.span().start as usize..node.span().end as usize
}

fn with_enough_stack(walk: impl FnOnce()) {
    stacker::maybe_grow(SPARE_STACK_BYTES, NEW_STACK_BYTES, walk);
}

struct Collector<'t> {
    text: &'t str,
    parts: Parts,
}

impl<'a> Visit<'a> for Collector<'_> {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        let role = match statement {
            Statement::ImportDeclaration(_) => Role::Import,
            Statement::BlockStatement(_) => Role::Detail,
            _ => Role::Member,
        };
        self.parts.define(bytes(statement), role);
        with_enough_stack(|| walk::walk_statement(self, statement));
    }

    fn visit_switch_case(&mut self, case: &SwitchCase<'a>) {
        self.parts.define(bytes(case), Role::Member);
        walk::walk_switch_case(self, case);
    }

    fn visit_variable_declarator(&mut self, variable: &VariableDeclarator<'a>) {
        self.parts.define(bytes(variable), Role::Detail);
        walk::walk_variable_declarator(self, variable);
    }

    fn visit_class_element(&mut self, member: &ClassElement<'a>) {
        self.parts.define(bytes(member), Role::Member);
        walk::walk_class_element(self, member);
    }

    fn visit_ts_enum_member(&mut self, member: &TSEnumMember<'a>) {
        self.parts.define(bytes(member), Role::Member);
        walk::walk_ts_enum_member(self, member);
    }

    fn visit_object_property_kind(&mut self, property: &ObjectPropertyKind<'a>) {
        self.parts.define(bytes(property), Role::Member);
        walk::walk_object_property_kind(self, property);
    }

    fn visit_array_expression_element(&mut self, item: &ArrayExpressionElement<'a>) {
        self.parts.define(bytes(item), Role::Member);
        walk::walk_array_expression_element(self, item);
    }

    fn visit_formal_parameter(&mut self, parameter: &FormalParameter<'a>) {
        self.parts.define(bytes(parameter), Role::Detail);
        walk::walk_formal_parameter(self, parameter);
    }

    fn visit_arguments(&mut self, arguments: &oxc_allocator::Vec<'a, Argument<'a>>) {
        arguments.iter().for_each(|argument| self.parts.define(bytes(argument), Role::Detail));
        walk::walk_arguments(self, arguments);
    }

    /// A call in a chain, such as `.describe("…")`, is a definition from its dot on.
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Expression::StaticMemberExpression(method) = &call.callee
            && let Some(before_dot) = self.text[..bytes(&method.property).start].strip_suffix('.')
        {
            self.parts.define(before_dot.len()..bytes(call).end, Role::Detail);
        }
        walk::walk_call_expression(self, call);
    }

    /// What is between the braces of a template is no place for a comment.
    fn visit_template_literal(&mut self, template: &TemplateLiteral<'a>) {
        self.parts.strings.push(bytes(template));
    }

    // No part of a tool is written in a type.
    fn visit_ts_type(&mut self, _: &TSType<'a>) {}

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        with_enough_stack(|| walk::walk_expression(self, expression));
    }

    fn visit_binding_pattern(&mut self, pattern: &BindingPattern<'a>) {
        with_enough_stack(|| walk::walk_binding_pattern(self, pattern));
    }

    fn visit_assignment_target(&mut self, target: &AssignmentTarget<'a>) {
        with_enough_stack(|| walk::walk_assignment_target(self, target));
    }

    fn visit_jsx_element(&mut self, element: &JSXElement<'a>) {
        with_enough_stack(|| walk::walk_jsx_element(self, element));
    }
}
