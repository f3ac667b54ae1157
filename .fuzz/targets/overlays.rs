#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| toolvet::fuzzing::overlays(data));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    toolvet_fuzz::mutate(data, size, most, seed)
});
