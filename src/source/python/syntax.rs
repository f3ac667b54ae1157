//! Parses Python, after checking that the tree will be shallow enough to walk and to drop.

use std::rc::Rc;

use ruff_python_ast::{ExceptHandler, Expr, Stmt, StmtFunctionDef, Suite, token::TokenKind};
use ruff_python_parser::{Mode, lexer};
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::source::{ReadError, Span, budget::MAX_NESTING, package::File};

/// A chain such as `a + b + c` is as deep a tree as nested brackets are, but real code has longer ones.
pub(super) const MAX_TREE_DEPTH: usize = 10 * MAX_NESTING;

pub(super) struct ParsedFile {
    pub(super) file: Rc<File>,
    pub(super) body: Suite,
}

impl ParsedFile {
    pub(super) fn parse(file: &Rc<File>) -> Result<Self, ReadError> {
        let error = |offset: usize, message: String| {
            let start = file.text.floor_char_boundary(offset) as u32;
            ReadError { span: Span { file: file.id, start, end: start }, message }
        };
        if is_too_deep(&file.text) {
            let limits = format!("{MAX_NESTING} levels of nesting or {MAX_TREE_DEPTH} operators in a chain");
            return Err(error(0, format!("the code is past the limit of {limits}")));
        }
        match ruff_python_parser::parse_module(&file.text) {
            Ok(parsed) => Ok(Self { file: Rc::clone(file), body: parsed.into_suite() }),
            Err(fault) => {
                Err(error(fault.location.start().into(), format!("invalid Python: {}", fault.error)))
            }
        }
    }

    pub(super) fn span(&self, node: &impl Ranged) -> Span {
        Span { file: self.file.id, start: node.start().into(), end: node.end().into() }
    }

    pub(super) fn text(&self, range: TextRange) -> &str {
        self.file.text.get(range.start().into()..range.end().into()).unwrap_or_default()
    }
}

/// Parses an annotation that is written as a string.
pub(super) fn parse_annotation(text: &str) -> Option<Expr> {
    let text = format!("({text})");
    if is_too_deep(&text) {
        return None;
    }
    Some(ruff_python_parser::parse_expression(&text).ok()?.into_expr())
}

/// A `def` statement in a file that is kept alive.
#[derive(Clone)]
pub(super) struct Definition {
    pub(super) file: Rc<ParsedFile>,
    pub(super) range: TextRange,
}

impl Definition {
    pub(super) fn statement(&self) -> Option<&StmtFunctionDef> {
        find_definition(&self.file.body, self.range)
    }
}

fn find_definition(block: &[Stmt], range: TextRange) -> Option<&StmtFunctionDef> {
    let start: TextSize = range.start();
    let statement = block.get(block.partition_point(|statement| statement.end() <= start))?;
    let blocks: Vec<&[Stmt]> = match statement {
        Stmt::FunctionDef(function) if function.range == range => return Some(function),
        _ if statement.start() > start => return None,
        Stmt::FunctionDef(function) => vec![&function.body],
        Stmt::ClassDef(class) => vec![&class.body],
        Stmt::For(each) => vec![&each.body, &each.orelse],
        Stmt::While(repeat) => vec![&repeat.body, &repeat.orelse],
        Stmt::With(with) => vec![&with.body],
        Stmt::If(branch) => {
            branch.elif_else_clauses.iter().map(|clause| &clause.body[..]).chain([&branch.body[..]]).collect()
        }
        Stmt::Match(choice) => choice.cases.iter().map(|case| &case.body[..]).collect(),
        Stmt::Try(attempt) => {
            let handlers =
                attempt.handlers.iter().map(|ExceptHandler::ExceptHandler(handler)| &handler.body[..]);
            handlers.chain([&attempt.body[..], &attempt.orelse, &attempt.finalbody]).collect()
        }
        _ => return None,
    };
    blocks.into_iter().find_map(|block| find_definition(block, range))
}

/// The tokens between one pair of brackets, or outside all brackets.
struct Level {
    closer: TokenKind,
    /// The depth of the tree at the start of each item.
    start_depth: usize,
    /// The depth of the enclosing level, which comes back with the closing bracket.
    outer_depth: usize,
}

/// Estimates the depth of the tree from the tokens: each operator since the last comma may add a level.
pub(super) fn is_too_deep(text: &str) -> bool {
    let mut lexer = lexer::lex(text, Mode::Module);
    let mut level = Level { closer: TokenKind::EndOfFile, start_depth: 0, outer_depth: 0 };
    let mut outer_levels = Vec::new();
    let (mut depth, mut indents) = (0, 0_usize);
    loop {
        let token = lexer.next_token();
        match token {
            TokenKind::EndOfFile => return false,
            TokenKind::Indent => indents += 1,
            TokenKind::Dedent => indents = indents.saturating_sub(1),
            TokenKind::Newline => (depth, level.start_depth) = (0, 0),
            TokenKind::Comma | TokenKind::Semi => depth = level.start_depth,
            // `lambda a, b: …` and `yield a, b` go on past a comma, so a comma must not reset their depth.
            TokenKind::Lambda | TokenKind::Yield => {
                depth += 1;
                level.start_depth += 1;
            }
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                let closer = match token {
                    TokenKind::Lpar => TokenKind::Rpar,
                    TokenKind::Lsqb => TokenKind::Rsqb,
                    _ => TokenKind::Rbrace,
                };
                // The fields of an f-string follow each other, but calls and subscripts form a chain.
                depth += usize::from(token != TokenKind::Lbrace);
                let inner = Level { closer, start_depth: depth, outer_depth: depth };
                outer_levels.push(std::mem::replace(&mut level, inner));
            }
            _ if token == level.closer => {
                depth = level.outer_depth;
                level = outer_levels.pop().unwrap_or(level);
            }
            _ if token.is_operator() || token.is_keyword() => depth += 1,
            _ => {}
        }
        if depth > MAX_TREE_DEPTH || outer_levels.len() + indents > MAX_NESTING {
            return true;
        }
    }
}
