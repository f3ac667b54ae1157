//! Tells a misspelling of a known key from a custom key, which is not a fault.

use crate::text::words::loose_key;

const MAX_KEY_BYTES: usize = 32;

/// The known key that differs from `key` only in case, in punctuation, or by a few typos. A longer key may
/// have more typos.
pub(crate) fn misspelt(key: &str, known: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    if key.len() > MAX_KEY_BYTES {
        return None;
    }
    let key = loose_key(key);
    let distance = |candidate: &'static str| {
        let spelling = loose_key(candidate);
        let max_typos = match spelling.len() {
            ..4 => 0,
            4..9 => 1,
            _ => 2,
        };
        if key.len().abs_diff(spelling.len()) > max_typos {
            return None;
        }
        let distance = strsim::osa_distance(&key, &spelling);
        (distance <= max_typos).then_some((distance, candidate))
    };
    known.filter_map(distance).min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}
