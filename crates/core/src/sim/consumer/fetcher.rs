//! A consumer's place in each of its partitions, and the records that it has fetched ahead.
//!
//! As with one broker, a fetch covers all partitions, and the next goes out when the last one has been used up. It
//! is answered as soon as there is a record. Everything done for each record takes time independent of how many
//! partitions there are.

use std::ops::Range;

use crate::groups::TopicPartition;
use crate::sim::backlog::Backlog;
use crate::sim::partition::{ByPartition, Offset, Partition};

/// Consecutive records of one partition.
pub type Slice = (TopicPartition, Range<Offset>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Newly assigned, and still without a position.
    Unplaced,
    /// Retention has passed its position.
    OutOfRange,
    Reading,
    /// About to be revoked, so no more of it is returned.
    Frozen,
}

#[derive(Clone, Debug)]
pub struct Cursor {
    pub partition: TopicPartition,
    pub standing: Standing,
    /// The next record that `poll()` will return.
    pub position: Offset,
    pub(super) fetched: Offset,
    /// How many records one fetch can bring.
    room: u32,
    has_news: bool,
    uncommitted: bool,
}

#[derive(Clone, Default)]
pub struct Fetcher {
    /// In the order of partitions. The lists below are of places in it.
    cursors: Vec<Cursor>,
    with_news: Vec<usize>,
    buffered: Backlog<usize>,
    uncommitted: Vec<usize>,
    /// Whether any cursor may be `Unplaced` or `OutOfRange`.
    pub needs_placing: bool,
}

impl Fetcher {
    pub fn cursors(&self) -> &[Cursor] {
        &self.cursors
    }

    pub fn partitions(&self) -> Vec<TopicPartition> {
        self.cursors.iter().map(|cursor| cursor.partition).collect()
    }

    /// What a commit would name.
    pub fn placed(&self) -> impl Iterator<Item = &Cursor> {
        self.cursors.iter().filter(|cursor| matches!(cursor.standing, Standing::Reading | Standing::Frozen))
    }

    pub fn add(&mut self, partition: TopicPartition, room: u32) {
        let (standing, place) = (Standing::Unplaced, self.cursors.partition_point(|other| other.partition < partition));
        let cursor = Cursor { partition, standing, position: 0, fetched: 0, room, has_news: false, uncommitted: false };
        self.cursors.insert(place, cursor);
        self.needs_placing = true;
    }

    pub fn remove(&mut self, partitions: &[TopicPartition]) {
        self.cursors.retain(|cursor| partitions.binary_search(&cursor.partition).is_err());
    }

    pub fn freeze(&mut self, partitions: &[TopicPartition]) {
        for cursor in &mut self.cursors {
            if cursor.standing == Standing::Reading && partitions.binary_search(&cursor.partition).is_ok() {
                (cursor.standing, cursor.fetched, cursor.has_news) = (Standing::Frozen, cursor.position, false);
            }
        }
        self.relist();
    }

    /// Must follow adding and removing, which move cursors.
    pub fn relist(&mut self) {
        let places = |wanted: fn(&Cursor) -> bool| -> Vec<usize> {
            (0..self.cursors.len()).filter(|&place| wanted(&self.cursors[place])).collect()
        };
        self.with_news = places(|cursor| cursor.has_news);
        self.buffered = places(|cursor| cursor.position < cursor.fetched).into();
        self.uncommitted = places(|cursor| cursor.uncommitted);
    }

    pub fn seek(&mut self, place: usize, offset: Offset) {
        let cursor = &mut self.cursors[place];
        (cursor.standing, cursor.position, cursor.fetched) = (Standing::Reading, offset, offset);
        self.mark_news(place);
        self.mark_uncommitted(place);
    }

    /// The partition has been written to. Tells whether that answers a fetch that was waiting.
    #[inline(always)]
    pub fn mark_news(&mut self, place: usize) -> bool {
        let cursor = &mut self.cursors[place];
        if cursor.has_news || cursor.standing != Standing::Reading {
            return false;
        }
        cursor.has_news = true;
        self.with_news.push(place);
        self.buffered.is_empty() && self.with_news.len() == 1
    }

    #[inline(always)]
    fn mark_uncommitted(&mut self, place: usize) {
        if !std::mem::replace(&mut self.cursors[place].uncommitted, true) {
            self.uncommitted.push(place);
        }
    }

    #[inline(always)]
    pub fn fetch_if_empty(&mut self, log: &ByPartition<Partition>) {
        if self.buffered.is_empty() && !self.with_news.is_empty() {
            self.fetch(log);
        }
    }

    fn fetch(&mut self, log: &ByPartition<Partition>) {
        let mut still_with_news = 0;
        for turn in 0..self.with_news.len() {
            let place = self.with_news[turn];
            let cursor = &mut self.cursors[place];
            let partition = &log[cursor.partition];
            if cursor.position < partition.start() {
                (cursor.standing, cursor.has_news, self.needs_placing) = (Standing::OutOfRange, false, true);
                continue;
            }
            cursor.fetched = partition.segment_end(cursor.position).min(cursor.position + cursor.room);
            if cursor.fetched > cursor.position {
                self.buffered.push(place);
            }
            cursor.has_news = cursor.fetched < partition.end();
            self.with_news[still_with_news] = place;
            still_with_news += usize::from(cursor.has_news);
        }
        self.with_news.truncate(still_with_news);
    }

    /// What `poll()` returns: one partition's fetched records, then the next one's, as far as there is room.
    #[inline(always)]
    pub fn take(&mut self, mut room: u32, batch: &mut Backlog<Slice>) {
        while room > 0
            && let Some(&mut place) = self.buffered.front()
        {
            let cursor = &mut self.cursors[place];
            let count = room.min(cursor.fetched - cursor.position);
            batch.push((cursor.partition, cursor.position..cursor.position + count));
            (cursor.position, room) = (cursor.position + count, room - count);
            if cursor.position == cursor.fetched {
                self.buffered.pop();
            }
            self.mark_uncommitted(place);
        }
    }

    /// Hands over the positions that have moved since it last did.
    pub fn commit(&mut self, mut store: impl FnMut(TopicPartition, Offset)) {
        for place in self.uncommitted.drain(..) {
            let cursor = &mut self.cursors[place];
            cursor.uncommitted = false;
            store(cursor.partition, cursor.position);
        }
    }
}
