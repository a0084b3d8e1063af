//! Takes a board's style from its text, so exactly that it renders to the same bytes.

use std::cell::LazyCell;
use std::ops::Range;

use itertools::Itertools;

use super::{Align, Field, Role, Slot, Strip, Style, is_blank, width};
use crate::syntax::line::symbol::is_stroke;
use crate::syntax::prefix;
use crate::syntax::surroundings::{around_frame, closing_tag, markup_end, opening_tag, own_lines};
use crate::syntax::{Cut, Form, Grid, Lines, Row, Token, Value, comment_start, commonest};

/// What can be written onto a cell: `**7**`, `7.0`.
const DRESS: &str = "*.0";

impl Style {
    pub(crate) fn of(text: &dyn Lines, grid: &Grid) -> Style {
        let lines = own_lines(text, grid);
        let rows = grid.text.rows.iter().map(|row| (row.line, CutLine::of_row(row))).collect_vec();
        let with = |align: Align| {
            let strips = rows.iter().map(|(_, row)| row.strip(align)).collect();
            let mut style =
                Style { lines: lines.clone(), strips, align, columns: grid.text.width() };
            style.find_room(matches!(grid.text.dialect.cut, Cut::Fields(_)), &rows);
            style
        };
        // The last of equals wins.
        let candidates = possible_aligns(grid).into_iter().rev().map(with);
        let mut style = candidates.max_by_key(Style::count_agreeing).expect("there is an align");

        let whole =
            rows.iter().map(|(_, row)| row).filter(|row| row.cells.len() == grid.text.width());
        let mut own_rows = std::mem::take(&mut style.strips).into_iter().zip(&rows).peekable();
        let model = LazyCell::new(|| CutLine::field_columns(whole, style.align));
        style.strips.extend(lines.map(|number| {
            match own_rows.next_if(|(_, (line, _))| *line == number) {
                Some((row, _)) => row,
                None => border(&text.line(number).unwrap_or_default(), &model, grid.side()),
            }
        }));
        style
    }

    /// The style of a picture in which each cell is a run of `room` signs `@`.
    pub(super) fn of_picture(lines: &[String], room: usize, align: Align) -> Style {
        let cut = |line: &String| {
            let starts = line.match_indices('@').map(|(at, _)| at).step_by(room);
            let cells = starts.map(|start| start..start + room).collect();
            CutLine { code: line.clone(), cells, ..CutLine::default() }
        };
        let lines = lines.iter().map(cut).collect_vec();
        let rows = lines.iter().filter(|line| !line.cells.is_empty());
        let columns = rows.clone().next().map_or(0, |row| row.cells.len());
        let has_borders = rows.clone().count() < lines.len();
        let model = CutLine::field_columns(rows.take(has_borders.into()), align);
        let strips = lines.iter().map(|line| match line.cells.is_empty() {
            true => border(&line.code, &model, columns),
            false => line.strip(align),
        });
        Style { lines: 0..0, strips: strips.collect(), align, columns }
    }

    /// The commonest slot of each column, if any row is whole.
    pub(super) fn usual_slots(&self) -> Vec<&Slot> {
        let usual = |column| commonest(self.column(column).map(|field| &field.slot));
        (0..self.columns).filter_map(usual).map(|(slot, _)| slot).collect()
    }

    /// How many rows are spaced in the commonest way.
    fn count_agreeing(&self) -> usize {
        commonest(self.whole_rows().map(Strip::inner_slots)).map_or(0, |(_, count)| count)
    }

    /// Tells the padding of cells from the spaces that part them.
    fn find_room(&mut self, has_delimiters: bool, lines: &[(usize, CutLine)]) {
        for (row, (_, line)) in self.strips.iter_mut().zip(lines) {
            for (field, cell) in row.fields.iter_mut().zip(&line.cells) {
                let cell = &line.code[cell.clone()];
                field.blank =
                    (has_delimiters && is_blank(cell)).then(|| cell.len() + field.slot.padding());
            }
        }
        if self.align != Align::Loose {
            self.take_padding();
        }
        if self.rows().flat_map(|row| &row.fields).any(|field| field.blank.is_some()) {
            self.give_blanks_slots();
        }
    }

