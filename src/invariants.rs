//! What must hold for any input. The fuzz targets and the property tests both call these.

use itertools::Itertools;

use crate::analysis;
use crate::analysis::actions::{Action, ActionKind, actions};
use crate::analysis::diagnostics::{Checks, Enabled, Require, Shortfalls, findings_of};
use crate::analysis::edit::Edit;
use crate::analysis::editing::{Direction, Key, Replay};
use crate::analysis::explain::HoverStyle;
use crate::analysis::finding::Code;
use crate::analysis::finding::Finding;
use crate::analysis::markup::Markup;
use crate::document::{Document, Encoding, Located};
use crate::server::transport::frames::{Frame, FrameReader};
use crate::server::transport::message::Message;
use crate::syntax::{
    Boundary, Kind, Lines, Options, Point, Scanner, Style, Value, differs_only_in_separators,
};

const NEVER: &(dyn Fn() -> bool + Sync) = &|| false;

/// The blocks cover the text, each reads the same from its own start, their spans lie in their lines,
/// their styles render those lines, and a document with its fast path counts what they hold.
pub fn check_reading(text: &str, is_host: bool) {
    let kind = if is_host { Kind::Host } else { Kind::Puzzle };
    let options = Options { kind, ..Options::default() };
    let document = Document::with_options(text, options);
    let lines = document.text().reader();
    let (mut at, mut boards, mut problems) = (Boundary::default(), 0, 0);
    for block in Scanner::new(&lines, at, options) {
        assert!(block.start == at && block.end.line > at.line);
        let cells = block.grids().iter().flat_map(|grid| grid.text.cells());
        let found = block.grids().iter().flat_map(|grid| findings_of(grid, None));
        let found = found.chain(block.unread().map(Finding::of_unread)).collect_vec();
        let spans = cells.map(|(_, row, token)| row.span(token));
        for span in spans.chain(found.iter().map(|it| it.span)) {
            assert!(lines.line(span.line).is_some_and(|line| line.get(span.bytes()).is_some()));
        }
        assert_eq!(found.len(), block.count_reported());
        for grid in block.grids().iter().take(2) {
            let style = Style::of(&lines, grid);
            let own = style.lines.clone().filter_map(|number| lines.line(number)).collect_vec();
            assert_eq!(style.render(&grid.text.texts()), own, "{style:#?}");
        }
        if !block.grids().is_empty() {
            let again = Scanner::new(&lines, at, options).next();
            assert_eq!(
                again.map(|it| (it.end, it.count_reported())),
                Some((block.end, found.len()))
            );
        }
        (at, boards, problems) = (block.end, boards + block.grids().len(), problems + found.len());
    }
    assert_eq!((document.totals().boards, document.totals().problems), (boards, problems));
}

/// In a data file the spans lie in their lines, the index counts what the records hold, and every action keeps
/// its promises and leaves a file that parses as well as it did.
pub fn check_data(text: &str, extension: &str, cursors: &[(usize, usize)]) {
    let enable = Enabled { wrong_solution: true, missing_solution: true, ..Enabled::default() };
    let options = Checks { enable, ..Checks::default() }.options(Kind::of_language(extension));
    let document = Document::with_options(text, options);
    let (lines, found) = (0..document.text().len_lines(), findings(&document));
    let blocks = document.blocks_in(lines.clone()).map(|it| it.block).collect_vec();
    let grids = || blocks.iter().flat_map(|block| block.grids());
    let cells = grids().flat_map(|grid| grid.text.cells().map(|(_, row, token)| row.span(token)));
    for span in cells.chain(found.iter().map(|it| it.span)) {
        assert!(
            document.text().line(span.line).is_some_and(|it| it.get(span.bytes()).is_some()),
            "{span:?} in\n{text}"
        );
    }
    let problems: usize = blocks.iter().map(|block| block.count_reported()).sum();
    let totals = document.totals();
    assert_eq!((totals.boards, totals.problems), (grids().count(), problems), "in\n{text}");
    analysis::view::highlights(&document, lines.clone(), false, NEVER);
    analysis::view::statuses(&document, lines.clone(), &Default::default(), &|| true);
    analysis::view::sections(&document, &Default::default(), NEVER);

    let at_cursor = |&(line, column): &(usize, usize)| {
        document.text().point(line % lines.end, column, Encoding::Utf32)
    };
    let at_findings = found.iter().take(2).map(|finding| finding.span.start_point());
    for cursor in cursors.iter().map(at_cursor).chain(at_findings) {
        analysis::explain::hover(&document, cursor, Require::Valid, HoverStyle::default(), &|| {
            true
        });
        for action in actions(&document, cursor..cursor, Require::Valid, |_| true, NEVER) {
            let after = applied(&document, action.edits.clone());
            let [old, new] = [&found, &findings(&after)].map(|findings| {
                let unread = findings.iter().filter(|it| it.code == Code::UnreadBoard);
                unread.map(|it| it.message.clone()).collect_vec()
            });
            // A mended record can show which column has the puzzles, and so that another record lacks one.
            let is_revealed = |message: &String| {
                action.fixes.is_some() && message.starts_with("This record has no puzzle")
            };
            let count_others = |all: &[String]| all.iter().filter(|it| !is_revealed(it)).count();
            assert!(
                new.len() <= old.len() || count_others(&new) <= count_others(&old),
                "{} in\n{text}",
                action.title
            );
        }
    }
}

