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
# sudoku: diagonal whisper
                   ^^^^^^^ Unknown rule 'whisper': expected one of boxes, diagonal, windoku, disjoint, anti-knight, anti-king, jigsaw, killer, thermo, arrow, kropki, sandwich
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

const PUZZLE: &str = "1.....2..3.....4";

fn rules_under(comment: &str) -> String {
    let text = format!("{comment}\n{PUZZLE}");
    assert_eq!(findings(&text, Options::default()), [], "{comment}");
    Declaration::of(grids(&text)[0].puzzle.rules()).to_string()
}

#[test]
fn other_names_and_unchecked_rules_are_rules() {
    assert_eq!(rules_under("# sudoku: X"), "diagonal");
    assert_eq!(rules_under("# sudoku: hyper"), "windoku");
    assert_eq!(rules_under("# sudoku: diagonal (sudoku x)"), "diagonal");
    assert_eq!(rules_under("# sudoku: thermo, Killer, x"), "diagonal, killer, thermo");
    assert_eq!(rules_under("# sudoku: arrow kropki sandwich"), "arrow, kropki, sandwich");
    assert_eq!(rules_under("# sudoku: Sudoku X and killer + arrow"), "diagonal, killer, arrow");
    assert_eq!(rules_under("# sudoku: anti-king # sudoku: killer"), "anti-king, killer");
    let jigsaw = grids("# sudoku: irregular\n1...\n..2.\n...3\n....\n\nAAAB\nCABB\nCCDB\nCDDD");
    assert!(jigsaw[0].puzzle.rules().regions.is_some());
}

#[test]
fn everyday_words_near_a_rule_stay_titles() {
    for words in ["regular", "theme", "filler", "narrow", "x wing practice", "x-wing"] {
        assert_eq!(rules_under(&format!("# sudoku: {words}")), "", "{words}");
    }
    for title in ["# Sudoku X", "# sudoku diagonal ones are next", "# studio: diagonal"] {
        assert_eq!(rules_under(title), "", "{title}");
    }
}

#[test]
fn a_near_miss_of_the_keyword_is_read() {
    for keyword in [
        "sudoku :",
        "Sudoku\t:",
        "soduku:",
        "sudoko:",
        "sudoku-lsp:",
        "sudoku",
        "sudoku =",
        "sudoku：",
    ] {
        assert_eq!(rules_under(&format!("# {keyword} diagonal")), "diagonal", "{keyword}");
        assert!(grids(&format!("# {keyword} ignore\n{TYPO}"))[0].silenced, "{keyword}");
        assert!(
            grids(&format!("# {keyword} clues {PUZZLE}\n{PUZZLE}"))[0].clues.is_some(),
            "{keyword}"
        );
    }
}

#[test]
fn a_near_miss_of_the_word_clues_still_locks_the_game() {
    for word in ["clue ", "cleus ", "Clues: ", "clues=", "clues", "givens "] {
        let game = grids(&format!("# sudoku: {word}{PUZZLE}\n12....2..3.....4"));
        assert_eq!((game.len(), game[0].given().filled().len()), (1, 4), "{word}");
    }
}

#[test]
fn a_near_miss_of_another_word_is_reported() {
    for (word, meant) in [
        ("ignroe", "ignore"),
        ("kiler", "killer"),
        ("thermometer", "thermo"),
        ("x-sudoku", "x"),
        ("iregular", "irregular"),
    ] {
        let found = findings(&format!("# sudoku: {word}\n{PUZZLE}"), Options::default());
        assert_eq!(found[0].message, format!("Unknown rule '{word}': did you mean '{meant}'?"));
    }
}

#[test]
fn one_word_before_a_rule_makes_no_title() {
    for words in ["4x4 diagonal", "little killer", "variant=killer"] {
        let found = findings(&format!("# sudoku: {words}\n{PUZZLE}"), Options::default());
        assert!(found[0].message.starts_with("Unknown rule"), "{words}");
    }
}

#[test]
fn a_tab_ends_the_rules_unless_more_follow() {
    assert_eq!(rules_under("# sudoku: diagonal\t0.0\tunrated\ta.sudoku:2"), "diagonal");
    assert_eq!(rules_under("# sudoku:\tdiagonal\tanti-king\t0.0"), "diagonal, anti-king");
}

#[test]
fn a_comment_can_hold_the_regions() {
    let below =
        grids("# sudoku: jigsaw\n1...\n..2.\n...3\n....\n\nAAAB\nCABB\nCCDB\nCDDD").remove(0);
    for comment in
        ["jigsaw # sudoku: regions AAABCABBCCDBCDDD", "region A A A B C A B B C C D B C D D D"]
    {
        assert_eq!(grids(&format!("1.....2....3.... # sudoku: {comment}"))[0].puzzle, below.puzzle);
    }
    let found = findings("1.....2....3.... # sudoku: regions AAABCABBCCDBCDD", Options::default());
    assert_eq!(found[0].message, "This line of the region map has 15 cells, expected 16");
}
