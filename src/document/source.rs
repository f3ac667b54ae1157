//! A file's text, and the line and column of any offset in it.

use std::{io::Read, ops::Range, sync::OnceLock};

use super::{Cause, Error, MAX_FILE_BYTES, SourceId};

/// The index stores a character count for each block of this size, so that finding a column is fast even in a
/// file that is one long line.
const BLOCK_BYTES: usize = 1024;

/// A line and a column. Both start at 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) id: SourceId,
    /// The id as reports show it.
    pub(crate) name: String,
    pub(crate) text: String,
    /// Whether the file starts with a UTF-8 byte order mark. The mark is not included in `text`.
    pub(crate) has_byte_order_mark: bool,
    index: OnceLock<Index>,
    /// The offsets of the characters that take two UTF-16 code units.
    surrogate_pairs: OnceLock<Vec<u32>>,
}

#[derive(Clone)]
struct Index {
    line_starts: Vec<u32>,
    characters_before_block: Vec<usize>,
}

impl Source {
    /// Makes a source from text that toolvet generates or embeds. The name appears in errors, and its
    /// extension chooses the parser.
    pub(crate) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::with_id(SourceId::Named(name.into()), text)
    }

    pub(crate) fn with_id(id: SourceId, text: impl Into<String>) -> Self {
        Self {
            name: id.to_string(),
            id,
            text: text.into(),
            has_byte_order_mark: false,
            index: OnceLock::new(),
            surrogate_pairs: OnceLock::new(),
        }
    }

    pub(crate) fn read(id: SourceId, reader: impl Read, expected_size: usize) -> Result<Self, Error> {
        if expected_size > MAX_FILE_BYTES {
            return Err(too_large(id));
        }
        let mut bytes: Vec<u8> = Vec::with_capacity(expected_size + 1);
        let mut limited = reader.take(MAX_FILE_BYTES as u64 + 1);
        limited.read_to_end(&mut bytes).map_err(|error| Error::unreadable(id.clone(), &error))?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(too_large(id));
        }
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source =
            Self { has_byte_order_mark: bytes.starts_with("\u{feff}".as_bytes()), ..Self::with_id(id, text) };
        if let Some(offset) = memchr::memchr(0, source.text.as_bytes()) {
            let cause = "a NUL byte: the file is binary, or UTF-16 without a byte order mark";
            return Err(source.error(offset, cause));
        }
        if malformed {
            let offset = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let cause = format!("this is not valid {} text; save the file as UTF-8", encoding.name());
            return Err(source.error(offset, cause));
        }
        Ok(source)
    }

    pub(crate) fn error(&self, offset: usize, cause: impl Into<Cause>) -> Error {
        Error::new(self.id.clone(), cause).at(self.position(offset))
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let (line, range) = self.line_at(offset);
        Position { line, column: self.characters_before(offset) - self.characters_before(range.start) + 1 }
    }

    /// How many UTF-16 code units come before `offset` on its line. Editors count columns that way.
    pub(crate) fn utf16_column(&self, offset: usize) -> usize {
        let pairs = self.surrogate_pairs.get_or_init(|| {
            self.text.char_indices().filter(|(_, c)| c.len_utf16() == 2).map(|(at, _)| at as u32).collect()
        });
        let units_before =
            |end: usize| self.characters_before(end) + pairs.partition_point(|&at| (at as usize) < end);
        units_before(offset) - units_before(self.line_at(offset).1.start)
    }

    /// The range of a line without its line break, if the text has that line. The first line is 1.
    pub(crate) fn line(&self, number: usize) -> Option<Range<usize>> {
        let start = self.index().line_starts.get(number.checked_sub(1)?)?;
        Some(self.line_at(*start as usize).1)
    }

    /// The number of the line that contains `offset`, and the line's range without its line break.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = &self.index().line_starts;
        let line = starts.partition_point(|&start| start as usize <= offset);
        let start = starts[line - 1] as usize;
        let end = starts.get(line).map_or(self.text.len(), |&next| next as usize);
        (line, start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    fn characters_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK_BYTES;
        self.index().characters_before_block[block]
            + count_characters(&self.text.as_bytes()[block * BLOCK_BYTES..offset])
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let mut line_starts: Vec<u32> = vec![0];
            for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
                if !bytes[at..].starts_with(b"\r\n") {
                    line_starts.push(at as u32 + 1);
                }
            }
            let mut characters_before_block: Vec<usize> = vec![0];
            let mut total = 0;
            for block in bytes.chunks(BLOCK_BYTES) {
                total += count_characters(block);
                characters_before_block.push(total);
            }
            Index { line_starts, characters_before_block }
        })
    }
}

/// The first line ending in the text, so that new lines can match it. It is `\n` if the text has none.
pub(crate) fn line_ending(text: &str) -> &'static str {
    let from_first = text.find(['\r', '\n']).map_or("", |start| &text[start..]);
    ["\r\n", "\r"].into_iter().find(|ending| from_first.starts_with(ending)).unwrap_or("\n")
}

/// Counts the bytes that start a UTF-8 character, so the slice may begin in the middle of a character.
fn count_characters(bytes: &[u8]) -> usize {
    let is_continuation = |byte: u8| byte & 0b1100_0000 == 0b1000_0000;
    if bytes.is_ascii() { bytes.len() } else { bytes.iter().filter(|&&byte| !is_continuation(byte)).count() }
}

fn too_large(id: SourceId) -> Error {
    Error::new(
        id,
        Cause::PastLimit(format!("the file is past the size limit of {} MiB", MAX_FILE_BYTES >> 20)),
    )
}
