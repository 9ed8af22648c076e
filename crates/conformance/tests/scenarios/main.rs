//! Holds the simulator to what three plays of each scenario on a real broker share.

mod agreement;
mod facets;
mod measured;
mod simulated;

use std::collections::BTreeSet;

use anyhow::Result;
use lab_conformance::{Entry, TAKES, recording, scenario, scenario_names};
use lab_core::sim::{Message, Simulation};

use crate::facets::Facets;

/// Stated in docs/simulator.md.
const PAUSE_TOLERANCE_MS: u64 = 500;

fn takes(name: &str) -> Result<Vec<Vec<Entry>>> {
    (1..=TAKES).map(|take| recording(name, take)).collect()
}

fn disagreements(run: &Simulation, takes: &[Vec<Entry>]) -> Vec<String> {
    let script = run.script();
    let by_count = takes.iter().any(|take| facets::follows_hash_order(take));
    let real: Vec<Facets> = takes.iter().map(|take| measured::facets(script, take, by_count)).collect();
    let mut found = agreement::check(&simulated::facets(run, by_count), &real);
    for (group, plan) in script.groups.iter().enumerate() {
        let ours = simulated::pauses(run, group);
        let theirs: Vec<_> = takes.iter().map(|take| measured::pauses(script, take, group)).collect();
        for (place, what) in ["longest pause", "pause a partition"].into_iter().enumerate() {
            let theirs: Vec<_> = theirs.iter().map(|pauses| pauses[place]).collect();
            let near = |allowed: &dyn Fn(u64) -> bool| theirs.iter().any(|&real| allowed(real));
            let ours = ours[place];
            println!("PAUSE {} {what} {ours} {theirs:?}", plan.name);
            if !near(&|real| ours + PAUSE_TOLERANCE_MS >= real) || !near(&|real| ours <= real + PAUSE_TOLERANCE_MS) {
                found.push(format!("{what} of {}: {ours} ms against {theirs:?}", plan.name));
            }
        }
    }
    found
}

#[test]
fn the_simulator_does_what_kafka_did() -> Result<()> {
    let mut report = String::new();
    for name in scenario_names()? {
        for disagreement in disagreements(&Simulation::run(&scenario(&name)?)?, &takes(&name)?) {
            report += &format!("\n== {name}: {disagreement}\n");
        }
    }
    assert!(report.is_empty(), "{report}");
    Ok(())
}

/// Each change is one that a wrong model could have made.
#[test]
fn a_run_that_differs_from_its_recordings_is_caught() -> Result<()> {
    for (name, setting, expected) in [
        ("range-crash", "session.timeout.ms=7500", "longest pause"),
        ("range-crash", "auto.commit.interval.ms=1", "repeated"),
        ("range-three-topics", "partition.assignment.strategy=RoundRobinAssignor", "owners"),
        ("cooperative-join-and-stop", "partition.assignment.strategy=StickyAssignor", "callbacks"),
        ("static-slow-restart", "session.timeout.ms=20000", "rebalances"),
        ("latest-skips-new-partitions", "auto.offset.reset=earliest", "skipped"),
        ("consumer-poll-timeout", "max.poll.interval.ms=60000", "log of c2.1 background"),
    ] {
        let mut changed = scenario(name)?;
        changed.groups[0].settings.push(setting.into());
        let found = disagreements(&Simulation::run(&changed)?, &takes(name)?);
        assert!(found.iter().any(|line| line.starts_with(expected)), "{name} with {setting}: {found:#?}");
    }
    Ok(())
}

#[test]
fn the_storm_of_the_quiz_starts_seven_times_from_one_offset() -> Result<()> {
    const NAME: &str = "quiz-poll-timeout-storm";
    let ours = simulated::entries(&Simulation::run(&scenario(NAME)?)?);
    for entries in takes(NAME)?.iter().chain([&ours]) {
        let of_c3 =
            |text: &str| entries.iter().filter(|entry| entry.source == "c3.2" && entry.text.contains(text)).count();
        assert_eq!(of_c3("poll timeout has expired. This means"), 7);
        assert_eq!(of_c3("orders-2 to the committed offset FetchPosition{offset=1200,"), 8);
    }
    Ok(())
}

/// The rest were read in Kafka's source; docs/simulator.md names them.
#[test]
fn nearly_every_message_is_printed_in_some_scenario() -> Result<()> {
    let mut printed = BTreeSet::new();
    for name in scenario_names()? {
        printed.extend(Simulation::run(&scenario(&name)?)?.journal().lines.iter().map(|line| line.message as usize));
    }
    let unconfirmed: Vec<_> = Message::all().filter(|&message| !printed.contains(&(message as usize))).collect();
    use Message::*;
    let from_source =
        [ResettingGeneration, MustRejoin, JoinInterrupted, EpochFenced, PendingExpired, NobodyRejoined, InstanceFenced];
    assert_eq!(unconfirmed, from_source);
    Ok(())
}
