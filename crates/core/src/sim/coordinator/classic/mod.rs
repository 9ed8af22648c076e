//! A classic group: everyone joins, the leader assigns, everyone syncs.

mod join;
mod round;

use super::roster::{Roster, Stranger};
use super::{Desk, GroupState, GroupView, Handover, MemberView, vote};
use crate::groups::{Assignor, TopicPartition};
use crate::sim::output::{Cause, Message};
use crate::sim::script::App;
use crate::sim::wire::{Claims, Error, Identity, LeaveReason, MemberId, Reply};
use crate::sim::{Millis, NEVER, ProcessId};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Waiting {
    #[default]
    No,
    /// For the reply to its first join. Unlike the others, this wait can time out.
    FirstJoin,
    Join,
    Sync,
}

#[derive(Clone, Default)]
struct Member {
    claims: Claims,
    waiting: Waiting,
    owes_sync: bool,
    /// `None` until a leader has thought of it.
    assignment: Option<Vec<TopicPartition>>,
    session_deadline: Millis,
}

impl Member {
    fn has_joined(&self) -> bool {
        matches!(self.waiting, Waiting::FirstJoin | Waiting::Join)
    }
}

/// An empty group waits for more members before its first round, and waits again while they keep coming.
#[derive(Clone, Copy)]
struct InitialDelay {
    left: Millis,
    someone_came: bool,
}

#[derive(Clone)]
pub struct ClassicGroup {
    state: GroupState,
    generation: i32,
    assignor: Assignor,
    leader: Option<MemberId>,
    members: Roster<Member>,
    /// Ids that have been handed out and not yet used, each with its deadline.
    pending: Vec<(MemberId, Millis)>,
    /// Static members that were replaced while they owed a sync. Kafka 4.4 goes on waiting for it.
    replaced_debtors: Vec<Identity>,
    initial_delay: Option<InitialDelay>,
    join_deadline: Millis,
    sync_deadline: Millis,
}

impl Default for ClassicGroup {
    fn default() -> Self {
        Self {
            state: GroupState::Empty,
            generation: 0,
            assignor: Assignor::Range,
            leader: None,
            members: Roster::default(),
            pending: Vec::new(),
            replaced_debtors: Vec::new(),
            initial_delay: None,
            join_deadline: NEVER,
            sync_deadline: NEVER,
        }
    }
}

impl ClassicGroup {
    fn apps(&self) -> impl Iterator<Item = &App> + Clone {
        self.members.iter().map(|(who, _)| &*who.app)
    }

    fn leads(&self, place: usize) -> bool {
        self.leader.as_ref() == Some(&self.members[place].0.id)
    }

    fn recognise(&self, desk: &mut Desk, who: &Identity, operation: &str) -> Result<usize, Error> {
        self.members.recognise(who).map_err(|stranger| match stranger {
            Stranger::Unknown => Error::UnknownMemberId,
            Stranger::FencedBy(place) => {
                let (instance, holder) = (who.instance_id().unwrap_or_default(), &self.members[place].0.id);
                desk.say(Message::FencedBy, &[&who.id, &instance, holder, &operation]);
                Error::FencedInstanceId
            }
        })
    }

    fn recognise_in(&self, desk: &mut Desk, who: &Identity, generation: i32, operation: &str) -> Result<usize, Error> {
        let place = self.recognise(desk, who, operation)?;
        if generation == self.generation { Ok(place) } else { Err(Error::IllegalGeneration) }
    }

    fn renew_session(&mut self, desk: &mut Desk, place: usize) {
        let (who, member) = &mut self.members[place];
        member.session_deadline = desk.deadline(who.app.settings.session_timeout);
    }

    pub(super) fn heartbeat(&mut self, desk: &mut Desk, from: &Identity, generation: i32) -> Result<(), Error> {
        let place = self.recognise_in(desk, from, generation, "heartbeat")?;
        self.renew_session(desk, place);
        if self.state == GroupState::PreparingRebalance { Err(Error::RebalanceInProgress) } else { Ok(()) }
    }

    /// A commit counts as a heartbeat.
    pub(super) fn check_commit(&mut self, desk: &mut Desk, from: &Identity, generation: i32) -> Result<(), Error> {
        if generation < 0 && self.state == GroupState::Empty {
            return Ok(());
        }
        // Kafka 4.4 has the names of the two kinds of commit the wrong way round.
        let place = self.recognise_in(desk, from, generation, "txn-offset-commit")?;
        if self.state == GroupState::CompletingRebalance {
            return Err(Error::RebalanceInProgress);
        }
        self.renew_session(desk, place);
        Ok(())
    }

