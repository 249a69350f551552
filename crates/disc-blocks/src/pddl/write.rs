//! Domains, problems and plans as text, in plain STRIPS.

use std::collections::HashSet;

use disc_core::{Disc, Fact, Goal, Links, Move, Position, Puzzle, RuleSet};

use super::{Domain, Error, Task, USUAL, Words};

/// The Hanoi domain has a fact for each pair of discs, and a board's one for each cell.
const MAX_PAIRS: usize = 1 << 20;

impl Task {
    /// A puzzle in the domain that suits it. Blocks get a hand, and numbered discs get a letter
    /// before their numbers.
    ///
    /// # Errors
    ///
    /// If it is not one of blocks, or of distinct discs with a position for their goal under free or
    /// Hanoi rules; or if PDDL cannot spell its names or tell them apart.
    pub fn new(puzzle: Puzzle) -> Result<Self, Error> {
        let (rules, names, discs) = (puzzle.rules(), puzzle.names(), puzzle.start().disc_count());
        let is_roomy = (0..rules.stack_count())
            .all(|stack| rules.capacity(stack).is_none_or(|room| room >= discs));
        let (domain, letter) = match puzzle.rule_set() {
            RuleSet::Blocks => (Domain::Hand(&USUAL), "b"),
            _ if !puzzle.is_problem() => {
                return Err(Error::new(
                    "PDDL is written for blocks, and for distinct discs with a position for their goal under free or hanoi rules",
                ));
            }
            _ if discs * (discs + rules.stack_count()) > MAX_PAIRS => {
                return Err(Error::new("the problem is too large to write as PDDL"));
            }
            RuleSet::Hanoi if is_roomy && *rules.links() == Links::All => (Domain::Hanoi, "d"),
            _ => (Domain::Board, "d"),
        };
        let object = |disc: Disc| {
            format!(
                "{}{}",
                if names.has_numbers() { letter } else { "" },
                names.disc(disc).to_lowercase()
            )
        };
        let objects: Vec<String> = (1..=discs as Disc).map(object).collect();
        let task = Self {
            puzzle,
            domain,
            objects,
            needs_empty_hand: false,
            held: None,
        };
        let mut seen = HashSet::new();
        for name in task.all_objects() {
            let is_spelled = name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
            if !is_spelled {
                return Err(Error::new(format!(
                    "PDDL cannot spell {name:?}: a name is a letter, and then letters, digits, - or _"
                )));
            } else if let Some(name) = seen.replace(name) {
                return Err(Error::new(format!(
                    "two things would be named {name} in PDDL, which knows no letter case"
                )));
            }
        }
        Ok(task)
    }

    fn disc(&self, disc: Disc) -> &str {
        self.objects
            .get(usize::from(disc).wrapping_sub(1))
            .map_or("?", String::as_str)
    }

    fn stack(&self, stack: usize) -> String {
        self.puzzle.names().stack(stack).to_lowercase()
    }

    fn room(&self, stack: usize) -> usize {
        self.puzzle
            .rules()
            .capacity(stack)
            .unwrap_or(usize::MAX)
            .min(self.objects.len())
    }

    fn all_objects(&self) -> Vec<String> {
        let stacks = 0..self.puzzle.rules().stack_count();
        let mut all = self.objects.clone();
        if matches!(self.domain, Domain::Hanoi | Domain::Board) {
            all.extend(stacks.clone().map(|stack| self.stack(stack)));
        }
        if self.domain == Domain::Board {
            let tallest = stacks.map(|stack| self.room(stack)).max().unwrap_or(0);
            all.extend((0..=tallest).map(|level| format!("n{level}")));
        }
        all
    }

