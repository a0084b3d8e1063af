//! What the text between two boards makes of them.

use itertools::Itertools;

use super::nesting::{Key, Role, depth, has_dash, parts_documents};
use crate::syntax::{Form, Grid, Lines};

/// How many lines can stand between two boards that no key ties together: two borders, a title and blank
/// lines.
const MAX_GAP: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bond {
    /// They are the only two on their line.
    Line,
    /// They are fields of one object or item, and the key of the second may say what it is.
    Fields(Option<Role>),
    /// The second merely comes next.
    Next,
    /// They are in different records.
    Apart,
}

impl Bond {
    /// For neighbours among the `count` boards of a line.
    pub(crate) fn along(first: &Grid, second: &Grid, count: usize) -> Bond {
        let row = first.last_row();
        let between = row.cells_span().end..second.first_row().cells_span().start;
        let between = row.text.get(between).unwrap_or_default();
        let key = between.rsplit(',').next().and_then(Key::parse);
        match (by_brackets(first, between), key.map(|key| Role::of(key.name))) {
            (None, Some(role)) if count > 2 || role == Some(Role::Solution) => Bond::Fields(role),
            _ if count == 2 => Bond::Line,
            (bond, _) => bond.unwrap_or(Bond::Next),
        }
    }

    /// For boards on different lines, with `gap` lines between their blocks.
    pub(crate) fn across(lines: &dyn Lines, first: &Grid, second: &Grid, gap: usize) -> Bond {
        let (above, below) = (first.last_row(), second.first_row());
        let ([lead_above, tail], [lead, tail_below]) = (above.ends(), below.ends());
        let mut between =
            (above.line + 1..below.line).filter_map(|it| lines.line(it)).collect_vec();
        if let Some(bond) = by_brackets(first, &[tail, &between.concat(), lead].concat()) {
            return bond;
        }
        let delimiters = |text: &str| text.matches([',', ';', '\t']).count();
        let [before, after, before_below, after_below] =
            [lead_above, tail, lead, tail_below].map(delimiters);
        if second.form == Form::OneLine
            && before != before_below
            && before + after == before_below + after_below
        {
            // They are in different columns of a table, and so in different rows.
            return Bond::Apart;
        }

        let is_parted = between.iter().any(|line| line.trim().is_empty());
        between.push((*below.text).into());
        let near = if gap <= MAX_GAP { Bond::Next } else { Bond::Apart };
        let deep = between.iter().filter_map(|text| Some((depth(text)?, text))).collect_vec();
        // All that follows the outermost line is within what that line opens.
        let head = deep.iter().rev().position_min_by_key(|(depth, _)| depth).unwrap_or(0);
        let within = &deep[deep.len().saturating_sub(head + 1)..];
        let Some((inner, key)) =
            within.iter().enumerate().rev().find_map(|(at, it)| Some((at, Key::parse(it.1)?)))
        else {
            return near;
        };
        let ((own, text), last) = (within[0], depth(&above.text).unwrap_or(0));
        if between.iter().any(|line| parts_documents(line)) || has_dash(text) && own < last {
            Bond::Apart
        } else if has_dash(text) || own == 0 && (is_parted || inner > 0) {
            near
        } else if inner > 0 {
            Bond::Next
        } else {
            Bond::Fields(Role::of(key.name))
        }
    }
}

/// The bond, if the text `between` closes a list or an object that the `first` board is in. The next one
/// that opens belongs to the same record only as the value of a key.
fn by_brackets(first: &Grid, between: &str) -> Option<Bond> {
    let (mut level, mut lowest, mut outermost) = (own_brackets(first), 0, None);
    for (at, bracket) in between.match_indices(['[', '{', ']', '}']) {
        let opens = matches!(bracket, "[" | "{");
        if opens && level == lowest {
            outermost = Some(at);
        }
        level += if opens { 1 } else { -1 };
        if level < lowest {
            (lowest, outermost) = (level, None);
        }
    }
    let before =
        between[..outermost.filter(|_| level > lowest).unwrap_or(between.len())].trim_end();
    let is_value = level == lowest || before.ends_with([':', '=']);
    (lowest < 0).then_some(if is_value { Bond::Next } else { Bond::Apart })
}

/// How many brackets a board can have of its own: those of its rows, and that of its list.
fn own_brackets(grid: &Grid) -> isize {
    let row = grid.first_row();
    let inside = if grid.form == Form::OneLine {
        &row.text[row.cells_span().bytes()]
    } else {
        row.ends()[1]
    };
    match grid.form == Form::Wrapped || inside.contains([']', '}']) {
        true => 2,
        false => inside.contains(',').into(),
    }
}
