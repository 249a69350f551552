use disc_core::Move;
use disc_grade::Verdict;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::*;

const PIECES: &[&str] = &[
    "A",
    "B",
    "c",
    "1",
    "2",
    "0",
    "AB",
    "->",
    " to ",
    " from ",
    "Move ",
    "disk ",
    "peg ",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    ",",
    ":",
    ".",
    "|",
    "\n",
    "\r",
    " ",
    "\"",
    "#",
    "```",
    "<answer>",
    "\\",
    "/*",
    "é",
    "→",
    "-",
    " moves needed",
    "state",
    "final ",
    "Step ",
    "From",
    "To",
    "[1,0,1]",
    "[]",
    "then ",
    "check",
    "\u{1b}",
    "①",
    "~~",
    "e.g.",
    "source ",
    "</think>",
    " or ",
    "1. ",
    "2. ",
    "A->B",
    "İ",
];

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(323), failure_persistence: None, cases: 4000, ..Config::default() })]

    #[test]
    fn every_notation_round_trips(choices in prop::collection::vec(0..60usize, 0..24), board in 0..12usize) {
        let (rules, text, stacks) = [
            (Rules::default(), "1,2/3/", "L,M,R"),
            (Rules::hanoi(4).unwrap(), "3,2,1///", "A,B,C,D"),
            (Rules::default(), "r\"ed,r/light blue/", "左,x,far right"),
            (Rules::pegs(3).unwrap(), "A,B/C/", "A,B,C"),
            (Rules::hanoi(3).unwrap(), "2,1//", "source,spare,target"),
            (Rules::hanoi(3).unwrap(), "3,2,1//", "3,1,2"),
            (Rules::hanoi(3).unwrap(), "3,2,1//", "0,1,2"),
            (Rules::default(), "1,2/3/", "10,2,30"),
            (Rules::hanoi(3).unwrap(), "2,1//", "to,from,disc"),
            (Rules::hanoi(3).unwrap(), "2,1//", "a-1,#,[x]"),
            (Rules::hanoi(4).unwrap(), "2,1///", "peg 1,peg 2,1.5,-"),
            (Rules::default(), "move,not/the/", "a,A,is"),
        ][board].clone();
        let problem = Problem::parse(rules, text, text).unwrap().with_stack_names(stacks.split(',')).unwrap();
        let mut position = problem.start().clone();
        let moves: Vec<Move> = choices.iter().map(|choice| {
            let legal: Vec<Move> = position.legal_moves(problem.rules()).collect();
            position.play(problem.rules(), legal[choice % legal.len()]).unwrap()
        }).collect();
        for &notation in disc_core::Family::Free.facts().notations {
            let text = notation.format(problem.names(), &moves);
            let report = Grader::new().with_notation(notation).with_strict(true).grade(&problem, text.as_bytes()).unwrap();
            prop_assert!(!matches!(report.verdict(), Verdict::Illegal | Verdict::Unreadable), "{}\n{:?}", text, report);
            prop_assert_eq!((report.position(), report.length()), (&position, moves.len() as u128), "{}", text);
        }
    }

    #[test]
    fn no_bytes_panic(bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        let report = grade(&tower(2), &bytes);
        prop_assert_eq!(report.verdict() == Verdict::Unreadable, report.unreadable().is_some());
    }

    #[test]
    fn no_jumble_of_the_grammar_panics(answers in prop::collection::vec(prop::collection::vec(prop::sample::select(PIECES), 0..24), 20)) {
        for answer in answers.iter().map(|pieces| pieces.concat()) {
            let lines = 1 + answer.matches(['\n', '\r']).count() as u64;
            prop_assert!(grade(&tower(2), &answer).unreadable().is_none_or(|fault| fault.place().line() <= lines));
        }
    }
}
