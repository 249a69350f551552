//! A full disk, a closed pipe, and input past the limits in little memory.

use std::fs::File;

use crate::*;

const EVERY_COMMAND: [&str; 15] = [
    "solve 15040230 45000231",
    "solve --batch tests/frozen/rows.jsonl --csv",
    "check 15040230 45000231 tests/frozen/answer.txt",
    "hanoi 64",
    "hanoi 3 --show",
    "table info tests/frozen/v1.dtab",
    "space --discs 4",
    "space --discs 4 --dot -",
    "describe 15040230 45000231",
    "audit tests/frozen/rows.jsonl",
    "generate --board 4,4,4 --discs 8 --moves 18 --all",
    "generate --discs 5 --moves 8 --seed 1 --csv",
    "generate --discs 5 --moves 8 --seed 1 --jspsych",
    "show 15040230 --svg -",
    "completions zsh",
];

#[test]
fn a_full_disk_is_an_error() {
    for arguments in EVERY_COMMAND {
        let run = run(
            command(arguments).stdout(File::create("/dev/full").unwrap()),
            b"",
        );
        assert!(
            run.status == 2 && run.err.contains("cannot write"),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for arguments in EVERY_COMMAND {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = run(command(arguments).stdout(writer), b"");
        assert_eq!((run.status, run.err.as_str()), (0, ""), "{arguments}");
    }
}

#[test]
fn input_past_a_limit_is_refused_in_little_memory() {
    let too_much = [
        "hanoi 129",
        "hanoi 4000000000 --pegs 4",
        "hanoi 3 --pegs 4000000000",
        "hanoi 50000 --pegs 1000 --show",
        "check --hanoi 4000000000",
        "solve --board 4000000000,1 1/0 0/1",
        "solve d1_f4000000000_1-0_0-1",
        "table build --pegs 16 --discs 13 -o never.dtab",
        "table build --board 6,6,6 --discs 12 -o never.dtab",
        "space --pegs 1000 --discs 50000 --dot -",
        "space --rules hanoi --discs 4000000000 --from tower",
        "generate --pegs 3 --discs 4000000000 --moves 3",
        "generate --discs 5 --moves 1-4000000000",
        "show --rules hanoi --pegs 101 1////////////////////////////////////////////////////////////////////////////////////////////////////",
    ];
    for arguments in too_much {
        let script = format!("ulimit -v 400000; exec \"$0\" {arguments}");
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_disc")])
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains("error: "),
            "{arguments}: {message}"
        );
    }
}
