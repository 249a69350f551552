//! Runs what the manual shows.

use std::fs;

use crate::*;

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let pages = fs::read_dir(workspace().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = pages
        .chain([workspace().join("README.md")])
        .filter(|path| path.extension().unwrap() == "md");
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn blocks<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    text.split("\n```")
        .filter_map(|piece| piece.strip_prefix(language))
        .filter(|block| block.starts_with('\n'))
        .collect()
}

fn with_disc_on_the_path(program: &str, folder: &Path) -> Command {
    let binaries = Path::new(env!("CARGO_BIN_EXE_disc")).parent().unwrap();
    let mut command = Command::new(program);
    command.env(
        "PATH",
        format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()),
    );
    command
        .env("LC_ALL", "C.UTF-8")
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder);
    command
}

#[test]
fn the_manual_shows_real_output() {
    let mut examples = 0;
    for (page, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        for example in blocks(&text, "console")
            .into_iter()
            .flat_map(|block| block.split("\n$ ").skip(1))
        {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            // `.ci/run` runs this one through cargo itself.
            let script = format!("exec 2>&1; {}", line.replace("cargo run -qr --", "disc"));
            let output = with_disc_on_the_path("sh", folder.path())
                .args(["-c", &script])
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

#[test]
#[ignore = "needs R with jsonlite; cargo xtask test runs it"]
fn the_manuals_r_runs() {
    let folder = tempfile::tempdir().unwrap();
    let manual: String = pages().map(|(_, text)| text).collect();
    let scripts = blocks(&manual, "r");
    assert!(!scripts.is_empty());
    for script in scripts {
        fs::write(folder.path().join("script"), script).unwrap();
        let output = with_disc_on_the_path("Rscript", folder.path())
            .arg("script")
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

#[test]
fn links_lead_to_files() {
    for (page, text) in pages() {
        let links = text
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            assert!(
                page.parent().unwrap().join(link).exists(),
                "{}: {link}",
                page.display()
            );
        }
    }
}
