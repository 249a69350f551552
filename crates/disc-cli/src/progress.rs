//! The line that shows how long work is going.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use disc_api::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// Quick work shows no progress line.
const QUIET_FOR: Duration = Duration::from_millis(300);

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

pub fn describe(progress: Progress) -> String {
    let done = HumanCount(progress.done());
    match (progress.total(), progress.lower_bound()) {
        (Some(total), _) => format!(
            "{}% ({done} of {} positions)",
            100 * progress.done() / total.max(1),
            HumanCount(total)
        ),
        (None, Some(bound)) => {
            let best = progress
                .upper_bound()
                .map(|best| format!(", at most {best}"))
                .unwrap_or_default();
            format!("at least {bound} moves{best} ({done} positions searched)")
        }
        (None, None) => format!("{done} positions"),
    }
}
