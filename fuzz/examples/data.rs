#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| hushpost_fuzz::data(input));
