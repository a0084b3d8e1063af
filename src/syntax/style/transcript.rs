//! Writes a board with the comments and the map that it needs to be read back as the same puzzle.

use itertools::Itertools;

use super::clues::clue_directive;
use super::layout::Layout;
use crate::board::{CLASSIC_SIDE, Puzzle};
use crate::syntax::declaration::{KEYWORD, directive_comment};
use crate::syntax::directive::regions::RegionComment;
use crate::syntax::{Alphabet, Declaration, Grid};

#[derive(Clone, Copy)]
pub(crate) struct Transcript<'a> {
    pub(crate) puzzle: &'a Puzzle,
    /// `None` unless it is a game.
    pub(crate) clues: Option<&'a Puzzle>,
    pub(crate) alphabet: Alphabet,
}

impl<'a> Transcript<'a> {
    pub(crate) fn of_puzzle(puzzle: &'a Puzzle, alphabet: Alphabet) -> Transcript<'a> {
        Transcript { puzzle, clues: None, alphabet }
    }

    pub(crate) fn of_grid(grid: &'a Grid) -> Transcript<'a> {
        let alphabet = grid.text.dialect.alphabet;
        Transcript { puzzle: &grid.puzzle, clues: grid.clues_to_carry(), alphabet }
    }

    pub(crate) fn has_entries(self) -> bool {
        self.clues.is_some_and(|clues| clues != self.puzzle)
    }

    /// A layout without comments gets only the cells.
    pub(crate) fn lines(self, layout: Layout) -> Vec<String> {
        let mut lines = layout.write(self.puzzle, self.alphabet, Layout::EMPTY);
        if !layout.has_comments() {
            return lines;
        }
        let mut rules = Declaration::of(self.puzzle.rules());
        // In Markdown, a table of another size could be any table.
        if layout == Layout::Markdown && rules.is_empty() && self.puzzle.side() != CLASSIC_SIDE {
            rules.boxes = self.puzzle.rules().boxes;
        }
        let directives = self.directives(rules, None);
        match layout {
            _ if directives.is_empty() => {}
            Layout::Line => lines[0] += &trailing(&directives),
            Layout::Markdown => {
                let comments = directives.iter().map(|it| format!("<!-- {KEYWORD}: {it} -->"));
                lines.splice(..0, comments.chain([String::new()]));
            }
            _ => _ = lines.splice(..0, directives.iter().map(directive_comment)),
        }
        if let Some(map) = layout.write_map(self.puzzle.rules()) {
            lines.push(String::new());
            lines.extend(map);
        }
        lines
    }

    /// All of it on one line, with a `note` after its cells.
    pub(crate) fn one_line(self, note: &str) -> String {
        let cells = Layout::Line.write(self.puzzle, self.alphabet, Layout::EMPTY).concat();
        let map = Layout::Line.write_map(self.puzzle.rules()).map(|map| map.concat());
        let directives = self.directives(Declaration::of(self.puzzle.rules()), map);
        cells + note + &trailing(&directives)
    }

    /// The words after `sudoku:`, for each comment.
    fn directives(self, rules: Declaration, map: Option<String>) -> Vec<String> {
        let rules = (!rules.is_empty()).then(|| rules.to_string());
        let regions = map.map(|map| format!("{} {map}", RegionComment::WORD));
        let clues = self.clues.map(|it| clue_directive(it, self.alphabet));
        rules.into_iter().chain(regions).chain(clues).collect()
    }
}

fn trailing(directives: &[String]) -> String {
    directives.iter().map(|words| format!(" {}", directive_comment(words))).join("")
}
