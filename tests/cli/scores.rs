//! Experiments' logs. Those here are made up, in each program's format.

use serde_json::json;

use crate::*;

pub fn pick(row: &Value, fields: &str) -> Value {
    fields.split(' ').map(|field| row[field].clone()).collect()
}

pub fn scored(arguments: &str, log: &str, fields: &str) -> Value {
    let run = disc_with(format!("score - {arguments}").trim_end(), log);
    assert_eq!(run.status, 0, "{}", run.err);
    run.rows().iter().map(|row| pick(row, fields)).collect()
}

/// Every London problem, and jsPsych's log of perfect play.
fn perfect_play(with_data: bool) -> (String, String) {
    let set = disc("generate --board london --discs 3 --moves 1-8 --all --jspsych").out;
    let trials: Vec<Value> = serde_json::from_str(&set).unwrap();
    let peg = |name: &Value| "LMR".find(name.as_str().unwrap());
    let mut log = vec![json!({"trial_type": "instructions", "rt": 5, "id": 3})];
    for (trial, solved) in trials.iter().zip(disc_with("solve --batch -", &set).rows()) {
        let steps = solved["moves"].as_array().unwrap().iter().zip(1..);
        let moves: Vec<Value> = steps.map(|(step, number)| json!({"from": peg(&step["from"]), "to": peg(&step["to"]), "ball": step["disc"], "time": 500 * number})).collect();
        let mut row = json!({"trial_type": "tower-of-london", "solved": true, "rt": 9000, "moves": moves, "start_state": trial["start_state"], "goal_state": trial["goal_state"]});
        if with_data {
            row.as_object_mut()
                .unwrap()
                .extend(trial["data"].as_object().unwrap().clone());
        }
        log.push(row);
    }
    (set, Value::from(log).to_string())
}

#[test]
fn perfect_play_is_optimal_wherever_the_board_comes_from() {
    let (fields, perfect) = (
        "trials optimal excess mean_planning_ms mean_execution_ms",
        json!([[1260, 1260, 0, 500.0, 8500.0]]),
    );
    let ((set, bare), (_, whole)) = (perfect_play(false), perfect_play(true));
    assert_eq!(scored("--by participant", &whole, fields), perfect);
    assert_eq!(
        scored(
            "--by participant",
            &format!("{{\"trials\":{whole}}}"),
            fields
        ),
        perfect
    );
    assert_eq!(
        scored("--by participant --board london", &bare, fields),
        perfect
    );
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("p7.json", &*bare),
        ("trials.json", &set),
        ("notes.csv", "just,notes\n"),
        ("readme.txt", ""),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let beside = run(
        command("score . --by participant").current_dir(&folder),
        b"",
    );
    assert_eq!(
        pick(&beside.json(), "participant optimal"),
        json!(["p7", 1260])
    );
    assert!(
        beside.err.contains("passed over") && beside.err.contains("notes.csv"),
        "{}",
        beside.err
    );

    let unknown = disc_with("score -", &bare);
    assert!(
        unknown.status == 2
            && unknown.err.contains("1260 cannot be scored")
            && unknown.err.contains("--board"),
        "{}",
        unknown.err
    );
    let tally = |options: &str| disc_with(&format!("check --batch -{options}"), &bare).err;
    assert!(
        tally(" --board london").contains("1260 optimal")
            && !tally(" --board london").contains("3,3,3")
    );
    assert_eq!(tally(" --field answer=moves").matches("3,3,3").count(), 1);
    assert!(!tally("").contains("illegal"));
}

const PEBL: &str =
    "sub,trial,size,current,end,step,reset,tries,score,abstime,trialtime,clicktime,done
7,1,3,|12|3||,|1|3|2|,0,0,1,0,5000,0,0,0
7,1,3,|1|32||,|1|3|2|,1,0,1,0,6200,1200,1200,0
7,1,3,|1|3|2|,|1|3|2|,2,0,1,3,7000,2000,800,1
7,2,3,|12|3||,||31|2|,0,0,1,3,8000,0,0,0
7,2,3,|12|3||,||31|2|,1,1,1,3,8900,900,900,0
7,2,3,|12|3||,||31|2|,0,0,2,3,9000,0,0,0
7,2,3,|1|3|2|,||31|2|,1,0,2,3,9400,400,400,0
7,2,3,||31|2|,||31|2|,2,0,2,5,9900,900,500,1
";
const PEBL_SUMMARY: &str = "sub,trial,size,shortest,startlab,endlab,startconf,endconf,success,tries,score,steps,roundstart,starttime,firsttime,time
7,1,3,2,0,0,|12|3||,|1|3|2|,1,1,3,2,4900,5000,1200,2000
";

