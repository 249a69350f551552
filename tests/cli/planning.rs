//! Problems in the dialects of PDDL that planners' collections use, and plans that a validator rejects.

use serde_json::json;

use crate::*;

const HANOI: &str = "(:objects p1 p2 p3 d1 d2) (:init (smaller p1 d1) (smaller p2 d1) (smaller p3 d1) (smaller p1 d2) (smaller p2 d2) (smaller p3 d2)
    (smaller d2 d1) (smaller d1 d1) (smaller d2 d2) (on d2 p1) (on d1 d2) (clear d1) (clear p2) (clear p3)) (:goal (and (on d2 p3) (on d1 d2)))";
const BLOCKS: &str = "(:objects a b - block r - robot) (:init (ontable a) (ontable b) (clear a) (clear b) (handempty r) (pickup a) (stack a b)) (:goal (on a b))";
const DISGUISED: &str = "(:objects a b) (:init (planet a) (planet b) (province a) (province b) (harmony)) (:goal (craves a b))";

fn with_problem(sections: &str, arguments: &str, input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("p.pddl"),
        format!("(define (problem p) (:domain d) {sections})"),
    )
    .unwrap();
    run(
        command(&format!("{arguments} --pddl p.pddl")).current_dir(&folder),
        input.as_bytes(),
    )
}

#[test]
fn harmless_facts_are_read() {
    let table = "(:objects x y z table) (:init (block x) (on z x) (on x table) (on y table) (clear z) (clear y) (clear table)) (:goal (and (on x y) (on y z) (on z table)))";
    for (problem, length) in [(HANOI, "3\n"), (BLOCKS, "1\n"), (table, "3\n")] {
        assert_eq!(
            with_problem(problem, "solve --count", "").out,
            length,
            "{problem}"
        );
    }
}

#[test]
fn a_block_may_start_in_the_hand() {
    let problem = |goal: &str| {
        format!(
            "(:objects a b c) (:init (holding a) (ontable b) (ontable c) (clear b) (clear c)) (:goal (and {goal}))"
        )
    };
    for (goal, plan) in [
        (
            "(on a b) (on c a)",
            "(stack a b)\n(pick-up c)\n(stack c a)\n",
        ),
        (
            "(on a b) (on b c)",
            "(put-down a)\n(pick-up b)\n(stack b c)\n(pick-up a)\n(stack a b)\n",
        ),
        ("(on b a)", "(put-down a)\n(pick-up b)\n(stack b a)\n"),
    ] {
        let problem = problem(goal);
        let solved = with_problem(&problem, "solve --json", "").json();
        assert_eq!(
            with_problem(&problem, "solve --notation pddl", "").out,
            plan
        );
        assert_eq!(solved["actions"], plan.lines().count());
        for answer in [
            plan,
            &solved["moves"].to_string(),
            &with_problem(&problem, "solve", "").out,
        ] {
            let checked = with_problem(&problem, "check --json", answer).json();
            assert_eq!(
                (
                    &checked["verdict"],
                    &checked["minimum"],
                    &checked["actions"]
                ),
                (&json!("optimal"), &solved["length"], &solved["actions"]),
                "{answer}"
            );
        }
    }
    for (goal, plan, verdict) in [
        (
            "(on a b)",
            "(put-down a)\n(pick-up a)\n(stack a b)",
            "longer",
        ),
        ("(on a b)", "(pick-up a)\n(stack a b)", "illegal"),
        ("(on a b)", "(stack a c)", "unfinished"),
        ("(on a b)", "", "unfinished"),
        (
            "(on b a)",
            "(stack a c)\n(pick-up b)\n(stack b a)",
            "optimal",
        ),
    ] {
        assert_eq!(
            with_problem(&problem(goal), "check --json", plan).json()["verdict"],
            verdict,
            "{plan}"
        );
    }
    assert_eq!(with_problem(&problem("(on a b)"), "describe", "").status, 2);
}

#[test]
fn a_plan_keeps_to_the_problems_objects_and_verbs() {
    let tower = "(move d1 d2 p2)\n(move d2 p1 p3)\n(move d1 p2 d2)\n";
    for (problem, plan, verdict) in [
        (HANOI, tower.to_owned(), "optimal"),
        (HANOI, tower.replace("d1 d2 p2", "d1 p1 p2"), "illegal"),
        (HANOI, tower.replace("p2 d2", "p2 p3"), "illegal"),
        (HANOI, tower.replace("d2 p2", "d2 peg2"), "unreadable"),
        (
            HANOI,
            tower.replace("(move d2", "(move disk2"),
            "unreadable",
        ),
        (HANOI, format!("{tower}(move d1 d2 zz)\n"), "unreadable"),
        (HANOI, format!("(move foo bar baz)\n{tower}"), "unreadable"),
        (BLOCKS, "(pick-up a)\n(stack a b)".into(), "optimal"),
        (
            BLOCKS,
            "(pick-up a)\n(stack a z)\n(stack a b)".into(),
            "unreadable",
        ),
        (
            BLOCKS,
            "(pick-up a table)\n(stack a b)".into(),
            "unreadable",
        ),
        (BLOCKS, "(attack a)\n(overcome a b)".into(), "unreadable"),
        (DISGUISED, "(attack a)\n(overcome a b)".into(), "optimal"),
        (DISGUISED, "(pick-up a)\n(stack a b)".into(), "unreadable"),
    ] {
        assert_eq!(
            with_problem(problem, "check --json", &plan).json()["verdict"],
            verdict,
            "{plan}"
        );
    }
    let loose = "(move d1 a b)\n(move d2 a c)\n(move d1 b c)";
    assert_eq!(
        ["", "--strict", "--notation pddl"].map(|option| disc_with(
            &format!("check --hanoi 2 {option}"),
            loose
        )
        .status),
        [0, 1, 1]
    );
}
