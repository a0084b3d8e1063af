//! Boards and other text that are easily taken for each other, or for a board of another shape.

use fastrand::Rng;

use super::certainty::{FRAME, WRITERS, codes, solution};
use super::*;
use crate::analysis::finding::Code;
use crate::board::{Boxes, Digit, Place, Plan, Puzzle};

#[test]
fn a_table_of_three_columns_is_no_board_with_spaces_for_empty_cells() {
    for table in ["| 1 | 0 | 3 |\n| 5 | 8 | 1 |", &"| 4 | 8 | 8 |\n".repeat(9)] {
        assert!(grids(table).is_empty(), "\n{table}");
    }
}

#[test]
fn a_full_small_table_with_a_repeat_is_silent_in_a_host_file() {
    let table = "1 1 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";
    assert_eq!(codes(table, host()), []);
    assert_eq!(codes(table, Options::default()), [Code::DuplicateDigit]);
}

#[test]
fn headings_leave_a_large_board_whole() {
    let rng = &mut Rng::with_seed(1);
    let labels = (1..=25).map(|column| format!("| c{column} ")).join("") + "|";
    for (heading, side, writer) in [("2024-03-05", 10, 6), (&labels, 25, 10)] {
        let boxes = Boxes::usual(side).unwrap();
        let names = solution(rng, boxes).into_iter().map(|rank| char::from(b'A' + rank as u8));
        let board = WRITERS[writer].write(&names.map(String::from).collect_vec(), boxes);
        let text = format!("{heading}\n{board}");
        assert_eq!(codes(&text, Options::default()), [], "\n{text}");
        assert!(matches!(&grids(&text)[..], [grid] if grid.side() == side), "\n{text}");
    }
}

#[test]
fn the_places_of_a_few_digits_show_the_columns() {
    check(
        "
+---------+---------+
|         |         |
|         |         |
+---------+---------+
|         |     2   |
|   6     |   1     |
+---------+---------+
|   4   5 |         |
|         |       2 |
+---------+---------+
|         |   3 1   |
|   7     |         |
=> 8x8, 9 digits
+---------+---------+",
    );
}

#[test]
fn one_empty_cell_within_each_row_makes_no_decimals() {
    let ranks = solution(&mut Rng::with_seed(1), Boxes { rows: 3, columns: 3 });
    let mut cells = ranks.iter().map(|rank| (rank + 1).to_string()).collect_vec();
    (4..81).step_by(9).for_each(|place| cells[place] = ".".to_owned());
    cells[0] = cells[1].clone();
    let text = WRITERS[0].write(&cells, Boxes { rows: 3, columns: 3 });
    assert_eq!(codes(&text, Options::default()), [Code::DuplicateDigit], "\n{text}");
}

#[test]
fn a_damaged_board_among_words_is_reported_if_a_dot_ends_a_row() {
    let text = "DATA 315426\nDATA 42.315\nDATA 6.1542\nDATA 54263.\nDATA 15.2.3\nDATA 26.15";
    assert_eq!(codes(text, Options::default()), [Code::UnreadBoard]);
}

#[test]
fn a_flat_list_may_break_after_any_number_of_cells() {
    for side in [4, 6, 8, 9, 12, 16] {
        let ranks = solution(&mut Rng::with_seed(1), Boxes::usual(side).unwrap());
        for width in 1..=side + 3 {
            let line = |ranks: &[usize]| ranks.iter().map(|rank| rank + 1).join(", ");
            let text = format!("[\n{}\n]", ranks.chunks(width).map(line).join(",\n"));
            let is_read = matches!(&grids(&text)[..], [grid] if grid.puzzle.is_full());
            assert!(is_read || ranks.len() > width * (WINDOW - 2), "\n{text}");
        }
    }
}

#[test]
fn a_sparse_board_may_have_an_empty_symbol_of_its_own() {
    let mut cells = vec!["o".to_owned(); 81];
    (1..=4).for_each(|digit| cells[digit * 13] = digit.to_string());
    let text = WRITERS[1].write(&cells, Boxes { rows: 3, columns: 3 });
    assert!(matches!(&grids(&text)[..], [grid] if grid.puzzle.filled().len() == 4), "\n{text}");
    assert_eq!(codes(&text, Options::default()), []);
}

