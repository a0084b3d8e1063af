//! The lenses and the dialects that the first lines of a block propose.

use std::rc::Rc;

use itertools::Itertools;

use super::candidate::cut;
use super::heading::{MAX_HEADINGS, counts_up, is_numbered_title, is_numbers};
use super::margins;
use super::view::View;
use super::window::Window;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::dialect::Dialect;
use crate::syntax::line::columns::Ruler;
use crate::syntax::line::cut::{Cut, Delimiter};
use crate::syntax::line::lexed::{Lens, Line, Sort};
use crate::syntax::line::symbol::{Class, commonest};

/// How many lines have a say in the lenses to try.
const LENS_LINES: usize = 12;
/// Fewer lines than this are equally wide by chance.
const ALIKE_ROWS: usize = 3;
/// A digit has at most so many characters.
const WIDEST_DIGIT: usize = 2;

/// The lenses for the usual empty symbols. `None` for a title or prose, which is worth no dialect.
pub(super) fn usual_lenses(window: &mut Window<'_>, start: usize) -> Option<Vec<Lens>> {
    let line = window.line(start)?;
    let is_title = line.sort == Sort::Cells && is_numbered_title(&line, || window.line(start + 1));
    if is_title || line.is_prose {
        return None;
    }
    let letters = has_letters(&line).then(|| Lens { letters: true, ..Lens::default() });
    Some(letters.into_iter().chain([Lens::default()]).collect())
}

fn has_letters(line: &Line) -> bool {
    line.tally.strange > 1 && !line.has_words()
}

/// Whether some of the next lines are equally wide or long, as the rows of a board are in any symbols, or
/// too few are left to tell. Otherwise they are worth no more than the first line's proposal.
pub(super) fn has_rows_ahead(window: &mut Window<'_>, start: usize) -> bool {
    let is_border = |line: &Line| {
        (line.sort == Sort::Rule || line.is_bare && line.tally.cells > 0) && !line.has_letter()
    };
    let lines = (start..start + LENS_LINES).map_while(|number| window.line(number));
    let lines = lines
        .filter(|line| line.sort != Sort::Blank && !is_border(line))
        .take(MAX_HEADINGS + ALIKE_ROWS + 1)
        .take_while(|line| !line.is_prose)
        .collect_vec();
    let are_alike = |measure: fn(&Line) -> usize| {
        let mut sizes = lines.iter().map(|line| measure(line)).dedup_with_count();
        sizes.any(|(count, size)| size + 1 >= MIN_SIDE && count >= ALIKE_ROWS)
    };
    let rows = lines.iter().take_while(|line| line.sort == Sort::Cells).count();
    rows == lines.len() && rows <= MIN_SIDE
        || are_alike(|line| line.text.chars().count())
        || are_alike(Line::width)
        || are_alike(|line| line.atoms(line.core.clone()).count())
}

/// The lenses that would make cells of what is strange in the first lines.
pub(super) fn own_lenses(window: &mut Window<'_>, start: usize) -> Vec<Lens> {
    let lines = (start..start + LENS_LINES).map_while(|number| window.line(number)).collect_vec();
    let may_have_letters = lines.iter().any(|line| line.has_letter());
    let symbols =
        own_symbols(&lines[..1]).into_iter().chain(own_symbols(&lines)).unique().collect_vec();
    let with = |symbol: &str, letters: bool| Lens { symbol: symbol.into(), letters };
    let was_tried = has_letters(&lines[0]);
    let lettered = symbols
        .iter()
        .find(|it| !it.contains(char::is_alphabetic))
        .into_iter()
        .map(|symbol| with(symbol, true));
    let lettered = (!was_tried).then(|| with("", true)).into_iter().chain(lettered);
    let plain = symbols.iter().map(|symbol| with(symbol, false));
    plain.chain(lettered.filter(|_| may_have_letters)).collect()
}

/// The commonest word and the commonest characters that could be an empty cell, though they usually are not.
pub(super) fn own_symbols(lines: &[Rc<Line>]) -> Vec<String> {
    let lines = || lines.iter().filter(|line| line.sort != Sort::Rule || line.has_letter());
    let words = lines().flat_map(|line| line.words().map(|word| &line.text[word]));
    let mut found = Vec::from_iter(commonest(words).map(|(word, _)| word.to_owned()));
    let is_strange = |&(_, c, class): &(usize, char, Class)| {
        class == Class::Other
            || matches!(c, ':' | '+' | '/' | '!' | '&' | char::REPLACEMENT_CHARACTER)
                && class != Class::Markup
    };
    // A comment's marker may be the symbol too.
    let in_comment = |line: &Line| line.text[line.classes.len()..].chars().next();
    let strange = lines().flat_map(|line| {
        line.characters(line.code()).filter(is_strange).map(|(_, c, _)| c).chain(in_comment(line))
    });
    let mut strange = strange.collect_vec();
    // The commonest may be a margin, or a letter that is a digit.
    for may_be_letter in [true, true, false] {
        let fitting = strange.iter().copied().filter(|c| may_be_letter || !c.is_alphabetic());
        let Some((symbol, _)) = commonest(fitting) else { break };
        strange.retain(|&other| other != symbol);
        found.push(symbol.to_string());
    }
    found
}

