//! The consumer groups that the assignors are asked about.

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;
use lab_conformance::{Group, Member};

use super::random::pick;

/// Sorted as text, `t10` precedes `t2` and capitals precede the rest.
const TOPIC_NAMES: [&str; 8] = ["orders", "pay", "audit", "t2", "t10", "Logs", "pay.dlq", "eu"];
const CURRENT_GENERATION: i32 = 5;

struct Size {
    groups: usize,
    members: RangeInclusive<u32>,
    partitions_per_topic: RangeInclusive<u32>,
}

const SIZES: [Size; 3] = [
    Size { groups: 5000, members: 1..=10, partitions_per_topic: 1..=9 },
    // Java's sets hold numbers out of order from 16 up, and change order again as they grow.
    Size { groups: 600, members: 3..=6, partitions_per_topic: 10..=56 },
    Size { groups: 100, members: 11..=24, partitions_per_topic: 4..=24 },
];

pub fn table() -> String {
    let mut rng = Rng::with_seed(848);
    let mut groups: Vec<Group> = (1..=32).flat_map(|count| (0..=12).map(move |size| one_topic(count, size))).collect();
    for size in &SIZES {
        groups.extend((0..size.groups).map(|_| random_group(&mut rng, size)));
    }
    groups.iter().fold("topics\tmembers\n".to_owned(), |table, group| table + &group.cells().join("\t") + "\n")
}

fn one_topic(partitions: u32, members: u32) -> Group {
    let members = (1..=members).map(|number| newcomer(number, vec![0])).collect();
    Group { topics: vec![("orders".to_owned(), partitions)], members }
}

fn newcomer(number: u32, topics: Vec<u32>) -> Member {
    Member { id: format!("c{number}"), instance_id: None, topics, generation: -1, owned: Vec::new() }
}

fn random_group(rng: &mut Rng, size: &Size) -> Group {
    let topic_count = rng.u32(1..=4);
    let names = shuffled(rng, TOPIC_NAMES).into_iter().take(topic_count as usize);
    let mut count = || if one_in(rng, 50) { 0 } else { rng.u32(size.partitions_per_topic.clone()) };
    let topics = names.map(|name| (name.to_owned(), count())).collect();

    let (mixed, some_static) = (topic_count > 1 && !one_in(rng, 3), one_in(rng, 4));
    let numbers = 1..=size.members.end() + 2;
    let ids = shuffled(rng, numbers.clone()).into_iter().zip(shuffled(rng, numbers));
    let members = ids.take(rng.u32(size.members.clone()) as usize).map(|(number, instance)| {
        let topics = if mixed { subscription(rng, topic_count) } else { (0..topic_count).collect() };
        let instance_id = (some_static && rng.bool()).then(|| format!("s{instance}"));
        Member { instance_id, ..newcomer(number, topics) }
    });

    let mut group = Group { topics, members: members.collect() };
    match rng.u32(..8) {
        0 => {}
        1 | 2 => claim_at_random(rng, &mut group),
        _ => give_a_history(rng, &mut group),
    }
    group
}

fn subscription(rng: &mut Rng, topic_count: u32) -> Vec<u32> {
    let wanted = if one_in(rng, 30) { 0 } else { rng.u32(1..=topic_count) };
    shuffled(rng, 0..topic_count).into_iter().take(wanted as usize).collect()
}

/// An even assignment among the earlier members, then some of what causes a rebalance.
fn give_a_history(rng: &mut Rng, group: &mut Group) {
    let size = group.members.len();
    if size > 1 && one_in(rng, 6) {
        // One member missed the last rebalance, and still claims its share from before.
        deal(rng, group, 0..size, CURRENT_GENERATION - 1);
        deal(rng, group, 1..size, CURRENT_GENERATION);
    } else {
        let joined = if one_in(rng, 4) { rng.u32(..size as u32) } else { rng.u32(..=1) };
        let left = one_in(rng, 3).then(|| Member { id: "gone".to_owned(), ..pick(rng, &group.members).clone() });
        group.members.extend(left);
        deal(rng, group, joined as usize..group.members.len(), CURRENT_GENERATION);
        group.members.truncate(size);
    }
    let topic = rng.u32(..group.topics.len() as u32);
    match rng.u32(..12) {
        0..=2 => group.topics[topic as usize].1 += rng.u32(1..=4),
        3 => group.members.iter_mut().for_each(|member| member.topics.retain(|&other| other != topic)),
        4 => group.members[size - 1].topics = subscription(rng, group.topics.len() as u32),
        _ => {}
    }
}

fn deal(rng: &mut Rng, group: &mut Group, among: Range<usize>, generation: i32) {
    let partitions = if rng.bool() { group.partitions() } else { shuffled(rng, group.partitions()) };
    let members = &mut group.members[among];
    for member in members.iter_mut() {
        (member.owned, member.generation) = (Vec::new(), generation);
    }
    for partition in partitions {
        let subscribers = members.iter_mut().filter(|member| member.topics.contains(&partition.0));
        if let Some(lightest) = subscribers.min_by_key(|member| member.owned.len()) {
            lightest.owned.push(partition);
        }
    }
}

/// Lopsided claims that overlap, ignore subscriptions and now and then reach past the last partition.
fn claim_at_random(rng: &mut Rng, group: &mut Group) {
    let mut partitions = group.partitions();
    if one_in(rng, 12) {
        partitions.push((0, group.topics[0].1));
    }
    for member in &mut group.members {
        member.generation = *pick(rng, &[-1, 3, 4, CURRENT_GENERATION, CURRENT_GENERATION, CURRENT_GENERATION]);
    }
    let (most_claimants, heed_subscriptions) = (rng.u32(1..=3), !one_in(rng, 3));
    for partition in partitions {
        for _ in 0..rng.u32(..=most_claimants + 1).min(most_claimants) {
            let among_first = rng.u32(1..=group.members.len() as u32);
            let member = &mut group.members[rng.u32(..among_first) as usize];
            if !member.owned.contains(&partition) && (!heed_subscriptions || member.topics.contains(&partition.0)) {
                member.owned.push(partition);
            }
        }
    }
}

fn one_in(rng: &mut Rng, odds: u32) -> bool {
    rng.u32(..odds) == 0
}

fn shuffled<T>(rng: &mut Rng, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().map(|item| (rng.u32(..), item)).collect();
    items.sort_by_key(|&(key, _)| key);
    items.into_iter().map(|(_, item)| item).collect()
}