#[test]
fn a_half_typed_row_is_the_one_problem_of_a_board_in_large_numbers() {
    let boxes = Boxes { rows: 4, columns: 4 };
    let names = solution(&mut Rng::with_seed(1), boxes).into_iter().map(|rank| rank + 1);
    let whole = WRITERS[1].write(&names.map(|name| name.to_string()).collect_vec(), boxes);
    for (row, length) in [5, 15].into_iter().cartesian_product(1..16) {
        let mut lines = whole.lines().map(str::to_owned).collect_vec();
        lines[row] = lines[row].split(' ').take(length).join(" ");
        let text = lines.join("\n");
        assert_eq!(codes(&text, Options::default()), [Code::RowLength], "\n{text}");
    }
}

#[test]
fn everyday_lines_beside_a_board_get_no_finding() {
    let solved = solution(&mut Rng::with_seed(1), Boxes { rows: 3, columns: 3 });
    for line in [
        "Posted on Fri Jan 26, 2018 7:45 am".to_owned(),
        "Date: Mon, 12 Feb 2018 21:37:45 -0600 (CST)".to_owned(),
        "Fill in 1 2 3 4 5 6 7 8 9 without a repeat.".to_owned(),
        format!("Preface {} 7", ".".repeat(70)),
        format!("The answer is {}.", solved.iter().map(|rank| rank + 1).join("")),
    ] {
        let text = format!("{line}\nTry this\n{}", crate::testing::CLASSIC);
        assert_eq!(codes(&text, Options::default()), [], "\n{text}");
    }
}

#[test]
fn surveys_versions_and_counters_get_one_warning_at_most() {
    let rng = &mut Rng::with_seed(1);
    let answers = (1..30).map(|id| format!("{id},{}", (0..4).map(|_| rng.u8(1..5)).join(",")));
    let survey = format!("id,q1,q2,q3,q4\n{}", { answers }.join("\n"));
    let versions = (0..12).map(|count| format!("2.{}.{}", count / 4 + 1, count % 4)).join("\n");
    let minors = (1..5).map(|minor| format!("  - 2.{minor}.0")).join("\n");
    let counters = (1..9).map(|row| vec![row.to_string(); 14].join(",")).join("\n");
    for text in [survey, versions, minors, counters] {
        let found = findings(&text, Options::default());
        assert!(matches!(&found[..], [] | [Finding { code: Code::UnreadBoard, .. }]), "\n{text}");
    }
}

#[test]
fn a_blank_header_is_no_row_though_the_last_is_empty_and_a_shift_would_hide_a_clash() {
    let mut puzzle = Puzzle::empty(Rules::new(Plan::usual(9)));
    for place in [Place::at(0, 0), Place::at(2, 1)] {
        puzzle.set(place, Some(Digit::from_index(4)));
    }
    let text = Layout::Markdown.write(&puzzle, Alphabet::Numbers, '.').join("\n");
    assert!(matches!(&grids(&text)[..], [grid] if grid.puzzle == puzzle), "\n{text}");
}

#[test]
fn a_date_is_no_row_though_the_board_below_has_a_clash_in_its_last() {
    let mut cells = vec![".".to_owned(); 81];
    [1, 12, 23, 73].into_iter().for_each(|place| cells[place] = (place % 9).to_string());
    let board = WRITERS[10].write(&cells, Boxes { rows: 3, columns: 3 });
    let text = format!("2025-06-20\n{}", board.replace('\n', &format!("\n{FRAME}\n")));
    let lines = findings(&text, Options::default()).iter().map(|it| it.span.line).collect_vec();
    assert_eq!(lines, [1, 17], "\n{text}");
}

#[test]
fn a_board_that_lost_a_band_takes_no_rows_from_the_next() {
    let board = Layout::Grid.write(
        &"53..7....".repeat(9).parse::<Board>().unwrap().into(),
        Alphabet::Numbers,
        '.',
    );
    let text = [&board[4..], &board, &board].map(|lines| lines.join("\n")).join("\n\n");
    assert_eq!(
        grids(&text).iter().map(|grid| grid.text.rows.len()).collect_vec(),
        [6, 9, 9],
        "\n{text}"
    );
}

