//! Prints seeded random scenarios with their native fingerprints, for `simulator.spec.js` to compare with wasm's.

use lab_core::json;
use lab_probe::{fingerprint, random};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

const SCENARIOS: usize = 200;

fn main() -> Result<(), String> {
    let (mut runner, strategy) = (TestRunner::new(random::seeded()), random::scenario());
    for _ in 0..SCENARIOS {
        let scenario = json::write(&strategy.new_tree(&mut runner).map_err(|why| why.to_string())?.current());
        println!("{}", serde_json::json!({"scenario": scenario, "fingerprint": fingerprint(&scenario)?}));
    }
    Ok(())
}
