//! Finds the offsets in a text at which a phrase of a list may start. Only those offsets then need a comparison with
//! each phrase.
//!
//! This is the shift-and (bitap) algorithm, which takes one table look-up for each byte of the text. It looks at a
//! window of eight bytes. Place 0 is the byte before a phrase, and places 1 to 7 are the phrase's first bytes.
//!
//! The phrases are divided into eight groups by their first byte. A group accepts a byte at a place if any of its
//! phrases allows that byte there. Eight places and eight groups fit in a `u64`, as bit `place * GROUPS + group`.

const GROUPS: usize = 8;
const ALL_GROUPS: u64 = (1 << GROUPS) - 1;
/// How many bytes of a phrase the window holds.
const OPENING_BYTES: usize = 7;

/// How the phrases of one or more lists start.
#[derive(Clone, Copy)]
pub(super) struct Openings {
    /// For each byte, the places at which each group accepts it.
    accepted: [u64; 256],
}

impl Openings {
    pub(super) const NONE: Self = Self { accepted: [0; 256] };

    /// Adds phrases. If `may_end_in_word` is false, they match only whole words: "max" does not match "maximal".
    pub(super) const fn with(mut self, mut phrases: &[&str], may_end_in_word: bool) -> Self {
        let mut accepts_any_byte = 0;
        let mut accepts_word_boundary = 0;
        while let [phrase, rest @ ..] = phrases {
            phrases = rest;
            let bytes = phrase.as_bytes();
            let (Some(first), Some(last)) = (bytes.first(), bytes.last()) else { continue };
            let mut bit = 1 << (first.to_ascii_lowercase() as usize % GROUPS);
            if first.is_ascii_alphanumeric() {
                accepts_word_boundary |= bit;
            } else {
                accepts_any_byte |= bit;
            }
            let mut offset = 0;
            while offset < OPENING_BYTES {
                bit <<= GROUPS;
                if offset < bytes.len() {
                    self.accepted[bytes[offset].to_ascii_lowercase() as usize] |= bit;
                    self.accepted[bytes[offset].to_ascii_uppercase() as usize] |= bit;
                } else if offset == bytes.len() && last.is_ascii_alphanumeric() && !may_end_in_word {
                    accepts_word_boundary |= bit;
                } else {
                    accepts_any_byte |= bit;
                }
                offset += 1;
            }
        }
        let mut byte = 0;
        while byte < self.accepted.len() {
            self.accepted[byte] |= accepts_any_byte;
            if !(byte as u8).is_ascii_alphanumeric() {
                self.accepted[byte] |= accepts_word_boundary;
            }
            byte += 1;
        }
        self
    }

    /// The offsets at which a phrase may start, in ascending order. No match is missed, but some offsets have none.
    pub(super) fn candidates(&self, text: &[u8]) -> impl Iterator<Item = usize> {
        // The spaces move the window past the end of the text, so that a short phrase is found there too.
        const PADDING: [u8; OPENING_BYTES - 1] = [b' '; _];

        let mut matched = self.advance(0, b' ');
        text.iter().chain(&PADDING).enumerate().filter_map(move |(offset, &byte)| {
            matched = self.advance(matched, byte);
            let fills_window = matched >> (OPENING_BYTES * GROUPS) != 0;
            fills_window.then(|| offset - PADDING.len())
        })
    }

    /// If this is false, the text starts with none of the phrases.
    pub(super) fn may_start(&self, text: &[u8]) -> bool {
        self.candidates(&text[..text.len().min(OPENING_BYTES)]).next() == Some(0)
    }

    /// Reads the next byte of the text. `matched` tracks the partial matches: the bit for place 3 of a group is set if
    /// the group accepts the last four bytes at places 0 to 3. Each partial match moves on one place, a new one starts
    /// at place 0, and those that do not accept the byte are dropped.
    #[inline]
    fn advance(&self, matched: u64, byte: u8) -> u64 {
        (matched << GROUPS | ALL_GROUPS) & self.accepted[usize::from(byte)]
    }
}
