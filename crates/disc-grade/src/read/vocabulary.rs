//! The words that the grammar knows, and the names of one problem.

use disc_core::{Disc, Problem};
use rustc_hash::FxHashMap;

/// The part that a token can play, apart from naming or numbering something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Verb,
    Disc,
    /// "Move 3 discs" describes a plan, and is no move.
    Discs,
    Peg,
    From,
    To,
    Article,
    Smallest,
    Largest,
    Step,
    Moves,
    Count,
    /// Says nothing before a move: "then", "next".
    LeadIn,
    Is,
    /// Speaks of a move without making it: "must", "not".
    Modal,
    /// Announces talk about the answer: "verification", "why".
    Aside,
    /// Announces another list: "final", "again".
    Cue,
    /// Announces a position: "state", "goal".
    State,
    Word,
    Number,
    Arrow,
    Dash,
    Bullet,
    Open,
    Close,
    Comma,
    Colon,
    Stop,
    Pipe,
    Hash,
    /// A code fence, or a tag that encloses a whole list.
    Boundary,
    Symbol,
    /// Past the last token.
    End,
}

pub(super) fn kind_of(word: &str) -> Kind {
    match word {
        "move" | "moved" | "take" | "put" | "place" | "transfer" | "shift" | "goes" | "action" => {
            Kind::Verb
        }
        "disc" | "disk" | "ring" | "ball" | "block" | "bead" | "piece" => Kind::Disc,
        "discs" | "disks" | "rings" | "balls" | "blocks" | "beads" | "pieces" => Kind::Discs,
        "peg" | "pole" | "rod" | "tower" | "stack" | "slot" | "post" | "pin" | "column"
        | "stick" => Kind::Peg,
        "from" | "source" | "src" | "origin" => Kind::From,
        "to" | "onto" | "into" | "on" | "destination" | "dest" | "dst" | "target" => Kind::To,
        "the" | "a" | "one" | "top" | "topmost" | "it" | "back" | "number" | "id" | "of" => {
            Kind::Article
        }
        "smallest" => Kind::Smallest,
        "largest" | "biggest" => Kind::Largest,
        "step" | "turn" => Kind::Step,
        "moves" | "steps" => Kind::Moves,
        "count" | "length" | "total" => Kind::Count,
        "first" | "second" | "third" | "then" | "next" | "now" | "and" | "finally" | "lastly"
        | "last" | "we" | "i" | "you" | "after" | "that" | "afterwards" | "simply" | "just"
        | "so" => Kind::LeadIn,
        "must" | "should" | "can" | "cannot" | "could" | "not" | "don" | "never" | "means"
        | "needs" | "has" => Kind::Modal,
        "verify" | "verifying" | "verification" | "check" | "checking" | "why" | "explanation"
        | "general" | "notes" | "proof" | "example" => Kind::Aside,
        "done" | "solved" | "finished" | "complete" | "is" | "are" | "was" | "would" | "be" => {
            Kind::Is
        }
        "final" | "answer" | "solution" | "sequence" | "again" | "instead" | "correct"
        | "corrected" | "correction" | "wrong" | "illegal" | "invalid" | "mistake" | "error"
        | "fails" | "retry" | "redo" | "restart" | "revised" | "actually" | "wait" | "oops"
        | "sorry" | "hmm" | "attempt" | "try" | "draft" | "summary" | "alternative"
        | "alternatively" | "better" | "shorter" | "doesn" | "list" => Kind::Cue,
        "state" | "states" | "position" | "configuration" | "initial" | "start" | "goal"
        | "board" | "pegs" | "stacks" | "towers" | "rods" | "current" => Kind::State,
        _ => Kind::Word,
    }
}

/// Whether a tag of this name encloses a whole list, where others only decorate.
pub(super) fn encloses_a_list(tag: &str) -> bool {
    let parts = [
        "answer",
        "solution",
        "final",
        "think",
        "reasoning",
        "output",
        "result",
        "moves",
        "pre",
    ];
    parts.iter().any(|part| tag.contains(part))
}

/// What a word names. It may be both a stack and a disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Named {
    pub(super) stack: Option<u16>,
    pub(super) disc: Option<Disc>,
}

pub(super) struct Vocabulary {
    exact: FxHashMap<String, Named>,
    lower_case: FxHashMap<String, Named>,
    /// The names that are more than one word, as written and as quoted, the longest first.
    phrases: Vec<String>,
}

impl Vocabulary {
    pub(super) fn of(problem: &Problem) -> Self {
        let names = problem.names();
        let mut vocabulary = Self {
            exact: FxHashMap::default(),
            lower_case: FxHashMap::default(),
            phrases: Vec::new(),
        };
        for (name, stack) in names.stacks().iter().zip(0..) {
            vocabulary.add(name, |named| _ = named.stack.get_or_insert(stack));
        }
        for (name, disc) in names.discs().iter().zip(1..) {
            vocabulary.add(name, |named| _ = named.disc.get_or_insert(disc));
        }
        if names.stacks().len() == 3 {
            for (side, stack) in [
                ("left", 0),
                ("middle", 1),
                ("center", 1),
                ("centre", 1),
                ("right", 2),
            ] {
                vocabulary
                    .lower_case
                    .entry(side.to_owned())
                    .or_insert(Named {
                        stack: Some(stack),
                        disc: None,
                    });
            }
        }
        vocabulary
            .phrases
            .sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
        vocabulary
    }

    fn add(&mut self, name: &str, set: impl Fn(&mut Named)) {
        for name in [
            name.trim().to_owned(),
            name.trim().replace('\\', "\\\\").replace('"', "\\\""),
        ] {
            set(self.lower_case.entry(name.to_lowercase()).or_default());
            if !name.chars().all(char::is_alphanumeric) && !self.exact.contains_key(&name) {
                self.phrases.push(name.clone());
            }
            set(self.exact.entry(name).or_default());
        }
    }

    pub(super) fn find(&self, word: &str, lower_case: &str) -> Named {
        self.exact
            .get(word)
            .or_else(|| self.lower_case.get(lower_case))
            .copied()
            .unwrap_or_default()
    }

    /// The length of the name of several words that `text` opens with.
    pub(super) fn phrase_at(&self, text: &str) -> Option<usize> {
        let opens = |phrase: &&String| {
            text.get(..phrase.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(phrase))
        };
        self.phrases.iter().find(opens).map(String::len)
    }
}
