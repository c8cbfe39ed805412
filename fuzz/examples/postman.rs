#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| hushpost_fuzz::postman(input));
