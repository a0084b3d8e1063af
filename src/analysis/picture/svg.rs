//! Draws a board as a newspaper would. It uses attributes and no style sheet, which some programs ignore.

use itertools::Itertools;

use super::figure::Figure;
use crate::analysis::words::printable;
use crate::board::{CLASSIC_SIDE, Digit, HouseName, Place, Variant};

/// The lengths are in the picture's own units, which are pixels at its natural size.
const CELL: usize = 48;
const MARGIN: usize = 4;
const CAPTION_LINE: usize = 28;
const SHEET_GAP: usize = 24;
const CLUE: &str = r#"font-weight="bold""#;
const ENTRY: &str = r##"fill="#1a56b0""##;

/// Shapes, and the room that they take.
pub(crate) struct Drawing {
    width: usize,
    height: usize,
    shapes: String,
}

impl Drawing {
    /// The board, with its title above it and the rules that no line shows below it.
    pub(crate) fn captioned(figure: &Figure) -> Drawing {
        let Drawing { width, mut height, mut shapes } = Drawing::bare(figure);
        let caption = |text: &str, top: usize| {
            // A long one shrinks to fit. No character is wider than the font is high, and most take 0.6.
            let tenths: usize =
                text.chars().map(|c| if c.is_ascii() && !c.is_uppercase() { 6 } else { 10 }).sum();
            let size = (10 * (width - 2 * MARGIN) / tenths.max(1)).min(18);
            format!(
                r#"<text x="{}" y="{}" font-size="{size}">{}</text>"#,
                width / 2,
                top + 20,
                escaped(text)
            )
        };
        if let Some(rules) = undrawn_rules(figure) {
            shapes += &caption(&rules, height);
            height += CAPTION_LINE;
        }
        if let Some(title) = &figure.title {
            shapes = caption(title, 0) + &moved(&shapes, 0, CAPTION_LINE);
            height += CAPTION_LINE;
        }
        Drawing { width, height, shapes }
    }

    pub(super) fn bare(figure: &Figure) -> Drawing {
        let layers = [backgrounds(figure), lines(figure), digits(figure), marks(figure)];
        let length = figure.puzzle.side() * CELL + 2 * MARGIN;
        Drawing { width: length, height: length, shapes: moved(&layers.join("\n"), MARGIN, MARGIN) }
    }

    /// Several in one, in rows about as long as there are rows.
    pub(crate) fn sheet(drawings: &[Drawing]) -> Drawing {
        let (mut width, mut top, mut shapes) = (0, 0, String::new());
        for row in drawings.chunks(square_side(drawings.len()).max(1)) {
            let (mut left, bottom) = (0, top + row.iter().map(|it| it.height).max().unwrap_or(0));
            for drawing in row {
                shapes += &moved(&drawing.shapes, left, bottom - drawing.height);
                width = width.max(left + drawing.width);
                left += drawing.width + SHEET_GAP;
            }
            top = bottom + SHEET_GAP;
        }
        Drawing { width, height: top.saturating_sub(SHEET_GAP), shapes }
    }

    /// A whole SVG file, which can also stand in HTML.
    pub(crate) fn to_svg(&self) -> String {
        let Drawing { width, height, shapes } = self;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
<rect width="{width}" height="{height}" fill="white"/>
{shapes}
</svg>"#
        )
    }
}

