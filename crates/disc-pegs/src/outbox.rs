//! Positions on their way to other blocks.

use crate::geometry::{BlockId, ones};

/// Some words for one block.
#[derive(Clone, Copy)]
pub(crate) struct Message {
    pub(crate) shard: usize,
    pub(crate) block: BlockId,
    /// A bit for each word that it holds.
    words: u64,
    first: usize,
}

#[derive(Default)]
pub(crate) struct Outbox {
    pub(crate) messages: Vec<Message>,
    contents: Vec<u64>,
}

impl Outbox {
    /// `contents` has one for each bit of `words`.
    #[inline]
    pub(crate) fn send(
        &mut self,
        shard: usize,
        block: BlockId,
        words: u64,
        contents: impl Iterator<Item = u64>,
    ) {
        let first = self.contents.len();
        self.messages.push(Message {
            shard,
            block,
            words,
            first,
        });
        self.contents.extend(contents);
    }

    /// Each word of a message, with its positions.
    #[inline]
    pub(crate) fn read(&self, message: &Message) -> impl Iterator<Item = (usize, u64)> {
        ones(message.words).zip(self.contents[message.first..].iter().copied())
    }

    pub(crate) fn clear(&mut self) {
        self.messages.clear();
        self.contents.clear();
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<Message>() * self.messages.capacity() + 8 * self.contents.capacity()) as u64
    }
}
