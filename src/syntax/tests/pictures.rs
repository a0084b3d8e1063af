//! What is read and what is reported, drawn on the text itself.

use super::*;
use crate::testing::{CLASSIC, SOLVED};

const LINE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

#[test]
fn a_short_board_has_boxes_only_where_its_bands_show() {
    check(
        "
5........
^ Duplicate 5: also at r4c1 (column 1)
.5.......
.........
5........
^^^^^^^^^ The board has 4 rows, expected 9
^ Duplicate 5: also at r1c1 (column 1)
=> 9x9, 3 digits
Banded
5..|...|...
^ Duplicate 5: also at r2c2 (box 1)
.5.|...|...
 ^ Duplicate 5: also at r1c1 (box 1)
---+---+---
...|...|...
...|...|...
...|...|...
^^^^^^^^^^^ The board has 5 rows, expected 9
=> 9x9, 2 digits",
    );
}

#[test]
fn a_row_of_the_wrong_length_is_checked_against_itself_only() {
    check(
        "
53..7....
5..195
^^^^^^ Row 2 has 6 cells, expected 9
^ Duplicate 5: also at r2c6 (row 2)
     ^ Duplicate 5: also at r2c1 (row 2)
.98....6.
8...6...3
4..8.3..1
7...2...6
.6....28.
...419..5
....8..79
=> 9x9, 26 digits",
    );
}

#[test]
fn a_word_in_the_first_field_is_an_invalid_cell() {
    check(
        "
NaN,3,,,7,,,,
^^^ Invalid cell 'NaN' at r1c1: expected a digit from 1 to 9 or an empty cell
6,,,1,9,5,,,
,9,8,,,,,6,
8,,,,6,,,,3
4,,,8,,3,,,1
7,,,,2,,,,6
,6,,,,,2,8,
,,,4,1,9,,,5
,,,,8,,,7,9
=> 9x9, 29 digits",
    );
}

#[test]
fn a_row_that_is_spaced_otherwise_is_no_title() {
    check(&format!(
        "
. . 1 . . . 4 . .
{CLASSIC}^^^^^^^^^ The board has 10 rows, expected 9
=> 9x9, 29 digits"
    ));
}

