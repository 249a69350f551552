//! Problems of the blocks and Hanoi domains. The domain is told by the facts, not by its name.

use std::collections::HashMap;

use disc_core::{Disc, Fact, Goal, Puzzle, RuleSet, Rules, WrittenMove};

use super::syntax::{Node, parse};
use super::{ARM, DISGUISED, Domain, Error, Task, USUAL, Words, hanoi};
use crate::constraints::GoalConstraints;
use crate::deadlocks::Movers;

const DIALECTS: [&Words; 3] = [&USUAL, &ARM, &DISGUISED];

/// Some domains make the table an object.
const TABLE: &str = "table";

/// PDDLGym lists the actions that exist among the facts of the start.
const ACTIONS: [&str; 5] = ["pickup", "putdown", "stack", "unstack", "move"];

const NO_FACT: &str = "this is no fact of a blocks or Hanoi domain: (on x y), (ontable x), (clear x), (handempty) or (smaller x y)";

/// A fact about objects, by their places among the `:objects`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Atom {
    On(usize, usize),
    OnTable(usize),
    Clear(usize),
    Smaller(usize, usize),
    HandEmpty,
    Holding(usize),
}

pub(super) type Atoms<'a> = Vec<(Atom, &'a Node)>;

pub(super) struct Problem<'a> {
    pub(super) objects: Vec<&'a Node>,
    pub(super) init: Atoms<'a>,
    pub(super) goal: Atoms<'a>,
}

impl Task {
    /// Reads a problem. A domain beside it is passed over, and names are put in lower case.
    ///
    /// # Errors
    ///
    /// If it is no problem of a blocks or Hanoi domain, its start is no whole position, its goal is
    /// more than facts that must hold, or it is past [`MAX_BYTES`](super::MAX_BYTES) or
    /// [`MAX_DEPTH`](super::MAX_DEPTH).
    pub fn read(text: &str) -> Result<Self, Error> {
        let top = parse(text)?;
        let problem = Problem::of(find_problem(&top)?)?;
        if problem
            .init
            .iter()
            .any(|(atom, _)| matches!(atom, Atom::Smaller(..)))
        {
            hanoi::read(&problem)
        } else {
            problem.blocks()
        }
    }
}

fn find_problem(top: &[Node]) -> Result<&Node, Error> {
    let defines = |node: &Node, what: &str| {
        node.head() == "define" && node.tail().first().is_some_and(|name| name.head() == what)
    };
    match (
        &top.iter()
            .filter(|node| !defines(node, "domain") && node.head() != "in-package")
            .collect::<Vec<_>>()[..],
        top.first(),
    ) {
        ([], None) => Err(Error::new("the text is blank")),
        ([], Some(domain)) => Err(domain
            .items
            .get(1)
            .unwrap_or(domain)
            .error("this is a domain; give the problem's file")),
        ([first, ..], _) if !defines(first, "problem") => {
            Err(first.error("expected (define (problem NAME) …)"))
        }
        ([_, more, ..], _) => Err(more.error("the text goes on after its problem")),
        ([problem], _) => Ok(problem),
    }
}

impl<'a> Problem<'a> {
    fn of(problem: &'a Node) -> Result<Self, Error> {
        let mut sections = HashMap::new();
        for section in &problem.tail()[1..] {
            let is_time = |node: &Node| node.word == "minimize" || node.head() == "total-time";
            if section.head() == ":length"
                || (section.head() == ":metric" && section.tail().iter().all(is_time))
            {
                continue;
            } else if section.head() == ":metric" {
                return Err(section.error("action costs are not read, since every move counts alike; leave out :metric and (= …)"));
            } else if ![":domain", ":requirements", ":objects", ":init", ":goal"]
                .contains(&section.head())
            {
                return Err(section
                    .items
                    .first()
                    .unwrap_or(section)
                    .error("expected :domain, :requirements, :objects, :init or :goal"));
            } else if sections.insert(section.head(), section.tail()).is_some() {
                return Err(section.items[0].error("this section is given twice"));
            }
        }
        let section = |name: &str| {
            sections
                .get(name)
                .copied()
                .ok_or_else(|| problem.items[1].error(format!("the problem has no {name}")))
        };
        // The table and a robot that owns the hand are no blocks.
        let is_about_a_hand = |fact: &&Node| {
            fact.head() == "handfull"
                || DIALECTS.iter().any(|words| words.hand_empty == fact.head())
        };
        let hands = section(":init")?
            .iter()
            .filter(is_about_a_hand)
            .filter_map(|fact| fact.tail().first());
        let others: Vec<&str> = hands.map(|robot| &*robot.word).chain([TABLE]).collect();
        let (mut objects, mut numbers, mut words) =
            (Vec::new(), HashMap::new(), section(":objects")?.iter());
        while let Some(object) = words.next() {
            match &*object.word {
                // A type follows.
                "-" => _ = words.next(),
                name if name.starts_with('-') => {}
                "" => return Err(object.error("expected an object's name")),
                name if others.contains(&name) => {}
                name if numbers.insert(name, objects.len()).is_some() => {
                    return Err(object.error(format!("{name} is declared twice")));
                }
                _ => objects.push(object),
            }
        }
        let (mut init, mut goal) = (Vec::new(), Vec::new());
        let facts = section(":init")?
            .iter()
            .filter(|fact| !ACTIONS.contains(&fact.head()) && fact.head() != "handfull");
        for fact in facts {
            gather(std::slice::from_ref(fact), &numbers, &mut init)?;
        }
        gather(section(":goal")?, &numbers, &mut goal)?;
        Ok(Self {
            objects,
            init,
            goal,
        })
    }

