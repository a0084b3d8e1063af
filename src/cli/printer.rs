//! Puts out the boards of `convert` and `generate`: as text, as one picture, as a page or as links.

use std::collections::HashSet;
use std::io;

use super::console::Console;
use super::page::PageWriter;
use crate::analysis::picture::page;
use crate::analysis::picture::svg::Drawing;
use crate::analysis::picture::{Entry, Figure, Site};
use crate::syntax::{Declaration, Layout, Transcript};

/// A picture is held back until it is whole, and more would be too small to read.
const MAX_IN_A_PICTURE: usize = 100;

/// A value of `--to`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Text(Layout),
    Svg,
    Html,
    Link(Site),
}

/// One board, ready to be put out.
pub(super) struct Rendered {
    output: Output,
    /// What the reader of the output would not learn from it.
    warning: Option<String>,
}

enum Output {
    Text(String),
    Drawing(Drawing),
    Entry(Entry),
    Refusal(String),
}

impl Target {
    /// What is handed to a player has no solution beside its puzzle.
    pub(super) fn leaves_out_solutions(self) -> bool {
        matches!(self, Target::Html | Target::Link(_))
    }

    pub(super) fn check_room_for(self, boards: usize) -> Result<(), String> {
        if self == Target::Svg && boards > MAX_IN_A_PICTURE {
            return Err(format!(
                "a picture holds at most {MAX_IN_A_PICTURE} boards, and --to html any number"
            ));
        }
        Ok(())
    }

    /// Why it cannot hold this board, if so. Rules that the `settings` give can be given again to whoever reads it.
    pub(super) fn check_fit(
        self,
        board: Transcript<'_>,
        settings: Declaration,
    ) -> Result<(), String> {
        let layout = match self {
            Target::Link(site) => return site.check_fit(board.puzzle.rules()),
            Target::Text(layout) if !layout.has_comments() => layout.description(),
            _ => return Ok(()),
        };
        let rules = Declaration::of(board.puzzle.rules());
        if rules.jigsaw {
            Err(format!("{layout} cannot hold the map of a jigsaw: choose another layout"))
        } else if board.has_entries() {
            Err(format!(
                "{layout} cannot tell a game's entries from its clues: choose another layout, or add --puzzles to leave them out"
            ))
        } else if settings.and(rules) != settings {
            Err(format!(
                "{layout} cannot hold this board's rules: choose another layout, or add --rules '{rules}' here and where it is read"
            ))
        } else {
            Ok(())
        }
    }

    /// This is the part that any thread can do. `settings` are as for [`Target::check_fit`].
    pub(super) fn render(
        self,
        board: Transcript<'_>,
        settings: Declaration,
        page: &page::Options,
        figure: impl FnOnce() -> Figure,
    ) -> Rendered {
        let (output, warning) = match self {
            Target::Text(layout) => match self.check_fit(board, settings) {
                Ok(()) => as_text(board, layout),
                Err(why) => (Output::Refusal(why), None),
            },
            Target::Svg => {
                let figure = figure();
                (
                    Output::Drawing(Drawing::captioned(&figure)),
                    figure.warning_of_duplicates().map(str::to_owned),
                )
            }
            Target::Html => {
                let mut entry = Entry::of(&figure(), page.with_answers);
                let warning = entry.warning.take();
                (Output::Entry(entry), warning)
            }
            Target::Link(site) => as_link(board, &figure(), site),
        };
        Rendered { output, warning }
    }
}

fn as_link(board: Transcript<'_>, figure: &Figure, site: Site) -> (Output, Option<String>) {
    const BLURRED: &str =
        "this board has entries, which the link gives as clues: add --puzzles to leave them out";
    let blurred = (board.has_entries() && !site.has_entries()).then_some(BLURRED);
    match site.link(figure) {
        Ok(link) => {
            (Output::Text(link), figure.warning_as_a_puzzle().or(blurred).map(str::to_owned))
        }
        Err(why) => (Output::Refusal(why), None),
    }
}

/// With a warning if it lacks rules that its reader has to be told.
fn as_text(board: Transcript<'_>, layout: Layout) -> (Output, Option<String>) {
    // A board on each line, so that several are JSON Lines and one is plain JSON.
    let text = board.lines(layout).join(if layout == Layout::Json { "" } else { "\n" });
    let rules = Declaration::of(board.puzzle.rules());
    let loses_rules = !layout.has_comments() && !rules.is_empty();
    let warning = || {
        format!("{} has no comments, so boards lose their rules ({rules})", layout.description())
    };
    (Output::Text(text), loses_rules.then(warning))
}

pub(super) struct Printer {
    target: Target,
    /// Whether the last board took several lines.
    last_was_tall: Option<bool>,
    /// A warning about a text layout is given once.
    warned: HashSet<String>,
    drawings: Vec<Drawing>,
    page: PageWriter,
    boards: usize,
}

impl Printer {
    pub(super) fn new(target: Target, page: &page::Options) -> Printer {
        let (warned, drawings, page) = (HashSet::new(), Vec::new(), PageWriter::new(page));
        Printer { target, last_was_tall: None, warned, drawings, page, boards: 0 }
    }

    /// `place` is what a message about the board starts with.
    pub(super) fn print(
        &mut self,
        console: &mut Console,
        place: impl Fn() -> String,
        board: Rendered,
    ) -> io::Result<()> {
        self.boards += 1;
        self.target.check_room_for(self.boards).map_err(io::Error::other)?;
        if let Some(warning) = board.warning
            && (!matches!(self.target, Target::Text(_)) || self.warned.insert(warning.clone()))
        {
            console.warn(&format!("{}{warning}", place()));
        }
        match board.output {
            Output::Text(text) => {
                let is_tall = text.contains('\n');
                if self.last_was_tall.replace(is_tall).is_some_and(|was_tall| was_tall || is_tall) {
                    console.print("")?;
                }
                console.print(&text)
            }
            Output::Drawing(drawing) => {
                self.drawings.push(drawing);
                Ok(())
            }
            Output::Entry(entry) => self.page.add(console, entry),
            Output::Refusal(why) => {
                console.note_findings();
                console.remark(&format!("error: {}{why}", place()))
            }
        }
    }

    pub(super) fn finish(self, console: &mut Console) -> io::Result<()> {
        match self.target {
            _ if self.boards == 0 => Ok(()),
            Target::Svg => console.print(&Drawing::sheet(&self.drawings).to_svg()),
            Target::Html => self.page.finish(console),
            Target::Text(_) | Target::Link(_) => Ok(()),
        }
    }
}
