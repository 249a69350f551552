//! The options that bound a search, with Ctrl-C and the progress line.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use disc_solver::{Progress, Solver};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// What the process holds apart from the solver's data: code, stacks and buffers.
const PROGRAM_BYTES: u64 = 12 << 20;

/// Quick work shows no progress line.
const QUIET_FOR: Duration = Duration::from_millis(300);

static WATCHING: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// Give up after so many seconds; where rows are read, for each row
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
    /// Give up rather than hold more memory, such as 500M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_size)]
    pub memory_limit: u64,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl LimitOptions {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, NonZero::get),
            usize::from,
        )
    }

    /// The least `--memory-limit` that leaves the solver so many bytes.
    pub fn limit_for(bytes: u64) -> u64 {
        (bytes + PROGRAM_BYTES).min(2 * bytes)
    }

    /// A solver within these limits that Ctrl-C cancels, and that shows no progress.
    pub fn quiet_solver(&self) -> Solver {
        self.plain_solver().with_progress(|_| unless_interrupted())
    }

    /// A solver within these limits that leaves Ctrl-C alone.
    pub fn plain_solver(&self) -> Solver {
        let memory = self
            .memory_limit
            .saturating_sub(PROGRAM_BYTES)
            .max(self.memory_limit / 2);
        let solver = Solver::new()
            .with_memory_limit(memory)
            .with_threads(self.threads.map_or(0, usize::from));
        match self.time_limit {
            Some(limit) => solver.with_time_limit(limit),
            None => solver,
        }
    }

    /// Makes the time limit count from now, for all of a job's searches together.
    pub fn for_whole_job(&self, solver: Solver) -> Solver {
        match self.deadline() {
            Some(deadline) => solver.with_deadline(deadline),
            None => solver,
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.time_limit?)
    }

    /// Does some work with a solver that also shows its progress on a terminal.
    pub fn watch<T>(&self, work: impl FnOnce(Solver) -> T) -> T {
        let line = ProgressLine::new();
        let shown = line.clone();
        let solver = self.quiet_solver().with_progress(move |progress| {
            shown.show(|| describe(progress));
            unless_interrupted()
        });
        let result = catching_interrupts(|| work(solver));
        line.clear();
        result
    }
}

/// During `work`, a first Ctrl-C cancels the solver. Any other ends the process.
pub fn catching_interrupts<T>(work: impl FnOnce() -> T) -> T {
    WATCHING.store(true, Ordering::Relaxed);
    let result = work();
    WATCHING.store(false, Ordering::Relaxed);
    result
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

fn unless_interrupted() -> ControlFlow<()> {
    // Set only once a search has begun: until then Ctrl-C has nothing to save.
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without the handler, Ctrl-C still ends the process.
        let _ = ctrlc::set_handler(|| {
            if !WATCHING.load(Ordering::Relaxed) || INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
    });
    if is_interrupted() {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

/// One line on standard error, if that is a terminal.
#[derive(Clone)]
pub struct ProgressLine {
    bar: Option<ProgressBar>,
    began: Instant,
}

impl ProgressLine {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{elapsed} {wide_msg}").expect("the template is valid");
        let bar = io::stderr()
            .is_terminal()
            .then(|| ProgressBar::no_length().with_style(style));
        Self {
            bar,
            began: Instant::now(),
        }
    }

    /// As [`new`](Self::new), but not where results go to the terminal too and show the progress.
    pub fn beside_output() -> Self {
        let line = Self::new();
        Self {
            bar: line.bar.filter(|_| !io::stdout().is_terminal()),
            ..line
        }
    }

    pub fn show(&self, message: impl FnOnce() -> String) {
        if let Some(bar) = self
            .bar
            .as_ref()
            .filter(|_| self.began.elapsed() > QUIET_FOR)
        {
            bar.set_message(message());
        }
    }

    /// For work that does not report: shows a message and the time until the next one.
    pub fn keep_showing(&self, message: &'static str) {
        if let Some(bar) = self.bar.clone() {
            let _ = std::thread::Builder::new().spawn(move || {
                std::thread::sleep(QUIET_FOR);
                while !bar.is_finished() {
                    if bar.message().is_empty() {
                        bar.set_message(message);
                    }
                    bar.tick();
                    std::thread::sleep(QUIET_FOR);
                }
            });
        }
    }

    pub fn clear(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn describe(progress: Progress) -> String {
    let done = HumanCount(progress.done());
    match (progress.total(), progress.lower_bound()) {
        (Some(total), _) => format!(
            "{}% ({done} of {} positions)",
            100 * progress.done() / total.max(1),
            HumanCount(total)
        ),
        (None, Some(bound)) => format!("at least {bound} moves ({done} positions searched)"),
        (None, None) => format!("{done} positions"),
    }
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let duration = seconds.and_then(|seconds: f64| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".to_owned())
}

fn parse_size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(
        text.find(|c: char| c.is_ascii_alphabetic())
            .unwrap_or(text.len()),
    );
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|&known| unit.trim_end_matches('B').trim_end_matches('I') == known);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as u64)
        }
        _ => Err("expected a size, such as 500M or 2G".to_owned()),
    }
}
