use disc_core::{Position, Problem, Rules};

use super::layout::Layout;
use super::prune::Pruner;
use super::*;
use crate::blocking::Blocking;
use crate::patterns::Abstraction;
use crate::rows;

fn prunes_as_the_blocking_bound<O: Order>(discs: u16, stacks: usize) {
    let mut state = u64::from(discs);
    let mut below = |limit: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let rules = Rules::board(&vec![usize::from(discs).div_ceil(stacks) + 2; stacks]).unwrap();
    for _ in 0..6 {
        let mut deal = |order: &mut [u16]| {
            (1..order.len()).for_each(|last| order.swap(last, below(last + 1)));
        };
        let [start, goal] = [(); 2].map(|()| {
            let mut order: Vec<u16> = (1..=discs).collect();
            deal(&mut order);
            Position::new(order.chunks(order.len().div_ceil(stacks))).unwrap()
        });
        let problem = Problem::new(rules.clone(), start.clone(), goal.clone()).unwrap();
        let abstraction = Abstraction::plan(&problem, u64::MAX).unwrap();
        // Some of the start, some of the goal, and the rest loose.
        let mut mixed: Vec<Vec<u16>> = vec![Vec::new(); stacks];
        mixed[0].extend(&start.stack(0)[..2]);
        mixed[1].extend(
            goal.stack(1)[..2]
                .iter()
                .take_while(|disc| !start.stack(0)[..2].contains(disc)),
        );
        for disc in 1..=discs {
            if !mixed.concat().contains(&disc) {
                mixed
                    .iter_mut()
                    .min_by_key(|stack| stack.len())
                    .unwrap()
                    .push(disc);
            }
        }
        let patterns = abstraction.of(&Position::new(mixed).unwrap());
        let layout = Layout::new(&abstraction, patterns);
        let orders = (0..700).map(|_| {
            let mut ranks: Vec<u16> = (0..O::CELLS.into()).collect();
            deal(&mut ranks[..layout.loose().len()]);
            (0..).zip(ranks).fold(O::from(0), |order, (cell, rank)| {
                order | O::at(cell, rank as u8)
            })
        });
        let orders: Vec<O> = orders
            .filter(|&order| abstraction.of(&layout.position(order)) == patterns)
            .collect();
        for (target, blocking) in [&start, &goal]
            .into_iter()
            .zip(Blocking::<u32>::of(&problem))
        {
            let bound = |&order: &O| {
                blocking
                    .bound(rows::encode(&layout.position(order)).take(rows::length(&problem) - 1))
            };
            let bounds: Vec<u32> = orders.iter().map(bound).collect();
            for moves in bounds[0] - 2..bounds[0] + 2 {
                let mut kept = orders.clone();
                let count = Pruner::new(target)
                    .retain(&layout, &mut kept, moves, || Ok(()))
                    .unwrap();
                let expected = orders
                    .iter()
                    .zip(&bounds)
                    .filter(|&(_, &bound)| bound <= moves);
                assert!(expected.map(|(order, _)| order).eq(&kept[..count]));
            }
        }
    }
}

#[test]
fn pruning_a_bucket_equals_the_blocking_bound_of_each_position() {
    prunes_as_the_blocking_bound::<u64>(9, 3);
    prunes_as_the_blocking_bound::<u64>(16, 4);
    prunes_as_the_blocking_bound::<u128>(20, 5);
}
