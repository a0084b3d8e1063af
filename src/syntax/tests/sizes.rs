//! Every size, alphabet, layout and rule, against a comparison of all pairs of cells.

use fastrand::Rng;
use proptest::prelude::*;

use super::styles::pick;
use super::*;
use crate::board::{Boxes, Digit, Place, Plan, Puzzle, RegionName, Rules, Variant};
use crate::document::Document;
use crate::testing::seeded;

/// Whether two cells must differ, worked out from the rules' definitions.
fn must_differ(plan: &Plan, a: Place, b: Place) -> bool {
    let (side, boxes) = (plan.side, plan.boxes.unwrap_or(Boxes { rows: 1, columns: 1 }));
    let same = |key: &dyn Fn(usize, usize) -> Option<(usize, usize)>| {
        key(a.row(), a.column()).is_some_and(|own| Some(own) == key(b.row(), b.column()))
    };
    let window = |at: usize, length: usize| {
        (1..side - length).step_by(length + 1).find(|&start| (start..start + length).contains(&at))
    };
    let (down, across) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
    let joins = |variant: Variant| match variant {
        Variant::Diagonal => {
            same(&|r, c| (r == c).then_some((0, 0)))
                || same(&|r, c| (r + c + 1 == side).then_some((0, 0)))
        }
        Variant::Windoku => same(&|r, c| window(r, boxes.rows).zip(window(c, boxes.columns))),
        Variant::Disjoint => same(&|r, c| Some((r % boxes.rows, c % boxes.columns))),
        Variant::AntiKnight => down * across == 2,
        Variant::AntiKing => down.max(across) == 1,
        _ => false,
    };
    let share_region = match &plan.regions {
        Some(regions) => regions[a.index(side)] == regions[b.index(side)],
        None => same(&|r, c| Some((r / boxes.rows, c / boxes.columns))),
    };
    a != b && (down == 0 || across == 0 || share_region || plan.variants.iter().any(joins))
}

fn random_plan(rng: &mut Rng) -> Plan {
    let side = if rng.bool() { pick(rng, &[4, 6, 8, 9, 12, 16]) } else { rng.usize(4..=25) };
    let mut plan = Plan::usual(side);
    if plan.boxes.is_none() || rng.u8(..5) == 0 {
        // Rows that each start a little into the one above.
        let shift = rng.usize(1..side);
        plan.regions = Some(
            (0..side * side)
                .map(|index| RegionName::letter((index + shift) / side % side))
                .collect(),
        );
    } else if rng.u8(..4) == 0 {
        plan.boxes = rng.choice(Boxes::all(side).collect_vec());
    }
    for variant in Variant::CHECKED {
        let fits = plan.boxes.is_some() || !matches!(variant, Variant::Windoku | Variant::Disjoint);
        if fits && rng.u8(..6) == 0 {
            plan.variants = plan.variants.with(variant);
        }
    }
    plan
}

/// A board with few repeats, and with its first and last digits so that its alphabet shows.
fn random_board(rng: &mut Rng, plan: &Plan) -> Puzzle {
    let side = plan.side;
    let mut puzzle = Puzzle::empty(Rules::new(plan.clone()));
    for place in puzzle.places().filter(|_| rng.u8(..5) < 2).collect_vec() {
        puzzle.set(place, rng.choice(puzzle.candidates(place).iter().collect_vec()));
    }
    for (row, index) in [0, side - 1, side - 2, rng.usize(..side)].into_iter().enumerate() {
        puzzle.set(Place::at(row, rng.usize(..side)), Some(Digit::from_index(index)));
    }
    puzzle
}

