//! A binary of its own, since counting replaces the allocator.

use disc_solver::{Position, Rules, Solver};

#[test]
fn a_distance_from_a_table_allocates_nothing() {
    let rules = Rules::default();
    let table = Solver::new().build_table(&rules, 5).unwrap();
    let [start, goal] = ["15040230", "45000231"].map(|text| Position::parse(&rules, text).unwrap());
    let query =
        allocation_counter::measure(|| assert_eq!(table.distance(&start, &goal).unwrap(), Some(6)));
    let control = allocation_counter::measure(|| drop(std::hint::black_box(start.clone())));
    assert_eq!(query.count_total, 0);
    assert!(control.count_total > 0);
}
