//! What a line can be, judged by itself.

use itertools::Itertools;

use super::fence::Fence;
use super::lexed::{Line, LineKind, MAX_ROW_CELLS};
use super::symbol::{Class, is_drawn_joint, is_stroke};
use super::tally::Tally;
use crate::board::MIN_SIDE;
use crate::syntax::span::MAX_ROW_BYTES;

/// Fewer strokes than this after a word are a part of a note.
const MIN_BORDER_STROKES: usize = 3;

pub(super) fn kind_of(line: &Line) -> LineKind {
    if is_blank(line) {
        return if line.has_comment() { LineKind::Comment } else { LineKind::Blank };
    }
    if is_surely_text(line) {
        return LineKind::Text;
    }
    if line.is_bare && !could_be_empty_row(line) {
        // "Solution: +------+"
        return if line.has_lead() { LineKind::Text } else { LineKind::Border };
    }
    if line.is_bare || is_mostly_cells(line) { LineKind::Cells } else { LineKind::Text }
}

/// Whether it is a comment with a word before any number or symbol, as `## A puzzle` is. In `# 5 3 # # 7`, the
/// marker may be an empty cell.
pub(crate) fn is_remark(line: &Line) -> bool {
    if line.kind != LineKind::Comment {
        return false;
    }
    let comment = &line.text[line.code().end..];
    let Some((marker, rest)) = comment.split_once(' ') else { return false };
    // "#5# ABC"
    if !marker.bytes().all_equal() {
        return false;
    }
    let is_word = |letters: &str| {
        let length = letters.chars().count();
        // In "### ABC #DE", both are the cells of a box.
        length > 1 && length != marker.len()
    };
    rest.split([' ', ':']).take_while(|part| part.chars().all(char::is_alphabetic)).any(is_word)
}

/// Whether its body has no digit, and dashes or the like for at least half of its symbols.
pub(super) fn is_mostly_strokes(line: &Line) -> bool {
    let Tally { cells, digits, others, delimiters } = line.tally;
    let body = &line.text[line.body.clone()];
    // "├── 1 ──┼───┤"
    if delimiters > cells && !body.is_ascii() && body.matches(is_drawn_joint).count() > cells {
        return true;
    }
    let strokes = || body.chars().filter(|&c| is_stroke(c) || is_drawn_joint(c)).count();
    digits == 0 && !body.contains('0') && strokes() * 2 >= cells + others
}

/// Several tabs are an empty row of fields.
fn is_blank(line: &Line) -> bool {
    let mut code = line.text[line.code()].chars();
    line.tally.delimiters + 1 < MIN_SIDE && code.all(|c| c == '>' || Class::of(c) == Class::Space)
}

fn is_surely_text(line: &Line) -> bool {
    if line.text.len() > MAX_ROW_BYTES || is_date(line) {
        return true;
    }
    if line.has_words() {
        // "Puzzle 12"
        let has_few_cells = line.tally.cells + line.tally.delimiters < MIN_SIDE;
        // "----- Monday -----"
        let after_body = line.body.end..line.classes.len();
        let is_banner = line.is_bare && line.count(after_body).cells >= MIN_BORDER_STROKES;
        if has_few_cells || is_banner {
            return true;
        }
    }
    // "~~~D" and "~~~~" are rows where a tilde is the empty symbol.
    let is_row =
        || line.text.contains('~') && line.tally.others == 0 && line.tally.cells >= MIN_SIDE;
    !line.byte_kinds.is_simple() && Fence::parse(&line.text).is_some() && !is_row()
}

/// As in `2024-03-01` and `01.03.2024`. No row has the zero of the year beside its dots or dashes.
fn is_date(line: &Line) -> bool {
    if line.tally.cells != "2024-03-01".len() {
        return false;
    }
    let text = line.text[line.code()].trim();
    let fits = |(byte, model): (u8, u8)| byte == model || model == b'#' && byte.is_ascii_digit();
    let models = ["20##-##-##", "##.##.20##"];
    models.iter().any(|it| it.len() == text.len() && text.bytes().zip(it.bytes()).all(fits))
}

/// An empty row has several cells, and no bars but upright ones.
fn could_be_empty_row(line: &Line) -> bool {
    let body = &line.text[line.body.clone()];
    let has_joints = body.contains(|c| c == '+' || is_drawn_joint(c));
    // "|:-:|:-:|"
    let aligns_columns = || body.contains(":-") || body.contains("-:");
    let is_wide = line.tally.cells + line.tally.delimiters + 1 >= MIN_SIDE;
    !has_joints && !aligns_columns() && (is_wide || line.has(line.body.clone(), Class::Bar))
}

fn is_mostly_cells(line: &Line) -> bool {
    let Tally { cells, others, delimiters, .. } = line.tally;
    // Bytes that were not text are bars only among cells.
    let has_lost_bytes = || {
        let mut body = line.characters(line.body.clone());
        body.any(|(_, c, class)| c == char::REPLACEMENT_CHARACTER && class == Class::Bar)
    };
    if (others > 0 || cells < delimiters) && has_lost_bytes() {
        return false;
    }
    let is_too_long = |atom| line.is_all_cells() || line.count(atom).cells > MAX_ROW_CELLS;
    if cells > MAX_ROW_CELLS && line.atoms(line.body.clone()).any(is_too_long) {
        return false;
    }
    cells + delimiters > others
}
