//! The group in plain numbers, so that an assignor needs neither maps nor text.
//!
//! Members are numbered in the order that breaks ties, topics by name, and partitions straight through all topics.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Subscriber, TopicPartition, TopicShape};

/// The member that has each partition.
pub type Owners = Vec<Option<usize>>;

/// The order in which members are numbered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    ById,
    /// Static members by instance id, then the rest by member id.
    StaticFirst,
}

pub struct Topic<'a> {
    pub name: &'a str,
    /// Empty if nobody is subscribed.
    pub partitions: Range<usize>,
    /// Ascending.
    pub subscribers: Vec<usize>,
}

pub struct Member {
    /// The existing partitions among those it says it owns.
    pub claims: Vec<usize>,
    pub generation: i32,
    /// Its place in the caller's list.
    index: usize,
}

pub struct Roster<'a> {
    pub topics: Vec<Topic<'a>>,
    pub members: Vec<Member>,
    /// By partition.
    topic_numbers: Vec<usize>,
    /// The partitions of each topic in the caller's list.
    given_topics: Vec<Range<usize>>,
}

impl<'a> Roster<'a> {
    pub fn new(shapes: &[TopicShape<'a>], subscribers: &[Subscriber], seating: Seating) -> Self {
        let seats = sorted((0..subscribers.len()).collect(), &|a, b| {
            seat(&subscribers[a], seating).cmp(&seat(&subscribers[b], seating))
        });
        let mut readers = vec![Vec::new(); shapes.len()];
        for (member, &index) in seats.iter().enumerate() {
            for &topic in subscribers[index].topics {
                if let Some(readers) = readers.get_mut(topic as usize)
                    && readers.last() != Some(&member)
                {
                    readers.push(member);
                }
            }
        }

        let given_topics = vec![0..0; shapes.len()];
        let mut roster = Self { topics: Vec::new(), members: Vec::new(), topic_numbers: Vec::new(), given_topics };
        for index in sorted((0..shapes.len()).collect(), &|a, b| shapes[a].name.cmp(shapes[b].name)) {
            let subscribers = std::mem::take(&mut readers[index]);
            let count = if subscribers.is_empty() { 0 } else { shapes[index].partitions as usize };
            let partitions = roster.partition_count()..roster.partition_count() + count;
            roster.topic_numbers.resize(partitions.end, roster.topics.len());
            roster.given_topics[index] = partitions.clone();
            roster.topics.push(Topic { name: shapes[index].name, partitions, subscribers });
        }
        for index in seats {
            let Subscriber { owned, generation, .. } = subscribers[index];
            let claims = owned.iter().filter_map(|&owned| roster.find(owned)).collect();
            roster.members.push(Member { claims, generation, index });
        }
        roster
    }

    pub fn partition_count(&self) -> usize {
        self.topic_numbers.len()
    }

    pub fn topic_number(&self, partition: usize) -> usize {
        self.topic_numbers[partition]
    }

    pub fn topic_of(&self, partition: usize) -> &Topic<'a> {
        &self.topics[self.topic_number(partition)]
    }

    /// The number by which Kafka knows a partition.
    pub fn number_in_topic(&self, partition: usize) -> usize {
        partition - self.topic_of(partition).partitions.start
    }

    pub fn may_own(&self, member: usize, partition: usize) -> bool {
        self.topic_of(partition).subscribers.binary_search(&member).is_ok()
    }

    pub fn subscriptions_are_identical(&self) -> bool {
        self.topics.iter().all(|topic| topic.subscribers.is_empty() || topic.subscribers.len() == self.members.len())
    }

    pub fn no_owners(&self) -> Owners {
        vec![None; self.partition_count()]
    }

    /// Each member's share of `partitions`, ascending.
    pub fn by_member(&self, owners: &Owners, partitions: Range<usize>) -> Vec<Vec<usize>> {
        let mut shares = vec![Vec::new(); self.members.len()];
        for partition in partitions {
            if let Some(owner) = owners[partition] {
                shares[owner].push(partition);
            }
        }
        shares
    }

    /// The result in the caller's numbering.
    pub fn lists(&self, owners: &Owners) -> Vec<Vec<TopicPartition>> {
        let mut lists = vec![Vec::new(); self.members.len()];
        for (topic, partitions) in (0..).zip(&self.given_topics) {
            for (partition, &owner) in (0..).zip(&owners[partitions.clone()]) {
                if let Some(owner) = owner {
                    lists[self.members[owner].index].push(TopicPartition { topic, partition });
                }
            }
        }
        lists
    }

    fn find(&self, TopicPartition { topic, partition }: TopicPartition) -> Option<usize> {
        self.given_topics.get(topic as usize)?.clone().nth(partition as usize)
    }
}

/// Members without topics come last: when Kafka's sticky assignors meet one first, they take it for a subscriber.
fn seat<'a>(member: &Subscriber<'a>, seating: Seating) -> (bool, bool, &'a str) {
    let instance_id = member.instance_id.filter(|_| seating == Seating::StaticFirst);
    (member.topics.is_empty(), instance_id.is_none(), instance_id.unwrap_or(member.member_id))
}

/// Ties go to the lower number. Every assignor sorts through here, so that the wasm holds one copy of the sort.
pub fn sorted(mut numbers: Vec<usize>, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    numbers.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    numbers
}
