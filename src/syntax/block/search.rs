//! The first rows propose dialects, and the cheapest reading of the block wins.

use std::rc::Rc;

use itertools::Itertools;

use super::candidate::{counts_up, cut, is_numbers};
use super::margins;
use super::reading::{Reading, read};
use super::view::View;
use super::window::Window;
use crate::board::{MAX_SIDE, MIN_SIDE};
use crate::syntax::dialect::Dialect;
use crate::syntax::line::columns::Ruler;
use crate::syntax::line::cut::{Cut, Delimiter};
use crate::syntax::line::lexed::{Lens, Line, Sort, Tally};
use crate::syntax::line::symbol::{Class, commonest};

/// How many lines have a say in the lenses to try.
const LENS_LINES: usize = 12;

struct Search {
    best: Option<Reading>,
}

impl Search {
    /// `None` once a reading at no cost has ended the search.
    fn attempt(&mut self, view: &mut View<'_, '_>, dialect: &Dialect) -> Option<()> {
        for has_bare_rules in [false, true] {
            let reading = read(view, dialect, has_bare_rules);
            let cost = reading.as_ref().map(|reading| reading.cost);
            tracing::trace!(line = view.start + 1, lens = ?view.lens, ?dialect, ?cost, "tried");
            let Some(reading) = reading else { break };
            let has_bare_rows = reading.has_bare_rows;
            if self.best.as_ref().is_none_or(|best| reading.cost < best.cost) {
                self.best = Some(reading);
            }
            if cost == Some(0) {
                return None;
            }
            if !has_bare_rows {
                break;
            }
        }
        Some(())
    }

    /// The first line's own proposal. It is nearly always right, and needs no look at the others.
    fn attempt_first(&mut self, view: &mut View<'_, '_>) -> Option<Option<Dialect>> {
        let line = view.line(view.start).filter(|line| line.sort == Sort::Cells);
        let Some(line) = line else { return Some(None) };
        let mut dialect = cuts(&[&line]).swap_remove(0);
        let (Ok(tokens) | Err(tokens)) = cut(&line, line.core.clone(), &dialect);
        dialect.side = tokens.len();
        if (MIN_SIDE..=MAX_SIDE).contains(&dialect.side) {
            self.attempt(view, &dialect)?;
        }
        Some(Some(dialect))
    }

    fn attempt_all(&mut self, view: &mut View<'_, '_>) -> Option<()> {
        let Some(first) = self.attempt_first(view)? else { return Some(()) };
        let line = view.line(view.start)?;
        let sample = view.sample();
        let mut written = sample.iter().map(Rc::as_ref).filter(|line| !line.is_bare).collect_vec();
        // Headings have no say, unless there is nothing else.
        let headings =
            written.iter().position(|line| !is_numbers(line) && !counts_up(line, MIN_SIDE));
        written.drain(..headings.filter(|&count| count <= 2).unwrap_or(0));
        let lines = if written.is_empty() { vec![line.as_ref()] } else { written };
        let has_even_leads = commonest(lines.iter().map(|line| line.lead()))
            .is_some_and(|(_, uses)| uses * 2 > lines.len());
        let columns =
            std::iter::once_with(|| Ruler::all(&lines)).take(has_even_leads.into()).flatten();
        let columns =
            columns.map(|ruler| Dialect::new(ruler.side(), Cut::Columns(ruler), Delimiter::Bar));
        for bare in cuts(&lines).into_iter().chain(columns) {
            for dialect in sides(&lines, &bare).into_iter().filter(|dialect| *dialect != first) {
                self.attempt(view, &dialect)?;
            }
        }
        Some(())
    }

    fn attempt_lenses(&mut self, window: &mut Window<'_>, start: usize) -> Option<()> {
        let line = window.line(start)?;
        if is_numbered_title(&line, || window.line(start + 1)) {
            return None;
        }
        let is_plain_row = line.sort == Sort::Cells && !line.has_words();
        if !is_plain_row && !may_start_rows(window, start, &line) {
            return None;
        }
        let letters = Lens { letters: true, ..Lens::default() };
        if line.tally.strange > 1 && !line.has_words() {
            self.attempt_first(&mut View::new(window, start, letters))?;
        }
        self.attempt_all(&mut View::new(window, start, Lens::default()))?;
        for lens in lenses(window, start) {
            self.attempt_all(&mut View::new(window, start, lens))?;
        }
        Some(())
    }
}

