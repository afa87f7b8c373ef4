#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| veinwork_fuzz::formula(text));
