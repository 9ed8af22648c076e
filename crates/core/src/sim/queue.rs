//! What happens next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Millis, NEVER};

/// Timers that are due at one instant ring in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    /// The script's next step.
    Script,
    /// A member's time down is over.
    Launch,
    /// A topic that waits to grow looks at its lag.
    Drain,
    Retention,
    /// One of a coordinator's deadlines may have passed.
    Coordinator,
    Producer,
    /// A consumer has a reply, or a heartbeat or the like is due.
    Consumer,
    /// A consumer has handled a record.
    Handler,
    /// Lag is noted.
    Sample,
}

const TIMERS: [Timer; 9] = {
    use Timer::*;
    [Script, Launch, Drain, Retention, Coordinator, Producer, Consumer, Handler, Sample]
};
const OWNER_BITS: u32 = 24;

/// Each owner has one timer of a kind, set to the earliest time asked for. Whoever it wakes looks at all its
/// deadlines and sets it again, so a deadline that moves later costs nothing.
#[derive(Clone, Default)]
pub struct Queue {
    /// Time, kind and owner in one word, to be compared at once.
    heap: BinaryHeap<Reverse<u64>>,
    /// Handlers mostly take equal times, and so finish in the order in which they began. Those skip the heap.
    in_order: VecDeque<u64>,
    last_in_order: Millis,
    set_for: [Vec<Millis>; TIMERS.len()],
}

impl Queue {
    pub fn set(&mut self, timer: Timer, owner: usize, at: Millis) {
        let times = &mut self.set_for[timer as usize];
        if times.len() <= owner {
            times.resize(owner + 1, NEVER);
        }
        if at < times[owner] {
            times[owner] = at;
            let entry = u64::from(at) << 32 | (timer as u64) << OWNER_BITS | owner as u64;
            if timer == Timer::Handler && self.last_in_order <= at {
                self.last_in_order = at;
                self.in_order.push_back(entry);
            } else {
                self.heap.push(Reverse(entry));
            }
        }
    }

    /// The next timer to ring, if it does so by `until`.
    #[inline(always)]
    pub fn pop(&mut self, until: Millis) -> Option<(Millis, Timer, usize)> {
        loop {
            let in_heap = self.heap.peek().map_or(u64::MAX, |entry| entry.0);
            let entry = self.in_order.front().map_or(in_heap, |&entry| entry.min(in_heap));
            let at = (entry >> 32) as Millis;
            if at > until {
                return None;
            } else if entry == in_heap {
                self.heap.pop();
            } else {
                self.in_order.pop_front();
            }
            let (kind, owner) = ((entry as u32 >> OWNER_BITS) as usize, entry as usize & ((1 << OWNER_BITS) - 1));
            if self.set_for[kind][owner] == at {
                self.set_for[kind][owner] = NEVER;
                return Some((at, TIMERS[kind], owner));
            }
        }
    }
}
