//! Puts out the boards of `convert` and `generate`: as text, as one picture, as a page or as links.

use std::io;

use super::console::Console;
use crate::analysis::picture::svg::Drawing;
use crate::analysis::picture::{Figure, Site, page};
use crate::board::Puzzle;
use crate::syntax::{Alphabet, Declaration, Layout};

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
    Text { text: String, lost: Declaration },
    Drawing(Drawing),
    Entry(page::Entry),
    Refusal(String),
}

impl Target {
    /// This is the part that any thread can do.
    pub(super) fn render(
        self,
        puzzle: &Puzzle,
        alphabet: Alphabet,
        figure: impl FnOnce() -> Figure,
    ) -> Rendered {
        let output = match self {
            Target::Text(layout) => {
                let lines = layout.write_with_rules(puzzle, alphabet);
                // A board on each line, so that several are JSON Lines and one is plain JSON.
                let text = lines.join(if layout == Layout::Json { "" } else { "\n" });
                let lost = if layout.has_comments() {
                    Declaration::default()
                } else {
                    Declaration::of(puzzle.rules())
                };
                Output::Text { text, lost }
            }
            Target::Svg => Output::Drawing(Drawing::captioned(&figure())),
            Target::Html => Output::Entry(page::Entry::of(figure())),
            Target::Link(site) => match site.link(puzzle) {
                Ok(text) => Output::Text { text, lost: Declaration::default() },
                Err(why) => Output::Refusal(why),
            },
        };
        // Text can be checked again, and these cannot.
        let flaw = match &output {
            _ if matches!(self, Target::Text(_)) => None,
            Output::Refusal(_) => None,
            _ if !puzzle.is_valid() => Some("duplicates"),
            Output::Entry(entry) => entry.flaw,
            _ => None,
        };
        Rendered { output, warning: flaw.map(|flaw| format!("this board has {flaw}")) }
    }
}

pub(super) struct Printer {
    target: Target,
    /// Whether the last board took several lines.
    last_was_tall: Option<bool>,
    /// The rules whose loss has been reported.
    lost: Vec<Declaration>,
    drawings: Vec<Drawing>,
    /// `None` unless they are wanted.
    answers: Option<Vec<String>>,
    boards: usize,
}

impl Printer {
    pub(super) fn new(target: Target, with_solutions: bool) -> Printer {
        let (lost, drawings, answers) = (Vec::new(), Vec::new(), with_solutions.then(Vec::new));
        Printer { target, last_was_tall: None, lost, drawings, answers, boards: 0 }
    }

    /// `place` is what a message about the board starts with.
    pub(super) fn print(
        &mut self,
        console: &mut Console,
        place: impl Fn() -> String,
        board: Rendered,
    ) -> io::Result<()> {
        self.boards += 1;
        board.warning.inspect(|warning| console.warn(&format!("{}{warning}", place())));
        match board.output {
            Output::Text { text, lost } => {
                if let Target::Text(layout) = self.target
                    && !lost.is_empty()
                    && !self.lost.contains(&lost)
                {
                    self.lost.push(lost);
                    let name = layout.description();
                    console.warn(&format!(
                        "{}{name} has no comments, so boards lose their rules ({lost})",
                        place()
                    ));
                }
                let is_tall = text.contains('\n');
                if self.last_was_tall.replace(is_tall).is_some_and(|was_tall| was_tall || is_tall) {
                    console.print("")?;
                }
                console.print(&text)
            }
            Output::Drawing(_) if self.boards > MAX_IN_A_PICTURE => Err(io::Error::other(format!(
                "a picture holds at most {MAX_IN_A_PICTURE} boards, and --to html any number"
            ))),
            Output::Drawing(drawing) => {
                self.drawings.push(drawing);
                Ok(())
            }
            Output::Entry(page::Entry { puzzle, answer, .. }) => {
                if self.boards == 1 {
                    console.print(page::START)?;
                }
                self.answers.iter_mut().for_each(|answers| answers.push(answer.clone()));
                console.print(&puzzle)
            }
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
            Target::Html => {
                if let Some(answers) = self.answers {
                    console.print(page::ANSWERS)?;
                    answers.iter().try_for_each(|answer| console.print(answer))?;
                }
                console.print(page::END)
            }
            Target::Text(_) | Target::Link(_) => Ok(()),
        }
    }
}
