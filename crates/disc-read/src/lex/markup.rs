//! Punctuation, and the markup of Markdown, HTML, LaTeX and chat templates.

use super::words::{kind_of, opens_with};
use super::{Kind, Kind::*, length_while};
use crate::Deviation::{self, CodeFence, Comments, Markup, Tags};

const MAX_TAG_BYTES: usize = 80;

/// The edge of a part of a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// After a plan, a model may go on to pose a problem of its own, as its prompt did.
    NextProblem,
    Fence,
    Thinking,
    EndOfThinking,
    /// A chat template's `final` channel, which ends any thinking.
    Reply,
    Answer,
    EndOfAnswer,
    /// `\boxed{`, which a brace ends.
    Box,
    /// `moves =`, before a list.
    Assignment,
    /// Any other tag that encloses a whole list.
    Section,
}

pub(super) const THINKING: &[Kind] = &[Mark(Mark::Thinking)];
pub(super) const END_OF_THINKING: &[Kind] = &[Mark(Mark::EndOfThinking)];
pub(super) const FENCE: &[Kind] = &[Mark(Mark::Fence)];
const ANSWER: &[Kind] = &[Mark(Mark::Answer)];
const END_OF_ANSWER: &[Kind] = &[Mark(Mark::EndOfAnswer)];
const REPLY: &[Kind] = &[Mark(Mark::Reply)];

/// Marks that are not tags with a name.
const LITERALS: [(&[Kind], &[&str]); 9] = [
    (THINKING, &["[THINK]", "[THINKING]", "◁think▷"]),
    (THINKING, &["<|channel|>analysis", "<|channel>thought"]),
    (END_OF_THINKING, &["[/THINK]", "[/THINKING]", "◁/think▷"]),
    (END_OF_THINKING, &["<channel|>", "...done thinking."]),
    (REPLY, &["<|channel|>final", "<|channel|>commentary"]),
    (ANSWER, &["[PLAN]", "[ANSWER]"]),
    (END_OF_ANSWER, &["[PLAN END]", "[PLAN_END]", "[/ANSWER]"]),
    (&[Mark(Mark::NextProblem)], &["[STATEMENT]"]),
    (&[Break], &["/>"]),
];

