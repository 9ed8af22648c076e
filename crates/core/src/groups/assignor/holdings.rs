//! An assignment in the making, for groups whose subscriptions differ.

use super::roster::{Owners, Roster, Topic};

#[derive(Clone)]
pub struct Holdings {
    pub owners: Owners,
    /// How many partitions each member has.
    pub loads: Vec<usize>,
}

impl Holdings {
    /// Leaves each partition with its previous owner, if that is still subscribed to it.
    pub fn keeping(roster: &Roster, previous: &Owners) -> Self {
        let mut holdings = Self { owners: roster.no_owners(), loads: vec![0; roster.members.len()] };
        for (partition, owner) in previous.iter().enumerate() {
            if let Some(owner) = owner.filter(|&owner| roster.may_own(owner, partition)) {
                holdings.give(partition, owner);
            }
        }
        holdings
    }

    pub fn give(&mut self, partition: usize, member: usize) {
        if let Some(previous) = self.owners[partition].replace(member) {
            self.loads[previous] -= 1;
        }
        self.loads[member] += 1;
    }

    /// The first of `candidates` with the fewest partitions.
    pub fn lightest(&self, candidates: &[usize]) -> Option<usize> {
        candidates.iter().copied().min_by_key(|&member| self.loads[member])
    }

    /// Whether passing one partition would bring the two closer, rather than swap their loads.
    pub fn evens_out(&self, giver: usize, taker: usize) -> bool {
        self.loads[giver] > self.loads[taker] + 1
    }

    /// Gives each ownerless partition of `topic` to whichever of `candidates` is lightest by then.
    pub fn place_free(&mut self, topic: &Topic, candidates: &[usize]) {
        for partition in topic.partitions.clone() {
            if self.owners[partition].is_none()
                && let Some(member) = self.lightest(candidates)
            {
                self.give(partition, member);
            }
        }
    }
}
