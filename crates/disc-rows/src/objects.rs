//! JSON Lines and JSON arrays. Each row is cut out before it is parsed, so a bad one stays alone.

use serde_json::value::RawValue;

use crate::cell::{self, Cell, Field, Record};
use crate::columns::Columns;
use crate::lines::{Line, Lines, MAX_ROW_BYTES};

fn parse(line: Line, columns: &Columns) -> Record {
    let text = line.text.trim_start_matches('\u{feff}');
    let (mut fields, mut outcome) = cell::members(text);
    if outcome.is_err() && (text.contains("NaN") || text.contains("Infinity")) {
        (fields, outcome) = cell::members(&without_python_numbers(text));
    }
    let fault = line
        .fault
        .or_else(|| outcome.err().map(|error| explain(&error)));
    if fault.is_some() && cell::find(&fields, columns.column("id")).is_none() {
        fields.extend(member_past_fault(text, columns.column("id")));
    }
    Record {
        fault,
        ..Record::new(line.number, fields)
    }
}

/// One object, which is in no file.
pub(crate) fn of_text(text: String, columns: &Columns) -> Record {
    let fault = (text.len() > MAX_ROW_BYTES)
        .then(|| format!("a row takes at most {} MiB", MAX_ROW_BYTES >> 20));
    parse(
        Line {
            number: 0,
            text,
            fault,
        },
        columns,
    )
}

fn explain(error: &serde_json::Error) -> String {
    let cause = error.to_string();
    let cause = cause
        .rsplit_once(" at line ")
        .map_or(&*cause, |(cause, _)| cause);
    let place = if error.line() == 1 {
        format!(", at column {}", error.column())
    } else {
        String::new()
    };
    format!("the row is not a JSON object: {cause}{place}")
}

/// Python writes `NaN` and `Infinity`, which JSON lacks.
fn without_python_numbers(json: &str) -> String {
    let mend = |piece: &str| {
        piece
            .replace("NaN", "null")
            .replace("Infinity", "\"Infinity\"")
            .replace("-\"", "\"-")
    };
    cell::pieces(json)
        .map(|piece| {
            if piece.starts_with('"') {
                piece.to_owned()
            } else {
                mend(piece)
            }
        })
        .collect()
}

/// Finds a member by its name, where the object cannot be parsed as far as that.
fn member_past_fault(json: &str, name: &str) -> Option<Field> {
    let key = format!("\"{name}\"");
    json.match_indices(&key).take(8).find_map(|(at, _)| {
        let value = json[at + key.len()..].trim_start().strip_prefix(':')?;
        let value = serde_json::Deserializer::from_str(value)
            .into_iter::<&RawValue>()
            .next()?
            .ok()?;
        let is_outermost = json[..at].matches('{').count() <= json[..at].matches('}').count() + 1;
        is_outermost.then(|| Field::new(name.to_owned(), Cell::Json(value.get().to_owned())))
    })
}

/// Comments and code fences count as blank.
fn is_blank(text: &str) -> bool {
    let text = text.trim();
    text.is_empty() || ["#", "//", "```"].iter().any(|mark| text.starts_with(mark))
}

/// An object a line, or pretty-printed objects one after another.
pub(crate) fn of_lines(mut lines: Lines, columns: Columns) -> impl Iterator<Item = Record> {
    std::iter::from_fn(move || {
        let mut line = lines.find(|line| line.fault.is_some() || !is_blank(&line.text))?;
        let mut is_open = line.text.trim_end() == "{";
        while is_open
            && line.text.len() < MAX_ROW_BYTES
            && let Some(more) = lines.next()
        {
            line.text.extend(["\n", &more.text]);
            is_open = more.fault.is_none() && !more.text.starts_with('}');
            line.fault = more.fault;
        }
        Some(parse(line, &columns))
    })
}

/// The items of one array, or of several one after another.
pub(crate) fn of_arrays(mut lines: Lines, columns: Columns) -> impl Iterator<Item = Record> {
    let (mut ended_by, mut arrays) = (Some(b']'), 0);
    std::iter::from_fn(move || {
        loop {
            while ended_by? == b']' {
                // The last three are the byte order mark of a file that was appended.
                let (gap, first) =
                    lines.take_until(|byte| !b" \t\r\n\xef\xbb\xbf".contains(&byte))?;
                if let Some(fault) = gap.fault {
                    return Some(Record::faulty(gap.number, fault));
                }
                if first? == b'[' {
                    ended_by = Some(b',');
                    arrays += 1;
                } else if !is_blank(&format!(
                    "{}{}",
                    char::from(first?),
                    lines.next().map(|rest| rest.text).unwrap_or_default()
                )) {
                    ended_by = None;
                    return Some(Record::faulty(
                        gap.number,
                        "text follows the end of the JSON array",
                    ));
                }
            }
            let Some((item, last)) = lines.take_until(item_end()) else {
                ended_by = None;
                return Some(Record::faulty(
                    lines.number(),
                    "the JSON array is cut short",
                ));
            };
            // At the end of the file, the next round reports the missing bracket.
            ended_by = last.or(Some(b','));
            if item.fault.is_some() || !item.text.trim().is_empty() {
                return Some(Record {
                    section: arrays - 1,
                    ..parse(item, &columns)
                });
            }
        }
    })
}

/// Tells the comma or bracket that ends an item of an array.
fn item_end() -> impl FnMut(u8) -> bool {
    let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
    move |byte| {
        match byte {
            // No string spans lines, so a lost quote spoils only its own.
            b'\r' | b'\n' => (in_string, escaped) = (false, false),
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b',' | b']' if depth == 0 => return true,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        false
    }
}
