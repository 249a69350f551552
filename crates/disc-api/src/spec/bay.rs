//! Pre-marshalling files: `stacks containers` and then each stack's height and priorities, or
//! labelled lines such as `Tiers: 5` and `Stack 1: 8 3`.

use std::ops::Range;

use disc_core::{MAX_DISCS, MAX_STACKS};

use crate::Error;
use crate::error::Result;

const MAX_BYTES: usize = 1 << 20;

#[derive(Debug, Default)]
pub(crate) struct BayFile {
    pub(crate) stacks: Vec<Vec<u32>>,
    /// Whether the file says that its stacks are written from the top.
    pub(crate) top_first: bool,
    pub(crate) height: Option<usize>,
}

/// A number, and where it stands.
type Number = (u32, Range<usize>);

struct Reader<'a> {
    text: &'a str,
}

impl BayFile {
    pub(crate) fn read(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::new(format!(
                "a bay file takes at most {MAX_BYTES} bytes"
            )));
        }
        let reader = Reader { text };
        let is_comment = |line: &&str| {
            ["#", "%", "//", "```"]
                .iter()
                .any(|mark| line.starts_with(mark))
        };
        let lines = text
            .split(['\n', '\r'])
            .map(str::trim)
            .filter(|line| !is_comment(line));
        let lines: Vec<&str> = lines
            .filter_map(|line| line.split('#').next())
            .filter(|line| !line.is_empty())
            .collect();
        match lines.first() {
            None => Err(Error::new("the bay file is blank")),
            Some(_) if lines.iter().any(|line| line.contains(':')) => reader.labelled(&lines),
            Some(first) => reader.counted(first, &lines[1..]),
        }
    }

    /// How many zeros there are, if they could be there to make the stacks equally long.
    fn padding(&self) -> Option<usize> {
        let is_padded = |stack: &Vec<u32>| {
            let are_empty = || stack.iter().map(|&priority| priority == 0);
            stack.len() == self.stacks[0].len()
                && (are_empty().is_sorted() || are_empty().rev().is_sorted())
        };
        let zeros = self
            .stacks
            .iter()
            .flatten()
            .filter(|&&priority| priority == 0)
            .count();
        (zeros > 0 && self.stacks.iter().all(is_padded)).then_some(zeros)
    }
}

