//! Whether a record that reaches a handler is new, repeated or late.

use std::rc::Rc;

use crate::groups::TopicPartition;
use crate::sim::{Millis, Offset, ProcessId, Record};

const PAGE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    InOrder,
    /// Its first delivery, after that of a later event of its entity.
    OutOfOrder,
    Repeated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delivery {
    /// When the handler finished.
    pub at: Millis,
    pub process: ProcessId,
    pub partition: TopicPartition,
    pub offset: Offset,
    pub verdict: Verdict,
}

/// For each producer and entity, a bit for each event that has been handled. Clones share unchanged pages.
#[derive(Clone)]
pub struct Handled(Vec<Vec<Rc<[u8; PAGE]>>>);

impl Handled {
    pub fn new(producers: usize) -> Self {
        Self(vec![Vec::new(); producers])
    }

    #[inline(always)]
    pub fn contains(&self, record: Record) -> bool {
        let entity = record.entity() as usize;
        self.0[record.producer()].get(entity / PAGE).is_some_and(|page| page[entity % PAGE] >> record.event() & 1 == 1)
    }

    pub fn mark(&mut self, record: Record) -> Verdict {
        let (pages, entity) = (&mut self.0[record.producer()], record.entity() as usize);
        while pages.len() <= entity / PAGE {
            pages.push(Rc::new([0; PAGE]));
        }
        let events = &mut Rc::make_mut(&mut pages[entity / PAGE])[entity % PAGE];
        let this_and_later = *events >> record.event();
        *events |= 1 << record.event();
        match this_and_later {
            0 => Verdict::InOrder,
            bits if bits & 1 == 1 => Verdict::Repeated,
            _ => Verdict::OutOfOrder,
        }
    }
}