#[test]
fn a_rule_may_part_boards_whose_bands_have_blank_lines_between_them() {
    let rows = crate::testing::CLASSIC.lines().collect_vec();
    let board = rows.chunks(3).map(|band| band.join("\n")).join("\n\n");
    let text = [board.as_str(); 3].join("\n=====\n");
    assert_eq!((grids(&text).len(), codes(&text, Options::default())), (3, vec![]), "\n{text}");
}

#[test]
fn a_half_typed_row_is_the_one_problem_beside_bars_words_and_letters() {
    let full = |side: usize, name: fn(usize) -> String| {
        let ranks = solution(&mut Rng::with_seed(1), Boxes::usual(side).unwrap());
        ranks.into_iter().map(name).collect_vec()
    };
    let digits = full(9, |rank| (rank + 1).to_string());
    let barred = digits.chunks(9).map(|row| row.chunks(3).map(<[String]>::concat).join("|"));
    let barred = barred.collect_vec();
    let list = "[1, None, None, None, None, None, None, None, None],\n";
    let letters = full(12, |rank| format!("{:X}", rank + 1).replace('C', "."));
    let mut large = letters.chunks(12).map(<[String]>::concat).collect_vec();
    large[0] = "1.2.3.4.5.".to_owned();
    for text in [
        format!("{}\n{}", &barred[0][..9], barred[1..].join("\n")),
        format!("{list}{}[2, None, None, 3],", list.replace('1', "None").repeat(7)),
        large.join("\n"),
    ] {
        assert_eq!(codes(&text, Options::default()), [Code::RowLength], "\n{text}");
    }
}

#[test]
fn a_space_that_is_written_at_the_end_of_a_row_is_its_last_cell() {
    assert_eq!(codes("34|21\n21|34\n--+--\n42|1 \n13|42", Options::default()), []);
}

#[test]
fn dots_beside_groups_of_letters_are_no_empty_board() {
    let bands = [
        ".... J.BL .DIA\n.E.L HDI. ....\n.D.. KF.. ....",
        ".... .B.K ...J\n..FK A.E. CG.H\n.... .... ..FK",
        ".... ..K. .A.I\n.LK. D... .C.G\nDA.. F... E...",
        ".HA. B..F IJ.E\n.KCF .J.E ..A.\nIJ.E ..A. B.CF",
    ];
    let text = bands.join("\n\n");
    assert_eq!((grids(&text).len(), codes(&text, Options::default())), (1, vec![]));
}

#[test]
fn the_word_before_each_row_of_a_damaged_board_is_no_cell() {
    let call = |row: &str| format!("add(\"{}\");", row.chars().join(" "));
    let text = crate::testing::CLASSIC.replacen('8', "@", 1).lines().map(call).join("\n");
    assert_eq!(codes(&text, Options::default()), [Code::UnreadBoard], "\n{text}");
}

#[test]
fn a_first_row_of_tildes_is_empty_where_the_other_rows_have_them() {
    for text in [
        "~ ~ ~ ~\n~ ~ 2 4\n~ ~ 3 ~\n3 2 4 1",
        "~~~D\nB~AC\nD~C~\nCBDA",
        "~~~~~~\nDEF~~C\nBCD~FA\nEFA~C~\nCDE~AB\nFA~CDE",
        "~BD ~FA\nE~~ C~D\n~~~ FAC\nFA~ BD~\nDEF A~B\n~~B D~F",
    ] {
        assert!(matches!(&grids(text)[..], [grid] if grid.is_well_formed()), "\n{text}");
    }
}

#[test]
fn a_row_of_underscores_is_no_twin_of_an_underline() {
    let rows = "6__ __5 ___\n___ ___ _38\n___ 9__ ___\n\n4_2 1_8 __6\n__3 ___ ___ // hard\n___ _9_ _81\n\n\
                268 ___ 4__\n59_ _2_ 6__\n___ 1__ _5_";
    let text = format!(
        "Week 12\n=======\n{}",
        rows.lines().map(|row| format!("        {row}")).join("\n")
    );
    assert_eq!(own_lines(&TextLines::new(&text), &grids(&text)[0]), 2..13);
}

#[test]
fn a_small_board_with_dots_is_checked_among_words_however_few_its_digits() {
    let text = ["....", ".1..", ".1.1", "...."].map(|row| format!("add(\"{row}\");")).join("\n");
    assert_eq!(codes(&text, Options::default()), [Code::DuplicateDigit]);
}

