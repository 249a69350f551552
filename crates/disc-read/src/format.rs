//! A form of move that the user gives, such as `Mover disco {disc} de {from} a {to}`.

use std::ops::Range;
use std::str::FromStr;

use crate::grammar::{Expected, Peg, Spelled, when};
use crate::lex::{Vocabulary, numbered_disc};

/// No format is longer, nor what one of its fields stands for.
const MAX_BYTES: usize = 200;

/// The one form that moves have, in any language: text with `{from}`, `{to}` and `{disc}`, and with
/// `{_}` for anything else that varies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveFormat(Vec<Piece>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Piece {
    /// In lower case.
    Letter(char),
    Disc,
    From,
    To,
    Anything,
}

/// Why a text is no format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FormatError(String);

fn lower_case(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// Spaces and Markdown's emphasis, which a format need not match.
fn is_decoration(c: char) -> bool {
    c.is_whitespace() || matches!(c, '*' | '`')
}

impl FromStr for MoveFormat {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let refuse = |message: String| Err(FormatError(message));
        if text.len() > MAX_BYTES || text.trim().contains(['\n', '\r']) {
            return refuse(format!("a format is one line of at most {MAX_BYTES} bytes"));
        }
        let is_letter = |c: char| c.is_alphabetic() || c == '_';
        let is_name = |name: &str| !name.is_empty() && name.chars().all(is_letter);
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some(first) = rest.chars().next() {
            let field = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let Some((name, after)) = field.filter(|(name, _)| is_name(name)) else {
                pieces.extend((!is_decoration(first)).then(|| Piece::Letter(lower_case(first))));
                rest = &rest[first.len_utf8()..];
                continue;
            };
            let fault = |what: &str| refuse(format!("{{{name}}} is {what}"));
            let piece = match name {
                "disc" | "disk" => Piece::Disc,
                "from" => Piece::From,
                "to" => Piece::To,
                "_" => Piece::Anything,
                _ => return fault("not {disc}, {from}, {to} or {_}"),
            };
            if piece != Piece::Anything && pieces.contains(&piece) {
                return fault("there twice; write {_} for one of them");
            }
            // A move may stand anywhere in its line, so `{_}` adds nothing at either end.
            if piece != Piece::Anything || !pieces.is_empty() {
                pieces.push(piece);
            }
            rest = after;
        }
        while pieces.pop_if(|piece| *piece == Piece::Anything).is_some() {}
        let has = |piece: Piece| pieces.contains(&piece);
        if !has(Piece::To) || !(has(Piece::From) || has(Piece::Disc)) {
            return refuse("a format needs {to}, and {from} or {disc}".to_owned());
        }
        Ok(Self(pieces))
    }
}

/// A move, or what it has in place of a disc or a stack.
pub(crate) type Formatted = Result<Spelled, Expected>;

type Match = (Range<usize>, Formatted);

/// How far a line has been matched, and what has been found in it.
type Progress = (usize, Formatted);

impl MoveFormat {
    /// The first text of this form in a line, from a byte on.
    pub(crate) fn find(&self, line: &str, from: usize, words: &Vocabulary<'_>) -> Option<Match> {
        let has = |test: fn(char) -> bool| {
            let mut pieces = self.0.iter();
            pieces.any(|piece| matches!(*piece, Piece::Letter(letter) if test(letter)))
        };
        let (has_words, has_sign) = (has(char::is_alphabetic), has(|_| true));
        let is_wordy = |text: &str| text.contains(char::is_alphabetic);
        let fills_line = |start, end| !is_wordy(&line[..start]) && !is_wordy(&line[end..]);
        let matcher = Matcher { line, words };
        let is_start = |&at: &usize| matcher.is_edge(at) && !line[at..].starts_with(is_decoration);
        for start in (from..line.len()).filter(is_start) {
            for may_break in [false, true] {
                // Without words of its own, a format would take any prose for a broken move.
                if let Some((end, found)) = matcher.read_all(&self.0, start, may_break)
                    && (found.is_ok() || has_words || (has_sign && fills_line(start, end)))
                {
                    return Some((start..end, found));
                }
            }
        }
        None
    }
}

/// Looks for a format in one line.
struct Matcher<'a> {
    line: &'a str,
    words: &'a Vocabulary<'a>,
}

impl Matcher<'_> {
    /// Whether a word may begin or end here. In scripts without spaces, that is anywhere.
    fn is_edge(&self, at: usize) -> bool {
        let class = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit());
        let class_at = |at: usize| self.line.as_bytes().get(at).map_or((false, false), class);
        let (before, after) = (class_at(at.wrapping_sub(1)), class_at(at));
        self.line.is_char_boundary(at) && (before != after || before == (false, false))
    }

    /// With `may_break`, any word will do for a disc or a stack.
    fn read_all(&self, pieces: &[Piece], start: usize, may_break: bool) -> Option<Progress> {
        let mut parts = pieces.split(|&piece| piece == Piece::Anything);
        let first = self.read(parts.next()?, (start, Ok(Spelled::BLANK)), may_break)?;
        parts.try_fold(first, |(end, found), part| {
            let mut starts = (end..=end + MAX_BYTES).filter(|&at| self.is_edge(at));
            starts.find_map(|at| self.read(part, (at, found), may_break))
        })
    }

    /// The same for pieces without `{_}`.
    fn read(&self, pieces: &[Piece], (at, found): Progress, may_break: bool) -> Option<Progress> {
        let Some((&piece, others)) = pieces.split_first() else {
            return self.is_edge(at).then_some((at, found));
        };
        let rest = self.line[at..].trim_start_matches(is_decoration);
        let at = self.line.len() - rest.len();
        if let Piece::Letter(letter) = piece {
            let first = rest.chars().next().filter(|&it| lower_case(it) == letter)?;
            return self.read(others, (at + first.len_utf8(), found), may_break);
        }
        let is_of_a_word = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        let word = rest.bytes().take(MAX_BYTES).take_while(is_of_a_word);
        let phrase = self.words.phrase_at(rest.as_bytes()).map(|it| it.1);
        let is_joined = !matches!(others, [] | [Piece::Letter(_), ..]);
        let mut lengths = phrase.into_iter().chain((1..=word.count()).rev());
        lengths.find_map(|length| {
            let found = self.fill(piece, rest.get(..length)?, found);
            let may_end = match found {
                Ok(_) => is_joined || self.is_edge(at + length),
                Err(_) => may_break && length <= 16 && self.is_edge(at + length),
            };
            let end = (at + length, found);
            when(may_end, || self.read(others, end, may_break))
        })
    }

    fn fill(&self, field: Piece, word: &str, found: Formatted) -> Formatted {
        let (mut spelled, vocabulary, number) = (found?, self.words, word.parse().ok());
        let named = vocabulary.find(word.as_bytes(), word.to_lowercase().as_bytes());
        let stack = Peg::of(named, number);
        let numbered = numbered_disc(vocabulary.puzzle.names(), number);
        match field {
            Piece::From => spelled.from = Some(stack.ok_or(Expected::Stack)?),
            Piece::To => spelled.to = stack.ok_or(Expected::Stack)?,
            _ => spelled.disc = Some(named.disc.or(numbered).ok_or(Expected::Disc)?),
        }
        Ok(spelled)
    }
}