#[test]
fn what_looks_like_a_board_is_reported_once_for_each_stretch() {
    check(&format!("
{LINE}
=> 9x9, 30 digits
53..7....6..195....98....6.8.
^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ The one-line board has 29 cells, expected 81
=> 9x9, 0 digits
5.3007E+80,5.34679E+80
^^^^^^^^^^ This looks like a board that a spreadsheet has rounded to a number; import its column as text
6.1E+78,5.34679E+80
Side by side
53..7....  53..7....
^^^^^^^^^^^^^^^^^^^^ This looks like a board, but it could not be read as a square of digits and empty cells, so it was not checked
6..195...  6..195...
.98....6.  .98....6.

8...6...3  8...6...3
Too small
1 . 3
^^^^^ This board is 3x3; only boards from 4x4 to 25x25 are checked
. 3 1
3 1 .
Cut short, among fields
id7,53..7....6..195...,easy
^^^^^^^^^^^^^^^^^^^^^^^^^^^ This looks like a board, but it could not be read as a square of digits and empty cells, so it was not checked"));
}

#[test]
fn prose_and_numbers_are_not_reported() {
    check(&format!(
        "
Contents ..................... 3
Solved in 0.25 s, 1.5 ms a step
0.12 0.25 0.31 0.07 0.50
2026-01-31 09:15
1767225600000
a1b2c3d4e5f60718293a4b5c6d7e8f9012345678
{LINE}
=> 9x9, 30 digits"
    ));
}

#[test]
fn the_other_sections_of_a_saved_game_are_no_boards() {
    check(&format!(
        "
[Puzzle]
{CLASSIC}=> 9x9, 30 digits
[Colours]
{}[State]
{CLASSIC}=> 9x9, 30 digits",
        "11..2....\n".repeat(9)
    ));
}

#[test]
fn only_a_comment_silences_a_board() {
    let typo = LINE.replacen("53.", "533", 1);
    check(&format!(
        "
<!-- sudoku: ignore -->
{typo}
=> 9x9, 31 digits
{}+-------+ # sudoku: ignore
Killer sudoku: ignore the cages
{typo}
 ^ Duplicate 3: also at r1c3 (row 1, box 1)
  ^ Duplicate 3: also at r1c2 (row 1, box 1)
=> 9x9, 31 digits",
        CLASSIC.replacen("53.", "533", 1) + "=> 9x9, 31 digits\n"
    ));
}

#[test]
fn prose_and_code_have_only_whole_boards() {
    check_as(host(), &format!("
int[] order = {{6, 8, 5, 7, 3, 4, 1, 2, 9}};
| Set | 1.2 | 2.3 | 2.6 | 2.8 | 3.0 | 3.2 | 3.4 | 3.6 |
53..7....6..195....98....6.8.
zones = [
{}]
identity
1 0 0 0
0 1 0 0
0 0 1 0
0 0 0 1
Nearly whole
{}
^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ The one-line board has 80 cells, expected 81
=> 9x9, 0 digits
```sudoku
53..7....
^^^^^^^^^ The board has 1 row, expected 9
=> 9x9, 3 digits
```
53..7....", "  [1, 1, 1, 2, 2, 2, 3, 3, 3],\n".repeat(9), &LINE[..80]));
}

#[test]
fn a_solution_is_held_against_its_puzzle_on_request() {
    let options = crate::testing::comparing();
    let (open, indent) = (SOLVED.replacen('4', ".", 1), " ".repeat(82));
    check_as(
        options,
        &format!(
            "
{LINE},{SOLVED}
=> 9x9, 30 digits
=> 9x9, 81 digits
{LINE},{open}
{indent}  ^ Wrong solution: r1c3 is empty
=> 9x9, 30 digits
=> 9x9, 80 digits
1...
..2.
....
....
=> 4x4, 2 digits

Solution
2134
^ Wrong solution: r1c1 is 2, but the puzzle's clue is 1
3421
1243
4312
=> 4x4, 16 digits"
        ),
    );
}

#[test]
fn rules_are_declared_for_one_board() {
    check(
        "
# sudoku: diagonal, anti-king
Monday
1...
^ Duplicate 1: also at r4c4 (diagonal)
..2.
  ^ Duplicate 2: also at r3c2 (diagonal, anti-king)
.2..
 ^ Duplicate 2: also at r2c3 (diagonal, anti-king)
...1
   ^ Duplicate 1: also at r1c1 (diagonal)
=> 4x4, 4 digits diagonal, anti-king
# sudoku: my daily puzzle
1.....2..2.....1
=> 4x4, 4 digits
1.....2..3.....4 # sudoku: disjoint
=> 4x4, 4 digits disjoint",
    );
}

#[test]
fn a_wrong_declaration_is_one_error() {
    check("
# sudoku: diagonal, anti knight
                    ^^^^^^^^^^^ Unknown rule 'anti knight': did you mean 'anti-knight'?
1.....2..3.....4
=> 4x4, 4 digits
# sudoku: boxes 3x3
          ^^^^^^^^^ Boxes of 3x3 do not fit a 4x4 board: expected 2x2
1.....2..3.....4
=> 4x4, 4 digits
1.....2..3.....4 # sudoku: jigsaw
                           ^^^^^^ The jigsaw has no region map: expected 4 rows of 4 letters or numbers below the board
=> 4x4, 4 digits
# sudoku: windoku
          ^^^^^^^ No board follows these rules: declare them just above their board");
}

#[test]
fn a_jigsaw_has_its_map_below_it() {
    check(
        "
# sudoku: jigsaw
1....
..1..
.....
....2
.....
=> 5x5, 3 digits jigsaw
Regions
AABBB
AABBC
ADDCC
DDECC
DEEEE

# sudoku: jigsaw
1...
....
....
....
=> 4x4, 1 digits

1112
^ Region 1 has 5 cells, expected 4
   ^ Region 2 has 3 cells, expected 4
1122
3344
3344

1...
.1..
....
....
=> 4x4, 2 digits

1112
^^^^ This is a region map, but the board above does not declare `# sudoku: jigsaw`
1322
3324
3444",
    );
}

#[test]
fn boxes_follow_the_declaration_or_else_the_frame() {
    check(
        "
1 . | . . | . .
^ Duplicate 1: also at r3c2 (box 1)
. . | . . | . .
. 1 | . . | . .
  ^ Duplicate 1: also at r1c1 (box 1)
. . | . . | . .
. . | . . | . .
. . | . . | . 6
=> 6x6, 3 digits boxes 3x2",
    );
}

#[test]
fn a_classic_board_in_the_making_is_no_smaller_board() {
    let is_clean = |text: &str| findings(text, Options::default()).is_empty();
    let low = ["12.3..", "..4..1", ".3...2", "4..1..", "..2.3.", "3....4"];
    assert!(is_clean(&low.join("\n")));
    // Its digits, its other rows, its bands and its rules each show it.
    assert!(!is_clean(&low.join("\n").replace('4', "8")));
    assert!(!is_clean(&format!("{}\n.........\n.........\n.........", low.join("\n"))));
    assert!(!is_clean(&format!("{}\n......\n......\n......", low.join("\n"))));
    let boxed = low.map(|row| format!("{}|{}", &row[..3], &row[3..]));
    assert!(!is_clean(&format!("{}\n---+---\n{}", boxed[..3].join("\n"), boxed[3..].join("\n"))));
    assert!(!is_clean(&low.chunks(2).map(|band| band.join("\n")).join("\n-----------\n")));
    assert!(!is_clean(&low.map(|row| row.chars().join(",").replace('.', "") + ",,,").join("\n")));
    assert_eq!(
        grids(&CLASSIC.lines().take(6).map(|row| &row[..6]).join("\n"))
            .iter()
            .filter(|grid| grid.is_well_formed())
            .count(),
        0
    );
}
