//! Kafka's partition assignors, without racks.
//!
//! Where Kafka follows the hash order of member ids or topic ids, these go by member id and by topic name.
//! They never hand a partition to a member that is not subscribed to it, and ignore claims to partitions that
//! do not exist.

mod claims;
mod hash_order;
mod holdings;
mod moves;
mod roster;
mod stateless;
mod sticky_identical;
mod sticky_mixed;
mod uniform_identical;
mod uniform_mixed;

use claims::Claims;
use roster::{Owners, Roster, Seating};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TopicPartition {
    /// An index into the topics given to the assignor.
    pub topic: u32,
    pub partition: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct TopicShape<'a> {
    pub name: &'a str,
    /// At most [`PartitionCount::MAX`](crate::keys::PartitionCount::MAX). Zero is a topic that does not exist yet.
    pub partitions: u32,
}

/// A member as an assignor sees it.
#[derive(Clone, Copy, Debug)]
pub struct Subscriber<'a> {
    pub member_id: &'a str,
    pub instance_id: Option<&'a str>,
    /// Indexes into the topics given to the assignor.
    pub topics: &'a [u32],
    /// What it says it owns (client assignors), or its previous target (broker assignors).
    pub owned: &'a [TopicPartition],
    /// The generation in which it was given `owned`, or -1. Only the sticky client assignors read it.
    pub generation: i32,
}

/// What the leader of a classic group runs: `partition.assignment.strategy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignor {
    Range,
    RoundRobin,
    Sticky,
    CooperativeSticky,
}

impl Assignor {
    pub const ALL: [Self; 4] = [Self::Range, Self::RoundRobin, Self::Sticky, Self::CooperativeSticky];

    /// Its name in the group protocol.
    pub fn name(self) -> &'static str {
        match self {
            Self::Range => "range",
            Self::RoundRobin => "roundrobin",
            Self::Sticky => "sticky",
            Self::CooperativeSticky => "cooperative-sticky",
        }
    }

    /// The simple name of its Java class.
    pub fn class(self) -> &'static str {
        match self {
            Self::Range => "RangeAssignor",
            Self::RoundRobin => "RoundRobinAssignor",
            Self::Sticky => "StickyAssignor",
            Self::CooperativeSticky => "CooperativeStickyAssignor",
        }
    }

    pub fn is_cooperative(self) -> bool {
        self == Self::CooperativeSticky
    }

    /// One sorted list for each of `members`, in their order.
    ///
    /// A cooperative assignor leaves out the partitions that change owner, until they have been given up.
    pub fn assign(self, topics: &[TopicShape], members: &[Subscriber]) -> Vec<Vec<TopicPartition>> {
        match self {
            Self::Range => run(topics, members, Seating::StaticFirst, &stateless::range),
            Self::RoundRobin => run(topics, members, Seating::StaticFirst, &stateless::round_robin),
            Self::Sticky | Self::CooperativeSticky => {
                run(topics, members, Seating::ById, &|roster| sticky(roster, self.is_cooperative()))
            }
        }
    }
}

/// What the broker runs for a KIP-848 group: `group.remote.assignor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemoteAssignor {
    Uniform,
    Range,
}

impl RemoteAssignor {
    pub const ALL: [Self; 2] = [Self::Uniform, Self::Range];

    /// Its name in the group protocol.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Range => "range",
        }
    }

    /// One sorted list for each of `members`, in their order.
    pub fn assign(self, topics: &[TopicShape], members: &[Subscriber]) -> Vec<Vec<TopicPartition>> {
        match self {
            Self::Uniform => run(topics, members, Seating::ById, &uniform),
            Self::Range => Assignor::Range.assign(topics, members),
        }
    }
}

fn run(
    topics: &[TopicShape],
    members: &[Subscriber],
    seating: Seating,
    share_out: &dyn Fn(&Roster) -> Owners,
) -> Vec<Vec<TopicPartition>> {
    if members.is_empty() {
        return Vec::new();
    }
    let roster = Roster::new(topics, members, seating);
    roster.lists(&share_out(&roster))
}

fn sticky(roster: &Roster, cooperative: bool) -> Owners {
    let claims = Claims::settle(roster);
    let mut owners = match roster.subscriptions_are_identical() {
        true => sticky_identical::assign(roster, &claims),
        false => sticky_mixed::assign(roster, &claims),
    };
    if cooperative {
        claims.withhold_transfers(roster, &mut owners);
    }
    owners
}

fn uniform(roster: &Roster) -> Owners {
    let target = claims::previous_target(roster);
    match roster.subscriptions_are_identical() {
        true => uniform_identical::assign(roster, &target),
        false => uniform_mixed::assign(roster, &target),
    }
}