#[test]
fn a_letter_can_be_the_empty_symbol_beside_letters_that_are_digits() {
    let ranks = solution(&mut Rng::with_seed(1), Boxes::usual(16).unwrap());
    let name = |(index, &rank): (usize, &usize)| match index % 3 {
        0 => char::from(b"123456789ABCDEFG"[rank]),
        _ => 'o',
    };
    let cells = ranks.iter().enumerate().map(name).collect_vec();
    for gap in ["", " "] {
        let row = |row: &[char]| row.chunks(4).map(String::from_iter).join(gap);
        let text = cells.chunks(16).map(row).join("\n");
        let is_read = matches!(&grids(&text)[..], [grid] if grid.puzzle.filled().len() == 86);
        assert!(is_read && codes(&text, Options::default()).is_empty(), "\n{text}");
    }
}

#[test]
fn code_in_a_puzzle_file_gets_no_error() {
    let texts = [
        "8 => (0 1 2 3 4 5 6 7)\n9 => (0 1 2 3 4 5 6 7 8)\n10 => (0 1 2 3 4 5 6 7 8 9)",
        "    3.0, 3.0, 3.0, 5.0, 7.0, 2.0, 2.0, 5.0, 7.0]",
        "[2, 2, 2, 2, 2, 2, 2, 2, 2],\n[2, 2, 2, 2, 2, 2, 2, 2, 2]]",
        "[0, 2, 4, 6, 8, 1, 3, 5, 7],\n[0.25, 0.75, 0.5, 0.25, 0.25, 0.75, 0.5, 1.0, 1.0],",
        "[1, 2, 3],\n[1, 0, 0],\n[0, 0, 0],",
        "-15 & -27 & 104 \\\\",
        "    1 - 2j, 1. + 4.5j, 1 - 4.5j])))",
        "8 512934 160\n263 217 457",
        "    132., 423., 271., 19.]))",
        &"(0, 1, 0, 0), (0, 0, 0, 1),\n".repeat(8),
        "\u{fffd}2\u{fffd}e\n\u{fffd}2\u{fffd}\u{fffd}\n3\u{fffd}.\n1\u{fffd}a",
    ];
    for text in texts {
        let found = codes(text, Options::default());
        assert!(found.iter().all(|&code| code == Code::UnreadBoard), "{found:?} in\n{text}");
    }
}

#[test]
fn the_first_rows_of_a_list_are_checked_while_they_are_typed() {
    let text = "board = [\n    [5, 3, 0, 0, 7, 0, 0, 0, 0],\n    [6, 0, 0, 1, 9, 5, 0, 0, 0]]";
    assert_eq!(codes(text, Options::default()), [Code::RowCount]);
    let full = "board = [\n    [5, 3, 4, 6, 7, 8, 9, 1, 5],\n    [6, 7, 2, 1, 9, 5, 3, 4, 8]]";
    assert_eq!(codes(full, Options::default()), [Code::DuplicateDigit, Code::RowCount]);
}

#[test]
fn a_comment_with_words_is_no_row_and_one_with_cells_may_be() {
    let board = "## AB\nA# #D\n\n#A D#\nCD ##";
    assert!(matches!(&grids(board)[..], [grid] if grid.puzzle.filled().len() == 8));
    let titled = format!("## A rainy day\n{}", board.replace('#', "."));
    assert!(matches!(&grids(&titled)[..], [grid] if grid.text.first_row().line == 1));
}

#[test]
fn the_one_letter_of_a_full_board_is_a_digit_also_where_it_repeats() {
    let ranks = solution(&mut Rng::with_seed(1), Boxes::usual(10).unwrap());
    let mut cells = ranks.iter().map(|&rank| char::from(b"123456789A"[rank])).collect_vec();
    let typo = cells.iter().position(|&cell| cell == '1').unwrap();
    cells[typo] = 'A';
    let row = |row: &[char]| row.chunks(5).map(|part| part.iter().join(" ")).join(" | ") + "\n";
    let text = cells.chunks(20).map(|band| band.chunks(10).map(row).join("")).join("\n");
    assert_eq!(codes(&text, Options::default()), [Code::DuplicateDigit], "\n{text}");
}

