//! Blocks world and PDDL.

use serde_json::json;

use crate::*;

const SUSSMAN: &str = "d2_blocks_table_a.c-b_.b.a-c.b";

#[test]
fn actions_are_checked_as_a_validator_does() {
    let rest = "pick up b\nstack b on c\npick up a\nstack a on b";
    for (first, verdict, reason) in [
        ("(unstack c a)\n(put-down c)", "optimal", None),
        ("Unstack(orange, red)\nPutDown(orange)", "optimal", None),
        (
            "unstack the orange block from on top of the red block\nput down the orange block",
            "optimal",
            None,
        ),
        (
            "feast object c from object a\nsuccumb object c",
            "optimal",
            None,
        ),
        ("(move-b-to-t c a)", "optimal", None),
        ("Unstack(O, R)\nPutdown(O)", "optimal", None),
        (
            "unstack the orange block (O) from the red block (R)\nput down the orange block (O)",
            "optimal",
            None,
        ),
        (
            "unstack c from a: `unstack(c, a)`\nput down c: `putdown(c)`",
            "optimal",
            None,
        ),
        (
            "unstack c from a: `unstack(b, a)`\nput down c",
            "illegal",
            Some("hand_full"),
        ),
        ("Move block C from A to the table", "optimal", None),
        ("pick up b\nput down b\nc -> table", "longer", None),
        ("pick up c\nput down c", "illegal", Some("not_on_table")),
        ("unstack c from b\nput down c", "illegal", Some("not_on")),
        ("pick up a\nput down a", "illegal", Some("not_on_top")),
        ("unstack c from a", "illegal", Some("hand_full")),
        ("put down c", "illegal", Some("not_holding")),
        ("pick up b\nstack b on a", "illegal", Some("not_clear")),
        (
            "unstack c from a\nstack c on the table",
            "illegal",
            Some("wrong_verb"),
        ),
    ] {
        let reply = disc_with(
            &format!("check {SUSSMAN} --aliases planbench --json"),
            format!("{first}\n{rest}"),
        )
        .json();
        assert_eq!(
            (
                reply["verdict"].as_str(),
                reply["first_illegal"]["reason"].as_str()
            ),
            (Some(verdict), reason),
            "{first}"
        );
    }
    let plan = format!(
        "c -> table\n{rest}\n[PLAN END]\n\n[STATEMENT]\nMy plan:\n[PLAN]\npick up c\n[PLAN END]"
    );
    let reply = disc_with(&format!("check {SUSSMAN} --json"), plan).json();
    assert_eq!(
        [&reply["verdict"], &reply["length"], &reply["actions"]],
        [&json!("optimal"), &json!(3), &json!(6)]
    );
    let explained = "1. **Unstack c from a**: Pick up c from a to free it.\n2. Put down c\n   - Place c on the table to free your hand.\n3. Pick up b\n4. Stack b on the clear c\n5. Pick up a:\n\n   - *Action*: `pickup(a)`\n6. Stack(a) on b\n[PLAN_END]";
    assert_eq!(disc_with(&format!("check {SUSSMAN}"), explained).status, 0);
    // It ends long after the text that is kept in memory begins.
    let cut = "pick up b\nput down b\n".repeat(9000) + "unstack c";
    assert_eq!(
        disc_with(&format!("check {SUSSMAN} --json"), cut).json()["verdict"],
        "unfinished"
    );
}

#[test]
fn every_plan_that_is_written_is_judged_optimal() {
    for (puzzle, notations) in [
        (
            SUSSMAN,
            &["arrow", "recipe", "sentence", "tuple", "pddl"][..],
        ),
        ("--rules blocks 1,3/2 3,2,1", &["arrow", "recipe", "pddl"]),
        ("--rules blocks b1,b3/b2 b3,b2,b1", &["arrow", "pddl"]),
        ("--rules hanoi 3,2,1// //3,2,1", &["pddl"]),
        ("--board london red,green/blue/0 blue/red/green", &["pddl"]),
        ("15040230 45000231", &["pddl"]),
    ] {
        for notation in notations {
            let plan = disc(&format!("solve {puzzle} --notation {notation}")).out;
            let run = disc_with(&format!("check {puzzle}"), &plan);
            assert_eq!(run.status, 0, "{puzzle}\n{plan}{}{}", run.out, run.err);
        }
    }
}

#[test]
fn a_generated_set_is_uniform_and_passes_its_audit() {
    for options in ["--goal partial --csv --up-to-renaming", "--up-to-renaming"] {
        let set = disc(&format!(
            "generate --rules blocks --discs 5 --moves 3-6 --count 4 --seed 1 {options}"
        ))
        .out;
        assert_eq!(disc_with("audit -", set).out, "16 rows: 16 ok\n");
    }
    // Of the 4,051 arrangements of six blocks, 720 are one tower.
    let rows = disc("generate --rules blocks --discs 6 --count 2000 --seed 1").rows();
    let towers = rows
        .iter()
        .filter(|row| row["start"].as_array().unwrap().len() == 1)
        .count();
    assert!((305..405).contains(&towers), "{towers}");
}

#[test]
#[ignore = "needs pyperplan; .ci/run runs it"]
fn a_real_planner_agrees() {
    let folder = tempfile::tempdir().unwrap();
    for (puzzle, is_read) in [
        (SUSSMAN, true),
        ("--rules hanoi 3,1/2/ //3,2,1", true),
        ("--board london red,green/blue/0 blue/red/green", false),
    ] {
        assert_eq!(
            run(
                command(&format!("pddl {puzzle} -o .")).current_dir(&folder),
                b""
            )
            .status,
            0
        );
        let planner = std::process::Command::new("pyperplan")
            .args(["domain.pddl", "problem.pddl"])
            .current_dir(&folder)
            .output();
        assert!(planner.unwrap().status.success());
        let plan = std::fs::read_to_string(folder.path().join("problem.pddl.soln")).unwrap();
        let puzzle = if is_read {
            "--pddl problem.pddl"
        } else {
            puzzle
        };
        let judged = run(
            command(&format!("check {puzzle}")).current_dir(&folder),
            plan.as_bytes(),
        );
        assert_eq!(judged.status, 0, "{plan}{}{}", judged.out, judged.err);
        let ours = run(
            command(&format!("solve {puzzle} --notation pddl")).current_dir(&folder),
            b"",
        )
        .out;
        let replay = "import sys\nfrom pyperplan import planner as p\nt = p._ground(p._parse('domain.pddl', 'problem.pddl'))\ns = t.initial_state\nfor line in sys.argv[1].splitlines():\n  o = next(o for o in t.operators if o.name == line)\n  assert o.applicable(s)\n  s = o.apply(s)\nassert t.goal_reached(s)";
        assert!(
            std::process::Command::new("python3")
                .args(["-c", replay, &ours])
                .current_dir(&folder)
                .status()
                .unwrap()
                .success(),
            "{ours}"
        );
    }
}
