use insta::assert_snapshot;

use super::*;
use crate::solve::general::samples::random_variant;
use crate::syntax::Layout;

fn in_style(markup: Markup) -> HoverStyle {
    HoverStyle { markup, follows_diagnostic: false, has_status: true }
}

fn hover_as(style: HoverStyle, fixture: &str) -> String {
    let (document, cursor) = with_cursor(fixture);
    hover(&document, cursor, Require::Valid, style, NEVER)
        .map_or("none".to_owned(), |hover| hover.text)
}

fn plain(fixture: &str) -> String {
    hover_as(in_style(Markup::Plain), fixture)
}

#[test]
fn hover_on_a_duplicate() {
    assert_snapshot!(hover_as(in_style(Markup::Markdown), &starting_with("$083..7....")), @"
    **The 8 at r1c1 repeats.** Column 1 has another at r4c1. Box 1 has another at r3c3. 1, 2 or 5 would fit here.

    If this is the only mistake, r1c1 is the typo: changing it to 5 leaves one solution.
    ");
    assert!(!plain(&starting_with("$083..7....")).contains(['*', '`']));
    assert!(plain(&starting_with("$055..7")).contains("Row 1 has another at r1c2"));
}

#[test]
fn a_hover_under_a_diagnostic_does_not_name_the_copies_again() {
    let under_diagnostic = |fixture: &str| {
        let style =
            HoverStyle { markup: Markup::Plain, follows_diagnostic: true, has_status: true };
        hover_as(style, fixture)
    };
    let board = starting_with("$083..7....");
    assert!(under_diagnostic(&board).starts_with("The 8 at r1c1 repeats. 1, 2 or 5 would fit"));
    assert!(!under_diagnostic(&starting_with("$055..7")).contains("r1c2"));
    assert!(under_diagnostic(&format!("# sudoku: ignore\n{board}")).contains("r4c1"));
}

/// The hover at each finding of the text.
fn hovers_of_findings(text: &str, style: HoverStyle) -> Vec<(Finding, String)> {
    let pairing = syntax::Pairing { checks_solutions: true, needs_solutions: true };
    let has_pair = text.contains(',');
    let options = syntax::Options { pairing: has_pair.then_some(pairing), ..Default::default() };
    let mut document = Document::unread(text, options, crate::testing::SAME_PUZZLES);
    document.read_on(NEVER);
    let shortfalls =
        refresh_warnings(&mut document, Require::Unique, 100, &Shortfalls::new(), NEVER, NEVER);
    let with_hover = |finding: Finding| {
        let found = hover(&document, finding.span.start_point(), Require::Unique, style, NEVER);
        let text = found.unwrap_or_else(|| panic!("no hover for {finding:?}")).text;
        (finding, text)
    };
    diagnostics(&document, 100, &shortfalls).into_iter().map(with_hover).collect()
}

#[test]
fn every_finding_has_a_hover_with_its_cause_and_its_remedy_and_none_says_either_twice() {
    let line = CLASSIC.replace('\n', "");
    let texts = [
        starting_with("53..7..."),
        starting_with("53l.7...."),
        starting_with("531.7...."),
        starting_with("........."),
        CLASSIC.replacen("....8..79\n", "", 1),
        line[1..].to_owned(),
        format!("{line}\n\n{line}"),
        format!("{line},{}\n{line},", SOLVED.replacen('5', ".", 1)),
        format!("# sudoku: diagonl\n{CLASSIC}"),
        format!("# sudoku: jigsaw\n{CLASSIC}"),
        format!("{CLASSIC}# sudoku: diagonal"),
        format!("# sudoku: clues {}\n{CLASSIC}", &line[1..]),
        format!("# sudoku: clues {line}\n{}", starting_with("13..7....")),
        CLASSIC.lines().map(|row| format!("{row}  {row}")).join("\n"),
        "1 2 3\n2 3 1\n3 1 2".to_owned(),
        "No board".to_owned(),
    ];
    let mut codes = std::collections::BTreeSet::new();
    for (text, follows_diagnostic) in texts.iter().cartesian_product([false, true]) {
        let style = HoverStyle { follows_diagnostic, ..HoverStyle::default() };
        for (finding, hover) in hovers_of_findings(text, style) {
            assert_eq!(
                hover.matches(&finding.message).count(),
                usize::from(!follows_diagnostic),
                "{hover}"
            );
            assert_eq!(hover.matches(finding.remedy).count(), 1, "{hover}");
            codes.insert(finding.code.name());
        }
    }
    assert_snapshot!(codes.iter().join(" "), @"board-length changed-clue invalid-cell invalid-rule missing-solution multiple-solutions no-board no-solution repeated-puzzle row-count row-length unread-board unsupported-size wrong-solution");
}

#[test]
fn a_finding_s_hover_is_given_anywhere_on_its_line_and_its_text_stays_text() {
    assert_snapshot!(plain(&in_layout(Layout::Grid, "| 5 3 .", "$0| 5 3")), @"
    Row 1 has 8 cells, expected 9.

    Add what is missing, or take out what is extra. The quick fixes name the likeliest place. Until then, the row is checked only against itself.
    ");
    let marked_up =
        hover_as(in_style(Markup::Markdown), &in_layout(Layout::Spaced, "3 .", "3 $0a*_b"));
    assert!(marked_up.starts_with(r"**Invalid cell 'a\*\_b' at r1c3"), "{marked_up}");
}

#[test]
fn a_hover_leaves_the_status_to_the_line_that_shows_it() {
    let hover = hover_as(HoverStyle::default(), &starting_with("53$0..7...."));
    assert_eq!(hover, "r1c3 is empty (box 1). Candidates: 1, 2, 4.\n\nHint: look at box 2.");
}

#[test]
fn of_many_copies_a_few_are_named_and_the_rest_counted() {
    let ones = "111111111\n".repeat(9);
    let first = crate::invariants::findings(&Document::new(&ones)).remove(0);
    assert_snapshot!(first.message, @"Duplicate 1: also at r1c2 (row 1, box 1), r1c3 (row 1, box 1), r1c4 (row 1) and 17 more");
    assert!(
        plain(&format!("$0{ones}")).contains("Row 1 has another at r1c2, r1c3, r1c4 and 5 more.")
    );
}

#[test]
fn the_copies_of_a_digit_take_in_its_pencil_marks() {
    let board =
        in_layout(Layout::Spaced, "5 3 . . 7 . . . .\n6 . .", "5 3 124 . $07 . . . .\n6 247 .7");
    let (document, cursor) =
        with_cursor(&format!("# sudoku: clues {}\n{board}", CLASSIC.replace('\n', "")));
    let spans = copies(&document, cursor).unwrap();
    assert_eq!(
        spans[..3],
        [(1, 10..11), (2, 4..5), (2, 7..8)].map(|(line, bytes)| syntax::Span::new(line, bytes))
    );
}

#[test]
fn only_a_board_that_is_not_written_in_rows_is_drawn() {
    assert!(!plain(&in_layout(Layout::Spaced, "5", "$08")).contains('['));
    let drawn = plain(&in_layout(Layout::Line, "5", "$08"));
    assert!(drawn.contains("[8] 3  . | .  7  . |") && drawn.contains(" .  9 [8]|"), "{drawn}");
}

#[test]
fn hover_on_other_cells_spoils_nothing() {
    assert_snapshot!(plain(&format!("# Monday\n{}", starting_with("53$0..7...."))), @"
    r1c3 is empty (box 1). Candidates: 1, 2, 4.

    Hint: look at box 2.

    Board 1 (Monday): 30 digits, one solution, easy. No duplicates.
    ");
    assert_snapshot!(plain(&starting_with("53..$07....")), @"
    7 at r1c5 (box 2).

    Hint: look at box 2.

    Board 1: 30 digits, one solution, easy. No duplicates.
    ");
}

#[test]
fn hover_is_about_the_cell_that_the_cursor_means() {
    assert!(plain(&in_layout(Layout::Grid, "5 3", "5$0 3")).starts_with("5 at r1c1"));
    assert_eq!(plain(&in_layout(Layout::Grid, "+--", "+$0--")), "none");
}

#[test]
fn hover_on_the_next_cell_gives_the_reasoning() {
    assert_snapshot!(plain(&starting_with("53..7$0....")), @"
    r1c6 is empty (box 2). Candidates: 2, 4, 6, 8.

    Hint (hidden single): In box 2, only r1c6 can hold 8.

    Board 1: 30 digits, one solution, easy. No duplicates.
    ");
}

#[test]
fn hover_anywhere_names_a_wrong_entry_that_repeats_nothing() {
    let (mut document, cursor) = with_cursor(&starting_with("53..7...$0."));
    for (byte, digit) in [(2, "1"), (3, "6")] {
        document.edit(Point { line: 0, byte }, Point { line: 0, byte: byte + 1 }, digit);
    }
    assert_snapshot!(hover(&document, cursor, Require::Valid, in_style(Markup::Plain), NEVER).unwrap().text, @"
    r1c9 is empty (box 3). Candidates: 2, 4, 8.

    No hint: the board has no solution. Going by your edits, the 1 at r1c3 is wrong.

    Board 1: 32 digits. No duplicates.
    ");
}

#[test]
fn a_board_that_has_no_hint_says_why() {
    assert!(plain(&starting_with("83$0..7....")).contains("No hint: the board has duplicates."));
    assert!(plain(&starting_with("53$01.7....")).contains("No hint: the board has no solution."));
    assert!(
        plain(&format!("$0{}", ".".repeat(81)))
            .contains("No hint: the board has more than one solution.")
    );
}

#[test]
fn hints_start_from_the_author_s_marks() {
    let marked = |first: &str| {
        in_layout(Layout::Spaced, "3 .", &format!("3 $0{first}")).replace('.', "123456789")
    };
    assert!(
        plain(&marked("12"))
            .contains("No hint: the pencil marks of r1c3 have lost the right digit.")
    );
    let (document, _) = with_cursor(&marked("49"));
    let located = document.blocks_in(0..1).next().unwrap();
    let steps = walkthrough(&located.block.grids()[0], NEVER).unwrap().steps;
    assert!(steps.iter().any(|step| step.text.contains("r1c3")));
    assert!(plain(&marked("49")).contains("r1c3 has pencil marks"));
}

/// An empty board in packed rows, with some symbols put in at a row and a column from 1.
fn sparse(rules: &str, side: usize, symbols: &[(usize, usize, &str)]) -> String {
    let mut rows = vec![vec!["."; side]; side];
    symbols.iter().for_each(|&(row, column, symbol)| rows[row - 1][column - 1] = symbol);
    format!("{rules}\n{}\n", rows.iter().map(|row| row.concat()).join("\n"))
}

#[test]
fn hover_speaks_of_the_board_s_own_rules_and_symbols() {
    let opening = |fixture: String| plain(&fixture).lines().next().unwrap().to_owned();
    let hovers = [
        sparse("# sudoku: diagonal", 9, &[(1, 9, "$04"), (5, 5, "4")]),
        sparse("# sudoku: diagonal, windoku", 9, &[(2, 2, "$0."), (9, 9, "1"), (4, 3, "2")]),
        sparse("# sudoku: anti-knight", 6, &[(2, 3, "$06"), (3, 5, "6")]),
        sparse("", 16, &[(1, 1, "$0G"), (4, 4, "G"), (1, 16, "1"), (16, 1, "A")]),
    ];
    assert_snapshot!(hovers.map(opening).join("\n"), @"
    The 4 at r1c9 repeats. The rising diagonal has another at r5c5. 1, 2, 3, 5, 6, 7, 8 or 9 would fit here.
    r2c2 is empty (box 1, the falling diagonal, windoku window 1). Candidates: 3, 4, 5, 6, 7, 8, 9.
    The 6 at r2c3 repeats. Another is a knight's move away, at r3c5 (anti-knight). 1, 2, 3, 4 or 5 would fit here.
    The G at r1c1 repeats. Box 1 has another at r4c4. 2, 3, 4, 5, 6, 7, 8, 9, B, C, D, E or F would fit here.
    ");
}

#[test]
fn a_drawing_has_the_board_s_boxes_and_the_width_of_its_digits() {
    use crate::board::{Digit, Place, PlaceSet, Plan, Puzzle, Rules};
    let corner = Place::at(0, 0);
    let puzzle =
        Puzzle::empty(Rules::new(Plan::usual(10))).with(corner, Some(Digit::from_index(9)));
    let drawn = syntax::drawing(&puzzle, Alphabet::Numbers, PlaceSet::default().with(corner));
    assert_snapshot!(drawn.lines().take(3).join("\n"), @"
    [10]  .   .   .   . |  .   .   .   .   .
      .   .   .   .   . |  .   .   .   .   .
    --------------------+--------------------
    ");
}

#[test]
fn under_a_diagnostic_a_one_line_board_is_drawn_only_around_the_cell() {
    let style = HoverStyle { markup: Markup::Plain, follows_diagnostic: true, has_status: true };
    let drawn = |old: &str, new: &str| {
        let hover = hover_as(style, &in_layout(Layout::Line, old, new));
        hover.rsplit("\n\n").next().unwrap().to_owned()
    };
    assert_snapshot!(drawn("53", "$083"), @"
    r1 [8] 3  . | .  7  . | .  .  .
    r3  .  9 [8]| .  .  . | .  6  .
    r4 [8] .  . | .  6  . | .  .  3
    ");
    assert!(!drawn("53..7", "$083..8").contains('['));
    assert_snapshot!(drawn("4..8.3", "4.$0.8.3"), @"
    r4  8  .  . | .  6  . | .  .  3
    r5  4  . [.]| 8  .  3 | .  .  1
    r6  7  .  . | .  2  . | .  .  6
    ");
}

#[test]
fn other_boards_are_explained_in_their_own_symbols_and_get_no_rating() {
    let rng = &mut Rng::with_seed(4);
    let letters = Alphabet::Characters { first: 'A', is_lower: false };
    let mut samples = std::collections::BTreeMap::new();
    for _ in 0..6 {
        let (puzzle, _) = random_variant(rng, 10);
        let document = Document::new(&with_rules(Layout::Spaced, &puzzle, letters));
        let located = document.blocks_in(0..2).find(|at| !at.block.grids().is_empty()).unwrap();
        let found = walkthrough(&located.block.grids()[0], NEVER).unwrap();
        assert!(found.assessment.unwrap().score.is_none());
        for step in found.steps {
            samples.entry(step.technique).or_insert(step.text);
        }
    }
    assert_snapshot!(samples.iter().map(|(name, text)| format!("{name}: {text}")).join("\n"));
}

#[test]
fn a_title_stays_text() {
    let hover = hover_as(
        in_style(Markup::Markdown),
        &format!("# a `[b](c)` <img> \x1b[31m d\n$0{CLASSIC}"),
    );
    assert!(hover.contains("Board 1 (`a '[b](c)' <img> \\u{1b}[31m d`):"), "{hover}");
}

#[test]
fn each_kind_of_step_reads_as_sentences() {
    let rng = &mut Rng::with_seed(3);
    let mut samples = std::collections::BTreeMap::new();
    for _ in 0..400 {
        let document = Document::new(&random_puzzle(rng).0.to_string());
        let located = document.blocks_in(0..1).next().unwrap();
        for step in walkthrough(&located.block.grids()[0], NEVER).unwrap().steps {
            samples.entry(step.technique).or_insert(step.text);
        }
    }
    let sentences =
        samples.into_iter().map(|(technique, text)| format!("{technique}: {text}")).join("\n");
    assert_snapshot!(sentences);
}

#[test]
fn copies_stay_on_their_board() {
    let (document, cursor) = with_cursor(&format!("{}\n{CLASSIC}", starting_with("$083..7....")));
    let places = |spans: Option<Vec<syntax::Span>>| {
        spans.unwrap().iter().map(|span| (span.line, span.start)).collect_vec()
    };
    assert_eq!(places(copies(&document, cursor)), [(0, 0), (2, 2), (3, 0), (4, 3), (6, 7), (8, 4)]);
    assert_eq!(places(other_copies(&document, cursor)), [(3, 0), (2, 2)]);
}
