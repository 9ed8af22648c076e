//! What holds for any group. `lab-conformance` compares the exact owners with Kafka's.

mod support;

use lab_core::groups::{Assignor, RemoteAssignor, Subscriber, TopicPartition, TopicShape};
use proptest::collection::vec;
use proptest::prelude::*;

const NAMES: [&str; 4] = ["orders", "audit", "t2", "t10"];
const IDS: [&str; 8] = ["c2", "c10", "c1", "c7", "c11", "c3", "c9", "c4"];

type Lists = Vec<Vec<TopicPartition>>;

#[derive(Clone, Debug)]
struct Member {
    topics: Vec<u32>,
    owned: Vec<TopicPartition>,
    generation: i32,
    is_static: bool,
}

#[derive(Clone, Debug)]
struct Group {
    topics: Vec<TopicShape<'static>>,
    members: Vec<Member>,
}

impl Group {
    fn subscribers(&self) -> Vec<Subscriber<'_>> {
        let subscribers = self.members.iter().zip(IDS).map(|(member, member_id)| Subscriber {
            member_id,
            instance_id: member.is_static.then_some(member_id),
            topics: &member.topics,
            owned: &member.owned,
            generation: member.generation,
        });
        subscribers.collect()
    }

    fn client(&self, assignor: Assignor) -> Lists {
        assignor.assign(&self.topics, &self.subscribers())
    }

    fn broker(&self, assignor: RemoteAssignor) -> Lists {
        assignor.assign(&self.topics, &self.subscribers())
    }

    fn subscribed_partitions(&self) -> Vec<TopicPartition> {
        let topics = (0..).zip(&self.topics).filter(|(topic, _)| self.members.iter().any(|m| m.topics.contains(topic)));
        topics
            .flat_map(|(topic, shape)| (0..shape.partitions).map(move |partition| TopicPartition { topic, partition }))
            .collect()
    }

    /// The group in the generation that was given `lists`.
    fn owning(&self, lists: &Lists) -> Self {
        let members = self.members.iter().zip(lists.clone());
        let members = members.map(|(member, owned)| Member { owned, generation: 9, ..member.clone() });
        Self { topics: self.topics.clone(), members: members.collect() }
    }
}

/// Subscriptions and claims may repeat, overlap and name what does not exist.
fn any_group() -> impl Strategy<Value = Group> {
    let claim = (0..5u32, 0..12u32).prop_map(|(topic, partition)| TopicPartition { topic, partition });
    let member = (vec(0..5u32, 0..5), vec(claim, 0..12), -1..3, any::<bool>())
        .prop_map(|(topics, owned, generation, is_static)| Member { topics, owned, generation, is_static });
    (vec(0..12u32, 0..=NAMES.len()), vec(member, 0..=IDS.len())).prop_map(|(counts, members)| {
        let topics = NAMES.into_iter().zip(counts).map(|(name, partitions)| TopicShape { name, partitions });
        Group { topics: topics.collect(), members }
    })
}

fn identical_group() -> impl Strategy<Value = Group> {
    any_group().prop_map(|mut group| {
        group.members.iter_mut().for_each(|member| member.topics = vec![0, 1, 2]);
        group
    })
}

fn either_group() -> impl Strategy<Value = Group> {
    prop_oneof![any_group(), identical_group()]
}

fn sorted_together(lists: &Lists) -> Vec<TopicPartition> {
    let mut all = lists.concat();
    all.sort();
    all
}

