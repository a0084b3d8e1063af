//! What stands around a board is no part of it, and does not hide it.

use fastrand::Rng;

use super::certainty::{WRITERS, codes, solution};
use super::*;
use crate::analysis::finding::Code;
use crate::board::Boxes;
use crate::testing::CLASSIC;

const PACKED: usize = 0;
const SPACED: usize = 1;
const FRAMED: usize = 4;
const CSV: usize = 6;

/// The cells of a valid board, with a digit in each row and each column.
fn puzzle(seed: u64, side: usize, empty: &str) -> Vec<String> {
    let rng = &mut Rng::with_seed(seed);
    let ranks = solution(rng, Boxes::usual(side).unwrap()).into_iter().enumerate();
    let mut cell = |(place, rank): (usize, usize)| match place % (side + 1) == 0 || rng.u8(..3) == 0
    {
        true => (rank + 1).to_string(),
        false => empty.to_owned(),
    };
    ranks.map(&mut cell).collect()
}

fn written(writer: usize, cells: &[String]) -> String {
    WRITERS[writer].write(cells, Boxes::usual(cells.len().isqrt()).unwrap())
}

#[track_caller]
fn assert_read(text: &str, boards: &[Vec<String>]) {
    let cells = |grid: &Grid| {
        grid.text.cells().map(|(_, row, it)| row.text_of(it).to_owned()).collect_vec()
    };
    assert_eq!(grids(text).iter().map(cells).collect_vec(), boards, "\n{text}");
    assert_eq!(codes(text, Options::default()), [], "\n{text}");
}

#[test]
fn blank_rows_and_titles_part_the_boards_of_a_sheet() {
    for (side, seed) in [4, 6, 9, 12].into_iter().cartesian_product(0..8) {
        let boards = (0..4).map(|index| puzzle(seed * 4 + index, side, "")).collect_vec();
        let blank = ",".repeat(side - 1) + "\n";
        let title = format!("Puzzle 2{blank}");
        for joint in [&blank, &blank.repeat(2), &title, &format!("{blank}{title}{blank}")] {
            assert_read(&boards.iter().map(|cells| written(CSV, cells)).join(joint), &boards);
        }
    }
}

#[test]
fn a_sheet_may_have_a_blank_row_and_column_before_its_board() {
    for side in [4, 6, 9, 12, 16] {
        let cells = puzzle(1, side, "");
        let rows = written(CSV, &cells).lines().map(|row| format!(",{row}")).join("\n");
        assert_read(&format!("{}\n{rows}", ",".repeat(side)), &[cells]);
    }
}

#[test]
fn an_empty_first_row_stays_above_a_blank_one() {
    let rows = ",,,\n1,,2,\n,1,,3\n4,,,\n,,,\nSolution,,,";
    assert!(matches!(&grids(rows)[..], [grid] if grid.text.first_row().line == 0));
    assert_eq!(codes(rows, Options::default()), []);
}

#[test]
fn a_short_line_or_a_date_beside_a_whole_board_is_no_row() {
    let boards = [4, 6, 9].into_iter().cartesian_product([PACKED, SPACED, CSV]);
    // These lines are as long as the rows of a packed 4x4.
    for (side, writer) in boards.filter(|&it| it != (4, PACKED)) {
        let cells = puzzle(1, side, if writer == CSV { "" } else { "." });
        let board = written(writer, &cells);
        for line in ["p. 34", "...", "?", "100%", "Q1.", "6 x 6", "12/03/2024 08:15"] {
            assert_read(&format!("{line}\n{board}"), std::slice::from_ref(&cells));
            assert_read(&format!("{board}{line}"), std::slice::from_ref(&cells));
        }
    }
}

#[test]
fn a_date_is_no_row_of_a_board_that_is_as_wide_or_lacks_one() {
    for date in ["2024-03-01", "01.03.2024"] {
        let rows = written(PACKED, &puzzle(1, 9, ".")).lines().skip(1).join("\n");
        assert_eq!(codes(&format!("{date}\n{rows}"), Options::default()), [Code::RowCount]);
        let cells = puzzle(1, 10, "0").iter().map(|it| it.replace("10", "A")).collect_vec();
        assert_read(&format!("{date}\n{}", written(PACKED, &cells)), &[cells]);
    }
}

