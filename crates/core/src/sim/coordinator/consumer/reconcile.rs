//! The three epochs: a change raises the group's, a target is computed for it, and members catch up.

use super::{ConsumerGroup, Duty, Member, Progress, is_classic};
use crate::groups::TopicPartition;
use crate::keys::murmur2;
use crate::sim::ProcessId;
use crate::sim::coordinator::{Desk, GroupState};
use crate::sim::output::{Cause, Message};
use crate::sim::partition::without;
use crate::sim::wire::NO_GENERATION;

impl ConsumerGroup {
    pub(super) fn current_metadata(&self, desk: &Desk) -> Vec<(u32, u32)> {
        self.members.topics().into_iter().map(|topic| (topic, desk.world.log.count(topic))).collect()
    }

    pub(super) fn raise_epoch(&mut self, desk: &mut Desk, cause: Cause, process: Option<ProcessId>) {
        self.epoch += 1;
        self.metadata = self.current_metadata(desk);
        // Kafka's hash is of random topic ids, so any number that changes with the metadata will do.
        let hash = self.metadata.iter().fold(0_i64, |hash, &(topic, count)| {
            let shape = murmur2(&(topic << 24 | count).to_le_bytes());
            (hash ^ i64::from(shape)).wrapping_mul(0x5851_f42d_4c95_7f2d)
        });
        let name = desk.name;
        desk.say(Message::EpochBumped, &[&name, &self.epoch, &hash]);
        desk.begin_rebalance(cause, process);
    }

    pub(super) fn has_reached_target(&self, member: &Member) -> bool {
        member.progress == Progress::Stable && member.epoch == self.target_epoch
    }

    /// Does all that is due when a member is heard from, and tells whether its partitions have changed.
    pub(super) fn advance(&mut self, desk: &mut Desk, place: usize, owned: Option<&[TopicPartition]>) -> bool {
        if std::mem::take(&mut self.metadata_is_stale) && self.metadata != self.current_metadata(desk) {
            self.raise_epoch(desk, Cause::TopicGrew, None);
        }
        if self.target_epoch < self.epoch && self.next_target_at <= desk.world.now {
            self.compute_target(desk);
        }
        if self.has_reached_target(&self.members[place].1) {
            return false;
        }
        let changed = self.reconcile(desk, place, owned);
        if self.state() == GroupState::Stable {
            desk.end_rebalances();
        }
        changed
    }

    fn compute_target(&mut self, desk: &mut Desk) {
        let assignor = self.assignor();
        let members = self.members.iter();
        let subscribers = members.map(|(who, member)| who.subscriber(member.target(), NO_GENERATION));
        let targets = assignor.assign(&desk.world.shapes(&desk.world.counts()), &subscribers.collect::<Vec<_>>());
        for ((_, member), target) in self.members.iter_mut().zip(targets) {
            member.target = Some(target);
        }
        self.target_epoch = self.epoch;
        self.next_target_at = desk.world.after(desk.script.broker.consumer_assignment_interval);
        let name = desk.name;
        desk.say(Message::TargetComputed, &[&name, &self.epoch, &assignor.name()]);
    }

    /// A member gives up what it must before it gets anything, and only then takes the target's epoch.
    fn reconcile(&mut self, desk: &mut Desk, place: usize, owned: Option<&[TopicPartition]>) -> bool {
        // One that does not say what it owns is taken to own everything still.
        let still_owns = |partitions: &[TopicPartition]| {
            !partitions.is_empty() && owned.is_none_or(|owned| without(partitions, owned).len() < partitions.len())
        };
        let (who, member) = &self.members[place];
        if still_owns(&member.revoking) {
            return false;
        }
        let mut target = member.target().to_vec();
        target.retain(|partition| who.app.topics.contains(&partition.topic));
        let revoking = without(&member.assigned, &target);
        let must_revoke = still_owns(&revoking);
        let withheld = if must_revoke { without(&target, &member.assigned) } else { self.held_by_others(place) };
        let assigned = without(&target, &withheld);

        let (who, member) = &mut self.members[place];
        let changed = assigned != member.assigned;
        member.assigned = assigned;
        member.duty.take_if(|(duty, _)| *duty == Duty::Revoke);
        if must_revoke {
            (member.progress, member.revoking) = (Progress::Unrevoked, revoking);
            if !is_classic(who) {
                member.duty = Some((Duty::Revoke, desk.deadline(who.app.settings.max_poll_interval)));
            }
        } else {
            member.progress = if withheld.is_empty() { Progress::Stable } else { Progress::Unreleased };
            (member.epoch, member.revoking) = (self.target_epoch, Vec::new());
        }
        changed
    }

    /// The partitions in a member's target that others have not released.
    pub(super) fn held_by_others(&self, place: usize) -> Vec<TopicPartition> {
        let member = &self.members[place].1;
        let mut wanted = without(&without(member.target(), &member.assigned), &member.revoking);
        wanted.retain(|partition| {
            let holds = |partitions: &[TopicPartition]| partitions.binary_search(partition).is_ok();
            self.members.iter().any(|(_, other)| holds(&other.assigned) || holds(&other.revoking))
        });
        wanted
    }
}

impl Member {
    pub(super) fn target(&self) -> &[TopicPartition] {
        self.target.as_deref().unwrap_or_default()
    }
}
