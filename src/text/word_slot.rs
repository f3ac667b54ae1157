//! The hash functions of the lexicon's word lists. The build script, which writes their tables, uses this file too.

/// Marks a slot that holds no word.
pub(super) const EMPTY_SLOT: u16 = u16::MAX;
/// The bit by which an ASCII letter in lower case differs from its capital.
const CASE_BIT: u8 = 0x20;

/// The slot at which the search for a word starts. ASCII case makes no difference. Only three bytes are read,
/// so a long word is as fast as a short one. `word` must not be empty, and `slot_count` is a power of two.
pub(super) fn first_slot(word: &[u8], slot_count: usize) -> usize {
    const FACTOR: usize = 37;

    let byte = |index: usize| usize::from(word[index] | CASE_BIT);
    let (first, middle, last) = (byte(0), byte(word.len() / 2), byte(word.len() - 1));
    (((first * FACTOR + middle) * FACTOR + last) * FACTOR + word.len()) & (slot_count - 1)
}

/// Hashes a word's first byte and its length to one of 64 bits, ignoring ASCII case. A word list uses these bits as a
/// small Bloom filter, to rule out most words without searching its table.
#[inline]
pub(super) fn word_bit(word: &[u8]) -> u64 {
    const LENGTH_FACTOR: usize = 11;

    let first = word.first().map_or(0, |byte| byte | CASE_BIT);
    1 << ((usize::from(first) + word.len() * LENGTH_FACTOR) % u64::BITS as usize)
}
