//! Chooses names for definitions, and makes clashing names unique.

use rustc_hash::FxHashMap;

const MAX_DEFINITION_NAME_LENGTH: usize = 200;

/// Turns text into a name that needs no escaping in a pointer or in JSON, and starts with a letter or digit.
pub(super) fn definition_name(text: &str) -> String {
    let kept = text.chars().skip_while(|c| !c.is_ascii_alphanumeric()).take(MAX_DEFINITION_NAME_LENGTH);
    let name: String =
        kept.map(|c| if c.is_ascii_alphanumeric() || ".-".contains(c) { c } else { '_' }).collect();
    if name.is_empty() { "Schema".to_owned() } else { name }
}

/// Adds a number to a name that is already taken: `Pet`, then `Pet_2`.
#[derive(Default)]
pub(super) struct UniqueNames {
    claims: FxHashMap<String, usize>,
}

impl UniqueNames {
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        loop {
            let claims = self.claims.entry(name.clone()).or_default();
            *claims += 1;
            if *claims == 1 {
                return name;
            }
            name = format!("{name}_{claims}");
        }
    }

    /// Unlike [`Self::claim`], this skips a number that is taken: `Pet_3`, and not `Pet_2_2`.
    pub(super) fn claim_next_free(&mut self, wanted: &str) -> String {
        loop {
            let claims = self.claims.entry(wanted.to_owned()).or_default();
            *claims += 1;
            if *claims == 1 {
                return wanted.to_owned();
            }
            let name = format!("{wanted}_{claims}");
            if !self.claims.contains_key(&name) {
                self.claims.insert(name.clone(), 1);
                return name;
            }
        }
    }
}
