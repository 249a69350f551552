use serde_json::json;

use crate::*;

#[test]
fn solutions() {
    insta::assert_snapshot!(transcript(&[
        "solve 15040230 45000231",
        "solve 1,5/4/2,3 [[4,5],[],[2,3,1]] --json",
        "solve 15|4|23 45//231 --notation tuple",
        "solve 15040230 15040230 --notation tuple",
        "solve 00012430 00012340 --count",
        "solve 12345600 21345600",
        "solve 12345600 21345600 --json",
        "solve 15040230 45000231 --all --notation pairs",
        "solve 15040230 45000231 --all --count",
        "solve 1/2/ 2/1/ --all --json",
        "solve --board london 红,gr\"een/blue/0 红/gr\"een/blue --json",
        "solve --rules hanoi 3/2,1/0 2,1/3/0 --notation recipe --no-total",
        "solve --pegs 4 --links row --names w,x,y,z 1/// ///1",
        "solve --links A:B,B:C 1// //1",
        "solve --links L:M 1// //1",
        "solve 15040230 45000231 --method bfs --count --json",
    ]));
}

#[test]
fn bad_input() {
    insta::assert_snapshot!(transcript(&[
        "solve 1504023 45000231",
        "solve 10540230 45000231",
        "solve 15040250 45000231",
        "solve 16040230 45000231",
        "solve 15040230 40000231",
        "solve 1/2,3,4/5 45000231",
        "solve 1/2/3/4 4/3/2/1",
        "solve 红,绿/蓝/ 红,绿/黄/",
        "solve a\u{1b}[2J/b/ b/a/",
        "solve [[1],[2],[3] 123//",
        "solve --rules hanoi 1,2// 2,1//",
        "solve --board 3,x 1/ /1",
        "solve --board 3,0,3 1// //1",
        "solve --pegs 100000 1// //1",
        "solve --links L:X 1// //1",
        "solve --names X,Y 1// //1",
        "solve --memory-limit lots 1// //1",
        "solve --time-limit nan 1// //1",
        "solve 15040230",
    ]));
}

#[test]
fn spaces() {
    insta::assert_snapshot!(transcript(&[
        "space --board london --discs 3",
        "space --discs 5 --json",
        "space --discs 6 --json",
        "space --board london --from 2,1/3/0",
        "space --board london --discs 3 --from tower --json",
        "space --discs 4 --from tower",
        "space --discs 9",
        "space --pegs 2 --from 1,2,3,4,5,6,7,8,9,10,11,12/0 --json",
        "space --pegs 4 --discs 11 --memory-limit 50M --json",
    ]));
}

fn hundred_discs() -> String {
    let position = |step: usize| {
        let discs: Vec<usize> = (0..100).map(|disc| disc * step % 100 + 1).collect();
        json!(discs.chunks(9).collect::<Vec<_>>())
    };
    format!(
        "--board 10,10,10,10,10,10,10,10,10,10,10,10 {} {}",
        position(1),
        position(37)
    )
}

#[test]
fn giving_up_still_gives_a_legal_solution_marked_as_unproved() {
    let problem = hundred_discs();
    let run = disc(&format!("solve {problem} --time-limit 0.1 --json"));
    let json = run.json();
    assert_eq!(
        (run.status, &json["status"], &json["optimal"]),
        (3, &json!("gave_up"), &json!(false))
    );
    assert!(json["lower_bound"].as_u64().unwrap() < json["length"].as_u64().unwrap());

    let text = disc(&format!("solve {problem} --time-limit 0"));
    assert!(text.err.contains("not proved shortest") && !text.out.contains("needed"));
    let check = disc_with(&format!("check {problem} --time-limit 0 --json"), text.out);
    assert_eq!(
        (check.status, &check.json()["verdict"]),
        (3, &json!("solved"))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_returns_the_bounds() {
    let output = interrupt(
        &format!("solve {} --json --count", hundred_discs()),
        &workspace(),
    );
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &json["limit"]),
        (Some(3), &json!("cancelled"))
    );
}

#[test]
fn a_tower_stands_for_a_start_and_a_goal_in_every_command() {
    for command in ["solve", "describe", "show"] {
        let [tower, written] = ["--hanoi 3", "--rules hanoi 3,2,1// //3,2,1"]
            .map(|puzzle| disc(&format!("{command} {puzzle}")));
        assert_eq!((tower.status, tower.out), (0, written.out));
    }
}
