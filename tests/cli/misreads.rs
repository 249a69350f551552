//! Input that is easy to take for another puzzle: it is read as it was meant, or refused.

use std::fs;

use serde_json::json;

use crate::*;

fn solve(options: &str, text: impl AsRef<[u8]>) -> Run {
    disc_with(&format!("solve - {options} --json"), text)
}

fn assert_refused(run: &Run, cause: &str) {
    assert!(
        run.status == 2 && run.err.contains(cause),
        "{cause}: {}{}",
        run.out,
        run.err
    );
}

#[test]
fn a_level_whose_colours_do_not_fill_tubes_is_refused_and_shown() {
    for (options, text, shown) in [
        ("", "4\nRGGR\nGRRG\n-\n", "4/R,G,G,R/G,R,R,G/0"),
        ("--height 4", "4\nRGGR\nGRRG\n-\n", "4/R,G,G,R/G,R,R,G/0"),
        (
            "--height 3",
            "4 3\nred blue red\nblue red blue\n",
            "4,3/red,blue,red/blue,red,blue",
        ),
        (
            "",
            "height=3\nred blue red\nblue red blue\n-\n",
            "height=3/red",
        ),
        ("", "red blue red done\nblue red blue\n-\n", "red,done/blue"),
        ("", "RGRGR;GRG;;", "R,G,R,G,R/G,R,G/0/0"),
        ("", "g,p,g;p,g,p;e,e,e", "\"e\" stands for"),
        (
            "--uneven",
            "GREEN, PINK, GREEN\nPINK, GREEN, PINK\nAIR, AIR, AIR\n",
            "\"AIR\" stands for",
        ),
        ("", r#"[["g","p"],["p","g"],["x","x"]]"#, "\"x\" stands for"),
        ("", "RGRG;GRGR", "no cell is free"),
        ("", "# red green\n# green red\n-\n-\n", "no discs"),
        ("--uneven", "R?RG;GRG;;", "each colour fill a tube"),
    ] {
        let run = solve(&format!("--rules water {options}"), text);
        assert_refused(&run, shown);
        assert!(
            run.err.contains("was read as")
                && !run.err.contains("--uneven")
                && !run.err.contains("give th"),
            "{}",
            run.err
        );
    }
}

#[test]
fn an_uneven_level_needs_a_word_or_json() {
    for (options, text, notes) in [
        ("--uneven --height 3", "AAB;BA;", json!(null)),
        (
            "--uneven",
            "AAB;BA;",
            json!(["no height is given, so a tube holds 3, but there are 2 of B"]),
        ),
        (
            "--height 3",
            r#"[["A","A","B"],["B","A"],[]]"#,
            json!(["a tube holds 3, but there are 2 of B"]),
        ),
        ("", "d2_ball_3.3.3_A.A.B-B.A-0_grouped", json!(null)),
    ] {
        let reply = solve(&format!("--rules ball {options}"), text).json();
        assert_eq!(
            (&reply["length"], &reply["notes"]),
            (&json!(3), &notes),
            "{text}"
        );
    }
    let rows = disc_with(
        "solve --batch - --rules ball --height 3",
        "start,uneven\nAAB;BA;,yes\nAAB;BA;,no\n",
    )
    .rows();
    assert_eq!(
        (&rows[0]["length"], &rows[1]["status"]),
        (&json!(3), &json!("error"))
    );
}

#[test]
fn other_forms_of_a_level() {
    let length = |text: &str| solve("--rules water", text).json()["length"].clone();
    assert_eq!(
        length("#f00 #00f #f00 #00f\n#00f #f00 #00f #f00\n-\n-\n"),
        7
    );
    assert_eq!(length("#add a comment\nABAB\nBABA\n-\n-\n"), 7);
    let tubes = |last: &str| {
        format!(
            r#"{{"level":1,"tubes":[{{"id":0,"balls":["g","p","g"],"capacity":3}},{{"id":1,"balls":["p","g","p"],"capacity":3}},{{"balls":[],{last}}}]}}"#
        )
    };
    assert_eq!(length(&tubes(r#""capacity":3"#)), 5);
    let small = solve("--rules water", tubes(r#""capacity":1"#)).json();
    assert_eq!(
        small,
        solve("--rules water --board 3,3,1", "gpg;pgp;").json()
    );
    assert_refused(
        &solve("--rules water", tubes(r#""capacity":3,"locked":true"#)),
        "\"locked\"",
    );
    assert_refused(
        &solve("--rules water", tubes(r#""id":2"#)),
        "every tube states",
    );
}

#[test]
fn notes_travel_with_every_reply() {
    let (level, note) = (
        "red,red,green,red/?,green,green,green/",
        "by the counts, ? can only be red",
    );
    for command in ["solve", "describe", "prompt", "check"] {
        let reply = disc(&format!("{command} --rules water {level} --json")).json();
        assert_eq!(reply["notes"], json!([note]), "{command}");
    }
    assert_eq!(
        disc(&format!("solve --rules water {level} --count")).out,
        "4\n"
    );
    let row = json!({"rules": "water", "start": level, "answer": "1 3"}).to_string();
    for command in [
        "solve --batch -",
        "check --batch -",
        "describe --batch -",
        "audit - --json",
    ] {
        assert_eq!(
            disc_with(command, &row).json()["notes"],
            json!([note]),
            "{command}"
        );
        assert!(
            disc_with(
                &format!("{} --csv", command.trim_end_matches(" --json")),
                &row
            )
            .out
            .contains(note),
            "{command}"
        );
    }
    assert!(
        solve("--rules ball", "AB\nBA\n\n").json()["notes"][0]
            .as_str()
            .unwrap()
            .contains("3 stacks")
    );
    assert!(
        solve("--rules ball", "AB;BA;")
            .json()
            .get("notes")
            .is_none()
    );
}

#[test]
fn a_hidden_level_gives_the_moves_to_its_next_reveal() {
    let run = solve("--rules water", "??AB;?CBA;?CAB;;");
    let reply = run.json();
    assert_eq!(
        (run.status, &reply["status"], reply.get("optimal")),
        (3, &json!("hidden"), None)
    );
    assert!(
        !reply["moves"].as_array().unwrap().is_empty()
            && reply["reason"]
                .as_str()
                .unwrap()
                .contains("see the top of tube")
    );
    let text = disc("solve --rules water ??AB;?CBA;?CAB;;").out;
    assert!(
        text.starts_with("Disc ") && !text.contains("needed"),
        "{text}"
    );
    assert_eq!(
        solve("--rules water", "AB?;BA?;").json()["moves"],
        json!([])
    );
    assert_eq!(
        solve("--rules water --board 4,4,1", "?ABA;?BAB;").json()["status"],
        "unreachable"
    );
    for command in ["check", "describe", "prompt", "solve --all"] {
        assert_refused(
            &disc(&format!("{command} --rules water ?AB;?BA;")),
            "do not settle",
        );
    }
    assert_eq!(disc("show --rules water ?AB;?BA;").status, 0);
}

#[test]
fn a_colour_after_a_move_is_checked() {
    for (first, verdict) in [
        ("(blue)", "optimal"),
        ("(2 blue)", "optimal"),
        ("(now red is free)", "optimal"),
        ("(red)", "illegal"),
        ("(green)", "unreadable"),
    ] {
        for arrow in [" -> ", " "] {
            let answer = format!("1{arrow}3 {first}\n2{arrow}1\n2{arrow}3");
            let reply = disc_with(
                "check --rules water red,blue,blue/blue,red,red/ --json",
                &answer,
            )
            .json();
            assert_eq!(reply["verdict"], verdict, "{answer}");
        }
    }
}

#[test]
fn thinking_without_its_opening_mark_earns_nothing() {
    let draft = "Let me try.\n<answer>A to C</answer>\nBut wait";
    for (options, reply, reward) in [
        ("--open-thinking", draft.to_owned(), 0.0),
        ("--open-thinking", format!("{draft}</think>A to C"), 1.0),
        ("", format!("analysis{draft}"), 0.0),
        ("", format!("analysis{draft} assistantfinalA to C"), 1.0),
        ("", format!("thought\n{draft}"), 0.0),
        ("", "analysis: one move.\nA to C".to_owned(), 1.0),
        ("", "<answer>[[],[],[1]]</answer>".to_owned(), 0.0),
        ("", "[[1],[],[]]\n[[],[],[1]]".to_owned(), 1.0),
    ] {
        assert_eq!(
            disc_with(&format!("check --hanoi 1 --json {options}"), &reply).json()["reward"],
            reward,
            "{reply}"
        );
    }
}

#[test]
fn a_zero_in_a_bay_is_never_dropped_in_silence() {
    for bay in ["[[1,0],[2,3],[3,0]]", "1,0/2,3/3", "[[0],[2,3],[]]"] {
        assert_refused(
            &disc(&format!("solve --height 2 {bay} sorted")),
            "0 may be a priority",
        );
    }
    assert_eq!(
        disc("solve --height 2 1,00/2,3/3,00 sorted").out,
        "unreachable\n"
    );
    for bay in ["1,2/3/0", "[[1,2],[3,0],[0,0]]"] {
        assert_eq!(
            disc(&format!("solve --height 2 {bay} sorted --count")).out,
            "1\n"
        );
    }
}

#[test]
fn the_side_at_fault_is_blamed() {
    assert_refused(&disc("solve --height 3 1,1/2/ //"), "in the goal");
    assert_refused(&disc("solve --height 3 1,1/2/ 1,2,3//"), "in the start");
}

#[test]
fn berg_and_byrds_numbers_are_positions() {
    for tens in 1..=6 {
        for (start, goal) in (1..=6).map(|units| (10 * tens + units, 10 * units + tens)) {
            for board in ["london", "1,2,3 --top-first"] {
                let reply = disc(&format!("describe --board {board} {start} {goal} --json")).json();
                assert_eq!(
                    (&reply["start_number"], &reply["goal_number"]),
                    (&json!(start), &json!(goal))
                );
            }
        }
    }
    assert_eq!(
        disc_with("solve --batch - --board london", "start,goal\n53,14\n").json()["length"],
        4
    );
    assert_eq!(
        disc_with("solve --batch -", "item,puzzle\n1,shallice-5\n").json()["length"],
        4
    );
}

#[test]
fn levels_are_distinct_up_to_renaming() {
    let rows =
        disc("generate --rules water --colours 3 --moves 6 --count 40 --seed 1 --up-to-renaming")
            .rows();
    let mut seen = std::collections::HashSet::new();
    for row in &rows {
        let tubes: Vec<Vec<String>> = serde_json::from_value(row["start"].clone()).unwrap();
        let mut names = tubes.concat();
        names.sort();
        names.dedup();
        let renamed = |order: [usize; 3]| {
            let number = |name: &String| order[names.binary_search(name).unwrap()];
            let mut tubes: Vec<Vec<usize>> = tubes
                .iter()
                .map(|tube| tube.iter().map(number).collect())
                .collect();
            tubes.sort();
            tubes
        };
        let least = [
            [0, 1, 2],
            [0, 2, 1],
            [1, 0, 2],
            [1, 2, 0],
            [2, 0, 1],
            [2, 1, 0],
        ]
        .map(renamed)
        .into_iter()
        .min();
        assert!(seen.insert(least), "{row}");
    }
    assert_eq!(rows.len(), 40);
}

#[test]
fn a_file_that_is_not_text_is_named() {
    let workbook = fs::read(workspace().join("tests/data/rows.xlsx")).unwrap();
    let picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    for command in [
        "solve --rules ball -",
        "solve --bay -",
        "solve --pddl -",
        "check --hanoi 2",
    ] {
        assert_refused(&disc_with(command, picture), "a PNG picture, not text");
        assert_refused(&disc_with(command, &workbook), "a workbook");
    }
    assert_refused(&disc_with("solve --batch -", picture), "a PNG picture");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("results.xlsx"), workbook).unwrap();
    fs::write(folder.path().join("one.bay"), "3 3\n2 1 2\n1 3\n0\n").unwrap();
    let bays = run(
        command("solve --bay . --height 2").current_dir(&folder),
        b"",
    );
    assert_eq!((bays.status, &bays.json()["length"]), (0, &json!(1)));
    assert!(
        bays.err.contains("results.xlsx is passed over"),
        "{}",
        bays.err
    );
}

#[test]
fn an_output_never_replaces_an_input_or_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("set.csv", "id\nshallice-1\n"),
        ("level.txt", "AB;BA;"),
        ("start.txt", "21/3/0"),
        ("domain.pddl", "(define (domain mine))"),
    ];
    files
        .iter()
        .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    fs::hard_link(folder.path().join("level.txt"), folder.path().join("link")).unwrap();
    let here = |arguments: &str| run(command(arguments).current_dir(&folder), b"");
    for (arguments, cause) in [
        ("worksheet set.csv -o set.csv", "reads that file"),
        (
            "solve --rules ball level.txt --svg ./level.txt",
            "reads that file",
        ),
        ("show --rules ball level.txt --png link", "reads that file"),
        ("space --from start.txt --dot start.txt", "reads that file"),
        ("hanoi 2 --svg same.out --png ./same.out", "both name"),
        ("pddl --hanoi 2 -o .", "did not write it"),
    ] {
        assert_refused(&here(arguments), cause);
    }
    files.iter().for_each(|(name, text)| {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), *text)
    });
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len() + 1);
    for puzzle in [
        "--hanoi 2",
        "--rules blocks a/b a,b",
        "15040230 45000231",
        "--hanoi 3",
    ] {
        assert_eq!(here(&format!("pddl {puzzle} -o own")).status, 0, "{puzzle}");
    }
}

#[test]
fn pictures_keep_their_forms_and_items() {
    let names = |rows: &str| -> Vec<String> {
        let text = disc_with("show --batch -", format!("form,item,id\n{rows}")).out;
        text.lines()
            .filter_map(|line| Some(line.split_once(": shallice")?.0.to_owned()))
            .collect()
    };
    assert_eq!(
        names("B,2,shallice-1\nA,2,shallice-2\nB,1,shallice-3\n"),
        ["B-1", "B-2", "A-2"]
    );
    assert_refused(
        &disc_with(
            "show --batch -",
            "form,item,id\n1,1,shallice-1\n1,01,shallice-2\n",
        ),
        "also \"1-1\"",
    );
    assert_refused(
        &disc_with("show --batch -", "form,item,id\n../x,1,shallice-1\n"),
        "cannot name",
    );
}

#[test]
fn jspsychs_canvas_has_room_for_every_ball() {
    let height = |discs: u8| {
        disc(&format!(
            "generate --jspsych --pegs 3 --discs {discs} --moves 3 --seed 1"
        ))
        .json()[0]["canvas_height"]
            .clone()
    };
    assert_eq!(
        [height(4), height(5), height(6)],
        [json!(null), json!(465), json!(530)]
    );
}

#[test]
fn only_a_level_is_poured() {
    assert_refused(&disc("hanoi 2 --notation pour"), "not for these rules");
}
