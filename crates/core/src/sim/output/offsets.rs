use crate::groups::TopicPartition;
use crate::sim::partition::{ByPartition, Offset, Partition};
use crate::sim::{Millis, NEVER};

/// A group's place in one partition.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub committed: Option<Offset>,
    /// Where it first began to read.
    began: Option<Offset>,
    /// The furthest that any member has begun from. What lies before and was not handled never will be.
    pub(super) passed: Offset,
    /// All before this has been handled, or was never owed.
    settled_up_to: Offset,
}

impl Mark {
    /// What lag is counted from.
    pub fn base(self) -> Offset {
        self.committed.or(self.began).unwrap_or(0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Subscription {
    pub since: Millis,
    /// How many partitions the topic had then.
    partitions: u32,
    /// The sum of [`Mark::base`].
    behind: u64,
}

/// A group's committed offsets, with a running sum, so that its lag costs nothing to read.
#[derive(Clone)]
pub struct Offsets {
    pub marks: ByPartition<Mark>,
    pub(super) subscriptions: Vec<Subscription>,
}

impl Offsets {
    pub(super) fn new(log: &ByPartition<Partition>) -> Self {
        let none = Subscription { since: NEVER, partitions: 0, behind: 0 };
        Self { marks: log.map(|_| Mark::default()), subscriptions: vec![none; log.0.len()] }
    }

    pub fn subscribe(&mut self, topic: u32, now: Millis) {
        let subscription = &mut self.subscriptions[topic as usize];
        if subscription.since == NEVER {
            (subscription.since, subscription.partitions) = (now, self.marks.count(topic));
        }
    }

    /// Those that any member has ever subscribed to.
    pub fn topics(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.subscriptions).filter(|(_, subscription)| subscription.since != NEVER).map(|(topic, _)| topic)
    }

    pub fn grow(&mut self, topic: usize, partitions: u32) {
        self.marks.0[topic].resize(partitions as usize, Mark::default());
    }

    pub fn commit(&mut self, at: TopicPartition, offset: Offset) {
        self.update(at, |mark| mark.committed = Some(offset));
    }

    /// A group that starts from `latest` means to skip what was written before, but not what a new partition holds.
    pub fn begin(&mut self, at: TopicPartition, offset: Offset) {
        if self.owed_from(at) == Offset::MAX {
            self.marks[at].settled_up_to = offset;
        }
        self.update(at, |mark| (mark.began, mark.passed) = (mark.began.or(Some(offset)), mark.passed.max(offset)));
    }

    fn update(&mut self, at: TopicPartition, change: impl FnOnce(&mut Mark)) {
        let (mark, sum) = (&mut self.marks[at], &mut self.subscriptions[at.topic as usize].behind);
        *sum -= u64::from(mark.base());
        change(mark);
        *sum += u64::from(mark.base());
    }

    pub fn topic_lag(&self, topic: usize, written: &[u64]) -> u64 {
        let subscription = self.subscriptions[topic];
        if subscription.since == NEVER { 0 } else { written[topic] - subscription.behind }
    }

    pub fn lag(&self, written: &[u64]) -> u64 {
        (0..written.len()).map(|topic| self.topic_lag(topic, written)).sum()
    }

    #[inline(always)]
    pub fn note_handled(&mut self, at: TopicPartition, offset: Offset) {
        let mark = &mut self.marks[at];
        mark.settled_up_to += Offset::from(mark.settled_up_to == offset);
    }

    /// The first record that the group may have left unhandled.
    pub(super) fn owed_from(&self, at: TopicPartition) -> Offset {
        let (mark, original) = (self.marks[at], at.partition < self.subscriptions[at.topic as usize].partitions);
        if original && mark.began.is_none() { Offset::MAX } else { mark.settled_up_to }
    }
}
