use insta::assert_snapshot;

use super::*;

/// The lines that have findings, with carets under them.
fn underlined(document: &Document, found: Vec<Finding>) -> String {
    let lines = found.iter().map(|finding| {
        let (span, line) = (finding.span, document.text().line(finding.span.line).unwrap());
        let carets = "^".repeat(line[span.bytes()].chars().count());
        format!(
            "{line}\n{}{carets} {}: {}",
            " ".repeat(line[..span.start].chars().count()),
            finding.code.name(),
            finding.message
        )
    });
    lines.collect_vec().join("\n")
}

fn check(text: &str, require: Require) -> String {
    let mut document = Document::new(text);
    let shortfalls =
        refresh_warnings(&mut document, require, 1000, &Shortfalls::new(), NEVER, NEVER);
    underlined(&document, diagnostics(&document, 1000, &shortfalls))
}

#[test]
fn each_copy_names_the_others_and_the_rules() {
    assert_snapshot!(check(&starting_with("83..7...."), Require::Valid), @"
    83..7....
    ^ duplicate-digit: Duplicate 8: also at r4c1 (column 1) and r3c3 (box 1)
    .98....6.
      ^ duplicate-digit: Duplicate 8: also at r1c1 (box 1)
    8...6...3
    ^ duplicate-digit: Duplicate 8: also at r1c1 (column 1)
    ");
    assert_snapshot!(check(&starting_with("535.7...."), Require::Valid), @"
    535.7....
    ^ duplicate-digit: Duplicate 5: also at r1c3 (row 1, box 1)
    535.7....
      ^ duplicate-digit: Duplicate 5: also at r1c1 (row 1, box 1)
    ");
}

#[test]
fn a_half_typed_board_says_what_was_found_and_still_shows_duplicates() {
    assert_snapshot!(check("53l.7....\n6..195\n.98..a..6.\n5...6...3", Require::Valid), @"
    53l.7....
    ^ duplicate-digit: Duplicate 5: also at r4c1 (column 1)
    53l.7....
      ^ invalid-cell: Invalid cell 'l' at r1c3: expected a digit from 1 to 9 or an empty cell. It looks like 1
    6..195
    ^^^^^^ row-length: Row 2 has 6 cells, expected 9
    .98..a..6.
         ^ invalid-cell: Invalid cell 'a' in row 3: expected a digit from 1 to 9 or an empty cell
    5...6...3
    ^^^^^^^^^ row-count: The board has 4 rows, expected 9
    5...6...3
    ^ duplicate-digit: Duplicate 5: also at r1c1 (column 1)
    ");
}

#[test]
fn text_without_a_board_is_not_clean_but_an_empty_buffer_is() {
    assert_snapshot!(check("Dear reader,\nno puzzle today.", Require::Valid), @"
    Dear reader,
    ^^^^^^^^^^^^ no-board: No board found: expected nine rows of nine cells, or 81 cells on one line
    ");
    assert_eq!(check("", Require::Valid) + &check(" \n\n", Require::Valid), "");
}

#[test]
fn json_with_a_line_for_each_cell_is_checked() {
    let mut rows = [[0; 9]; 9];
    (rows[0][0], rows[8][0]) = (5, 5);
    let found = check(&serde_json::to_string_pretty(&rows).unwrap(), Require::Valid);
    assert_eq!(found.matches("Duplicate 5").count(), 2, "{found}");
}

#[test]
fn solvability_is_a_diagnostic_only_on_request() {
    let impossible = include_str!("../../../examples/no-solution.sudoku");
    assert_eq!(check(impossible, Require::Valid), "");
    let found = check(impossible, Require::Solvable);
    assert_eq!(found.matches("no-solution: No solution: r1c9 has no digit left").count(), 9);

    let open = "534..8912672195348198342567859..1423426853791713924856961537284287419635345286179";
    assert_eq!(check(open, Require::Solvable), "");
    assert_eq!(check(open, Require::Unique).matches("multiple-solutions").count(), 4);
    assert!(check(open, Require::Unique).contains("More than one solution: r1c4 can be 6 or 7"));
    assert_eq!(check(&format!("{open} # sudoku: ignore"), Require::Unique), "");
}

#[test]
fn shortfalls_go_by_the_board_s_own_size_symbols_and_rules() {
    assert_snapshot!(check("12..\n....\n..3.\n..4.", Require::Solvable).lines().nth(1).unwrap(), @"^ no-solution: No solution: r1c3 has no digit left, given the digits at r1c1, r1c2, r3c3 and r4c3");
    let open = "..34\n3412\n..43\n4321";
    assert!(check(open, Require::Unique).contains("r1c1 can be 1 or 2"));
    let impossible = format!("# sudoku: diagonal\n{CLASSIC}");
    assert!(check(&impossible, Require::Solvable).contains("no-solution"));
    // No 4x4 board keeps the rule of the king, so no clue is to blame.
    assert_snapshot!(check("# sudoku: anti-king\n1...\n....\n....\n....", Require::Solvable), @"
    1...
    ^^^^ no-solution: No solution: no board of this size can keep all these rules
    ");
}

#[test]
fn a_count_that_does_not_end_is_undecided_and_no_pass() {
    let document = Document::new(&format!("# sudoku: anti-knight\n1{}", ".".repeat(80)));
    let located = document.blocks_in(0..2).next().unwrap();
    let grid = &located.block.grids()[0];
    let shortfall = Shortfall::of(grid, Require::Solvable, &|| true);
    assert_eq!(findings_of(grid, shortfall).map(|it| it.code).collect_vec(), [Code::Undecided]);
}

#[test]
fn past_the_limit_the_last_edited_board_still_shows_and_the_rest_is_counted() {
    let mut document = Document::new(&format!("55{}\n", ".".repeat(79)).repeat(10));
    let lines = |document: &Document, limit| {
        diagnostics(document, limit, &Shortfalls::new())
            .iter()
            .map(|finding| finding.span.line)
            .collect_vec()
    };
    assert_eq!(lines(&document, 20).len(), 20);
    document.edit(Point { line: 8, byte: 0 }, Point { line: 8, byte: 2 }, "66");
    assert_eq!(lines(&document, 4), [0, 0, 8, 8, 1]);
    let last = diagnostics(&document, 19, &Shortfalls::new()).pop().unwrap();
    assert_eq!(
        (last.code, &last.message[..24]),
        (Code::TooManyProblems, "1 more problem not shown")
    );
}

#[test]
fn the_manual_has_a_section_for_each_code() {
    let codes = include_str!("../finding.rs")
        .lines()
        .filter_map(|line| line.trim().strip_prefix("Code::")?.split('"').nth(1));
    let sections = include_str!("../../../docs/diagnostics.md")
        .lines()
        .filter_map(|line| line.strip_prefix("## `")?.strip_suffix('`'));
    assert_eq!(codes.collect_vec(), sections.collect_vec());
}

#[test]
fn one_jigsaw_under_two_maps_has_the_names_of_each() {
    let jigsaw = |map: &str| format!("# sudoku: jigsaw\n2...\n....\n...2\n.1..\n\n{map}\n\n");
    let text = jigsaw("AAAB\nCABB\nCCDB\nCDDD") + &jigsaw("WWWX\nYWXX\nYYZX\nYZZZ");
    let found = check(&text, Require::Solvable);
    let regions = found.split("No solution: region ").skip(1).map(|rest| &rest[..1]);
    assert_eq!(regions.dedup().collect_vec(), ["C", "Y"]);
}