#[test]
fn a_first_column_is_no_margin_by_chance() {
    let counting = "| 4 1 |   2 |\n| 3 2 | 4 1 |\n| 2 4 |   3 |\n| 1 3 | 2   |";
    let nearly_empty = "| @ A | C D |\n| @ D | B A |\n| @ B | A C |\n| A C | D B |";
    for text in [counting, nearly_empty] {
        let is_read = matches!(&grids(text)[..], [grid] if grid.puzzle.filled().len() == 13);
        assert!(is_read && codes(text, Options::default()).is_empty(), "\n{text}");
    }
}

#[test]
fn an_arrow_to_a_note_leaves_the_last_field_blank() {
    let text = "1,,,4\n,4,1, <- stuck here\n2,,,3\n,3,2,";
    assert!(matches!(&grids(text)[..], [grid] if grid.is_well_formed()));
}

#[test]
fn zeros_stay_digits_beside_another_empty_symbol_where_one_repeats() {
    let ranks = solution(&mut Rng::with_seed(1), Boxes::usual(12).unwrap());
    let mut cells = ranks.iter().map(|&rank| char::from(b"0123456789ab"[rank])).collect_vec();
    cells.iter_mut().step_by(5).for_each(|cell| *cell = '_');
    (cells[1], cells[2]) = ('0', '0');
    let text = cells.chunks(12).map(String::from_iter).join("\n");
    assert_eq!(codes(&text, Options::default()), [Code::DuplicateDigit], "\n{text}");
}

#[test]
fn a_last_column_that_counts_by_chance_is_no_label_before_a_comma() {
    let text = "2, 1, 3, 4,\n4, 2, 1, 3,\n1, 3, 4, 2,\n3, 4, 2, 1,";
    assert!(matches!(&grids(text)[..], [grid] if grid.puzzle.is_full()));
}

#[test]
fn column_labels_may_have_a_note() {
    let text = "  1 2 3 4 <- columns\nA 1 . . 4\nB . 4 1 .\nC 2 . . 3\nD . 3 2 .";
    assert_eq!((grids(text).len(), codes(text, Options::default())), (1, vec![]));
}

#[test]
fn a_board_with_spaces_as_cells_is_measured_by_its_own_rows() {
    let board = "| 1   |     |\n|     | 1   |\n| 2 1 |   3 |\n|   3 | 2   |";
    let noted = board.replacen('\n', " <- stuck here\n", 1);
    let followed = format!("{board}\n# The next\n12 |34\n34 |12\n21 |43");
    for text in [noted, followed] {
        assert_eq!(grids(&text)[0].puzzle.filled().len(), 7, "\n{text}");
    }
}

#[test]
fn the_frame_tells_labels_from_a_column_that_counts() {
    let labelled = "1 | 3   |     |\n2 |     |     |\n3 |     | 1   |\n4 |     | 2   |";
    let open = "4 1 |   2\n3 2 | 4 1\n2 4 |   3\n1 3 | 2 4";
    for (text, digits) in [(labelled, 3), (open, 14)] {
        assert_eq!(grids(text)[0].puzzle.filled().len(), digits, "\n{text}");
    }
}

#[test]
fn a_comment_marker_can_be_the_empty_symbol_after_a_margin() {
    let row = |row: &str| format!("DATA {}", row.replace('.', "#").chars().join(" "));
    let text = crate::testing::CLASSIC.lines().map(row).join("\n");
    assert_eq!((grids(&text).len(), codes(&text, Options::default())), (1, vec![]));
}

#[test]
fn a_small_board_on_one_line_is_no_row_below_a_title_of_four_digits() {
    let text = "Time: 10:24\n1..4.41.2..3.32.\n\nB-12\n\n.23.3..2.14.4..1";
    assert_eq!((grids(text).len(), codes(text, Options::default())), (2, vec![]));
}

#[test]
fn a_stray_letter_does_not_make_empty_cells_of_the_zeros() {
    let ranks = solution(&mut Rng::with_seed(1), Boxes::usual(16).unwrap());
    let mut cells = ranks.iter().map(|&rank| char::from(b"0123456789ABCDEF"[rank])).collect_vec();
    cells.iter_mut().step_by(3).for_each(|cell| *cell = '.');
    cells[255] = 'G';
    let text = cells.chunks(16).map(String::from_iter).join("\n");
    assert_eq!(codes(&text, Options::default()), [Code::InvalidCell], "\n{text}");
}

