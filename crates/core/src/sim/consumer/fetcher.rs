//! A consumer's place in each of its partitions, and the records that it has fetched ahead.
//!
//! As with one broker, a fetch covers all partitions, and the next goes out when the last one has been used up. It
//! is answered as soon as there is a record. Everything done for each record takes time independent of how many
//! partitions there are.

use std::collections::VecDeque;
use std::ops::Range;

use crate::groups::TopicPartition;
use crate::sim::partition::Offset;
use crate::sim::world::World;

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
    has_news: bool,
    uncommitted: bool,
}

#[derive(Clone, Default)]
pub struct Fetcher {
    max_fetch_bytes: u32,
    /// In the order of partitions. The lists below are of places in it.
    cursors: Vec<Cursor>,
    with_news: Vec<usize>,
    buffered: VecDeque<usize>,
    uncommitted: Vec<usize>,
    /// Whether any cursor may be `Unplaced` or `OutOfRange`.
    pub needs_placing: bool,
}

impl Fetcher {
    pub fn new(max_fetch_bytes: u32) -> Self {
        Self { max_fetch_bytes, ..Self::default() }
    }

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

    fn place_of(&self, partition: TopicPartition) -> Result<usize, usize> {
        self.cursors.binary_search_by_key(&partition, |cursor| cursor.partition)
    }

    pub fn add(&mut self, partitions: &[TopicPartition]) {
        for &partition in partitions {
            if let Err(place) = self.place_of(partition) {
                let standing = Standing::Unplaced;
                let cursor =
                    Cursor { partition, standing, position: 0, fetched: 0, has_news: false, uncommitted: false };
                self.cursors.insert(place, cursor);
                self.needs_placing = true;
            }
        }
        self.relist();
    }

    pub fn remove(&mut self, partitions: &[TopicPartition]) {
        self.cursors.retain(|cursor| partitions.binary_search(&cursor.partition).is_err());
        self.relist();
    }

    pub fn freeze(&mut self, partitions: &[TopicPartition]) {
        for cursor in &mut self.cursors {
            if cursor.standing == Standing::Reading && partitions.binary_search(&cursor.partition).is_ok() {
                (cursor.standing, cursor.fetched, cursor.has_news) = (Standing::Frozen, cursor.position, false);
            }
        }
        self.relist();
    }

    fn relist(&mut self) {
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

    /// The partition has been written to.
    pub fn notice(&mut self, partition: TopicPartition) {
        if let Ok(place) = self.place_of(partition) {
            self.mark_news(place);
        }
    }

    fn mark_news(&mut self, place: usize) {
        let cursor = &mut self.cursors[place];
        if !cursor.has_news && cursor.standing == Standing::Reading {
            cursor.has_news = true;
            self.with_news.push(place);
        }
    }

    fn mark_uncommitted(&mut self, place: usize) {
        if !std::mem::replace(&mut self.cursors[place].uncommitted, true) {
            self.uncommitted.push(place);
        }
    }

    pub fn fetch_if_empty(&mut self, world: &World) {
        if !self.buffered.is_empty() {
            return;
        }
        self.with_news.retain(|&place| {
            let cursor = &mut self.cursors[place];
            let log = &world.log[cursor.partition];
            if cursor.position < log.start() {
                (cursor.standing, cursor.has_news, self.needs_placing) = (Standing::OutOfRange, false, true);
                return false;
            }
            let room = self.max_fetch_bytes / world.script.topics[cursor.partition.topic as usize].record_bytes;
            cursor.fetched = log.segment_end(cursor.position).min(cursor.position + room.max(1));
            if cursor.fetched > cursor.position {
                self.buffered.push_back(place);
            }
            cursor.has_news = cursor.fetched < log.end();
            cursor.has_news
        });
    }

    /// What `poll()` returns: one partition's fetched records, then the next one's, as far as there is room.
    pub fn take(&mut self, mut room: u32, batch: &mut VecDeque<Slice>) {
        while let Some(&place) = self.buffered.front().filter(|_| room > 0) {
            let cursor = &mut self.cursors[place];
            let count = room.min(cursor.fetched - cursor.position);
            batch.push_back((cursor.partition, cursor.position..cursor.position + count));
            (cursor.position, room) = (cursor.position + count, room - count);
            if cursor.position == cursor.fetched {
                self.buffered.pop_front();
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
