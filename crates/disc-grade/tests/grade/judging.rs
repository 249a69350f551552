use disc_core::{IllegalMove, Move};
use disc_grade::Verdict;

use crate::*;

#[test]
fn illegal_moves_have_their_number_line_and_reason() {
    for (answer, number, line, reason) in [
        ("A->A\nA->B\nA->C\nB->C", 1, 1, IllegalMove::SameStack),
        ("Disc 2 from A to B", 1, 1, IllegalMove::NotOnTop),
        ("Plan:\n\nA->B\nA->B", 2, 4, IllegalMove::LargerOnSmaller),
        ("[\n[1,0,1],\n[9,0,2]]", 2, 3, IllegalMove::NoSuchDisc),
        (
            "Move disk 1 from Peg 1 to Peg 99999999999999999999999",
            1,
            1,
            IllegalMove::NoSuchStack,
        ),
    ] {
        let report = grade(&tower(2), answer);
        let illegal = report.first_illegal().unwrap();
        assert_eq!(
            (
                report.verdict(),
                illegal.number(),
                illegal.place().line(),
                illegal.reason()
            ),
            (Verdict::Illegal, number, line, reason)
        );
    }
}

#[test]
fn legal_answers_are_measured() {
    let longer = grade(&tower(1), "A->B\nB->C");
    let wasted = longer.first_wasted().unwrap();
    assert_eq!(
        (
            longer.verdict(),
            longer.minimum(),
            wasted.number(),
            wasted.best_moves()
        ),
        (Verdict::Longer, Some(1), 1, &[Move::new(1, 0, 2)][..])
    );
    for (answer, length, remaining) in [
        ("A->C\nA->B\nC->B", 3, 4),
        (" ", 0, 7),
        ("[]", 0, 7),
        ("A->C\nFinal answer: []", 0, 7),
        ("A->C\nTo go on, move disc 2 from A to B.", 2, 5),
    ] {
        let report = grade(&tower(3), answer);
        assert_eq!(
            (report.verdict(), report.length(), report.remaining()),
            (Verdict::Unfinished, length, Some(remaining))
        );
    }
    let twice = Problem::parse(Rules::hanoi(3).unwrap(), "3/2,1/", "2,1/3/").unwrap();
    assert_eq!(
        grade(&twice, "A->C\nB->C\nB->A\nC->A\nC->B").verdict(),
        Verdict::Optimal
    );
}

#[test]
fn a_wrong_count_fails_only_a_tuple() {
    let problem = Problem::parse(Rules::default(), "15040230", "45000231").unwrap();
    let moves = "['4->R', '5->M', '4->M', '1->R', '4->L', '5->L']";
    for (answer, count, fails) in [
        (format!("(6, {moves})"), 6, false),
        (format!("(5, {moves})"), 5, true),
        (format!("{moves}\nTotal moves: 5"), 5, false),
    ] {
        let report = grade(&problem, answer);
        assert_eq!(
            (
                report.verdict(),
                report.stated_count(),
                report.has_wrong_tuple_count()
            ),
            (Verdict::Optimal, Some(count), fails)
        );
    }
}

/// Long enough for lines to be remembered, and for one-line lists to be cut many times.
#[test]
fn long_answers_in_every_notation() {
    let problem = tower(16);
    let mut moves: Vec<Move> = hanoi::Tower::new(16).unwrap().moves().collect();
    moves.splice(50_001..50_001, [moves[50_000].reversed(), moves[50_000]]);
    moves.push(Move::new(1, 2, 2));
    for &notation in disc_core::Family::Free.facts().notations {
        let report = grade(&problem, notation.format(problem.names(), &moves));
        assert_eq!(
            (report.length(), report.deviations()),
            (65_538, &[][..]),
            "{notation}"
        );
        assert_eq!(report.first_wasted().unwrap().number(), 50_002);
        let illegal = report.first_illegal().unwrap();
        assert!(
            illegal.number() == 65_538
                && illegal.place().line() == if notation.is_list() { 1 } else { 65_538 }
        );
    }
}

#[test]
fn answers_to_one_problem_share_its_search() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering};

    let calls = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&calls);
    let grader = Grader::new().with_solver(disc_grade::Solver::new().with_progress(move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
        std::ops::ControlFlow::Continue(())
    }));
    let rules = Rules::board(&[4, 4, 4, 4]).unwrap();
    let problem = Problem::parse(
        rules,
        "6/12,2,10,4/1,3,9,11/8,5,7",
        "8,2/1,5/9,12,6,10/4,3,7,11",
    )
    .unwrap();
    let minimum = |answer: &str| {
        grader
            .clone()
            .grade(&problem, answer.as_bytes())
            .unwrap()
            .minimum()
    };
    assert_eq!(minimum("I cannot."), Some(28));
    assert!(calls.swap(0, Ordering::Relaxed) > 0);
    assert_eq!(
        (minimum("A to A"), calls.load(Ordering::Relaxed)),
        (Some(28), 0)
    );
}
