use fastrand::Rng;
use proptest::prelude::*;

use super::styles::*;
use super::*;
use crate::testing::*;

/// Stands for a planted digit until its place in the text is known.
fn placeholder(digit: &str) -> String {
    char::from_u32(0xE000 + digit.parse::<u32>().unwrap()).unwrap().to_string()
}

fn some_board(rng: &mut Rng) -> Board {
    let clues = pick(rng, &[17, 25, 35, 60, 78, 81]);
    random_solution(rng).only(shuffled_cells(rng).into_iter().take(clues).collect())
}

/// The first needs separators.
const ODD_SYMBOLS: &[&str] =
    &["NaN", ".", "0", "-", "o", "O", "e", "n", "•", "□", "@", "~", "=", "$", ":", "+", "^"];
const MARGINS: &[(&str, &str)] = &[
    ("", ""),
    ("> ", ""),
    ("", "<br>"),
    ("<p>", "</p>"),
    (" * ", ""),
    ("print(\"", "\")"),
    ("", " \\"),
    ("§ ", " §"),
];

fn any_slip(rng: &mut Rng) -> Slip {
    let cell = random_cell(rng);
    pick(
        rng,
        &[
            Slip::CellDeleted(cell),
            Slip::CellAdded(cell),
            Slip::LetterInserted(cell),
            Slip::LetterInstead(cell),
            Slip::RowDeleted(cell.row()),
        ],
    )
}

proptest! {
    #![proptest_config(seeded(600))]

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
        prop_assert_eq!(read.iter().map(board_of).collect_vec(), boards.into_iter().map(Some).collect_vec(), "\n{}", lines.join("\n"));
        let spans = read.iter().flat_map(problems_of).map(|problem| problem.span).collect_vec();
        prop_assert_eq!(spans, planted, "\n{}", lines.join("\n"));
    }

    #[test]
    fn one_slip_is_one_problem_at_its_board_and_no_false_duplicate(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let style = pick(rng, STYLES);
        let (empty, heading, slip) = (pick(rng, style.empties), pick(rng, HEADINGS), any_slip(rng));
        let boards = [(); 3].map(|()| some_board(rng));
        let written = boards.iter().zip([Slip::None, slip, Slip::None]).map(|(board, slip)| {
            heading.iter().map(ToString::to_string).chain(style.write(&symbols(board, empty), slip)).join("\n")
        });
        let text = written.collect_vec().join("\n");

        let read = grids(&text);
        // Where spaces are cells, an inserted letter also moves the cells after it off their places.
        let most = if empty == " " && matches!(slip, Slip::LetterInserted(_)) { 2 } else { 1 };
        let counts = read.iter().map(|grid| problems_of(grid).len()).collect_vec();
        prop_assert!(matches!(counts[..], [0, count, 0] if (1..=most).contains(&count)), "{:?}\n{}", slip, text);
        let is_duplicate = problems_of(&read[1]).iter().any(|problem| problem.fault.is_duplicate());
        prop_assert!(!is_duplicate, "{:?}\n{}", slip, text);
        prop_assert_eq!([board_of(&read[0]), board_of(&read[2])], [Some(boards[0]), Some(boards[2])]);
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
        let faults = grids(&text).iter().flat_map(problems_of).map(|problem| problem.fault).collect_vec();
        prop_assert_eq!(faults, [Fault::BoardLength], "{}", text);
    }

    #[test]
    fn each_written_layout_reads_back(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let boards = [0, 1, 3, 30, 81].map(|clues| random_clues(rng, clues));
        let layout = pick(rng, &Layout::ALL);
        let text = boards.iter().map(|board| layout.write(&(*board).into(), Alphabet::Numbers, '.').join("\n")).join("\n\n");
        prop_assert_eq!(grids(&text).iter().map(board_of).collect_vec(), boards.into_iter().map(Some).collect_vec(), "\n{}", text);
    }

    #[test]
    fn a_board_with_any_symbol_margins_and_slip_is_checked_or_reported(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let style = pick(rng, STYLES);
        let is_packed = style.row.contains("@@");
        let symbols_for_empty = if style.empties.contains(&".") { &ODD_SYMBOLS[usize::from(is_packed)..] } else { style.empties };
        let symbol = pick(rng, symbols_for_empty);
        let (before, after) = pick(rng, MARGINS);
        let slip = if rng.u8(..4) == 0 { Slip::None } else { any_slip(rng) };
        let [first, valid, last] = [(); 3].map(|()| some_board(rng));
        // The typo has to be found unless something else is reported.
        let (board, _) = with_typo(rng, &valid);
        let lines = style.write(&symbols(&board, symbol), slip);
        let middle = lines.iter().map(|line| format!("{before}{line}{after}")).join("\n");
        let text = format!("{first}\n{}\n{middle}\n\nNext\n{last}", pick(rng, HEADINGS).join("\n"));

        let read = grids(&text);
        prop_assert_eq!([board_of(&read[0]), board_of(read.last().unwrap())], [Some(first), Some(last)]);
        let found = findings(&text, Options::default());
        let own_lines = 1..text.lines().count() - 2;
        prop_assert!(!found.is_empty() && found.iter().all(|finding| own_lines.contains(&finding.span.line)), "{:?}\n{}", slip, text);
    }
}
