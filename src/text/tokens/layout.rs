//! The layout of the rank table, shared with the build script that writes it.
//!
//! The table is open-addressed. A slot holds a rank in its low bits, and above them a tag
//! from the hash, which spares most failed look-ups a visit to the token's bytes.

/// Three fifths of them are in use. A run touches every page of the table, so more would cost memory.
pub(crate) const SLOTS: usize = 5 << 16;
pub(crate) const RANK_BITS: u32 = 18;
pub(crate) const EMPTY: u32 = u32::MAX;

/// Hashes alike on every platform, because the table may be built on another.
pub(crate) fn slot_and_tag(token: &[u8]) -> (usize, u32) {
    let mut hash = token.len() as u64;
    for chunk in token.chunks(8) {
        let word = chunk.iter().fold(0_u64, |word, &byte| word << 8 | u64::from(byte));
        hash = (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
    let tag = (hash >> 30) as u32 & (u32::MAX >> RANK_BITS);
    ((((hash >> 44) * SLOTS as u64) >> 20) as usize, tag)
}