/// Every feature answers at each of `cursors`, the actions keep their promises, and
/// formatting changes only spaces and separators, and is done after one pass.
pub fn check_text(text: &str, cursors: &[(usize, usize)]) {
    check_reading(text, false);
    check_reading(text, true);
    let document = Document::new(text);
    let lines = 0..document.text().len_lines();
    let found = findings(&document);
    for finding in &found {
        assert!(
            document
                .text()
                .line(finding.span.line)
                .is_some_and(|line| line.get(finding.span.bytes()).is_some())
        );
    }
    let spans = analysis::view::highlights(&document, lines.clone(), false, NEVER);
    assert!(
        spans.windows(2).all(|pair| pair[0].0.end_point() <= pair[1].0.start_point()),
        "colours overlap"
    );
    for span in analysis::view::tints(&document, lines.clone()).into_values().flatten() {
        assert!(document.text().line(span.line).is_some_and(|it| it.get(span.bytes()).is_some()));
    }
    analysis::view::sections(&document, &analysis::view::Memos::default().sections, NEVER);

    let formatted = applied(&document, analysis::editing::format(&document, lines.clone(), NEVER));
    assert_eq!(cells(&formatted), cells(&document), "formatting changed a cell of\n{text}");
    assert!(differs_only_in_separators(text, &formatted.text().to_string()), "in\n{text}");
    assert_eq!(
        analysis::editing::format(&formatted, lines, NEVER),
        [],
        "formatting is not done after one pass of\n{text}"
    );

    for &(line, column) in cursors {
        let cursor =
            document.text().point(line % document.text().len_lines(), column, Encoding::Utf32);
        let style =
            HoverStyle { markup: Markup::Markdown, follows_diagnostic: false, has_status: true };
        analysis::explain::hover(&document, cursor, Require::Valid, style, &|| true);
        _ = analysis::actions::hint(&document, cursor, &|| true);
        analysis::editing::completions(&document, cursor, &|| true);
        analysis::picture::preview(&document, cursor);
        analysis::view::copies(&document, cursor);
        analysis::view::other_copies(&document, cursor);
        let typed = applied(&document, vec![Edit { range: cursor..cursor, text: "5".to_owned() }]);
        let after_it = Point { byte: cursor.byte + 1, ..cursor };
        applied(&typed, analysis::editing::type_over(&typed, after_it, '5').unwrap_or_default());
    }

    // Actions run the solver and try each edit out, so two cursors have to do.
    for &(line, column) in cursors.first().into_iter().chain(cursors.last()) {
        let cursor =
            document.text().point(line % document.text().len_lines(), column, Encoding::Utf32);
        for action in actions(&document, cursor..cursor, Require::Valid, |_| true, NEVER) {
            check_action(&document, &action);
        }
    }
}

/// An action adds no problem, a rewrite keeps every cell, and a title that names cells names all whose
/// digit changes. It gives the document after the action.
pub(crate) fn check_action(document: &Document, action: &Action) -> Document {
    let (after, title) = (applied(document, action.edits.clone()), action.title.as_str());
    let story = || format!("{title} on\n{}\ngave\n{}", document.text(), after.text());
    // Under other rules other digits repeat, and an entry may repeat a clue that is put back.
    let mends_rules = action.fixes.as_ref().is_some_and(|it| it.code == Code::InvalidRule);
    if mends_rules || title.starts_with("Restore the clue") {
        return after;
    }
    let [known, found] =
        [document, &after].map(|it| findings(it).into_iter().counts_by(|f| f.code.name()));
    assert!(found.iter().all(|(code, count)| known.get(code) >= Some(count)), "{}", story());

    let [old, new] = [document, &after].map(cells);
    assert!(action.kind != ActionKind::Rewrite || old == new, "{}", story());
    let names_cells = ["Change r", "Clear r", "Move", "Swap", "Hint", "Reveal"];
    let named = title
        .split(' ')
        .filter(|word| word.starts_with('r') && word[1..].starts_with(char::is_numeric));
    let pairs = old.iter().flatten().zip(new.iter().flatten());
    let changed = pairs.filter(|(old, new)| old.digit() != new.digit()).count();
    if names_cells.iter().any(|start| title.starts_with(start)) {
        assert!(changed <= named.count(), "{}", story());
    } else if title.ends_with("pencil marks") {
        assert_eq!(changed, 0, "{}", story());
    }
    after
}

