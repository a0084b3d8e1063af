//! Plants slips in puzzles and wrong entries in games, asks the real server for its fixes, and prints how often they are right.
//!
//! `cargo bench --bench slips -- FILE`, where each line of the file has a 9x9 puzzle among its words.
#![allow(clippy::print_stdout)]

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

const SERVER: &str = env!("CARGO_BIN_EXE_sudoku-lsp");
const URI: &str = "untitled:slips.sudoku";
const KINDS: [&str; 4] = ["Wrong digit", "Moved clue", "Swapped clues", "Shifted row"];

/// The 81 cells, with `.` for an empty one.
type Cells = Vec<u8>;

fn main() {
    let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        return println!("To measure the fixes: cargo bench --bench slips -- FILE");
    };
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let is_puzzle =
        |word: &&str| word.len() == 81 && word.bytes().all(|b| b".0123456789".contains(&b));
    let words = text.lines().filter_map(|line| line.split([' ', '\t', ',']).find(is_puzzle));
    let puzzles = words.map(|word| word.replace('0', ".").into_bytes()).collect_vec();
    assert!(!puzzles.is_empty(), "{path} has no word of 81 cells");

    let (rng, server) = (&mut Rng::with_seed(1), &mut Server::start("unique"));
    let shuffled = puzzles.iter().map(|puzzle| shuffled(rng, puzzle)).collect_vec();
    println!(
        "| Puzzles | Slip | Boards | First fix | Among three | Preferred | Preferred, wrong |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (name, puzzles) in [("As given", &puzzles), ("Shuffled", &shuffled)] {
        let mut all = Vec::new();
        for (kind, slip) in KINDS.iter().enumerate() {
            let outcomes = measure_slips(server, rng, puzzles, kind);
            print_row(name, slip, &outcomes);
            all.extend(outcomes);
        }
        print_row(name, "All four", &all);
        for (slip, width, is_seen) in [
            ("Lost cell, rows", 9, false),
            ("Lost cell, one line", 81, false),
            ("Lost cell, rows, seen", 9, true),
            ("Lost cell, one line, seen", 81, true),
        ] {
            let measure = |puzzle| measure_loss(server, rng, puzzle, width, is_seen);
            print_row(name, slip, &puzzles.iter().map(measure).collect_vec());
        }
    }

    let server = &mut Server::start("valid");
    println!(
        "\n| Puzzles | Game | Boards | First action | Preferred | Changes a clue | Preferred, changes a clue |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (name, puzzles) in [("As given", &puzzles), ("Shuffled", &shuffled)] {
        let games =
            puzzles.iter().zip(solutions(puzzles)).map(|(it, solved)| Game::play(rng, it, &solved));
        let games = games.collect_vec();
        for (kind, has_comment) in [("With its clues", true), ("Without", false)] {
            let verdicts = games.iter().map(|game| game.reopen(server, has_comment)).collect_vec();
            print_shares(name, kind, &verdicts);
        }
    }
}

/// A puzzle with some right entries and one wrong one, which repeats no digit if that is possible.
struct Game {
    clues: Cells,
    cells: Cells,
    wrong: usize,
    /// What belongs there.
    right: u8,
}

impl Game {
    fn play(rng: &mut Rng, clues: &Cells, solution: &Cells) -> Game {
        let mut open = clues.iter().positions(|&cell| cell == b'.').collect_vec();
        rng.shuffle(&mut open);
        open.truncate(rng.usize(1..=open.len()));
        let (mut cells, wrong) = (clues.clone(), open[rng.usize(..open.len())]);
        // It need only fit the entries before it, so a later one may clash with it.
        for at in open {
            let mut others = (b'1'..=b'9').filter(|&digit| digit != solution[at]).collect_vec();
            rng.shuffle(&mut others);
            let fitting = others.iter().find(|&&digit| !repeats(&cells, at, digit));
            cells[at] = if at == wrong { *fitting.unwrap_or(&others[0]) } else { solution[at] };
        }
        Game { clues: clues.clone(), cells, wrong, right: solution[wrong] }
    }

    /// Opens it afresh, and asks at its first duplicate or else its first cell. Tells whether the first
    /// action clears or corrects just the wrong entry, whether one is preferred, and whether each changes a clue.
    fn reopen(&self, server: &mut Server, has_comment: bool) -> [bool; 4] {
        let comment = [b"# sudoku: clues ", &self.clues[..], b"\n"].concat();
        server.open(&[if has_comment { &comment[..] } else { b"\n" }, &self.cells].concat());
        let is_duplicate =
            |&at: &usize| self.cells[at] != b'.' && repeats(&self.cells, at, self.cells[at]);
        let actions = server.actions((1, (0..81).find(is_duplicate).unwrap_or(0)), &[]);
        let changes_clue = |action: &Value| {
            let cells = mended(&self.cells, action);
            self.clues.iter().zip(cells).any(|(&clue, cell)| clue != b'.' && clue != cell)
        };
        let is_right = |action: &Value| {
            let mut cells = mended(&self.cells, action);
            let new = std::mem::replace(&mut cells[self.wrong], self.cells[self.wrong]);
            cells == self.cells && (new == b'.' || new == self.right && !has_comment)
        };
        let first = actions.first().filter(|action| action["kind"] == "quickfix");
        let preferred = actions.iter().find(|action| action["isPreferred"] == true);
        [
            first.is_some_and(is_right),
            preferred.is_some(),
            first.is_some_and(changes_clue),
            preferred.is_some_and(changes_clue),
        ]
    }
}