    pub(super) fn leave(&mut self, desk: &mut Desk, from: &Identity, reason: LeaveReason) -> Result<(), Error> {
        if let Some(place) = self.pending.iter().position(|(id, _)| *id == from.id) {
            self.pending.remove(place);
        } else {
            let (place, name) = (self.recognise(desk, from, "leave-group")?, desk.name);
            desk.say(Message::MemberLeft, &[&name, &from.id, &reason.text()]);
            self.remove(desk, place);
        }
        let why = format!("explicit `LeaveGroup` request for ({}) members.", from.id);
        if self.state != GroupState::Empty {
            self.rebalance(desk, reason.into(), Some(from.process), &why);
        }
        Ok(())
    }

    fn remove(&mut self, desk: &mut Desk, place: usize) -> Identity {
        let led = self.leads(place);
        let (who, member) = self.members.remove(place);
        if member.has_joined() {
            desk.world.reply(who.process, Reply::Join(Err(Error::UnknownMemberId)));
        }
        if led {
            self.leader = self.members.first().map(|(who, _)| who.id.clone());
        }
        who
    }

    fn remove_all(&mut self, desk: &mut Desk, absent: impl Fn(&Identity, &Member) -> bool) -> Vec<Identity> {
        let places: Vec<_> =
            (0..self.members.len()).filter(|&p| absent(&self.members[p].0, &self.members[p].1)).collect();
        places.into_iter().rev().map(|place| self.remove(desk, place)).collect()
    }

    pub(super) fn handle_timeout(&mut self, desk: &mut Desk) {
        let (now, name) = (desk.world.now, desk.name);
        while let Some(place) = self.pending.iter().position(|&(_, deadline)| deadline <= now) {
            desk.say(Message::PendingExpired, &[&self.pending.remove(place).0, &name]);
            self.complete_join_if_ready(desk);
        }
        let expires = |member: &Member| match member.waiting {
            Waiting::No | Waiting::FirstJoin => member.session_deadline,
            Waiting::Join | Waiting::Sync => NEVER,
        };
        while let Some(place) = self.members.iter().position(|(_, member)| expires(member) <= now) {
            let who = self.remove(desk, place);
            desk.say(Message::MemberFailed, &[&who.id, &name]);
            let why = format!("removing member {} on heartbeat expiration.", who.id);
            self.rebalance(desk, Cause::SessionExpired, Some(who.process), &why);
        }
        if self.join_deadline <= now {
            self.end_wait_for_joins(desk);
        }
        if self.sync_deadline <= now {
            self.end_wait_for_syncs(desk);
        }
        let sessions = self.members.iter().map(|(_, member)| expires(member));
        let others = self.pending.iter().map(|&(_, deadline)| deadline).chain([self.join_deadline, self.sync_deadline]);
        desk.wake_at(sessions.chain(others).min().unwrap_or(NEVER));
    }

    /// Ends any round under way, and gives up the members to a consumer group.
    pub(super) fn hand_over(&mut self, desk: &mut Desk) -> Option<Handover> {
        for (who, member) in self.members.iter() {
            match member.waiting {
                Waiting::No => {}
                Waiting::Sync => desk.world.reply(who.process, Reply::Sync(Err(Error::RebalanceInProgress))),
                _ => desk.world.reply(who.process, Reply::Join(Err(Error::RebalanceInProgress))),
            }
        }
        let members =
            self.members.iter().map(|(who, member)| (who.clone(), member.assignment.clone().unwrap_or_default()));
        (!self.members.is_empty()).then(|| Handover { generation: self.generation, members: members.collect() })
    }

    pub(super) fn adopt(desk: &mut Desk, handover: Handover, unsettled_by: Option<(Cause, ProcessId)>) -> Self {
        let mut group = Self { state: GroupState::Stable, generation: handover.generation, ..Self::default() };
        for (who, partitions) in handover.members {
            group.leader.get_or_insert(who.id.clone());
            let place = group.members.insert(who, Member { assignment: Some(partitions), ..Member::default() });
            group.renew_session(desk, place);
        }
        group.assignor = vote::classic(group.apps());
        match unsettled_by {
            Some((cause, process)) => {
                let detail = if cause == Cause::Rejoined { "with stale assignment" } else { "for member leaving" };
                let why = format!("Downgrade group {} from consumer to classic {detail}.", desk.name);
                group.rebalance(desk, cause, Some(process), &why);
            }
            None => desk.end_rebalances(),
        }
        group
    }

    pub(super) fn view(&self) -> GroupView {
        let members = self.members.iter().map(|(who, member)| MemberView {
            id: who.id.text.clone(),
            process: who.process,
            partitions: member.assignment.clone().unwrap_or_default(),
            idle: member.assignment.as_ref().is_some_and(Vec::is_empty),
        });
        let assignor = if self.generation > 0 && !self.members.is_empty() { self.assignor.name() } else { "" };
        GroupView { state: self.state, generation: self.generation, assignor, members: members.collect() }
    }
}
