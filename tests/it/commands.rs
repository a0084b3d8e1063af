//! `convert`, `solve`, `explain`, `rate` and `completions`.

pub(crate) mod folder;

use serde_json::{Value, json};

use crate::{TYPO, classic, command, one_line, output_of, run};
use folder::Folder;

pub(crate) const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

#[test]
fn every_layout_reads_back_with_its_duplicates() {
    let lines = one_line(TYPO) + &one_line(&classic()) + &".".repeat(81) + "\n";
    for layout in ["rows", "spaced", "grid", "line", "csv", "json", "markdown"] {
        let converted = run(&format!("convert --to {layout}"), lines.as_str());
        assert_eq!((converted.status, converted.stderr.as_str()), (0, ""));
        assert_eq!(run("convert --to line", converted.stdout).stdout, lines);
    }
    assert_eq!(run("convert --to json", TYPO).json()[0][1], json!([6, 0, 0, 1, 9, 5, 0, 0, 0]));
}

#[test]
fn a_malformed_board_is_reported_and_the_others_are_converted() {
    let output = run("convert --to line", format!("{}\n{TYPO}", &TYPO[10..]));
    assert_eq!((output.status, output.stdout), (1, one_line(TYPO)));
    assert_eq!(output.stderr, "-:8:1: error[row-count]: The board has 8 rows, expected 9\n");
}

#[test]
fn solve_keeps_the_order_of_its_input() {
    let impossible = one_line(&classic().replacen("53.", "531", 1));
    let output = run("solve", (one_line(&classic()) + &impossible).repeat(1500));
    assert_eq!(
        output.stdout,
        format!("{SOLUTION} unique\n{} none\n", impossible.trim()).repeat(1500)
    );
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));

    let output = run("solve", ".".repeat(81)).stdout;
    assert!(
        output.ends_with(" multiple\n")
            && !output.contains('.')
            && output[..81].parse::<sudoku_lsp::Board>().unwrap().is_valid()
    );
}

#[test]
fn clashing_clues_are_reported_and_not_solved() {
    let output = run("solve", TYPO);
    assert_eq!((output.status, output.stdout), (1, format!("{} none\n", one_line(TYPO).trim())));
    assert!(output.stderr.contains("Duplicate 8: also at r4c1 (column 1)"));
}

#[test]
fn explain_places_every_digit_and_rates_the_puzzle() {
    let path = &run("explain --format json", classic()).json()[0];
    assert_eq!(
        (&path["solved"], &path["rating"], &path["difficulty"]),
        (&true.into(), &1.2.into(), &"easy".into())
    );
    let mut board = one_line(&classic()).trim().as_bytes().to_vec();
    for step in path["steps"].as_array().unwrap() {
        let (name, digit) = (
            step["place"][0]["cell"].as_str().unwrap(),
            step["place"][0]["digit"].as_u64().unwrap(),
        );
        assert!(
            step["text"].as_str().unwrap().contains(name)
                && step["technique"].is_string()
                && step["eliminate"].is_array()
        );
        board[usize::from((name.as_bytes()[1] - b'1') * 9 + name.as_bytes()[3] - b'1')] =
            b'0' + digit as u8;
    }
    assert_eq!(board, SOLUTION.as_bytes());

    let text = run("explain", format!("Monday\n{}{}", classic(), ".".repeat(81))).stdout;
    assert!(
        text.starts_with("Board 1 (Monday): easy, rating 1.2\n  1. [hidden single] In box "),
        "{text}"
    );
    assert!(text.ends_with(
        "Solved.\n\nBoard 2: not explained, because the board has more than one solution.\n"
    ));
}

#[test]
fn a_board_that_is_left_out_can_be_silenced() {
    for command in ["convert --to line", "solve", "explain --format json", "rate"] {
        let output = run(command, format!("# sudoku: ignore\n{}\n{}", &TYPO[10..], classic()));
        assert_eq!((output.status, output.stderr.as_str()), (0, ""));
        assert_eq!(output.stdout.lines().count(), 1);
    }
}

