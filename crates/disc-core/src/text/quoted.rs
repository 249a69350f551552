//! Strings in quotes, as JSON and Python write them.

use std::str::Chars;

/// Reads the string that `text` opens with. Returns its value and its length in `text`.
pub(crate) fn read(text: &str) -> Option<(String, usize)> {
    let mut chars = text.chars();
    let quote = chars.next().filter(|c| matches!(c, '"' | '\''))?;
    let mut value = String::new();
    loop {
        match chars.next()? {
            '\\' => value.push(read_escape(&mut chars)?),
            c if c == quote => return Some((value, text.len() - chars.as_str().len())),
            c => value.push(c),
        }
    }
}

fn read_escape(chars: &mut Chars<'_>) -> Option<char> {
    match chars.next()? {
        c @ ('"' | '\'' | '\\' | '/') => Some(c),
        'b' => Some('\u{8}'),
        'f' => Some('\u{c}'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'u' => {
            let first = read_hex(chars)?;
            char::from_u32(first.into()).or_else(|| {
                *chars = chars.as_str().strip_prefix("\\u")?.chars();
                char::decode_utf16([first, read_hex(chars)?]).next()?.ok()
            })
        }
        _ => None,
    }
}

fn read_hex(chars: &mut Chars<'_>) -> Option<u16> {
    (0..4).try_fold(0, |unit, _| {
        Some(unit << 4 | chars.next()?.to_digit(16)? as u16)
    })
}

/// A name as it stands between double quotes. Names hold no control characters.
pub(crate) fn escape(name: &str) -> String {
    name.replace('\\', "\\\\").replace('"', "\\\"")
}
