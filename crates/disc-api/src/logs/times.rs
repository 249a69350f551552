//! The times in a log's rows.

use serde_json::Value;

use crate::Row;
use crate::error::{Result, bail, ensure};

/// Over eleven days.
const MAX_MILLISECONDS: f64 = 1e9;

/// A row's times, in milliseconds.
pub(super) struct Times {
    /// From the trial's beginning to its first move, and to this row or its end.
    pub(super) first: Option<f64>,
    pub(super) now: Option<f64>,
    /// Since the row before.
    pub(super) own: Option<f64>,
}

impl Times {
    pub(super) fn of(row: &Row) -> Result<Self> {
        let time = |field: &str| {
            row.text(field)
                .map(|text| milliseconds(field, &text))
                .transpose()
                .map(Option::flatten)
        };
        Ok(if row.text("current_position").is_some() {
            Self {
                first: None,
                now: None,
                own: time("rt")?,
            }
        } else if row.text("startconf").is_some() {
            Self {
                first: time("firsttime")?.filter(|_| row.text("steps").as_deref() != Some("0")),
                now: time("time")?,
                own: None,
            }
        } else if row.has("trialtime") {
            Self {
                first: None,
                now: time("trialtime")?,
                own: None,
            }
        } else if row.has("moves") || row.has("answer") {
            let steps = row
                .text("moves")
                .and_then(|text| serde_json::from_str::<Vec<Value>>(&text).ok())
                .unwrap_or_default();
            let first = steps.first().and_then(|step| step.get("time")?.as_f64());
            Self {
                first: time("planning_ms")?.or(first),
                now: time("total_ms")?.or(time("rt")?),
                own: None,
            }
        } else {
            Self {
                first: None,
                now: time("time")?,
                own: time("rt")?,
            }
        })
    }
}

/// `None` for a negative time, by which logs mark a timeout.
fn milliseconds(field: &str, text: &str) -> Result<Option<f64>> {
    ensure!(
        text.rsplit_once(',')
            .is_none_or(|(whole, rest)| rest.len() != 3 || whole.len() > 3),
        "bad {field}: the comma in {text:?} may part thousands or decimals; save the times without one"
    );
    ensure!(
        text.split_once('.')
            .is_none_or(|(whole, rest)| rest.len() != 3 || whole.len() > 2),
        "bad {field}: {text:?} looks like seconds, or has a point between its thousands; times must be plain milliseconds"
    );
    match text.replace(',', ".").parse::<f64>() {
        Ok(time) if time > MAX_MILLISECONDS => bail!(
            "bad {field}: {text} is no time within a trial; it must count from the trial's beginning"
        ),
        Ok(time) if time.is_finite() => Ok(Some(time).filter(|&time| time >= 0.0)),
        _ => bail!("bad {field}: {text:?} is not a number of milliseconds"),
    }
}
