//! Puzzles in disguise, within a file and across files.

use crate::agreement::track;
use crate::commands::SOLUTION;
use crate::commands::folder::Folder;
use crate::{classic, one_line, run};

/// The classic example transposed, with its first two bands swapped, and 1 for 9.
fn disguise() -> String {
    let cells: Vec<char> = one_line(&classic()).chars().collect();
    let cell = |index: usize| match cells[index % 9 * 9 + [3, 4, 5, 0, 1, 2, 6, 7, 8][index / 9]] {
        '1' => '9',
        '9' => '1',
        other => other,
    };
    (0..81).map(cell).chain(['\n']).collect()
}

#[test]
fn a_disguise_is_found_on_request_in_any_kind_of_file() {
    let (puzzle, disguise) = (one_line(&classic()), disguise());
    let text = format!("{puzzle}{disguise}");
    assert_eq!(run("check --enable repeated-puzzle", text.as_str()).status, 0);
    assert_eq!(
        run("check --enable equivalent-puzzle --format concise", text.as_str()).stdout,
        "-:2:1: warning[equivalent-puzzle]: Equivalent puzzle: it is the one on line 1, up to renaming digits, reordering lines and transposing\n"
    );
    let json = serde_json::json!([{ "puzzle": puzzle.trim() }, { "puzzle": disguise.trim() }]);
    for (name, text) in [
        ("a.csv", format!("puzzle\n{text}")),
        ("a.json", json.to_string()),
        ("a.md", format!("{}\n{disguise}", classic())),
    ] {
        let output = run(
            &format!("check --enable equivalent-puzzle --format json --stdin-filename {name}"),
            text,
        );
        assert_eq!(output.codes(), ["equivalent-puzzle"], "{name}");
    }
}

#[test]
fn each_later_copy_gets_the_nearer_of_the_two_codes() {
    let text = one_line(&classic()) + &disguise().repeat(40);
    let both = run("check --enable equivalent-puzzle,repeated-puzzle --format json", text.as_str())
        .codes();
    assert_eq!(both, [&["equivalent-puzzle"][..], &["repeated-puzzle"; 39]].concat());
    assert_eq!(
        run("check --enable equivalent-puzzle --format json", text).codes(),
        ["equivalent-puzzle"; 40]
    );
}

#[test]
fn other_rules_other_puzzles_and_solutions_are_not_equivalent() {
    let puzzle = one_line(&classic());
    let corner = format!("1{} # sudoku: diagonal\n", ".".repeat(80));
    let text = format!(
        "{},{SOLUTION}\n{},{SOLUTION}\n{corner}{}",
        puzzle.trim(),
        puzzle.trim().replacen('.', "4", 1),
        corner.replacen("1.", ".1", 1)
    );
    let output = run("check --enable equivalent-puzzle", text);
    assert_eq!(
        output.stderr,
        "Checked 6 boards in 1 file: no repeated digits, no equivalent classic puzzles.\n"
    );
}

#[test]
fn the_key_across_files_holds_for_both_kinds_within_its_project() {
    let puzzle = one_line(&classic());
    let folder = Folder::with(&[
        ("sudoku.toml", "enable = ['equivalent-puzzle']"),
        ("a-train.txt", &puzzle),
        ("b-test.txt", &disguise()),
        ("c-copy.txt", &puzzle),
        ("own/sudoku.toml", "across-files = true"),
        ("own/d.txt", &puzzle),
    ]);
    assert!(folder.faulted(".", "").is_empty());
    assert_eq!(folder.faulted(".", "--across-files").len(), 3);

    folder.write("sudoku.toml", "enable = ['equivalent-puzzle']\nacross-files = true");
    assert_eq!(folder.run("check --format json").codes(), ["equivalent-puzzle", "repeated-puzzle"]);
    assert_eq!(folder.faulted(".", "--enable wrong-solution"), ["c-copy.txt"]);
    if track(&folder, ".") {
        assert_eq!(
            folder.faulted(".", "--only-included a-train.txt"),
            ["b-test.txt", "c-copy.txt"]
        );
    }

    folder.write("sudoku.toml", "across-files = 'yes'");
    assert!(folder.run("check").stderr.contains("Expected true or false for across-files"));
}
