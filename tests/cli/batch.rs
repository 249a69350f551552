use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::*;

#[test]
fn rows_are_independent() {
    let rows = r#"{"id":"a","start":"15040230","goal":"45000231"}
{"id":2,"board":"london","start":[["r"],["g"],[]],"goal":"g/r/"}

{"start":"12345600","goal":"21345600"}
not json
{"id":"gap","start":"10540230","goal":"45000231"}
{"id":"half","start":"15040230"}
{"id":"h","rules":"hanoi","pegs":4,"links":"star","start":"21///","goal":"///21"}
"#;
    let shown = ["solve --batch -", "solve --batch - --all --count"]
        .map(|arguments| show(arguments, &disc_with(arguments, rows)));
    insta::assert_snapshot!(shown.concat());
}

#[test]
fn every_known_minimum_at_any_thread_count() {
    let data = std::fs::read_to_string(workspace().join("tests/data/boards.jsonl")).unwrap();
    let known: Vec<Value> = data
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|row| !row["minimum"].is_null())
        .collect();
    let input = |rows: &[Value]| {
        rows.iter()
            .map(|row| format!("{row}\n"))
            .collect::<String>()
    };
    let run = disc_with("solve --batch - --threads 3", input(&known));
    assert_eq!((run.status, run.rows().len()), (0, 75));
    for (row, result) in known.iter().zip(run.rows()) {
        assert_eq!(
            (&result["id"], &result["length"], &result["optimal"]),
            (&row["id"], &row["minimum"], &json!(true))
        );
    }
    assert!(
        run.out
            .starts_with(&disc_with("solve --batch - --threads 1", input(&known[..50])).out)
    );
}

#[test]
fn a_row_that_outgrows_its_share_of_memory_runs_alone() {
    let row = r#"{"board":[4,4,4,4],"start":"6/12,2,10,4/1,3,9,11/8,5,7","goal":"8,2/1,5/9,12,6,10/4,3,7,11"}"#;
    let run = disc_with(
        "solve --batch - --count --threads 64 --memory-limit 32M",
        row,
    );
    assert_eq!((run.status, &run.json()["length"]), (0, &json!(28)));
}

#[test]
fn each_row_is_answered_before_the_next_is_sent() {
    let mut child = command("solve --batch - --count").spawn().unwrap();
    let (mut stdin, mut replies) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for id in 0..3 {
        writeln!(
            stdin,
            r#"{{"id":{id},"start":"15040230","goal":"45000231"}}"#
        )
        .unwrap();
        assert!(
            replies
                .next()
                .unwrap()
                .unwrap()
                .starts_with(&format!(r#"{{"id":{id},"status":"solved","length":6"#))
        );
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
