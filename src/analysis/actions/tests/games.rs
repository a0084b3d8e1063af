//! Boards with known clues.

use super::*;
use crate::analysis::actions::first_of;
use crate::analysis::editing::{completions, type_over};
use crate::analysis::explain::{HoverStyle, hover};

fn line() -> String {
    CLASSIC.replace('\n', "")
}

/// The classic puzzle as a game, with `new` in the place of `old`.
pub(super) fn game(old: &str, new: &str) -> String {
    format!("# sudoku: clues {}\n{}", line(), CLASSIC.replacen(old, new, 1))
}

fn messages(text: &str) -> Vec<String> {
    findings(&Document::new(text))
        .into_iter()
        .map(|it| format!("{}: {}", it.code.name(), it.message))
        .collect()
}

fn hover_text(document: &Document, cursor: Point) -> String {
    hover(document, cursor, Require::Valid, HoverStyle::default(), &|| false).unwrap().text
}

#[test]
fn a_changed_clue_is_reported_and_restored_even_against_an_entry() {
    assert_eq!(
        messages(&game("53.", "13.")),
        ["changed-clue: Changed clue: r1c1 is 1, but its clue is 5"]
    );
    let restored = first_fix(&Document::new(&game("53.", ".35")));
    assert_eq!(restored, ("Restore the clue 5 at r1c1".into(), game("53.", "535")));
    let restored = first_fix(&Document::new(&game("53.", "35.")));
    assert_eq!(restored, ("Restore the clues at r1c1 and r1c2".into(), game("", "")));
    // The history has not seen it go.
    assert_eq!(first_fix(&Document::new(&game("53..7", "53.."))).1, game("", ""));
}

#[test]
fn a_comment_that_does_not_fit_is_an_error_and_other_words_are_a_title() {
    let with = |comment: &str| messages(&format!("{comment}\n{CLASSIC}"));
    let clues = format!("# sudoku: clues {}", line());
    assert_eq!(
        with(&clues[..clues.len() - 1]),
        ["invalid-rule: The clues have 80 cells, expected 81"]
    );
    assert!(with(&clues.replace("53..", "53.q"))[0].contains("The clue for r1c4"));
    assert!(messages(&format!("{CLASSIC}{clues}"))[0].contains("No board follows these clues"));
    for title in [
        "# sudoku: clues are bold.",
        "# Sudoku: Clues 24 (easy)",
        "# sudoku: clues",
        "# Sudoku: clues 17-24",
        "# sudoku: clues 30/81",
        "# sudoku: clues non-symmetric",
        "# sudoku: clues 1 to 9",
    ] {
        assert!(with(title).is_empty());
    }
    let changed = CLASSIC.replacen('5', "1", 1);
    for comment in [
        "<!-- sudoku: clues @ -->",
        "// Sudoku: Clues @",
        "# sudoku: clues @,,,",
        "/* sudoku: clues @ */",
    ] {
        let text = format!("{}\n{changed}", comment.replace('@', &line()));
        assert!(
            matches!(&messages(&text)[..], [only] if only.starts_with("changed-clue")),
            "{comment}"
        );
        assert_eq!(after(&text, "Unlock the clues").unwrap(), changed);
    }
    for (comment, left) in [
        ("# sudoku: clues @ 3 May", "# 3 May"),
        ("# sudoku: clues @ - easy", "# - easy"),
        ("# Monday # sudoku: clues @", "# Monday"),
        ("<!-- sudoku: clues @ (hard) -->", "<!-- (hard) -->"),
    ] {
        let text = format!("{}\n{changed}", comment.replace('@', &line()));
        assert_eq!(messages(&text).len(), 1, "{comment}");
        assert_eq!(after(&text, "Unlock the clues").unwrap(), format!("{left}\n{changed}"));
    }
    let beside = format!("{} # sudoku: clues {}", line().replacen("53.", "534", 1), line());
    assert_eq!(after(&beside, "Unlock").unwrap(), line().replacen("53.", "534", 1));
}

#[test]
fn the_clues_leave_the_rules_of_the_settings_alone() {
    let options = Options { rules: "diagonal".parse().unwrap(), ..Options::default() };
    let grid = grids(&Document::with_options(&game("", ""), options)).remove(0);
    assert!(!grid.clues.unwrap().rules().is_classic());
}

