//! The lines that were a lone move in the current list. A long answer repeats a few of them over
//! and over, so most of it need not be parsed, nor even searched for line endings.

use disc_core::WrittenMove;

const SLOTS: usize = 1 << 12;
const MAX_LINE_BYTES: usize = 64;

/// With its length, this is the whole of a line: four windows that overlap as needed.
type Key = [u128; 4];

#[derive(Clone, Copy)]
pub(super) struct KnownLine {
    key: Key,
    length: usize,
    /// With pegs counted from 0, and from 1.
    pub(super) moves: [WrittenMove; 2],
    /// The byte at which the move starts.
    pub(super) offset: usize,
}

#[derive(Default)]
pub(super) struct KnownLines {
    /// By hash, one more than an index into `lines`.
    slots: Vec<u16>,
    lines: Vec<KnownLine>,
    /// The list that the lines are of.
    list: u64,
}

#[inline(always)]
fn key_of(line: &[u8]) -> (Key, usize) {
    let window =
        |at: usize| u128::from_le_bytes(*line[at..].first_chunk().expect("16 bytes are left"));
    let key = match line.len() {
        length @ 33.. => [
            window(0),
            window(length - 16),
            window(16),
            window(32.min(length - 16)),
        ],
        length @ 16.. => [window(0), window(length - 16), 0, 0],
        _ => [
            line.iter()
                .fold(0, |key, &byte| key << 8 | u128::from(byte)),
            0,
            0,
            0,
        ],
    };
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let [low, high] = [0, 64].map(|shift| {
        mix(
            mix(0, (key[0] >> shift) as u64),
            ((key[1] ^ key[2].rotate_left(4)) >> shift) as u64,
        )
    });
    (key, (mix(low, high) >> (64 - SLOTS.ilog2())) as usize)
}

impl KnownLines {
    pub(super) fn add(&mut self, list: u64, line: &[u8], moves: [WrittenMove; 2], offset: usize) {
        if std::mem::replace(&mut self.list, list) != list {
            self.slots.clear();
            self.lines.clear();
        }
        if line.len() > MAX_LINE_BYTES || self.lines.len() >= SLOTS / 2 || self.find(line).is_some()
        {
            return;
        }
        self.slots.resize(SLOTS, 0);
        let (key, hash) = key_of(line);
        self.lines.push(KnownLine {
            key,
            length: line.len(),
            moves,
            offset,
        });
        let free = (hash..)
            .map(|slot| slot % SLOTS)
            .find(|&slot| self.slots[slot] == 0);
        self.slots[free.expect("half the slots stay free")] = self.lines.len() as u16;
    }

    #[inline(always)]
    fn find(&self, line: &[u8]) -> Option<&KnownLine> {
        let (key, mut slot) = key_of(line);
        loop {
            let known = self
                .lines
                .get(usize::from(*self.slots.get(slot % SLOTS)?).wrapping_sub(1))?;
            let differences = known
                .key
                .iter()
                .zip(key)
                .fold(0, |differences, (known, new)| differences | (known ^ new));
            if differences == 0 && known.length == line.len() {
                return Some(known);
            }
            slot += 1;
        }
    }

    /// The known line that `text` opens with, before `ending`, and its length. It is most likely as
    /// long as the one before.
    #[inline(always)]
    pub(super) fn opening(
        &self,
        text: &[u8],
        ending: &[u8],
        likely: usize,
    ) -> Option<(&KnownLine, usize)> {
        if let Some((line, rest)) = text.split_at_checked(likely)
            && ending
                .iter()
                .enumerate()
                .all(|(at, byte)| rest.get(at) == Some(byte))
            && let Some(known) = self.find(line)
        {
            return Some((known, likely));
        }
        let length = text
            .iter()
            .take(MAX_LINE_BYTES + 1)
            .position(|&byte| byte == ending[0])?;
        self.find(&text[..length])
            .filter(|_| text[length..].starts_with(ending))
            .map(|known| (known, length))
    }
}