#[test]
fn several_paths_are_read_in_turn_and_named() {
    let (puzzle, open) = (one_line(&classic()).trim().to_owned(), ".".repeat(81));
    let folder =
        Folder::with(&[("b.txt", &format!("\n# Mon\tday\n{}", classic())), ("a.txt", &open)]);
    let printed = |command: &str| folder.run(&format!("{command} b.txt a.txt"));
    assert_eq!(printed("convert --to line").stdout, format!("{puzzle}\n{open}\n"));
    assert!(printed("solve").stdout.starts_with(&format!("{SOLUTION} unique\n")));
    assert_eq!(
        printed("rate").stdout,
        format!("{puzzle}\t1.2\teasy\tb.txt:3\tMon\\tday\n{open}\t-\tunrated\ta.txt:1\t\n")
    );
    assert!(printed("explain").stdout.contains("\n\na.txt:1: Board 1: not explained"));
    let fields = |board: &Value| json!(["path", "line", "title", "puzzle"].map(|key| &board[key]));
    assert_eq!(
        printed("explain --format json").json().iter().map(fields).collect::<Vec<_>>(),
        [json!(["b.txt", 3, "Mon\tday", puzzle]), json!(["a.txt", 1, null, open])]
    );
}

const JIGSAW: &str = "# sudoku: jigsaw\n1..4\n.4..\n..2.\n....\n\nAAAB\nCABB\nCCDB\nCDDD\n";

#[test]
fn convert_keeps_the_rules_or_says_that_it_cannot() {
    let text = format!("{JIGSAW}\n# sudoku: diagonal\n{}\n{}", classic(), classic());
    for layout in ["rows", "spaced", "grid", "line", "markdown"] {
        let converted = run(&format!("convert --to {layout}"), text.as_str());
        assert_eq!((converted.status, converted.stderr.as_str()), (0, ""));
        assert_eq!(run("convert --to rows", converted.stdout).stdout, text, "{layout}");
    }
    let numbered = JIGSAW.replace('A', "7").replace('B', "2").replace('C', "5").replace('D', "1");
    assert_eq!(run("convert --to rows", numbered.as_str()).stdout, numbered);
    let output = run("convert --to csv --rules diagonal", one_line(&classic()).repeat(2));
    assert_eq!(
        (output.status, output.stderr.as_str()),
        (0, "warning: -:1: CSV has no comments, so boards lose their rules (diagonal)\n")
    );
}

/// A full 16x16 board in rows, with `name` for each digit from 0 and the first cell empty.
fn sixteen(name: fn(usize) -> String) -> String {
    let cell = |row: usize, column| match (row, column) {
        (0, 0) => ".".to_owned(),
        _ => name((row * 4 + row / 4 + column) % 16),
    };
    let row = |row| (0..16).map(|column| cell(row, column)).collect::<Vec<_>>().join(" ");
    (0..16).map(|index| row(index) + "\n").collect()
}

#[test]
fn other_sizes_keep_their_own_symbols() {
    let (numbers, hex) =
        (sixteen(|digit| (digit + 1).to_string()), sixteen(|digit| format!("{digit:X}")));
    let solved = numbers.replacen('.', "1", 1).replace('\n', " ");
    assert_eq!(run("solve", numbers.as_str()).stdout, format!("{solved}unique\n"));
    assert!(run("solve", hex.as_str()).stdout.starts_with("0123456789ABCDEF4567"));
    assert_eq!(
        run("convert --to json", hex.as_str()).stdout,
        run("convert --to json", numbers).stdout
    );

    let explained = &run("explain --format json", hex.as_str()).json()[0];
    assert_eq!(explained["steps"][0]["place"], json!([{"cell": "r1c1", "digit": 1}]));
    assert_eq!((&explained["solved"], &explained["difficulty"]), (&json!(true), &json!("easy")));
    assert!(run("rate", hex.as_str()).stdout.ends_with("\t-\teasy\t-:1\t\n"));
    let full = run("check", one_line(&hex.replacen('.', "F", 1).replace(' ', ""))).stdout;
    assert!(full.contains("Duplicate F") && full.contains("[F] 1  2  3 | 4"), "{full}");
}

#[test]
fn completions_offer_the_commands_and_their_values() {
    for shell in ["bash", "zsh", "fish"] {
        let script = output_of(command().args(["completions", shell])).stdout;
        assert!(["rate", "repeated-puzzle", "markdown"].iter().all(|word| script.contains(word)));
    }
}

#[test]
fn bad_arguments_give_status_two() {
    for arguments in [
        "convert --to pdf",
        "check --require luck",
        "check --enable luck",
        "solve --rules y",
        "frobnicate",
    ] {
        assert_eq!(run(arguments, "").status, 2);
    }
}
