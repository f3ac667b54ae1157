//! Writes JSON as a stream, and escapes the characters that could affect a terminal or a CI log.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::text::display::{acts_on_display, command_brackets};

const BUFFER_BYTES: usize = 32 << 10;

pub(in crate::report) fn pretty(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(BUFFER_BYTES, Escaping(out));
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

/// A list that is serialized item by item, without being collected in memory.
pub(in crate::report) struct Lazy<'a, T>(Box<dyn Fn() -> Box<dyn Iterator<Item = T> + 'a> + 'a>);

impl<'a, T> Lazy<'a, T> {
    pub(in crate::report) fn new(items: impl Iterator<Item = T> + Clone + 'a) -> Self {
        Self(Box::new(move || Box::new(items.clone())))
    }
}

impl<T: Serialize> Serialize for Lazy<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Escapes more than JSON requires. The output is also read in terminals and CI logs, where some characters
/// that JSON allows in a string have an effect.
struct Escaping<W>(W);

impl<W: Write> Escaping<W> {
    fn write_visibly(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_ascii() {
            return self.0.write_all(bytes);
        }
        let mut rest = str::from_utf8(bytes).map_err(io::Error::other)?;
        while let Some((at, c)) = rest.char_indices().find(|&(_, c)| !c.is_ascii() && acts_on_display(c)) {
            self.0.write_all(&rest.as_bytes()[..at])?;
            for unit in c.encode_utf16(&mut [0; 2]) {
                write!(self.0, "\\u{unit:04x}")?;
            }
            rest = &rest[at + c.len_utf8()..];
        }
        self.0.write_all(rest.as_bytes())
    }
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    /// Each chunk can be escaped by itself, because `serde_json` and the buffer split a string only at its
    /// escapes. The characters that are escaped here occur only inside strings.
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut start = 0;
        for at in command_brackets(bytes) {
            self.write_visibly(&bytes[start..at])?;
            self.0.write_all(br"\u005b")?;
            start = at + 1;
        }
        self.write_visibly(&bytes[start..])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
