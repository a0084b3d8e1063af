//! The commands and their flags.

use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::{
    ArgPredicate, PossibleValue, PossibleValuesParser, Resettable, TypedValueParser,
};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use clap_complete::Shell;
use encoding_rs::Encoding;

use super::explain::ExplainFormat;
use super::printer::Target;
use super::rate::RateFormat;
use super::report::Format;
use super::source::STDIN;
use crate::analysis::diagnostics::{Enabled, Require};
use crate::analysis::picture::{Site, page};
use crate::board::{MAX_SIDE, MIN_SIDE};
use crate::logic::Difficulty;
use crate::project::encoding_named;
use crate::syntax::{Declaration, Layout};

/// A language server and checker for sudoku boards written as text.
///
/// Without a command, it serves LSP on standard input and output. The commands take their settings from
/// the nearest sudoku.toml above each file. Their exit status is 0 if all is well, 1 if the input has
/// findings, and 2 if they could not run or found no board. SUDOKU_LSP_LOG=debug writes a log on standard error.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, args_override_self = true)]
pub(super) struct Arguments {
    /// Serve LSP on standard input and output (the default)
    #[arg(long)]
    stdio: bool,
    /// End the server when this process does
    #[arg(long = "clientProcessId", value_name = "PID")]
    pub(super) client_process: Option<u32>,
    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Report repeated digits and malformed boards
    Check {
        /// How to print the findings
        #[arg(long, value_enum, default_value = "full")]
        format: Format,
        /// Also warn of boards with no solution (solvable), or with other than exactly one (unique)
        #[arg(long, value_parser = requirements())]
        require: Option<Require>,
        /// Turn on checks that are off by default
        #[arg(long, value_name = "CODE,...", value_delimiter = ',', value_parser = checks())]
        enable: Option<Vec<String>>,
        /// Turn on repeated-puzzle, and look for it and equivalent-puzzle among all the files
        #[arg(long)]
        across_files: bool,
        /// Print at most this many findings, or all for 0
        #[arg(long, value_name = "N", default_value_t = 1000)]
        max_problems: usize,
        #[command(flatten)]
        collection: Collection,
    },
    /// Even out the spacing of rows, in place
    Format {
        /// Change nothing: name the files that would change, and give status 1 if there are any
        #[arg(long)]
        check: bool,
        #[command(flatten)]
        collection: Collection,
    },
    /// Print the boards in another layout, as a picture, as a page to print or as links
    Convert {
        /// The layout to print
        #[arg(long, value_name = "LAYOUT")]
        to: Target,
        #[command(flatten)]
        boards: Boards,
        #[command(flatten)]
        page: PageFlags,
    },
    /// Make new puzzles, each with one solution and symmetric clues
    Generate(Generate),
    /// Print each board's solution, and whether it is the only one
    Solve {
        /// Print the number of solutions instead, or LIMIT+ if there are more than LIMIT
        #[arg(long, value_name = "LIMIT", value_parser = value_parser!(u64).range(1..))]
        count: Option<u64>,
        #[command(flatten)]
        boards: Boards,
    },
    /// Print the deductions that solve each board, and its rating
    Explain {
        /// How to print the deductions
        #[arg(long, value_enum, default_value = "text")]
        format: ExplainFormat,
        #[command(flatten)]
        boards: Boards,
    },
    /// Print each puzzle with its rating, difficulty, place and title, or as a data set
    Rate {
        /// How to print the ratings
        #[arg(long, value_enum, default_value = "text")]
        format: RateFormat,
        #[command(flatten)]
        boards: Boards,
    },
    /// Print a script that completes these commands in a shell
    Completions { shell: Shell },
}

#[derive(Args)]
pub(super) struct Generate {
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) count: usize,
    /// As `rate` gives it
    #[arg(long, value_name = "WORD", default_value = "any", value_parser = difficulties())]
    pub(super) difficulty: DifficultyOrAny,
    /// The number of clues, or one more where symmetry needs it [default: half the cells if easy, and else few]
    #[arg(long, value_name = "N")]
    pub(super) clues: Option<usize>,
    /// The cells in a row
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = value_parser!(u8).range(MIN_SIDE as i64..=MAX_SIDE as i64))]
    pub(super) size: u8,
    /// The same number gives the same puzzles [default: a random one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Their rules: 'boxes RxC', diagonal, windoku, disjoint, anti-knight, anti-king, jigsaw
    #[arg(long, value_name = "WORD,...")]
    pub(super) rules: Option<Declaration>,
    /// The layout to print
    #[arg(long, value_name = "LAYOUT", default_value = "line")]
    pub(super) to: Target,
    #[command(flatten)]
    pub(super) page: PageFlags,
}

