//! The lines that open and close a block of code in Markdown.
//!
//! A CommonMark parser starts at the top of a document. The scanner starts at any boundary, after an edit
//! and in each piece of a large file, so it carries the open fence with it.

const MIN_LENGTH: usize = 3;
/// More tildes than this are a border or a row of empty cells.
const MAX_TILDES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fence<'a> {
    /// The first word after it, as in `sudoku` or `{.sudoku}`. A closing fence has `""`.
    pub(crate) language: &'a str,
    is_tildes: bool,
    length: u8,
    is_quoted: bool,
}

/// A fence with a language, which has not been closed yet. One without looks the same at both its ends, so a
/// scanner that starts below it could not tell whether it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OpenFence {
    pub(crate) is_sudoku: bool,
    is_tildes: bool,
    length: u8,
    is_quoted: bool,
}

impl Fence<'_> {
    /// It may stand in a quotation or open an item of a list.
    pub(crate) fn parse(line: &str) -> Option<Fence<'_>> {
        let (containers, text) = line.split_at(memchr::memchr2(b'`', b'~', line.as_bytes())?);
        let mark = text.chars().next()?;
        let info = text.trim_start_matches(mark);
        let length = text.len() - info.len();
        let starts_line = containers.split([' ', '\t', '>']).all(is_list_marker);
        if length < MIN_LENGTH || !starts_line || info.contains(mark) {
            return None;
        }

        let language = info.trim_start_matches([' ', '\t', '{', '.']);
        let language = language.split(|c: char| !c.is_alphanumeric()).next()?;
        let is_tildes = mark == '~';
        // "~~~53.7.."
        let has_cells = !info.trim().is_empty() && !language.starts_with(char::is_alphabetic);
        if is_tildes && (has_cells || length > MAX_TILDES) {
            return None;
        }
        let length = u8::try_from(length).unwrap_or(u8::MAX);
        Some(Fence { language, is_tildes, length, is_quoted: containers.contains('>') })
    }

    pub(crate) fn is_marked(self, language: &str) -> bool {
        self.language.eq_ignore_ascii_case(language)
    }
}

impl OpenFence {
    /// The fence that is open after `line`, if `open` was before it.
    pub(crate) fn after(open: Option<OpenFence>, line: &str) -> Option<OpenFence> {
        // A fence in a quotation ends with it.
        let open = open.filter(|open| !open.is_quoted || line.trim_start().starts_with('>'));
        let Some(fence) = Fence::parse(line) else { return open };
        let Fence { is_tildes, length, is_quoted, .. } = fence;
        let Some(open) = open else {
            let is_sudoku = fence.is_marked("sudoku");
            return (!fence.is_marked("")).then_some(OpenFence {
                is_sudoku,
                is_tildes,
                length,
                is_quoted,
            });
        };
        let is_alike = is_tildes == open.is_tildes && length >= open.length;
        match (is_alike, fence.is_marked("")) {
            (true, true) => None,
            // Its author has left the open one unclosed, or it ended with its item of a list.
            (true, false) => OpenFence::after(None, line),
            (false, _) => Some(open),
        }
    }
}

fn is_list_marker(word: &str) -> bool {
    let number = word.strip_suffix(['.', ')']);
    matches!(word, "" | "-" | "*" | "+")
        || number.is_some_and(|number| number.parse::<u32>().is_ok())
}
