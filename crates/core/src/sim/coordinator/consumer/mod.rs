//! A consumer group (KIP-848): the broker computes a target, and each member moves toward it at its own heartbeats.

mod classic_members;
mod reconcile;

use super::roster::{Roster, Stranger};
use super::{Desk, GroupState, GroupView, MemberView, vote};
use crate::groups::{RemoteAssignor, TopicPartition};
use crate::sim::output::{Cause, Message};
use crate::sim::settings::Protocol;
use crate::sim::wire::{Error, Heartbeat, Identity, LeaveReason, Refusal, STATIC_LEAVE_EPOCH};
use crate::sim::{Millis, NEVER, ProcessId};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Progress {
    #[default]
    Stable,
    /// It has partitions to give up.
    Unrevoked,
    /// Others still have partitions that are meant for it.
    Unreleased,
}

/// What a member must do within its `max.poll.interval.ms`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    Revoke,
    Join,
    Sync,
}

#[derive(Clone, Default)]
struct Member {
    epoch: i32,
    progress: Progress,
    assigned: Vec<TopicPartition>,
    revoking: Vec<TopicPartition>,
    /// `None` until a target has been computed with it.
    target: Option<Vec<TopicPartition>>,
    session_deadline: Millis,
    duty: Option<(Duty, Millis)>,
}

#[derive(Clone)]
pub struct ConsumerGroup {
    epoch: i32,
    /// The group epoch for which the target was computed.
    target_epoch: i32,
    /// No new target is computed before this.
    next_target_at: Millis,
    /// The subscribed topics with their partition counts, as of the last epoch.
    metadata: Vec<(u32, u32)>,
    pub metadata_is_stale: bool,
    members: Roster<Member>,
    /// Set once only classic members are left, with what unsettled them, if anything did.
    downgrade: Option<Option<(Cause, ProcessId)>>,
}

impl Default for ConsumerGroup {
    fn default() -> Self {
        Self {
            epoch: 1,
            target_epoch: 1,
            next_target_at: 0,
            metadata: Vec::new(),
            metadata_is_stale: false,
            members: Roster::default(),
            downgrade: None,
        }
    }
}

fn is_classic(who: &Identity) -> bool {
    who.app.settings.protocol == Protocol::Classic
}

impl ConsumerGroup {
    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub(super) fn heartbeat(
        &mut self,
        desk: &mut Desk,
        &Heartbeat { from, epoch, owned }: &Heartbeat,
    ) -> Result<(i32, Option<Vec<TopicPartition>>), Refusal> {
        let place = if epoch == 0 { self.admit(desk, from)? } else { self.recognise(desk, from)? };
        let known = self.members[place].1.epoch;
        if epoch != 0 && epoch != known {
            let text = format!(
                "The consumer group member has a {} member epoch ({epoch}) than the one known by the group \
                 coordinator ({known}). The member must abandon all its partitions and rejoin.",
                if epoch > known { "greater" } else { "smaller" }
            );
            return Err(Refusal { error: Error::FencedMemberEpoch, text });
        }
        let changed = self.advance(desk, place, owned);
        self.renew_session(desk, place);
        let member = &self.members[place].1;
        Ok((member.epoch, (changed || epoch == 0).then(|| member.assigned.clone())))
    }

    fn recognise(&self, desk: &mut Desk, who: &Identity) -> Result<usize, Refusal> {
        let (id, name) = (&who.id, desk.name);
        self.members.recognise(who).map_err(|stranger| match (stranger, who.instance_id()) {
            (Stranger::FencedBy(place), Some(instance)) => {
                let holder = &self.members[place].0.id;
                desk.say(Message::InstanceFenced, &[&name, id, &instance, holder]);
                let text = format!("Static member {id} with instance id {instance} was fenced by member {holder}.");
                Refusal { error: Error::FencedInstanceId, text }
            }
            (_, Some(instance)) => {
                Refusal { error: Error::UnknownMemberId, text: format!("Instance id {instance} is unknown.") }
            }
            (_, None) => {
                Refusal { error: Error::UnknownMemberId, text: format!("Member {id} is not a member of group {name}.") }
            }
        })
    }

    /// Finds or makes a place for one who asks to join, and raises the epoch if that changes anything.
    fn admit(&mut self, desk: &mut Desk, who: &Identity) -> Result<usize, Refusal> {
        let (id, name) = (&who.id, desk.name);
        let protocol = if is_classic(who) { "classic" } else { "consumer" };
        let assignor = self.assignor();
        let old = match (who.instance_id(), self.members.place_of_instance(who.instance_id())) {
            (Some(instance), Some(place)) => {
                let (holder, member) = &self.members[place];
                // The incumbent wins, unless one of the two speaks the classic protocol.
                if !is_classic(who) && !is_classic(holder) && member.epoch != STATIC_LEAVE_EPOCH {
                    desk.say(Message::InstanceOwned, &[&name, id, &instance, &holder.id]);
                    let text = format!(
                        "Static member {id} with instance id {instance} cannot join the group because the instance id \
                         is owned by {} member.",
                        holder.id
                    );
                    return Err(Refusal { error: Error::UnreleasedInstanceId, text });
                }
                desk.say(Message::StaticRejoins, &[&name, &instance, &protocol, id, &holder.id]);
                let (holder, member) = self.members.remove(place);
                Some((holder, Member { epoch: 0, duty: None, ..member }))
            }
            (Some(instance), None) => {
                desk.say(Message::StaticJoins, &[&name, id, &instance, &protocol]);
                None
            }
            (None, _) => {
                desk.say(Message::MemberJoins, &[&name, id, &protocol]);
                self.members.place(id).map(|place| self.members.remove(place))
            }
        };
        let (old, member) = old.unzip();
        let place = self.members.insert(who.clone(), member.unwrap_or_default());
        match old {
            None => self.raise_epoch(desk, Cause::Joined, Some(who.process)),
            Some(old) if old.app.topics != who.app.topics => self.raise_epoch(desk, Cause::Rejoined, Some(who.process)),
            Some(_) if self.assignor() != assignor => self.raise_epoch(desk, Cause::AssignorChanged, Some(who.process)),
            Some(_) => {}
        }
        Ok(place)
    }