#[test]
fn of_two_clashing_digits_the_entry_is_to_blame() {
    let document = Document::new(&game("53.", "535"));
    let fixes = |cursor| {
        menu(&document, cursor)
            .into_iter()
            .filter(|it| it.fixes.is_some())
            .map(|it| it.title)
            .collect_vec()
    };
    assert_eq!(fixes(at(1, 0)), ["Clear r1c3 (wrong entry)"]);
    assert_eq!(fixes(at(1, 2))[..2], ["Clear r1c3 (wrong entry)", "Change r1c3 to 1"]);
    assert!(
        hover_text(&document, at(1, 0))
            .ends_with("It is a clue.\n\nGoing by the clues, the 5 at r1c3 is wrong.")
    );

    // So much is certain of any puzzle.
    let open = format!("# sudoku: clues 5{}\n5.51{}", ".".repeat(80), ".".repeat(77));
    assert_eq!(first_fix(&Document::new(&open)).0, "Clear r1c3 (wrong entry)");
}

#[test]
fn completion_and_on_type_formatting_leave_a_clue_alone() {
    let document = Document::new(&game("", ""));
    assert!(completions(&document, at(1, 0), &|| false).is_empty());
    let typed = |text: &str, cursor: Point| {
        let mut document = Document::new(text);
        document.edit(cursor, cursor, "4");
        let edits = type_over(&document, at(cursor.line, cursor.byte + 1), '4').unwrap();
        applied(&document, edits).text().to_string()
    };
    assert_eq!(typed(&game("", ""), at(1, 1)), game("", ""));
    assert_eq!(typed(&game("", ""), at(1, 2)), game("53.", "534"));
    let spaced = after(&written(Layout::Spaced, &classic()), "Start solving").unwrap();
    assert_eq!(typed(&spaced, at(1, 4)), spaced.replacen("5 3 .", "5 3 4", 1));
    // The number 14 would fit in the row.
    let large = format!("1{}\n{}", " .".repeat(14) + " 16", (". ".repeat(16) + "\n").repeat(15));
    let large = after(&large, "Start solving").unwrap();
    assert_eq!(typed(&large, at(1, 1)), large);
    let hodoku = line().replacen("53..", "53.+6", 1);
    assert_eq!(typed(&hodoku, at(0, 2)), line().replacen("53..", "53+4+6", 1));
}

#[test]
fn marks_that_only_the_comment_explains_go_with_it() {
    let spaced = written(Layout::Spaced, &classic());
    let marked = after(&spaced, "Start solving").unwrap().replacen("5 3 .", "5 3 .4", 1);
    assert!(messages(&marked).is_empty());
    assert_eq!(after(&marked, "Unlock the clues, and remove the pencil marks").unwrap(), spaced);

    let on_clue = marked.replacen("5 3 .4", "95 3 .", 1);
    assert_eq!(
        messages(&on_clue),
        ["changed-clue: Changed clue: r1c1 is in pencil, but its clue is 5"]
    );
    assert_eq!(after(&on_clue, "Unlock the clues").unwrap(), spaced);
}

#[test]
fn a_rewrite_keeps_the_clues_of_a_prefix_in_a_comment() {
    let hodoku = line().replacen("53.", "53+4", 1);
    assert_eq!(after(&hodoku, "packed rows").unwrap() + "\n", game("53.", "534"));
    assert_eq!(after(&hodoku, "JSON"), None);
}

#[test]
fn a_plus_that_parts_cells_or_rows_marks_no_entry() {
    for size in [1, 3, 9, 27] {
        for cells in [line(), SOLVED.to_owned()] {
            let text = cells.as_bytes().chunks(size).map(String::from_utf8_lossy).join("+");
            assert!(grids(&Document::new(&text))[0].clues.is_none(), "{text}");
        }
    }
}

#[test]
fn a_solution_is_held_against_the_clues_and_a_finished_game_is_none() {
    let options = comparing();
    let solved = written(Layout::Rows, &SOLVED.parse::<Board>().unwrap().into());
    let other = CLASSIC.replacen("53.", "13.", 1);
    for text in
        [game("53.", "531") + "\n" + &solved, format!("{other}\n{}", game(CLASSIC, &solved))]
    {
        assert_eq!(findings(&Document::with_options(&text, options)), []);
    }
}