/// One change as a client sends it: from a line and column, to a line and column, and the new text.
pub type Change = ((usize, usize), (usize, usize), String);

/// What a client does to a document.
pub enum Step {
    /// It changes the text.
    Change(Change),
    /// It presses keys at a line and column. `key_of` says which character is which key.
    Keys((usize, usize), String),
}

/// After each step, the document reads as its text would if it were opened afresh, and keys keep
/// their promises.
pub fn check_edits(text: &str, steps: &[Step]) {
    for encoding in [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32] {
        let mut document = Document::new(text);
        for step in steps {
            let point =
                |&(line, column): &(usize, usize)| document.text().point(line, column, encoding);
            let edit = match step {
                Step::Change((from, to, new)) => {
                    Some(Edit { range: point(from)..point(to), text: new.clone() })
                }
                Step::Keys(at, keys) => check_keys(&document, point(at), keys),
            };
            let Some(Edit { range, text }) = edit else { continue };
            document.edit(range.start, range.end, &text);
            let fresh = Document::new(&document.text().to_string());
            assert_eq!(findings(&document), findings(&fresh));
            assert_eq!(cells(&document), cells(&fresh));
            assert_eq!(document.totals().problems, fresh.totals().problems);
            assert_eq!(document.totals().lines, document.text().len_lines());
        }
    }
}

/// Arrows change nothing, the cursor stays in the text, and the one edit that this gives leads to the
/// text that the keys left.
fn check_keys(document: &Document, cursor: Point, keys: &str) -> Option<Edit> {
    let mut replay = Replay::new(document);
    replay.move_to(cursor);
    for key in keys.chars().filter(|&key| key != '\r').map(key_of) {
        let before = replay.edit();
        replay.press(&key);
        assert!(!matches!(key, Key::Arrow(_)) || replay.edit() == before);
        let Point { line, byte } = replay.cursor;
        assert_eq!(replay.text().point(line, byte, Encoding::Utf8), replay.cursor, "{key:?}");
    }
    let after = applied(document, replay.edit().into_iter().collect());
    assert_eq!(after.text().to_string(), replay.text().to_string());
    replay.edit()
}

/// `<` is Backspace and `>` is Delete. `←→↑↓` are the arrows, as are the bytes 1 to 4 for a fuzzer.
pub(crate) fn key_of(character: char) -> Key {
    match character {
        '<' => Key::Backspace,
        '>' => Key::Delete,
        '\n' => Key::Enter(String::new()),
        '←' | '\u{1}' => Key::Arrow(Direction::Left),
        '↓' | '\u{4}' => Key::Arrow(Direction::Down),
        '↑' | '\u{3}' => Key::Arrow(Direction::Up),
        '→' | '\u{2}' => Key::Arrow(Direction::Right),
        _ => Key::Character(character),
    }
}

/// Any bytes are survived, and the good frames after them are read.
pub fn check_frames(bytes: &[u8]) {
    const GOOD: &[u8] = b"Content-Length: 2\r\n\r\n{}";
    let input = [bytes, GOOD, GOOD, GOOD].concat();
    let frames: Vec<Frame> = FrameReader::new(input.as_slice()).collect();
    assert_eq!(frames.last(), Some(&Frame::Body(b"{}".to_vec())));
    frames.into_iter().for_each(|frame| _ = Message::decode(frame));
}

pub(crate) fn findings(document: &Document) -> Vec<Finding> {
    analysis::diagnostics::diagnostics(document, 100_000, &Shortfalls::new())
}

/// The document after edits that all refer to it as it is now.
pub(crate) fn applied(document: &Document, mut edits: Vec<Edit>) -> Document {
    edits.sort_by_key(|edit| edit.range.start);
    assert!(edits.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start), "edits overlap");
    analysis::trial::Trial::new(document, &edits).after
}

/// The values of each board's cells.
fn cells(document: &Document) -> Vec<Vec<Value>> {
    let values = |found: Located| {
        found.block.grids().iter().map(|it| it.text.values().collect()).collect_vec()
    };
    document.blocks_in(0..usize::MAX).flat_map(values).collect()
}
