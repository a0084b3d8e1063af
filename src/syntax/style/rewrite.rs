//! Carries all that a board's lines say beyond its layout over to another.

use itertools::Itertools;

use super::{Layout, Role, Strip, Style};
use crate::syntax::line::labels::are_labels;
use crate::syntax::prefix;
use crate::syntax::surroundings::{closing_tag, opening_tag};
use crate::syntax::{EMPTY_SYMBOLS, Form, Grid, comment_start, is_separator};

impl Style {
    /// The board's lines in `layout`, below the `comments`, or `None` if it is written so already. `shares`
    /// tells whether other boards stand before it on its line, and after it.
    pub(crate) fn rewrite(
        &self,
        grid: &Grid,
        layout: Layout,
        comments: &[String],
        shares: [bool; 2],
    ) -> Option<Vec<String>> {
        let empty = grid
            .text
            .dialect
            .empty
            .chars()
            .exactly_one()
            .ok()
            .filter(|c| EMPTY_SYMBOLS.contains(c));
        let (stock, cells) = layout.arrange(
            &grid.puzzle,
            grid.text.dialect.alphabet,
            empty.unwrap_or(Layout::EMPTY),
        );
        if self.is_written_as(grid, &stock.render(&cells)) && self.labelled_sides() == [false; 2] {
            return None;
        }
        let mut new = Style::clone(&stock);
        let Remarks { above, beside, below } = self.remarks(grid, shares);
        let notes = beside.chunks(if layout == Layout::Line { grid.side() } else { 1 });
        new.rows_mut().zip(notes).for_each(|(row, notes)| row.note = notes.concat());
        new.strips.splice(..0, above.into_iter().chain(comments.to_vec()).map(Strip::of_text));
        new.strips.extend(below.into_iter().map(Strip::of_text));
        let indent = self.indent(grid);
        new.strips.iter_mut().for_each(|strip| strip.margin.insert_str(0, &indent));
        Some(new.render(&cells))
    }

    /// The quotation marks and the indentation that its lines share.
    pub(crate) fn indent(&self, grid: &Grid) -> String {
        let (row, lines) = (grid.text.first_row(), self.render(&grid.text.texts()));
        let prefixes = lines.iter().filter(|line| prefix(line) != *line).map(|line| prefix(line));
        let shared = prefixes.fold(prefix(row.ends()[0]), |shared, own| {
            &shared[..shared.bytes().zip(own.bytes()).take_while(|(a, b)| a == b).count()]
        });
        shared.to_owned()
    }

    /// Whether its cells and its frame are these lines, whatever stands beside them.
    fn is_written_as(&self, grid: &Grid, lines: &[String]) -> bool {
        let mut bare = self.clone();
        bare.strips.retain(|strip| !strip.fields.is_empty());
        bare.strips.iter_mut().for_each(|strip| (strip.margin, strip.note) = Default::default());
        bare.render(&grid.text.texts())
            .iter()
            .map(|it| it.trim())
            .eq(lines.iter().map(|it| it.trim()))
    }

    /// Whether its rows have labels before them, and after them. Labels go with the old frame.
    fn labelled_sides(&self) -> [bool; 2] {
        [0, 1].map(|side| are_labels(&self.rows().map(|it| it.sides()[side].clone()).collect_vec()))
    }

    fn remarks(&self, grid: &Grid, shares: [bool; 2]) -> Remarks {
        let [mut above, mut below] = [Vec::new(), Vec::new()];
        let mut beside = vec![String::new(); grid.side()];
        let is_labelled = self.labelled_sides();
        let (mut rows, mut index) = (grid.text.rows.iter(), None);
        for strip in &self.strips {
            let is_row = strip.role == Role::Row;
            let [before, after, comment] = strip.sides();
            let (opening, before) = before.split_at(opening_tag(&before));
            let (after, closing) = after.split_at(closing_tag(&after));
            above.extend((!opening.is_empty()).then(|| opening.to_owned()));
            below.extend((!closing.is_empty()).then(|| closing.to_owned()));
            let [before, after] = [(before, 0), (after, 1)]
                .map(|(text, side)| if is_row && is_labelled[side] { "" } else { text });
            if grid.text.form == Form::OneLine {
                // Other fields become a comment, apart from its own, which may be a declaration. Other
                // boards get lines of their own.
                above.extend(shares[0].then(|| before.to_owned()));
                below.extend(shares[1].then(|| strip.note.trim().to_owned()));
                let [fields, comment] = [[before, after], ["", &comment]].map(|texts| {
                    texts
                        .into_iter()
                        .zip(shares)
                        .filter(|(_, is_board)| !is_board)
                        .map(|it| it.0)
                        .join(" ")
                });
                above.extend([fields, comment].iter().filter_map(|it| as_comment(it)));
                continue;
            }
            above.extend(as_comment(before));
            if is_row {
                index = rows.next().map(|row| row.index.min(grid.side() - 1));
            }
            let note = if after.is_empty() {
                &comment
            } else {
                strip.note.trim().trim_end_matches(closing)
            };
            match (as_comment(note), index) {
                (Some(comment), Some(index)) => beside[index] += &format!(" {comment}"),
                (comment, _) => above.extend(comment),
            }
        }
        Remarks { above, beside, below }
    }
}

impl Strip {
    /// The words before its cells, those after them, and its comment.
    fn sides(&self) -> [String; 3] {
        let (after, comment) = self.note.split_at(comment_start(&self.note));
        [&self.margin[prefix(&self.margin).len()..], after, comment].map(|it| it.trim().to_owned())
    }
}

struct Remarks {
    above: Vec<String>,
    /// For each row, the comments that follow it.
    beside: Vec<String>,
    below: Vec<String>,
}

fn as_comment(text: &str) -> Option<String> {
    match (text.trim(), comment_start(text.trim())) {
        (text, 0) => (!text.is_empty()).then(|| text.to_owned()),
        (text, _) => text.contains(|c| !is_separator(c)).then(|| format!("# {text}")),
    }
}
