//! Any text, read as a puzzle file if its length is even, and else as a host file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    sudoku_lsp::invariants::check_reading(&String::from_utf8_lossy(bytes), bytes.len() % 2 == 1);
});
