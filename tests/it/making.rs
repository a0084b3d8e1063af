//! `generate`, and the layouts that are no text: pictures, pages and links.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::client::{Client, at};
use crate::{Output, TYPO, classic, command, one_line, output_of, run, start_with_closed_output};

fn generate(arguments: &str) -> Output {
    output_of(command().arg("generate").args(arguments.split_whitespace()))
}

#[test]
fn a_seed_gives_the_same_puzzles_on_every_platform() {
    assert_eq!(
        generate("--seed 1 --count 2").stdout,
        ".....5.2.7..4...61.98..6...35....7...84...65...1....82...9..13.23...4..7.1.8.....\n\
         ..84.5.1.1.5..6...6.....5.9.1...8....87...15....2...6.7.4.....1...3..2.7.6.1.78..\n"
    );
    assert_eq!(
        generate("--seed 1 --size 6 --rules jigsaw,diagonal").stdout,
        "..4.....2....6........5....3.....6.. # sudoku: diagonal, jigsaw\n\n\
         AAABBBAAABBBCCCDDDCECDFDCEEEFDEEFFFF\n"
    );
    assert_ne!(generate("").stdout, generate("").stdout);
}

#[test]
fn and_on_any_number_of_cores() {
    let on = |cores: &str| {
        let arguments = ["generate", "--seed=7", "--count=200", "--size=4"];
        output_of(command().args(arguments).env("RAYON_NUM_THREADS", cores)).stdout
    };
    let puzzles = on("1");
    assert_eq!(puzzles, on("5"));
    assert_eq!(puzzles.lines().collect::<HashSet<_>>().len(), 200);
    let checked = run("check --require unique", puzzles);
    assert!(checked.status == 0 && checked.stderr.starts_with("Checked 200 boards"));
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    for (arguments, why) in [
        ("--clues 81", "has at most 80"),
        ("--size 4 --clues 2 --count 50 --to html", "No 4x4 puzzle with 2 clues was found"),
        ("--size 26", "26 is not in 4..=25"),
        ("--rules jigsaw --to sudokuwiki", "This site holds only a classic 9x9 board"),
        ("--rules jigsaw --to csv", "CSV cannot hold the map of a jigsaw"),
        ("--size 25 --count 101 --to svg", "error: a picture holds at most 100 boards"),
        ("--title Week", "--title needs --to html"),
        ("--per-page 4 --to svg", "--per-page needs --to html"),
        ("--per-page 3 --to html", "possible values: 1, 2, 4, 6"),
        ("--solutions", "--solutions needs --to html"),
    ] {
        let output = generate(arguments);
        assert!(output.stderr.contains(why), "{}", output.stderr);
        assert_eq!((output.status, output.stdout.as_str()), (2, ""));
    }
    let few = generate("--size 4 --rules diagonal,disjoint --count 100000 --seed 1");
    let found = few.stdout.lines().count();
    assert_eq!(
        few.stderr,
        format!("error: only {found} different puzzles of this kind were found\n")
    );
}

