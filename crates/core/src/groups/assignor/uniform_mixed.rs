//! The broker's uniform assignor when subscriptions differ: keep everything, place what is free, then level each topic.

use std::cmp::Ordering;

use super::holdings::Holdings;
use super::roster::{Owners, Roster, Topic, sorted};

/// Levelling one topic can upset another. The broker stops after this many passes, balanced or not.
const MAX_PASSES: usize = 16;

pub fn assign(roster: &Roster, target: &Owners) -> Owners {
    let in_use = (0..roster.topics.len()).filter(|&topic| !roster.topics[topic].partitions.is_empty());
    let order = sorted(in_use.collect(), &|a, b| most_crowded_first(&roster.topics[a], &roster.topics[b]));
    let topics = order.iter().map(|&topic| &roster.topics[topic]);

    let mut holdings = Holdings::keeping(roster, target);
    for topic in topics.clone() {
        holdings.place_free(topic, &by_load(topic, &holdings));
    }
    for _ in 0..MAX_PASSES {
        let mut moved = false;
        for topic in topics.clone() {
            moved |= level(roster, topic, &mut holdings);
        }
        if !moved {
            break;
        }
    }
    holdings.owners
}

/// By partitions per subscriber, then by fewest subscribers.
fn most_crowded_first(a: &Topic, b: &Topic) -> Ordering {
    let cross = |a: &Topic, b: &Topic| a.partitions.len() as u64 * b.subscribers.len() as u64;
    cross(b, a).cmp(&cross(a, b)).then(a.subscribers.len().cmp(&b.subscribers.len()))
}

fn by_load(topic: &Topic, holdings: &Holdings) -> Vec<usize> {
    sorted(topic.subscribers.clone(), &|a, b| holdings.loads[a].cmp(&holdings.loads[b]))
}

/// In rounds, each of the heaviest members passes its highest partition to the lightest. Tells whether any did.
fn level(roster: &Roster, topic: &Topic, holdings: &mut Holdings) -> bool {
    let takers = by_load(topic, holdings);
    let mut givers = takers.clone();
    let mut held = roster.by_member(&holdings.owners, topic.partitions.clone());
    let mut moved = false;
    while let Some(heaviest) = givers.last().map(|&giver| holdings.loads[giver]) {
        for place in (0..givers.len()).rev() {
            let giver = givers[place];
            if holdings.loads[giver] != heaviest {
                break;
            }
            let Some(partition) = held[giver].pop() else {
                // The last giver takes its place, which decides the order of later rounds.
                givers.swap_remove(place);
                continue;
            };
            let Some(taker) = holdings.lightest(&takers).filter(|&taker| holdings.evens_out(giver, taker)) else {
                return moved;
            };
            holdings.give(partition, taker);
            moved = true;
        }
    }
    moved
}
