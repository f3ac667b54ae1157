//! A hash that is the same on every machine and in every release, since baselines and forges store it.

use sha2::{Digest, Sha256};

pub(crate) fn digest(parts: &[&str]) -> u64 {
    Sha256::digest(parts.join("\0")).iter().take(8).fold(0, |hash: u64, &byte| hash << 8 | u64::from(byte))
}