#[test]
fn a_first_row_that_is_being_typed_is_no_heading() {
    let rest = written(PACKED, &puzzle(1, 9, ".")).lines().skip(1).join("\n");
    for start in [".....", "5..3.", "77..7"] {
        let found = findings(&format!("{start}\n{rest}"), Options::default());
        assert_eq!((found[0].span.line, found[0].code), (0, Code::RowLength), "{start}");
    }
}

#[test]
fn a_forum_post_keeps_its_byline_and_its_tags_out_of_the_board() {
    let post = |rows: &[String]| {
        format!("by guest » Tue Mar 12, 2024 3:14 pm\n[code]{}[/code]", rows.join("\n"))
    };
    let rows = |cells: &[String]| {
        let lines = written(FRAMED, cells);
        let lines = lines.lines().filter(|line| line.starts_with('|'));
        lines.map(|line| line.trim_matches(['|', ' ']).to_owned()).collect_vec()
    };
    let small = puzzle(1, 6, ".");
    assert_read(&post(&rows(&small)), &[small]);
    let mut rows = rows(&puzzle(1, 9, "."));
    assert_eq!(codes(&post(&rows[..8]), Options::default()), [Code::RowCount]);
    rows[0].pop();
    assert_eq!(codes(&post(&rows), Options::default()), [Code::RowLength]);
}

#[test]
fn an_underline_is_no_empty_row_of_a_spaced_board() {
    let rows = written(SPACED, &puzzle(1, 9, "-")).lines().take(8).join("\n");
    assert_eq!(codes(&format!("Monday\n---------\n{rows}"), Options::default()), [Code::RowCount]);
}

#[test]
fn labels_may_count_down() {
    let cells = puzzle(1, 9, ".");
    let rows = written(SPACED, &cells);
    let rows = rows.lines().zip((1..=9).rev()).map(|(row, label)| format!("{label}  {row}\n"));
    assert_read(&(rows.collect::<String>() + "   a b c d e f g h i"), &[cells]);
}

#[test]
fn a_first_column_that_counts_is_no_labels_before_commas_at_the_ends_of_the_rows() {
    let digits =
        "872134596931576842456298713528743169613829475794615238145362987269487351387951624";
    let cells = digits.chars().map(String::from).collect_vec();
    assert_read(&written(CSV, &cells).replace('\n', ",\n"), &[cells]);
}

#[test]
fn a_column_of_counts_gets_one_warning() {
    let rows = written(SPACED, &puzzle(1, 9, "."));
    let counted = rows.lines().map(|row| format!("{row}  ({})", 9 - row.matches('.').count()));
    assert_eq!(codes(&{ counted }.join("\n"), Options::default()), [Code::UnreadBoard]);
}

#[test]
fn text_that_is_passed_over_takes_no_board_with_it() {
    let typo = CLASSIC.trim_end().replacen('3', "5", 1);
    let after_junk = format!("{}{typo}", "12@45$78=\n".repeat(4));
    assert!(codes(&after_junk, Options::default()).contains(&Code::DuplicateDigit));
    let after_damage = format!("{}\n{typo}", CLASSIC.trim_end().replacen('6', "@", 3));
    assert_eq!(codes(&after_damage, host()), [Code::DuplicateDigit]);
}

#[test]
fn a_table_is_weighed_once_though_its_rows_have_gaps_or_differ_a_little() {
    let row = |index: usize| (0..20 + index % 2).map(|column| 30 + index + column).join(",");
    for gap in ["\n", "\n\n", "\n-----\n"] {
        let text = (0..20).map(|index| row(index) + gap).join("");
        let read = blocks(&text, Options::default());
        assert!(read.len() <= 2 && grids(&text).is_empty(), "{} blocks in\n{text}", read.len());
    }
}

#[test]
fn a_title_with_commas_is_no_header_of_a_framed_board() {
    let mut cells = puzzle(1, 4, ".");
    cells[1] = cells[0].clone();
    let rows = written(FRAMED, &cells);
    let text = format!("Level: easy, set by: me, date: today\n{rows}");
    assert_eq!(codes(&text, Options::default()), [Code::DuplicateDigit]);
}

#[test]
fn a_heading_that_names_a_rule_makes_no_board_of_a_table() {
    let table = "|easy|fair|hard|evil|\n|-|-|-|-|\n|1|2|2|4|\n|1|3|3|4|\n|2|2|1|1|\n|4|4|1|3|";
    assert_eq!(codes(&format!("## Sudoku: Jigsaw\n\n{table}"), host()), []);
}