#[test]
fn a_small_board_is_checked_while_it_is_typed_if_its_size_is_declared() {
    let text = "# sudoku: boxes 2x3\n1 . 3 . . 6\n4 . 6 1 . 3\n. 3 . 5 . .";
    assert_eq!(codes(text, Options::default()), [Code::RowCount]);
}

#[test]
fn a_zero_too_many_makes_a_dotted_line_too_long() {
    let text = crate::testing::CLASSIC.replace('\n', "") + "0";
    assert_eq!(codes(&text, Options::default()), [Code::BoardLength]);
}

#[test]
fn a_dot_in_a_region_map_is_a_problem_of_the_map() {
    let text = "# sudoku: jigsaw\n1 . . .\n. . . .\n. . 2 .\n. . . .\n\nA A A B\nA . B B\nC C D B\nC D D D";
    let found = findings(text, Options::default());
    assert_eq!(
        found.iter().map(|it| (it.code, it.span.line)).collect_vec(),
        [(Code::InvalidRule, 7), (Code::InvalidRule, 8)]
    );
}

#[test]
fn a_repeated_zero_in_a_full_board_is_no_empty_cell() {
    let ranks = solution(&mut Rng::with_seed(1), Boxes::usual(16).unwrap());
    let cells = ranks.iter().map(|&rank| char::from(b"0123456789ABCDEF"[rank])).collect_vec();
    let text = cells.chunks(16).map(String::from_iter).join("\n").replacen('7', "0", 1);
    assert_eq!(codes(&text, Options::default()), [Code::DuplicateDigit], "\n{text}");
}

#[test]
fn a_first_row_is_read_beside_a_long_note_and_before_its_first_empty_marker() {
    let noted = "C A B D first row of a hard one\nB D C A\nA C D B\nD B A C";
    let hashed = "2 # 3 5 4 #\n4 1 5 3 # #\n# 4 6 # # #\n3 2 1 6 5 #\n6 5 2 4 1 3\n1 3 # 2 # 5";
    for text in [noted, hashed] {
        assert!(matches!(&grids(text)[..], [grid] if grid.is_well_formed()), "\n{text}");
    }
}

#[test]
fn a_first_row_with_few_letters_is_no_heading() {
    let starred = "a * * *\nd * * b\nc d * a\na b a *";
    let above_map = "# sudoku: jigsaw\n,,,,\nA,,D,E,\nB,A,,,\nE,B,,C,\n,E,,A,\n\naaaaa\nbbbbb\nccccc\nddddd\neeeee";
    for text in [starred, above_map] {
        assert!(matches!(&grids(text)[..], [grid] if grid.is_well_formed()), "\n{text}");
    }
}

#[test]
fn a_long_first_row_among_code_and_other_symbols_is_reported() {
    let rows = crate::testing::CLASSIC.replace('.', "^").replacen("^^^^", "12469", 1);
    let text = rows.lines().map(|row| format!("add(\"{row}\");")).join("\n");
    assert_eq!(codes(&text, Options::default()), [Code::UnreadBoard], "\n{text}");
}

#[test]
fn margins_are_found_across_a_gap_that_has_them_too() {
    let text = "§ 1 . . 4 §\n§ . 4 1 . §\n§  §\n§ 2 . . 3 §\n§ . 3 2 . §";
    assert!(matches!(&grids(text)[..], [grid] if grid.is_well_formed()));
}

#[test]
fn a_frame_of_spaces_is_read_before_two_of_its_rows_have_a_digit() {
    let band = "+---+---+---+\n".to_owned() + &"|   |   |   |\n".repeat(3);
    let empty = band.repeat(3) + "+---+---+---+";
    assert!(matches!(&grids(&empty)[..], [grid] if grid.side() == 9 && grid.is_well_formed()));
    let begun = empty.replacen("|   |   |", "|55 | 7 |", 1);
    assert_eq!(codes(&begun, Options::default()), [Code::DuplicateDigit]);
}

