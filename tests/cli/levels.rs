//! Ball and water sort, and other puzzles with interchangeable discs or a condition for a goal.

use serde_json::json;

use crate::*;

const WATER: &str = "--rules water red,blue,blue/blue,red,red/";

#[test]
fn wording() {
    insta::assert_snapshot!(transcript(&[
        &format!("solve {WATER}"),
        &format!("solve {WATER} --notation arrow"),
        &format!("show {WATER} --ascii"),
        &format!("describe {WATER}"),
        "solve --rules ball AB;BA",
        "solve --rules ball AABA;BBAA;;",
        "solve --rules ball --height 3 AAB;BA; --count",
        "solve --rules water ?AB;?BA;; --notation pour",
        "solve --rules ball missing.txt",
        "solve --rules hanoi 3/2,1/ any-tower",
        "describe --board london red,red/blue/ blue/red/red",
        "space --rules ball --discs 3",
        "table build --rules water --discs 3 -o never.dtab",
        "hanoi 3 --rules ball",
        "generate --rules ball --colours 3 --where search_depth=1 --seed 1",
        "generate --rules ball --colours 2 --height 2 --moves 9 --seed 1",
        "generate --discs 3 --moves 2 --colours 3",
    ]));
}

#[test]
fn every_notation_of_a_solution_is_judged_optimal() {
    for puzzle in [
        WATER,
        "--rules ball ABCA;BCAB;CABC;;",
        "--rules water 1212/2121//",
        "--rules hanoi 2,2,1,1// //2,2,1,1",
        "--height 3 7,30,7/9,12/ sorted",
    ] {
        let notations = [
            "recipe", "sentence", "pairs", "triples", "numbers", "pegs", "pour", "tubes",
        ];
        let is_level = puzzle.contains("ball") || puzzle.contains("water");
        for notation in &notations[..if is_level { 8 } else { 6 }] {
            let answer = disc(&format!("solve {puzzle} --notation {notation}")).out;
            let run = disc_with(&format!("check {puzzle} --strict"), &answer);
            assert_eq!(run.status, 0, "{puzzle} {answer} {}{}", run.out, run.err);
        }
        let moves = disc(&format!("solve {puzzle} --json")).json()["moves"].clone();
        assert_eq!(
            disc_with(&format!("check {puzzle} --json --moves"), moves.to_string()).json()["moves"],
            moves
        );
    }
}

#[test]
fn answers_in_the_words_of_the_game() {
    for (answer, verdict, reason) in [
        ("1 -> 3\n2 -> 1\n2 -> 3", "optimal", None),
        ("[(0, 2), (1, 0), (1, 2)]", "optimal", None),
        ("1 -> 3 (2)\n2 -> 1 x2\n2 -> 3 (1)", "optimal", None),
        ("(1) 1 -> 3 (2) 2 -> 1 (3) 2 -> 3", "optimal", None),
        ("B1 → B3 (2 blue), B2 → B1 (×2), B2 → B3", "optimal", None),
        (
            "Move the top 2 blue layers from tube 1 to tube 3\nPour 2 from 2 to 1\nPour 1 from 2 to 3",
            "optimal",
            None,
        ),
        (
            "1. Pour Tube 1 into Tube 3\n2. Pour Tube 2 into Tube 1\n3. Pour Tube 2 into Tube 3",
            "optimal",
            None,
        ),
        (
            "Pour 2 blue from bottle 1 to bottle 3\nPour 2 units of red from bottle 2 to bottle 1\nPour 1 blue unit from bottle 2 to bottle 3",
            "optimal",
            None,
        ),
        (
            "Move the blue water from tube A to tube C.\nMove red from B to A.\nMove blue from B to C.",
            "optimal",
            None,
        ),
        (
            "red/blue,red,red/blue,blue\nred,red,red/blue/blue,blue\nred,red,red//blue,blue,blue",
            "optimal",
            None,
        ),
        (
            "red,blue,blue/blue,red,red/\nred,blue/blue,red,red/blue",
            "illegal",
            Some("not_one_move"),
        ),
        ("1 -> 3\n2 -> 3", "illegal", Some("other_kind")),
        (
            "Pour red from tube 1 to tube 3",
            "illegal",
            Some("not_on_top"),
        ),
        (
            "1 -> 3\n2 -> 1\nblue -> L",
            "illegal",
            Some("ambiguous_disc"),
        ),
        ("1 -> 3", "unfinished", None),
    ] {
        let reply = disc_with(&format!("check {WATER} --json"), answer).json();
        assert_eq!(
            (
                reply["verdict"].as_str(),
                reply["first_illegal"]["reason"].as_str()
            ),
            (Some(verdict), reason),
            "{answer}"
        );
    }
    let reply = disc_with(&format!("check {WATER} grouped --json"), "1->3\n2->1\n1->2").json();
    assert_eq!(
        (&reply["legal_moves"], &reply["position"]),
        (
            &json!(2),
            &json!([["red", "red", "red"], ["blue"], ["blue", "blue"]])
        )
    );
    assert_eq!(
        disc_with("check --rules ball AB;BA;;", "A->C\nB->A\nB->C").status,
        0
    );
}

