use super::*;

fn framed() -> String {
    written(Layout::Grid, &classic()) + "\n"
}

#[test]
fn banners_and_underlines_stay_and_notes_become_comments() {
    for heading in ["-------- Monday --------\n", "Monday\n======\n", "Monday\n------\n"] {
        let rewritten = after(&format!("{heading}{}", framed()), "packed");
        assert_eq!(rewritten.unwrap(), format!("{heading}{CLASSIC}"));
    }
    let noted = framed().replacen("+\n| 8", "+ <- stuck here\n| 8", 1).replacen(
        "1 |\n",
        "1 | <- 2024\n",
        1,
    );
    let expected =
        CLASSIC.replace("...6.\n", "...6. # <- stuck here\n").replace("3..1\n", "3..1 # <- 2024\n");
    assert_eq!(after(&noted, "packed").unwrap(), expected);
    let topped = framed().replacen("+\n", "+ <- from here\n", 1);
    assert_eq!(after(&topped, "packed").unwrap(), format!("# <- from here\n{CLASSIC}"));
}

#[test]
fn quotation_marks_and_indentation_stay() {
    for prefix in ["> ", "> > ", "    "] {
        let quoted = |text: &str| text.lines().map(|line| format!("{prefix}{line}")).join("\n");
        assert_eq!(after(&quoted(&framed()), "packed").unwrap(), quoted(CLASSIC));
    }
}

#[test]
fn a_board_in_code_is_filled_in_but_not_rewritten() {
    let json = written(Layout::Json, &classic());
    let rows = CLASSIC.lines().map(|row| format!("  \"{row}\",\n")).join("");
    let line = CLASSIC.replace('\n', "");
    let programs = [
        format!("board = {json}"),
        CLASSIC.lines().map(|row| format!("<row>{row}</row>\n")).join(""),
        format!("rows = [\n{rows}]"),
        format!("{{\"grid\": \"{line}\"}}"),
    ];
    for program in programs {
        assert_eq!(after(&program, "Rewrite"), None);
        assert!(after(&program, "Hint").is_some());
    }
    let indented = json.replacen("[[", "[\n [", 1).replacen("]]", "]\n]", 1);
    assert_eq!(after(&indented, "packed").unwrap(), CLASSIC.trim_end().replace('.', "0"));
}

#[test]
fn a_host_file_has_rewrites_only_within_a_fence() {
    let has = |text: &str, title: &str| {
        let document = in_host(text);
        titles(&document, first_cell(&document)).iter().any(|own| own.starts_with(title))
    };
    let table = written(Layout::Markdown, &classic());
    assert!(has(&table, "Hint") && !has(&table, "Rewrite"));
    assert!(has(&format!("```sudoku\nMonday\n{CLASSIC}```"), "Rewrite"));
    assert!(!has(&format!("```python\n{}\n```", written(Layout::Json, &classic())), "Rewrite"));
}

#[test]
fn a_jigsaw_s_regions_keep_their_names() {
    let jigsaw = "# sudoku: jigsaw\n1...\n.2..\n...3\n....\n\n777n\n72nn\n22nW\n2WWW";
    let spaced = after(jigsaw, "spaced").unwrap();
    assert!(spaced.ends_with("\n\n7 7 7 n\n7 2 n n\n2 2 n W\n2 W W W"), "{spaced}");
    assert_eq!(after(&spaced, "packed").unwrap(), jigsaw);
}

#[test]
fn a_forum_s_tags_stay_around_the_board() {
    let spaced = written(Layout::Spaced, &classic());
    for board in [CLASSIC.trim_end(), framed().trim_end(), &CLASSIC.replace('\n', "")] {
        let rewritten = after(&format!("[code]{board}[/code]"), "spaced");
        assert_eq!(rewritten.unwrap(), format!("[code]\n{spaced}\n[/code]"));
        let rewritten = after(&format!("[b][code]{board}[/code][/b]"), "spaced");
        assert_eq!(rewritten.unwrap(), format!("[b][code]\n{spaced}\n[/code][/b]"));
    }
}

#[test]
fn a_note_after_a_table_s_closing_bar_becomes_a_comment() {
    let table = written(Layout::Markdown, &classic());
    let noted = |lines: std::ops::Range<usize>, note: &str| {
        let line = |(at, line): (usize, &str)| {
            format!("{line}{}", if lines.contains(&at) { note } else { "" })
        };
        table.lines().enumerate().map(line).join("\n") + "\n"
    };
    assert_eq!(
        after(&noted(0..1, " from memory"), "packed").unwrap(),
        format!("# from memory\n{CLASSIC}")
    );
    assert_eq!(
        after(&noted(1..2, " *tricky*"), "packed").unwrap(),
        format!("# *tricky*\n{CLASSIC}")
    );
    assert_eq!(after(&noted(2..11, " é"), "packed").unwrap(), CLASSIC.replace('\n', " # é\n"));
    assert_eq!(after(&noted(3..4, " start here"), "Markdown"), None);
}

#[test]
fn notes_that_count_on_are_no_labels() {
    let noted = |text: &str, mark: &str| {
        text.lines().zip(10..).map(|(row, count)| format!("{row} {mark}{count} points")).join("\n")
    };
    let spaced = written(Layout::Spaced, &classic());
    assert_eq!(after(&noted(&spaced, ""), "packed").unwrap(), noted(CLASSIC, "# "));
}