/// The cheapest reading of the rows that start at line `start`, or below a heading there.
pub(super) fn cheapest(window: &mut Window<'_>, start: usize) -> Option<Reading> {
    let mut search = Search { best: None };
    search.attempt_lenses(window, start);
    search.best
}

/// Whether the line is a number, with or without words, that is too short to be a row like the one below.
/// Collections have one for each board, and no dialect has to be tried on it.
fn is_numbered_title(line: &Line, below: impl FnOnce() -> Option<Rc<Line>>) -> bool {
    let Tally { cells, delimiters, .. } = line.tally;
    let is_longer = |below: Rc<Line>| below.tally.cells + below.tally.delimiters > cells + 1;
    let is_short = cells < MIN_SIDE
        || (line.has_lead() || cells == MIN_SIDE) && cells < 8 && below().is_some_and(is_longer);
    let has_comment = line.classes.len() < line.text.len();
    line.sort == Sort::Cells
        && !has_comment
        && cells > 0
        && delimiters <= 1
        && is_short
        && is_numbers(line)
}

/// Whether a line that is not just cells is worth any dialect: it is mostly cells, or the lines
/// below it are as long as it is, as the rows of a board are and lines of prose are not.
fn may_start_rows(window: &mut Window<'_>, start: usize, line: &Line) -> bool {
    let (all, core) = (line.count(line.code()), line.tally);
    // Cells are short atoms, or else a few long ones that are alike.
    let atoms = || line.atoms(line.code()).map(|atom| &line.text[atom]);
    let is_word = |atom: &&str| {
        atom.len() > 2 && atom.bytes().filter(u8::is_ascii_alphabetic).count() * 4 > atom.len() * 3
    };
    let is_prose = || {
        !atoms().map(str::len).all_equal()
            && atoms()
                .filter(is_word)
                .filter(|word| !word.as_bytes().is_sorted())
                .unique()
                .nth(1)
                .is_some()
    };
    if line.sort == Sort::Cells && core.cells + core.delimiters >= 8 && core.strange <= 2 {
        return true;
    }
    if is_prose() && (all.delimiters < 8 || all.digits == 0) {
        return false;
    }
    let measures =
        |line: &Line| (line.text.trim().chars().count(), line.atoms(line.code()).count());
    let (length, atoms) = measures(line);
    let has_short_atoms = atoms >= MIN_SIDE && all.cells + all.strange <= 4 * atoms;
    let is_alike = |other: &Rc<Line>| {
        let (other_length, other_atoms) = measures(other);
        other_length.abs_diff(length) <= 1 || has_short_atoms && other_atoms.abs_diff(atoms) <= 1
    };
    let below = (start + 1..start + LENS_LINES).map_while(|number| window.line(number));
    let below = below.filter(|line| !matches!(line.sort, Sort::Blank | Sort::Rule)).take(3);
    length >= MIN_SIDE && below.filter(is_alike).nth(1).is_some()
        || line.sort == Sort::Cells && all.digits > all.strange
}

/// The ways to cut these rows, the likeliest first. Their sides are still to be found.
fn cuts(lines: &[&Line]) -> Vec<Dialect> {
    let by = |cut: Cut| Dialect::new(9, cut, Delimiter::COMMA);
    let has_separators =
        |line: &&Line| line.classes[line.core.clone()].iter().any(|class| class.separates());
    if lines.len() == 1 && !lines.iter().any(has_separators) && lines[0].core.len() == 9 {
        return vec![by(Cut::Characters)];
    }
    let delimiters = || {
        lines.iter().flat_map(|line| Delimiter::all(line, line.core.clone())).map(|(kind, _)| kind)
    };
    let [usual, odd] = [true, false].map(|is_usual| {
        let found = commonest(delimiters().filter(|kind| kind.is_usual() == is_usual));
        found.filter(|&(_, count)| count >= 2 * lines.len())
    });
    let end_tags = delimiters().contains(&Delimiter::EndTag).then_some((Delimiter::EndTag, 0));
    let fields = |(delimiter, _): (Delimiter, usize)| Dialect::new(9, Cut::Fields, delimiter);
    let atoms = || lines.iter().flat_map(|line| line.atoms(line.core.clone()));
    let has_long_atoms =
        atoms().any(|atom| atom.len() > 1) && atoms().count() >= MIN_SIDE * lines.len();

    let mut cuts = vec![by(Cut::Characters)];
    if has_long_atoms {
        let are_numbers = atoms().all(|atom| atom.len() <= 2) && atoms().count() >= 9 * lines.len();
        cuts.insert(usize::from(!are_numbers), by(Cut::Atoms));
    }
    if let Some((delimiter, count)) = usual {
        // A few bars only frame the boxes.
        let is_frame = delimiter == Delimiter::Bar
            && ((count + lines.len()) * 3 < atoms().count() * 2 + lines.len() * 6
                || count < 5 * lines.len());
        cuts.insert(if is_frame { cuts.len() } else { 0 }, fields((delimiter, count)));
    }
    cuts.extend(odd.into_iter().chain(end_tags).dedup_by(|a, b| a.0 == b.0).map(fields));
    cuts
}

