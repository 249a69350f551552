//! A full disk, a closed pipe, signals, files that are in the way, and input past the limits.

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{PermissionsExt, symlink};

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
        // The answer is wrong, and the set has a fault.
        let status = i32::from(arguments.starts_with("check") || arguments.starts_with("audit"));
        assert_eq!((run.status, run.err.as_str()), (status, ""), "{arguments}");
    }
}

#[test]
fn input_past_a_limit_is_refused_in_little_memory() {
    let too_much = [
        "hanoi 70000",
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

#[test]
fn a_closed_pipe_does_not_hide_a_fault() {
    for (arguments, input) in [
        ("audit -", "discs,minimum\n2,4\n2,3\n"),
        ("check --hanoi 2", "A to B"),
        ("check --batch -", "discs,answer\n2,A to B\n"),
        ("solve 12345600 21345600", ""),
        ("audit - --json", "discs,minimum\n2,3\n3,9\n"),
    ] {
        // The last is cut short before its fault is found.
        let status = if arguments.ends_with("--json") { 3 } else { 1 };
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            run(command(arguments).stdout(writer), input.as_bytes()).status,
            status,
            "{arguments}"
        );
    }
}

fn shell(folder: &Path, script: &str) -> Run {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_disc")])
        .current_dir(folder);
    run(
        shell
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped()),
        b"",
    )
}

#[test]
fn a_file_that_is_a_stream_is_added_to() {
    let folder = tempfile::tempdir().unwrap();
    for (script, then) in [
        ("show 15040230 --svg /dev/stdout >> log", "<svg"),
        ("show 15040230 --svg /dev/stderr 2>> log", "<svg"),
        ("show 15040230 --svg log >> log", "<svg"),
        ("space --discs 2 --dot /dev/stdout >> log", "graph"),
    ] {
        let log = shell(
            folder.path(),
            &format!("echo keep > log; \"$0\" {script}; cat log"),
        )
        .out;
        assert!(
            log.starts_with("keep\n") && log.contains(then),
            "{script}: {log}"
        );
    }
}

#[test]
fn a_file_keeps_its_mode_and_its_links() {
    for arguments in [
        "show 15040230 --svg",
        "space --discs 2 --dot",
        "table build --discs 2 -o",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let write = |name: &str| {
            run(
                command(&format!("{arguments} {name}")).current_dir(&folder),
                b"",
            )
            .status
        };
        for (name, mode) in [("private", 0o600), ("locked", 0o444)] {
            fs::write(path(name), "old").unwrap();
            fs::set_permissions(path(name), Permissions::from_mode(mode)).unwrap();
        }
        symlink("target", path("link")).unwrap();
        assert_eq!(
            ["private", "locked", "link"].map(write),
            [0, 2, 0],
            "{arguments}"
        );
        assert_eq!(
            path("private").metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
        assert_eq!(fs::read(path("locked")).unwrap(), b"old");
        assert!(path("link").is_symlink());
        assert_eq!(
            fs::read(path("target")).unwrap(),
            fs::read(path("private")).unwrap()
        );
        assert_eq!(folder.path().read_dir().unwrap().count(), 4);
    }
}

#[test]
fn a_picture_is_not_saved_under_another_formats_name() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [
        "show 15040230 --svg p.png",
        "hanoi 2 --svg p.PDF",
        "space --discs 2 --dot p.jpg",
    ] {
        assert_eq!(
            run(command(arguments).current_dir(&folder), b"").status,
            2,
            "{arguments}"
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn ctrl_c_ends_a_batch_that_waits_unless_it_is_ignored() {
    for (signals, status) in [("--default-signal=INT", 3), ("--ignore-signal=INT", 0)] {
        let mut child = Command::new("env")
            .args([signals, env!("CARGO_BIN_EXE_disc"), "solve", "--batch", "-"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut stdin, mut replies) = (
            child.stdin.take().unwrap(),
            BufReader::new(child.stdout.take().unwrap()).lines(),
        );
        writeln!(stdin, r#"{{"discs":1}}"#).unwrap();
        assert!(replies.next().is_some());
        assert_eq!(
            shell(Path::new("."), &format!("kill -INT {}", child.id())).status,
            0
        );
        if status == 0 {
            writeln!(stdin, r#"{{"discs":2}}"#).unwrap();
            assert!(replies.next().is_some());
            drop(stdin);
        }
        assert_eq!(finish(child).status.code(), Some(status));
    }
}

#[test]
fn a_failed_write_leaves_both_names_of_a_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first.svg", "second.svg"].map(|name| folder.path().join(name));
    fs::write(&first, "old").unwrap();
    fs::hard_link(&first, &second).unwrap();
    let draw = |before: &str| {
        let script = format!("{before} exec \"$0\" hanoi 4 --count --svg first.svg");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_disc")])
            .current_dir(&folder);
        shell.output().unwrap().status.code()
    };
    assert_eq!(draw("trap '' XFSZ; ulimit -f 1;"), Some(2));
    assert_eq!(fs::read_to_string(&second).unwrap(), "old");
    assert_eq!(draw(""), Some(0));
    assert_eq!(
        fs::read_to_string(&second).unwrap(),
        disc("hanoi 4 --svg -").out
    );
}
