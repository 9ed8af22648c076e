//! The core against the assignors of Kafka's Java client and broker.

use anyhow::Result;
use lab_conformance::{Answer, Assigned, Group, Member, Partition, Variation, assignments};
use lab_core::groups::{Assignor, RemoteAssignor, Subscriber, TopicPartition, TopicShape};

type Assign<'a> = &'a dyn Fn(&[TopicShape], &[Subscriber]) -> Vec<Vec<TopicPartition>>;

/// How many rows there are of each kind. Pinned, so that none can slip out of the comparison.
#[derive(Debug, Default, PartialEq)]
struct Rows {
    steady: usize,
    hash_order: usize,
    broken: usize,
    unsubscribed: usize,
}

fn compute(assign: Assign, group: &Group) -> Vec<Vec<Partition>> {
    let topics: Vec<_> = group.topics.iter().map(|(name, count)| TopicShape { name, partitions: *count }).collect();
    let owned: Vec<Vec<_>> = (group.members.iter())
        .map(|member| member.owned.iter().map(|&(topic, partition)| TopicPartition { topic, partition }).collect())
        .collect();
    let members = group.members.iter().zip(&owned).map(|(member, owned)| Subscriber {
        member_id: &member.id,
        instance_id: member.instance_id.as_deref(),
        topics: &member.topics,
        owned,
        generation: member.generation,
    });
    let lists = assign(&topics, &members.collect::<Vec<_>>());
    lists.iter().map(|list| list.iter().map(|given| (given.topic, given.partition)).collect()).collect()
}

fn assert_within(variation: &Variation, group: &Group, computed: &[Vec<Partition>]) {
    let mut balance: Vec<_> = computed.iter().map(Vec::len).collect();
    balance.sort_unstable();
    assert!(variation.balances.contains(&balance), "{balance:?} for {:?}", group.cells());
    let lost =
        |(member, given): (&Member, &Vec<_>)| member.owned.iter().filter(|owned| !given.contains(*owned)).count();
    let moves = group.members.iter().zip(computed).map(lost).sum();
    assert!(variation.moves.contains(&moves), "{moves} moves for {:?}", group.cells());
}

/// Kafka goes wrong only over a claim to a partition that does not exist, or that the claimant does not read.
fn has_an_impossible_claim(group: &Group) -> bool {
    let partitions = group.partitions();
    let impossible =
        |member: &Member, claim: &Partition| !partitions.contains(claim) || !member.topics.contains(&claim.0);
    group.members.iter().any(|member| member.owned.iter().any(|claim| impossible(member, claim)))
}

fn replay(column: &str, assign: Assign) -> Result<Rows> {
    let mut rows = Rows::default();
    for Assigned { group, answer } in assignments(column)? {
        let computed = compute(assign, &group);
        match &answer {
            Answer::Sound { owned, .. } => assert_eq!(&computed, owned, "{column} on {:?}", group.cells()),
            _ => assert!(has_an_impossible_claim(&group), "{column} failed on {:?}", group.cells()),
        }
        match answer {
            Answer::Sound { variation: None, .. } => rows.steady += 1,
            Answer::Sound { variation: Some(variation), .. } => {
                assert_within(&variation, &group, &computed);
                rows.hash_order += 1;
            }
            Answer::Broken => rows.broken += 1,
            Answer::Unsubscribed => rows.unsubscribed += 1,
        }
    }
    Ok(rows)
}

fn client(assignor: Assignor) -> Result<Rows> {
    replay(assignor.name(), &|topics, members| assignor.assign(topics, members))
}

fn broker(assignor: RemoteAssignor) -> Result<Rows> {
    replay(&format!("broker-{}", assignor.name()), &|topics, members| assignor.assign(topics, members))
}

#[test]
fn range_and_round_robin_match_whatever_the_ids() -> Result<()> {
    for rows in [client(Assignor::Range)?, client(Assignor::RoundRobin)?, broker(RemoteAssignor::Range)?] {
        assert_eq!(rows, Rows { steady: 6116, ..Rows::default() });
    }
    Ok(())
}

#[test]
fn sticky_matches() -> Result<()> {
    assert_eq!(client(Assignor::Sticky)?, Rows { steady: 5705, hash_order: 323, broken: 50, unsubscribed: 38 });
    Ok(())
}

#[test]
fn cooperative_sticky_matches() -> Result<()> {
    let rows = client(Assignor::CooperativeSticky)?;
    assert_eq!(rows, Rows { steady: 5704, hash_order: 324, broken: 50, unsubscribed: 38 });
    Ok(())
}

#[test]
fn uniform_matches() -> Result<()> {
    assert_eq!(broker(RemoteAssignor::Uniform)?, Rows { steady: 2479, hash_order: 3556, broken: 81, unsubscribed: 0 });
    Ok(())
}
