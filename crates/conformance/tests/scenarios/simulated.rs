//! What the simulator says of a run, in the terms of a recording.

use lab_conformance::Entry;
use lab_core::groups::TopicPartition;
use lab_core::sim::settings::Protocol;
use lab_core::sim::{Cause, Happening, Life, ProcessId, Simulation, Source, Thread};

use crate::facets::{self, Facets};

/// Such as `c2.1`, the first process of the member `c2`.
fn label(run: &Simulation, process: ProcessId) -> String {
    let member = run.consumers()[process].app().member;
    let starts = run.consumers()[..=process].iter().filter(|consumer| consumer.app().member == member).count();
    format!("{}.{starts}", run.script().members[member].name)
}

pub fn entries(run: &Simulation) -> Vec<Entry> {
    let lines = run.journal().lines.iter().map(|line| {
        let (source, thread) = match line.source {
            Source::Consumer(process, thread) => {
                let thread = match (thread, run.consumers()[process].app().settings.protocol) {
                    (Thread::Main, _) => "main",
                    (Thread::Background, Protocol::Classic) => "heartbeat",
                    (Thread::Background, Protocol::Consumer) => "background",
                };
                (label(run, process), thread)
            }
            Source::Producer(producer) => (format!("p{}", producer + 1), "-"),
            Source::Broker(_) => ("broker".into(), "-"),
        };
        let level = format!("{} {}", line.message.level().name(), line.message.logger());
        let text = run.print(line).split_once(&format!("{level} - ")).expect("a line has its logger").1.to_owned();
        Entry { at: line.at, source, thread: thread.into(), level: Some(level), text }
    });
    let events = run.events().iter().map(|event| {
        let call = |name: &str, partitions: &[TopicPartition]| {
            partitions.iter().fold(name.to_owned(), |text, &at| format!("{text} {}", run.script().partition_name(at)))
        };
        let text = match &event.what {
            Happening::Assigned(partitions) => call("assigned", partitions),
            Happening::Revoked(partitions) => call("revoked", partitions),
            Happening::Lost(partitions) => call("lost", partitions),
            Happening::CommitFailed { rebalancing: true } => "commit-failed RebalanceInProgressException".into(),
            Happening::CommitFailed { rebalancing: false } => "commit-failed CommitFailedException".into(),
            Happening::Failed(error) => format!("fatal {}", error.exception()),
            other => format!("{other:?}").to_lowercase(),
        };
        Entry { at: event.at, source: label(run, event.process), thread: "main".into(), level: None, text }
    });
    lines.chain(events).collect()
}

pub fn facets(run: &Simulation, by_count: bool) -> Facets {
    let script = run.script();
    let groups: Vec<_> = script.groups.iter().map(|group| group.name.as_str()).collect();
    let entries = entries(run);
    let (mut facets, processes) = (facets::of_entries(&entries, &groups, by_count), facets::processes(&entries));
    for (group, name) in groups.iter().enumerate() {
        let causes = run.rebalances(group).iter().map(|rebalance| {
            let who = rebalance.process.filter(|_| rebalance.cause != Cause::SecondRound).map(|who| label(run, who));
            let known = who.filter(|who| processes.values().any(|process| process == who));
            format!("{:?} {}", rebalance.cause, known.unwrap_or_default())
        });
        facets.insert(format!("rebalances of {name}"), causes.collect());
        let running = run.consumers().iter().filter(|one| one.app().group == group && one.life() != Life::Gone);
        let shares =
            running.map(|one| one.cursors().iter().map(|cursor| script.partition_name(cursor.partition)).collect());
        facets.insert(format!("owners in {name}"), facets::owners(shares, by_count));
        let metrics = run.metrics(group);
        facets::outcome(
            &mut facets,
            name,
            [metrics.duplicates, metrics.out_of_order, metrics.lost].map(|count| count > 0),
        );
    }
    for (at, partition) in run.partitions() {
        let kept = partition.records.iter().skip(partition.start() as usize);
        let ids = kept.map(|record| format!("{}/{}/{}", record.producer(), record.entity(), record.event()));
        facets.insert(format!("records of {}", script.partition_name(at)), ids.collect());
    }
    facets
}

/// The longest, and the total for each partition.
pub fn pauses(run: &Simulation, group: usize) -> [u64; 2] {
    let mut partitions: Vec<_> = run.ownership(group).iter().map(|span| span.partition).collect();
    partitions.sort();
    partitions.dedup();
    let metrics = run.metrics(group);
    [metrics.longest_pause_ms.into(), metrics.pause_ms / partitions.len() as u64]
}
