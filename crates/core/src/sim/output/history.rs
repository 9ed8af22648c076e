//! What befell each process, and what follows from that: who read each partition, and when nobody did.

use std::rc::Rc;

use crate::groups::TopicPartition;
use crate::sim::partition::{ByPartition, without};
use crate::sim::{Error, Millis, ProcessId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProcessEvent {
    pub at: Millis,
    pub process: ProcessId,
    pub what: Happening,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    Started,
    /// The three callbacks of a rebalance listener.
    Assigned(Rc<[TopicPartition]>),
    Revoked(Rc<[TopicPartition]>),
    Lost(Rc<[TopicPartition]>),
    /// `commitSync()` threw `RebalanceInProgressException`, or else `CommitFailedException`.
    CommitFailed {
        rebalancing: bool,
    },
    Paused,
    Resumed,
    /// An exception that the application cannot go on from. It closes the consumer.
    Failed(Error),
    Closed,
    Crashed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rebalance {
    pub at: Millis,
    /// When the group was next stable or empty.
    pub until: Option<Millis>,
    pub cause: Cause,
    /// Who caused it, unless a topic did.
    pub process: Option<ProcessId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Joined,
    Closed,
    PollTimeout,
    SessionExpired,
    /// It did not do its part of the previous rebalance within `max.poll.interval.ms`.
    RebalanceTimeout,
    /// The cooperative round that hands over what the first one revoked.
    SecondRound,
    TopicGrew,
    /// A static member came back with assignors that change the group's choice.
    AssignorChanged,
    /// A member that the coordinator still knew asked to join, or came back with other topics.
    Rejoined,
}

/// A stretch of time on one partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub partition: TopicPartition,
    pub from: Millis,
    pub until: Millis,
    /// `None` while no running process has it.
    pub reader: Option<ProcessId>,
}

#[derive(Clone)]
struct Lane {
    /// With the time since when.
    readers: Vec<(ProcessId, Millis)>,
    unread_since: Millis,
}

struct Replay {
    lanes: ByPartition<Lane>,
    spans: Vec<Span>,
}

/// Spans of different readers overlap while one that has been put out does not know it yet.
///
/// `events` are those of one group. `wanted_from` is when it first had reason to read each partition.
pub(in crate::sim) fn spans<'a>(
    events: impl Iterator<Item = &'a ProcessEvent>,
    wanted_from: &ByPartition<Millis>,
    now: Millis,
) -> Vec<Span> {
    let lanes = wanted_from.map(|&unread_since| Lane { readers: Vec::new(), unread_since });
    let mut replay = Replay { lanes, spans: Vec::new() };
    let mut owned: Vec<Vec<TopicPartition>> = Vec::new();
    for &ProcessEvent { at, process, ref what } in events {
        owned.resize(owned.len().max(process + 1), Vec::new());
        let owned = &mut owned[process];
        match what {
            Happening::Assigned(partitions) => {
                replay.begin(partitions, process, at);
                owned.extend(partitions.iter());
            }
            Happening::Revoked(partitions) | Happening::Lost(partitions) => {
                replay.end(partitions, process, at);
                *owned = without(owned, partitions);
            }
            Happening::Resumed => replay.begin(owned, process, at),
            Happening::Paused | Happening::Closed | Happening::Crashed => replay.end(owned, process, at),
            Happening::Started | Happening::CommitFailed { .. } | Happening::Failed(_) => {}
        }
    }
    for partition in (0..wanted_from.0.len() as u32).flat_map(|topic| wanted_from.partitions(topic)) {
        replay.end_gap(partition, now);
        for &(process, from) in &replay.lanes[partition].readers {
            replay.spans.push(Span { partition, from, until: now, reader: Some(process) });
        }
    }
    replay.spans
}

impl Replay {
    fn begin(&mut self, partitions: &[TopicPartition], process: ProcessId, at: Millis) {
        for &partition in partitions {
            self.end_gap(partition, at);
            self.lanes[partition].readers.push((process, at));
        }
    }

    fn end_gap(&mut self, partition: TopicPartition, until: Millis) {
        let lane = &self.lanes[partition];
        if lane.readers.is_empty() && lane.unread_since < until {
            self.spans.push(Span { partition, from: lane.unread_since, until, reader: None });
        }
    }

    fn end(&mut self, partitions: &[TopicPartition], process: ProcessId, until: Millis) {
        for &partition in partitions {
            let lane = &mut self.lanes[partition];
            if let Some(place) = lane.readers.iter().position(|&(reader, _)| reader == process) {
                let (_, from) = lane.readers.remove(place);
                lane.unread_since = until;
                self.spans.push(Span { partition, from, until, reader: Some(process) });
            }
        }
    }
}
