//! The times in a log's rows.

use serde_json::Value;

use super::formats::Format;
use disc_api::Row;

/// Over eleven days.
const MAX_MILLISECONDS: f64 = 1e9;

/// A row's times, in milliseconds.
#[derive(Default)]
pub(super) struct Times {
    /// From the trial's beginning to its first move, and to this row or its end.
    pub(super) first: Option<f64>,
    pub(super) now: Option<f64>,
    /// Since the row before.
    pub(super) own: Option<f64>,
    /// Whether any has no unit, so that it was taken for milliseconds.
    pub(super) are_bare: bool,
    pub(super) fault: Option<Fault>,
}

/// Why a cell gives no time.
pub(super) enum Fault {
    /// It holds none, as `n/a` does.
    Missing(String),
    /// It holds one, but which is not certain.
    Refused(String),
}

impl Times {
    /// `unit` is the milliseconds in the unit of a table's plain numbers, if that is given.
    pub(super) fn of(row: &Row, format: Format, unit: Option<f64>) -> Self {
        let mut times = Self::default();
        let mut time = |field: &str| {
            let is_in_ms = format.is_written_by_a_program()
                || (field.ends_with("_ms") && !row.is_mapped(field));
            let unit = if is_in_ms { Some(1.0) } else { unit };
            match milliseconds(field, &row.text(field)?, unit) {
                Ok((time, is_bare)) => {
                    times.are_bare |= is_bare;
                    // A negative time marks a timeout.
                    Some(time).filter(|&time| time >= 0.0)
                }
                Err(fault) => {
                    times.fault = Some(fault);
                    None
                }
            }
        };
        let [first, now, own] = match format {
            Format::Factory => [None, None, time("rt")],
            Format::PeblSummary => {
                let has_moved = row.text("steps").as_deref() != Some("0");
                [time("firsttime").filter(|_| has_moved), time("time"), None]
            }
            Format::JsPsych | Format::Trials => [
                time("planning_ms").or_else(|| first_move(row)),
                time("total_ms").or_else(|| time("rt")),
                None,
            ],
            _ if row.has("trialtime") => [None, time("trialtime"), None],
            _ => [None, time("time"), time("rt")],
        };
        Self {
            first,
            now,
            own,
            ..times
        }
    }
}

/// The time of the first listed move that is not a ball put back.
fn first_move(row: &Row) -> Option<f64> {
    let steps: Vec<Value> = serde_json::from_str(&row.text("moves")?).ok()?;
    steps.iter().find(|step| step["from"] != step["to"])?["time"].as_f64()
}

/// Also returns whether the time has no unit.
fn milliseconds(field: &str, text: &str, unit: Option<f64>) -> Result<(f64, bool), Fault> {
    let missing = || Fault::Missing(format!("{field} {text:?} is no time"));
    let refused = |cause: &str| Err(Fault::Refused(format!("{field} {text:?} {cause}")));
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = match &*text[digits.len()..].to_ascii_lowercase() {
        "" if text.contains(':') => Some(1e3),
        "" => unit,
        "ms" | "msec" => Some(1.0),
        "s" | "sec" | "secs" | "seconds" => Some(1e3),
        _ => return Err(missing()),
    };
    let digits = digits.trim_end();
    let could_part_thousands = |mark: char, most_before: usize| {
        digits.split_once(mark).is_some_and(|(whole, rest)| {
            whole.len() <= most_before
                && rest.len() == 3
                && rest.bytes().all(|byte| byte.is_ascii_digit())
        })
    };
    if unit != Some(1e3) && could_part_thousands(',', 3) {
        return refused(
            "has a comma that may part thousands or decimals; save the times without one",
        );
    } else if unit != Some(1e3) && could_part_thousands('.', 2) {
        return refused(
            "looks like seconds, or has a point between its thousands; give --time-unit s, or plain milliseconds",
        );
    } else if digits.matches(':').count() == 1 {
        return refused("may be hours and minutes, or minutes and seconds; write it as 0:00:42");
    }
    let mut time = 0.0;
    for part in digits.split(':') {
        time = 60.0 * time + decimal(part).ok_or_else(missing)?;
    }
    let time = time * unit.unwrap_or(1.0);
    if time > MAX_MILLISECONDS {
        return refused("is no time within a trial; it must count from the trial's beginning");
    }
    Ok((time, unit.is_none()))
}

/// Of a point and a comma, the later one marks the decimals. Spaces may part thousands.
fn decimal(text: &str) -> Option<f64> {
    let text = &text.replace(char::is_whitespace, "");
    let plain = match (text.rfind('.'), text.rfind(',')) {
        (Some(point), Some(comma)) if comma < point => text.replace(',', ""),
        (_, Some(_)) => text.replace('.', "").replace(',', "."),
        _ => text.to_owned(),
    };
    plain.parse().ok().filter(|time: &f64| time.is_finite())
}
