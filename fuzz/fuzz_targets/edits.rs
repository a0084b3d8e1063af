//! A text and then changes to it, each after a NUL: four bytes for its range, and its new text.
//! After an odd fourth byte, the text is keys that are pressed where the range starts.
#![no_main]

use sudoku_lsp::invariants::{Step, check_edits};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.split(|&byte| byte == 0);
    let text = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let steps: Vec<Step> = parts.filter_map(step).take(8).collect();
    check_edits(&text, &steps);
});

fn step(bytes: &[u8]) -> Option<Step> {
    let (range, text) = bytes.split_first_chunk::<4>()?;
    let [line, column, lines, end] = range.map(|byte| usize::from(byte % 32));
    let (from, text) = ((line, column), String::from_utf8_lossy(text).into_owned());
    Some(match end % 2 {
        0 => Step::Change((from, (line + lines / 8, end), text)),
        _ => Step::Keys(from, text.chars().take(16).collect()),
    })
}