#[test]
fn generating_ends_with_its_reader() {
    let child = start_with_closed_output(&["generate", "--count", "1000000000000"]);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_page_has_titles_difficulties_and_then_the_answers() {
    let hard = generate("--difficulty hard --seed 3").stdout;
    let boards =
        format!("# Tom & <i>Jerry</i> 1\n{}\n{hard}\n{}", classic(), ".........\n".repeat(9));
    let page = run("convert --to html --solutions", boards.clone());
    assert_eq!(
        (page.status, page.stderr.as_str()),
        (0, "warning: -:14: check this board before you print it: several solutions\n")
    );
    let (puzzles, answers) = page.stdout.split_once("<h2>Solutions</h2>").unwrap();
    assert!(puzzles.contains("<bdi>Tom &amp; &lt;i&gt;Jerry&lt;/i&gt; 1</bdi><i>easy</i>"));
    assert!(puzzles.contains("<i>hard</i>") && answers.contains("<i>several solutions</i>"));
    let digits = answers.split("</figure>").map(|figure| figure.matches("<text").count());
    assert_eq!(digits.collect::<Vec<_>>(), [81, 81, 0, 0]);
    assert!(answers.ends_with("</html>\n") && !page.stdout.contains("<script"));
    assert!(!run("convert --to html", boards).stdout.contains("Solutions"));
}

/// For each sheet, the places that it has and the boards on it.
fn sheets(page: &str) -> Vec<(usize, usize)> {
    let sheet = |html: &str| {
        let places = html.split('"').next().unwrap().parse().unwrap();
        (places, html.matches("<figure>").count())
    };
    page.split("class=\"boards of-").skip(1).map(sheet).collect()
}

#[test]
fn boards_fill_their_sheets() {
    for (arguments, expected) in [
        ("--count 1", &[(1, 1)][..]),
        ("--count 3 --solutions", &[(4, 3), (12, 3)]),
        ("--count 7", &[(6, 6), (6, 1)]),
        ("--count 3 --size 16", &[(2, 2), (2, 1)]),
        ("--count 1 --per-page 6", &[(6, 1)]),
        ("--count 12 --size 6 --per-page 4 --solutions", &[(4, 4), (4, 4), (4, 4), (12, 12)]),
    ] {
        let page = generate(&format!("--difficulty easy --to html {arguments}")).stdout;
        assert_eq!(sheets(&page), expected, "{arguments}");
    }
}

#[test]
fn a_title_heads_each_sheet_and_stays_text() {
    let page = generate("--count 2 --to html --per-page 1 --solutions --title <b>&").stdout;
    assert_eq!(page.matches(">&lt;b&gt;&amp;</").count(), 4);
    assert!(!page.contains("<b>&"));
}

#[test]
fn answers_that_outgrow_the_memory_follow_in_order() {
    let page = generate("--count 600 --to html --solutions").stdout;
    let numbers = page.split("<figcaption><b>").skip(1).map(|it| it.split('<').next().unwrap());
    assert!(numbers.map(|it| it.parse::<u32>().unwrap()).eq((1..=600).chain(1..=600)));
    assert!(page.ends_with("</html>\n"));
}

#[test]
fn a_page_and_a_link_take_the_puzzle_of_a_pair() {
    let (puzzle, solution) = ("1.3..4.2..4343.1", "1234341221434321");
    let digits = |page: &str| -> Vec<usize> {
        page.split("</figure>").map(|figure| figure.matches("<text").count()).collect()
    };
    let pair = format!("{puzzle},{solution}\n");
    assert_eq!(digits(&run("convert --to html", pair.as_str()).stdout), [9, 0]);
    assert_eq!(digits(&run("convert --to html --solutions", pair.as_str()).stdout), [9, 16, 0]);
    assert_eq!(
        run("convert --to sudokupad", pair).stdout,
        run("convert --to sudokupad", puzzle).stdout
    );

    // Only its file knows the answer to a killer.
    let killer = run(
        "convert --to html --solutions",
        format!("# sudoku: killer\n1..4....2.......\n{solution}"),
    );
    assert_eq!((digits(&killer.stdout), killer.stderr.as_str()), (vec![3, 16, 0], ""));
    let wrong = run(
        "convert --to html --solutions",
        format!("{puzzle},{}", solution.replacen('2', "1", 1)),
    );
    assert!(wrong.stderr.contains("does not solve it"), "{}", wrong.stderr);
    assert_eq!(wrong.stdout, run("convert --to html --solutions", puzzle).stdout);
}

#[test]
fn what_is_no_puzzle_or_no_solution_does_not_pass_in_silence() {
    let (puzzle, solution, other) = ("1.3..4.2..4343.1", "1234341221434321", "4321214334121234");
    for command in ["convert --to html", "convert --to sudokupad", "rate --format csv"] {
        let unrelated = run(command, format!("{puzzle}\n\n{other}\n"));
        assert!(unrelated.stderr.contains("does not solve it"), "{command}");

        let flags = format!("{command} --stdin-filename set.csv");
        let whole = format!("puzzle,solution\n{puzzle},{solution}\n");
        let lost = run(&flags, format!("{whole},{other}\n"));
        assert!(lost.status == 1 && lost.stderr.contains("has no puzzle"), "{command}");
        assert_eq!(lost.stdout, run(&flags, whole).stdout);
    }
    assert!(run("convert --to html", solution).stderr.contains("this board is full"));
}

#[test]
fn a_sheet_explains_each_variant_on_it_once() {
    let page = generate("--count 2 --rules anti-knight --to html --solutions").stdout;
    assert_eq!(page.matches("<b>anti-knight:</b> Cells a knight's move apart").count(), 1);
}

#[test]
fn a_picture_holds_all_the_boards_or_says_that_it_cannot() {
    let picture = run("convert --to svg", format!("{}\n{TYPO}", classic()));
    let parsed = roxmltree::Document::parse(&picture.stdout).unwrap();
    assert_eq!(parsed.descendants().filter(|it| it.has_tag_name("text")).count(), 60);
    assert_eq!(
        (picture.status, picture.stderr.as_str()),
        (0, "warning: -:11: this board has duplicates\n")
    );

    let many = run("convert --to svg", one_line(&classic()).repeat(101));
    assert!(
        many.status == 2 && many.stdout.is_empty() && many.stderr.contains("at most 100 boards")
    );
}

#[test]
fn two_sites_are_for_classic_boards() {
    let cells = one_line(&classic()).replace('.', "0");
    let boards = format!("{}\n# sudoku: windoku\n{}", classic(), ".........\n".repeat(9));
    for (site, address) in [
        ("sudokuwiki", "https://www.sudokuwiki.org/sudoku.htm?bd="),
        ("sudokuexchange", "https://sudokuexchange.com/play/?s="),
    ] {
        let output = run(&format!("convert --to {site}"), boards.clone());
        assert_eq!((output.status, output.stdout), (1, format!("{address}{cells}")));
        assert_eq!(
            output.stderr,
            "error: -:12: This site holds only a classic 9x9 board, and this one has other rules (windoku): choose sudokupad\n"
        );
    }
}

#[test]
fn a_link_to_a_game_warns_of_its_entries() {
    let game =
        format!("# sudoku: clues {}{}", one_line(&classic()), classic().replacen('.', "4", 1));
    let [all, clues] =
        ["", " --puzzles"].map(|flag| run(&format!("convert --to sudokuwiki{flag}"), game.clone()));
    assert!(all.stdout.contains("=534") && all.stderr.contains("add --puzzles"));
    assert!(clues.stdout.contains("=530") && clues.stderr.is_empty());
}

#[test]
fn the_server_makes_the_puzzle_or_the_page_that_is_asked_for_or_says_why_not() {
    let mut client = Client::new();
    client.open(&classic());
    let mut ask = |method: &str, more: Value| {
        let mut params = at(0, 0);
        params.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        client.response(method, params)
    };
    let made = ask(
        "sudoku/newPuzzles",
        json!({ "size": 6, "rules": ["diagonal"], "difficulty": "medium" }),
    );
    let text = made["result"][0]["textEdit"]["newText"].as_str().unwrap();
    let rated = &run("rate --format json", text).json()[0];
    assert!(
        rated["difficulty"] == "medium" && rated["puzzle"].as_str().unwrap().ends_with("diagonal")
    );

    let page = ask("sudoku/page", json!({ "title": "Week", "perPage": 2, "solutions": true }));
    let printed = run("convert --to html --title Week --per-page 2 --solutions", classic()).stdout;
    assert_eq!(page["result"], json!({ "html": printed, "warnings": [] }));

    for (method, params, why) in [
        ("sudoku/newPuzzles", json!({ "size": 4, "rules": ["anti-king"] }), "No 4x4 board"),
        ("sudoku/newPuzzles", json!({ "size": 400 }), "from 4 to 25"),
        ("sudoku/newPuzzles", json!({ "rules": ["diagonl"] }), "diagonl"),
        ("sudoku/newPuzzles", json!({ "difficulty": "evil" }), "evil"),
        ("sudoku/page", json!({ "perPage": 0 }), "perPage"),
    ] {
        assert!(ask(method, params)["error"]["message"].as_str().unwrap().contains(why), "{why}");
    }
}
