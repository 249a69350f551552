use serde_json::json;

use crate::*;

const ID: &str = "d1_f3.2.1_green.red-blue-0_blue-red-green";

#[test]
fn describing() {
    insta::assert_snapshot!(transcript(&[
        "describe 15040230 45000231 --json",
        "describe --board london red,green/blue/0 red,green/blue/0",
        "describe 12345600 21345600",
        "describe --rules hanoi 25,24,23,22,21,20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1// 24,23,22,21,20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1//25",
    ]));
}

#[test]
fn an_id_stands_for_start_and_goal() {
    let spelt_out = "--board london green,red/blue/0 blue/red/green";
    for command in ["solve", "describe", "show", "solve --names X,Y,Z --json"] {
        let by_id = disc(&format!("{command} {ID}"));
        assert_eq!(
            (by_id.status, by_id.out),
            (0, disc(&format!("{command} {spelt_out}")).out)
        );
    }
    let answer = disc(&format!("solve {ID} --board london")).out;
    assert_eq!(
        disc_with(&format!("check {ID}"), &answer).out,
        "optimal: 5 moves\n"
    );
    assert_eq!(
        disc_with(
            "check --batch -",
            json!({"id": ID, "answer": answer}).to_string()
        )
        .json()["verdict"],
        "optimal"
    );
    assert_eq!(
        disc_with("solve --batch - --count", format!("id\n{ID}\n")).json()["length"],
        5
    );
    insta::assert_snapshot!(transcript(&[
        &format!("solve {ID} --board 3,3,3"),
        &format!("solve {ID} 1/2/3"),
        "solve 15040230",
        "solve d1_f3.2.1_1-2-3_1-2-2",
        "solve d7_x",
    ]));
}

#[test]
fn auditing() {
    let rows = r#"{"id":"A1","start":"4,1/5,3,2/0","goal":"2,1,4,5/0/3","minimum":8}
{"id":"C2","start":"4,1/5,3,2/0","goal":"2,1,4,5/3/0","minimum":5}
{"id":"twin","start":"d,a/e,c,b/0","goal":"b,a,d,e/0/c","minimum":"8"}
{"id":"full","board":"london","start":"1/2/3","goal":"0/0/1,2,3","minimum":4}
{"id":"stuck","board":[3,2,3],"start":"12345600","goal":"21345600","minimum":9}
{"id":"half","start":"1/2/3","goal":"3/2/1","minimum":2.5}
{"board":"3,3,3","discs":3,"minimum":7}
{"board":"3,3,3","discs":3}
{"id":"h","rules":"hanoi","start":"1/2/0","goal":"2/1/0"}
{"id":"not its twin","rules":"hanoi","start":"2/1/0","goal":"1/2/0"}
"#;
    let shown = ["", " --json", " --csv"].map(|format| {
        let arguments = format!("audit - --board 5,5,5{format}");
        show(&arguments, &disc_with(&arguments, rows))
    });
    insta::assert_snapshot!(shown.concat());
    assert_eq!(disc_with("audit -", "{\"start\":\n").status, 2);
}

#[test]
fn jspsych_rows_default_to_three_pegs_of_three() {
    let row = r#"[{"start_state":[["red","green","blue"],[],[]],"goal_state":[[],[],["blue","green","red"]],"optimal_moves":3}]"#;
    assert_eq!(disc_with("audit - --json", row).json()["status"], "ok");
    assert_eq!(
        disc_with("audit - --json --board london", row).json()["status"],
        "invalid"
    );
}

