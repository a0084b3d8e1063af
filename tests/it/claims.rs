//! The commands claim only what they have checked: of rules that they cannot check, and of games.

use crate::commands::SOLUTION;
use crate::{classic, one_line, run};

fn killer(cells: &str) -> String {
    format!("{} # sudoku: killer\n", cells.trim())
}

/// The classic example with these clues, and all but one cell filled in.
fn game(clues: &str) -> String {
    format!("# sudoku: clues {}\n{}.{}\n", clues.trim(), &SOLUTION[..3], &SOLUTION[4..])
}

#[test]
fn nothing_is_said_of_the_solutions_under_an_unchecked_rule() {
    let (blank, sound) = (killer(&".".repeat(81)), killer(&one_line(&classic())));
    let output =
        run("check --require unique --enable repeated-puzzle,equivalent-puzzle", blank.repeat(2));
    assert_eq!(
        (output.status, output.stderr.as_str()),
        (
            0,
            "Checked 2 boards in 1 file: no repeated digits. Nothing more is said of 2 boards, since killer is not checked.\n"
        )
    );
    let mixed = run("check --require unique", blank + &one_line(&classic())).stderr;
    assert!(mixed.ends_with("killer is not checked. The other 1: one solution each.\n"), "{mixed}");

    assert!(run("solve", sound.as_str()).stdout.ends_with("..79 unknown # sudoku: killer\n"));
    let rated = &run("rate --format json", sound.as_str()).json()[0];
    assert_eq!((&rated["difficulty"], &rated["solutions"]), (&"unrated".into(), &"unknown".into()));
    assert_eq!(
        run("explain", sound.as_str()).stdout,
        "Board 1: not explained, because killer is not checked.\n"
    );
    assert_eq!(run("convert --to sudokuwiki", sound.as_str()).status, 1);
    let page = run("convert --to html", sound.as_str());
    assert!(page.stdout.contains("<i>killer</i>") && page.stderr.is_empty());
    assert_eq!(
        run("check --format json", sound.replacen('5', "8", 1)).codes(),
        ["duplicate-digit"; 3]
    );
}

#[test]
fn no_puzzle_is_made_under_an_unchecked_rule() {
    let output = crate::output_of(crate::command().args(["generate", "--rules", "thermo"]));
    assert!(output.status == 2 && output.stderr.contains("thermo is not checked"));
}

#[test]
fn require_the_repeats_and_the_rating_go_by_the_clues_of_a_game() {
    let open = game(&format!("534{}", ".".repeat(78)));
    assert_eq!(
        run("check --require unique --format concise", open.as_str())
            .stdout
            .matches("multiple-solutions")
            .count(),
        1
    );
    assert_eq!(run("rate --format json", open.as_str()).json()[0]["solutions"], "multiple");
    assert!(run("explain", open.as_str()).stdout.contains("unrated, as its clues"));

    let puzzle = one_line(&classic());
    let both = format!("{puzzle}{}", game(&puzzle));
    assert_eq!(
        run("check --enable repeated-puzzle --format json", both.as_str()).codes(),
        ["repeated-puzzle"]
    );
    let rated = run("rate --format json", both.as_str()).json();
    for field in ["puzzle", "rating", "digits"] {
        assert_eq!(rated[0][field], rated[1][field], "{field}");
    }
    assert_eq!(run("explain --format json", both).json()[1]["rating"], rated[0]["rating"]);
}

#[test]
fn solve_points_to_the_entries_of_a_game_that_has_no_solution() {
    let puzzle = one_line(&classic());
    let game = format!("# sudoku: clues {puzzle}{}", puzzle.replacen('.', "1", 1));
    assert!(run("solve", game.as_str()).stderr.contains("add --puzzles"));
    assert_eq!(run("solve --puzzles", game).stdout, format!("{SOLUTION} unique\n"));
}

#[test]
fn a_saved_game_does_not_repeat_itself() {
    let saved = format!("[Puzzle]\n{}[State]\n{}", classic(), classic().replacen('.', "4", 1));
    assert_eq!(
        run("check --require unique --enable repeated-puzzle,equivalent-puzzle", saved).status,
        0
    );
}

#[test]
fn a_layout_that_cannot_hold_the_puzzle_is_refused() {
    let (jigsaw, diagonal) = (
        include_str!("../../examples/jigsaw.sudoku"),
        include_str!("../../examples/diagonal.sudoku"),
    );
    let game = game(&one_line(&classic()));
    for layout in ["csv", "json"] {
        let convert = |flags: &str, text: &str| run(&format!("convert --to {layout}{flags}"), text);
        for (text, advice) in
            [(jigsaw, "map of a jigsaw"), (diagonal, "--rules 'diagonal'"), (&game, "--puzzles")]
        {
            let output = convert("", text);
            assert_eq!((output.status, output.stdout.as_str()), (1, ""));
            assert!(output.stderr.contains(advice), "{}", output.stderr);
        }
        assert_eq!(convert(" --puzzles", &game).stdout, convert("", &classic()).stdout);
        assert_eq!(convert(" --rules diagonal", diagonal).status, 0);
    }
}