/// The tokens that some text makes, which are none for decoration; its length; and what it tolerates.
pub(super) struct Found(pub &'static [Kind], pub usize, pub Option<Deviation>);

/// What is left of a channel's opening once a server has dropped the special tokens. A channel of
/// thinking comes first in its reply.
pub(super) fn bare_channel(rest: &str, is_first: bool) -> Option<(Mark, &'static str)> {
    if rest.starts_with("assistantfinal") {
        return Some((Mark::EndOfThinking, "assistantfinal"));
    }
    // In prose, a space or a colon would follow the word.
    let begins_text = |c: char| c.is_uppercase() || c.is_ascii_digit() || "<*".contains(c);
    let names = ["analysis", "assistantanalysis", "thought"];
    let name = names.iter().find(|it| is_first && rest.starts_with(*it))?;
    let is_mark = rest[name.len()..].chars().next().is_none_or(begins_text);
    is_mark.then_some((Mark::Thinking, name))
}

/// Reads what `rest` opens with, which is neither a letter nor a digit.
pub(super) fn read(rest: &str, first: char, before: u8, opens_line: bool) -> Found {
    let (one, run) = (first.len_utf8(), || length_while(rest, |c| c == first));
    let markup = |length: usize| Found(&[], length, Some(Markup));
    let is_numbered = rest[one..].starts_with(|c: char| c.is_ascii_digit());
    if matches!(first, '[' | '<' | '◁' | '.' | '/') && !is_numbered {
        let opens = |it: &&&str| opens_with(rest.as_bytes(), it);
        for (kinds, literals) in LITERALS {
            if let Some(literal) = literals.iter().find(opens) {
                return Found(kinds, literal.len(), Some(Tags));
            }
        }
    }
    let next = || rest[one..].trim_start_matches(' ');
    let kinds: &[Kind] = match first {
        '[' | '(' | '{' | '（' => &[Open],
        ']' | ')' | '}' | '）' => &[Close],
        ',' | '，' | '、' => &[Comma],
        ';' | '；' => &[Semicolon],
        ':' | '：' => &[Colon],
        '│' | '├' | '└' if opens_line && branch(rest) > 0 => return markup(branch(rest)),
        '|' | '│' | '┃' => &[Pipe],
        '.' if rest.starts_with("..") => return Found(&[Symbol], run(), None),
        // The last is the key cap around a digit.
        '.' | '!' | '。' | '\u{20e3}' => &[Stop],
        '`' | '~' if run() >= 3 => return fence(rest, run()),
        // What is struck out was taken back.
        '~' if run() == 2 => return markup(rest[2..].find("~~").map_or(2, |end| end + 4)),
        '#' if is_numbered || next().starts_with(['|', ',', ';', '\t']) => &[Hash],
        '#' => return Found(&[Comment], run(), None),
        '/' if rest.starts_with("/*") => {
            let length = rest.find("*/").map_or(rest.len(), |end| end + 2);
            return Found(&[], length, Some(Comments));
        }
        '/' if run() > 1 => return Found(&[Comment], run(), None),
        '/' => &[Slash],
        '-' | '=' | '–' | '—' | '−' => return dash(rest),
        '<' => return tag(rest, before).unwrap_or(Found(&[Symbol], 1, None)),
        '\\' => return latex(rest),
        '*' | '+' | '>' if opens_line && rest[1..].starts_with(' ') => &[Bullet],
        '•' | '◦' | '▪' | '‣' | '·' | '●' => &[Bullet],
        '*' | '`' | '$' | '&' | '\u{fe0f}' | '\u{200b}' | '\u{feff}' => return markup(one),
        // Whether quotes are as the notation has them is judged with the move's wording.
        '"' | '\'' | '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '_' => &[],
        '>' | '→' | '⇒' | '⟶' | '⟹' | '↦' | '⇨' | '⇾' | '⭢' | '➔' | '➙'..='➯' => {
            &[Arrow]
        }
        // A terminal's colour code.
        '\u{1b}' => {
            let end = rest.bytes().take(24).position(|byte| byte == b'm');
            return markup(end.map_or(1, |end| end + 1));
        }
        _ if first.is_whitespace() => &[],
        _ if opens_line && !first.is_ascii() && first != '…' => &[Bullet],
        _ => &[Symbol],
    };
    Found(kinds, one, None)
}

fn dash(rest: &str) -> Found {
    let shaft = length_while(rest, |c| matches!(c, '-' | '=' | '–' | '—' | '−'));
    match rest.as_bytes()[shaft..] {
        [b'>', ..] => Found(&[Arrow], shaft + 1, None),
        [b'&', b'g', b't', b';', ..] => Found(&[Arrow], shaft + 4, None),
        _ if rest.starts_with('=') => Found(&[Colon], shaft, None),
        _ => Found(&[Dash], shaft, None),
    }
}

fn fence(rest: &str, ticks: usize) -> Found {
    let language = rest[ticks..].trim();
    let is_language = language.bytes().all(|byte| byte.is_ascii_alphabetic());
    let length = if is_language { rest.len() } else { ticks };
    Found(FENCE, length, Some(CodeFence))
}

pub(super) fn is_thinking(name: &str) -> bool {
    let parts = [
        "think", "thought", "reason", "scratch", "analysis", "reflect", "working",
    ];
    parts.iter().any(|part| name.contains(part))
}

fn tag(rest: &str, before: u8) -> Option<Found> {
    let end = rest.bytes().take(MAX_TAG_BYTES).position(|it| it == b'>')?;
    let inside = rest[1..end].trim_matches(['|', '｜']).to_ascii_lowercase();
    let name = inside.trim_start_matches('/');
    let name = &name[..length_while(name, |c| c.is_ascii_alphabetic() || "_:▁".contains(c))];
    if name.is_empty() || inside.ends_with('-') {
        return None;
    }
    let closes = inside.starts_with('/') || name.starts_with("end") || name.ends_with("_end");
    // A tool call's `<parameter name="from">` is a field, as `<from>` is.
    let field = match inside.split_once('=') {
        Some((_, field)) if name.ends_with("parameter") => field,
        _ => name,
    };
    let words = field.as_bytes().split(|it| !it.is_ascii_alphabetic());
    let is_answer = name.contains("answer") || name.contains("solution") || name.contains("box");
    let kinds: &[Kind] = match (words.map(kind_of).find(|&it| it != Word), closes) {
        // In backticks, a tag is only spoken of.
        _ if before == b'`' && rest[end + 1..].starts_with('`') => &[Word],
        (_, false) if is_thinking(name) => THINKING,
        (_, true) if is_thinking(name) => END_OF_THINKING,
        (_, false) if is_answer => ANSWER,
        (_, true) if is_answer => END_OF_ANSWER,
        (Some(From), false) => &[From, Colon],
        (Some(To), false) => &[To, Colon],
        (Some(DiscNoun), false) => &[DiscNoun, Colon],
        // The attributes of `<move from="A" to="C"/>` are read as text.
        (Some(Verb), false) if inside.contains('=') => {
            return Some(Found(&[Break], 1 + name.len(), Some(Tags)));
        }
        (Some(Verb | StepNoun), _) => &[Break],
        _ => match name {
            "br" | "li" | "p" | "tr" | "tool_call" | "invoke" | "message" => &[Break],
            "td" | "th" if !closes => &[Pipe],
            "sup" => &[Symbol],
            "final" | "output" | "result" | "moves" | "pre" => &[Mark(Mark::Section)],
            _ => &[],
        },
    };
    Some(Found(kinds, end + 1, Some(Tags)))
}

fn latex(rest: &str) -> Found {
    let length = 1 + length_while(&rest[1..], |c| c.is_ascii_alphabetic());
    let (command, after, markup) = (&rest[1..length], &rest[length..], Some(Markup));
    match command {
        "to" | "mapsto" => Found(&[Arrow], length, None),
        _ if command.to_ascii_lowercase().ends_with("rightarrow") => Found(&[Arrow], length, None),
        "boxed" | "fbox" if after.starts_with('{') => Found(&[Mark(Mark::Box)], length + 1, markup),
        "begin" | "end" => {
            // The environment's name, and the columns of an array.
            let end = rest.find('}').map_or(length, |end| end + 1);
            let columns = rest[end..].strip_prefix('{').and_then(|it| it.find('}'));
            Found(&[Break], end + columns.map_or(0, |end| end + 2), markup)
        }
        "dots" | "ldots" | "cdots" | "vdots" => Found(&[Symbol], length, markup),
        "newline" => Found(&[Break], length, markup),
        // A line break, as JSON escapes it.
        _ if command.starts_with('n') => Found(&[Break], 2, None),
        "" if after.starts_with('\\') => Found(&[Break], 2, markup),
        "" if after.starts_with(['(', ')', '[', ']', ',', ';']) => Found(&[], 2, markup),
        _ => Found(&[], length, markup),
    }
}

/// The length of the lines that lead to an item of a drawn tree, as in `│   └── item`; otherwise 0.
fn branch(line: &str) -> usize {
    let item = line.trim_start_matches(['│', '├', '└', '─', ' ']);
    let lines = &line[..line.len() - item.len()];
    let is_branch =
        lines.ends_with("─ ") || (item.starts_with(['\r', '\n']) && !lines.contains('─'));
    if is_branch { lines.len() } else { 0 }
}
