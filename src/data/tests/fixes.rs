//! The fixes that need a whole record.

use super::*;

#[test]
fn a_shifted_row_goes_back_to_where_the_solution_has_it() {
    let puzzle =
        "..4..8.537...321........7..81.9.......52.18.......6.19..7.......914...7.52.8..4..";
    let solution =
        "294718653768532194351469728816954372935271846472386519147623985689145237523897461";
    let text = format!("{puzzle},{solution}");
    for extension in ["csv", "sudoku"] {
        let (title, mended) = first_fix(&open(extension, &text)).unwrap();
        assert_eq!(title, "Shift r8c2 to r8c8 one cell to the right");
        assert_eq!(mended, text.replace(".914...7.", "..914...7"));
    }
}

/// Each way to move a clue into the empty cell beside it, and each to shift a row by one cell.
fn slips(puzzle: &str) -> [Vec<String>; 2] {
    let changed = |change: &dyn Fn(&mut [u8])| {
        let mut cells = puzzle.as_bytes().to_vec();
        change(&mut cells);
        String::from_utf8(cells).ok().filter(|it| it != puzzle)
    };
    let is_empty = |at: usize| &puzzle[at..=at] == ".";
    let neighbours = (0..80).filter(|&at| at % 9 < 8 && is_empty(at) != is_empty(at + 1));
    let moves = neighbours.filter_map(|at| changed(&|cells| cells.swap(at, at + 1)));
    let rows = (0..81).step_by(9);
    let left = rows
        .clone()
        .filter(|&at| is_empty(at))
        .filter_map(|at| changed(&|it| it[at..at + 9].rotate_left(1)));
    let right = rows
        .filter(|&at| is_empty(at + 8))
        .filter_map(|at| changed(&|it| it[at..at + 9].rotate_right(1)));
    [moves.collect(), left.chain(right).collect()]
}

#[test]
fn the_first_fix_undoes_nearly_every_slip_and_no_fix_touches_the_solution() {
    let rng = &mut Rng::with_seed(1);
    for kind in 0..2 {
        let mut restored = 0;
        for [puzzle, solution] in PAIRS.iter().cycle().take(100) {
            let damaged = rng.choice(slips(puzzle)[kind].clone()).unwrap();
            let document = open("csv", &format!("puzzle,solution\n{damaged},{solution}\n"));
            let (_, mended) = first_fix(&document).expect(&damaged);
            restored += usize::from(mended.contains(puzzle.as_str()));
            for action in actions_at(&document, findings(&document)[0].span.start_point()) {
                assert!(
                    applied(&document, action.edits).text().to_string().contains(solution.as_str()),
                    "{damaged}"
                );
            }
        }
        assert!(restored >= 95, "{restored} of 100 slips of kind {kind}");
    }
}

#[test]
fn a_solution_is_added_with_its_key_or_its_field() {
    for (extension, before, after) in [
        ("csv", "id,puzzle\r\n1,$P\r\n2,$Q\r\n", "id,puzzle,solution\r\n1,$P,$S\r\n2,$Q,\r\n"),
        ("csv", "id;puzzle;note;solution\n1;$P", "id;puzzle;note;solution\n1;$P;;$S"),
        ("csv", "$P\n", "$P,$S\n"),
        (
            "json",
            r#"{"puzzle":"$P","label":"easy"}"#,
            r#"{"puzzle":"$P","solution":"$S","label":"easy"}"#,
        ),
        (
            "json",
            "{\r\n\t\"puzzle\": \"$P\"\r\n}",
            "{\r\n\t\"puzzle\": \"$P\",\r\n\t\"solution\": \"$S\"\r\n}",
        ),
        (
            "jsonl",
            "{\"question\": \"Solve this: $P\"}\n{\"question\": \"$Q\", \"answer\": \"$T\"}",
            "{\"question\": \"Solve this: $P\", \"answer\": \"$S\"}\n{\"question\": \"$Q\", \"answer\": \"$T\"}",
        ),
        (
            "json",
            r#"{"puzzle": {"0": "$P", "1": "$Q"}, "solution": {"0": null, "1": "$T"}}"#,
            r#"{"puzzle": {"0": "$P", "1": "$Q"}, "solution": {"0": "$S", "1": "$T"}}"#,
        ),
        (
            "yaml",
            "- puzzle: $P # hard\n  id: 1\n",
            "- puzzle: $P # hard\n  solution: '$S'\n  id: 1\n",
        ),
        ("json", r#"{"puzzle": "$P", "solution": []}"#, r#"{"puzzle": "$P", "solution": "$S"}"#),
        ("csv", "puzzle,label\n$P,\n", "puzzle,label,solution\n$P,,$S\n"),
        ("yaml", "- {puzzle: '$P'}\n", "- {puzzle: '$P', solution: '$S'}\n"),
    ] {
        let mended = first_fix(&open(extension, &written(before))).map(|(_, text)| text);
        assert_eq!(mended, Some(written(after)), "{before}");
    }
}

#[test]
fn a_puzzle_in_a_record_is_offered_its_solution_and_no_game() {
    let document = open_with(Enabled::default(), "csv", &written("puzzle,solution\n$P,\n"));
    let titles = actions_at(&document, Point { line: 1, byte: 2 }).into_iter().map(|it| it.title);
    assert_eq!(titles.collect_vec(), ["Add the puzzle's solution"]);
}

#[test]
fn swapped_boards_are_swapped_back() {
    let document = open("jsonl", &written(r#"{"puzzle": "$S", "solution": "$P"}"#));
    let mended = written(r#"{"puzzle": "$P", "solution": "$S"}"#);
    assert_eq!(first_fix(&document), Some(("Swap the puzzle and the solution".to_owned(), mended)));
}

#[test]
fn no_fix_puts_lists_out_of_line() {
    let enable = Enabled { missing_solution: false, ..ALL };
    let fix = |fixture| first_fix(&open_with(enable, "json", &written(fixture))).map(|it| it.1);
    assert_eq!(fix(r#"{"puzzles": ["$P", "$P"], "ratings": [1, 2]}"#), None);
    assert_eq!(
        fix(r#"{"puzzles": ["$P", "$P"], "tags": [1]}"#),
        Some(written(r#"{"puzzles": ["$P"], "tags": [1]}"#))
    );
}