#[test]
fn a_move_carries_one_ball() {
    for (last, verdict) in [
        ("Move 1 ball from tube 2 to tube 3", "optimal"),
        ("Move from tube 2 to tube 3 (1 ball)", "optimal"),
        ("Move 2 balls from tube 2 to tube 3", "unreadable"),
        ("Move from tube 2 to tube 3 (x2)", "unreadable"),
        ("Move from tube 2 to tube 3 twice", "unreadable"),
    ] {
        let answer = format!("Move from tube 1 to tube 3\nMove from tube 2 to tube 1\n{last}");
        let reply = disc_with("check --rules ball red,blue/blue,red/ --json", answer).json();
        assert_eq!(reply["verdict"], verdict, "{last}");
    }
}

#[test]
fn a_pour_has_its_count() {
    let counts = |moves: &Value| {
        moves
            .as_array()
            .unwrap()
            .iter()
            .map(|step| step["count"].clone())
            .collect::<Value>()
    };
    assert_eq!(
        counts(&disc(&format!("solve {WATER} --json")).json()["moves"]),
        json!([2, 2, 1])
    );
    assert_eq!(
        counts(&disc(&format!("describe {WATER} --json")).json()["best_first_moves"]),
        json!([2, 2])
    );
    assert_eq!(
        counts(&disc("solve --rules ball AB;BA; --json").json()["moves"]),
        json!([null, null, null])
    );
}

#[test]
fn a_level_comes_from_a_file_or_from_rows() {
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<u8> = "\u{feff}🟦🟦🟥\r\n🟥🟥🟦\r\n\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    std::fs::write(folder.path().join("level"), utf16).unwrap();
    std::fs::write(folder.path().join("answer"), "1 3\n2 1\n2 3").unwrap();
    let checked = run(
        command("check --rules water --top-first level answer").current_dir(&folder),
        b"",
    );
    assert_eq!(
        (checked.out.as_str(), checked.err.contains("3 stacks")),
        ("optimal: 3 moves\n", true)
    );

    let rows = "id,rules,height,top_first,start\na,water,,,ABB;BAA;\nb,ball,,,ABB;BAA;\nc,water,4,yes,AAB;AB\nd,,,,ABB;BAA;\n";
    let lengths: Value = disc_with("solve --batch -", rows)
        .rows()
        .iter()
        .map(|row| row["length"].clone())
        .collect();
    assert_eq!(lengths, json!([3, 5, null, null]));
    assert!(
        disc_with("solve --batch - --rules ball --csv", "start\nAB;BA;\n")
            .out
            .contains("L->R M->L")
    );
}

#[test]
fn generated_levels_are_distinct_and_have_their_minima() {
    let make = |options: &str| {
        disc(&format!("generate --rules ball --colours 4 --height 3 --empty 1 --moves 6-12 --count 6 --seed 5 {options}")).out
    };
    let set = make("");
    assert_eq!(set, make("--threads 1"));
    for format in ["--up-to-renaming", "--up-to-renaming --csv"] {
        assert_eq!(disc_with("audit -", make(format)).out, "42 rows: 42 ok\n");
    }
    let minima = |set: &str| {
        disc_with("solve --batch - --method bfs --count", set)
            .rows()
            .iter()
            .map(|row| row["length"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        minima(&set),
        (6..=12)
            .flat_map(|minimum| [minimum; 6])
            .collect::<Vec<_>>()
    );
    let shards = make("--shard 1/2 --up-to-renaming") + &make("--shard 2/2 --up-to-renaming");
    assert_eq!(disc_with("audit -", shards).out, "42 rows: 42 ok\n");
    let others = disc_with("generate --rules ball --colours 4 --height 3 --empty 1 --moves 6-12 --count 6 --seed 5 --exclude -", &set).out;
    assert!(others.lines().count() == 42 && others.lines().all(|line| !set.contains(line)));
    let twins = disc_with(
        "audit - --rules ball --json",
        "start\nAB;BA;\n;yx;xy\nAB;AB;\n",
    )
    .rows();
    assert_eq!(
        twins
            .iter()
            .map(|row| row["status"].clone())
            .collect::<Value>(),
        json!(["ok", "duplicate", "ok"])
    );
}

#[test]
fn a_limit_still_says_that_a_level_can_be_solved() {
    let level = std::fs::read_to_string(workspace().join("tests/data/hard-level.txt")).unwrap();
    for (options, status, word) in [
        ("--memory-limit 20M", 3, "gave_up"),
        ("--any-length", 0, "solved"),
    ] {
        let solved = disc(&format!(
            "solve --rules ball tests/data/hard-level.txt --json {options}"
        ));
        let reply = solved.json();
        assert_eq!(
            (solved.status, &reply["status"], &reply["optimal"]),
            (status, &json!(word), &json!(false))
        );
        assert!(
            reply["lower_bound"].as_u64() < reply["length"].as_u64()
                && (status == 0 || reply["solvable"] == true)
        );
        let row = json!({"rules": "ball", "start": level, "answer": reply["moves"], "any_length": true, "time_limit": 0});
        assert_eq!(
            disc_with("check --batch -", row.to_string()).json()["accepted"],
            true
        );
    }
}

#[test]
fn heights_that_were_not_given_are_pointed_out() {
    for (arguments, words) in [
        (
            "solve --rules water RRB/BBR/RB/",
            "if a tube holds 4, give that height",
        ),
        ("solve 1,2,3/4,5/6,7 sorted", "the stacks hold 3, 2 and 3"),
    ] {
        let run = disc(arguments);
        assert!(run.err.contains(words), "{arguments}: {}", run.err);
    }
    assert_eq!(disc("solve --height 4 1,2,3/4,5/6,7 sorted").err, "");
}