#[test]
fn pebl() {
    let fields = "participant trial attempt minimum moves solved optimal excess first_wasted planning_ms total_ms";
    let expected = json!([
        ["7", 1, 1, 1, 2, true, false, 1, 1, 1200.0, 2000.0],
        ["7", 2, 1, 2, 0, false, false, null, null, null, 900.0],
        ["7", 2, 2, 2, 2, true, true, 0, null, 400.0, 900.0]
    ]);
    assert_eq!(scored("--board london", PEBL, fields), expected);
    assert_eq!(
        scored(
            "--board london --by participant",
            PEBL,
            "trials solved optimal excess mean_planning_ms"
        ),
        json!([[2, 2, 1, 1, 800.0]])
    );
    assert_eq!(
        scored("--pegs 3", PEBL_SUMMARY, "moves excess stated planning_ms"),
        json!([[2, 1, 2, 1200.0]])
    );

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tol-7.csv"), PEBL).unwrap();
    std::fs::write(folder.path().join("tol-summary-7.csv"), PEBL_SUMMARY).unwrap();
    let both = run(
        command("score . tol-7.csv --board london").current_dir(&folder),
        b"",
    );
    assert_eq!(
        both.rows()
            .iter()
            .map(|row| row["stated"].as_u64())
            .collect::<Vec<_>>(),
        [Some(2), None, None]
    );
    assert!(
        both.err
            .contains("the logged minimum is 2, but on this board it is 1")
    );
    assert!(
        disc_with("score - --board 3,1,1", PEBL).rows()[0]["message"]
            .as_str()
            .unwrap()
            .contains("line 2")
    );
}

#[test]
fn the_experiment_factory() {
    let clicks = [
        ("practice", 700, "1,0,0,3,0,0", "1,0,0,3,2,0"),
        ("practice", 300, "1,0,0,3,2,0", "1,0,0,3,2,0"),
        ("0", 850, "1,0,0,3,0,0", "0,0,0,3,1,2"),
        ("0", 100, "1,2,0,3,0,0", "0,0,0,3,1,2"),
        ("0", 100, "1,0,0,3,0,0", "0,0,0,3,1,2"),
        ("0", 100, "1,0,0,3,0,2", "0,0,0,3,1,2"),
        ("0", 100, "0,0,0,3,0,2", "0,0,0,3,1,2"),
        ("0", 100, "0,0,0,3,1,2", "0,0,0,3,1,2"),
        ("1", 600, "1,0,0,3,0,0", "1,0,0,2,0,3"),
        ("1", -1, "1,0,0,3,0,0", "1,0,0,2,0,3"),
    ];
    let nested = |cells: &str| format!("[[{}],[{}],[{}]]", &cells[..5], &cells[6..9], &cells[10..]);
    let (mut table, mut lines) = (
        "problem_id,rt,current_position,target,trial_id\n,50,,,instruction\n".to_owned(),
        String::new(),
    );
    for (problem, rt, position, target) in clicks {
        table += &format!("{problem},{rt},\"{position}\",\"{target}\",stim\n");
        lines += &format!(
            "{{\"problem_id\":\"{problem}\",\"rt\":{rt},\"current_position\":{},\"target\":{}}}\n",
            nested(position),
            nested(target)
        );
    }
    for log in [table, lines] {
        let expected = json!([[1, 2, true, 850.0, 1350.0], [2, 0, false, 600.0, null]]);
        assert_eq!(
            scored("", &log, "trial moves optimal planning_ms total_ms"),
            expected
        );
        assert_eq!(
            scored("--practice", &log, "practice"),
            json!([[true], [null], [null]])
        );
    }
}