    /// The spaces on a cell's padded side become its room, but for one that parts it from its neighbour.
    fn take_padding(&mut self) {
        let (is_left, columns) = (self.align == Align::Left, self.columns);
        let side = usize::from(is_left);
        // The separator on that side, unless the line starts or ends there.
        let beside = |row: &Strip, at: usize| {
            let text = row.fields.get(at + side).map_or(&row.close, |next| &next.slot.separator);
            let is_outer = if is_left { at + 1 == row.fields.len() } else { at == 0 };
            let is_open = is_outer && text.is_empty() && (is_left || row.margin.is_empty());
            (!is_open).then_some(!text.is_empty())
        };
        let is_tight = self.whole_rows().any(|row| {
            let mut bare = row.fields.iter().positions(|field| field.slot.spaces[side] == 0);
            bare.any(|at| beside(row, at) == Some(true) && row.fields[at].blank.is_none())
        });
        let last_room = self.whole_rows().map(|row| row.fields[columns - 1].slot.room).max();
        for row in self.rows_mut() {
            for at in 0..row.fields.len() {
                let beside = beside(row, at);
                let kept = beside.map_or(0, |is_separated| usize::from(!is_separated || !is_tight));
                let Slot { spaces, room, .. } = &mut row.fields[at].slot;
                if beside.is_none() && is_left {
                    // Its padding is not written, so it can have the room of the widest.
                    *room = last_room.unwrap_or(0).max(*room);
                } else {
                    *room += spaces[side].saturating_sub(kept);
                    spaces[side] = spaces[side].min(kept);
                }
            }
        }
    }
}

impl Strip {
    /// The outer slots differ with the margins and the brackets of each row.
    pub(super) fn inner_slots(&self) -> Vec<&Slot> {
        self.slots().skip(1).take(self.fields.len().saturating_sub(2)).collect()
    }

    /// Whether a frame's labels all fell into its fields, and its joints at their edges.
    fn lines_up(&self) -> bool {
        let between = self.slots().skip(1).map(|slot| &slot.separator);
        let mut joints = self.fields.iter().flat_map(|field| &field.dress);
        between.chain([&self.close]).all(|text| !text.contains(char::is_alphanumeric))
            && (self.role == Role::Text || joints.all(|joint| width(joint.trim_matches(' ')) <= 1))
    }
}

/// The likeliest comes first. Cells of one width show none.
fn possible_aligns(grid: &Grid) -> Vec<Align> {
    let tokens = grid.text.rows.iter().flat_map(|row| row.tokens.iter().map(move |it| (row, it)));
    let written = tokens.filter(|(row, it)| it.value != Value::Invalid && !it.is_blank(&row.text));
    let has_numbers = grid.text.dialect.alphabet.width(grid.side()) > 1;
    let is_uniform =
        written.map(|(row, it)| width(&row.text[it.written()])).all(|width| width == 1);
    let is_padded = || grid.text.first_row().gaps().any(|gap| gap.contains("  "));
    let [likely, other] =
        if has_numbers { [Align::Right, Align::Left] } else { [Align::Left, Align::Right] };
    if grid.text.form != Form::Rows || is_uniform && !has_numbers {
        vec![Align::Loose]
    } else if (grid.text.needs_no_columns() || grid.text.dialect.empty.is_empty()) && !is_padded() {
        vec![Align::Loose, likely, other]
    } else {
        vec![likely, other, Align::Loose]
    }
}

/// A row's line, cut at the edges of its cells.
#[derive(Default)]
struct CutLine {
    /// All before the note, with the spaces put back that its last cells were trimmed of.
    code: String,
    margin_end: usize,
    cells: Vec<Range<usize>>,
    trimmed: usize,
    note: String,
}

impl CutLine {
    fn of_row(row: &Row) -> CutLine {
        let (text, span) = (&*row.text, row.cells_span());
        let is_last_blank = row.tokens.last().is_some_and(|last| is_blank(row.text_of(last)));
        // The reader takes the brackets of a forum's tags for a part of the row.
        let tag_start = closing_tag(text[..comment_start(text)].trim_end());
        let has_tag = tag_start < text[..comment_start(text)].trim_end().len();
        let body_end = if has_tag { row.body.end.min(tag_start) } else { row.body.end };
        let end = match body_end.max(span.end) {
            end if end == text.len() && is_last_blank => end,
            end => text[..end].trim_end_matches(' ').len().max(span.start),
        };
        let cells = row.tokens.iter().map(Token::untrimmed).collect_vec();
        let start = row.tokens.first().map_or(span.start, |first| first.written().start);
        let trimmed = cells.last().map_or(0, |last| last.end.saturating_sub(end));
        CutLine {
            code: text[..end].to_owned() + &" ".repeat(trimmed),
            margin_end: row.body.start.max(markup_end(text)).min(start),
            cells,
            trimmed,
            note: text[end..].to_owned(),
        }
    }

