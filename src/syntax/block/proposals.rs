//! The dialects that the first lines of a block propose.

use std::iter::once;
use std::rc::Rc;

use itertools::Itertools;

use super::window::Window;
use super::{FEW, FEWEST_ROWS, margins};
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::alphabet::WIDEST_DIGIT;
use crate::syntax::line::columns::Ruler;
use crate::syntax::line::lexed::LONGEST_ROW;
use crate::syntax::{Class, Cut, Delimiter, Dialect, Lens, Line, Sort, Token, commonest};

/// Within so many lines, rows have to show that they are alike.
const FIRST_LINES: usize = 12;
/// How many rows have a say in the empty symbols, the cuts and the sides to try.
const SAMPLE_ROWS: usize = 9;
/// The lines of the largest board, with a border after each row.
const TALLEST_BOARD: usize = 2 * MAX_SIDE;
/// A wider line is no row, even with a note beside it.
const WIDEST_LINE: usize = 2 * LONGEST_ROW;
/// The commonest strange character may be a margin, so the next is tried too.
const STRANGE_SYMBOLS: usize = 2;

/// The first line's own comes first. It is nearly always right, and needs no look at the others.
pub(super) fn dialects(window: &Window<'_>, start: usize) -> impl Iterator<Item = Dialect> {
    let line = window.line(start).filter(|line| !line.is_gap() && line.width() <= WIDEST_LINE);
    let first = line.as_ref().and_then(|line| of_line(window, start, line));
    let lenses = line.into_iter().filter(move |_| has_rows_ahead(window, start));
    let lenses = lenses.flat_map(move |_| all_lenses(window, start));
    let others = lenses.flat_map(move |lens| of_sample(window, start, &lens));
    first.clone().into_iter().chain(others.filter(move |other| Some(other) != first.as_ref()))
}

/// Whether some of the next lines are equally wide or long, as the rows of a board are in any symbols, or
/// too few are left to tell.
fn has_rows_ahead(window: &Window<'_>, start: usize) -> bool {
    let lines = window.lines_from(start).take(FIRST_LINES).take_while(|line| !line.is_prose);
    let lines = lines.filter(|line| !line.is_gap());
    let lines = lines.take(MIN_SIDE + 1).collect_vec();
    let are_alike = |measure: fn(&Line) -> usize| {
        let sizes = lines.iter().map(|line| measure(line)).filter(|&size| size + 1 >= MIN_SIDE);
        commonest(sizes).is_some_and(|(_, count)| count >= FEWEST_ROWS)
    };
    (1..MIN_SIDE).contains(&lines.len()) && lines.iter().all(|line| line.sort == Sort::Cells)
        || are_alike(|line| line.text.chars().count())
        || are_alike(Line::width)
        || are_alike(|line| line.atoms(line.core.clone()).count())
}

/// The plain lens, and those that would make cells of what is strange in lines like the first. That one
/// may have a slip, so the second is a model too.
fn all_lenses(window: &Window<'_>, start: usize) -> Vec<Lens> {
    let lines =
        window.lines_from(start).take(TALLEST_BOARD).filter(|it| !it.is_gap()).collect_vec();
    let is_alike = |it: &&Rc<Line>| {
        lines
            .iter()
            .take(2)
            .any(|model| it.width() == model.width() || it.text.len() == model.text.len())
    };
    let lines = lines.iter().filter(is_alike).map(Rc::as_ref).collect_vec();
    let has_letters = lines.iter().any(|line| line.has_letter());
    let symbols = once("").chain(own_symbols(lines.iter().copied().take(SAMPLE_ROWS)));
    let lenses = symbols.cartesian_product(once(false).chain(has_letters.then_some(true)));
    lenses.map(|(symbol, letters)| Lens { symbol: symbol.into(), letters }).collect()
}

/// The commonest word or letter and the commonest other characters that could be an empty cell, though
/// they usually are not.
pub(super) fn own_symbols<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> Vec<&'a str> {
    let words = lines.clone().flat_map(|line| {
        let letters = line
            .atoms(line.code())
            .filter(|it| it.len() == 1 && line.has(it.clone(), Class::Other));
        // A title starts its line, and a symbol stands among the cells too.
        let words = line.words().filter(|word| word.start > 0);
        words.chain(letters).map(|word| &line.text[word])
    });
    let mut found = Vec::from_iter(commonest(words).map(|(word, _)| word));
    let strange = lines.flat_map(|line| {
        let is_strange = |&(_, c, class): &(usize, char, Class)| match class {
            Class::Other => !c.is_ascii_alphabetic(),
            _ => class != Class::Markup && ":+/!&\u{fffd}".contains(c),
        };
        let symbols = line.characters(line.code()).filter(is_strange);
        // A comment's marker may be the symbol too.
        let marker = line.text.get(line.classes.len()..=line.classes.len());
        symbols.map(|(at, c, _)| &line.text[at..at + c.len_utf8()]).chain(marker)
    });
    for _ in 0..STRANGE_SYMBOLS {
        let symbol = commonest(strange.clone().filter(|symbol| !found.contains(symbol)));
        found.extend(symbol.map(|(symbol, _)| symbol));
    }
    found
}

