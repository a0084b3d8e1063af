use insta::assert_snapshot;

use super::*;
use crate::syntax::Layout;

fn offered(fixture: &str, kind: ActionKind, require: Require) -> Vec<(Action, String)> {
    let (document, cursor) = with_cursor(fixture);
    let actions = actions(&document, cursor..cursor, require, |wanted| wanted == kind, NEVER);
    actions
        .into_iter()
        .map(|action| (action.clone(), applied(&document, action.edits).text().to_string()))
        .collect()
}

/// Each quick fix with the first line that it changes. A star marks the preferred one.
fn fixes(fixture: &str) -> String {
    let before = fixture.replace("$0", "");
    let describe = |(action, after): (Action, String)| {
        let (_, line) = before.lines().zip(after.lines()).find(|(old, new)| old != new).unwrap();
        format!("{}{}: {line}", if action.is_preferred { "* " } else { "" }, action.title)
    };
    offered(fixture, ActionKind::QuickFix, Require::Valid).into_iter().map(describe).join("\n")
}

fn after(fixture: &str, kind: ActionKind, title: &str) -> Option<String> {
    offered(fixture, kind, Require::Unique)
        .into_iter()
        .find(|(action, _)| action.title.contains(title))
        .map(|(_, text)| text)
}

#[test]
fn the_fix_that_restores_the_clue_comes_first_also_on_an_innocent_copy() {
    assert_snapshot!(fixes(&starting_with("$083..7....")), @"
    * Change r1c1 to 5 (leaves one solution): 53..7....
    Clear r1c1 (leaves one solution): .3..7....
    Change r1c1 to 1: 13..7....
    Change r1c1 to 2: 23..7....
    ");
    assert_snapshot!(fixes(&starting_with("83..7....").replace(".98", ".9$08")), @"
    * Change r1c1 to 5 (leaves one solution): 53..7....
    Clear r1c1 (leaves one solution): .3..7....
    Change r3c3 to 1: .91....6.
    Change r3c3 to 2: .92....6.
    Change r3c3 to 4: .94....6.
    Change r3c3 to 5: .95....6.
    Change r3c3 to 7: .97....6.
    Clear r3c3: .9.....6.
    ");
}

#[test]
fn nothing_is_preferred_where_the_evidence_does_not_decide() {
    let fixes = fixes(&format!("5$05{}", ".".repeat(79)));
    assert!(fixes.contains("Clear r1c2") && !fixes.contains('*') && !fixes.contains("solution"));
}

#[test]
fn a_cursor_just_after_the_digit_gets_its_fixes() {
    assert!(fixes(&starting_with("8$03..7....")).starts_with("* Change r1c1 to 5"));
    assert_eq!(fixes(&starting_with("83.$0.7....")), "");
}

#[test]
fn clearing_uses_the_board_s_own_empty_symbol() {
    let cleared = |fixture: &str| {
        fixes(fixture)
            .lines()
            .find_map(|line| Some(line.strip_prefix("Clear r1c1")?.split_once(": ")?.1.to_owned()))
    };
    assert_eq!(cleared(&starting_with("$083..7....").replace('.', "_")).unwrap(), "_3__7____");
    assert_eq!(cleared(&in_layout(Layout::Csv, "5", "$08")).unwrap(), ",3,,,7,,,,");
    assert_eq!(
        cleared(&in_layout(Layout::Grid, "5", "$08").replace('.', " ")).unwrap(),
        "|   3   |   7   |       |"
    );
}

#[test]
fn a_look_alike_is_replaced_unless_that_makes_a_duplicate() {
    assert!(fixes(&starting_with("53$0l.7....")).starts_with("* Replace 'l' with 1: 531.7...."));
    assert!(
        fixes(&starting_with("53$0O.7...."))
            .starts_with("* Replace 'O' with an empty cell: 53..7....")
    );
    assert!(fixes(&starting_with("$0５3..7....")).starts_with("* Replace '５' with 5: 53..7...."));
    assert!(!fixes(&starting_with("53.$0l7....")).contains("Replace"));
    assert_eq!(fixes(&starting_with("53.$0q.7....")), "Remove 'q': 53..7....");
}

#[test]
fn a_short_row_is_padded_where_that_makes_no_duplicate() {
    assert_eq!(
        fixes(&starting_with("53..7$0")),
        "* Pad row 1 with 4 empty cells at r1c6: 53..7...."
    );
    assert_eq!(
        fixes(&in_layout(Layout::Grid, "5 3 . |", "$05 3 |")),
        "* Pad row 1 with 1 empty cell at r1c3: | 5 3 . | . 7 . | . . . |"
    );
    assert_eq!(
        fixes(&in_layout(Layout::Grid, "7 . | . . . |", "$07")),
        "* Pad row 1 with 4 empty cells at r1c6: | 5 3 . | . 7 . | . . . |"
    );
    assert_eq!(
        fixes(&CLASSIC.replace("....8..79", "$0...8..79")),
        "* Pad row 9 with 1 empty cell at r9c4: ....8..79"
    );
}

#[test]
fn the_solver_s_warnings_have_fixes() {
    let impossible = include_str!("../../../examples/no-solution.sudoku").replace("123", "$0123");
    assert!(
        after(&impossible, ActionKind::QuickFix, "Clear r1c1").unwrap().contains("\n.2345678.")
    );
    let open =
        "534$0..8912672195348198342567859..1423426853791713924856961537284287419635345286179";
    let pinned = after(open, ActionKind::QuickFix, "Add 1 clue").unwrap();
    assert!(matches!(
        crate::solve::solve(&pinned.parse().unwrap()),
        crate::solve::Solutions::One(_)
    ));
}

#[test]
fn cells_are_filled_in_the_board_s_own_layout() {
    let fixture = in_layout(Layout::Csv, "5,3,", "5,3,$0");
    assert!(
        after(&fixture, ActionKind::Refactor, "Reveal r1c3").unwrap().starts_with("5,3,4,,7,,,,\n")
    );
    assert!(
        after(&fixture, ActionKind::Refactor, "Fill in the")
            .unwrap()
            .starts_with("5,3,4,6,7,8,9,1,2\n")
    );
    let hinted = after(&fixture, ActionKind::Hint, "(hidden single)").unwrap();
    assert_eq!(hinted.parse::<crate::Board>().unwrap().filled().len(), 31);

    let trimmed = CLASSIC.lines().map(|row| {
        format!("{}|{}|{}", &row[..3], &row[3..6], &row[6..])
            .replace('.', " ")
            .trim_end()
            .to_owned()
    });
    let solved =
        after(&format!("$0{}", trimmed.format("\n")), ActionKind::Refactor, "Fill in the").unwrap();
    assert!(solved.starts_with("534|678|912\n672|195|348\n"));
    assert!(
        offered(&format!("$0{}", ".".repeat(81)), ActionKind::Refactor, Require::Valid).is_empty()
    );
}

#[test]
fn a_rewrite_keeps_titles_comments_fields_and_line_ends() {
    let fixture = format!(
        "Monday\n{}\nNext",
        in_layout(Layout::Grid, "| . . . |", "| .$0 . . | # start here")
    );
    assert_eq!(
        after(&fixture, ActionKind::Rewrite, "packed").unwrap(),
        format!("Monday\n{}Next", starting_with("53..7.... # start here"))
    );
    assert_snapshot!(after(&fixture, ActionKind::Rewrite, "one line").unwrap(), @"
    Monday
    53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79 # start here
    Next
    ");

    let line = CLASSIC.replace('\n', "").replace('.', "0");
    let rewritten =
        after(&format!("id7 $0{line} 1.2\r\n{line}"), ActionKind::Rewrite, "packed").unwrap();
    assert_eq!(
        rewritten,
        format!("# id7 1.2\n{}{line}", CLASSIC.replace('.', "0")).replace('\n', "\r\n")
    );
    let rewritten = after(&format!("$0{line},{line},easy"), ActionKind::Rewrite, "packed").unwrap();
    assert!(rewritten.ends_with(&format!("000080079\n,{line},easy")));
}

#[test]
fn no_rewrite_would_drop_marks_or_a_malformed_row() {
    assert_eq!(offered(&format!("$0{CLASSIC}"), ActionKind::Rewrite, Require::Valid).len(), 6);
    for fixture in
        [starting_with("$053..7"), in_layout(Layout::Spaced, "5", "$05").replace('.', "124")]
    {
        assert!(offered(&fixture, ActionKind::Rewrite, Require::Valid).is_empty());
    }
}
