//! `rate` at any size and as a data set, and `solve --count`.

use crate::commands::SOLUTION;
use crate::{TYPO, classic, command, one_line, output_of, run};

const SMALL: &str = "1.3..4.2..4343.1";

fn generate(arguments: &str) -> String {
    output_of(command().args(["generate", "--seed=2"]).args(arguments.split_whitespace())).stdout
}

#[test]
fn a_rating_that_is_absent_is_no_number_in_text() {
    let rated = run("rate", format!("{SMALL}\n\n1..4............\n")).stdout;
    assert_eq!(rated, format!("{SMALL}\t-\teasy\t-:1\t\n1..4............\t-\tunrated\t-:3\t\n"));
    assert!(run("explain", SMALL).stdout.starts_with("Board 1: easy\n"));
}

#[test]
fn json_has_the_solution_if_it_is_the_only_one() {
    let rated = run("rate --format json", format!("{}\n1..4............\n", classic())).json();
    assert_eq!((&rated[0]["solution"], &rated[1]["solution"]), (&SOLUTION.into(), &().into()));
}

#[test]
fn generated_puzzles_become_a_data_set_that_passes_every_check() {
    for kind in
        ["", "--size=4", "--size=16", "--size=6 --rules=jigsaw,diagonal", "--rules=anti-king"]
    {
        let set = run("rate --format csv", generate(&format!("--count=3 {kind}"))).stdout;
        assert!(set.starts_with("title,puzzle,solution,difficulty,rating,digits\n"));
        let flags =
            "--stdin-filename set.csv --require unique --enable wrong-solution,missing-solution";
        let checked = run(&format!("check {flags}"), set.as_str());
        assert!(
            checked.status == 0 && checked.stderr.contains("(3 pairs)"),
            "{set}{}",
            checked.stdout
        );
        assert_eq!(run("rate --format csv --stdin-filename set.csv", set.as_str()).stdout, set);
    }
}

#[test]
fn a_title_stays_text_in_a_spreadsheet() {
    let titles = ["=1+2", "+Extra", "-5 degrees", "@home", "#12", "a \"b\", c", "Monday"];
    let records =
        titles.map(|title| serde_json::json!({ "title": title, "puzzle": SMALL }).to_string());
    let set = run("rate --format csv --stdin-filename set.jsonl", records.join("\n")).stdout;
    let rest = format!(",{SMALL},1234341221434321,easy,,9");
    let fields: Vec<_> = set.lines().skip(1).map(|row| row.strip_suffix(&rest).unwrap()).collect();
    assert_eq!(
        fields,
        ["'=1+2", "'+Extra", "'-5 degrees", "'@home", "\"#12\"", "\"a \"\"b\"\", c\"", "Monday"]
    );
}

#[test]
fn solutions_are_counted_up_to_a_limit() {
    let empty = "....\n".repeat(4);
    for (board, limit, expected) in [
        (classic(), 1, "1"),
        (TYPO.to_owned(), 5, "0"),
        (".........\n".repeat(9), 1000, "1000+"),
        (empty.clone(), 288, "288"),
        (empty.clone(), 287, "287+"),
        (format!("# sudoku: diagonal\n{empty}"), 1000, "48"),
        (format!("# sudoku: killer\n{}", one_line(&classic())), 9, "unknown"),
    ] {
        let line = run(&format!("solve --count {limit}"), board).stdout;
        assert_eq!(line.split_whitespace().nth(1), Some(expected));
    }
    assert_eq!(run("solve --count 0", classic()).status, 2);
}

#[test]
fn a_count_is_not_read_back_as_a_cell() {
    let open = format!("{}\n", ["."; 16].join(" ")).repeat(16);
    for board in [generate("--size=16"), generate("--size=4"), generate(""), open] {
        let counted = run("solve --count 3", board).stdout;
        let again = run("solve --count 3", counted.as_str());
        let cells = |line: &str| line.trim_end().rsplit_once([' ', '\t']).unwrap().0.to_owned();
        assert_eq!((again.status, cells(&again.stdout)), (0, cells(&counted)));
        assert!(run("rate --format json", counted).json()[0]["title"].is_null());
    }
}
