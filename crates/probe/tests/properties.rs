//! What holds whatever happens.

use std::collections::BTreeSet;

use lab_core::json;
use lab_core::keys::Client;
use lab_core::sim::scenario::{Action, Change, CommitSync, Key, TimedAction};
use lab_core::sim::{GroupState, Life, Millis, Scenario, Simulation};
use lab_probe::random::{self, LAST_ACTION};
use lab_probe::trace;
use proptest::prelude::*;

/// When the last deploy, pause and slow batch of a random scenario are surely over.
const ALL_CLEAR: Millis = LAST_ACTION + 90_000;
const END: Millis = ALL_CLEAR + 90_000;

fn act(scenario: &mut Scenario, at_ms: Millis, on: &str, action: Action) {
    scenario.actions.push(TimedAction { at_ms, on: Some(on.into()), action });
}

fn start(scenario: &Scenario) -> Simulation {
    Simulation::new(scenario).expect("the scenario is valid")
}

fn run(scenario: &Scenario) -> Simulation {
    Simulation::run(scenario).expect("the scenario is valid")
}

/// At least once: commit after handling, from the earliest record, with nothing deleted or given up on.
fn careful(mut scenario: Scenario) -> Scenario {
    scenario.topics.iter_mut().for_each(|topic| topic.settings.clear());
    scenario.producers.iter_mut().for_each(|one| one.settings.extend(["acks=all".into(), "retries=9".into()]));
    for group in &mut scenario.groups {
        group.commit_sync = CommitSync::After;
        group.settings.push("auto.offset.reset=earliest".into());
    }
    scenario
}

/// The traffic ends, handlers are quick again, and whoever is down is started. Subscriptions stay as they began,
/// and no two members share an instance id.
fn healed(mut scenario: Scenario) -> Scenario {
    for timed in &mut scenario.actions {
        if let Action::Join(change) | Action::Deploy { change, .. } = &mut timed.action {
            change.topics = None;
            change.set.retain(|line| line != "group.instance.id=c1");
        }
    }
    // A static leader can miss growth for good, as the scenario `static-leader-misses-growth` shows on real Kafka.
    if json::write(&scenario).contains("group.instance.id={member}") {
        scenario.actions.retain(|timed| !matches!(timed.action, Action::Grow { .. }));
    }
    for topic in ["orders", "audit"] {
        act(&mut scenario, LAST_ACTION, topic, Action::Rate(0));
    }
    for (group, letter) in [("billing", 'c'), ("dashboard", 'd')] {
        act(&mut scenario, LAST_ACTION, group, Action::Handler { member: None, ms: 1 });
        (1..=3).for_each(|number| act(&mut scenario, ALL_CLEAR, group, Action::Start(format!("{letter}{number}"))));
    }
    Scenario { duration_ms: END, ..scenario }
}

proptest! {
    #![proptest_config(random::seeded())]

    #[test]
    fn every_run_ends_and_no_partition_ever_has_two_owners(scenario in random::scenario()) {
        let mut run = start(&scenario);
        for instant in (0..=scenario.duration_ms).step_by(100) {
            run.run_until(instant);
            let owned: Vec<_> = run.group(0).members.into_iter().flat_map(|member| member.partitions).collect();
            prop_assert_eq!(owned.iter().collect::<BTreeSet<_>>().len(), owned.len(), "at {} ms", instant);
        }
        run.run_until(Millis::MAX);
        prop_assert_eq!(run.now(), scenario.duration_ms);
    }

    #[test]
    fn committing_after_handling_loses_nothing(scenario in random::scenario()) {
        let mut run = start(&healed(careful(scenario)));
        for instant in (0..=END).step_by(10_000) {
            run.run_until(instant);
            prop_assert_eq!(run.metrics(0).lost, 0, "at {} ms", instant);
        }
        let written: BTreeSet<_> = run.partitions().flat_map(|(_, log)| log.records.iter()).collect();
        for metrics in [run.metrics(0), run.metrics(1)] {
            prop_assert_eq!(metrics.deliveries - metrics.duplicates, written.len() as u64);
        }
    }

    #[test]
    fn first_deliveries_keep_their_order_under_a_stable_key_and_count(scenario in random::scenario()) {
        let mut scenario = careful(scenario);
        scenario.actions.retain(|timed| !matches!(timed.action, Action::Key(_) | Action::Grow { drain: false, .. }));
        for producer in &mut scenario.producers {
            (producer.key, producer.client) = (Key::Entity, Client::JAVA);
            producer.settings.push("enable.idempotence=true".into());
        }
        prop_assert_eq!(run(&scenario).metrics(0).out_of_order, 0);
    }

    #[test]
    fn a_healthy_group_settles(scenario in random::scenario()) {
        let mut scenario = healed(scenario);
        scenario.groups[0].settings.push("auto.offset.reset=earliest".into());
        let run = run(&scenario);
        prop_assert_eq!(run.group(0).state, GroupState::Stable);
        prop_assert!(run.rebalances(0).iter().all(|rebalance| rebalance.until.is_some_and(|end| end < END - 30_000)));
        let running = run.consumers().iter().filter(|one| one.app().group == 0 && one.life() == Life::Running);
        let mut read: Vec<_> = running.flat_map(|one| one.cursors()).map(|cursor| cursor.partition).collect();
        read.sort();
        prop_assert_eq!(read, run.partitions().map(|(at, _)| at).collect::<Vec<_>>());
    }

    #[test]
    fn an_idempotent_handler_has_one_effect_for_each_record(scenario in random::scenario()) {
        let metrics = run(&scenario).metrics(0);
        let spared = if scenario.groups[0].idempotent { metrics.duplicates } else { 0 };
        prop_assert_eq!(metrics.effects, metrics.deliveries - spared);
    }

    #[test]
    fn a_checkpoint_goes_on_as_the_run_did(scenario in random::scenario(), instant in 0..70_000_u32) {
        let mut original = start(&json::read(&json::write(&scenario)).expect("it reads what it wrote"));
        original.run_until(instant);
        let (mut checkpoint, before) = (original.clone(), trace(&original));
        original.run_until(Millis::MAX);
        prop_assert_eq!(trace(&checkpoint), before);
        checkpoint.run_until(Millis::MAX);
        prop_assert_eq!(trace(&checkpoint), trace(&run(&scenario)));
    }

    #[test]
    fn a_later_action_never_changes_the_past(scenario in random::scenario(), instant in 0..70_000_u32) {
        let mut shorter = Scenario { duration_ms: instant + 1, ..scenario.clone() };
        shorter.actions.retain(|timed| timed.at_ms <= instant);
        act(&mut shorter, instant + 1, "billing", Action::Join(Change::default()));
        let [mut one, mut other] = [start(&scenario), start(&shorter)];
        one.run_until(instant);
        other.run_until(instant);
        prop_assert_eq!(trace(&one), trace(&other));
    }

    #[test]
    fn variants_of_a_run_share_their_records(scenario in random::scenario(), other in random::scenario()) {
        let records = |scenario: Scenario| -> BTreeSet<_> {
            run(&healed(careful(scenario))).partitions().flat_map(|(_, log)| log.records.iter().copied()).collect()
        };
        let mut variant = Scenario { groups: other.groups, topics: other.topics, ..scenario.clone() };
        variant.actions.retain(|timed| matches!(timed.action, Action::Rate(_) | Action::Spike { .. }));
        variant.producers[0].key = other.producers[0].key.clone();
        prop_assert_eq!(records(scenario), records(variant));
    }
}