#[test]
fn any_table_of_moves_or_positions() {
    let fields = "participant moves solved excess first_illegal planning_ms total_ms";
    let expected = json!([
        ["a", 2, true, 1, null, 1000.5, 1800.0],
        ["b", 1, false, null, 1, 700.0, 700.0]
    ]);
    let moves = "Who;trial;start;goal;Source;to;time\na;1;21/3/0;2/3/1;1;2;1000,5\nb;1;21/3/0;2/3/1;3;1;700\na;1;;;2;3;1800\n";
    assert_eq!(
        scored(
            "--board london --field participant=Who --field from=Source",
            moves,
            fields
        ),
        expected
    );
    let positions = "subject,trial,goal,position,rt\na,1,2/3/1,21/3/0,0\na,1,2/3/1,2/31/0,1000.5\na,1,2/3/1,2/3/1,799.5\nb,1,2/3/1,21/3/0,0\nb,1,2/3/1,1/3/2,700\n";
    assert_eq!(scored("--board london", positions, fields), expected);
    let whole = "participant,puzzle,moves,planning_ms,rt\na,d1_f3.2.1_2.1-3-0_2-3-1,L-M M-R,1000.5,1800\nb,d1_f3.2.1_2.1-3-0_2-3-1,R-L,700,700\n";
    assert_eq!(scored("", whole, fields), expected);

    for (log, cause) in [
        (
            "trial,start,goal,from,to\n1,21/3/0,2/3/1,1,2\n",
            "--peg-base",
        ),
        (
            "trial,start,goal,moves\n1,21/3/0,2/3/1,13\n",
            "the moves themselves",
        ),
        (
            "trial,start,goal,from,to,time\n1,21/3/0,2/3/1,1,3,\"1,500\"\n",
            "thousands",
        ),
        (
            "trial,start,goal,from,to,time\n1,21/3/0,2/3/1,1,3,1.500\n",
            "seconds",
        ),
        (
            "trial,start,goal,from,to,time\n1,21/3/0,2/3/1,1,3,1700000000900\n",
            "no time within a trial",
        ),
        (
            "trial,start,goal,from,to,time\n1,21/3/0,2/3/1,2,3,300\n1,,,1,2,100\n",
            "backwards",
        ),
    ] {
        let run = disc_with("score - --board london", log);
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn the_table_is_tidy_and_text_stays_text() {
    let log = "participant,group,start,goal,moves\n=1+1,-2,21/3/0,2/3/1,L-R\n";
    let table = disc_with("score - --board london --csv --keep group,moves", log).out;
    let [header, row] = table
        .lines()
        .map(|line| line.split(',').collect::<Vec<&str>>())
        .collect::<Vec<_>>()
        .try_into()
        .unwrap();
    let cell = |name: &str| row[header.iter().position(|&column| column == name).unwrap()];
    let cells = [
        "participant",
        "optimal",
        "search_depth.least",
        "group",
        "moves",
        "input_moves",
    ]
    .map(cell);
    assert_eq!(cells, ["'=1+1", "true", "0", "-2", "1", "L-R"]);
}

#[test]
fn rows_go_to_the_right_trial() {
    let log = "subjectID,session,trial,start,goal,from,to,time\na,1,1,21/3/0,2/3/1,L,M,\n,,,,,M,R,300\na,2,1,21/3/0,2/3/1,L,R,200\nA,2,1,21/3/0,2/3/1,L,R,100\n";
    assert_eq!(
        scored("--board london", log, "participant excess planning_ms"),
        json!([["a", 1, null], ["a", 0, 200.0], ["A", 0, 100.0]])
    );
    let notes = disc_with("score - --board london --keep grup", log).err;
    assert!(
        notes.contains("no column \"grup\"") && notes.contains("two participants"),
        "{notes}"
    );
}

#[test]
fn a_studys_own_columns_do_not_hide_jspsychs() {
    let trial = json!({
        "trial_type": "tower-of-london", "start": 1_700_000_000_000_u64, "goal": "speed", "position": "left", "height": 900,
        "start_state": [["red", "green"], ["blue"], []], "goal_state": [["green", "red"], ["blue"], []], "moves": [],
    });
    let log = json!([{"trial_type": "survey", "workerId": "w", "start": 1234, "trial": 1, "position": "left"}, trial, trial]);
    let expected = json!([
        ["w", 1, "d1_f3.2.1_red.green-blue-0_green.red-blue-0", 0],
        ["w", 2, "d1_f3.2.1_red.green-blue-0_green.red-blue-0", 0]
    ]);
    assert_eq!(
        scored(
            "--board london",
            &log.to_string(),
            "participant trial puzzle moves"
        ),
        expected
    );
}

#[test]
fn a_mistyped_column_is_named_when_it_leaves_no_trials() {
    let run = disc_with(
        "score - --field moves=mvoes",
        r#"{"id":"shallice-1","played":"L-R L-M"}"#,
    );
    assert!(
        run.status == 2 && run.err.contains("no column \"mvoes\""),
        "{}",
        run.err
    );
}

#[test]
fn a_participant_keeps_the_columns_that_have_one_value() {
    let log = "subject,group,block,id,moves\n1,ctl,a,shallice-1,L-R L-M\n1,,b,shallice-1,L-R\n2,adhd,a,shallice-1,L-R\n";
    let options = "--by participant --keep group,block";
    assert_eq!(
        scored(options, log, "group block"),
        json!([["ctl", null], ["adhd", "a"]])
    );
    let table = disc_with(&format!("score - {options} --csv"), log).out;
    assert!(
        table
            .lines()
            .zip([",group,block", ",ctl,", ",adhd,a"])
            .all(|(line, end)| line.ends_with(end)),
        "{table}"
    );
}
