use disc_core::Notation;
use serde_json::json;

use crate::*;

#[test]
fn verdicts() {
    let cases = [
        (
            "check 15040230 45000231",
            "(6,[\"4->R\",\"5->M\",\"4->M\",\"1->R\",\"4->L\",\"5->L\"])",
        ),
        (
            "check 15040230 45000231",
            "(5,[\"4->R\",\"5->M\",\"4->M\",\"1->R\",\"4->L\",\"5->L\"])",
        ),
        ("check 15040230 45000231", "4->R\n5->R\n"),
        ("check 15040230 45000231 --json", "4->R\n5->R\n"),
        ("check --hanoi 1", "1->B\n1->C\n"),
        ("check --hanoi 1 --any-length --json", "1->B\n1->C\n"),
        ("check --hanoi 3", "1 3\n1 2\n3 2\n"),
        (
            "check --hanoi 2",
            "Disc 1 from A to B\nDisc 2 from A to\nDisc 1 from B to C\n",
        ),
        ("check --hanoi 1 --strict --notation recipe", "1->C\n"),
        ("check 12345600 21345600", "6->M\n"),
        ("check --hanoi 2 no-such-file", ""),
        ("check 15040230", ""),
    ];
    let shown = cases.map(|(arguments, answer)| {
        format!(
            "< {answer:?}\n{}",
            show(arguments, &disc_with(arguments, answer))
        )
    });
    insta::assert_snapshot!(shown.concat());
}

#[test]
fn whatever_is_printed_is_accepted() {
    for notation in Notation::ALL {
        for (print, check) in [
            ("hanoi 5", "--hanoi 5"),
            ("solve a,b/c/ c/b/a", "a,b/c/ c/b/a"),
        ] {
            let answer = disc(&format!("{print} --notation {notation}")).out;
            for strictness in [String::new(), format!("--strict --notation {notation}")] {
                let run = disc_with(&format!("check {check} --json {strictness}"), &answer);
                let json = run.json();
                assert_eq!(
                    (run.status, &json["notation"], &json["deviations"]),
                    (0, &json!(notation.code()), &json!([])),
                    "{answer}"
                );
            }
        }
    }
}

#[test]
fn a_wasted_move_is_found_deep_in_a_long_answer() {
    let answer = disc("hanoi 16 --notation numbers").out;
    for made in [1, 16383, 16385, 40001, 65535] {
        let mut lines: Vec<String> = answer.lines().map(String::from).collect();
        let undo: String = lines[made - 1].chars().rev().collect();
        lines.splice(made..made, [undo, lines[made - 1].clone()]);
        let json = disc_with("check --hanoi 16 --json", lines.join("\n")).json();
        assert_eq!(
            (&json["verdict"], &json["first_wasted"]),
            (&json!("longer"), &json!(made + 1))
        );
    }
}