    /// The start's towers, each on an object that lies on no other.
    pub(super) fn towers(&self) -> Result<Vec<Vec<usize>>, Error> {
        let (count, name) = (self.objects.len(), |object: usize| {
            &self.objects[object].word
        });
        let (mut under, mut over, mut is_clear) =
            (vec![None; count], vec![None; count], vec![false; count]);
        for &(atom, node) in &self.init {
            match atom {
                Atom::On(upper, lower)
                    if under[upper]
                        .replace(lower)
                        .is_some_and(|other| other != lower) =>
                {
                    return Err(node.error(format!("{} lies in two places", name(upper))));
                }
                Atom::On(upper, lower)
                    if over[lower]
                        .replace(upper)
                        .is_some_and(|other| other != upper) =>
                {
                    return Err(node.error(format!("two objects lie on {}", name(lower))));
                }
                Atom::Clear(object) | Atom::Holding(object) => is_clear[object] = true,
                _ => {}
            }
        }
        let lowest = (0..count).filter(|&object| under[object].is_none());
        let towers: Vec<Vec<usize>> = lowest
            .map(|object| std::iter::successors(Some(object), |&object| over[object]).collect())
            .collect();
        let mut is_grounded = vec![false; count];
        towers
            .iter()
            .flatten()
            .for_each(|&object| is_grounded[object] = true);
        for object in 0..count {
            let fault = match over[object] {
                _ if !is_grounded[object] => "lies above itself",
                Some(_)
                    if is_clear[object]
                        && self
                            .init
                            .iter()
                            .any(|(atom, _)| *atom == Atom::Holding(object)) =>
                {
                    "is in the hand, and has an object on it"
                }
                Some(_) if is_clear[object] => "is clear, and has an object on it",
                None if !is_clear[object] => "has nothing on it, but is not said to be clear",
                _ => continue,
            };
            return Err(
                self.objects[object].error(format!("in the start, {} {fault}", name(object)))
            );
        }
        Ok(towers)
    }

    /// The words of the domain if it has a hand, and the object in that hand.
    fn hand(&self) -> Result<(Option<&'static Words>, Option<usize>), Error> {
        let mut facts = self
            .init
            .iter()
            .filter(|(atom, _)| matches!(atom, Atom::HandEmpty | Atom::Holding(_)));
        let Some(&(first, node)) = facts.next() else {
            return Ok((None, None));
        };
        if let Some((_, other)) = facts.find(|(atom, _)| *atom != first) {
            return Err(other.error("the hand is either empty or holds one block"));
        }
        let Atom::Holding(block) = first else {
            return Ok((
                DIALECTS
                    .into_iter()
                    .find(|words| words.hand_empty == node.head()),
                None,
            ));
        };
        if self
            .init
            .iter()
            .any(|(atom, _)| *atom == Atom::OnTable(block))
        {
            return Err(node.error(format!("{} lies in two places", self.objects[block].word)));
        }
        // Two domains have the same word for holding, and differ in that for the table.
        let is_used = |words: &&Words| {
            self.init
                .iter()
                .any(|(_, fact)| fact.head() == words.on_table)
        };
        let mut fitting = DIALECTS
            .into_iter()
            .filter(|words| words.holding == node.head());
        Ok((
            fitting.clone().find(is_used).or(fitting.next()),
            Some(block),
        ))
    }

