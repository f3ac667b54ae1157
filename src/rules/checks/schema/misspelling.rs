//! Tells a slip in a known key from a key of the author's own, which is no fault.

const LONGEST_KEY: usize = 32;

/// The known key that differs only in case and punctuation, or by a slip or two.
pub(crate) fn misspelt(key: &str, known: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    if key.len() > LONGEST_KEY {
        return None;
    }
    let bare = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
    let key = bare(key);
    let distance = |candidate: &'static str| {
        let spelling = bare(candidate);
        let most_slips = match spelling.len() {
            ..4 => 0,
            4..9 => 1,
            _ => 2,
        };
        let distance = (key.len().abs_diff(spelling.len()) <= most_slips)
            .then(|| strsim::osa_distance(&key, &spelling))?;
        (distance <= most_slips).then_some((distance, candidate))
    };
    known.filter_map(distance).min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}
