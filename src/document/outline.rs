//! Where a file's comments and definitions are, in the same terms for every language.

use std::{cmp::Reverse, ops::Range};

/// How a language writes a comment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CommentStyle {
    /// `# text`
    Hash,
    /// `// text` or `/* text */`
    Slashes,
}

/// The kind of a definition, which decides where an ignore comment for it is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A statement, a member of an object or an item of a list.
    Member,
    /// An argument, a parameter or a call in a chain. It gets its own comment only if it starts a line.
    Detail,
    /// What follows a decorator, or a function's docstring. A new comment goes above the whole function instead.
    Continuation,
    /// An import, which can be no part of any tool.
    Import,
}

/// A piece of code that an ignore comment can be written in front of, such as a function or a property.
pub(crate) struct Definition {
    pub(crate) span: Range<usize>,
    pub(crate) role: Role,
}

/// A Python function's decorators, signature and docstring.
pub(crate) struct Header {
    /// An offset in one of the lines on which a comment is about the whole header.
    pub(crate) mark: usize,
    pub(crate) span: Range<usize>,
}

/// What a parser saw in a file. Only `comments` has to be in order.
#[derive(Default)]
pub(crate) struct Parts {
    /// Each comment, with its markers.
    pub(crate) comments: Vec<Range<usize>>,
    pub(crate) definitions: Vec<Definition>,
    /// The strings that may take several lines.
    pub(crate) strings: Vec<Range<usize>>,
    pub(crate) headers: Vec<Header>,
}

impl Parts {
    pub(crate) fn define(&mut self, span: Range<usize>, role: Role) {
        self.definitions.push(Definition { span, role });
    }
}

pub(crate) struct Outline {
    pub(crate) style: CommentStyle,
    parts: Parts,
    /// For each definition, the index of the one around it.
    parents: Vec<Option<usize>>,
}

impl Outline {
    pub(crate) fn new(style: CommentStyle, mut parts: Parts) -> Self {
        parts.definitions.sort_by_key(|Definition { span, .. }| (span.start, Reverse(span.end)));
        parts.strings.sort_by_key(|string| string.end);
        parts.headers.sort_by_key(|header| header.mark);
        let mut parents: Vec<Option<usize>> = Vec::with_capacity(parts.definitions.len());
        let mut open: Vec<usize> = Vec::new();
        for (index, definition) in parts.definitions.iter().enumerate() {
            while open.pop_if(|outer| parts.definitions[*outer].span.end <= definition.span.start).is_some() {
            }
            parents.push(open.last().copied());
            open.push(index);
        }
        Self { style, parts, parents }
    }

    pub(crate) fn comments(&self) -> &[Range<usize>] {
        &self.parts.comments
    }

    /// How many definitions are inside no other.
    pub(super) fn outermost_count(&self) -> usize {
        self.parents.iter().filter(|parent| parent.is_none()).count()
    }

    /// The largest definition that starts at the offset.
    pub(crate) fn definition_at(&self, offset: usize) -> Option<&Definition> {
        let all = &self.parts.definitions;
        all.get(all.partition_point(|it| it.span.start < offset)).filter(|it| it.span.start == offset)
    }

    /// The definitions that hold the offset, from the inside out.
    pub(crate) fn definitions_around(&self, offset: usize) -> impl Iterator<Item = &Definition> {
        let all = &self.parts.definitions;
        let last_started = all.partition_point(|it| it.span.start <= offset).checked_sub(1);
        let chain = std::iter::successors(last_started, |&index| self.parents[index]);
        chain.map(|index| &all[index]).filter(move |it| it.span.contains(&offset))
    }

    /// The start of the first string that ends on the line.
    pub(crate) fn start_of_string_ending_on(&self, line: &Range<usize>) -> Option<usize> {
        let all = &self.parts.strings;
        let first = all.get(all.partition_point(|string| string.end <= line.start))?;
        (first.end <= line.end).then_some(first.start)
    }

    /// The header that a comment at the end of the line is about.
    pub(crate) fn header_on(&self, line: &Range<usize>) -> Option<Range<usize>> {
        let all = &self.parts.headers;
        let first = all.get(all.partition_point(|header| header.mark < line.start))?;
        (first.mark < line.end).then(|| first.span.clone())
    }
}