/// Whether another cell in a house of the one `at` holds `digit`.
fn repeats(cells: &[u8], at: usize, digit: u8) -> bool {
    let houses = |at: usize| [at / 9, at % 9, at / 27 * 3 + at % 9 / 3];
    let is_peer = |other| other != at && houses(at).iter().zip(houses(other)).any(|(&a, b)| a == b);
    cells.iter().positions(|&cell| cell == digit).any(is_peer)
}

fn solutions(puzzles: &[Cells]) -> Vec<Cells> {
    let solved = run(&["solve"], &puzzles.join(&b'\n'));
    solved.split_inclusive(|&byte| byte == b'\n').map(|line| line[..81].to_vec()).collect()
}

/// What a command prints for a file with this text.
fn run(arguments: &[&str], text: &[u8]) -> Vec<u8> {
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file can be made");
    file.write_all(text).expect("the file can be written");
    Command::new(SERVER).args(arguments).arg(file.path()).output().expect("the command runs").stdout
}

/// A line after the edits of a fix.
fn mended(line: &[u8], fix: &Value) -> Cells {
    let mut mended = line.to_vec();
    for edit in fix["edit"]["changes"][URI].as_array().expect("a fix has edits").iter().rev() {
        let [start, end] = ["start", "end"].map(|edge| number(&edit["range"][edge]["character"]));
        mended.splice(start..end, edit["newText"].as_str().unwrap_or_default().bytes());
    }
    mended
}

/// Where the fix that gives back the puzzle is among the fixes, and where the preferred one is.
struct Outcome {
    right: Option<usize>,
    preferred: Option<usize>,
}

fn print_row(name: &str, slip: &str, outcomes: &[Outcome]) {
    let verdicts = outcomes.iter().map(|Outcome { right, preferred }| {
        let is_among_three = right.is_some_and(|rank| rank < 3);
        [
            *right == Some(0),
            is_among_three,
            preferred.is_some(),
            preferred.is_some() && preferred != right,
        ]
    });
    print_shares(name, slip, &verdicts.collect_vec());
}

fn print_shares(name: &str, kind: &str, verdicts: &[[bool; 4]]) {
    let share = |at: usize| 100.0 * verdicts.iter().filter(|it| it[at]).count() as f64;
    let shares = (0..4).map(|at| format!("{:.1}%", share(at) / verdicts.len() as f64));
    println!("| {name} | {kind} | {} | {} |", verdicts.len(), shares.format(" | "));
}

fn measure_slips(
    server: &mut Server,
    rng: &mut Rng,
    puzzles: &[Cells],
    kind: usize,
) -> Vec<Outcome> {
    let planted = puzzles.iter().map(|puzzle| plant(rng, puzzle, kind)).collect_vec();
    let text = planted.join(&b'\n');
    server.open(&text);
    // A board that still has one solution gets no diagnostic, and is left out.
    let outcomes = diagnosed_columns(&text).into_iter().map(|(line, columns)| {
        let column = columns[rng.usize(..columns.len())];
        server.judge((line, column), &planted[line], &puzzles[line])
    });
    outcomes.collect()
}

