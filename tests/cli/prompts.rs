//! Prompts and their solutions.

use serde_json::json;

use crate::*;

const SETS: [&str; 14] = [
    "--discs 5 --moves 0-7",
    "--board london --discs 3 --moves 1-5 --disc-names colours",
    "--board 3,3,3 --discs 4 --moves 3-6 --names x,y,z --links row",
    "--rules hanoi --discs 4 --moves 1-9",
    "--rules hanoi --pegs 4 --discs 4 --moves 1-6 --links star",
    "--rules ball --colours 3",
    "--rules water --colours 4",
    "--rules water --colours 11 --height 3",
    "--rules water-whole --colours 3",
    "--goal sorted --stacks 4 --height 4 --discs 9",
    "--goal sorted --stacks 4 --height 4 --discs 9 --priorities 3",
    "--rules blocks --discs 5",
    "--rules blocks --discs 5 --goal partial",
    "--rules blocks --discs 30",
];

#[test]
fn every_solution_is_judged_optimal_and_in_form() {
    for set in SETS {
        for (style, options, deviations) in [
            ("plain", "", json!([])),
            ("triples", "", json!([])),
            ("tagged", "--pick marked", json!(["tags"])),
        ] {
            let rows = disc(&format!(
                "generate {set} --count 6 --seed 1 --prompt {style}"
            ));
            assert_eq!(rows.status, 0, "{set}: {}", rows.err);
            let verdicts = disc_with(
                &format!("check --batch - --field answer=solution {options}"),
                &rows.out,
            )
            .rows();
            for (row, verdict) in rows.rows().iter().zip(&verdicts) {
                assert_eq!(verdict["verdict"], "optimal", "{row}\n{verdict}");
                assert!(
                    row["minimum"] == 0 || verdict["deviations"] == deviations,
                    "{row}\n{verdict}"
                );
            }
            assert_eq!(verdicts.len(), rows.rows().len());
        }
    }
}

#[test]
fn a_prompt_changes_no_problem() {
    let set = "generate --rules water --colours 3 --count 3 --seed 1";
    let mut rows = disc(&format!("{set} --prompt tagged")).rows();
    for row in &mut rows {
        let own = disc(&format!(
            "prompt {} --style tagged --json",
            row["id"].as_str().unwrap()
        ))
        .json();
        for field in ["prompt", "solution"] {
            assert_eq!(
                row.as_object_mut().unwrap().remove(field).unwrap(),
                own[field]
            );
        }
    }
    assert_eq!(rows, disc(set).rows());
    let table = disc(&format!("{set} --prompt tagged --csv")).out;
    assert_eq!(
        disc_with("check --batch - --field answer=solution", table).err,
        "3 rows: 3 optimal\n"
    );
}

#[test]
fn prompts() {
    insta::assert_snapshot!(transcript(&[
        "prompt 15040230 45000231",
        "prompt --hanoi 3 --links cycle --style triples --json",
        "prompt --rules water a,b,a/b,a,b/ --style tagged",
        "prompt --rules ball a,b,a/b,a,b/ --style triples",
        "prompt --height 3 1,2/2,3/1 sorted",
        "prompt --rules hanoi 2,1/2/ any-tower",
        "prompt d2_blocks_table_a.c-b_.b.a-0.c-a.0 --style triples",
        "prompt 12345600 21345600 --json",
        "prompt --hanoi 30 --json",
    ]));
}

#[test]
fn a_template_keeps_its_own_braces() {
    let with = |template: &str| disc_with("prompt --hanoi 1 --style - --json", template);
    let reply =
        with("\u{feff}{start}\r\n{\"a\":{\"b\":1}} \\boxed{moves} {{goal}} {}\r\n{triples}\r\n")
            .json();
    let prompt = reply["prompt"].as_str().unwrap();
    assert!(
        prompt.starts_with(
            "Peg 0: [1]\nPeg 1: []\nPeg 2: []\n{\"a\":{\"b\":1}} \\boxed{moves} {goal} {}\nAnswer"
        ),
        "{prompt}"
    );
    assert_eq!(reply["solution"], "[[1,0,2]]");
    for (template, cause) in [
        ("{start}\n{rule}", "(line 2)"),
        ("{goal}", "no {start}"),
        ("{start} {plain} {tagged}", "two formats"),
    ] {
        let run = with(template);
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}
