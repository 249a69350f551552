//! Runs every `console` block of the manual, and compares what it prints.

use std::fs;

use crate::*;

#[test]
fn the_manual_shows_real_output() {
    let pages = fs::read_dir(workspace().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let binaries = Path::new(env!("CARGO_BIN_EXE_disc")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut examples = 0;
    for page in pages.chain([workspace().join("README.md")]) {
        let folder = tempfile::tempdir().unwrap();
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            let script = format!("exec 2>&1; {}", line.replace("cargo run -qr --", "disc"));
            let output = Command::new("sh")
                .args(["-c", &script])
                .env("PATH", &path)
                .env("LC_ALL", "C.UTF-8")
                .env_remove("CLICOLOR_FORCE")
                .current_dir(&folder)
                .output()
                .unwrap();
            assert_eq!(
                String::from_utf8_lossy(&output.stdout).trim_end(),
                expected,
                "{}: {line}",
                page.display()
            );
            examples += 1;
        }
    }
    assert!(examples > 0);
}
