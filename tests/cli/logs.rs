//! Logs that are easy to misread: whose a trial is, what counts as a move, and what a time means.

use std::fs;

use serde_json::json;

use crate::scores::{pick, scored};
use crate::*;

const HEADER: &str = "trial,start,goal,moves";
const TRIAL: &str = "21/3/0,2/3/1,L-R";

fn jspsych(more: &Value) -> Value {
    let mut row = json!({"trial_type": "tower-of-london", "start_state": [[2, 1], [3], []], "goal_state": [[2], [3], [1]], "moves": [{"from": 0, "to": 2}]});
    row.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    row
}

#[test]
fn files_of_one_name_are_not_one_participant() {
    let log = json!([jspsych(&json!({}))]).to_string();
    for (files, expected) in [
        (
            &[
                "study_result_1/comp-result_1/data.txt",
                "study_result_1/comp-result_2/data.txt",
                "study_result_2/comp-result_3/data.txt",
            ][..],
            json!([["study_result_1", 2], ["study_result_2", 1]]),
        ),
        (
            &["x/ada/results.json", "x/bob/results.json", "x/eve.json"],
            json!([["ada/results", 1], ["bob/results", 1], ["eve", 1]]),
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        for file in files.iter().map(|file| folder.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, &log).unwrap();
        }
        for given in [".".to_owned(), files.join(" ")] {
            let run = run(
                command(&format!("score {given} --board london --by participant"))
                    .current_dir(&folder),
                b"",
            );
            assert_eq!(
                run.rows()
                    .iter()
                    .map(|row| pick(row, "participant trials"))
                    .collect::<Value>(),
                expected
            );
        }
    }
}

