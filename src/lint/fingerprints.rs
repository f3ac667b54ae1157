//! Short, stable names for findings and changes.

use rustc_hash::FxHashMap;

use crate::text::digest;

/// Those of one server, in which each is unique.
#[derive(Default)]
pub(crate) struct Fingerprints {
    uses: FxHashMap<u64, usize>,
}

impl Fingerprints {
    pub(crate) fn next(&mut self, parts: &[&str]) -> String {
        let hash = digest(parts);
        let count = self.uses.entry(hash).or_default();
        *count += 1;
        // Tools that share a name, or have none, can clash.
        if *count == 1 { format!("{hash:016x}") } else { format!("{hash:016x}-{count}") }
    }
}