    /// The spaces between two cells without a separator go to the one that they could be padding of.
    fn strip(&self, align: Align) -> Strip {
        let (code, is_dress) = (&self.code, |c: char| DRESS.contains(c));
        let (mut fields, mut passed) =
            (Vec::<Field>::with_capacity(self.cells.len()), self.margin_end);
        for (index, cell) in self.cells.iter().enumerate() {
            let next = self.cells.get(index + 1).map_or(code.len(), |next| next.start);
            let (before, after) = (&code[passed..cell.start], &code[cell.end..next]);
            let mut gap = before.trim_end_matches(is_dress);
            let dress = [
                &before[gap.len()..],
                &after[..after.find(|c| !is_dress(c)).unwrap_or(after.len())],
            ];
            if let Some(last) =
                fields.last_mut().filter(|_| align != Align::Right || !is_blank(gap))
            {
                last.slot.spaces[1] = gap.len() - gap.trim_start_matches(' ').len();
                gap = gap.trim_start_matches(' ');
            }
            let separator = gap.trim_end_matches(' ').to_owned();
            let mut field = Field { dress: dress.map(str::to_owned), ..Field::default() };
            let room =
                if align == Align::Loose { 0 } else { field.width_with(&code[cell.clone()]) };
            field.slot = Slot { spaces: [gap.len() - separator.len(), 0], separator, room };
            fields.push(field);
            passed = cell.end + dress[1].len();
        }
        let mut close = &code[passed..];
        if let Some(last) = fields.last_mut() {
            close = close.trim_start_matches(' ');
            last.slot.spaces[1] = code.len() - passed - close.len();
        }
        let (margin, close) = (code[..self.margin_end].to_owned(), close.to_owned());
        let (trimmed, note) = (self.trimmed, self.note.clone());
        Strip { role: Role::Row, margin, fields, close, trimmed, note }
    }

    /// The characters that each field takes in the rows that the frame was drawn for: those that agree on
    /// where their fields start.
    fn field_columns<'a>(
        rows: impl Iterator<Item = &'a CutLine>,
        align: Align,
    ) -> Vec<Range<usize>> {
        let columns = |row: &CutLine| {
            let (strip, mut end) = (row.strip(align), width(&row.code[..row.margin_end]));
            let ranges = strip.fields.iter().zip(&row.cells).map(|(field, cell)| {
                let start = end + width(&field.slot.separator);
                end = start + field.slot.padding() + field.width_with(&row.code[cell.clone()]);
                start..end
            });
            ranges.collect_vec()
        };
        let rows = rows.map(columns).collect_vec();
        let starts = |row: &[Range<usize>]| row.iter().map(|field| field.start).collect_vec();
        let usual = commonest(rows.iter().map(|row| starts(row))).map(|(starts, _)| starts);
        let agreeing = rows.into_iter().filter(|row| Some(starts(row)) == usual);
        agreeing.max_by_key(|row| row.last().map(|last| last.end)).unwrap_or_default()
    }
}

/// A line between or around the rows. Its border or its labels are cut where the rows' fields are, so
/// that they keep up with them. Those that do not line up with the fields stay as they are.
fn border(line: &str, columns: &[Range<usize>], side: usize) -> Strip {
    let frame = around_frame(line, side);
    // A forum's tag pushes its line to the right, unless the rows are indented to match.
    let is_pushed = columns.first().is_some_and(|first| first.start < frame.start);
    let shift = if is_pushed { opening_tag(&line[prefix(line).len()..]) } else { 0 };
    let byte = |column: usize| {
        line.char_indices()
            .nth(column + shift)
            .map_or(line.len(), |(at, _)| at)
            .clamp(frame.start, frame.end)
    };
    let stroke =
        line[frame.clone()].chars().find(|&c| is_stroke(c) && c != '*' || "─━═╌┄".contains(c));
    let mut strip = Strip {
        role: stroke.map_or(Role::Text, Role::Border),
        margin: line[..frame.start].to_owned(),
        trimmed: usize::MAX,
        note: line[frame.end..].to_owned(),
        ..Strip::default()
    };
    let reaches_last = columns.last().is_some_and(|last| byte(last.start) < frame.end);
    let mut passed = frame.start;
    for column in columns.iter().filter(|_| reaches_last) {
        let (start, end) = (byte(column.start), byte(column.end));
        let (piece, separator) = (&line[start..end], line[passed..start].to_owned());
        let (dress, spaces) = match stroke.map(|stroke| (stroke, piece.split_once(stroke))) {
            Some((stroke, Some((left, right)))) => {
                ([left, right.trim_start_matches(stroke)], [0, 0])
            }
            Some((_, None)) => ([piece, ""], [0, 0]),
            None => {
                let (rest, label) = (piece.trim_start_matches(' '), piece.trim_matches(' '));
                ([label, ""], [piece.len() - rest.len(), rest.len() - label.len()])
            }
        };
        let slot = Slot { separator, spaces, room: width(piece) - spaces[0] - spaces[1] };
        strip.fields.push(Field { slot, dress: dress.map(str::to_owned), blank: None });
        passed = end;
    }
    strip.close = line[passed..frame.end].to_owned();
    if strip.lines_up() {
        return strip;
    }
    Strip { fields: Vec::new(), close: line[frame].to_owned(), ..strip }
}
