//! A page of puzzles to print. It is one file, without scripts or links.

use super::figure::Figure;
use super::svg::{Drawing, escaped};
use crate::analysis::outlook::{difficulty, only_solution};
use crate::analysis::words::unchecked_rules;
use crate::board::CLASSIC_SIDE;
use crate::solve::count;
use crate::syntax::Declaration;

/// The sizes fit two by three 9x9 boards, or the largest board, on both A4 and Letter.
pub(crate) const START: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Sudoku</title>
<style>
@page { margin: 12mm }
body { max-width: 186mm; margin: 0 auto; font: 9pt Helvetica, Arial, sans-serif; text-align: center; color: black; background: white }
section { --cell: 7.8mm; counter-reset: board }
section + section { --cell: 5.4mm; break-before: page }
h2 { margin: 0; padding: 2mm; font-size: 13pt; break-after: avoid }
figure { display: inline-block; box-sizing: border-box; width: calc(var(--side) * var(--cell) + 8mm); max-width: 100%; margin: 0; padding: 2mm 4mm; vertical-align: bottom; break-inside: avoid }
figcaption { display: flex; gap: 2mm; padding: 0 .6mm .5mm; text-align: left; overflow-wrap: anywhere }
figcaption::before { counter-increment: board; content: counter(board); flex: none; font-weight: bold }
figcaption i { margin-left: auto; text-align: right; overflow-wrap: normal }
svg { display: block; width: 100%; height: auto }
</style>
</head>
<body>
<section>"#;
/// What stands between the puzzles and their answers.
pub(crate) const ANSWERS: &str = "</section>\n<section>\n<h2>Solutions</h2>";
pub(crate) const END: &str = "</section>\n</body>\n</html>";

/// One board's parts of the page.
pub(crate) struct Entry {
    pub(crate) puzzle: String,
    /// With its solution, or else its clues again.
    solved: Box<Figure>,
    /// Why the puzzle is none.
    pub(crate) flaw: Option<&'static str>,
}

impl Entry {
    pub(crate) fn of(figure: Figure) -> Entry {
        let given = &figure.given;
        let (solution, flaw) = match only_solution(count(given, &|| false)) {
            Ok(solution) => (solution, None),
            Err(flaw) => (given.clone(), Some(flaw)),
        };
        // A killer is no worse for having solutions that we cannot count.
        let is_checked = given.rules().is_fully_checked();
        let flaw = flaw.filter(|_| is_checked);
        let grade = match flaw {
            None if given.is_full() || !is_checked => None,
            None => difficulty(given, &|| false),
            flaw => flaw,
        };
        // The lines show the boxes.
        let rules = Declaration { boxes: None, ..Declaration::of(given.rules()) }.to_string();
        let note = [grade.unwrap_or_default(), &rules].into_iter().filter(|it| !it.is_empty());
        let puzzle = html(&figure, &note.collect::<Vec<_>>().join(", "));
        let solved = Box::new(Figure { puzzle: solution, marks: Vec::new(), ..figure });
        Entry { puzzle, solved, flaw }
    }

    pub(crate) fn answer(&self) -> String {
        let unchecked = unchecked_rules(self.solved.given.rules().variants);
        html(&self.solved, self.flaw.or(unchecked.as_deref()).unwrap_or_default())
    }
}

fn html(figure: &Figure, note: &str) -> String {
    format!(
        "<figure style=\"--side: {}\">\n<figcaption><bdi>{}</bdi><i>{note}</i></figcaption>\n{}\n</figure>",
        figure.puzzle.side().max(CLASSIC_SIDE),
        escaped(figure.title.as_deref().unwrap_or_default()),
        Drawing::bare(figure).to_svg()
    )
}
