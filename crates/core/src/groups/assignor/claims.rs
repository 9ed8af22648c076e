//! Who counts as the previous owner of a partition.

use std::cmp::Ordering;

use super::roster::{Owners, Roster};

/// What the sticky assignors make of the members' claims, which may overlap.
pub struct Claims {
    /// The claimant of the latest generation, unless it shares that generation with another.
    pub upheld: Owners,
    /// Two claims tied. A later generation may still have been upheld after them.
    pub contested: Vec<bool>,
    /// The latest claimant among the members that missed a rebalance.
    pub stale: Owners,
}

impl Claims {
    pub fn settle(roster: &Roster) -> Self {
        let generation = |member: usize| roster.members[member].generation;
        let current = roster.members.iter().map(|member| member.generation).max();
        let mut latest = roster.no_owners();
        let mut claims =
            Self { upheld: latest.clone(), contested: vec![false; roster.partition_count()], stale: latest.clone() };
        for (number, member) in roster.members.iter().enumerate() {
            let against = |rival: Option<usize>| Some(member.generation).cmp(&rival.map(generation));
            for &partition in &member.claims {
                match against(latest[partition]) {
                    Ordering::Greater => (latest[partition], claims.upheld[partition]) = (Some(number), Some(number)),
                    Ordering::Equal => (claims.contested[partition], claims.upheld[partition]) = (true, None),
                    Ordering::Less => {}
                }
                if Some(member.generation) < current && against(claims.stale[partition]).is_gt() {
                    claims.stale[partition] = Some(number);
                }
            }
        }
        claims
    }

    /// Takes out of `owners` every partition that another member has to give up first.
    pub fn withhold_transfers(&self, roster: &Roster, owners: &mut Owners) {
        let mut in_transfer = vec![false; owners.len()];
        for &partition in roster.members.iter().flat_map(|member| &member.claims) {
            in_transfer[partition] = true;
        }
        // With differing subscriptions Kafka lets any claimant have it at once, even one whose claim lost.
        let any_claim_counts = !roster.subscriptions_are_identical();
        for (number, member) in roster.members.iter().enumerate() {
            for &partition in &member.claims {
                let undisputed = self.upheld[partition] == Some(number) && !self.contested[partition];
                if owners[partition] == Some(number) && (undisputed || any_claim_counts) {
                    in_transfer[partition] = false;
                }
            }
        }
        for (owner, in_transfer) in owners.iter_mut().zip(in_transfer) {
            owner.take_if(|_| in_transfer);
        }
    }
}

/// A broker's target names one owner for each partition. Of several, the first counts.
pub fn previous_target(roster: &Roster) -> Owners {
    let mut owners = roster.no_owners();
    for (number, member) in roster.members.iter().enumerate() {
        for &partition in &member.claims {
            owners[partition].get_or_insert(number);
        }
    }
    owners
}
