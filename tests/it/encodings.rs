//! Files in other encodings than UTF-8.

use crate::commands::folder::Folder;
use crate::{TYPO, run};

/// A framed board in which the bars and the empty cells are both outside ASCII.
fn framed() -> String {
    let part = |cells: &str| {
        cells.replace('.', "·").chars().map(|cell| format!("{cell} ")).collect::<String>()
    };
    let row =
        |row: &str| format!("{}¦ {}¦ {}\n", part(&row[..3]), part(&row[3..6]), part(&row[6..]));
    format!("Zoë\n{}", TYPO.lines().map(row).collect::<String>())
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

#[test]
fn bytes_outside_utf8_get_one_message_that_names_the_flag() {
    for text in
        [framed(), framed().replace(' ', ""), format!("{TYPO}\n{}", framed()).replacen('8', "5", 1)]
    {
        let found = run("check --format json", latin1(&text)).json();
        assert_eq!(found.len(), 1, "{found:?}");
        assert!(found[0]["message"].as_str().unwrap().contains("--encoding windows-1252"));
    }
}

#[test]
fn a_named_encoding_reads_as_utf8_does_and_a_byte_order_mark_overrules_it() {
    let expected = run("check", framed()).stdout;
    assert!(expected.contains("Zoë") && expected.contains("duplicate-digit"));
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{}", framed());
    for (label, bytes) in [
        ("latin1", latin1(&framed())),
        ("utf-16le", utf16(&framed())),
        ("windows-1252", utf16(&marked)),
        ("windows-1252", marked.into()),
    ] {
        assert_eq!(run(&format!("check --encoding {label}"), bytes).stdout, expected, "{label}");
    }
}

#[test]
fn format_writes_back_in_the_project_s_encoding() {
    let folder = Folder::with(&[("sudoku.toml", "encoding = \"windows-1252\"")]);
    folder.write("old.sudoku", latin1(&framed().replacen("6 · ·", "6  ··", 1)));
    assert_eq!(folder.run("format").status, 0);
    assert_eq!(folder.read("old.sudoku"), latin1(&framed()));
    assert!(folder.run("check --encoding utf-8").stdout.contains("not UTF-8"));
}

#[test]
fn an_unknown_label_stops_the_command() {
    let folder = Folder::with(&[("sudoku.toml", "\nencoding = \"ansi\"")]);
    for output in [folder.run("check"), run("check --encoding ansi", TYPO)] {
        assert_eq!(output.status, 2);
        assert!(output.stderr.contains("Unknown encoding 'ansi': expected a label such as"));
    }
}
