//! Writes JSON that is safe to show, and that is never held whole.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::text::display::{acts_on_display, command_brackets};

pub(in crate::report) fn pretty(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(32 << 10, Escaping(out));
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

/// A list that is written as it is produced.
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

/// JSON allows much in a string that acts on a terminal or a job's log, where it is read too.
struct Escaping<W>(W);

impl<W: Write> Escaping<W> {
    fn write_visibly(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_ascii() {
            return self.0.write_all(bytes);
        }
        let mut rest = str::from_utf8(bytes).map_err(io::Error::other)?;
        while let Some((at, c)) = rest.char_indices().find(|&(_, c)| !c.is_ascii() && acts_on_display(c)) {
            self.0.write_all(&rest.as_bytes()[..at])?;
            c.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(self.0, "\\u{unit:04x}"))?;
            rest = &rest[at + c.len_utf8()..];
        }
        self.0.write_all(rest.as_bytes())
    }
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    /// `serde_json` and a buffer cut a string only at its escapes, and only strings hold what is escaped here.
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