#[test]
fn without_clues_a_well_filled_board_gets_a_preferred_fix_only_if_it_is_safe() {
    let (mut doubtful, rng) = (0, &mut Rng::with_seed(3));
    for _ in 0..60 {
        let (clues, solution) = some_puzzle(rng);
        let entered = shuffled_cells(rng)
            .into_iter()
            .filter(|&it| clues.get(it).is_none())
            .take(18)
            .collect_vec();
        let mut board = entered.iter().fold(clues, |board, &it| board.with(it, solution.get(it)));
        let others = board.candidates(entered[0]).without(solution.get(entered[0]).unwrap());
        let Some(wrong) = others.first() else { continue };
        board.set(entered[0], Some(wrong));
        let document = Document::new(&board.to_string());
        for action in menu(&document, at(0, 0)).into_iter().filter(|it| it.is_preferred) {
            let mended = grids(&applied(&document, action.edits)).remove(0).puzzle;
            assert_eq!(mended.only(Puzzle::from(clues).filled()), clues.into(), "{board}");
        }
        doubtful += usize::from(hover_text(&document, at(0, 0)).contains("Start solving"));
    }
    assert!(doubtful > 20);
}

#[test]
fn a_lost_row_changes_no_clue_and_a_changed_clue_has_no_solution() {
    let short = game("6..195...\n", "");
    assert!(messages(&short).iter().all(|message| !message.starts_with("changed-clue")));
    assert_eq!(after(&game(".98....6.", ".98....5."), "Fill in the solution"), None);
}

#[test]
fn a_saved_game_has_the_rules_of_its_puzzle_and_one_with_a_slip_is_not_locked() {
    let saved = |puzzle: &str| format!("[Puzzle]\n{puzzle}[Colours]\n{CLASSIC}[State]\n{CLASSIC}");
    let state = |text: &str| grids(&Document::new(text)).pop().unwrap();
    assert_eq!(state(&saved(CLASSIC)).clues, Some(classic()));
    let declared =
        state(&format!("# sudoku: anti-king\n{}", saved(&(".".repeat(9) + "\n").repeat(9))));
    assert!(declared.clues.is_some() && !declared.puzzle.rules().is_classic());
    for slip in [CLASSIC.replacen("53", "55", 1), CLASSIC.replacen("6..", "6.", 1)] {
        assert_eq!(state(&saved(&slip)).clues, None);
    }
    let sudocue = written(Layout::Spaced, &classic()).replacen("5 3 .", "5 3 u4", 1);
    assert_eq!(first_fix(&Document::new(&sudocue.replacen("5 3", "3 3", 1))).1, sudocue);
}

#[test]
fn the_comment_goes_above_labels_that_stand_apart_and_within_a_fence() {
    let rows = written(Layout::Spaced, &classic())
        .lines()
        .zip('A'..)
        .map(|(row, label)| format!("{label}  {row}"))
        .join("\n");
    let labelled = format!("   1 2 3 4 5 6 7 8 9\n\n{rows}");
    assert_eq!(messages(&after(&labelled, "Start solving").unwrap()), [""; 0]);

    let fenced = in_host(&format!("```\n{}```\n", game("", "")));
    assert!(titles(&fenced, at(2, 0)).contains(&"Fill in pencil marks".to_owned()));
}

#[test]
fn marks_outlast_the_last_prefix() {
    let marked = written(Layout::Spaced, &classic()).replacen("5 3 . .", "5 3 u1 26", 1);
    let cleared = after(&marked, "Clear r1c3").unwrap();
    assert_eq!(cleared, format!("# sudoku: clues {}\n{}", line(), marked.replace("u1", ".")));
}

#[test]
fn the_comment_stays_within_a_list_item() {
    let item =
        |text: &str| format!("1. Monday\n\n   ```sudoku\n   {}```\n", text.replace('\n', "\n   "));
    let document = in_host(&item(CLASSIC));
    let start = menu(&document, at(3, 3)).into_iter().find(|it| it.title == "Start solving");
    assert_eq!(applied(&document, start.unwrap().edits).text().to_string(), item(&game("", "")));
}

#[test]
fn an_action_that_is_refused_names_the_lock() {
    let why = |kind, document: &Document| {
        first_of(kind, document, at(1, 0), &|| false).map(|it| it.title).unwrap_err()
    };
    let unfit = Document::new(&game("", "").replacen("53..", "53.", 1));
    assert!(why(ActionKind::Hint, &unfit).contains("does not fit its clues"));
    let saved = Document::new(&format!("[Puzzle]\n{CLASSIC}[State]\n{CLASSIC}"));
    assert!(why(ActionKind::Hint, &saved).contains("[State]"));

    let mut emptied = Document::new(&written(Layout::Spaced, &classic()).replacen('.', "u4", 1));
    emptied.edit(at(0, 4), at(0, 6), ".");
    assert!(why(ActionKind::Unlock, &emptied).contains("own notation"));
}