/// The likeliest dialect of the first line, if that may be a row.
pub(super) fn of_first_line(view: &mut View<'_, '_>) -> Option<Dialect> {
    let line = view.line(view.start).filter(|line| line.sort == Sort::Cells)?;
    let mut dialect = cuts(&[&line]).swap_remove(0);
    let (Ok(tokens) | Err(tokens)) = cut(&line, line.core.clone(), &dialect);
    dialect.side = Some(tokens.len()).filter(is_side).unwrap_or(CLASSIC_SIDE);
    Some(dialect)
}

pub(super) fn of_sample(view: &mut View<'_, '_>) -> Vec<Dialect> {
    let sample = view.sample();
    let mut lines = sample.iter().map(Rc::as_ref).filter(|line| !line.is_bare).collect_vec();
    // Headings have no say, unless there is nothing else.
    let headings = lines.iter().position(|line| !is_numbers(line) && !counts_up(line, MIN_SIDE));
    lines.drain(..headings.filter(|&count| count < MAX_HEADINGS).unwrap_or(0));
    if lines.is_empty() {
        lines.extend(sample.first().map(Rc::as_ref));
    }
    let by_columns = |ruler: Ruler| Dialect::new(ruler.side(), Cut::Columns(ruler), Delimiter::Bar);
    let cuts = cuts(&lines).into_iter().chain(Ruler::all(&lines).into_iter().map(by_columns));
    cuts.flat_map(|bare| sides(&lines, &bare)).collect()
}

fn is_side(length: &usize) -> bool {
    (MIN_SIDE..=MAX_SIDE).contains(length)
}

/// The ways to cut these rows, the likeliest first. Their sides are still to be found.
fn cuts(lines: &[&Line]) -> Vec<Dialect> {
    let by = |cut: Cut| Dialect::new(CLASSIC_SIDE, cut, Delimiter::COMMA);
    let mut cuts = vec![by(Cut::Characters)];
    if matches!(lines, [only] if only.is_plain()) {
        return cuts;
    }
    let atoms = lines.iter().flat_map(|line| line.atoms(line.core.clone())).collect_vec();
    if atoms.len() >= MIN_SIDE * lines.len() {
        let are_numbers = atoms.iter().map(|atom| atom.len()).max() == Some(WIDEST_DIGIT)
            && atoms.len() >= CLASSIC_SIDE * lines.len();
        cuts.insert(usize::from(!are_numbers), by(Cut::Atoms));
    }
    for is_usual in [true, false] {
        let all = lines.iter().flat_map(|line| Delimiter::all(line, line.core.clone()));
        let found = commonest(all.map(|(kind, _)| kind).filter(|kind| kind.is_usual() == is_usual));
        let Some((delimiter, count)) = found else { continue };
        // Bars that are fewer than the cells only frame the boxes.
        let is_frame =
            delimiter == Delimiter::Bar && count < atoms.len().max((MIN_SIDE + 1) * lines.len());
        if count >= (MIN_SIDE - 2) * lines.len() {
            let rank = if is_usual && !is_frame { 0 } else { cuts.len() };
            cuts.insert(rank, Dialect::new(CLASSIC_SIDE, Cut::Fields, delimiter));
        }
    }
    cuts
}

/// The sides and margins that the rows suggest when they are cut as `bare` says.
fn sides(lines: &[&Line], bare: &Dialect) -> Vec<Dialect> {
    let rows = lines.iter().map(|line| {
        // A note in a field of its own stands for a blank one.
        let end = if bare.cut == Cut::Fields { line.classes.len() } else { line.core.end };
        let (Ok(tokens) | Err(tokens)) = cut(line, line.core.start..end, bare);
        let fields = tokens.iter().map(|token| token.bytes());
        fields.map(|it| if line.is_word(it.clone()) { "" } else { &line.text[it] }).collect_vec()
    });
    let rows = rows.collect_vec();
    let usual = commonest(rows.iter().map(Vec::len)).map(|(width, _)| width);
    // A small board may be followed by the rows of a larger one.
    let widths = usual.into_iter().chain(rows.iter().take(2).map(Vec::len)).unique().collect_vec();
    let with_margins = widths.iter().flat_map(|&width| {
        margins::propose(&rows.iter().filter(|row| row.len() == width).cloned().collect_vec())
    });
    let without =
        widths.iter().copied().chain([bare.side]).unique().map(|side| (side, Default::default()));
    let is_possible = |side: &usize| match bare.cut {
        Cut::Columns(ruler) => *side == ruler.side(),
        _ => is_side(side),
    };
    let all = without.chain(with_margins).filter(|(side, _)| is_possible(side));
    all.map(|(side, margins)| Dialect { side, margins, ..bare.clone() }).collect()
}
