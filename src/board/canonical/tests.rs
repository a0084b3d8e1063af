use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::board::{Board, Cell, Digit};
use crate::testing::{random_solution, seeded};

fn cells_of(board: &Board) -> Cells {
    let cells = Cell::all().map(|cell| board.get(cell).map_or(0, Digit::get));
    cells.collect_array().unwrap()
}

fn disguised(cells: &Cells, rng: &mut Rng) -> Cells {
    let mut shuffled = |mut items: Vec<usize>| {
        rng.shuffle(&mut items);
        items
    };
    let mut lines = || {
        let thirds = shuffled(vec![0, 3, 6]);
        thirds.iter().flat_map(|&it| shuffled(vec![it, it + 1, it + 2])).collect_vec()
    };
    let (rows, columns) = (lines(), lines());
    let names = [vec![0], shuffled((1..=9).collect())].concat();
    let is_transposed = rng.bool();
    std::array::from_fn(|cell| {
        let (row, column) = if is_transposed { (cell % 9, cell / 9) } else { (cell / 9, cell % 9) };
        names[usize::from(cells[9 * rows[row] + columns[column]])] as u8
    })
}

/// Tries every order of the lines.
fn maps_to(one: &Cells, other: &Cells) -> bool {
    let threes = || (0..3).permutations(3);
    let orders = itertools::iproduct!(threes(), threes(), threes(), threes())
        .map(|(thirds, a, b, c)| {
            let within = [a, b, c];
            (0..9).map(|line| 3 * thirds[line / 3] + within[line / 3][line % 3]).collect_vec()
        })
        .collect_vec();
    let fits = |source: &Cells, rows: &[usize], columns: &[usize]| {
        let (mut to, mut from) = ([None; 10], [None; 10]);
        (to[0], from[0]) = (Some(0), Some(0));
        (0..81).all(|cell| {
            let (old, new) = (source[9 * rows[cell / 9] + columns[cell % 9]], other[cell]);
            *to[old as usize].get_or_insert(new) == new
                && *from[new as usize].get_or_insert(old) == old
        })
    };
    let count =
        |cells: &Cells, row: usize| cells[9 * row..][..9].iter().filter(|&&it| it > 0).count();
    let transposed: Cells = std::array::from_fn(|cell| one[cell % 9 * 9 + cell / 9]);
    [*one, transposed].iter().any(|source| {
        let mut alike = orders
            .iter()
            .filter(|rows| (0..9).all(|it| count(source, rows[it]) == count(other, it)));
        alike.any(|rows| orders.iter().any(|columns| fits(source, rows, columns)))
    })
}

fn thinned(mut cells: Cells, clues: usize, rng: &mut Rng) -> Cells {
    rng.choose_multiple(0..81, 81 - clues).into_iter().for_each(|cell| cells[cell] = 0);
    cells
}

#[test]
fn boards_with_many_symmetries_have_one_form_each() {
    let patterns: [fn(usize, usize) -> usize; 9] = [
        |_, _| 0,
        |_, _| 1,
        |row, column| usize::from(row == column),
        |row, column| if row == column { row + 1 } else { 0 },
        |row, column| if row == 0 { column + 1 } else { 0 },
        |row, column| usize::from(column == row % 3 * 3 + row / 3),
        |row, column| (3 * (row % 3) + row / 3 + column) % 9 + 1,
        |row, column| (row % 3 + column / 3) % 3 * 3 + (row / 3 + column % 3) % 3 + 1,
        |row, column| (row + column) % 9 + 1,
    ];
    let mut rng = Rng::with_seed(1);
    let forms = patterns.map(|pattern| {
        let cells = std::array::from_fn(|cell| pattern(cell / 9, cell % 9) as u8);
        for _ in 0..30 {
            assert_eq!(canonical(&disguised(&cells, &mut rng)), canonical(&cells), "{cells:?}");
        }
        canonical(&cells)
    });
    assert!(forms.iter().all_unique());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_disguise_keeps_the_form(seed: u64, clues in prop_oneof![0..12_usize, 0..=81_usize, 78..=81_usize]) {
        let rng = &mut Rng::with_seed(seed);
        let cells = thinned(cells_of(&random_solution(rng)), clues, rng);
        prop_assert_eq!(canonical(&disguised(&cells, rng)), canonical(&cells));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// With so few clues, other boards are equivalent by chance about as often as not.
    #[test]
    fn boards_share_their_form_exactly_if_one_maps_to_the_other(seed: u64, clues in 1..5_usize) {
        let rng = &mut Rng::with_seed(seed);
        let [one, other] = [(); 2].map(|()| thinned(cells_of(&random_solution(rng)), clues, rng));
        prop_assert_eq!(canonical(&one) == canonical(&other), maps_to(&one, &other));
    }

    #[test]
    fn a_puzzle_with_another_clue_has_another_form(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let solution = cells_of(&random_solution(rng));
        let one = thinned(solution, 30, rng);
        let mut other = one;
        other[one.iter().position(|&it| it > 0).unwrap()] = 0;
        let gap = one.iter().rposition(|&it| it == 0).unwrap();
        other[gap] = solution[gap];
        prop_assert_eq!(canonical(&one) == canonical(&other), maps_to(&one, &other));
    }
}