#[test]
fn sticky_ends_on_a_group_that_keeps_kafka_balancing_for_ever() {
    let topics = [("orders", 11), ("pay", 10), ("audit", 4)].map(|(name, partitions)| TopicShape { name, partitions });
    let of = |topic, numbers: &[u32]| numbers.iter().map(|&partition| TopicPartition { topic, partition }).collect();
    let current: Lists = vec![of(0, &[0, 1, 2, 3, 4, 5, 6, 7, 10]), of(2, &[0, 1, 2])];
    let (current, stale) = (current.concat(), of(0, &[0, 1, 2, 3, 6, 8, 9]));
    let member =
        |member_id, topics, owned, generation| Subscriber { member_id, instance_id: None, topics, owned, generation };
    let members = [
        member("c1", &[0, 2], &current, 5),
        member("c2", &[0], &stale, 4),
        member("c3", &[1, 2], &[], 4),
        member("c4", &[1], &[], 4),
        member("c5", &[0, 2], &[], 5),
        member("c6", &[1], &[], 4),
        member("c7", &[1, 2], &[], 3),
    ];
    let lists = Assignor::Sticky.assign(&topics, &members);
    assert_eq!(lists.concat().len(), 25);
    for (member, list) in members.iter().zip(&lists) {
        let mut heavier = lists.iter().filter(|other| other.len() > list.len() + 1).flatten();
        assert!(heavier.all(|held| !member.topics.contains(&held.topic)), "{lists:?}");
    }
}

proptest! {
    #![proptest_config(support::seeded())]

    #[test]
    fn every_subscribed_partition_has_one_subscribed_owner(group in either_group()) {
        let eager = Assignor::ALL.into_iter().filter(|assignor| !assignor.is_cooperative());
        let remote = RemoteAssignor::ALL.map(|assignor| group.broker(assignor));
        for lists in eager.map(|assignor| group.client(assignor)).chain(remote) {
            prop_assert_eq!(lists.len(), group.members.len());
            prop_assert_eq!(sorted_together(&lists), group.subscribed_partitions());
            for (member, list) in group.members.iter().zip(&lists) {
                prop_assert!(list.is_sorted() && list.iter().all(|given| member.topics.contains(&given.topic)));
            }
        }
    }

    #[test]
    fn identical_subscriptions_differ_by_at_most_one_partition(group in identical_group()) {
        let sticky = group.client(Assignor::Sticky);
        for lists in [sticky, group.client(Assignor::RoundRobin), group.broker(RemoteAssignor::Uniform)] {
            prop_assert!(lists.iter().all(|a| lists.iter().all(|b| a.len() <= b.len() + 1)));
        }
    }

    #[test]
    fn a_settled_group_stays_as_it_is(group in either_group()) {
        let sticky = group.client(Assignor::Sticky);
        prop_assert_eq!(group.owning(&sticky).client(Assignor::Sticky), sticky);
        let uniform = group.broker(RemoteAssignor::Uniform);
        prop_assert_eq!(group.owning(&uniform).broker(RemoteAssignor::Uniform), uniform);
    }

    #[test]
    fn cooperative_never_hands_over_what_another_still_owns(group in either_group()) {
        for (member, list) in group.members.iter().zip(group.client(Assignor::CooperativeSticky)) {
            for gained in list.iter().filter(|given| !member.owned.contains(given)) {
                prop_assert!(group.members.iter().all(|other| !other.owned.contains(gained)));
            }
        }
    }

    #[test]
    fn a_second_cooperative_round_places_what_the_first_withheld(group in identical_group()) {
        let second = group.owning(&group.client(Assignor::CooperativeSticky)).client(Assignor::CooperativeSticky);
        prop_assert_eq!(sorted_together(&second), group.subscribed_partitions());
    }

    #[test]
    fn the_order_of_the_list_of_members_does_not_matter(group in either_group()) {
        let reversed: Vec<_> = group.subscribers().into_iter().rev().collect();
        for assignor in Assignor::ALL {
            prop_assert!(assignor.assign(&group.topics, &reversed).into_iter().rev().eq(group.client(assignor)));
        }
        for assignor in RemoteAssignor::ALL {
            prop_assert!(assignor.assign(&group.topics, &reversed).into_iter().rev().eq(group.broker(assignor)));
        }
    }
}
