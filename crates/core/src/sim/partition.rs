//! What the broker stores.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::{Millis, ProcessId, Tape};
use crate::groups::TopicPartition;

pub type Offset = u32;

const FIRST_ID: u32 = 4711;

/// One event of one entity, packed so that ten million take 40 MB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record(u32);

impl Record {
    pub(super) fn new(producer: usize, entity: u32, event: usize) -> Self {
        Self(entity << 6 | (producer as u32) << 3 | event as u32)
    }

    pub fn producer(self) -> usize {
        (self.0 >> 3 & 7) as usize
    }

    /// Each producer numbers its entities from 0.
    pub fn entity(self) -> u32 {
        self.0 >> 6
    }

    pub fn is_about_same_entity(self, other: Self) -> bool {
        self.0 >> 3 == other.0 >> 3
    }

    /// The number in its entity's id.
    pub fn id(self) -> u32 {
        FIRST_ID + self.entity()
    }

    /// A place in its producer's list of events.
    pub fn event(self) -> usize {
        (self.0 & 7) as usize
    }
}

impl From<Record> for u32 {
    fn from(record: Record) -> Self {
        record.0
    }
}

impl From<u32> for Record {
    fn from(packed: u32) -> Self {
        Self(packed)
    }
}

/// Retention deletes whole segments, and a fetch reads from only one.
#[derive(Clone, Copy, Debug)]
struct Segment {
    end: Offset,
    first_written: Millis,
    last_written: Millis,
}

#[derive(Clone, Debug)]
pub struct Partition {
    pub created_at: Millis,
    /// By offset. Those before [`Partition::start`] can no longer be fetched.
    pub records: Tape<Record>,
    /// When each was written, if the run keeps details.
    pub written_at: Tape<Millis>,
    start: Offset,
    closed: VecDeque<Segment>,
    active: Option<Segment>,
    /// The processes, of any group, that believe it is theirs, each with the place of its cursor.
    pub(super) readers: Vec<(ProcessId, usize)>,
}

impl Partition {
    pub(super) fn new(now: Millis) -> Self {
        let (records, written_at, closed, readers) = Default::default();
        Self { created_at: now, records, written_at, start: 0, closed, active: None, readers }
    }

    pub fn start(&self) -> Offset {
        self.start
    }

    #[inline(always)]
    pub fn end(&self) -> Offset {
        self.records.len() as Offset
    }

    #[inline(always)]
    pub(super) fn append(&mut self, record: Record, now: Millis, segment_time: Millis) {
        self.records.push(record);
        let end = self.end();
        match &mut self.active {
            Some(active) if now - active.first_written <= segment_time => {
                (active.end, active.last_written) = (end, now)
            }
            active => self.closed.extend(active.replace(Segment { end, first_written: now, last_written: now })),
        }
    }

    pub(super) fn expire(&mut self, now: Millis, retention: Millis) {
        let oldest = |log: &Self| log.closed.front().copied().or(log.active);
        while let Some(segment) = oldest(self).filter(|segment| now - segment.last_written > retention) {
            self.start = segment.end;
            self.closed.pop_front().or_else(|| self.active.take());
        }
    }

    /// Where a fetch from `offset` has to stop.
    #[inline(always)]
    pub(super) fn segment_end(&self, offset: Offset) -> Offset {
        if self.closed.is_empty() {
            return self.end();
        }
        let place = self.closed.partition_point(|segment| segment.end <= offset);
        self.closed.get(place).map_or(self.end(), |segment| segment.end)
    }
}

/// A value for every partition of every topic.
#[derive(Clone, Debug)]
pub struct ByPartition<T>(pub(super) Vec<Vec<T>>);

impl<T> ByPartition<T> {
    pub fn count(&self, topic: u32) -> u32 {
        self.0[topic as usize].len() as u32
    }

    pub fn partitions(&self, topic: u32) -> impl Iterator<Item = TopicPartition> + use<T> {
        (0..self.count(topic)).map(move |partition| TopicPartition { topic, partition })
    }

    pub(super) fn map<U>(&self, value: impl Fn(&T) -> U) -> ByPartition<U> {
        ByPartition(self.0.iter().map(|topic| topic.iter().map(&value).collect()).collect())
    }
}

impl<T> Index<TopicPartition> for ByPartition<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: TopicPartition) -> &T {
        &self.0[at.topic as usize][at.partition as usize]
    }
}

impl<T> IndexMut<TopicPartition> for ByPartition<T> {
    #[inline(always)]
    fn index_mut(&mut self, at: TopicPartition) -> &mut T {
        &mut self.0[at.topic as usize][at.partition as usize]
    }
}

/// Those of `these` that are not among `those`, which are sorted.
pub(super) fn without(these: &[TopicPartition], those: &[TopicPartition]) -> Vec<TopicPartition> {
    these.iter().copied().filter(|partition| those.binary_search(partition).is_err()).collect()
}
