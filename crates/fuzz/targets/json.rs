#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| veinwork_fuzz::material("material.json", bytes));