fn measure_loss(
    server: &mut Server,
    rng: &mut Rng,
    puzzle: &Cells,
    width: usize,
    is_seen: bool,
) -> Outcome {
    let gaps = puzzle.iter().positions(|&cell| cell == b'.').collect_vec();
    let lost = rng.choice(gaps).expect("a puzzle has empty cells");
    let (line, column) = (lost / width, lost % width);
    let mut rows = puzzle.chunks(width).map(<[u8]>::to_vec).collect_vec();
    let (whole, right) = (rows.join(&b'\n'), rows[line].clone());
    rows[line].remove(column);
    if is_seen {
        server.open(&whole);
        let changes = [json!({ "range": range(line, column, column + 1), "text": "" })];
        let document = json!({ "uri": URI, "version": 1 });
        server.send(
            "textDocument/didChange",
            None,
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    } else {
        server.open(&rows.join(&b'\n'));
    }
    server.judge((line, 0), &rows[line], &right)
}

/// The puzzle with one random slip of `KINDS[kind]`, or as it is if it has no room for one.
fn plant(rng: &mut Rng, puzzle: &Cells, kind: usize) -> Cells {
    let tries = std::iter::repeat_with(|| {
        let (mut cells, at) = (puzzle.clone(), rng.usize(..81));
        let clues =
            (at % 9 < 8).then(|| cells[at..at + 2].iter().filter(|&&cell| cell != b'.').count());
        match (kind, clues) {
            (0, _) if cells[at] != b'.' => cells[at] = rng.u8(b'1'..=b'9'),
            (1 | 2, Some(clues)) if clues == kind => cells.swap(at, at + 1),
            (3, _) if cells[at] == b'.' => {
                cells.remove(at);
                cells.insert(at / 9 * 9 + rng.usize(..9), b'.');
            }
            _ => {}
        }
        cells
    });
    tries.take(1000).find(|cells| cells != puzzle).unwrap_or_else(|| puzzle.clone())
}

/// The same puzzle with its bands, stacks and their lines in another order, which hides a symmetry.
fn shuffled(rng: &mut Rng, puzzle: &Cells) -> Cells {
    let [rows, columns] = [(); 2].map(|()| {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        rng.shuffle(&mut bands);
        bands.iter_mut().for_each(|band| rng.shuffle(band));
        bands.concat()
    });
    rows.iter().cartesian_product(&columns).map(|(row, column)| puzzle[row * 9 + column]).collect()
}

/// For each line with diagnostics, their columns. `check` has the same as the server.
fn diagnosed_columns(text: &[u8]) -> BTreeMap<usize, Vec<usize>> {
    let arguments = ["check", "--require", "unique", "--format", "json", "--max-problems", "0"];
    let output = run(&arguments, text);
    let mut columns: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for record in serde_json::Deserializer::from_slice(&output).into_iter::<Value>() {
        let record = record.expect("check writes JSON");
        let [line, column] = ["line", "column"].map(|field| number(&record[field]) - 1);
        columns.entry(line).or_default().push(column);
    }
    columns
}

fn number(value: &Value) -> usize {
    value.as_u64().expect("a position is a number") as usize
}

fn range(line: usize, start: usize, end: usize) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

struct Server {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start(require: &str) -> Server {
        let mut command = Command::new(SERVER);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("the server starts");
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        let mut server = Server { child, output };
        let literals = json!({ "codeActionKind": { "valueSet": ["quickfix"] } });
        let actions = json!({ "codeActionLiteralSupport": literals, "isPreferredSupport": true });
        let capabilities = json!({ "textDocument": { "codeAction": actions } });
        let options = json!({ "require": require, "maxProblems": 1 });
        server.ask(
            "initialize",
            json!({ "capabilities": capabilities, "initializationOptions": options }),
        );
        server.send("initialized", None, json!({}));
        server
    }

    fn open(&mut self, text: &[u8]) {
        self.send("textDocument/didClose", None, json!({ "textDocument": { "uri": URI } }));
        let text = String::from_utf8_lossy(text);
        let document = json!({ "uri": URI, "languageId": "sudoku", "version": 0, "text": text });
        self.send("textDocument/didOpen", None, json!({ "textDocument": document }));
    }

    fn actions(&mut self, (line, column): (usize, usize), only: &[&str]) -> Vec<Value> {
        let context = json!({ "diagnostics": [], "only": only });
        let range = range(line, column, column + 1);
        let params = json!({ "textDocument": { "uri": URI }, "range": range, "context": context });
        serde_json::from_value(self.ask("textDocument/codeAction", params)).unwrap_or_default()
    }

    /// Asks for the fixes at a place, in a line that is `text` and should be `right`.
    fn judge(&mut self, place: (usize, usize), text: &[u8], right: &[u8]) -> Outcome {
        let fixes = self.actions(place, &["quickfix"]);
        let is_right = |fix: &Value| mended(text, fix) == right;
        let preferred = fixes.iter().position(|fix| fix["isPreferred"] == true);
        Outcome { right: fixes.iter().position(is_right), preferred }
    }

    fn send(&mut self, method: &str, id: Option<u32>, params: Value) {
        let mut message = json!({ "jsonrpc": "2.0", "method": method, "params": params });
        if let Some(id) = id {
            message["id"] = id.into();
        }
        let body = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let input = self.child.stdin.as_mut().expect("it is piped");
        input.write_all(framed.as_bytes()).expect("the server reads");
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(method, Some(1), params);
        loop {
            let lines = (&mut self.output).lines().map_while(Result::ok);
            let header = lines.take_while(|line| !line.is_empty()).collect_vec();
            let length =
                header.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
            let body = (&mut self.output).take(length.expect("the server answers"));
            let mut message: Value = serde_json::from_reader(body).expect("the server writes JSON");
            if message.get("id").is_some() && message.get("method").is_none() {
                return message["result"].take();
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        _ = self.child.wait();
    }
}
