//! Any text, with every feature tried at a few places in it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let cursors = [(0, 0), (bytes.len(), bytes.len() % 23), (bytes.len() / 7, bytes.len() % 5)];
    sudoku_lsp::invariants::check_text(&String::from_utf8_lossy(bytes), &cursors);
});
