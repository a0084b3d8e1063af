//! The fast path gives what the full reader gives.

use fastrand::Rng;
use proptest::prelude::*;

use super::styles::*;
use super::*;
use crate::board::Identity;
use crate::testing::*;

/// Where a block starts and ends, its boards, its problems, the fingerprints of its puzzles, and whether it is
/// a pair that was compared.
type Summary = (Boundary, Boundary, usize, usize, Vec<Identity>, bool);

/// Every block but the filler, and how many of them were skimmed.
fn scan(text: &str, options: Options, skims: bool) -> (Vec<Summary>, usize) {
    let lines = TextLines::new(text);
    let mut scanner = Scanner::new(&lines, Boundary::default(), options);
    let (mut all, mut skimmed) = (Vec::new(), 0);
    while let Some(block) = scanner.next() {
        if !matches!(block.content, Content::Filler) {
            let puzzles = block.grids().iter().filter(|grid| grid.pair.solves.is_none());
            let prints = puzzles.map(|grid| grid.puzzle.identity(ALL_REPEATS)).collect();
            all.push((
                block.start,
                block.end,
                block.grids().len(),
                block.count_reported(),
                prints,
                block.grids()[..].iter().any(|it| it.pair.is_compared),
            ));
        }
        scanner.skim(if skims { usize::MAX } else { 0 }, |found| {
            let prints = found.identities(ALL_REPEATS).map(|(_, print)| print).collect();
            all.push((found.block_start, found.end, found.boards, 0, prints, found.is_compared));
            skimmed += 1;
            true
        });
    }
    (all, skimmed)
}

/// In a heading, `N` is the board's number.
const NUMBERED: &[&[&str]] =
    &[&[], &[""], &["Grid N"], &["N"], &["", "# Puzzle N, easy"], &["%N"], &["no. N", ""]];
/// What stands between boards where titles and prose vary.
const VARIED: &[&str] = &[
    "",
    "Monday",
    "Sunday puzzle 1234",
    "## A gentle start",
    "It takes an hour, or two, or more, at 3.5 stars.",
    "Mon,Tue,Wed,Thu",
    "```sudoku",
    "```",
    "-----------",
    "+---+---+---+",
    "1 2 3 4 5 6 7 8 9",
    "[Puzzle]",
    "[State]",
    "# sudoku: ignore",
    "AAABBBCCC",
    "20240301",
];
const FIELDS: &[&str] = &[
    "P",
    "P ",
    "P,S",
    "N,P,S,N.5",
    "H P  N.2",
    "\"P\",",
    "P # H",
    "{\"id\": N, \"grid\": \"P\"}",
    "P,P",
    "S,P",
    "P\nS",
    "  \"N\": \"P\",",
    "- id: N\n  puzzle: P\n  solution: S",
];

fn collection(rng: &mut Rng, write: impl Fn(usize, &Board, &Board) -> String) -> String {
    let solution = random_solution(rng);
    let boards = (95..115).map(|number| {
        let clues = pick(rng, &[0, 4, 25, 25, 25, 30, 30, 30, 70, 80, 81]);
        let puzzle = solution.only(shuffled_cells(rng).into_iter().take(clues).collect());
        write(number, &puzzle, &solution)
    });
    boards.collect_vec().join("\n")
}

