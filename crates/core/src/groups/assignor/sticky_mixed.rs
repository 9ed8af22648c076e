//! The sticky assignors when subscriptions differ: keep everything, place what is free, then even out the loads.

use super::claims::Claims;
use super::holdings::Holdings;
use super::moves::Moves;
use super::roster::{Owners, Roster, sorted};

pub fn assign(roster: &Roster, claims: &Claims) -> Owners {
    let kept = Holdings::keeping(roster, &claims.upheld);
    // Topics with the least choice of owner go first.
    let choice = |topic: usize| roster.topics[topic].subscribers.len();
    let mut placed = kept.clone();
    let mut movable = Vec::new();
    for topic in sorted((0..roster.topics.len()).collect(), &|a, b| choice(a).cmp(&choice(b))) {
        let topic = &roster.topics[topic];
        placed.place_free(topic, &topic.subscribers);
        if topic.subscribers.len() > 1 {
            movable.extend(topic.partitions.clone());
        }
    }

    let mut balancer =
        Balancer { roster, stale: &claims.stale, holdings: placed.clone(), moves: Moves::new(roster, &placed.owners) };
    // Moving what was free costs nothing, but Kafka tries that first only if no owner has dropped a topic.
    if kept.owners == claims.upheld {
        let free: Vec<usize> = movable.iter().copied().filter(|&partition| kept.owners[partition].is_none()).collect();
        balancer.settle(&free);
    }
    let moved = balancer.settle(&movable);
    let balanced = balancer.holdings;

    let had_owners = kept.owners.iter().any(Option::is_some);
    let in_vain = moved && had_owners && unevenness(roster, &balanced) >= unevenness(roster, &placed);
    if in_vain { placed.owners } else { balanced.owners }
}

struct Balancer<'a> {
    roster: &'a Roster<'a>,
    stale: &'a Owners,
    holdings: Holdings,
    moves: Moves<'a>,
}

impl Balancer<'_> {
    /// Sweeps until nothing moves, and tells whether anything did.
    fn settle(&mut self, partitions: &[usize]) -> bool {
        // A stand-in can undo an earlier move, so sweeps might go round in circles.
        let limit = self.roster.partition_count() + 16;
        (0..limit).take_while(|_| self.sweep(partitions)).count() > 0
    }

    fn sweep(&mut self, partitions: &[usize]) -> bool {
        let roster = self.roster;
        let mut moved = false;
        for of_topic in partitions.chunk_by(|&a, &b| roster.topic_number(a) == roster.topic_number(b)) {
            let subscribers = &roster.topic_of(of_topic[0]).subscribers;
            let mut lightest = self.holdings.lightest(subscribers);
            for &partition in of_topic {
                if let Some(taker) = self.taker(partition, lightest) {
                    let passed = self.moves.stand_in(partition, taker).unwrap_or(partition);
                    self.moves.record(passed, self.holdings.owners[passed], taker);
                    self.holdings.give(passed, taker);
                    lightest = self.holdings.lightest(subscribers);
                    moved = true;
                }
            }
        }
        moved
    }

    /// A member that had the partition in an earlier generation comes before the lightest.
    fn taker(&self, partition: usize, lightest: Option<usize>) -> Option<usize> {
        let owner = self.holdings.owners[partition]?;
        let former = self.stale[partition].filter(|&member| self.roster.may_own(member, partition));
        [former, lightest].into_iter().flatten().find(|&taker| self.holdings.evens_out(owner, taker))
    }
}

/// The gaps in load between all pairs of members, leaving out those that share no topic with anyone.
fn unevenness(roster: &Roster, holdings: &Holdings) -> u64 {
    let mut loads = vec![None; roster.members.len()];
    for topic in roster.topics.iter().filter(|topic| topic.subscribers.len() > 1 && !topic.partitions.is_empty()) {
        for &member in &topic.subscribers {
            loads[member] = Some(holdings.loads[member]);
        }
    }
    let loads = loads.iter().flatten();
    loads.clone().map(|a| loads.clone().map(|b| a.saturating_sub(*b) as u64).sum::<u64>()).sum()
}
