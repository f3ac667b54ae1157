//! A fast test of whether any phrase of a list may start at a place in a text. Few words start like any of the
//! phrases, and this spares comparing the others with each phrase.

/// Bytes are sorted into this many classes, by their low five bits. A letter has the same class in either case.
/// Other bytes that share a class only cause a needless comparison.
const CLASSES: usize = 32;
/// A set of classes has one bit for each.
const ANY_CLASS: u32 = u32::MAX;

/// The first three bytes of some phrases.
#[derive(Clone, Copy)]
pub(super) struct Openings {
    /// For each class of first byte, the classes of the second bytes that follow it.
    second: [u32; CLASSES],
    /// For each class of first byte, the classes of the third bytes.
    third: [u32; CLASSES],
}

impl Openings {
    pub(super) const NONE: Self = Self { second: [0; CLASSES], third: [0; CLASSES] };

    pub(super) const fn with(mut self, mut phrases: &[&str]) -> Self {
        while let [phrase, rest @ ..] = phrases {
            let bytes = phrase.as_bytes();
            if let [first, ..] = *bytes {
                self.second[class_of(first)] |= class_at(bytes, 1);
                self.third[class_of(first)] |= class_at(bytes, 2);
            }
            phrases = rest;
        }
        self
    }

    /// If this is false, none of the phrases starts at the offset, which must be inside the text.
    #[inline]
    pub(super) fn may_match(&self, text: &str, offset: usize) -> bool {
        let bytes = text.as_bytes();
        let first = class_of(bytes[offset]);
        self.second[first] != 0
            && self.second[first] & class_at(bytes, offset + 1) != 0
            && self.third[first] & class_at(bytes, offset + 2) != 0
    }
}

pub(super) const fn class_of(byte: u8) -> usize {
    byte as usize % CLASSES
}

/// The class of a byte, as a set. Past the end it is every class, because anything may follow a short phrase.
const fn class_at(bytes: &[u8], offset: usize) -> u32 {
    if offset < bytes.len() { 1 << class_of(bytes[offset]) } else { ANY_CLASS }
}