    fn blocks(&self) -> Result<Task, Error> {
        let (towers, name) = (self.towers()?, |&object: &usize| &self.objects[object].word);
        let (mut is_on_table, mut is_lowest) = (
            vec![false; self.objects.len()],
            vec![false; self.objects.len()],
        );
        towers.iter().for_each(|tower| is_lowest[tower[0]] = true);
        for &(atom, node) in &self.init {
            match atom {
                Atom::OnTable(block) | Atom::Holding(block) if !is_lowest[block] => {
                    return Err(node.error(format!("{} lies in two places", name(&block))));
                }
                Atom::OnTable(block) | Atom::Holding(block) => is_on_table[block] = true,
                _ => {}
            }
        }
        if let Some(tower) = towers.iter().find(|tower| !is_on_table[tower[0]]) {
            return Err(self.objects[tower[0]].error(format!(
                "in the start, {} is neither on the table nor on a block",
                name(&tower[0])
            )));
        }
        let (words, held) = self.hand()?;
        let start = towers.iter().map(|tower| tower.iter().map(name));
        let puzzle = Puzzle::new(
            Rules::default(),
            RuleSet::Blocks,
            start,
            Goal::Facts(Vec::new()),
        )
        .map_err(Error::new)?;
        let mut blocks = vec![0; self.objects.len()];
        let numbers: HashMap<&String, Disc> = puzzle.names().discs().iter().zip(1..).collect();
        for (object, block) in blocks.iter_mut().enumerate() {
            *block = *numbers
                .get(name(&object))
                .ok_or_else(|| self.objects[object].error("a name begins with a letter"))?;
        }
        let mut facts = Vec::new();
        for &(atom, node) in &self.goal {
            facts.push(match atom {
                Atom::On(upper, lower) => Fact::On(blocks[upper], blocks[lower]),
                Atom::OnTable(block) => Fact::OnTable(blocks[block]),
                Atom::Clear(block) => Fact::Clear(blocks[block]),
                Atom::HandEmpty if words.is_some() => continue,
                Atom::Holding(_) => return Err(node.error("the hand must be empty in the goal")),
                _ => return Err(node.error("this can never hold, since no action changes it")),
            });
        }
        let objects = puzzle.names().discs().to_vec();
        let puzzle = puzzle.with_goal(Goal::Facts(facts)).map_err(Error::new)?;
        let held = held.map(|object| blocks[object]);
        Ok(Task {
            puzzle: held.into_iter().fold(puzzle, set_down),
            held,
            domain: words.map_or(Domain::Handless, Domain::Hand),
            objects,
            needs_empty_hand: self.goal.iter().any(|(atom, _)| *atom == Atom::HandEmpty),
        })
    }
}

/// Puts a block that was held, and so far counts as on the table, where it can stay for good. If there
/// is no such place yet it must move again from anywhere, and the table is in no block's way.
fn set_down(puzzle: Puzzle, block: Disc) -> Puzzle {
    let placed = || {
        let (constraints, mut position) =
            (GoalConstraints::of(&puzzle).ok()?, puzzle.start().clone());
        let target = constraints.target(block.into())?;
        puzzle
            .play(&mut position, WrittenMove::disc_to(block, target))
            .ok()?;
        let must_move = Movers::of(&position, &constraints).must_move[usize::from(block)];
        puzzle.with_start(position).ok().filter(|_| !must_move)
    };
    placed().unwrap_or(puzzle)
}

fn gather<'a>(
    nodes: &'a [Node],
    numbers: &HashMap<&str, usize>,
    atoms: &mut Atoms<'a>,
) -> Result<(), Error> {
    for node in nodes {
        let is = |word: fn(&Words) -> &str| DIALECTS.iter().any(|words| word(words) == node.head());
        let object = |node: &Node| {
            numbers
                .get(&*node.word)
                .copied()
                .ok_or_else(|| node.error("this is not among the :objects"))
        };
        let atom = match (node.head(), node.tail()) {
            ("and", parts) => {
                gather(parts, numbers, atoms)?;
                continue;
            }
            ("", []) if node.word.is_empty() && node.items.is_empty() => continue,
            (head, [table])
                if table.word == TABLE && (head == TABLE || is(|words| words.clear)) =>
            {
                continue;
            }
            // Some domains give each object's type as a fact.
            ("block" | "disk" | "disc" | "peg", [typed]) => {
                object(typed)?;
                continue;
            }
            (_, [upper, lower]) if is(|words| words.on) && lower.word == TABLE => {
                Atom::OnTable(object(upper)?)
            }
            (_, [upper, lower]) if is(|words| words.on) => Atom::On(object(upper)?, object(lower)?),
            (_, [block]) if is(|words| words.on_table) => Atom::OnTable(object(block)?),
            (_, [block]) if is(|words| words.clear) => Atom::Clear(object(block)?),
            (_, [] | [_]) if is(|words| words.hand_empty) => Atom::HandEmpty,
            (_, [block]) if is(|words| words.holding) => Atom::Holding(object(block)?),
            ("smaller", [first, second]) => Atom::Smaller(object(first)?, object(second)?),
            ("not" | "or" | "imply" | "forall" | "exists", _) => {
                return Err(node.items[0].error("only facts joined by \"and\" are read"));
            }
            _ => return Err(node.error(NO_FACT)),
        };
        atoms.push((atom, node));
    }
    Ok(())
}