#[derive(Args)]
#[command(next_help_heading = "For --to html")]
pub(super) struct PageFlags {
    /// Add the answers
    #[arg(long)]
    solutions: bool,
    /// The heading of each sheet
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The puzzles on a sheet [default: as many as their size allows]
    #[arg(long, value_name = "N", value_parser = puzzles_per_page())]
    per_page: Option<usize>,
}

impl PageFlags {
    /// The error names a flag that is given for another target.
    pub(super) fn options(&self, to: Target) -> Result<page::Options, &'static str> {
        match self {
            _ if to == Target::Html => {}
            PageFlags { solutions: true, .. } => {
                return Err(
                    "--solutions needs --to html; `sudoku-lsp solve` prints solutions as text",
                );
            }
            PageFlags { title: Some(_), .. } => return Err("--title needs --to html"),
            PageFlags { per_page: Some(_), .. } => return Err("--per-page needs --to html"),
            _ => {}
        }
        Ok(page::Options {
            title: self.title.clone(),
            per_page: self.per_page,
            with_answers: self.solutions,
        })
    }
}

#[derive(Args)]
pub(super) struct Input {
    /// Files, `-` for standard input, or folders to search for puzzle files, and for .txt, Markdown and data files that hold a board
    #[arg(value_name = "PATH", required_unless_present = "stdin_filename")]
    #[arg(default_value_if("stdin_filename", ArgPredicate::IsPresent, STDIN))]
    pub(super) paths: Vec<PathBuf>,
    /// The name of standard input, which decides how it is read and which sudoku.toml applies
    #[arg(long, value_name = "NAME")]
    pub(super) stdin_filename: Option<PathBuf>,
    /// The rules of boards that declare none: 'boxes RxC', diagonal (or x), windoku (or hyper), disjoint,
    /// anti-knight, anti-king, jigsaw (or irregular), and the unchecked killer, thermo, arrow, kropki, sandwich
    #[arg(long, value_name = "WORD,...")]
    pub(super) rules: Option<Declaration>,
    /// The encoding of files without a byte order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding_named)]
    pub(super) encoding: Option<&'static Encoding>,
}

/// The input of the commands that print something for each board.
#[derive(Args)]
pub(super) struct Boards {
    #[command(flatten)]
    pub(super) input: Input,
    /// Leave out the solutions of pairs, and the entries of a game
    #[arg(long)]
    pub(super) puzzles: bool,
}

/// The input of the commands that look after a whole folder.
#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.required_unless_present(Resettable::Reset).default_value(".")))]
pub(super) struct Collection {
    #[command(flatten)]
    pub(super) input: Input,
    /// Take only those of the named files that a search would, and all tracked files for a named sudoku.toml.
    /// This is for git hooks, which name every changed file
    #[arg(long)]
    pub(super) only_included: bool,
}

fn requirements() -> impl TypedValueParser<Value = Require> {
    PossibleValuesParser::new(["valid", "solvable", "unique"])
        .map(|name| Require::from_name(&name).unwrap_or_default())
}

/// The empty name turns on nothing, which overrules a project file.
fn checks() -> PossibleValuesParser {
    let names = Enabled::names().map(PossibleValue::new);
    PossibleValuesParser::new(names.into_iter().chain([PossibleValue::new("").hide(true)]))
}

/// `None` is any. Under its own name, clap would take it for a flag that can be left out.
type DifficultyOrAny = Option<Difficulty>;

fn difficulties() -> impl TypedValueParser<Value = DifficultyOrAny> {
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name).into_iter().chain(["any"]))
        .map(|word| Difficulty::from_name(&word))
}

fn puzzles_per_page() -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|number| number.parse::<usize>())
}

impl ValueEnum for Target {
    fn value_variants<'a>() -> &'a [Target] {
        static ALL: LazyLock<Vec<Target>> = LazyLock::new(|| {
            let (texts, links) = (Layout::ALL.map(Target::Text), Site::ALL.map(Target::Link));
            [&texts[..], &[Target::Svg, Target::Html], &links].concat()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Target::Text(layout) => (layout.name(), layout.description()),
            Target::Svg => ("svg", "one picture"),
            Target::Html => ("html", "a page to print"),
            Target::Link(site) => (site.name(), site.description()),
        };
        Some(PossibleValue::new(name).help(help))
    }
}
