//! The sticky assignors when subscriptions differ: keep everything, place what is free, then even out the loads.

use super::claims::Claims;
use super::holdings::Holdings;
use super::moves::Moves;
use super::roster::{Owners, Roster, sorted};

/// Stand-ins can undo each other's moves for ever, and in Kafka they do. Without them, sweeps always end.
const SWEEPS_WITH_STAND_INS: usize = 100;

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
    balancer.settle(&movable);
    balancer.holdings.owners
}

struct Balancer<'a> {
    roster: &'a Roster<'a>,
    stale: &'a Owners,
    holdings: Holdings,
    moves: Moves<'a>,
}

impl Balancer<'_> {
    fn settle(&mut self, partitions: &[usize]) {
        let mut sweeps = 0;
        while self.sweep(partitions, sweeps < SWEEPS_WITH_STAND_INS) {
            sweeps += 1;
        }
    }

    /// Tells whether anything moved.
    fn sweep(&mut self, partitions: &[usize], use_stand_ins: bool) -> bool {
        let roster = self.roster;
        let mut moved = false;
        for of_topic in partitions.chunk_by(|&a, &b| roster.topic_number(a) == roster.topic_number(b)) {
            let subscribers = &roster.topic_of(of_topic[0]).subscribers;
            let mut lightest = self.holdings.lightest(subscribers);
            for &partition in of_topic {
                if let Some(taker) = self.taker(partition, lightest) {
                    let passed = self.moves.stand_in(partition, taker).filter(|_| use_stand_ins).unwrap_or(partition);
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
