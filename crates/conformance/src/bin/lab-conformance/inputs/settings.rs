//! Settings to put to Kafka's clients: each alone with awkward values, and those that bear on each other in every mix.

use lab_core::sim::settings::{SETTINGS, Scope};

const AWKWARD: [&str; 9] = ["", "0", "-1", "-2", "7", "1.5", "soon", "TRUE", "2147483648"];

const CONSUMER_MIXES: &[&[&str]] = &[
    &["group.protocol=classic", "group.protocol=consumer", "group.protocol=Consumer"],
    &["session.timeout.ms=10000", "session.timeout.ms=3000"],
    &["heartbeat.interval.ms=3000", "heartbeat.interval.ms=45000"],
    &["partition.assignment.strategy=org.apache.kafka.clients.consumer.StickyAssignor"],
    &["group.remote.assignor=range"],
    &["group.instance.id=billing-0", "group.instance.id=billing 0", "group.instance.id=.."],
];

const PRODUCER_MIXES: &[&[&str]] = &[
    &["enable.idempotence=true", "enable.idempotence=false"],
    &["acks=all", "acks=-1", "acks=1", "acks=0"],
    &["retries=0", "retries=3"],
    &["max.in.flight.requests.per.connection=5", "max.in.flight.requests.per.connection=6"],
];

pub fn scope_name(scope: Scope) -> String {
    format!("{scope:?}").to_lowercase()
}

pub fn names() -> String {
    let rows = SETTINGS.iter().map(|setting| format!("{}\t{}\n", scope_name(setting.scope), setting.name));
    format!("scope\tname\n{}", rows.collect::<String>())
}

pub fn configs() -> String {
    let mut table = String::from("kind\tsettings\n");
    for (scope, mixes) in [(Scope::Consumer, CONSUMER_MIXES), (Scope::Producer, PRODUCER_MIXES)] {
        let settings = SETTINGS.iter().filter(|setting| setting.scope == scope);
        let alone = settings.flat_map(|setting| AWKWARD.map(|value| format!("{}={value}", setting.name)));
        for config in alone.chain(every_mix(mixes).iter().map(|lines| lines.join(";"))) {
            table += &format!("{}\t{config}\n", scope_name(scope));
        }
    }
    table
}

/// At most one line of each list.
fn every_mix(lists: &[&[&'static str]]) -> Vec<Vec<&'static str>> {
    lists.iter().fold(vec![Vec::new()], |mixes, list| {
        let longer = mixes.iter().flat_map(|mix| list.iter().map(move |line| [&mix[..], &[*line]].concat()));
        mixes.iter().cloned().chain(longer).collect()
    })
}