#[test]
fn whole_boards_that_look_like_something_else_get_their_duplicates() {
    let texts = [
        // Dashes and ones, which are no `-1`.
        "|-1|-1|\n|--|--|\n|34|--|\n|--|43|",
        // The fifth column counts from 2 to 6, and dots follow it.
        "Row 1: 2 1 5 | 6 4 .\nRow 2: . 3 6 | 5 2 .\nRow 3: 6 4 1 | 3 3 .\n\
         Row 4: 5 . 3 | 1 4 6\nRow 5: 1 6 2 | 4 . 5\nRow 6: . 5 . | . 1 6",
        // Half of the rows could be decimals.
        "DATA 5.1.24\nDATA 624531\nDATA 4.3162\nDATA 4..453\nDATA .4..1.\nDATA 3162.5",
        // Most could be.
        "DATA 3.41\nDATA 4112\nDATA 2413\nDATA 1.24",
        "DATA 315426\nDATA 42.315\nDATA 6.1542\nDATA 54263.\nDATA 15.2.3\nDATA 26.155",
        // Few digits beside words.
        "DATA _,4,4,_\nDATA _,_,_,_\nDATA 1,_,_,_\nDATA _,_,_,_",
        // Labels before what could be comments.
        "1 | # 1 | 1 # |\n2 | # # | # 2 |\n3 | # 3 | # # |\n4 | # # | 4 # |",
        // Groups of letters that could be words.
        "Row 1: ..b.\nRow 2: cb.b\nRow 3: bdc.\nRow 4: ac..",
        "Try this one today: 231o 411o oo21 1243",
    ];
    for text in texts {
        assert_eq!(codes(text, Options::default()), [Code::DuplicateDigit], "\n{text}");
    }
}

#[test]
fn a_first_row_of_long_empty_words_is_not_the_whole_line() {
    let text =
        "[[undefined, undefined, undefined, undefined], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]";
    assert!(matches!(&grids(text)[..], [grid] if grid.puzzle.filled().len() == 12));
}

#[test]
fn a_box_of_letters_and_numbers_is_no_word_before_its_row() {
    let ranks = solution(&mut Rng::with_seed(1), Boxes::usual(12).unwrap());
    // The first box of row 1 is "8b3a".
    let mut names = "8b3a01245679".chars().zip(&ranks).collect_vec();
    names.sort_by_key(|&(_, rank)| rank);
    let cell = |(place, &rank): (usize, &usize)| if place % 5 == 4 { ' ' } else { names[rank].0 };
    let cells = ranks.iter().enumerate().map(cell).collect_vec();
    let row = |row: &[char]| format!("|{}|", row.chunks(4).map(String::from_iter).join("|"));
    let text = cells.chunks(12).map(row).join("\n");
    assert!(matches!(&grids(&text)[..], [grid] if grid.is_well_formed()), "\n{text}");
    assert_eq!(codes(&text, Options::default()), [], "\n{text}");
}

#[test]
fn two_lines_of_code_with_two_numbers_each_are_no_2x2() {
    let text = "start = array([1, 2], dtype=float16)\nstop = array([2, 1], dtype=float16)";
    assert_eq!(codes(text, Options::default()), []);
}

#[test]
fn code_and_prose_that_are_nearly_boards_get_no_error() {
    let key = |digit: usize| format!("key = [\tleft,\t\t\tright,\t\t{digit},\t\t\t{digit}\t\t\t];");
    let texts = [
        ["'\\u2026'", "'\\u2020'", "'\\u2021'", "'\\u201e'"].join("\n"),
        ".\tgo \\\\$2 \\\\$3 \\\\$4 \\\\$5 \\\\$6 \\\\$7 \\\\$8 \\\\$9\n.\\}".to_owned(),
        "\\0\\0\\0\\0\\n2\\0\\0\\0\\x9F".repeat(9),
        format!("/* {} */", ".".repeat(60)),
        "...etc...".to_owned(),
        "added:\n  - v14.18.2".to_owned(),
        format!("{:0<64}", "0000000000B100C700DE"),
        format!("{:0<64}", "00A4211600"),
        (1..=7).map(key).join("\n"),
        "version 1.21\nversion 1.22\nversion 1.23\nversion 1.24".to_owned(),
        "tea 1.25\nbun 2.45\njam 3.19\npie 4.75".to_owned(),
        // A row of a table is longer than those above it.
        "411\t\t410\n413\t\t412\n415\t\t414\n417\t\t416\n419\t\t418\n41B\t\t41A\n461\t486\t431"
            .to_owned(),
    ];
    for text in texts {
        let mut found = codes(&text, Options::default());
        found.retain(|&code| code != Code::UnreadBoard);
        assert_eq!(found, [], "\n{text}");
    }
}
