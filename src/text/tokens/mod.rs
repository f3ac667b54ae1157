//! Counts tokens exactly as the `o200k_base` encoding does. The table is compiled in, so nothing loads at start-up.

mod layout;
mod merge;
mod ranks;
mod split;
mod tally;

use std::cell::RefCell;

pub(crate) use tally::Tally;

thread_local! {
    static MERGER: RefCell<merge::Merger> = RefCell::default();
}

pub(crate) fn count(text: &str) -> usize {
    MERGER.with_borrow_mut(|merger| split::pieces(text).map(|piece| merger.count(piece.as_bytes())).sum())
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::{Tally, count};

    fn oracle(text: &str) -> usize {
        tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len()
    }

    /// Fragments of text that test the boundaries between the alternatives of the encoding's pattern.
    fn fragment() -> impl Strategy<Value = String> {
        prop_oneof![
            "[a-z]{1,9}",
            "[A-Z]{1,4}",
            "[0-9²٣]{1,5}",
            "[ \t\r\n\u{a0}\u{85}\u{3000}]{1,4}",
            "'(s|S|ſ|t|re|VE|m|Ll|d|x)",
            r#"[{}\[\]":,/\\_.'-]{1,4}"#,
            "[\u{301}\u{94d}ǅʰ中文かなéÉßЖж😀\u{200d}]{1,3}",
            any::<char>().prop_map(String::from),
            Just("<|endoftext|>".to_owned()),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 10_000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn counts_equal_tiktoken(fragments in prop::collection::vec(fragment(), 0..14)) {
            let text = fragments.concat();
            prop_assert_eq!(count(&text), oracle(&text));
        }

        #[test]
        fn a_tally_of_parts_equals_the_count_of_the_whole(fragments in prop::collection::vec(fragment(), 0..14)) {
            let mut whole = Tally::default();
            for part in fragments.chunks(4) {
                let mut tally = Tally::default();
                tally.push_str(&part.concat());
                whole.push(&tally.settled());
            }
            prop_assert_eq!(whole.settled().total(), count(&fragments.concat()));
        }
    }

    #[test]
    fn long_runs_equal_tiktoken() {
        for unit in ["a", " ", "-", "Ab", "中", "\n"] {
            let text = unit.repeat(3001);
            assert_eq!(count(&text), oracle(&text), "{unit:?}");
        }
    }

    #[test]
    fn every_token_is_in_the_table() {
        let encoding = tiktoken_rs::o200k_base_singleton();
        let tokens = (0..).map_while(|rank| Some((rank, encoding.decode_bytes(&[rank]).ok()?)));
        for (rank, token) in tokens {
            assert_eq!(super::ranks::rank(&token), Some(rank));
        }
    }
}
