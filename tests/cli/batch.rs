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
    assert!(finish(child).status.success());
}

#[test]
fn every_format_and_spreadsheet_habit_gives_the_same_results() {
    let clean = "id,start,goal,board\né,00051234,15040230,\nb,\"1,2/3/0\",3/2/1,\"3,2,1\"\n";
    let expected = disc_with("solve --batch -", clean);
    assert_eq!(
        (expected.status, expected.rows().len(), &*expected.err),
        (0, 2, "2 rows: 2 solved\n")
    );
    let utf16: Vec<u8> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let forms: [&[u8]; 10] = [
        "```csv\nid,start,goal,board\né,51234,15040230\nb,12/3/,3/2/1,london\n```\n".as_bytes(),
"```json\n[{\"id\":\"é\",\"start\":51234,\"goal\":15040230},{\"id\":\"b\",\"start\":\"12/3/\",\"goal\":\"3/2/1\",\"board\":[3.0,2.0,1.0]}]\n```".as_bytes(),
"\u{feff}[Draft] problems\nid|start|goal|board\né|51234|15040230\nb|12/3/|3/2/1|london".as_bytes(),
        &utf16,
        b"My problems;;;\r\n;;;\r\n ID ;Start;GOAL;Board \r\n\xe9;51234;15040230;\r\n;;;\r\nb;1,2/3/0;3/2/1;3,2,1\r\n\r\n",
        "\u{feff}goal\tstart\tid\tboard\r15040230\t51234.0\té\r3/2/1\t12/3/\tb\tlondon".as_bytes(),
        "sep=,\nid, start, goal, board,\né, 00051234, 15040230\nb, \"1,2/3/0\", 3/2/1, london,\n".as_bytes(),
        r#"[{"id":"é","start":51234,"goal":15040230},{"id":"b","start":[[1,2],[3],[]],"goal":"3/2/1","board":[3,2,1]}]"#.as_bytes(),
        "\n[\n {\n  \"id\": \"é\",\n  \"Start\": \"00051234\", \"goal\": \"15040230\"\n },\n {\"id\":\"b\",\"start\":\"12/3/\",\"goal\":\"3/2/1\",\"board\":\"london\"}\n]\n".as_bytes(),
        "{\n \"id\": \"é\", \"start\": \"00051234\",\n \"goal\": \"15040230\"\n}\n{\"id\":\"b\",\"start\":\"12/3/\",\"goal\":\"3/2/1\",\"board\":\"london\"}".as_bytes(),
    ];
    for form in forms {
        let run = disc_with("solve --batch -", form);
        assert_eq!(
            (run.status, without_notes(&run)),
            (0, expected.rows()),
            "{}",
            String::from_utf8_lossy(form)
        );
    }
}

#[test]
fn answers_and_faults() {
    let cases = [
        (
            "check --batch - --field answer=reply.choices[0].text --field discs=n",
            r#"{"id":1,"n":2,"reply":{"choices":[{"text":"A->B\nA->C\nB->C"}]}}
{"id":2,"n":1,"from":2,"to":1,"reply":{"choices":[{"text":[["B","A"]]}]}}
{"id":3,"n":1,"from":0,"to":1,"reply":{"choices":[{"text":"A->C"}]}}
{"id":4,"n":1,"reply":{}}"#,
        ),
        (
            "check --batch - --hanoi 1 --csv",
            "id,answer\n=1+1,\"Here:\n\"\"A to C\"\"\"\n@x,\"A->A\nlate,\"A->C\"\n a;-2,\nwide,A,C\n",
        ),
        (
            "solve --batch - --csv",
            "start,goal\n51234,15040230\n1504023,15040230\n1.50E+07,15040230\n\"=a,b//\",\"b,=a//\"",
        ),
        (
            "solve --batch - --count",
            "[{\"discs\":3},7,{\"discs\":x},\n{\"discs\":64}",
        ),
        ("solve --batch -", "first,last\n1//,//1"),
        ("solve --batch -", "start,Start,goal\n1//,/1/,//1"),
        ("solve --batch - --field begin=first", ""),
        ("solve --batch -", ""),
    ];
    let shown = cases.map(|(arguments, input)| {
        format!(
            "< {input:?}\n{}",
            show(arguments, &disc_with(arguments, input))
        )
    });
    insta::assert_snapshot!(shown.concat());
}

#[test]
fn a_row_s_options_are_read_as_tables_write_them() {
    let field =
        |arguments: &str, table: &str, name: &str| disc_with(arguments, table).json()[name].clone();
    for yes in ["true", "1", "Yes"] {
        let table = format!("discs,answer,open_thinking\n1,A to C,{yes}\n");
        assert_eq!(field("check --batch -", &table, "accepted"), false, "{yes}");
    }
    let table = "discs,answer,open_thinking\n1,A to C,0\n";
    assert_eq!(field("check --batch -", table, "accepted"), true);
    for rules in ["water-whole", "Water_Whole"] {
        let table = format!("rules,capacity,start\n{rules},3,AB;BA;AB\n");
        let expected = disc("describe --rules water-whole --height 3 AB;BA;AB --json").json();
        assert_eq!(
            field("describe --batch -", &table, "puzzle"),
            expected["puzzle"],
            "{rules}"
        );
    }
    let table = "id,start,goal\nd1_f3.2.1_1.2-0-0_0-1.2-0,21/0/0,0/21/0\n";
    assert_eq!(
        field("describe --batch - --top-first", table, "puzzle"),
        "d1_f3.2.1_1.2-0-0_0-1.2-0"
    );
}
