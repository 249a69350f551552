//! Rows and positions as R, pandas, Python and spreadsheets save them.

use serde_json::json;

use crate::*;

fn column(run: &Run, field: &str) -> Value {
    run.rows().iter().map(|row| row[field].clone()).collect()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_program_saves_the_same_rows() {
    let (a, b) = (
        r#"{"id":"a","start":"15040230","goal":"45000231"}"#,
        r#"{"id":"b","start":"12000000","goal":"21000000"}"#,
    );
    let expected = disc_with("audit - --json", format!("{a}\n{b}"));
    assert_eq!(
        (expected.status, column(&expected, "minimum")),
        (0, json!([6, 4]))
    );
    let texts = [
        "\"\",\"id\",\"start\",\"goal\",\"links\",\"minimum\"\n\"1\",\"a\",15040230,45000231,NA,NA\n\"2\",\"b\",1.2e+07,2.1e+07,NA,NA\n",
        "\"id\" \"start\" \"goal\" \"say\"\n\"1\" \"a\" \"15040230\" \"45000231\" \"a \\\"b\\\" c\"\n\"2\" \"b\" 1.2e+07 2.1e+07 NA\n",
        "\"id\"\t\"start\"\t\"goal\"\n\"1\"\t\"a\"\t15040230\t45000231\n\"2\"\t\"b\"\t1.2e+07\t2.1e+07\n",
        "id,start,goal\n# pilot items, \"old\"\na,15040230,45000231\n#main,,\nb,12000000,21000000\n",
        r#"{"id":{"0":"a","1":"b"},"start":{"0":"15040230","1":"12000000"},"goal":{"0":45000231,"1":21000000}}"#,
        r#"{"start":{"a":[[1,5],[4],[2,3]],"b":[[1,2],[],[]]},"goal":{"a":"45000231","b":"21000000"}}"#,
        r#"{"columns":["id","start","goal"],"index":[0,1],"data":[["a",15040230,45000231],["b",12000000,21000000]]}"#,
        &format!(r#"{{"0":{a},"1":{b}}}"#),
        &format!(r#"{{"schema":{{}},"data":[{a},{b}]}}"#),
        &format!("[{a}][{b}]"),
        &format!("[\n{a}\n]\n\u{feff}[]\n[\n{b}\n]\n"),
        &format!(
            "{}\n{b}",
            a.replace(
                '}',
                r#","minimum":NaN,"p":[-Infinity,Infinity],"say":"NaN \ud83d"}"#
            )
        ),
        &format!(
            "{}\n{b}",
            a.replace(
                '}',
                &format!(r#","deep":{}{}}}"#, "[".repeat(5000), "]".repeat(5000))
            )
        ),
    ];
    let packed = [
        gzip(&format!("{a}\n{b}")),
        [gzip(&format!("{a}\n")), gzip(b)].concat(),
        gzip(texts[0]),
    ];
    for form in texts
        .iter()
        .map(|text| text.as_bytes())
        .chain(packed.iter().map(Vec::as_slice))
    {
        let run = disc_with("audit - --json", form);
        assert_eq!(
            (run.status, &run.out),
            (0, &expected.out),
            "{}{}",
            String::from_utf8_lossy(form),
            run.err
        );
    }
}

#[test]
fn a_workbook_gives_the_rows_of_each_sheet_that_has_a_header() {
    let run = disc("solve --count --batch tests/data/rows.xlsx");
    assert_eq!(column(&run, "id"), json!(["a", "b", "c"]));
    let plain = disc_with(
        "solve --count --batch -",
        "id,start,goal\na,15040230,45000231\nb,00051234,15040230",
    );
    assert!(plain.status == 0 && without_notes(&run).starts_with(&plain.rows()));
    let message = run.rows()[2]["message"].to_string();
    assert!(
        message.contains("main: line 2") && message.contains("date"),
        "{message}"
    );
}

#[test]
fn several_files_are_one_batch() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.csv"), "discs\n1\n2\n").unwrap();
    std::fs::write(
        folder.path().join("b.gz"),
        gzip("{\"discs\":3}\n{\"discs\":\"x\"}"),
    )
    .unwrap();
    let solve = |files: &str| {
        run(
            command(&format!("solve --count --batch {files}")).current_dir(&folder),
            b"",
        )
    };
    let run = solve("a.csv b.gz");
    assert_eq!(
        (column(&run, "id"), column(&run, "length")),
        (json!([1, 2, 3, 4]), json!([1, 3, 7, null]))
    );
    assert!(run.out.contains("b.gz: line 2: bad discs"));
    let run = solve("a.csv missing.csv");
    assert_eq!((run.status, &*run.out), (2, ""));
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    let packed = gzip(
        &(1..2000)
            .map(|id| format!("{{\"id\":{id},\"discs\":1}}\n"))
            .collect::<String>(),
    );
    let workbook = std::fs::read(workspace().join("tests/data/rows.xlsx")).unwrap();
    for bytes in [
        &packed[..packed.len() / 2],
        &packed[..packed.len() - 3],
        &packed[..5],
        &workbook[..3000],
    ] {
        assert_eq!(disc_with("solve --batch -", bytes).status, 2);
    }
}

#[test]
fn a_row_keeps_its_id_whatever_is_wrong_with_it() {
    let rows = r#"{"id":7,"discs":1,"answer":"A to C \ud83d"}
{"id":"cut","discs":1,"answer":"A to
{"meta":{"id":"inner"},"discs":one,"id":"late"}
{"id":123456789012345678901234567890,"discs":-1}
{"id":"\u009b\u202e","discs":1,"answer":"A to C"}"#;
    let run = disc_with("check --batch -", rows);
    let starts = [
        r#"7,"verdict":"optimal""#,
        r#""cut","status""#,
        r#""late","status""#,
        "123456789012345678901234567890,",
        r#""\u009b\u202e","verdict""#,
    ];
    assert_eq!(run.out.lines().count(), starts.len());
    for (line, start) in run.out.lines().zip(starts) {
        assert!(line.starts_with(&format!("{{\"id\":{start}")), "{line}");
    }
}

#[test]
fn a_lone_quote_in_tsv_swallows_no_row() {
    let run = disc_with(
        "check --batch - --hanoi 1",
        "id\tanswer\na\t\"A to C\nb\tA to C\nc\tA to C\"\nd\t\"So:\nA to C\"\n#1\tA to C\n",
    );
    assert_eq!(column(&run, "id"), json!(["a", "b", "c", "d", "#1"]));
    assert!(run.err.contains("note: line 2: a cell opens a quote"));
}

#[test]
fn a_row_carries_its_own_options() {
    let rows = r#"{"discs":1,"answer":"[[1,1,2]]","peg_base":0}
{"discs":1,"answer":"[[1,1,3]]","peg_base":1.0}
{"discs":1,"answer":"A to B, B to C","any_length":"TRUE","moves":2,"method":"cot"}
{"discs":1,"answer":"A to C","pick":"marked"}
{"discs":1,"answer":"A to C","peg_base":2}
{"hanoi":1,"answer":"c to d","from":"c","names":["a,b","c","d"]}"#;
    let run = disc_with("check --batch -", rows);
    assert_eq!(
        column(&run, "verdict"),
        json!([
            "illegal",
            "optimal",
            "longer",
            "unreadable",
            null,
            "optimal"
        ]),
        "{}",
        run.out
    );
    assert_eq!(run.rows()[2]["accepted"], true);
}

#[test]
fn kept_columns_go_into_the_results() {
    let rows = r#"{"discs":1,"answer":"A to C","Model":"=m","length":9,"usage":{"cost":-0.5}}
{"discs":"x"}"#;
    let arguments = "check --batch - --keep model,length,usage.cost,id";
    let run = disc_with(arguments, rows);
    let kept = ["model", "length", "input_length", "usage.cost"].map(|field| column(&run, field));
    assert_eq!(
        kept,
        [
            json!(["=m", null]),
            json!([1, null]),
            json!([9, null]),
            json!([-0.5, null])
        ]
    );
    let table = disc_with(&format!("{arguments} --csv"), rows).out;
    let lines: Vec<&str> = table.lines().collect();
    assert!(
        lines[0].ends_with(",model,input_length,usage.cost") && lines[1].ends_with(",'=m,9,-0.5"),
        "{table}"
    );
}

#[test]
fn positions_as_other_programs_print_them() {
    for start in [
        "((2,1),(),())",
        "[[2.0,1.0],[],[]]",
        r#"{"A":[2,1],"B":[],"C":[]}"#,
        r#"{"peg_0":[2,1],"peg_1":[],"peg_2":[]}"#,
    ] {
        assert_eq!(
            disc(&format!("solve --rules hanoi --count {start} 0/0/2,1")).out,
            "3\n",
            "{start}"
        );
    }
    let keyed = r#"{"start":{"x":[1],"y":[],"z":[]},"goal":{"z":[1],"y":[],"x":[]}}"#;
    assert_eq!(
        disc_with("solve --batch -", keyed).json()["moves"],
        json!([{"disc": 1, "from": "x", "to": "z"}])
    );
    assert_eq!(disc("solve --board 3,2,1 --count |3|1|2| 3/1/2").out, "0\n");
    assert_eq!(
        disc("solve --board 3,2,1 --count 1,2,0,3,0,0 1,2/3/0").out,
        "0\n"
    );
    assert_eq!(disc("solve --pegs 3 --count AB/CD/ //DBCA").out, "4\n");
    assert!(disc("solve 1/2/2003 3/2/1").err.contains("date"));
}

#[test]
fn a_set_for_a_page_cannot_close_its_script() {
    let run = disc("generate --discs 2 --moves 2 --seed 1 --jspsych --disc-names <script>,<!--");
    assert!(
        run.status == 0 && !run.out.contains('<') && run.json().to_string().contains("<script>")
    );
}

#[test]
fn a_row_may_count_its_stacks_and_hold_its_id_as_describe_prints_it() {
    let rows = [
        r#"{"discs":4,"stacks":4}"#,
        r#"{"start":"15040230","goal":"45000231","stacks":3}"#,
        r#"{"discs":4,"stacks":[[4,3,2,1],[],[]]}"#,
        r#"{"id":"mine","puzzle":"d1_h3_2.1-0-0_0-0-2.1"}"#,
        &disc("describe shallice-5 --json").out,
    ];
    let run = disc_with("solve --batch - --count", rows.join("\n"));
    assert_eq!(column(&run, "length"), json!([9, 6, 15, 3, 4]));
}
