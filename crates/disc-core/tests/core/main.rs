//! Tests of the public interface.

mod ids;
mod notations;
mod positions;
mod puzzles;
mod replay;

fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(323),
        failure_persistence: None,
        cases: 1000,
        ..Default::default()
    }
}
