//! `generate`, and the layouts that are no text: pictures, pages and links.

use std::collections::HashSet;

use crate::{Output, TYPO, classic, command, one_line, output_of, run, start_with_closed_output};

fn generate(arguments: &str) -> Output {
    output_of(command().arg("generate").args(arguments.split_whitespace()))
}

#[test]
fn a_seed_gives_the_same_puzzles_on_every_platform() {
    assert_eq!(
        generate("--seed 1 --count 2").stdout,
        "..8..1.76..4......1..654...59..6.13..4.....5..83.1..69...378..5......3..23.1..6..\n\
         8.9...35.....16.7...45.....94....5..5.8...9.2..3....68.....47...3.78.....97...4.5\n"
    );
    assert_eq!(
        generate("--seed 1 --size 6 --rules jigsaw,diagonal").stdout,
        "....311.2..................5.425.... # sudoku: diagonal, jigsaw\n\n\
         AAABBBAAABBBEECDFFECCDDFECCDDFEECDFF\n"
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
        ("--size 16 --difficulty hard", "Only classic 9x9 puzzles have a difficulty"),
        ("--size 26", "26 is not in 4..=25"),
        ("--rules jigsaw --to sudokuwiki", "A link holds only a classic 9x9 board"),
        ("--rules jigsaw --to csv", "CSV cannot hold the map of a jigsaw"),
        ("--size 25 --count 101 --to svg", "error: a picture holds at most 100 boards"),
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
fn links_are_for_classic_boards() {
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
            "error: -:12: A link holds only a classic 9x9 board, and this one has other rules (windoku)\n"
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
