//! Text to tokens. Decoration is dropped here, so that the grammar never sees it.

use std::ops::Range;

use super::vocabulary::{Kind, Named, Vocabulary, encloses_a_list, kind_of};
use crate::Deviation;

const MAX_TAG_BYTES: usize = 80;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Range<usize>,
    pub(super) number: Option<u64>,
    pub(super) named: Named,
    /// Two one-letter stack names, run together.
    pub(super) pair: Option<[u16; 2]>,
}

impl Token {
    pub(super) fn is_atom(&self) -> bool {
        self.number.is_some() || self.named != Named::default()
    }
}

pub(super) struct Lexer<'a> {
    pub(super) vocabulary: &'a Vocabulary,
    /// In code, `#` opens a comment even at the start of a line.
    pub(super) in_code: bool,
    pub(super) tokens: Vec<Token>,
    /// What was dropped, and where.
    pub(super) dropped: Vec<(Deviation, usize)>,
    pub(super) lower_case: String,
}

impl Lexer<'_> {
    pub(super) fn read(&mut self, text: &str) {
        let mut at = 0;
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            at += if first.is_whitespace() {
                first.len_utf8()
            } else if let Some(length) = self.vocabulary.phrase_at(rest) {
                self.word(text, at..at + length)
            } else if rest.starts_with("e.g.") || rest.starts_with("i.e.") {
                self.push(Kind::Modal, at..at + 4);
                4
            } else if first.is_alphanumeric() && !('①'..='⒛').contains(&first) {
                self.words(text, at)
            } else {
                let (meaning, length) = self.mark(rest, first);
                match meaning {
                    Ok(kind) => self.push(kind, at..at + length),
                    Err(dropped) => self
                        .dropped
                        .extend(dropped.map(|deviation| (deviation, at))),
                }
                if meaning == Ok(Kind::Boundary) {
                    self.dropped.push((
                        if first == '<' {
                            Deviation::Tags
                        } else {
                            Deviation::CodeFence
                        },
                        at,
                    ));
                }
                length
            };
        }
    }

    fn push(&mut self, kind: Kind, span: Range<usize>) {
        self.tokens.push(Token {
            kind,
            span,
            number: None,
            named: Named::default(),
            pair: None,
        });
    }

    /// Takes a run of letters and digits. Unless it is a name, `disk1` is two words.
    fn words(&mut self, text: &str, at: usize) -> usize {
        let run = &text[at..at + length_while(&text[at..], char::is_alphanumeric)];
        self.word(text, at..at + run.len());
        let digits = run.bytes().filter(u8::is_ascii_digit).count();
        if digits > 0
            && digits < run.len()
            && self.tokens.pop_if(|token| !token.is_atom()).is_some()
        {
            let mut done = 0;
            while let Some(first) = run[done..].chars().next() {
                let length = length_while(&run[done..], |c| {
                    c.is_ascii_digit() == first.is_ascii_digit()
                });
                done += self.word(text, at + done..at + done + length);
            }
        }
        run.len()
    }

    fn word(&mut self, text: &str, span: Range<usize>) -> usize {
        let word = &text[span.clone()];
        self.lower_case.clear();
        self.lower_case
            .extend(word.chars().flat_map(char::to_lowercase));
        let number = word
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| word.parse().unwrap_or(u64::MAX));
        let kind = if number.is_some() {
            Kind::Number
        } else {
            kind_of(&self.lower_case)
        };
        let named = self.vocabulary.find(word, &self.lower_case);
        let letter = |at: usize| {
            self.vocabulary
                .find(word.get(at..=at)?, self.lower_case.get(at..=at)?)
                .stack
        };
        let pair = (kind == Kind::Word && word.len() == 2)
            .then(|| Some([letter(0)?, letter(1)?]))
            .flatten();
        self.tokens.push(Token {
            kind,
            span,
            number,
            named,
            pair,
        });
        word.len()
    }

    /// What the punctuation that `rest` opens with is, or else why it is dropped; and its length.
    fn mark(&self, rest: &str, first: char) -> (Result<Kind, Option<Deviation>>, usize) {
        let (markup, comment) = (Err(Some(Deviation::Markup)), Err(Some(Deviation::Comments)));
        let (one, line_end) = (first.len_utf8(), || rest.find('\n').unwrap_or(rest.len()));
        let run = || length_while(rest, |c| c == first);
        let opens_line = self.tokens.is_empty();
        let kind = match first {
            '`' | '~' if rest.as_bytes().starts_with(&[first as u8; 3]) => {
                let after = &rest[run()..];
                let language = length_while(after, char::is_alphanumeric);
                return (
                    Ok(Kind::Boundary),
                    run()
                        + if after[language..].trim_start().is_empty() {
                            language
                        } else {
                            0
                        },
                );
            }
            // What is struck out was taken back.
            '~' if rest.starts_with("~~") => {
                return (markup, rest[2..].find("~~").map_or(2, |end| end + 4));
            }
            '#' if rest[1..].starts_with(|c: char| c.is_ascii_digit()) => Kind::Hash,
            '#' if opens_line && !self.in_code => return (markup, run()),
            '#' => return (comment, line_end()),
            '/' if rest.starts_with("//") => return (comment, line_end()),
            '/' if rest.starts_with("/*") => {
                return (comment, rest.find("*/").map_or(rest.len(), |end| end + 2));
            }
            '-' | '=' | '–' | '—' | '−' => {
                let shaft = length_while(rest, |c| matches!(c, '-' | '=' | '–' | '—' | '−'));
                return match (
                    [">", "&gt;"]
                        .into_iter()
                        .find(|head| rest[shaft..].starts_with(head)),
                    first,
                ) {
                    (Some(head), _) => (Ok(Kind::Arrow), shaft + head.len()),
                    (None, '=') => (Ok(Kind::Colon), shaft),
                    (None, _) => (Ok(Kind::Dash), shaft),
                };
            }
            '<' => match tag(rest) {
                Some((name, length)) if encloses_a_list(&name) => {
                    return (Ok(Kind::Boundary), length);
                }
                Some((name, length)) if matches!(&*name, "br" | "li" | "move" | "step" | "p") => {
                    return (Ok(Kind::Comma), length);
                }
                Some((_, length)) => return (Err(Some(Deviation::Tags)), length),
                None => Kind::Symbol,
            },
            '\\' => return latex(rest),
            '*' | '+' | '>' if opens_line && rest[1..].starts_with(' ') => Kind::Bullet,
            '•' | '◦' | '▪' | '‣' | '·' | '●' => Kind::Bullet,
            '*' | '`' | '$' | '&' | '\u{fe0f}' | '\u{200b}' | '\u{feff}' => return (markup, one),
            // Whether quotes are as the notation has them is judged with the move's wording.
            '"' | '\'' | '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '_' => {
                return (Err(None), one);
            }
            '>' | '→' | '⇒' | '⟶' | '⟹' | '↦' | '⇨' | '⇾' | '⭢' | '➔' | '➙'..='➯' => {
                Kind::Arrow
            }
            '[' | '(' | '{' | '（' => Kind::Open,
            ']' | ')' | '}' | '）' => Kind::Close,
            ',' | ';' | '，' | '、' | '；' => Kind::Comma,
            ':' | '：' => Kind::Colon,
            '.' if rest.starts_with("..") => return (Ok(Kind::Symbol), run()),
            '.' | '!' | '。' => Kind::Stop,
            '|' => Kind::Pipe,
            // A terminal's colour code.
            '\u{1b}' => {
                return (
                    markup,
                    1 + rest[1..]
                        .bytes()
                        .take(24)
                        .position(|byte| byte == b'm')
                        .map_or(0, |end| end + 1),
                );
            }
            // The key cap around a digit.
            '\u{20e3}' => Kind::Stop,
            _ if !first.is_ascii()
                && self
                    .tokens
                    .iter()
                    .take(4)
                    .all(|token| token.kind == Kind::Bullet)
                && first != '…' =>
            {
                Kind::Bullet
            }
            _ => Kind::Symbol,
        };
        (Ok(kind), one)
    }
}

