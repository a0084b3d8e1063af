//! Data sets on the command line: the summary, one line for a fault, `--across-files` and `--puzzles`.

use serde_json::json;

use crate::commands::SOLUTION;
use crate::commands::folder::Folder;
use crate::{classic, one_line, run};

fn puzzle() -> String {
    one_line(&classic()).trim().to_owned()
}

/// Valid and full, but with 1 and 2 exchanged.
pub(crate) fn other_solution() -> String {
    SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2")
}

/// A different puzzle for each number.
fn numbered(number: usize) -> String {
    let cell =
        |(at, digit)| if at < 3 || at < 20 && number >> (at - 3) & 1 == 0 { '.' } else { digit };
    SOLUTION.char_indices().map(cell).collect()
}

fn object(puzzle: &str, solution: &str) -> String {
    format!("  {{\n    \"puzzle\": \"{puzzle}\",\n    \"solution\": \"{solution}\"\n  }},\n")
}

#[test]
fn the_summary_counts_the_pairs_and_without_any_claims_nothing_of_solutions() {
    let summary = |flags: &str, text: String| run(&format!("check {flags}"), text).stderr;
    assert_eq!(
        summary("--enable wrong-solution", format!("{}\n{}", numbered(1), numbered(2))),
        "Checked 2 boards in 1 file (0 pairs): no repeated digits.\n"
    );
    assert_eq!(
        summary("--enable wrong-solution,missing-solution", object(&puzzle(), SOLUTION)),
        "Checked 2 boards in 1 file (1 pair): no repeated digits, no wrong solutions, no missing solutions.\n"
    );
    let ignored = format!("{},{SOLUTION} # sudoku: ignore\n{}", puzzle(), numbered(1));
    assert_eq!(
        summary("--enable wrong-solution", ignored),
        "Checked 3 boards in 1 file (0 pairs, 2 ignored): no repeated digits.\n"
    );
}

#[test]
fn no_pair_is_lost_between_the_pieces_of_a_large_file() {
    let forms: [fn(&str, &str) -> String; 2] =
        [object, |puzzle, solution| format!("{puzzle}\n{solution}\n")];
    for (form, line) in forms.into_iter().zip([4 * 7000 + 3, 2 * 7000 + 2]) {
        let solution = |number| if number == 7000 { other_solution() } else { SOLUTION.to_owned() };
        let text: String = (0..9000).map(|it| form(&numbered(it), &solution(it))).collect();
        let output = run("check --enable wrong-solution,missing-solution --format concise", text);
        assert!(output.stdout.starts_with(&format!("-:{line}:")), "{}", output.stdout);
        assert_eq!(output.stderr, "Checked 18000 boards in 1 file (9000 pairs): 1 problem.\n");
    }
}

#[test]
fn a_fault_in_a_pair_takes_one_line_where_no_board_is_shown() {
    let (puzzle, typo) = (puzzle(), SOLUTION.replacen('4', "9", 1));
    let wrong_clue = puzzle.replacen('5', "8", 1);
    let text = format!(
        "{puzzle},{}\n{puzzle},{typo}\n{wrong_clue},{SOLUTION}\n{puzzle},NaN\n",
        other_solution()
    );
    let check = |format: &str| {
        run(
            &format!("check --enable wrong-solution,missing-solution --format {format}"),
            text.as_str(),
        )
    };
    let output = check("concise");
    assert_eq!(
        output.stdout,
        "-:1:95: error[wrong-solution]: Wrong solution: r2c4 is 2, but the puzzle's clue is 1 (4 more cells marked)\n\
         -:2:85: error[duplicate-digit]: Duplicate 9: also at r1c7 (row 1), r4c3 (column 3) and r3c2 (box 1) (3 more cells marked)\n\
         -:3:1: error[wrong-solution]: Wrong clue: r1c1 is 8, but the solution has 5 (2 more cells marked)\n\
         -:4:1: warning[missing-solution]: Missing solution: none was found beside this puzzle or below it\n"
    );
    assert_eq!(output.stderr, "Checked 7 boards in 1 file (3 pairs): 4 problems.\n");
    assert_eq!(check("github").stdout.lines().count(), 4);
    assert_eq!(check("json").json().len(), 14);
}

#[test]
fn a_repeat_across_files_names_both_places() {
    let list =
        |numbers: &[usize]| -> String { numbers.iter().map(|&it| numbered(it) + "\n").collect() };
    let folder = Folder::with(&[
        ("a.sdm", &list(&[1, 2])),
        ("b.sdm", &list(&[3, 4])),
        ("c.sdm", &list(&[4, 5, 5, 2])),
    ]);
    let output = folder.run("check --across-files --format concise . a.sdm");
    let repeat = "warning[repeated-puzzle]: Repeated puzzle: it is the same as the one";
    assert_eq!(
        (output.stdout, output.status),
        (
            format!(
                "c.sdm:1:1: {repeat} at b.sdm:2\nc.sdm:3:1: {repeat} on line 2\nc.sdm:4:1: {repeat} at a.sdm:2\n"
            ),
            1
        )
    );
    let summary = |flag: &str| folder.run(&format!("check {flag} a.sdm b.sdm")).stderr;
    assert!(summary("--across-files").ends_with("no repeated puzzles.\n"));
    assert!(summary("--enable=repeated-puzzle").ends_with("no repeated puzzles within a file.\n"));
}

#[test]
fn only_puzzles_are_left_of_pairs_and_games() {
    let puzzle = puzzle();
    let played = classic().replacen("53.", "535", 1);
    let text = format!(
        "{puzzle},{}\n\n# sudoku: clues {puzzle}\n{played}\n[Puzzle]\n{}[State]\n{played}\n{puzzle}\n{SOLUTION}\n",
        &SOLUTION[1..],
        classic(),
    );
    let output = run("convert --to line --puzzles", text.as_str());
    assert_eq!((output.stdout, output.status), (format!("{puzzle}\n").repeat(4), 0));
    let output = run("solve --puzzles", text.as_str());
    assert_eq!((output.stdout, output.status), (format!("{SOLUTION} unique\n").repeat(4), 0));
    for command in ["explain", "rate"] {
        let boards = run(&format!("{command} --puzzles --format json"), text.as_str()).json();
        assert!(
            boards.len() == 4
                && boards.iter().all(|it| it["puzzle"] == puzzle && it["difficulty"] == "easy")
        );
    }
}

#[test]
fn ratings_in_json_have_the_record_s_id_however_far_its_header_is() {
    let empty = ".".repeat(81);
    let rows: String = (0..300).map(|id| format!("{},{SOLUTION},{id}\n", puzzle())).collect();
    let text = format!("puzzle,solution,id\n{rows}{empty},,last\n");
    let rated = run("rate --puzzles --format json", text).json();
    assert!(rated.iter().zip(0..300).all(|(board, id)| board["title"] == json!(id.to_string())));
    let expected = json!({
        "path": "-", "line": 302, "title": "last", "puzzle": empty,
        "rating": 0.0, "difficulty": "unrated", "digits": 0, "solutions": "multiple",
    });
    assert_eq!(rated[300], expected);
    assert_eq!((&rated[0]["digits"], &rated[0]["solutions"]), (&json!(30), &json!("unique")));
}
