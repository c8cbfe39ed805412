//! Shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
pub fn seeded(cases: u32) -> Config {
    let (given, set) = (Config::default(), |name| std::env::var_os(name).is_some());
    Config {
        cases: if set("PROPTEST_CASES") {
            given.cases
        } else {
            cases
        },
        rng_seed: if set("PROPTEST_RNG_SEED") {
            given.rng_seed
        } else {
            RngSeed::Fixed(7)
        },
        failure_persistence: None,
        ..given
    }
}
