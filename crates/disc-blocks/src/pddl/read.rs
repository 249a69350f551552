//! Problems of the blocks and Hanoi domains. The domain is told by the facts, not by its name.

use std::collections::HashMap;

use disc_core::{Disc, Fact, Goal, Puzzle, RuleSet, Rules};

use super::syntax::{Node, parse};
use super::{ARM, DISGUISED, Domain, Error, Task, USUAL, Words, hanoi};

const DIALECTS: [&Words; 3] = [&USUAL, &ARM, &DISGUISED];

/// A fact about objects, by their places among the `:objects`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Atom {
    On(usize, usize),
    OnTable(usize),
    Clear(usize),
    Smaller(usize, usize),
    HandEmpty,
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
        let (mut objects, mut numbers, mut words) =
            (Vec::new(), HashMap::new(), section(":objects")?.iter());
        while let Some(object) = words.next() {
            match &*object.word {
                // A type follows.
                "-" => _ = words.next(),
                name if name.starts_with('-') => {}
                "" => return Err(object.error("expected an object's name")),
                name if numbers.insert(name, objects.len()).is_some() => {
                    return Err(object.error(format!("{name} is declared twice")));
                }
                _ => objects.push(object),
            }
        }
        let (mut init, mut goal) = (Vec::new(), Vec::new());
        gather(section(":init")?, &numbers, &mut init)?;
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
                Atom::Clear(object) => is_clear[object] = true,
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

    fn blocks(&self) -> Result<Task, Error> {
        let (towers, name) = (self.towers()?, |&object: &usize| &self.objects[object].word);
        let (mut is_on_table, mut is_lowest) = (
            vec![false; self.objects.len()],
            vec![false; self.objects.len()],
        );
        towers.iter().for_each(|tower| is_lowest[tower[0]] = true);
        for &(atom, node) in &self.init {
            match atom {
                Atom::OnTable(block) if !is_lowest[block] => {
                    return Err(node.error(format!("{} lies in two places", name(&block))));
                }
                Atom::OnTable(block) => is_on_table[block] = true,
                _ => {}
            }
        }
        if let Some(tower) = towers.iter().find(|tower| !is_on_table[tower[0]]) {
            return Err(self.objects[tower[0]].error(format!(
                "in the start, {} is neither on the table nor on a block",
                name(&tower[0])
            )));
        }
        let hand = self.init.iter().find(|(atom, _)| *atom == Atom::HandEmpty);
        let words = hand.and_then(|(_, node)| {
            DIALECTS
                .into_iter()
                .find(|words| words.hand_empty == node.head())
        });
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
                _ => return Err(node.error("this can never hold, since no action changes it")),
            });
        }
        let objects = puzzle.names().discs().to_vec();
        let puzzle = puzzle.with_goal(Goal::Facts(facts)).map_err(Error::new)?;
        Ok(Task {
            puzzle,
            domain: words.map_or(Domain::Handless, Domain::Hand),
            objects,
            needs_empty_hand: self.goal.iter().any(|(atom, _)| *atom == Atom::HandEmpty),
        })
    }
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
// Some domains give each object's type as a fact.
("block" | "disk" | "disc" | "peg", [typed]) => {
    object(typed)?;
    continue;
}
(_, [upper, lower]) if is(|words| words.on) => Atom::On(object(upper)?, object(lower)?),
            (_, [block]) if is(|words| words.on_table) => Atom::OnTable(object(block)?),
            (_, [block]) if is(|words| words.clear) => Atom::Clear(object(block)?),
            (_, []) if is(|words| words.hand_empty) => Atom::HandEmpty,
            ("smaller", [first, second]) => Atom::Smaller(object(first)?, object(second)?),
            _ if is(|words| words.holding) => return Err(node.error("the hand must be empty in the start and in the goal")),
            ("not" | "or" | "imply" | "forall" | "exists", _) => return Err(node.items[0].error("only facts joined by \"and\" are read")),
            _ => return Err(node.error("this is no fact of a blocks or Hanoi domain: (on x y), (ontable x), (clear x), (handempty) or (smaller x y)")),
        };
        atoms.push((atom, node));
    }
    Ok(())
}