#[test]
fn auditing_generated_output_finds_nothing() {
    let jobs = [
        "--discs 5 --moves 3-12",
        "--discs 5 --moves 7 --csv --disc-names =a,b/c,-d,é,0x",
        "--board london --discs 3 --moves 2-6 --jspsych",
        "--pegs 3 --discs 4 --moves 6 --jspsych",
        "--pegs 4 --names w,x,y,z --links w:x,x:y,y:z,z:w,w:y --discs 3 --moves 6",
        "--rules hanoi --pegs 4 --links row --discs 4 --goal tower --moves 12 --csv",
        "--rules hanoi --discs 80 --moves 100000000000000000000",
        "--board 4,4,4,4 --discs 12 --moves 14",
    ];
    for job in jobs {
        let generated = disc(&format!("generate {job} --count 6 --seed 3 --threads 3"));
        assert_eq!(
            generated.out,
            disc(&format!("generate {job} --count 6 --seed 3 --threads 1")).out
        );
        let audit = disc_with("audit - --json", &generated.out);
        assert_eq!(
            (generated.status, audit.status),
            (0, 0),
            "{job}: {}",
            audit.out
        );
        assert!(
            !audit.rows().is_empty()
                && audit
                    .rows()
                    .iter()
                    .all(|row| row["stated"] == row["minimum"])
        );
    }
}

#[test]
fn the_printed_seed_repeats_a_set() {
    let first = disc("generate --discs 5 --moves 9 --count 5");
    let seed = first
        .err
        .split(['s', ';'])
        .find_map(|word| word.trim().parse::<u64>().ok())
        .unwrap();
    assert_eq!(
        disc(&format!(
            "generate --discs 5 --moves 9 --count 5 --seed {seed}"
        ))
        .out,
        first.out
    );
}

#[test]
fn a_test_set_shares_nothing_with_a_training_set() {
    let job = "generate --board london --discs 3 --moves 4 --disc-names colours";
    let training = disc(&format!("{job} --count 100 --seed 1 --csv")).out;
    let test = disc_with(&format!("{job} --all --exclude -"), &training).rows();
    assert_eq!(test.len(), 74);
    assert!(
        test.iter()
            .all(|row| !training.contains(row["id"].as_str().unwrap()))
    );
}

#[test]
fn generating() {
    insta::assert_snapshot!(transcript(&[
        "generate --board london --start 2,1/3/0 --moves 8-9 --all",
        "generate --board london --start red,green/blue/0 --moves 8 --jspsych --seed 1",
        "generate --board london --discs 3 --moves 4 --count 30 --up-to-renaming --seed 1",
        "generate --board 4,4,4 --discs 8 --moves 18 --count 999999999999 --where shortest_paths=1 --seed 1",
        "generate --discs 5 --moves 99 --all",
        "generate --discs 5 --moves 6-4",
        "generate --discs 5 --moves 4 --shard 1/2",
        "generate --discs 5 --moves 4 --where depth=2",
        "generate --discs 9 --moves 4 --seed 1",
        "generate --discs 3 --moves 4 --seed 1 --disc-names a,b",
        "generate --rules hanoi --discs 3 --moves 4 --jspsych",
        "generate --board 4,4,4,4 --discs 12 --moves 25 --seed 1 --time-limit 0",
    ]));
}

#[test]
fn a_row_without_a_board_takes_that_of_its_id() {
    let row = r#"{"id":"d1_f3.2.1_2.1-3-0_3-2.1-0","start":[[2,1],[3],[]],"goal":[[3],[2,1],[]],"minimum":8}"#;
    assert_eq!(disc_with("audit - --json", row).json()["status"], "ok");
}

#[test]
fn what_would_be_silently_ignored_is_refused() {
    for arguments in [
        "describe 15040230 45000231 --csv",
        "solve 15040230 45000231 --svg - --json",
        "space --discs 3 --dot - --json",
        "audit -",
    ] {
        let run = disc(arguments);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{arguments}");
    }
}

#[test]
fn a_minimum_is_read_only_where_it_is_certain() {
    let stated = |text: &str| {
        disc_with("audit - --json", format!("discs;minimum\n3;{text}\n")).json()["stated"].as_u64()
    };
    assert_eq!(
        ["7.0", "7.00E+00", "1.023E+03", "1.02E+03", "1.000", "1,000"].map(stated),
        [Some(7), Some(7), Some(1023), None, None, None]
    );
}
