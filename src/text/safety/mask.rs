//! Hides secrets in text that quotes them, even in part, cut short or with escapes between.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::credentials;

/// Any stretch of this many bytes of a secret is hidden. No shorter text is taken for a secret.
pub(crate) const WINDOW: usize = 6;

#[derive(Clone, Default)]
pub(crate) struct Mask(FxHashSet<[u8; WINDOW]>);

impl Mask {
    pub(crate) fn add(&mut self, secret: &str) {
        self.0.extend(secret.as_bytes().array_windows::<WINDOW>());
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }

    /// Hides the secrets that were added, and any that the text itself gives away. Puts a `*` for each
    /// hidden byte, so that offsets into the text still hold.
    pub(crate) fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut own = Self::default();
        credentials::in_text(text).iter().for_each(|credential| own.add(credential.secret));
        if self.0.is_empty() && own.0.is_empty() {
            return text.into();
        }
        let mut is_hidden: Vec<bool> = vec![false; text.len()];
        for (start, window) in text.as_bytes().array_windows().enumerate() {
            if self.0.contains(window) || own.0.contains(window) {
                is_hidden[start..start + WINDOW].fill(true);
            }
        }
        // A password may hold a word, which is no secret where it stands alone.
        let mut start = 0;
        for run in is_hidden.chunk_by_mut(|a, b| a == b) {
            if text.as_bytes()[start..start + run.len()].iter().all(u8::is_ascii_lowercase) {
                run.fill(false);
            }
            start += run.len();
        }
        let mut shown = String::with_capacity(text.len());
        for (at, c) in text.char_indices() {
            if is_hidden[at] { shown.extend(std::iter::repeat_n('*', c.len_utf8())) } else { shown.push(c) }
        }
        shown.into()
    }
}
