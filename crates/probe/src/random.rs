//! Scenarios in which anything may happen, with timeouts short enough for much of it to matter.

use lab_core::keys::Client;
use lab_core::sim::scenario::{
    Action, Change, CommitSync, GroupSpec, Key, Keyless, Loss, ProducerSpec, TimedAction, TopicSpec,
};
use lab_core::sim::{Millis, Scenario, Simulation};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

/// By then the first members have settled. Traffic and actions begin after it.
pub const CALM_UNTIL: Millis = 10_000;
pub const LAST_ACTION: Millis = 50_000;
const TOPICS: [&str; 2] = ["orders", "audit"];
const MEMBERS: u32 = 3;

/// `PROPTEST_CASES` asks for more.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(4712), failure_persistence: None, ..Config::default() }
}

fn lines(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

/// One of each list, which may be nothing.
fn settings(lists: &[&'static [&'static str]]) -> impl Strategy<Value = Vec<String>> + use<> {
    lists.iter().map(|&list| select(list)).collect::<Vec<_>>().prop_map(|chosen| lines(&chosen.join(" ")))
}

fn membership() -> impl Strategy<Value = Vec<String>> {
    const STATIC: &[&str] = &["", "", "group.instance.id={member}", "group.instance.id=pod-{start}"];
    let classic = settings(&[
        &["group.protocol=classic"],
        &["session.timeout.ms=6000 heartbeat.interval.ms=1000", "session.timeout.ms=9000"],
        &[
            "",
            "partition.assignment.strategy=CooperativeStickyAssignor",
            "partition.assignment.strategy=CooperativeStickyAssignor,RangeAssignor",
            "partition.assignment.strategy=StickyAssignor,RangeAssignor",
            "partition.assignment.strategy=RoundRobinAssignor",
        ],
        STATIC,
    ]);
    let consumer = settings(&[&["group.protocol=consumer"], &["", "group.remote.assignor=range"], STATIC]);
    prop_oneof![3 => classic, 2 => consumer]
}

fn change() -> impl Strategy<Value = Change> {
    let unset = "session.timeout.ms heartbeat.interval.ms partition.assignment.strategy group.remote.assignor \
                 group.instance.id";
    prop_oneof![
        2 => Just(Change::default()),
        2 => membership().prop_map(|set| Change { set, unset: lines(unset), ..Change::default() }),
        1 => Just(Change { set: lines("group.instance.id=c1"), ..Change::default() }),
        1 => subsequence(&TOPICS[..], 1..=2)
            .prop_map(|topics| Change { topics: Some(lines(&topics.join(" "))), ..Change::default() }),
    ]
}

fn key() -> impl Strategy<Value = Key> {
    prop_oneof![
        Just(Key::Entity),
        Just(Key::Type),
        Just(Key::Few(lines("EU US Asia"))),
        (0..=100_u32).prop_map(|percent| Key::Hot { key: "hot".into(), percent }),
        (1..9_u32).prop_map(|salts| Key::Salted { key: "hot".into(), percent: 50, salts }),
        select(&[Keyless::RoundRobin, Keyless::StickyBatch, Keyless::StickyBytes, Keyless::Random][..])
            .prop_map(Key::None),
    ]
}

fn action() -> impl Strategy<Value = TimedAction> {
    let member = || (1..=MEMBERS).prop_map(|number| format!("c{number}"));
    let length = || prop_oneof![0..20_u32, 0..15_000_u32];
    let action = prop_oneof![
        2 => change().prop_map(Action::Join),
        1 => member().prop_map(Action::Stop),
        1 => member().prop_map(Action::Crash),
        1 => member().prop_map(Action::Start),
        1 => (member(), length()).prop_map(|(member, down_ms)| Action::Restart { member, down_ms }),
        2 => (0..6000_u32, 0..5000_u32, change())
            .prop_map(|(every_ms, down_ms, change)| Action::Deploy { every_ms, down_ms, change }),
        2 => (proptest::option::of(member()), 1..900_u32).prop_map(|(member, ms)| Action::Handler { member, ms }),
        2 => (member(), length()).prop_map(|(member, for_ms)| Action::Pause { member, for_ms }),
        1 => (0..4_u32, length()).prop_map(|(times, for_ms)| Action::Spike { times, for_ms }),
        1 => key().prop_map(Action::Key),
        1 => length().prop_map(|for_ms| Action::Hold { for_ms }),
        1 => (1..4000_u32, select(&[Loss::Requests, Loss::Acks][..])).prop_map(|(for_ms, lose)| Action::Outage { for_ms, lose }),
        1 => any::<bool>().prop_map(|drain| Action::Grow { partitions: 0, drain }),
    ];
    // Round times make for actions at the same instant as each other and as heartbeats.
    let time =
        prop_oneof![CALM_UNTIL..LAST_ACTION, (CALM_UNTIL / 1000..LAST_ACTION / 1000).prop_map(|s| s * 1000 + 15)];
    (time, action).prop_map(|(at_ms, mut action)| {
        if let Action::Grow { partitions, .. } = &mut action {
            *partitions = at_ms / 1000;
        }
        TimedAction { at_ms, on: None, action }
    })
}