impl Reader<'_> {
    /// `part` is a slice of the text.
    fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    fn fail<T>(&self, span: Range<usize>, message: String) -> Result<T> {
        Err(Error::new(format!("in the bay, {message}")).at(self.text, Some(span)))
    }

    fn numbers(&self, line: &str) -> Result<Vec<Number>> {
        let words = line
            .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
            .filter(|word| !word.is_empty());
        let number = |word: &str| match word.parse() {
            Ok(number) => Ok((number, self.span(word))),
            Err(_) => self.fail(
                self.span(word),
                format!("{word:?} is not a whole number from 0 to {}", u32::MAX),
            ),
        };
        words.map(number).collect()
    }

    fn check(&self, (stated, span): &Number, found: usize, what: &str) -> Result<()> {
        if *stated as usize == found {
            Ok(())
        } else {
            self.fail(
                span.clone(),
                format!("{stated} {what} are stated, but {found} are listed"),
            )
        }
    }

    fn counted(&self, first: &str, lines: &[&str]) -> Result<BayFile> {
        let mut lines: Vec<Vec<Number>> = lines
            .iter()
            .map(|line| self.numbers(line))
            .collect::<Result<_>>()?;
        lines.retain(|line| !line.is_empty());
        let mut header = self.numbers(first)?;
        if lines.is_empty() && header.len() > 3 {
            lines.push(header.split_off(2));
        }
        let (stacks, height, containers) = match &header[..] {
            [stacks, containers] => (stacks, None, containers),
            [stacks, tiers, containers] => (stacks, Some(tiers.0 as usize), containers),
            _ => {
                return self.fail(
                    self.span(first),
                    "the first line must be the numbers of stacks and of containers".to_owned(),
                );
            }
        };
        if stacks.0 as usize > MAX_STACKS || containers.0 as usize > MAX_DISCS {
            return self.fail(
                self.span(first),
                format!("there may be at most {MAX_STACKS} stacks and {MAX_DISCS} containers"),
            );
        }
        let mut bay = BayFile {
            height,
            ..BayFile::default()
        };
        // With a line for each stack, a miscount shows in its own line.
        let is_by_line = lines.len() > 1;
        for line in &lines {
            let mut rest = &line[..];
            while let [count, after @ ..] = rest {
                let taken = if is_by_line {
                    after.len()
                } else {
                    after.len().min(count.0 as usize)
                };
                self.check(
                    count,
                    taken,
                    &format!("containers of stack {}", bay.stacks.len() + 1),
                )?;
                bay.stacks
                    .push(after[..taken].iter().map(|number| number.0).collect());
                rest = &after[taken..];
            }
        }
        self.check(stacks, bay.stacks.len(), "stacks")?;
        self.check(
            containers,
            bay.stacks.iter().map(Vec::len).sum(),
            "containers",
        )
        .map(|()| bay)
    }

    fn labelled(&self, lines: &[&str]) -> Result<BayFile> {
        let (mut bay, mut stacks, mut containers) = (BayFile::default(), None, None);
        let mut first_number = None;
        for line in lines {
            let Some((label, value)) = line.split_once(':') else {
                return self.fail(
                    self.span(line),
                    "this line has no label, such as Stack 1:".to_owned(),
                );
            };
            let name: String = label
                .chars()
                .filter(char::is_ascii_alphabetic)
                .collect::<String>()
                .to_ascii_lowercase();
            let single = || match <[Number; 1]>::try_from(self.numbers(value)?) {
                Ok([number]) => Ok(number),
                Err(_) => self.fail(
                    self.span(line),
                    format!("{} needs one number", label.trim()),
                ),
            };
            let letters = line
                .replace(|c: char| !c.is_ascii_alphabetic(), "")
                .to_ascii_lowercase();
            bay.top_first |= ["toptobottom", "topbottom", "topfirst", "topdown"]
                .iter()
                .any(|form| letters.contains(form));
            let is_numbered =
                name.starts_with("stack") && label.contains(|c: char| c.is_ascii_digit());
            match &*name {
                _ if name == "stack" || is_numbered => {
                    let number = label
                        .trim_matches(|c: char| !c.is_ascii_digit())
                        .parse::<usize>()
                        .ok();
                    let first = *first_number.get_or_insert(number.unwrap_or(0).min(1));
                    if number.is_some_and(|number| number != first + bay.stacks.len()) {
                        return self.fail(
                            self.span(label),
                            format!("stack {} must come next", first + bay.stacks.len()),
                        );
                    }
                    bay.stacks.push(
                        self.numbers(value)?
                            .into_iter()
                            .map(|number| number.0)
                            .collect(),
                    );
                }
                "tiers" | "height" | "maxheight" | "maxtiers" | "heightlimit" => {
                    bay.height = Some(single()?.0 as usize)
                }
                "stacks" | "width" => stacks = Some(single()?),
                "containers" | "blocks" => containers = Some(single()?),
                // Anything else only describes the bay, and the counts show if a stack was missed.
                _ if bay.stacks.is_empty() => {}
                _ => {
                    return self.fail(
                        self.span(label),
                        "expected Stack, or Tiers, Stacks or Containers".to_owned(),
                    );
                }
            }
        }
        if bay.stacks.is_empty() {
            return self.fail(
                self.span(lines[0]),
                "no line gives a stack, as Stack 1: 8 3 does".to_owned(),
            );
        }
        stacks
            .iter()
            .try_for_each(|stated| self.check(stated, bay.stacks.len(), "stacks"))?;
        if let Some(zeros) = bay.padding() {
            let cells = bay.stacks.len() * bay.stacks[0].len();
            match &containers {
                Some((count, _)) if *count as usize == cells - zeros => bay.stacks.iter_mut().for_each(|stack| stack.retain(|&priority| priority != 0)),
                Some(_) => {}
                None => return self.fail(self.span(lines[0]), format!("0 may be an empty place or a priority; say which with the line \"Containers: {}\" or \"Containers: {cells}\"", cells - zeros)),
            }
        }
        containers.iter().try_for_each(|stated| {
            self.check(stated, bay.stacks.iter().map(Vec::len).sum(), "containers")
        })?;
        Ok(bay)
    }
}
