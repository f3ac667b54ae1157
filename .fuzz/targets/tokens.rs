#![no_main]

/// The oracle is slow on long runs of one character.
const MOST_COMPARED_BYTES: usize = 256;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let count = toolvet::fuzzing::tokens(&text);
    if data.len() <= MOST_COMPARED_BYTES {
        assert_eq!(count, tiktoken_rs::o200k_base_singleton().encode_ordinary(&text).len(), "{text:?}");
    }
});
