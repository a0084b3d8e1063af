//! Comments that speak to the reader, and fences.

use super::*;

const TYPO: &str = "1 1 3 4\n3 4 0 2\n0 0 4 3\n4 3 2 0";

#[test]
fn only_the_word_ignore_silences_a_board() {
    let is_silenced = |comment: &str| grids(&format!("{comment}\n{TYPO}"))[0].silenced;
    for asks in [
        "# Sudoku: ignore",
        "// SUDOKU:IGNORE",
        "# sudoku: ignore the typo in row 1",
        "# wrong on purpose; sudoku: ignore it",
        "# noqa sudoku: ignore",
        "# sudoku: diagonal # sudoku: ignore",
        "> <!-- sudoku: ignore -->",
        "/* sudoku: ignore */",
    ] {
        assert!(is_silenced(asks), "{asks}");
    }
    for title in [
        "# sudoku: ignored by most solvers",
        "# Killer Sudoku: ignore the cages",
        "# Sudoku: Ignore the Clock",
    ] {
        assert!(!is_silenced(title), "{title}");
    }
}

#[test]
fn rules_hold_beside_a_remark_and_wherever_their_comment_stands() {
    let declared = |above: &str| {
        Declaration::of(grids(&format!("{above}\n{TYPO}"))[0].puzzle.rules()).to_string()
    };
    for above in [
        "# sudoku: diagonal (hard, 12 clues)",
        "# Sudoku: Diagonal - from Monday",
        "# sudoku: diagonal (one diagonal is full, small boxes)",
        "<!-- sudoku: diagonal — hard -->",
        "# sudoku: ignore, diagonal",
        "Monday # sudoku: diagonal",
        "> # sudoku: diagonal",
        "  /* sudoku: diagonal */",
        "-- sudoku: diagonal",
        "\"# sudoku: diagonal\",,,",
        "# sudoku: diagonal\n4x4 (2x2) puzzle",
    ] {
        assert_eq!(declared(above), "diagonal", "{above}");
    }
    assert_eq!(declared("# sudoku: diagonal [hard], anti-king"), "diagonal, anti-king");
    assert_eq!(declared("# sudoku: my diagonal puzzle"), "");
}

#[test]
fn a_declaration_is_never_dropped_without_a_word() {
    check("
# sudoku: diagonal killer
                   ^^^^^^ Unknown rule 'killer': expected one of boxes, diagonal, windoku, disjoint, anti-knight, anti-king, jigsaw
1.....2..3.....4
=> 4x4, 4 digits
# sudoku: diagonal (windoku)
                   ^^^^^^^^^ Unknown rule '(windoku)': did you mean 'windoku'?
1.....2..3.....4
=> 4x4, 4 digits
# sudoku: diagonal
53..7....  53..7....
^^^^^^^^^^^^^^^^^^^^ This looks like a board, but it could not be read as a square of digits and empty cells, so it was not checked. The rules that are declared for it hold for no other board
6..195...  6..195...

1.....2..3.....4
=> 4x4, 4 digits");
}

#[test]
fn a_rule_in_a_remark_and_a_sentence_in_a_hidden_comment_are_reported() {
    for (comment, options) in [
        ("# sudoku: diagonal (and anti-king)", Options::default()),
        ("<!-- sudoku: diagonal hard -->", host()),
    ] {
        let found = findings(&format!("{comment}\n1.....2..3.....4"), options);
        assert!(found[0].message.starts_with("Unknown rule"), "{comment}");
    }
}

#[test]
fn a_dash_within_a_rule_starts_no_remark() {
    let found = findings(&format!("# sudoku: anti - king\n{TYPO}"), Options::default());
    assert_eq!(found[0].message, "Unknown rule 'anti - king': did you mean 'anti-king'?");
}

#[test]
fn a_title_or_a_heading_in_markdown_may_start_with_a_rule() {
    assert_eq!(findings("# Sudoku: Jigsaw Fans Edition\n1.....2..3.....4", Options::default()), []);
    assert_eq!(findings("# Sudoku: Jigsaw puzzles explained\n1.....2..3.....4", host()), []);
}

#[test]
fn a_fence_is_known_in_a_quotation_in_a_list_and_in_any_case() {
    for (opener, indent) in [
        ("```Sudoku", ""),
        ("~~~~ sudoku title=\"x\"", ""),
        ("```{.sudoku}", ""),
        ("> ```sudoku", "> "),
        ("- ```sudoku", "  "),
        ("> 1. ~~~sudoku", ">    "),
    ] {
        let closer = if opener.contains('~') { "~~~~" } else { "```" };
        let lines = TYPO.lines().chain([closer]).map(|line| format!("{indent}{line}")).join("\n");
        let text = format!("{opener}\n{lines}\n\nA matrix\n{TYPO}");
        let found = findings(&text, host()).iter().map(|finding| finding.span.line).collect_vec();
        assert_eq!(found, [1, 1], "\n{text}");
    }
}

#[test]
fn a_fence_ends_with_its_quotation_and_is_no_title() {
    assert_eq!(findings(&format!("> ```sudoku\n\n{TYPO}"), host()), []);
    let text = format!("Monday\n~~~text\n{TYPO}\n~~~");
    assert_eq!(title(&TextLines::new(&text), &grids(&text)[0], 0).unwrap(), "Monday");
}