/// A user's words, so that they stay text in XML and HTML.
pub(super) fn escaped(text: &str) -> String {
    // XML has no way to write the last two.
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Those without which the puzzle cannot be solved, though its picture looks classic.
fn undrawn_rules(figure: &Figure) -> Option<String> {
    let is_drawn = |variant: &Variant| matches!(variant, Variant::Diagonal | Variant::Windoku);
    Some(
        figure
            .puzzle
            .rules()
            .variants
            .iter()
            .filter(|it| !is_drawn(it))
            .map(Variant::name)
            .join(", "),
    )
    .filter(|it| !it.is_empty())
}

fn moved(shapes: &str, right: usize, down: usize) -> String {
    format!("<g transform=\"translate({right} {down})\">\n{shapes}\n</g>")
}

/// The side of the smallest square that has room for so many.
fn square_side(count: usize) -> usize {
    count.isqrt() + usize::from(count.isqrt().pow(2) < count)
}

/// The top left corner of a cell.
fn corner(place: Place) -> (usize, usize) {
    (place.column() * CELL, place.row() * CELL)
}

/// The path round a cell.
fn square(place: Place) -> String {
    let (x, y) = corner(place);
    format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")
}

fn backgrounds(figure: &Figure) -> String {
    let fill = |kind: &str, colour: &str, places: &mut dyn Iterator<Item = Place>| {
        let path = places.map(square).join("");
        (!path.is_empty()).then(|| format!(r#"<path class="{kind}" d="{path}" fill="{colour}"/>"#))
    };
    let houses = figure.puzzle.rules().houses().iter();
    let windows = houses.filter(|house| matches!(house.name, HouseName::Window(_)));
    let fills = [
        fill("windows", "#dcdcdc", &mut windows.flat_map(|house| house.places.iter().copied())),
        fill("duplicates", "#ffb0b0", &mut figure.duplicates.iter()),
    ];
    fills.into_iter().flatten().join("\n")
}

fn lines(figure: &Figure) -> String {
    let (side, end) = (figure.puzzle.side(), figure.puzzle.side() * CELL);
    let stroke = |kind: &str, path: String, colour: &str, width: usize| {
        format!(
            r#"<path class="{kind}" d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"/>"#
        )
    };
    let thin = (1..side).map(|line| format!("M0 {at}H{end}M{at} 0V{end}", at = line * CELL));
    let borders = figure.puzzle.places().flat_map(|place| {
        let earlier =
            place.neighbours(side).filter(move |&next| next < place && figure.parts(place, next));
        let (x, y) = corner(place);
        earlier.map(move |next| {
            format!("M{x} {y}{}{CELL}", if next.row() < place.row() { 'h' } else { 'v' })
        })
    });
    let diagonals = figure.puzzle.rules().variants.contains(Variant::Diagonal);
    let diagonals = diagonals
        .then(|| stroke("diagonals", format!("M0 0L{end} {end}M0 {end}L{end} 0"), "#b8b8b8", 2));
    let grid = [
        stroke("cells", thin.collect(), "#666", 1),
        stroke(
            "borders",
            format!("M0 0H{end}V{end}H0z") + &borders.collect::<String>(),
            "black",
            // A large board is printed with smaller cells.
            if side > CLASSIC_SIDE { 5 } else { 3 },
        ),
    ];
    let outline = |place: Place| stroke("cursor", square(place), "#0a84ff", 4);
    diagonals.into_iter().chain(grid).chain(figure.cursor.map(outline)).join("\n")
}

/// A group of digits in one size, each given with the point at its middle.
fn lettering(
    figure: &Figure,
    kind: &str,
    looks: &str,
    size: usize,
    digits: impl Iterator<Item = (Digit, usize, usize)>,
) -> String {
    // Not every program knows `dominant-baseline`. A digit is about 0.7 of the font high.
    let text = |(digit, x, y): (Digit, usize, usize)| {
        format!(
            r#"<text x="{x}" y="{}">{}</text>"#,
            y + size * 36 / 100,
            figure.alphabet.name(digit)
        )
    };
    format!(r#"<g class="{kind}" font-size="{size}" {looks}>{}</g>"#, digits.map(text).join(""))
}

fn digits(figure: &Figure) -> String {
    let Figure { puzzle, given, alphabet, .. } = figure;
    let size = if alphabet.width(puzzle.side()) > 1 { 26 } else { 30 };
    let group = |kind: &str, looks: &str, are_clues: bool| {
        let places = puzzle.places().filter(|&at| (given.get(at) == puzzle.get(at)) == are_clues);
        let middle =
            |at: Place| Some((puzzle.get(at)?, corner(at).0 + CELL / 2, corner(at).1 + CELL / 2));
        lettering(figure, kind, looks, size, places.filter_map(middle))
    };
    [group("clues", CLUE, true), group("entries", ENTRY, false)].join("\n")
}

/// Each digit has its own spot in a cell, as on a keypad.
fn marks(figure: &Figure) -> String {
    const INSET: usize = 3;
    let across = square_side(figure.puzzle.side());
    let spot = (CELL - 2 * INSET) / across;
    let offset = |index: usize| INSET + index * spot + spot / 2;
    let marks = figure.marks.iter().flat_map(|&(place, digits)| {
        let (x, y) = corner(place);
        digits
            .iter()
            .map(move |it| (it, x + offset(it.index() % across), y + offset(it.index() / across)))
    });
    lettering(figure, "marks", r##"fill="#555""##, spot.min(14) - 1, marks)
}
