use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::styles::*;
use super::*;
use crate::board::Board;
use crate::testing::*;

/// Stands for a planted digit until its place in the text is known.
fn placeholder(digit: &str) -> String {
    char::from_u32(0xE000 + digit.parse::<u32>().unwrap()).unwrap().to_string()
}

fn some_board(rng: &mut Rng) -> Board {
    let clues = pick(rng, &[17, 25, 35, 60, 78, 81]);
    random_solution(rng).only(shuffled_cells(rng).into_iter().take(clues).collect())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_mix_of_layouts_is_read_back_with_exactly_the_planted_duplicates(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (mut boards, mut lines) = (Vec::new(), Vec::new());
        for index in 0..rng.usize(1..4) {
            let valid = some_board(rng);
            let board = if rng.bool() { with_typo(rng, &valid).0 } else { valid };
            if index > 0 || rng.bool() {
                lines.extend(pick(rng, HEADINGS).iter().map(ToString::to_string));
            }
            lines.extend(any_style(rng, |empty| {
                let mut cells = symbols(&board, empty);
                for index in board.duplicates().iter().map(|duplicate| duplicate.cell().index()) {
                    cells[index] = placeholder(&cells[index]);
                }
                cells
            }));
            boards.push(board);
        }
        let mut planted = Vec::new();
        for (number, line) in lines.iter_mut().enumerate() {
            while let Some((start, found)) = line.char_indices().find(|(_, c)| ('\u{E000}'..'\u{E00A}').contains(c)) {
                line.replace_range(start..start + 3, &(found as u32 - 0xE000).to_string());
                planted.push(Span::new(number, start..start + 1));
            }
        }
        let text = lines.join(pick(rng, &["\n", "\r\n", "\r"]));

        let read = grids(&text);
        prop_assert_eq!(read.iter().map(|grid| grid.board9()).collect_vec(), boards, "\n{}", lines.join("\n"));
        let spans = read.iter().flat_map(Grid::problems).map(|problem| problem.span).collect_vec();
        prop_assert_eq!(spans, planted, "\n{}", lines.join("\n"));
    }

    #[test]
    fn one_slip_is_one_problem_at_its_board_and_no_false_duplicate(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let style = pick(rng, STYLES);
        let (empty, heading, cell) = (pick(rng, style.empties), pick(rng, HEADINGS), random_cell(rng));
        let slips = [Slip::CellDeleted(cell), Slip::CellAdded(cell), Slip::LetterInserted(cell), Slip::LetterInstead(cell), Slip::RowDeleted(cell.row())];
        let slip = pick(rng, &slips);
        let boards = [(); 3].map(|()| some_board(rng));
        let written = boards.iter().zip([Slip::None, slip, Slip::None]).map(|(board, slip)| {
            heading.iter().map(ToString::to_string).chain(style.write(&symbols(board, empty), slip)).join("\n")
        });
        let text = written.collect_vec().join("\n");

        let read = grids(&text);
        // Where spaces are cells, an inserted letter also moves the cells after it off their places.
        let most = if empty == " " && matches!(slip, Slip::LetterInserted(_)) { 2 } else { 1 };
        let counts = read.iter().map(|grid| grid.problems().len()).collect_vec();
        prop_assert!(matches!(counts[..], [0, count, 0] if (1..=most).contains(&count)), "{:?}\n{}", slip, text);
        let is_duplicate = read[1].problems().iter().any(|problem| problem.fault.is_duplicate());
        prop_assert!(!is_duplicate, "{:?}\n{}", slip, text);
        prop_assert_eq!([read[0].board9(), read[2].board9()], [boards[0], boards[2]]);
    }

    #[test]
    fn a_one_line_board_that_lost_or_gained_a_cell_is_reported(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut cells = symbols(&some_board(rng), pick(rng, &[".", "0"]));
        if rng.bool() {
            cells.remove(rng.usize(..81));
        } else {
            cells.insert(rng.usize(..81), "7".to_owned());
        }
        let text = one_line(pick(rng, ONE_LINE_STYLES), &cells);
        let faults = grids(&text).iter().flat_map(Grid::problems).map(|problem| problem.fault).collect_vec();
        prop_assert_eq!(faults, [Fault::BoardLength], "{}", text);
    }

    #[test]
    fn each_written_layout_reads_back(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let boards = [0, 1, 3, 30, 81].map(|clues| random_clues(rng, clues));
        let layout = pick(rng, &Layout::ALL);
        let text = boards.iter().map(|board| layout.write(&(*board).into(), Alphabet::Numbers, '.').join("\n")).join("\n\n");
        prop_assert_eq!(grids(&text).iter().map(|grid| grid.board9()).collect_vec(), boards, "\n{}", text);
    }

    #[test]
    fn the_vectorised_check_agrees_with_the_plain_one(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut line = symbols(&some_board(rng), pick(rng, &[".", "0"])).concat().into_bytes();
        for _ in 0..rng.usize(..3) {
            line[rng.usize(..81)] = if rng.bool() { rng.u8(b'.'..=b':') } else { rng.u8(b' '..=b'~') };
        }
        let text = String::from_utf8(line).unwrap();
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let is_valid = is_plain && text.parse::<Board>().unwrap().is_valid();
        prop_assert_eq!(packed::count_plain_boards(&TextLines::new(&text), 0..1), usize::from(is_valid), "{}", text);
    }
}
