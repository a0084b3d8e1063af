//! What one command prints, another reads as the same puzzle.

use fastrand::Rng;
use serde_json::Value;

use crate::{command, output_of, run};

const KINDS: [(u8, &str); 12] = [
    (9, ""),
    (9, "diagonal"),
    (9, "jigsaw"),
    (9, "anti-knight,windoku"),
    (4, ""),
    (4, "jigsaw"),
    (6, ""),
    (6, "boxes 3x2"),
    (6, "jigsaw,diagonal"),
    (8, "disjoint"),
    (10, "jigsaw"),
    (12, "boxes 4x3"),
];

/// Puzzles of each kind under their titles. Each comes again as a game with one entry.
fn collection(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut text = String::new();
    for (size, rules) in KINDS {
        let flags = format!("generate --to spaced --size {size} --seed {}", rng.u32(..));
        let puzzle = output_of(command().args(flags.split(' ')).args(["--rules", rules])).stdout;
        let cells_of = |arguments: &str| {
            let line = run(arguments, puzzle.as_str()).stdout;
            line.split(['#', 'u', '\n']).next().unwrap().trim().to_owned()
        };
        let (clues, solution) = (cells_of("convert --to line"), cells_of("solve"));
        let number = rng.u16(..1000);
        let entry = match size {
            ..=9 => solution[clues.find('.').unwrap()..][..1].to_owned(),
            _ => clues
                .split_whitespace()
                .zip(solution.split_whitespace())
                .find(|it| it.0 == ".")
                .unwrap()
                .1
                .to_owned(),
        };
        text += &format!("Puzzle {number}\n{puzzle}\n");
        text += &format!(
            "Game {number}\n# sudoku: clues {clues}\n{}\n",
            puzzle.replacen('.', &entry, 1)
        );
    }
    text + "Cages\n# sudoku: killer\n1..4\n..1.\n.1..\n4.21\n"
}

fn printed(arguments: &str, text: &str) -> String {
    let output = run(arguments, text);
    assert_eq!(
        (output.status, output.stderr.lines().find(|it| it.contains("error"))),
        (0, None),
        "{arguments}\n{text}"
    );
    output.stdout
}

fn puzzle_fields(json: &str) -> String {
    let field = |line: &str| {
        serde_json::from_str::<Value>(line).unwrap()["puzzle"].as_str().unwrap().to_owned()
    };
    json.lines().map(|line| field(line) + "\n").collect()
}

#[test]
fn cells_rules_regions_and_clues_come_through_every_command() {
    let first: u64 = std::env::var("PROPERTY_SEED").map_or(2026, |it| it.parse().unwrap());
    for seed in first..first + 2 {
        let text = collection(seed);
        let whole = |text: &str| printed("convert --to spaced", text);
        let clues = |text: &str| printed("convert --puzzles --to spaced", text);
        let (all, all_clues) = (whole(&text), clues(&text));
        assert_eq!(all.matches("sudoku: clues").count(), KINDS.len());

        for layout in ["rows", "spaced", "grid", "line", "markdown"] {
            assert_eq!(whole(&printed(&format!("convert --to {layout}"), &text)), all, "{layout}");
        }
        let markdown = printed("convert --to markdown", &text);
        assert_eq!(printed("convert --to spaced --stdin-filename a.md", &markdown), all);

        assert_eq!(whole(&puzzle_fields(&printed("explain --format json", &text))), all);
        assert_eq!(whole(&printed("rate", &text)), all_clues);
        let rated = printed("rate --format json", &text);
        assert_eq!(whole(&puzzle_fields(&rated)), all_clues);
        assert_eq!(
            printed("convert --puzzles --to spaced --stdin-filename a.jsonl", &rated),
            all_clues
        );
        let set = printed("rate --format csv", &text);
        assert_eq!(
            printed("convert --puzzles --to spaced --stdin-filename a.csv", &set),
            all_clues
        );

        let solved = printed("solve", &text);
        assert_eq!(solved.lines().filter(|it| it.contains(" unique")).count(), 2 * KINDS.len());
        assert_eq!(printed("solve", &solved), solved);
    }
}
