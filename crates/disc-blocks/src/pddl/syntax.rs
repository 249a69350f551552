//! PDDL's lists and words, which know no letter case.

use std::ops::Range;

use super::Error;

/// The longest text that is read.
pub const MAX_BYTES: usize = 1 << 20;

/// The deepest that lists may nest.
pub const MAX_DEPTH: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Node {
    /// In lower case. It is empty for a list.
    pub(super) word: String,
    pub(super) items: Vec<Node>,
    pub(super) span: Range<usize>,
}

impl Node {
    /// The first word of a list.
    pub(super) fn head(&self) -> &str {
        self.items.first().map_or("", |first| &first.word)
    }

    pub(super) fn tail(&self) -> &[Node] {
        self.items.get(1..).unwrap_or_default()
    }

    pub(super) fn error(&self, message: impl std::fmt::Display) -> Error {
        Error {
            span: Some(self.span.clone()),
            ..Error::new(message)
        }
    }
}

/// The lists and words at the top.
pub(super) fn parse(text: &str) -> Result<Vec<Node>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(format!(
            "a problem takes at most {MAX_BYTES} bytes"
        )));
    }
    let (mut open, mut list, mut at) = (Vec::<Node>::new(), Node::default(), 0);
    while let Some(first) = text[at..].chars().next() {
        let until = |ends: fn(char) -> bool| text[at..].find(ends).unwrap_or(text.len() - at);
        let length = match first {
            ';' => until(|c| c == '\n' || c == '\r'),
            '(' | ')' => 1,
            _ if first.is_whitespace() => first.len_utf8(),
            _ => until(|c| c.is_whitespace() || "();".contains(c)),
        };
        let node = Node {
            span: at..at + length,
            ..Node::default()
        };
        at += length;
        match first {
            '(' if open.len() == MAX_DEPTH => {
                return Err(node.error(format!("lists nest at most {MAX_DEPTH} deep")));
            }
            '(' => open.push(std::mem::replace(&mut list, node)),
            ')' => {
                let outer = open
                    .pop()
                    .ok_or_else(|| node.error("this ) closes nothing"))?;
                let mut inner = std::mem::replace(&mut list, outer);
                inner.span.end = at;
                list.items.push(inner);
            }
            _ if first == ';' || first.is_whitespace() => {}
            _ => list.items.push(Node {
                word: text[node.span.clone()].to_lowercase(),
                ..node
            }),
        }
    }
    if open.is_empty() {
        Ok(list.items)
    } else {
        Err(list.error("this ( is never closed"))
    }
}
