//! The lines that open and close a block of code in Markdown.
//!
//! A CommonMark parser needs the whole document, and the scanner has only a window on it.

const SHORTEST: usize = 3;
/// More tildes than this are a border or a row of empty cells.
const LONGEST_OF_TILDES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fence<'a> {
    /// The first word after it, as in `sudoku` or `{.sudoku}`. A closing fence has `""`.
    pub(crate) language: &'a str,
    pub(crate) is_quoted: bool,
}

impl Fence<'_> {
    /// It may stand in a quotation or open an item of a list.
    pub(crate) fn parse(line: &str) -> Option<Fence<'_>> {
        let (containers, text) = line.split_at(memchr::memchr2(b'`', b'~', line.as_bytes())?);
        let mark = text.chars().next()?;
        let info = text.trim_start_matches(mark);
        let language = info.trim_start_matches([' ', '\t', '{', '.']);
        let language = language.split(|c: char| !c.is_alphanumeric()).next()?;
        let length = text.len() - info.len();
        let has_cells = !info.trim().is_empty() && !language.starts_with(char::is_alphabetic);
        let is_row_or_border = mark == '~' && (has_cells || length > LONGEST_OF_TILDES);
        let is_fence = length >= SHORTEST
            && containers.split([' ', '\t', '>']).all(is_list_marker)
            && !info.contains(mark);
        (is_fence && !is_row_or_border)
            .then_some(Fence { language, is_quoted: containers.contains('>') })
    }

    pub(crate) fn is_marked(self, language: &str) -> bool {
        self.language.eq_ignore_ascii_case(language)
    }
}

fn is_list_marker(word: &str) -> bool {
    let number = word.strip_suffix(['.', ')']);
    matches!(word, "" | "-" | "*" | "+")
        || number.is_some_and(|number| number.parse::<u32>().is_ok())
}
