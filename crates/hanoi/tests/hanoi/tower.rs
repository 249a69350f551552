use std::collections::VecDeque;
use std::ops::ControlFlow;

use hanoi::{Error, Move, Position, Rules, Tower};

use crate::{bfs, ordered_pairs};

fn by_recursion(tower: Tower) -> Vec<Move> {
    let mut moves = Vec::new();
    let _ = tower.recurse(|step| {
        moves.push(step);
        ControlFlow::<()>::Continue(())
    });
    moves
}

#[test]
fn every_generator_and_formula_agrees_with_replay() {
    let rules = Rules::hanoi(3).unwrap();
    for discs in 0..=11 {
        for (from, to) in ordered_pairs() {
            let tower = Tower::between(discs, from, to).unwrap();
            let moves = by_recursion(tower);
            assert_eq!(moves.len() as u128, tower.length());
            assert!(tower.moves().eq(moves.iter().copied()));
            assert!(tower.moves().rev().eq(moves.iter().rev().copied()));
            let mut folded = Vec::new();
            tower.moves().for_each(|step| folded.push(step));
            assert_eq!(folded, moves);

            let mut position = Position::tower(3, discs, from).unwrap();
            for (&step, number) in moves.iter().zip(1..) {
                position.play(&rules, step).unwrap();
                assert_eq!(tower.move_at(number), Some(step));
                assert_eq!(tower.position_after(number).as_ref(), Some(&position));
                assert_eq!(tower.move_number(&position), Some(number));
            }
            assert_eq!(position, Position::tower(3, discs, to).unwrap());
        }
    }
}

#[test]
fn only_positions_on_the_path_have_a_number() {
    let tower = Tower::new(6).unwrap();
    let all = bfs(
        &Rules::hanoi(3).unwrap(),
        &Position::tower(3, 6, 0).unwrap(),
    );
    assert_eq!(
        all.keys()
            .filter_map(|position| tower.move_number(position))
            .count(),
        64
    );
    let upside_down = Position::new([vec![1, 2], vec![], vec![]]).unwrap();
    assert_eq!(Tower::new(2).unwrap().move_number(&upside_down), None);
}

#[test]
fn skips_and_both_ends_mix() {
    let tower = Tower::new(10).unwrap();
    for stride in [0, 1, 2, 7, 100, 254, 255, 256, 2000] {
        let mut plain = VecDeque::from(by_recursion(tower)).into_iter();
        let mut moves = tower.moves();
        while plain.len() > 0 {
            assert_eq!(moves.next(), plain.next());
            assert_eq!(moves.next_back(), plain.next_back());
            assert_eq!(moves.nth(stride), plain.nth(stride));
            assert_eq!(moves.nth_back(stride / 2), plain.nth_back(stride / 2));
            assert_eq!(moves.size_hint(), plain.size_hint());
        }
        assert_eq!((moves.next(), moves.next_back()), (None, None));
    }
}

#[test]
fn the_tallest_tower_is_exact_to_its_last_move() {
    let (rules, tower) = (Rules::hanoi(3).unwrap(), Tower::new(128).unwrap());
    assert_eq!(tower.length(), u128::MAX);
    for first in [
        0,
        (1 << 64) - 300,
        (1 << 127) - 300,
        u128::MAX / 7,
        u128::MAX - 600,
    ] {
        let mut position = tower.position_after(first).unwrap();
        let mut moves = tower.moves();
        moves.skip_moves(first);
        moves.truncate(600);
        moves.for_each(|step| assert!(position.play(&rules, step).is_ok()));
        assert_eq!(tower.move_number(&position), Some(first + 600));
    }
    assert_eq!(Tower::new(129), Err(Error::TooLong));
}

#[test]
fn the_list_form_refuses_what_it_cannot_give() {
    assert!(matches!(
        hanoi::moves(25, 1, 2, 3),
        Err(Error::ListTooLarge { discs: 25, .. })
    ));
    assert!(hanoi::moves(usize::MAX, 1, 2, 3).is_err());
    assert_eq!(hanoi::moves(2, "A", "A", "B"), Err(Error::SamePeg));
}