fn length_while(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

/// The name and the length of the tag that `text` opens with.
fn tag(text: &str) -> Option<(String, usize)> {
    let end = text
        .bytes()
        .take(MAX_TAG_BYTES)
        .position(|byte| byte == b'>')?;
    let inside = text[1..end].trim_start_matches('/');
    let name = &inside[..length_while(inside, |c| c.is_ascii_alphabetic() || c == '_')];
    (!name.is_empty() && !inside.ends_with('-')).then(|| (name.to_ascii_lowercase(), end + 1))
}

fn latex(text: &str) -> (Result<Kind, Option<Deviation>>, usize) {
    let command = &text[1..][..length_while(&text[1..], |c| {
        c.is_ascii_lowercase() || matches!(c, 'R' | 'L')
    })];
    let length = 1 + command.len();
    match command {
        "to" | "mapsto" | "rightarrow" | "Rightarrow" | "longrightarrow" | "Longrightarrow" => {
            (Ok(Kind::Arrow), length)
        }
        // A line break, as JSON escapes it.
        "n" => (Ok(Kind::Comma), length),
        "" => (
            Err(Some(Deviation::Markup)),
            1 + usize::from(text[1..].starts_with(['(', ')', '[', ']', ',', ';', '\\'])),
        ),
        _ => (Err(Some(Deviation::Markup)), length),
    }
}

/// Drops the braces of LaTeX commands such as `\text{A}`, which would read as brackets.
pub(super) fn drop_latex_braces(tokens: &mut Vec<Token>, text: &str) {
    let mut is_latex = Vec::new();
    tokens.retain(|token| match &text[token.span.clone()] {
        "{" => {
            let before =
                text[..token.span.start].trim_end_matches(|c: char| c.is_ascii_lowercase());
            is_latex.push(before.len() < token.span.start && before.ends_with('\\'));
            is_latex.last() == Some(&false)
        }
        "}" => is_latex.pop() != Some(true),
        _ => true,
    });
}
