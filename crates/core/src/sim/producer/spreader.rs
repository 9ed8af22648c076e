use oorandom::Rand32;

use crate::keys::Spread;
use crate::sim::scenario::Keyless;

/// Chooses partitions for records whose key does not.
#[derive(Clone)]
pub struct Spreader {
    random: Rand32,
    turn: u32,
    /// The partition that it sticks to, and the bytes that have gone there.
    stuck: Option<(u32, u32)>,
}

impl Spreader {
    pub fn new(random: Rand32) -> Self {
        Self { random, turn: 0, stuck: None }
    }

    pub fn place(&mut self, rule: Keyless, count: u32, bytes: u32, batch_size: u32) -> u32 {
        let (partition, sent) = match (rule, self.stuck) {
            (Keyless::RoundRobin, _) => {
                self.turn += 1;
                return (self.turn - 1) % count;
            }
            (Keyless::Random, _) => return self.random.rand_range(0..count),
            (_, Some((partition, sent))) if sent < batch_size => (partition, sent),
            // Only the older rule makes sure to move on.
            (Keyless::StickyBatch, Some((last, _))) if count > 1 => {
                ((last + self.random.rand_range(1..count)) % count, 0)
            }
            _ => (self.random.rand_range(0..count), 0),
        };
        self.stuck = Some((partition, sent.saturating_add(bytes)));
        partition
    }

    /// The open batch has been sent.
    pub fn close_batch(&mut self) {
        if let Some((_, sent)) = &mut self.stuck {
            *sent = u32::MAX;
        }
    }
}

impl From<Spread> for Keyless {
    fn from(spread: Spread) -> Self {
        match spread {
            Spread::RoundRobin => Self::RoundRobin,
            Spread::Random => Self::Random,
            Spread::StickyTime => Self::StickyBatch,
            Spread::StickyBatchSize | Spread::Sticky64KiB => Self::StickyBytes,
        }
    }
}
