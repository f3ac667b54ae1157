//! Parses a file, on a stack that is large enough for any code of its size.

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

use super::nesting::{MAX_CHAIN, find_deep_nesting, is_word_byte};
use crate::source::{ReadError, Span, budget::MAX_NESTING, package::File};

/// The most stack that the parser takes for a bracket, and for any other token that it can nest on. They are
/// rounded up from a build that is not optimized.
const STACK_PER_BRACKET: usize = 3072;
const STACK_PER_TOKEN: usize = 1536;
/// A file whose tokens could take more stack than this is not parsed. Only the pages that are used take memory.
const MAX_STACK_BYTES: usize = 2 << 30;
const SPARE_STACK_BYTES: usize = 1 << 20;

pub(super) fn parse<'a>(file: &File, allocator: &'a Allocator) -> Result<&'a Program<'a>, ReadError> {
    let error_at = |offset: usize, message: String| {
        let start = file.text.floor_char_boundary(offset) as u32;
        ReadError { span: Span { file: file.id, start, end: start }, message }
    };
    if let Some(offset) = find_deep_nesting(file.text.as_bytes()) {
        let message =
            format!("the code is nested past the limit of {MAX_NESTING} brackets or {MAX_CHAIN} operators");
        return Err(error_at(offset, message));
    }
    let stack_bytes = worst_stack_use(file.text.as_bytes());
    if stack_bytes > MAX_STACK_BYTES {
        let (brackets, tokens) = (MAX_STACK_BYTES / STACK_PER_BRACKET, MAX_STACK_BYTES / STACK_PER_TOKEN);
        return Err(error_at(
            0,
            format!("the code is past the limit of {brackets} brackets or {tokens} tokens"),
        ));
    }
    let source_type = SourceType::from_path(file.path.as_os_str().to_ascii_lowercase())
        .unwrap_or_else(|_| SourceType::unambiguous());
    let source_type = if source_type.is_javascript() { source_type.with_jsx(true) } else { source_type };
    let options =
        ParseOptions { allow_return_outside_function: true, preserve_parens: false, ..Default::default() };
    let parser = Parser::new(allocator, allocator.alloc_str(&file.text), source_type).with_options(options);
    let stack_bytes = stack_bytes + SPARE_STACK_BYTES;
    let parsed = stacker::maybe_grow(stack_bytes, stack_bytes, || parser.parse());
    if let Some(error) = parsed.diagnostics.errors().next() {
        let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
        return Err(error_at(offset, format!("syntax error: {}", error.message)));
    }
    Ok(allocator.alloc(parsed.program))
}

/// Runs a walk over the whole tree of a file that has been parsed. A walk takes less stack than the parser.
pub(super) fn with_stack_for(file: &File, walk: impl FnOnce()) {
    let stack_bytes = worst_stack_use(file.text.as_bytes()) + SPARE_STACK_BYTES;
    stacker::maybe_grow(stack_bytes, stack_bytes, walk);
}

/// The stack that parsing would take if every token opened a level and none closed one. Strings and comments
/// count as code, so no text can mislead this as it can `find_deep_nesting`.
fn worst_stack_use(text: &[u8]) -> usize {
    let (mut total, mut is_in_word) = (0_usize, false);
    for &byte in text {
        let is_letter = byte.is_ascii() && is_word_byte(byte);
        total = total.saturating_add(match byte {
            b'(' | b'[' | b'{' | b'<' => STACK_PER_BRACKET,
            b'!' | b'~' | b'+' | b'-' | b'=' | b'?' | b':' | b'*' | b'.' | b'@' | b'|' | b'&' => {
                STACK_PER_TOKEN
            }
            _ if is_letter && !is_in_word => STACK_PER_TOKEN,
            _ => 0,
        });
        is_in_word = is_letter;
    }
    total
}