fn with_fields(
    pattern: &str,
    empty: &str,
    number: usize,
    puzzle: &Board,
    solution: &Board,
) -> String {
    let hash = format!("{:x}", (number as u64).pow(6) >> 12);
    let text = pattern
        .replace('N', &number.to_string())
        .replace('H', &hash)
        .replace('S', &solution.to_string());
    text.replace('P', &symbols(puzzle, empty).concat())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn skimming_changes_nothing(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (style, heading, pattern, line) = (pick(rng, STYLES), pick(rng, NUMBERED), pick(rng, FIELDS), pick(rng, ONE_LINE_STYLES));
        let (empty, kind, is_pair) = (pick(rng, style.empties), rng.u8(..4), rng.bool());
        let varies = rng.bool();
        let mut text = collection(rng, |number, puzzle, solution| {
            let rows = |board| style.write(&symbols(board, empty), Slip::None);
            let body = match kind {
                0 => vec![with_fields(pattern, empty, number, puzzle, solution)],
                1 => vec![one_line(line, &symbols(puzzle, empty))],
                _ if is_pair => [rows(puzzle), vec![String::new()], rows(solution)].concat(),
                _ => rows(puzzle),
            };
            let mut above = heading.iter().map(|line| line.replace('N', &number.to_string())).collect_vec();
            if varies {
                let own = &mut Rng::with_seed(seed ^ number as u64);
                above.extend((0..own.usize(1..4)).map(|_| pick(own, VARIED).to_owned()));
            }
            above.into_iter().chain(body).join("\n")
        });
        for _ in 0..rng.usize(..5) {
            let at = (0..=rng.usize(..text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap();
            let end = at + text[at..].chars().take(rng.usize(..2)).map(char::len_utf8).sum::<usize>();
            let new = ["", "1", "5", ".", "0", "-", "/", "k", " ", "\n", "#", "\n# sudoku: ignore\n", "\n# sudoku: diagonal\n"];
            text.replace_range(at..end, pick(rng, &new));
        }
        let kind = pick(rng, &[Kind::Puzzle, Kind::Puzzle, Kind::Host]);
        let pairing = Pairing { checks_solutions: rng.bool(), needs_solutions: rng.u8(..4) == 0 };
        let options = Options { kind, pairing: rng.bool().then_some(pairing), ..Options::default() };
        let [(quick, _), (full, _)] = [true, false].map(|skims| scan(&text, options, skims));
        for (quick, full) in quick.iter().zip_eq(&full) {
            let around = || text.lines().skip(full.0.line.saturating_sub(2)).take(40).join("\n");
            prop_assert_eq!(quick, full, "{:?}\n{}", options, around());
        }
    }
}

#[test]
fn a_board_that_may_count_from_zero_is_not_skimmed() {
    let line = CLASSIC.replace('\n', "") + "\n";
    let text = [line.repeat(10), line.replace('9', "0"), line.repeat(10)].concat();
    let [(quick, _), (full, _)] = [true, false].map(|skims| scan(&text, Options::default(), skims));
    assert_eq!((&quick, full[10].3), (&full, 1));
}

#[test]
fn short_fields_beside_a_board_make_no_other() {
    let line = |fields: &str| format!("{fields},{}\n", CLASSIC.replace('\n', ""));
    let usual = line("a b").repeat(10);
    let text = format!("{usual}{}{usual}", line("11..2.3..4.5..6.1. 2.3..4.5..6..1.2.3"));
    let [(quick, _), (full, _)] = [true, false].map(|skims| scan(&text, Options::default(), skims));
    assert_eq!((&quick, full[10].2), (&full, 1));
}

#[test]
fn regular_collections_are_skimmed() {
    let rng = &mut Rng::with_seed(1);
    let (puzzle, solution) = random_puzzle(rng);
    let pairs = comparing();
    let mostly_skims = |options: Options, write: &dyn Fn(usize) -> String| {
        let text = (980..1020).map(write).join("\n");
        let skimmed = scan(&text, options, true).1;
        assert!(skimmed >= 34, "{skimmed} of\n{text}");
    };
    for pattern in FIELDS.iter().filter(|it| !it.contains('\n')) {
        mostly_skims(Options::default(), &|number| {
            with_fields(pattern, ".", number, &puzzle, &solution)
        });
    }
    for pattern in ["P", "P,S", "S,P", "P\nS"] {
        mostly_skims(pairs, &|number| with_fields(pattern, "0", number, &puzzle, &solution));
    }
    for (layout, heading) in
        [Layout::Rows, Layout::Spaced, Layout::Grid].into_iter().cartesian_product(NUMBERED)
    {
        let board = layout.write(&puzzle.into(), Alphabet::Numbers, '.');
        let write = |number: usize| {
            heading
                .iter()
                .map(|line| line.replace('N', &number.to_string()))
                .chain(board.clone())
                .join("\n")
        };
        mostly_skims(Options::default(), &write);
    }
}

#[test]
fn boards_are_skimmed_where_titles_and_prose_vary() {
    let rng = &mut Rng::with_seed(1);
    let (puzzle, _) = random_puzzle(rng);
    let lines = |layout: Layout| layout.write(&puzzle.into(), Alphabet::Numbers, '.').join("\n");
    let fenced = format!("```sudoku\n{}\n```", lines(Layout::Grid));
    for board in [lines(Layout::Rows), lines(Layout::Grid), lines(Layout::Markdown), fenced] {
        let mut prose = || (0..rng.usize(1..5)).map(|_| pick(rng, &VARIED[1..5])).join("\n");
        let text = (0..200).map(|_| format!("{}\n\n{board}\n\n", prose())).join("");
        let skimmed = scan(&text, host(), true).1;
        assert!(skimmed >= 170, "{skimmed} of\n{board}");
    }
}

#[test]
fn a_directive_without_a_colon_is_not_skimmed_as_a_title() {
    let board = format!("1{}1\n", ".".repeat(79));
    let titled = format!("# a puzzle\n{board}").repeat(20);
    let text = format!("{titled}# sudoku diagonal\n{board}{titled}");
    let (blocks, skimmed) = scan(&text, Options::default(), true);
    assert!(skimmed > 0);
    assert_eq!(blocks, scan(&text, Options::default(), false).0);
}
