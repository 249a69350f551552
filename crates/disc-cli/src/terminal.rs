//! Text for people: errors, notes, and carets under the place at fault.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

/// The characters shown on each side of a fault.
const CONTEXT: usize = 40;

/// An error about a place in some short text.
#[derive(Debug)]
pub struct Pointed {
    pub message: String,
    pub text: String,
    pub span: Option<Range<usize>>,
}

impl fmt::Display for Pointed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Pointed {}

/// Users' text with whatever a terminal would obey written as an escape.
pub fn inert(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => shown.extend(c.escape_unicode()),
            _ if c.is_control() => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown
}

/// Two indented lines: the text, and carets under `fault`.
pub fn caret(before: &str, fault: &str, after: &str) -> String {
    let head = |text: &str| match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => format!("{}…", inert(&text[..cut])),
        None => inert(text),
    };
    let before = match before.char_indices().rev().nth(CONTEXT) {
        Some((cut, _)) => format!("…{}", inert(&before[cut..])),
        None => inert(before),
    };
    let (fault, after) = (head(fault), head(after));
    format!(
        "  {before}{fault}{after}\n  {}{}",
        " ".repeat(before.width()),
        "^".repeat(fault.width().max(1))
    )
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub fn tell(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn note(message: impl fmt::Display) {
    tell(&format!("note: {}", inert(&message.to_string())));
}

pub fn report_error(error: &anyhow::Error) {
    tell(&format!("error: {}", inert(&format!("{error:#}"))));
    if let Some(Pointed {
        text,
        span: Some(span),
        ..
    }) = error.downcast_ref()
    {
        tell(&caret(
            &text[..span.start],
            &text[span.clone()],
            &text[span.end..],
        ));
    }
}

/// "1 move", "2 moves".
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// As much of the text as fits so many columns.
pub fn cut(text: &str, columns: usize) -> String {
    let mut text = text.to_owned();
    while text.width() > columns {
        text.pop();
    }
    text
}
