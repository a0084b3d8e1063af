//! Lost and extra cells.

use super::*;

fn fix_of(text: &str) -> (String, String) {
    first_fix(&Document::new(text))
}

#[test]
fn a_lost_or_extra_cell_is_found_by_the_model() {
    let line = CLASSIC.replace('\n', "");
    let cases = [
        (CLASSIC, "53..7....", "53.7....", "Pad row 1 with 1 empty cell at r1c4"),
        (CLASSIC, "53..7....", "53...7....", "Remove the empty cell at r1c5"),
        (CLASSIC, "6..195...", "6..1995...", "Remove the 9 at r2c6"),
        (CLASSIC, "6..195...", "6..15...", "Insert 9 at r2c5"),
        (&line, "34..8.3", "34.8.3", "Insert 1 empty cell at r5c3"),
        (&line, "34..8.3", "34...8.3", "Remove the empty cell at r5c4"),
    ];
    for (text, right, wrong, title) in cases {
        assert_eq!(fix_of(&text.replacen(right, wrong, 1)), (title.to_owned(), text.to_owned()));
    }
}

#[test]
fn a_half_typed_list_is_closed() {
    let json = written(Layout::Json, &classic()).replace("7, 9]]", "0, 0]]");
    for (whole, typed) in
        [("[6, 0, 0, 1, 9, 5, 0, 0, 0],", "[6, 0, 0, 1, 9, 5, "), ("8, 0, 0, 0, 0]]", "8, ")]
    {
        assert_eq!(fix_of(&json.replacen(whole, typed, 1)).1, json);
    }
}

#[test]
fn what_is_written_onto_a_cell_stays_on_it() {
    let marked = after(&written(Layout::Spaced, &classic()), "Fill in pencil").unwrap();
    let sdx = marked
        .lines()
        .map(|row| row.split_whitespace().join(" "))
        .join("\n")
        .replace(" 1 9 5 ", " u1 u9 u5 ");
    let (short, _) = sdx.lines().nth(1).unwrap().rsplit_once(' ').unwrap();
    let (_, mended) = fix_of(&sdx.replacen(sdx.lines().nth(1).unwrap(), short, 1));
    assert_eq!(mended.lines().nth(1).unwrap(), format!("{short} ."));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_deletion_that_was_seen_is_taken_back_even_on_an_open_board(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let clues = rng.usize(8..40);
        let layout = [Layout::Rows, Layout::Line, Layout::Spaced, Layout::Grid][rng.usize(..4)];
        let text = written(layout, &random_clues(rng, clues).into());
        let mut document = Document::new(&text);
        let span = grids(&document)[0].text.span_of(random_cell(rng).into()).unwrap();
        document.edit(span.start_point(), span.end_point(), "");
        let (_, mended) = first_fix(&document);
        prop_assert_eq!(mended.split_whitespace().collect_vec(), text.split_whitespace().collect_vec());
    }
}

#[test]
fn a_lost_digit_comes_back_where_spaces_are_cells_and_in_the_last_group_of_a_line() {
    let row = |row: &str| row.chars().chunks(3).into_iter().map(|mut it| it.join(" ")).join(" | ");
    let spaced = CLASSIC.lines().map(|it| format!("| {} |", row(it))).join("\n").replace('.', " ");
    let grouped = CLASSIC.lines().join(" ");
    for (text, column, digit) in [(&*spaced, 2, "Insert 5"), (&*grouped, 84, "Insert 8")] {
        let mut document = Document::new(text);
        document.edit(Point { line: 0, byte: column }, Point { line: 0, byte: column + 1 }, "");
        let (title, mended) = first_fix(&document);
        assert_eq!((&title[..8], &*mended), (digit, text));
    }
}