/// The first lines that may be rows and are not bare, up to a title.
pub(super) fn sample(
    window: &Window<'_>,
    start: usize,
    lens: &Lens,
) -> impl Iterator<Item = Rc<Line>> {
    let lines = (start..start + TALLEST_BOARD).map_while(|number| window.through(lens, number));
    let lines = lines.filter(|line| !line.is_bare).take_while(|line| line.sort != Sort::Text);
    lines.filter(|line| line.sort == Sort::Cells).take(SAMPLE_ROWS)
}

fn of_line(window: &Window<'_>, start: usize, plain: &Line) -> Option<Dialect> {
    let lens = Lens { letters: plain.has_letter() && !plain.has_words(), ..Lens::default() };
    let line = window.through(&lens, start).filter(|line| line.sort == Sort::Cells)?;
    let cut = if line.is_all_cells() { Cut::Characters } else { cuts(&[&line])[0] };
    let length = cut.apply(&line, line.core.clone(), CLASSIC_SIDE)?.len();
    let side = if is_side(&length) { length } else { CLASSIC_SIDE };
    Some(Dialect { lens, ..Dialect::new(side, cut) })
}

fn of_sample(window: &Window<'_>, start: usize, lens: &Lens) -> Vec<Dialect> {
    let first = window.through(lens, start).filter(|line| line.sort == Sort::Cells);
    let Some(first) = first else { return Vec::new() };
    let sample = sample(window, start, lens).pad_using(1, |_| Rc::clone(&first)).collect_vec();
    let lines = sample.iter().map(Rc::as_ref).collect_vec();
    let cuts = cuts(&lines).into_iter().chain(Ruler::all(&lines).into_iter().map(Cut::Columns));
    cuts.flat_map(|cut| sides(&lines, cut)).map(|it| Dialect { lens: lens.clone(), ..it }).collect()
}

fn is_side(length: &usize) -> bool {
    (MIN_SIDE..=MAX_SIDE).contains(length)
}

/// The ways to cut these rows, the likeliest first.
fn cuts(lines: &[&Line]) -> Vec<Cut> {
    let mut cuts = vec![Cut::Characters];
    let atoms = lines.iter().flat_map(|line| line.atoms(line.core.clone()));
    let count = atoms.clone().count();
    if count >= MIN_SIDE * lines.len() {
        let are_numbers = atoms.map(|atom| atom.len()).max() == Some(WIDEST_DIGIT);
        cuts.insert(usize::from(!are_numbers || count < CLASSIC_SIDE * lines.len()), Cut::Atoms);
    }
    for is_usual in [true, false] {
        let all = lines.iter().flat_map(|line| Delimiter::all(line, line.core.clone()));
        let found = commonest(all.map(|(kind, _)| kind).filter(|kind| kind.is_usual() == is_usual));
        if let Some((delimiter, uses)) = found.filter(|&(_, uses)| uses >= FEW * lines.len()) {
            // Bars that are fewer than the cells only frame the boxes.
            let is_frame = delimiter == Delimiter::Bar && uses < count;
            cuts.insert(if is_usual && !is_frame { 0 } else { cuts.len() }, Cut::Fields(delimiter));
        }
    }
    cuts
}

/// The sides and margins that the rows suggest under this cut.
fn sides(lines: &[&Line], cut: Cut) -> Vec<Dialect> {
    let usual_side = if let Cut::Columns(ruler) = cut { ruler.side() } else { CLASSIC_SIDE };
    let rows = lines.iter().filter_map(|line| {
        // A note in a field of its own stands for a blank one.
        let end = if matches!(cut, Cut::Fields(_)) { line.classes.len() } else { line.core.end };
        let fields = cut.apply(line, line.core.start..end, usual_side)?.into_iter();
        let text = |it: Token| if line.is_word(it.bytes()) { "" } else { &line.text[it.bytes()] };
        Some(fields.map(text).collect_vec())
    });
    let mut rows = rows.collect_vec();
    let width = commonest(rows.iter().map(Vec::len)).map(|(width, _)| width);
    // A small board may be followed by the rows of a larger one.
    let widths = width.into_iter().chain(rows.first().map(Vec::len)).chain([usual_side]).unique();
    rows.retain(|row| Some(row.len()) == width);
    let all = widths.map(|side| (side, Default::default())).chain(margins::propose(&rows));
    // A longer row of characters has letters for its other digits.
    let digits =
        |row: &Vec<&str>| row.iter().filter(|it| matches!(it.as_bytes(), [b'1'..=b'9'])).count();
    let is_possible = |side| match cut {
        Cut::Columns(_) => side == usual_side,
        Cut::Characters if side > CLASSIC_SIDE + FEW => {
            is_side(&side) && rows.iter().any(|row| digits(row) <= CLASSIC_SIDE + FEW)
        }
        _ => is_side(&side),
    };
    let possible = all.filter(|&(side, _)| is_possible(side));
    possible.map(|(side, margins)| Dialect { margins, ..Dialect::new(side, cut) }).collect()
}
