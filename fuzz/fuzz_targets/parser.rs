//! Any text, read as a puzzle file, a host file or a data file. Its length decides which.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, kind) = (String::from_utf8_lossy(bytes), bytes.len() % 6);
    match ["csv", "json", "jsonl", "yaml"].get(kind) {
        Some(extension) => sudoku_lsp::invariants::check_data(&text, extension, &[]),
        None => sudoku_lsp::invariants::check_reading(&text, kind % 2 == 1),
    }
});
