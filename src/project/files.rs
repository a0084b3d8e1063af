//! Which files belong to a project. The commands, the hooks and the server all ask [`Project::standing`].

use std::ffi::OsStr;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{FILE_NAME, Project};
use crate::syntax::Format;

/// `.ss` is left out, because it is also Scheme's.
pub(crate) const EXTENSIONS: [&str; 4] = ["sudoku", "sdk", "sdm", "sdx"];
/// People keep puzzles in these too, and much else. Source code is not among them, since tests have wrong boards.
const SEARCHED_EXTENSIONS: [&str; 6] = ["txt", "md", "markdown", "mdx", "qmd", "rmd"];
/// Emacs's locks and macOS's resource forks carry the name of the file that they belong to.
const COMPANIONS: [&str; 2] = [".#", "._"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    /// It has a usual extension, or `include` names it.
    Included,
    /// It is text, Markdown or data where there is no `include`, and counts if it holds a board.
    Searched,
    Excluded,
    Unmentioned,
}

impl Standing {
    pub(crate) fn may_be_taken(self) -> bool {
        matches!(self, Standing::Included | Standing::Searched)
    }
}

/// All paths here are [`super::absolute`].
impl Project {
    pub(crate) fn standing(&self, file: &Path) -> Standing {
        if self.excludes(file) {
            return Standing::Excluded;
        }
        let name = file.file_name().map(OsStr::to_string_lossy).unwrap_or_default();
        let extension = file.extension().unwrap_or_default();
        let is_among = |known: &[&str]| known.iter().any(|it| extension.eq_ignore_ascii_case(it));
        let is_data = extension.to_str().and_then(Format::of_language).is_some();
        if name == FILE_NAME || COMPANIONS.iter().any(|it| name.starts_with(it)) {
            Standing::Unmentioned
        } else if is_among(&EXTENSIONS) || names(self.includes(), file, false) {
            Standing::Included
        } else if self.include.is_none() && (is_data || is_among(&SEARCHED_EXTENSIONS)) {
            Standing::Searched
        } else {
            Standing::Unmentioned
        }
    }

    fn excludes(&self, file: &Path) -> bool {
        names(&self.exclude, file, false)
            || !self.exclude.is_empty() && file.ancestors().skip(1).any(|it| self.closes(it))
    }

    fn includes(&self) -> &[Pattern] {
        self.include.as_deref().unwrap_or_default()
    }

    /// Whether `exclude` names the folder, and makes no exception within it.
    pub(crate) fn closes(&self, folder: &Path) -> bool {
        let is_exception = |it: &Pattern| it.is_negated && it.folder.starts_with(folder);
        names(&self.exclude, folder, true) && !self.exclude.iter().any(is_exception)
    }

    pub(crate) fn has_includes(&self) -> bool {
        !self.includes().is_empty()
    }

    /// Whether `include` spells out the folder, or the end of the file's name. That wins over git's ignore
    /// files, which `data/*` should not, for it would take in every stray file there.
    pub(crate) fn insists_on(&self, path: &Path, is_folder: bool) -> bool {
        self.includes().iter().filter(|it| !it.is_negated).any(|it| match is_folder {
            true => it.folder.starts_with(path),
            false => !it.text.ends_with('*') && it.matches(path, false),
        })
    }

    /// The patterns of `include` that name none of these files.
    pub(crate) fn idle_includes(&self, files: &[PathBuf]) -> impl Iterator<Item = &str> {
        let is_used = move |it: &Pattern| {
            files.iter().any(|file| names(std::slice::from_ref(it), file, false))
        };
        self.includes().iter().filter(move |it| !it.is_negated && !is_used(it)).map(|it| &*it.text)
    }
}

/// The last pattern that matches the path decides, or else the last that matches its nearest folder.
fn names(patterns: &[Pattern], path: &Path, is_folder: bool) -> bool {
    if patterns.is_empty() {
        return false;
    }
    let mut last_matches = path.ancestors().enumerate().filter_map(|(height, path)| {
        patterns.iter().rfind(|it| it.matches(path, is_folder || height > 0))
    });
    last_matches.next().is_some_and(|it| !it.is_negated)
}

/// A line as in `.gitignore`, which may also start with `./`.
#[derive(Debug)]
pub(super) struct Pattern {
    text: String,
    is_negated: bool,
    /// The deepest folder that it spells out, or else the project's.
    folder: PathBuf,
    glob: Gitignore,
}

impl Pattern {
    pub(super) fn new(text: &str, root: &Path) -> Result<Pattern, ignore::Error> {
        let (sign, path) = text.split_at(usize::from(text.starts_with('!')));
        let path = if path.starts_with("./") { &path[1..] } else { path };
        let mut builder = GitignoreBuilder::new(root);
        builder.allow_unclosed_class(false).add_line(None, &format!("{sign}{path}"))?;
        let literal = path.split(['*', '?', '[', '{', '\\']).next().unwrap_or_default();
        let folder = literal.rsplit_once('/').map_or("", |(folder, _)| folder);
        Ok(Pattern {
            text: text.to_owned(),
            is_negated: !sign.is_empty(),
            folder: root.join(folder.trim_start_matches('/')),
            glob: builder.build()?,
        })
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let within = path.strip_prefix(self.glob.path()).ok().filter(|it| it.file_name().is_some());
        within.is_some_and(|within| !self.glob.matched(within, is_folder).is_none())
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Pattern) -> bool {
        self.text == other.text
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}