fn assert_marks_all_pairs(document: &Document, puzzle: &Puzzle, alphabet: Alphabet) {
    let text = document.text().to_string();
    let read = document
        .blocks_in(0..usize::MAX)
        .flat_map(|found| found.block.grids().to_vec())
        .collect_vec();
    assert!(matches!(&read[..], [grid] if grid.puzzle == *puzzle), "{:?}\n{text}", puzzle.rules());
    let repeats = |&a: &Place| {
        puzzle.get(a).is_some()
            && puzzle
                .places()
                .any(|b| puzzle.get(a) == puzzle.get(b) && must_differ(puzzle.rules(), a, b))
    };
    let expected = puzzle
        .places()
        .filter(repeats)
        .map(|at| (Fault::Duplicate(at), alphabet.name(puzzle.get(at).unwrap())));
    let lines = text.lines().collect_vec();
    let marked = problems_of(&read[0])
        .into_iter()
        .map(|Problem { span, fault }| (fault, lines[span.line][span.bytes()].to_owned()));
    assert_eq!(marked.collect_vec(), expected.collect_vec(), "\n{text}");
    assert_eq!(document.totals().problems, problems_of(&read[0]).len(), "\n{text}");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_marks_are_those_of_all_pairs_also_after_edits(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let plan = random_plan(rng);
        let mut puzzle = random_board(rng, &plan);
        let is_plain = Declaration::of(&plan).is_empty();
        let layout = rng.choice(Layout::ALL.into_iter().filter(|layout| is_plain || layout.has_comments()).collect_vec()).unwrap();
        let from = |first, rng: &mut Rng| Alphabet::Characters { first, is_lower: rng.bool() };
        let alphabet = match rng.u8(..5) {
            _ if layout == Layout::Json => Alphabet::Numbers,
            0 => from('A', rng),
            1 if plan.side > 11 => from('0', rng),
            2 if plan.side > 9 => from('1', rng),
            3 if plan.side > 9 => Alphabet::TwoDigits,
            _ => Alphabet::Numbers,
        };
        let mut document = Document::new(&crate::testing::with_rules(layout, &puzzle, alphabet).replace('.', pick(rng, &[".", "_", "*"])));
        assert_marks_all_pairs(&document, &puzzle, alphabet);

        for _ in 0..2 {
            let grid = document.blocks_in(0..usize::MAX).next().unwrap().block.grids()[0].clone();
            let (place, digit) = (Place::at(plan.side - 1, rng.usize(..plan.side)), Digit::from_index(rng.usize(..plan.side)));
            let span = grid.text.span_of(place).unwrap();
            document.edit(span.start_point(), span.end_point(), &alphabet.name(digit));
            puzzle.set(place, Some(digit));
            assert_marks_all_pairs(&document, &puzzle, alphabet);
        }
    }
}

#[test]
fn an_empty_board_of_any_size_reads_back_in_any_layout() {
    for (side, layout) in [4, 6, 8, 9, 10, 12, 16, 25].into_iter().cartesian_product(Layout::ALL) {
        let empty = Puzzle::empty(Rules::new(Plan::usual(side)));
        for alphabet in [Alphabet::Numbers, Alphabet::COMPACT] {
            let text = layout.write(&empty, alphabet, '.').join("\n");
            assert!(
                matches!(&grids(&text)[..], [grid] if grid.is_well_formed() && grid.puzzle == empty),
                "\n{text}"
            );
        }
    }
}

#[test]
fn a_large_board_reads_back_while_its_first_cells_are_typed() {
    for (side, layout) in [10, 12, 16, 25].into_iter().cartesian_product(Layout::ALL) {
        for (first, alphabet) in
            [0, 1, 5 * side].into_iter().cartesian_product([Alphabet::Numbers, Alphabet::COMPACT])
        {
            let mut puzzle = Puzzle::empty(Rules::new(Plan::usual(side)));
            for (place, index) in puzzle.places().skip(first).zip([side - 1, 0, 6]).collect_vec() {
                puzzle.set(place, Some(Digit::from_index(index)));
                let text = layout.write(&puzzle, alphabet, '.').join("\n");
                assert!(
                    matches!(&grids(&text)[..], [grid] if grid.is_well_formed() && grid.puzzle == puzzle),
                    "\n{text}"
                );
            }
        }
    }
}

#[test]
fn lines_of_sixteen_small_digits_are_small_boards() {
    assert_eq!(
        grids(&"1.....2..3.....4\n".repeat(20)).iter().map(Grid::side).collect_vec(),
        [4; 20]
    );
}
