//! JSON Lines and JSON arrays. Each row is cut out before it is parsed, so a bad one stays alone.

use super::lines::{Line, Lines, MAX_ROW_BYTES};
use super::source::Record;

fn parse(line: Line) -> Record {
    let parse = |text: String| {
        serde_json::from_str(&text).map_err(|error| {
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
        })
    };
    Record::new(line.number, line.text.and_then(parse))
}

/// Comments and code fences count as blank.
fn is_blank(line: &Line) -> bool {
    let is_remark = |text: &str| ["#", "//", "```"].iter().any(|mark| text.starts_with(mark));
    line.text
        .as_deref()
        .map(str::trim)
        .is_ok_and(|text| text.is_empty() || is_remark(text))
}

/// An object a line, or pretty-printed objects one after another.
pub fn of_lines(mut lines: Lines) -> impl Iterator<Item = Record> {
    std::iter::from_fn(move || {
        let mut line = lines.find(|line| !is_blank(line))?;
        if let Some(text) = line
            .text
            .as_mut()
            .ok()
            .filter(|text| text.trim_end() == "{")
        {
            while text.len() < MAX_ROW_BYTES
                && let Some(more) = lines.next().and_then(|line| line.text.ok())
            {
                text.extend(["\n", &more]);
                if more.starts_with('}') {
                    break;
                }
            }
        }
        Some(parse(line))
    })
}

pub fn of_array(mut lines: Lines) -> impl Iterator<Item = Record> {
    lines.take_until(|byte| byte == b'[');
    let mut ended_by = Some(b',');
    std::iter::from_fn(move || {
        loop {
            if ended_by? == b']' {
                ended_by = None;
                let rest = lines.find(|line| !is_blank(line))?;
                return Some(Record::new(
                    rest.number,
                    Err("text follows the end of the JSON array".to_owned()),
                ));
            }
            let Some((item, last)) = lines.take_until(item_end()) else {
                ended_by = None;
                return Some(Record::new(
                    lines.number(),
                    Err("the JSON array is cut short".to_owned()),
                ));
            };
            // At the end of the file, the next round reports the missing bracket.
            ended_by = last.or(Some(b','));
            if !item.text.as_ref().is_ok_and(|text| text.trim().is_empty()) {
                return Some(parse(item));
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