    fn assignor(&self) -> RemoteAssignor {
        vote::remote(self.members.iter().map(|(who, _)| &*who.app))
    }

    fn renew_session(&mut self, desk: &mut Desk, place: usize) {
        let (who, member) = &mut self.members[place];
        let broker = desk.script.broker.consumer_session_timeout;
        member.session_deadline =
            desk.deadline(if is_classic(who) { who.app.settings.session_timeout } else { broker });
    }

    pub(super) fn check_commit(&self, from: &Identity, epoch: i32) -> Result<(), Error> {
        match self.members.place(&from.id) {
            None if epoch < 0 && self.is_empty() => Ok(()),
            None => Err(Error::UnknownMemberId),
            Some(place) if self.members[place].1.epoch == epoch => Ok(()),
            Some(_) if is_classic(from) => Err(Error::IllegalGeneration),
            Some(_) => Err(Error::StaleMemberEpoch),
        }
    }

    pub(super) fn leave(&mut self, desk: &mut Desk, from: &Identity, reason: LeaveReason) -> Result<(), Error> {
        let (place, name) = (self.recognise(desk, from).map_err(|refusal| refusal.error)?, desk.name);
        if let Some(instance) = from.instance_id() {
            desk.say(Message::TemporarilyLeft, &[&name, &from.id, &instance]);
            let member = &mut self.members[place].1;
            (member.epoch, member.revoking, member.duty) = (STATIC_LEAVE_EPOCH, Vec::new(), None);
            return Ok(());
        }
        if is_classic(from) {
            desk.say(Message::ClassicLeft, &[&name, &from.id, &reason.text()]);
        } else {
            desk.say(Message::LeftConsumerGroup, &[&name, &from.id]);
        }
        self.remove(desk, place, reason.into());
        Ok(())
    }

    fn remove(&mut self, desk: &mut Desk, place: usize, cause: Cause) {
        let (who, _) = self.members.remove(place);
        if self.has_only_classic_members() {
            self.downgrade = Some(Some((cause, who.process)));
            return;
        }
        self.raise_epoch(desk, cause, Some(who.process));
        if self.is_empty() {
            (self.target_epoch, self.next_target_at) = (self.epoch, 0);
            desk.end_rebalances();
        }
    }

    pub(super) fn handle_timeout(&mut self, desk: &mut Desk) {
        let (now, name) = (desk.world.now, desk.name);
        let expires =
            |member: &Member| member.session_deadline.min(member.duty.map_or(NEVER, |(_, deadline)| deadline));
        while let Some(place) = self.members.iter().position(|(_, member)| expires(member) <= now) {
            let (who, member) = &self.members[place];
            let missed = member.duty.filter(|&(_, deadline)| deadline <= now).map(|(duty, _)| duty);
            let why = match missed {
                None => "the member session expired".to_owned(),
                Some(Duty::Join) => "the classic member failed to join within the rebalance timeout".to_owned(),
                Some(Duty::Sync) => "the member failed to sync within timeout".to_owned(),
                Some(Duty::Revoke) => {
                    let timeout = who.app.settings.max_poll_interval;
                    format!("it failed to transition from epoch {} within {timeout}ms", member.epoch)
                }
            };
            desk.say(Message::FencedFromGroup, &[&name, &who.id, &why]);
            self.remove(desk, place, if missed.is_some() { Cause::RebalanceTimeout } else { Cause::SessionExpired });
            if self.downgrade.is_some() {
                return;
            }
        }
        desk.wake_at(self.members.iter().map(|(_, member)| expires(member)).min().unwrap_or(NEVER));
    }

    fn state(&self) -> GroupState {
        if self.is_empty() {
            GroupState::Empty
        } else if self.epoch > self.target_epoch {
            GroupState::Assigning
        } else if self.members.iter().all(|(_, member)| self.has_reached_target(member)) {
            GroupState::Stable
        } else {
            GroupState::Reconciling
        }
    }

    pub(super) fn view(&self) -> GroupView {
        let members = self.members.iter().map(|(who, member)| MemberView {
            id: who.id.text.clone(),
            process: who.process,
            partitions: [&member.assigned[..], &member.revoking].concat(),
            idle: member.target.as_ref().is_some_and(Vec::is_empty),
        });
        let assignor = self.assignor().name();
        GroupView { state: self.state(), generation: self.epoch, assignor, members: members.collect() }
    }
}