/// The sides and margins that the rows suggest when they are cut as `bare` says.
fn sides(lines: &[&Line], bare: &Dialect) -> Vec<Dialect> {
    let rows = lines.iter().map(|line| {
        let (Ok(tokens) | Err(tokens)) = cut(line, line.core.clone(), bare);
        tokens.iter().map(|token| &line.text[token.bytes()]).collect_vec()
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
    let is_possible = |side: usize| match bare.cut {
        Cut::Columns(ruler) => side == ruler.side(),
        _ => (MIN_SIDE..=MAX_SIDE).contains(&side),
    };
    let all = without.chain(with_margins).filter(|(side, _)| is_possible(*side));
    all.map(|(side, margins)| Dialect { side, margins, ..bare.clone() }).collect()
}

/// The lenses that would make cells of what is strange in the first lines.
fn lenses(window: &mut Window<'_>, start: usize) -> Vec<Lens> {
    let Some(first) = window.line(start) else { return Vec::new() };
    let own = own_symbols(&[Rc::clone(&first)]);
    let through = |lens: &Lens| Line::new(first.text.clone(), lens);
    let with = |symbol: &str, letters: bool| Lens { symbol: symbol.into(), letters };
    // Prose is not worth a look at the lines below it.
    let is_row = |line: Line| line.sort == Sort::Cells && line.tally.cells <= 4 * MAX_SIDE;
    let could_be_row = first.sort == Sort::Cells && !first.is_bare
        || own.iter().any(|symbol| is_row(through(&with(symbol, false))))
        || matches!(first.sort, Sort::Text | Sort::Cells) && is_row(through(&with("", true)));
    if !could_be_row {
        return Vec::new();
    }
    let lines = (start..start + LENS_LINES).map_while(|number| window.line(number)).collect_vec();
    let letters = lines.iter().flat_map(|line| line.characters(line.code()));
    let has_letters = letters
        .filter(|(_, c, class)| *class == Class::Other && c.is_ascii_alphabetic())
        .nth(1)
        .is_some();
    let symbols = own_symbols(&lines).into_iter().chain(own).unique().collect_vec();
    let plain = symbols.iter().map(|symbol| with(symbol, false));
    let lettered = [""]
        .into_iter()
        .chain(symbols.first().map(String::as_str))
        .map(|symbol| with(symbol, true));
    plain.chain(lettered.filter(|_| has_letters)).collect()
}

/// The commonest characters and the commonest word that could be an empty cell, though they usually are not.
pub(super) fn own_symbols(lines: &[Rc<Line>]) -> Vec<String> {
    let is_strange = |c: &char| {
        Class::of(*c) == Class::Other
            || matches!(c, ':' | '+' | '/' | '!' | '&' | &char::REPLACEMENT_CHARACTER)
    };
    let characters = lines
        .iter()
        .filter(|line| line.sort != Sort::Rule)
        .flat_map(|line| line.text.chars())
        .filter(is_strange);
    let first = commonest(characters.clone());
    // The commonest may be a margin.
    let second = first.and_then(|(first, _)| commonest(characters.filter(|&other| other != first)));
    let character =
        first.into_iter().chain(second).map(|(symbol, count)| (symbol.to_string(), count));
    let words = lines.iter().flat_map(|line| {
        line.atoms(line.code())
            .filter(|atom| line.is_word(atom.clone()))
            .map(|atom| &line.text[atom])
    });
    let word = commonest(words).map(|(word, count)| (word.to_owned(), count));
    // A row that starts with a comment's marker shows nothing else.
    let least = if lines[0].sort == Sort::Comment { 1 } else { 2 };
    let found = word.into_iter().chain(character).filter(|&(_, count)| count >= least);
    found.map(|(symbol, _)| symbol).collect()
}
