//! A `clues` comment that a paste has damaged.

use super::*;

const COMMENT_END: usize = "# sudoku: clues ".len() + 81;

/// The classic with one entry, as a game.
fn game(layout: Layout) -> String {
    let text = after(&written(layout, &classic()), "Start solving").unwrap();
    after(&text, "Hint").unwrap()
}

fn pasted(text: &str, from: Point, to: Point, new: &str) -> Document {
    let mut document = Document::new(text);
    document.edit(from, to, new);
    document
}

fn reopened(document: &Document) -> Document {
    Document::new(&document.text().to_string())
}

#[test]
fn the_first_fix_takes_back_what_was_pasted_into_the_comment() {
    let game = game(Layout::Grid);
    let pastes = [
        (18..18, "9"),
        (17..18, ""),
        (16..17, "1"),
        (20..24, "oops"),
        (19..19, "two words"),
        (80..80, "a b"),
        (50..50, "two\nlines"),
    ];
    for (bytes, new) in pastes {
        let damaged = pasted(&game, at(0, bytes.start), at(0, bytes.end), new);
        assert_eq!(
            first_fix(&damaged),
            ("Restore the clues comment".into(), game.clone()),
            "{new}"
        );
    }
    // A changed cell is still the cell's fault.
    assert_eq!(first_fix(&pasted(&game, at(2, 2), at(2, 3), "1")).0, "Restore the clue 5 at r1c1");
}

#[test]
fn without_the_history_the_board_shows_the_way_back_or_else_the_clues_are_unlocked() {
    let game = game(Layout::Grid);
    for (bytes, new) in
        [(18..18, "9"), (17..18, ""), (22..23, ""), (16..17, "9"), (18..19, "q"), (40..40, "oops")]
    {
        let damaged = reopened(&pasted(&game, at(0, bytes.start), at(0, bytes.end), new));
        assert_eq!(first_fix(&damaged).1, game, "{new}");
    }
    let twice = reopened(&pasted(&game, at(0, 18), at(0, 60), &"12".repeat(30)));
    let board = game.split_once('\n').unwrap().1;
    assert_eq!(first_fix(&twice), ("Unlock the clues".into(), board.into()));
    assert!(titles(&twice, at(0, 20)).iter().all_unique());
}

#[test]
fn a_line_of_the_board_that_was_joined_to_the_comment_is_never_lost() {
    let dotted =
        game(Layout::Grid).replacen("+-------+-------+-------+", ".-------.-------.-------.", 1);
    for game in [game(Layout::Grid), dotted, game(Layout::Rows), game(Layout::Spaced)] {
        let joined = pasted(&game, at(0, COMMENT_END), at(1, 0), "");
        assert_eq!(first_fix(&reopened(&joined)).1, game);
        for gap in ["", " "] {
            let joined = pasted(&game, at(0, COMMENT_END), at(1, 0), gap).text().to_string();
            assert_eq!(
                after(&joined, "Unlock the clues").as_deref(),
                game.split_once('\n').map(|it| it.1)
            );
        }
    }
}

#[test]
fn a_sentence_that_ends_in_a_board_is_a_title() {
    for words in ["as in ", "see https://example.org/?p=", "30 of "] {
        let text = format!("# sudoku: clues {words}{}\n{CLASSIC}", CLASSIC.replace('\n', ""));
        assert_eq!(findings(&Document::new(&text)), [], "{words}");
    }
}
