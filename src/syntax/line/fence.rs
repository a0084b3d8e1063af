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
    pub(crate) marker: Marker,
    pub(crate) is_quoted: bool,
}

/// Its backticks or tildes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marker {
    is_tildes: bool,
    length: u8,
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
        Some(Fence {
            language,
            marker: Marker { is_tildes, length },
            is_quoted: containers.contains('>'),
        })
    }

    pub(crate) fn is_marked(self, language: &str) -> bool {
        self.language.eq_ignore_ascii_case(language)
    }
}

impl Marker {
    /// Tildes that are too many to open a fence still close one.
    pub(crate) fn is_closed_by_border(self, line: &str) -> bool {
        let tildes = || line.trim_matches(['>', ' ', '\t']);
        self.is_tildes && tildes().len() > MAX_TILDES && tildes().bytes().all(|byte| byte == b'~')
    }

    pub(crate) fn can_close(self, opener: Marker) -> bool {
        self.is_tildes == opener.is_tildes && self.length >= opener.length
    }
}

fn is_list_marker(word: &str) -> bool {
    let number = word.strip_suffix(['.', ')']);
    matches!(word, "" | "-" | "*" | "+")
        || number.is_some_and(|number| number.parse::<u32>().is_ok())
}
