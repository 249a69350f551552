//! Runs every suite, and says what it left out.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::{self, cargo, finish, works};
use crate::python::{self, Environment};
use crate::releases::{self, MANUAL, RELEASES};
use crate::web;

/// The bindings are tested from their own languages.
const RUST_TESTS: &str = "test --workspace --exclude disc-py --exclude disc-web --all-features";

const PYTEST: &str = "python -m pytest --quiet -p no:cacheprovider";

#[derive(clap::Args)]
pub struct Args {
    /// Also test the limits of time and memory, and fail if anything is skipped for lack of a tool
    #[arg(long)]
    no_skip: bool,
}

/// The command's tests, with these arguments for the test harness.
fn cli_tests(arguments: &str) -> Command {
    cargo(&format!("{RUST_TESTS} --test cli -- {arguments}"))
}

/// One of the command's tests that `cargo test` leaves out.
fn ignored(test: &str) -> Command {
    cli_tests(&format!("--ignored --exact {test}"))
}

/// Runs a test of the manual on each of these folders' manuals.
fn on_manuals(folders: &[PathBuf], mut test: Command) -> Result<()> {
    for folder in folders {
        finish(test.env(MANUAL, folder))?;
    }
    Ok(())
}

pub fn run(args: &Args) -> Result<()> {
    let mut skipped = Vec::new();
    finish(&mut cargo(RUST_TESTS))?;

    let mut released = Vec::new();
    for release in RELEASES {
        match releases::unpack(release)? {
            Some(folder) => released.push(folder),
            None => skipped.push(format!("the manual of {release}: it needs the git history")),
        }
    }
    on_manuals(&released, cli_tests("docs::the_manual_shows_real_output"))?;
    // The tests of the other crates are left out only by their names, so that nothing is built anew.
    on_manuals(&released, cargo(&format!("{RUST_TESTS} --doc -- Manual")))?;

    if cfg!(target_os = "linux") && args.no_skip {
        finish(ignored("limits::limits_hold").env("DISC_BINARY", process::release_binary()?))?;
    } else {
        skipped.push(
            "the limits of time and memory: they need --no-skip, on a quiet machine with Linux"
                .to_owned(),
        );
    }
    if works(Command::new("Rscript").args(["-e", "library(jsonlite)"])) {
        let all = [&released[..], &[crate::workspace().to_owned()]].concat();
        on_manuals(&all, ignored("docs::the_manuals_r_runs"))?;
    } else {
        skipped.push("the manual's R: it needs Rscript, with jsonlite".to_owned());
    }
    if works(Command::new("cadical").arg("--version")) {
        finish(&mut cargo(&format!(
            "{RUST_TESTS} --bin xtask -- --ignored"
        )))?;
    } else {
        skipped.push("the formula that confirms bays: it needs cadical".to_owned());
    }

    // The first release had neither package.
    released.retain(|folder| folder.join("crates/disc-py").exists());
    match Environment::of("tests")? {
        Some(python) => {
            finish(ignored("blocks::a_real_planner_agrees").env("PATH", python.path()))?;
            skipped.extend(pytest(&python)?);
            let of_manual = "-k manual tests/test_docs.py";
            on_manuals(&released, python.command(&format!("{PYTEST} {of_manual}")))?;
        }
        None => skipped.push(format!(
            "the Python package, and PDDL with a real planner: they need {}",
            python::NEEDED
        )),
    }
    if web::has_node() {
        skipped.extend(javascript()?);
        let mut of_manual = web::npm("run --silent test:manual");
        of_manual.env("TARGET", process::target_folder()?);
        on_manuals(&released, of_manual)?;
    } else {
        skipped.push(format!(
            "the npm package and the site: they need {}",
            web::NEEDED
        ));
    }
    skipped.iter().for_each(|what| println!("skipped {what}"));
    ensure!(
        skipped.is_empty() || !args.no_skip,
        "some tests were skipped"
    );
    println!(
        "{} passed",
        if skipped.is_empty() {
            "every suite"
        } else {
            "the rest"
        }
    );
    Ok(())
}

/// Returns what it skipped.
fn javascript() -> Result<Option<String>> {
    web::build()?;
    let target = process::target_folder()?;
    finish(web::npm("run --silent test:package").env("TARGET", &target))?;
    let browsers = std::env::var("CHROMIUM")
        .into_iter()
        .chain(["chromium", "chromium-browser", "google-chrome"].map(String::from));
    let folders: Vec<_> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let Some(browser) = browsers
        .flat_map(|name| folders.iter().map(move |folder| folder.join(&name)))
        .find(|path| path.is_file())
    else {
        return Ok(Some(
            "the site: it needs Chromium on the PATH, or its path in CHROMIUM".to_owned(),
        ));
    };
    finish(
        web::npm("run --silent test:site")
            .env("TARGET", target)
            .env("CHROMIUM", browser),
    )
    .map(|()| None)
}

/// Returns what it skipped.
fn pytest(python: &Environment) -> Result<Vec<String>> {
    python.install_package("dev")?;
    let report = tempfile::NamedTempFile::new()?;
    finish(
        python
            .command(&format!("{PYTEST} --junit-xml"))
            .arg(report.path()),
    )?;
    let report = std::fs::read_to_string(report)?;
    let report = roxmltree::Document::parse(&report)?;
    let skips = report
        .descendants()
        .filter(|node| node.has_tag_name("skipped"));
    Ok(skips
        .map(|skip| {
            format!(
                "a test in Python: {}",
                skip.attribute("message").unwrap_or_default()
            )
        })
        .collect())
}
