//! Every offered edit, on decorated boards in every layout.

use super::*;
use crate::invariants::check_action;
use crate::syntax::problems_of;
use crate::syntax::tests::styles::{any_style, pick, symbols};

const NOTES: &[&str] = &[" # check me", " <- stuck here", " // 2024 was harder", "  % row of doom"];
const HEADINGS: &[&str] = &["-------- Monday --------", "Week 12\n=======", "# by Anon", "Sunday"];

/// What the board is to have been through.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Sound,
    Mistyped,
    Short,
}

/// The lines with a heading, notes and perhaps a prefix, and every added text.
fn decorated(rng: &mut Rng, mut lines: Vec<String>) -> (String, Vec<&'static str>) {
    let (heading, note) = (pick(rng, HEADINGS), pick(rng, NOTES));
    // On a blank line, a note would be a title.
    let written = lines.iter().positions(|line| !line.trim().is_empty()).collect_vec();
    let noted = pick(rng, &written);
    lines[noted] += note;
    let all = heading.lines().map(str::to_owned).chain(lines).chain(["".into(), "The end".into()]);
    let prefix = pick(rng, &["", "", "> "]);
    let text = all.map(|line| format!("{prefix}{line}")).join(pick(rng, &["\n", "\r\n"]));
    (text, heading.lines().chain([note.trim(), "The end"]).collect())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_edit_keeps_its_promise_and_the_usual_ones_are_offered(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let state = pick(rng, &[State::Sound, State::Sound, State::Mistyped, State::Short]);
        let (puzzle, _) = some_puzzle(rng);
        let board = if state == State::Mistyped { with_typo(rng, &puzzle).0 } else { puzzle };
        let lines = any_style(rng, |empty| symbols(&board, empty));
        let is_code = lines.iter().any(|line| line.contains(['=', '{']));
        let (text, kept) = decorated(rng, lines);
        // A rewrite would have no line to keep a note on that stands beside a lone bracket.
        let is_noted_bracket = |line: &str| line.trim_start_matches(['>', ' ', '\t']).starts_with(['[', ']']) && line.contains(' ') && !line.contains(',') && line.contains(char::is_alphabetic);
        let is_code = is_code || text.lines().any(is_noted_bracket);
        let mut document = Document::new(&text);
        prop_assert!(matches!(&grids(&document)[..], [grid] if grid.is_well_formed() && grid.puzzle == board.into()), "{}", text);

        let mut usual = vec!["Hint: fill", "Fill in the solution"];
        if state == State::Short {
            let grid = grids(&document).remove(0);
            let place = rng.choice(grid.puzzle.filled().iter().collect_vec()).unwrap();
            let clue = grid.text.span_of(place).unwrap();
            document.edit(clue.start_point(), clue.end_point(), "");
            let [damaged] = &grids(&document)[..] else { panic!("{}", document.text()) };
            if damaged.is_well_formed() {
                // Between delimiters, or where spaces are cells, what is left may be an empty cell.
                prop_assert!(damaged.puzzle == grid.puzzle.with(place, None), "{}", document.text());
                usual.clear();
            } else {
                prop_assert_eq!(problems_of(damaged).len(), 1, "{}", document.text());
                usual = vec!["Insert"];
            }
        } else if state == State::Mistyped {
            usual = vec!["Clear"];
        } else if !is_code {
            usual.push("Rewrite as");
        }
        let cursor = findings(&document).first().map_or(first_cell(&document), |it| it.span.start_point());
        let offered = menu(&document, cursor);
        for title in usual {
            prop_assert!(offered.iter().any(|it| it.title.starts_with(title)), "no {} among {:?} in\n{}", title, offered.iter().map(|it| &it.title).collect_vec(), document.text());
        }
        prop_assert!(state != State::Sound || offered[0].kind == ActionKind::Hint);
        for action in offered {
            let new = check_action(&document, &action).text().to_string();
            prop_assert!(kept.iter().all(|words| new.contains(words)), "{}:\n{}\n{}", action.title, text, new);
            prop_assert!(!text.starts_with('>') || new.lines().all(|line| line.starts_with('>')));
            prop_assert_eq!(new.matches('\r').count(), if text.contains('\r') { new.matches('\n').count() } else { 0 });
        }
    }
}