#[test]
fn runs_in_one_file_stay_apart() {
    let people = |log: &str| scored("--board london --by participant", log, "participant trials");
    let [first, second, plain] = [
        json!({"trial_index": 0}),
        json!({"trial_index": 1}),
        json!({}),
    ]
    .map(|more| jspsych(&more));
    let two = json!([["-/run 1", 2], ["-/run 2", 2]]);
    assert_eq!(
        people(&json!([first, second, first, second]).to_string()),
        two
    );
    assert_eq!(people(&format!("{0}\n{0}\n", json!([plain, plain]))), two);
    assert_eq!(
        people(&format!("{0}\n{0}\n", json!({"trials": [plain, plain]}))),
        two
    );
    assert_eq!(
        people(&format!("{HEADER}\n1,{TRIAL}\n2,{TRIAL}\n").repeat(2)),
        two
    );
    assert_eq!(
        people(&format!("[{first}]\n[{second}]\n")),
        json!([["-", 2]])
    );
    let named = jspsych(&json!({"trial_index": 0, "subject": "ada"}));
    assert_eq!(
        people(&json!([named, second, first]).to_string()),
        json!([["ada", 2], ["-", 1]])
    );
    assert_eq!(
        people(&format!("subject,{HEADER}\n７,1,{TRIAL}\n7,2,{TRIAL}\n")),
        json!([["7", 2]])
    );
    for (log, cause) in [
        (
            format!("{HEADER}\n1,{TRIAL}\n2,{TRIAL}\n1,{TRIAL}\n"),
            "comes again",
        ),
        (
            format!("subject,{HEADER}\n,1,{TRIAL}\n7,2,{TRIAL}\n"),
            "participant is blank",
        ),
        (
            json!([plain, {"trial": 2, "start": "21/3/0", "goal": "2/3/1", "moves": "L-R"}])
                .to_string(),
            "another format",
        ),
    ] {
        let run = disc_with("score - --board london", log);
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn a_ball_that_is_put_back_is_no_move() {
    for log in [
        "trial,start,goal,from,to\n1,21/3/0,2/3/1,1,1\n1,,,1,3\n".to_owned(),
        "trial,start,goal,from,to\n1,21/3/0,2/3/1,3,3\n1,,,1,3\n".to_owned(),
        format!("{HEADER}\n1,21/3/0,2/3/1,L-L L-R\n"),
        jspsych(&json!({"moves": [{"from": 1, "to": 1}, {"from": 0, "to": 2}]})).to_string(),
        "sub,trial,current,end,step\n7,1,|21|3||,|2|3|1|,0\n7,1,|21|3||,|2|3|1|,1\n7,1,|2|3|1|,|2|3|1|,2\n".to_owned(),
    ] {
        assert_eq!(scored("--board london", &log, "moves put_backs optimal"), json!([[1, 1, true]]), "{log}");
    }
    let summary = |steps: u8| {
        format!("sub,trial,startconf,endconf,success,steps\n7,1,|21|3||,|2|3|1|,1,{steps}\n")
    };
    assert_eq!(
        scored("--board london", &summary(1), "optimal put_backs"),
        json!([[true, 0]])
    );
    assert_eq!(
        scored("--board london", &summary(2), "solved optimal put_backs"),
        json!([[true, null, null]])
    );
}

#[test]
fn the_factorys_start_follows_from_its_first_click() {
    let click = |peg: Option<u8>, position: &str| {
        let row = json!({"problem_id": 0, "mouse_click": peg.map(|peg| format!("tol_peg_{peg}")), "current_position": position, "target": "1,2,0,0,0,3"});
        format!("{row}\n")
    };
    let log = |first: Option<u8>| click(first, "1,2,0,0,0,0") + &click(Some(3), "1,2,0,0,0,3");
    assert_eq!(
        scored("", &log(Some(1)), "puzzle optimal notes"),
        json!([["d1_f3.2.1_1.2.3-0-0_1.2-0-3", true, null]])
    );
    assert_eq!(
        scored("", &log(Some(2)), "puzzle"),
        json!([["d1_f3.2.1_1.2-3-0_1.2-0-3"]])
    );
    assert!(
        scored("", &log(None), "notes")
            .to_string()
            .contains("usual one")
    );
    assert!(
        disc_with("score -", click(None, "2,1,0,0,0,0"))
            .err
            .contains("usual start")
    );
}

#[test]
fn a_log_is_checked_against_its_own_fields() {
    let late = jspsych(
        &json!({"num_moves": 1, "solved": true, "moves": [{"from": 0, "to": 2}, {"from": 0, "to": 1}]}),
    );
    assert_eq!(
        scored("--board london", &late.to_string(), "moves optimal"),
        json!([[1, true]])
    );
    assert_eq!(
        scored(
            "--board london",
            &jspsych(&json!({"final_state": [[2], [3], [1]]})).to_string(),
            "optimal"
        ),
        json!([[true]])
    );
    for (more, cause) in [
        (json!({"num_moves": 2}), "num_moves is 2"),
        (json!({"final_state": [[2, 1], [3], []]}), "final_state"),
    ] {
        let run = disc_with("score - --board london", jspsych(&more).to_string());
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn moves_count_whatever_the_time_says() {
    for (time, option, expected, status) in [
        ("1,200.5", "", json!(1200.5), 0),
        ("1.200,5", "", json!(1200.5), 0),
        ("1\u{a0}200,5", "", json!(1200.5), 0),
        ("1200.5 ms", "", json!(1200.5), 0),
        ("4.2 s", "", json!(4200.0), 0),
        ("0:00:42", "", json!(42000.0), 0),
        ("4.2", "--time-unit s", json!(4200.0), 0),
        ("4.213", "--time-unit s", json!(4213.0), 0),
        ("42", "--time-unit ms", json!(42.0), 0),
        ("n/a", "", json!(null), 0),
        ("4.2", "", json!(null), 2),
        ("1,500", "", json!(null), 2),
        ("1:30", "", json!(null), 2),
    ] {
        let log = format!("{HEADER},rt\n1,{TRIAL},\"{time}\"\n");
        let run = disc_with(&format!("score - --board london {option}"), &log);
        let trial = run.json();
        assert_eq!(
            (run.status, &trial["total_ms"], &trial["optimal"]),
            (status, &expected, &json!(true)),
            "{time}"
        );
        assert_eq!(trial["notes"].is_array(), expected.is_null(), "{time}");
    }
}

#[test]
fn a_workbook_has_a_sheet_for_each_person_and_cells_of_time() {
    let run = disc("score tests/data/sheets.xlsx --board london");
    let trials: Value = run
        .rows()
        .iter()
        .map(|row| pick(row, "participant total_ms"))
        .collect();
    assert_eq!(
        trials,
        json!([["sheets/Ada", 42000.0], ["sheets/Bob", 61500.0]])
    );
}

#[test]
fn towers() {
    let pebl = "sub,trial,current,end,step,trialtime\n7,1,111,122,0,0\n7,1,113,122,1,2000\n7,1,123,122,2,3000\n7,1,122,122,3,4000\n";
    assert_eq!(
        scored("", pebl, "puzzle moves optimal"),
        json!([["d1_h3_3.2.1-0-0_3-2.1-0", 3, true]])
    );
    let moves = "trial,id,discs,from,to\n1,x,2,A,B\n1,x,2,A,C\n1,x,2,B,C\n";
    assert_eq!(scored("--rules hanoi", moves, "optimal"), json!([[true]]));
}
