//! Reads a prompt's template.

use super::Format;
use crate::Error;
use crate::error::{Result, ensure};

const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Text(String),
    Slot(Slot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Rules,
    Start,
    Goal,
    Format,
}

pub(super) fn read(text: &str) -> Result<(Vec<Piece>, Format)> {
    ensure!(text.len() <= MAX_BYTES, "a template takes at most 1 MiB");
    let text = text.lines().collect::<Vec<&str>>().join("\n");
    let (mut pieces, mut format, mut done) = (Vec::new(), None, 0);
    for (open, _) in text.match_indices('{') {
        let rest = &text[open + 1..];
        let name = &rest[..rest
            .find(|c: char| !c.is_ascii_alphabetic() && c != '_')
            .unwrap_or(rest.len())];
        let (before, end) = (&text[..open], open + name.len() + 2);
        if name.is_empty() || !rest[name.len()..].starts_with('}') {
            continue;
        } else if before.ends_with('{') && text[end..].starts_with('}') {
            pieces.push(Piece::Text(format!("{}{name}}}", &text[done..open])));
            done = end + 1;
            continue;
        }
        let fault = |message: String| Error::new(message).at(&text, Some(open..end));
        let slot = match (name, Format::named(name)) {
            ("rules", _) => Slot::Rules,
            ("start", _) => Slot::Start,
            ("goal", _) => Slot::Goal,
            (_, Some(asked)) if *format.get_or_insert(asked) == asked => Slot::Format,
            (_, Some(_)) => return Err(fault("the template asks for two formats".to_owned())),
            // As in `\boxed{moves}`.
            _ if before.ends_with(|c: char| c.is_ascii_alphabetic()) => continue,
            _ => {
                return Err(fault(format!(
                    "the template has {{{name}}}, which is not rules, start, goal, plain, triples or tagged; to keep it, write {{{{{name}}}}}"
                )));
            }
        };
        pieces.extend([Piece::Text(text[done..open].to_owned()), Piece::Slot(slot)]);
        done = end;
    }
    pieces.push(Piece::Text(text[done..].trim_end().to_owned()));
    ensure!(
        pieces.contains(&Piece::Slot(Slot::Start)),
        "the template has no {{start}}, so it would not show the puzzle"
    );
    Ok((pieces, format.unwrap_or_default()))
}