fn producer(topic: &'static str) -> impl Strategy<Value = ProducerSpec> {
    let settings = settings(&[
        &["", "", "enable.idempotence=false", "acks=0", "retries=0"],
        &["", "linger.ms=0", "linger.ms=300"],
        &["metadata.max.age.ms=7000"],
    ]);
    let client = prop_oneof![Just(Client::JAVA), select(Client::all().collect::<Vec<_>>())];
    (key(), client, 1..20_u32, settings).prop_map(move |(key, client, open_entities, settings)| ProducerSpec {
        topic: Some(topic.into()),
        rate: 0,
        key,
        client,
        open_entities,
        settings,
        ..ProducerSpec::default()
    })
}

fn group(name: &'static str) -> impl Strategy<Value = GroupSpec> {
    let reading = settings(&[
        &["auto.offset.reset=earliest", "auto.offset.reset=earliest", "", "auto.offset.reset=none"],
        &["", "enable.auto.commit=false", "auto.commit.interval.ms=700"],
        &["max.poll.interval.ms=4000", "max.poll.interval.ms=12000"],
        &["max.poll.records=1", "max.poll.records=20"],
        &["metadata.max.age.ms=5000"],
    ]);
    let commit = select(&[CommitSync::Never, CommitSync::Before, CommitSync::After][..]);
    (membership(), reading, commit, select(&[0, 300][..]), 1..100_u32, any::<bool>()).prop_map(
        move |(membership, reading, commit_sync, start_gap_ms, handler_ms, idempotent)| GroupSpec {
            name: name.into(),
            topics: None,
            members: MEMBERS,
            start_gap_ms,
            handler_ms,
            commit_sync,
            idempotent,
            settings: [membership, reading].concat(),
        },
    )
}

/// Actions are about the first group and the first topic.
pub fn scenario() -> impl Strategy<Value = Scenario> {
    let topics = TOPICS.map(|name| {
        let retention = settings(&[&["", "", "retention.ms=5000 segment.ms=1000"]]);
        (1..9_u32, retention).prop_map(|(partitions, settings)| TopicSpec { name: name.into(), partitions, settings })
    });
    let broker = lines(
        "group.consumer.min.session.timeout.ms=1 group.consumer.session.timeout.ms=7000 \
         group.consumer.min.heartbeat.interval.ms=1 group.consumer.heartbeat.interval.ms=1500 \
         log.retention.check.interval.ms=1000",
    );
    let parts = (
        any::<u32>(),
        topics,
        TOPICS.map(producer),
        ["billing", "dashboard"].map(group),
        vec(action(), 0..10),
        1..30_u32,
    );
    let scenarios = parts.prop_map(move |(seed, topics, producers, groups, mut actions, rate)| {
        let begin = |topic: &str| TimedAction { at_ms: CALM_UNTIL, on: Some(topic.into()), action: Action::Rate(rate) };
        actions.extend(TOPICS.map(begin));
        let (topics, producers, groups, broker) = (topics.into(), producers.into(), groups.into(), broker.clone());
        Scenario { version: Scenario::VERSION, seed, duration_ms: 70_000, broker, topics, producers, groups, actions }
    });
    scenarios.prop_filter("it grows a topic to one count twice", |scenario| Simulation::new(scenario).is_ok())
}
