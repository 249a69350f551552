use std::fs;
use std::io::Cursor;
use std::ops::ControlFlow;

use disc_api::{Columns, Engine, Rows, Spec, Table, Task, reply};

use crate::*;

#[test]
fn a_table_from_building_to_damage() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let step = |arguments: &str| {
        show(
            arguments,
            &run(command(arguments).current_dir(&folder), b""),
        )
    };
    let mut shown = step("table build --board 4,4,4 --discs 8 -o t.dtab");
    let bytes = fs::read(path("t.dtab")).unwrap();
    let changed =
        |place: usize| [&bytes[..place], &[bytes[place] + 1], &bytes[place + 1..]].concat();
    fs::write(path("cut.dtab"), &bytes[..1000]).unwrap();
    fs::write(path("altered.dtab"), changed(1_000_000)).unwrap();
    fs::write(path("newer.dtab"), changed(8)).unwrap();
    fs::write(path("foreign.dtab"), "start,goal\n").unwrap();
    for arguments in [
        "table info t.dtab --json",
        "table verify t.dtab",
        "solve --table t.dtab 1234/5678/0 8765/0/4321 --count --json",
        "solve --table t.dtab 1234/567/0 765/0/4321",
        "solve --table t.dtab --links row 1234/5678/0 8765/0/4321",
        "solve --table cut.dtab 1234/5678/0 8765/0/4321",
        "solve --table altered.dtab 1234/5678/0 8765/0/4321",
        "table info newer.dtab",
        "table verify foreign.dtab",
        "table build --board 6,6,6 --discs 11 -o t.dtab",
        "table build --pegs 3 --discs 40 -o t.dtab",
        "table build --rules hanoi --discs 4 -o t.dtab",
        "table build --board 5,5,5 --discs 9 --time-limit 0 -o t.dtab",
        "table build --discs 3 -o nowhere/t.dtab",
        "table build --discs 3 -o .",
        "table build --pegs 3 --links cycle --discs 2 -o cycle.dtab",
        "solve --table cycle.dtab 1/2/ 2/1/",
    ] {
        shown += &step(arguments);
    }
    insta::assert_snapshot!(shown);
    assert!(fs::read(path("t.dtab")).unwrap() == bytes);
    assert_eq!(folder.path().read_dir().unwrap().count(), 6);
}

/// A table with one false entry stands in for a faulty solver.
#[test]
fn a_solution_that_refutes_the_solver_is_an_error_and_never_a_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let step = |arguments: &str, input: &str| {
        run(command(arguments).current_dir(&folder), input.as_bytes())
    };
    let board = "--board london --discs 3";
    step(&format!("table build {board} -o t.dtab"), "");
    let all = format!("generate {board} --moves 1-8 --all --up-to-renaming --prompt triples");
    let (rows, path) = (step(&all, "").out, folder.path().join("t.dtab"));
    let true_table = fs::read(&path).unwrap();
    let mut reports = [0; 4];
    for entry in (96..true_table.len()).step_by(11) {
        for (kind, value) in [true_table[entry] + 1, 255].into_iter().enumerate() {
            let mut bytes = true_table.clone();
            bytes[entry] = value;
            let entries = crc32fast::hash(&bytes[96..]);
            bytes[88..92].copy_from_slice(&entries.to_le_bytes());
            let header = crc32fast::hash(&bytes[..92]);
            bytes[92..96].copy_from_slice(&header.to_le_bytes());
            fs::write(&path, bytes).unwrap();
            let engine = Engine::new().with_table(Table::open(&path).unwrap());
            let columns = Columns::new().with_field("answer", "solution").unwrap();
            for (job, task) in [Task::Check, Task::Audit].into_iter().enumerate() {
                let rows = Rows::new(Cursor::new(rows.clone()), &columns).unwrap();
                let inspect = |row: reply::Row| {
                    let text = disc_api::to_json(&row);
                    assert!(
                        ["optimal", "ok", "error"].contains(&row.reply.word()),
                        "{text}"
                    );
                    reports[2 * job + kind] += u32::from(text.contains("please report"));
                    ControlFlow::Continue(())
                };
                engine.batch(task, &Spec::new(), rows, inspect).unwrap();
            }
        }
    }
    assert!(!reports.contains(&0), "{reports:?}");
}
