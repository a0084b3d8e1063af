//! What the reader is told about a text, beyond the text.

use std::path::Path;

use super::{Declaration, WINDOW};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    pub(crate) kind: Kind,
    /// The rules of boards that declare none.
    pub(crate) rules: Declaration,
    /// With it, the scanner joins a puzzle and its solution in one block. Each is parsed as it is without.
    pub(crate) pairing: Option<Pairing>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pairing {
    /// Whether a pair's solution is held against its puzzle.
    pub(crate) checks_solutions: bool,
    /// Whether a puzzle without one is a problem.
    pub(crate) needs_solutions: bool,
}

impl Options {
    /// How many lines, from its first, can decide what a block is.
    pub(crate) fn window(self) -> usize {
        if self.pairing.is_some() { 2 * WINDOW } else { WINDOW }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A file that is there for its boards.
    #[default]
    Puzzle,
    /// Prose or code, in which only whole or nearly whole boards count.
    Host,
    /// Records, which a parser finds. The text reader sees only what their strings hold.
    Data(Format),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Json,
    JsonLines,
    Yaml,
    Csv,
    Tsv,
}

impl Format {
    /// `name` is a language id or an extension.
    pub(crate) fn of_language(name: &str) -> Option<Format> {
        Some(match name.to_ascii_lowercase().as_str() {
            "json" | "jsonc" => Format::Json,
            "jsonl" | "ndjson" => Format::JsonLines,
            "yaml" | "yml" => Format::Yaml,
            "csv" => Format::Csv,
            "tsv" => Format::Tsv,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Format::Json | Format::JsonLines => "JSON",
            Format::Yaml => "YAML",
            Format::Csv => "CSV",
            Format::Tsv => "TSV",
        }
    }
}

/// The extensions of Markdown, LaTeX, HTML and source code, and their language ids where those differ.
const HOSTS: &str = "md markdown mdx qmd quarto rmd rst restructuredtext adoc asciidoc org typ typst tex latex html htm \
    xhtml vue svelte rs rust py python pyi ipynb c h cc cpp cxx hh hpp cs csharp java kt kotlin kts \
    scala groovy go js javascript mjs cjs jsx javascriptreact ts typescript tsx typescriptreact rb \
    ruby php pl perl pm lua swift m mm objective-c dart hs haskell ml ocaml fs fsharp ex exs elixir \
    erl erlang clj clojure cljs scm scheme rkt racket lisp el jl julia r zig nim sh bash shellscript \
    ps1 powershell sql f90 fortran pas pascal vb tcl elm pro prolog";

impl Kind {
    pub(crate) fn of_path(path: &Path) -> Kind {
        path.extension().and_then(|found| found.to_str()).map_or(Kind::Puzzle, Kind::of_language)
    }

    /// `name` is a language id or an extension.
    pub(crate) fn of_language(name: &str) -> Kind {
        let is_host = HOSTS.split_whitespace().any(|host| host.eq_ignore_ascii_case(name));
        match Format::of_language(name) {
            Some(format) => Kind::Data(format),
            None if is_host => Kind::Host,
            None => Kind::Puzzle,
        }
    }

    pub(crate) fn is_data(self) -> bool {
        matches!(self, Kind::Data(_))
    }
}