#[test]
fn two_zeros_typed_over_dots_are_empty_cells() {
    let text = CLASSIC.replace('9', ".").replacen('.', "0", 2);
    assert_eq!((grids(&text).len(), codes(&text, Options::default())), (1, vec![]));
}

#[test]
fn a_declared_map_may_start_with_a_row_of_all_regions() {
    check(
        "
# sudoku: jigsaw
1...
.2..
..3.
...4
=> 4x4, 4 digits jigsaw

ABCD
ABCD
ABCD
ABCD
",
    );
}

#[test]
fn one_line_jigsaws_and_their_maps_are_no_rows_of_a_large_board() {
    let text = "1.....2....3.... # sudoku: jigsaw\n\nAAABCABBCCDBCDDD\n\n".repeat(12);
    assert_eq!((grids(&text).len(), codes(&text, Options::default())), (12, vec![]));
}

#[test]
fn the_empty_header_of_the_next_table_is_no_row_but_an_empty_row_below_a_border_is() {
    let (header, empty) = ("|   |   |   |   |\n|---|---|---|---|\n", "|   |   |   |   |\n");
    let rows = "| 1 |   |   |   |\n|   |   | 2 |   |\n|   | 2 |   | 4 |\n";
    let first_row = |text: String| grids(&text)[0].text.first_row().line;
    assert_eq!(first_row(format!("{header}{empty}{rows}\n{header}")), 2);
    assert_eq!(
        first_row(format!(
            "| 1 | 2 | 3 | 4 |\n|---|---|---|---|\n{rows}|---|---|---|---|\n{empty}"
        )),
        2
    );
}

#[test]
fn asking_for_pairs_changes_no_board() {
    let boards = format!("{CLASSIC}\n{}\n\nNext\n{CLASSIC}", crate::testing::SOLVED).repeat(9);
    let read = |options: Options| {
        let all = blocks(&boards, options).into_iter().flat_map(|block| block.grids().to_vec());
        all.map(|grid| (grid.text.lines(), grid.puzzle)).collect_vec()
    };
    assert_eq!(read(crate::testing::comparing()), read(Options::default()));
}

#[test]
fn a_number_with_as_many_digits_as_a_spaced_row_has_cells_is_a_title() {
    for (side, title) in [(4, "2024"), (4, "10/12"), (4, "1/2/24"), (4, "1.10"), (8, "20240303")] {
        let cells = puzzle(1, side, ".");
        assert_read(&format!("{title}\n{}", written(SPACED, &cells)), &[cells]);
    }
}

#[test]
fn rows_that_are_labelled_in_a_word_keep_their_messages() {
    let rows = CLASSIC.replacen("6..195...", "6..195..", 1);
    let labelled = rows.lines().zip(1..).map(|(row, number)| format!("Row {number}: {row}"));
    assert_eq!(codes(&{ labelled }.join("\n"), Options::default()), [Code::RowLength]);
}

#[test]
fn no_part_of_a_board_with_many_slips_and_repeats_is_taken_for_another() {
    let mut rows = ["1 5 3 4 6 7 8 9 2"; 9];
    [1, 4, 7].into_iter().for_each(|row| rows[row] = "6 7 4 9 3 2 1 5");
    assert_eq!(codes(&rows.join("\n"), Options::default()), [Code::UnreadBoard]);
}

#[test]
fn a_zero_among_the_dots_of_the_first_rows_is_an_empty_cell() {
    for count in 1..9 {
        let rows = CLASSIC.replacen('.', "0", 1).lines().take(count).join("\n");
        assert_eq!(codes(&rows, Options::default()), [Code::RowCount], "\n{rows}");
    }
}

#[test]
fn a_short_board_in_a_quotation_takes_no_rows_from_the_next() {
    let board = written(FRAMED, &puzzle(1, 9, "."));
    let short = board.lines().take(11).join("\n");
    let text = format!("{short}\n\n{board}").lines().map(|line| format!("> {line}")).join("\n");
    assert_eq!(codes(&text, Options::default()), [Code::RowCount], "\n{text}");
}

#[test]
fn nine_dashes_part_the_bands_of_full_boards_that_touch() {
    let cells = crate::testing::SOLVED.chars().map(String::from).collect_vec();
    let bands = cells.chunks(27).map(|band| band.chunks(9).map(<[String]>::concat).join("\n"));
    let board = { bands }.join("\n---------\n") + "\n";
    assert_read(&board.repeat(3), &vec![cells; 3]);
}
