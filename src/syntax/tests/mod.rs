mod certainty;
mod comments;
mod layers;
mod layouts;
mod markdown;
mod near_cases;
mod neighbours;
mod pictures;
mod properties;
mod rows;
mod sizes;
mod skimming;
pub(crate) mod styles;

use itertools::Itertools;

use super::*;
use crate::analysis::finding::Finding;
use crate::board::{Board, Rules};

fn host() -> Options {
    Options { kind: Kind::Host, ..Options::default() }
}

fn blocks(text: &str, options: Options) -> Vec<Block> {
    Scanner::new(&TextLines::new(text), Boundary::default(), options).collect()
}

fn grids(text: &str) -> Vec<Grid> {
    blocks(text, Options::default()).iter().flat_map(|block| block.grids().to_vec()).collect()
}

/// The digits of a 9x9 board, whatever its rules.
fn board_of(grid: &Grid) -> Option<Board> {
    (grid.side() == 9).then(|| grid.puzzle.under(Rules::classic()).classic())?
}

fn findings(text: &str, options: Options) -> Vec<Finding> {
    let of_block = |block: &Block| {
        let grids = block.grids().iter().filter(|grid| !grid.silenced);
        let found = grids.flat_map(|grid| {
            problems_of(grid).into_iter().map(|problem| Finding::of_problem(grid, problem))
        });
        let all = block.unread().map(Finding::of_unread).into_iter().chain(found).collect_vec();
        assert_eq!(all.len(), block.count_reported());
        all
    };
    blocks(text, options).iter().flat_map(of_block).collect()
}

/// A picture is a text with carets and a message under each finding, and `=> 9x9` under each board's last
/// row. The text is read without those lines, and has to give them back.
#[track_caller]
fn check_as(options: Options, picture: &str) {
    let picture = picture.strip_prefix('\n').unwrap_or(picture);
    let is_note = |line: &&str| line.trim_start().starts_with('^') || line.starts_with("=> ");
    let text = picture.lines().filter(|line| !is_note(line)).join("\n");
    let (found, read) = (findings(&text, options), blocks(&text, options));
    let mut drawn = Vec::new();
    for (number, line) in text.lines().enumerate() {
        drawn.push(line.to_owned());
        for Finding { span, message, .. } in
            found.iter().filter(|finding| finding.span.line == number)
        {
            let [before, under] =
                [&line[..span.start], &line[span.bytes()]].map(|part| part.chars().count());
            drawn.push(format!("{}{} {message}", " ".repeat(before), "^".repeat(under.max(1))));
        }
        for grid in
            read.iter().flat_map(Block::grids).filter(|grid| grid.text.last_row().line == number)
        {
            let (side, rules) = (grid.side(), Declaration::of(grid.puzzle.rules()));
            drawn.push(
                format!("=> {side}x{side}, {} digits {rules}", grid.puzzle.filled().len())
                    .trim_end()
                    .to_owned(),
            );
        }
    }
    let drawn = drawn.join("\n");
    assert!(drawn == picture.trim_end_matches('\n'), "it was read as\n{drawn}");
}

#[track_caller]
fn check(picture: &str) {
    check_as(Options::default(), picture);
}