    fn domain_name(&self) -> &'static str {
        match self.domain {
            Domain::Hand(_) => "blocksworld",
            Domain::Handless => "blocksworld-3ops",
            Domain::Hanoi => "hanoi",
            Domain::Board => "stacks",
        }
    }

    fn words(&self) -> &'static Words {
        match self.domain {
            Domain::Hand(words) => words,
            _ => &super::ARM,
        }
    }

    /// The text of domain.pddl.
    pub fn domain(&self) -> String {
        let Words {
            on,
            on_table,
            clear,
            hand_empty,
            holding,
            verbs: [pick_up, put_down, stack, unstack],
        } = *self.words();
        let (table, block) = (
            format!("({on_table} ?x) ({clear} ?x)"),
            format!("({on} ?x ?y) ({clear} ?x)"),
        );
        let (empty, held) = (format!("({hand_empty})"), format!("({holding} ?x)"));
        let (predicates, actions) = match self.domain {
            Domain::Hand(_) => {
                let (down, up, over) = (format!("{table} {empty}"), format!("{block} {empty}"), format!("{held} ({clear} ?y)"));
                (format!("({on} ?x ?y) {table} {empty} {held}"), vec![
                    action(pick_up, "?x", "", &down, &held),
                    action(put_down, "?x", "", &held, &down),
                    action(stack, "?x ?y", "", &over, &up),
                    action(unstack, "?x ?y", "", &up, &over),
                ])
            }
            Domain::Handless => (format!("(on ?x ?y) {table}"), vec![
                action("move-b-to-b", "?x ?y ?z", "(clear ?x)", "(on ?x ?y) (clear ?z)", "(on ?x ?z) (clear ?y)"),
                action("move-b-to-t", "?x ?y", "(clear ?x)", "(on ?x ?y)", "(on-table ?x) (clear ?y)"),
                action("move-t-to-b", "?x ?y", "(clear ?x)", "(on-table ?x) (clear ?y)", "(on ?x ?y)"),
            ]),
            Domain::Hanoi => ("(on ?x ?y) (clear ?x) (smaller ?x ?y)".to_owned(), vec![
                action("move", "?disc ?from ?to", "(smaller ?to ?disc) (clear ?disc)", "(on ?disc ?from) (clear ?to)", "(on ?disc ?to) (clear ?from)"),
            ]),
            Domain::Board => ("(at ?disc ?stack ?level) (height ?stack ?level) (next ?level ?above) (holds ?stack ?level) (linked ?from ?to) (fits ?disc ?under)".to_owned(), vec![action(
                "move",
                "?disc ?from ?to ?old ?left ?base ?new ?under",
                "(linked ?from ?to) (next ?left ?old) (next ?base ?new) (holds ?to ?new) (fits ?disc ?under) (at ?under ?to ?base)",
                "(at ?disc ?from ?old) (height ?from ?old) (height ?to ?base)",
                "(at ?disc ?to ?new) (height ?from ?left) (height ?to ?new)",
            )]),
        };
        format!(
            "(define (domain {})\n  (:requirements :strips)\n  (:predicates {predicates}){})\n",
            self.domain_name(),
            actions.concat()
        )
    }

    /// The text of problem.pddl.
    pub fn problem(&self) -> String {
        let (start, rules) = (self.puzzle.start(), self.puzzle.rules());
        let (mut init, stacks) = (self.placed(start), 0..rules.stack_count());
        let discs = || 1..=self.objects.len() as Disc;
        // A disc fits on each stack's floor, and on these discs.
        let supports = |disc: Disc| {
            let others = discs()
                .filter(move |&other| other > disc || (other < disc && !rules.has_size_rule()));
            stacks
                .clone()
                .map(|stack| self.stack(stack))
                .chain(others.map(|other| self.disc(other).to_owned()))
        };
        match self.domain {
            Domain::Hand(_) | Domain::Handless => {
                init.extend(
                    start
                        .stacks()
                        .filter_map(|tower| tower.last())
                        .map(|&top| self.fact(Fact::Clear(top))),
                );
                init.extend(
                    self.has_hand()
                        .then(|| format!("({})", self.words().hand_empty)),
                );
            }
            Domain::Hanoi => {
                init.extend(
                    stacks
                        .clone()
                        .map(|stack| format!("(clear {})", self.top(start, stack))),
                );
                init.extend(discs().flat_map(|disc| {
                    supports(disc)
                        .map(move |under| format!("(smaller {under} {})", self.disc(disc)))
                }));
            }
            Domain::Board => {
                for stack in stacks.clone() {
                    let name = self.stack(stack);
                    init.push(format!(
                        "(at {name} {name} n0) (height {name} n{})",
                        start.stack(stack).len()
                    ));
                    init.extend(
                        (1..=self.room(stack)).map(|level| format!("(holds {name} n{level})")),
                    );
                }
                let tallest = stacks
                    .clone()
                    .map(|stack| self.room(stack))
                    .max()
                    .unwrap_or(0);
                init.extend((0..tallest).map(|level| format!("(next n{level} n{})", level + 1)));
                init.extend(
                    rules.linked_pairs().map(|(from, to)| {
                        format!("(linked {} {})", self.stack(from), self.stack(to))
                    }),
                );
                init.extend(discs().flat_map(|disc| {
                    supports(disc).map(move |under| format!("(fits {} {under})", self.disc(disc)))
                }));
            }
        }
        let goal = match self.puzzle.goal() {
            Goal::Facts(facts) => facts.iter().map(|&fact| self.fact(fact)).collect(),
            goal => goal
                .position()
                .map(|goal| self.placed(goal))
                .unwrap_or_default(),
        };
        format!(
            "(define (problem puzzle)\n  (:domain {})\n  (:objects {})\n  (:init\n    {})\n  (:goal (and\n    {})))\n",
            self.domain_name(),
            self.all_objects().join(" "),
            init.join("\n    "),
            goal.join("\n    ")
        )
    }

    fn fact(&self, fact: Fact) -> String {
        let words = self.words();
        match fact.sides() {
            [disc, 0] => format!("({} {})", words.on_table, self.disc(disc)),
            [0, disc] => format!("({} {})", words.clear, self.disc(disc)),
            [upper, lower] => format!("({} {} {})", words.on, self.disc(upper), self.disc(lower)),
        }
    }

    /// Where each disc is.
    fn placed(&self, position: &Position) -> Vec<String> {
        let cells = position
            .stacks()
            .enumerate()
            .flat_map(|(stack, discs)| (0..discs.len()).map(move |level| (stack, level, discs)));
        let place = |(stack, level, discs): (usize, usize, &[Disc])| match (self.domain, level) {
            (Domain::Board, _) => format!(
                "(at {} {} n{})",
                self.disc(discs[level]),
                self.stack(stack),
                level + 1
            ),
            (Domain::Hanoi, 0) => format!("(on {} {})", self.disc(discs[0]), self.stack(stack)),
            (_, 0) => self.fact(Fact::OnTable(discs[0])),
            _ => self.fact(Fact::On(discs[level], discs[level - 1])),
        };
        cells.map(place).collect()
    }

    /// A stack's top disc, or the stack itself.
    fn top(&self, position: &Position, stack: usize) -> String {
        position
            .stack(stack)
            .last()
            .map_or_else(|| self.stack(stack), |&top| self.disc(top).to_owned())
    }

    /// The lines for each move from the start, the first of which is any
    /// [`opening`](Self::opening). They end before the first move that is illegal.
    pub fn plan(&self, moves: impl IntoIterator<Item = Move>) -> impl Iterator<Item = String> {
        let (mut position, mut opening) = (self.puzzle.start().clone(), self.opening());
        moves.into_iter().map_while(move |step| {
            let is_opening = opening.take() == Some(step);
            let (disc, from, to) = (self.disc(step.disc()), step.source(), step.destination());
            let onto = self.top(&position, to);
            if !is_opening {
                self.puzzle.play(&mut position, step).ok()?;
            }
            let (lower, target) = (self.disc(from as Disc), self.disc(to as Disc));
            Some(match self.domain {
                Domain::Hand(Words {
                    verbs: [pick_up, put_down, stack, unstack],
                    ..
                }) => {
                    let lift = if is_opening {
                        String::new()
                    } else if from == 0 {
                        format!("({pick_up} {disc})\n")
                    } else {
                        format!("({unstack} {disc} {lower})\n")
                    };
                    lift + &if to == 0 {
                        format!("({put_down} {disc})\n")
                    } else {
                        format!("({stack} {disc} {target})\n")
                    }
                }
                Domain::Handless if from == 0 => format!("(move-t-to-b {disc} {target})\n"),
                Domain::Handless if to == 0 => format!("(move-b-to-t {disc} {lower})\n"),
                Domain::Handless => format!("(move-b-to-b {disc} {lower} {target})\n"),
                Domain::Hanoi => format!("(move {disc} {} {onto})\n", self.top(&position, from)),
                Domain::Board => {
                    let (left, new) = (position.stack(from).len(), position.stack(to).len());
                    format!(
                        "(move {disc} {} {} n{} n{left} n{} n{new} {onto})\n",
                        self.stack(from),
                        self.stack(to),
                        left + 1,
                        new - 1
                    )
                }
            })
        })
    }
}

/// It needs the facts that are `kept` and those that it ends, and adds those that it begins.
fn action(name: &str, parameters: &str, kept: &str, ends: &str, begins: &str) -> String {
    let ended: String = ends
        .split_inclusive(')')
        .map(|fact| format!(" (not {})", fact.trim()))
        .collect();
    let needs = format!("{kept} {ends}");
    format!(
        "\n  (:action {name}\n    :parameters ({parameters})\n    :precondition (and {})\n    :effect (and {begins}{ended}))",
        needs.trim()
    )
}
