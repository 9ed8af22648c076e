//! The records that an application makes, and when.
//!
//! Their sequence depends on the seed alone. Rate and key take nothing from the random stream, so variants of a run
//! share their records.

use oorandom::Rand32;

use crate::sim::scenario::{Key, ProducerSpec};
use crate::sim::{Millis, NEVER, Record, Stream};

#[derive(Clone, Copy)]
struct Entity {
    number: u32,
    next_event: usize,
    /// Decides which of a few keys it has, and whether it is hot.
    lot: u32,
}

#[derive(Clone, Copy)]
pub struct Draft {
    pub record: Record,
    /// Its entity's place among the open ones.
    pub(super) slot: usize,
    entity_lot: u32,
    record_lot: u32,
}

#[derive(Clone)]
pub struct Traffic {
    producer: usize,
    events: usize,
    random: Rand32,
    open: Vec<Entity>,
    entities: u32,
    rate: u32,
    counted_until: Millis,
    /// Thousandths of a record that have fallen due and have not been taken.
    due: u64,
}

impl Traffic {
    pub fn new(seed: u32, producer: usize, spec: &ProducerSpec) -> Self {
        let events = spec.events.len();
        let finished = Entity { number: 0, next_event: events, lot: 0 };
        Self {
            producer,
            events,
            random: Stream::Traffic.of(seed, producer),
            open: vec![finished; spec.open_entities as usize],
            entities: 0,
            rate: spec.rate,
            counted_until: 0,
            due: 0,
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, now: Millis) {
        self.due += u64::from(now - self.counted_until) * u64::from(self.rate);
        self.counted_until = now;
    }

    pub(super) fn due_by(&self, now: Millis) -> u64 {
        (self.due + u64::from(now - self.counted_until) * u64::from(self.rate)) / 1000
    }

    pub fn set_rate(&mut self, now: Millis, rate: u32) {
        self.advance(now);
        self.rate = rate;
    }

    /// When [`Traffic::take`] will next have a record.
    #[inline(always)]
    pub fn next_due(&self) -> Millis {
        match 1000_u64.saturating_sub(self.due) as u32 {
            0 => self.counted_until,
            _ if self.rate == 0 => NEVER,
            missing => self.counted_until + missing.div_ceil(self.rate),
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<Draft> {
        self.due = self.due.checked_sub(1000)?;
        let record_lot = self.random.rand_u32();
        let slot = ((u64::from(record_lot) * self.open.len() as u64) >> 32) as usize;
        let entity = &mut self.open[slot];
        if entity.next_event == self.events {
            *entity = Entity { number: self.entities, next_event: 0, lot: self.random.rand_u32() };
            self.entities += 1;
        }
        let record = Record::new(self.producer, entity.number, entity.next_event);
        entity.next_event += 1;
        Some(Draft { record, slot, entity_lot: entity.lot, record_lot })
    }
}

impl Draft {
    /// The record's key, or `None`. `text` is room to write it in.
    pub fn key<'a>(self, key: &'a Key, events: &'a [String], text: &'a mut String) -> Option<&'a str> {
        text.clear();
        match key {
            Key::None(_) => return None,
            Key::Type => return Some(&events[self.record.event()]),
            Key::Few(keys) => return Some(&keys[self.entity_lot as usize % keys.len()]),
            Key::Hot { key, percent } if self.entity_lot % 100 < *percent => return Some(key),
            Key::Salted { key, percent, salts } if self.entity_lot % 100 < *percent => {
                text.extend([key, "#", itoa::Buffer::new().format(self.record_lot % salts)]);
            }
            Key::Entity | Key::Hot { .. } | Key::Salted { .. } => {
                text.extend(["A-", itoa::Buffer::new().format(self.record.id())])
            }
        }
        Some(text)
    }
}
