//! The assignors that pay no attention to previous owners.

use super::roster::{Owners, Roster};
use crate::groups::range_assignment;
use crate::keys::PartitionCount;

/// Each topic on its own is cut into one run for each subscriber.
pub fn range(roster: &Roster) -> Owners {
    let mut owners = roster.no_owners();
    for topic in &roster.topics {
        let Ok(count) = PartitionCount::try_from(topic.partitions.len() as u32) else { continue };
        for (run, &member) in range_assignment(count, topic.subscribers.len()).into_iter().zip(&topic.subscribers) {
            owners[topic.partitions.start..][run].fill(Some(member));
        }
    }
    owners
}

/// One deal goes round the members, and carries on from topic to topic.
pub fn round_robin(roster: &Roster) -> Owners {
    let mut owners = roster.no_owners();
    let mut next_member = 0;
    for topic in &roster.topics {
        let passed = topic.subscribers.partition_point(|&member| member < next_member);
        for (partition, &member) in topic.partitions.clone().zip(topic.subscribers.iter().cycle().skip(passed)) {
            owners[partition] = Some(member);
            next_member = member + 1;
        }
    }
    owners
}
