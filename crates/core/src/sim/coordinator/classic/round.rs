//! One round of a classic rebalance, from `PreparingRebalance` through `CompletingRebalance` to `Stable`.

use super::{ClassicGroup, InitialDelay, Waiting};
use crate::sim::coordinator::{Desk, GroupState, vote};
use crate::sim::output::{Cause, Message};
use crate::sim::wire::{Assignments, Error, Identity, Reply};
use crate::sim::world::commas;
use crate::sim::{Millis, NEVER, ProcessId};

impl ClassicGroup {
    /// The most patient member's `max.poll.interval.ms`.
    fn rebalance_timeout(&self) -> Millis {
        self.apps().map(|app| app.settings.max_poll_interval).max().unwrap_or(0)
    }

    /// Starts a round, unless one is still gathering members.
    pub(super) fn rebalance(&mut self, desk: &mut Desk, cause: Cause, process: Option<ProcessId>, why: &str) {
        if self.state != GroupState::PreparingRebalance {
            if self.state == GroupState::CompletingRebalance {
                self.members.iter_mut().for_each(|(_, member)| member.assignment = None);
                self.answer_syncs(desk);
            }
            let mut wait = self.rebalance_timeout();
            if self.state == GroupState::Empty {
                let delay = desk.script.broker.initial_rebalance_delay;
                self.initial_delay = Some(InitialDelay { left: wait.saturating_sub(delay), someone_came: false });
                wait = delay;
            }
            (self.state, self.join_deadline, self.sync_deadline) =
                (GroupState::PreparingRebalance, desk.deadline(wait), NEVER);
            let name = desk.name;
            desk.say(Message::Preparing, &[&name, &self.generation, &why]);
            desk.begin_rebalance(cause, process);
        }
        self.complete_join_if_ready(desk);
    }

    pub(super) fn complete_join_if_ready(&mut self, desk: &mut Desk) {
        let gathering = self.state == GroupState::PreparingRebalance && self.initial_delay.is_none();
        if gathering && self.pending.is_empty() && self.members.iter().rev().all(|(_, member)| member.has_joined()) {
            self.complete_join(desk);
        }
    }

    pub(super) fn end_wait_for_joins(&mut self, desk: &mut Desk) {
        match self.initial_delay.take() {
            Some(InitialDelay { left, someone_came: true }) if left > 0 => {
                let delay = desk.script.broker.initial_rebalance_delay.min(left);
                self.initial_delay = Some(InitialDelay { left: left - delay, someone_came: false });
                self.join_deadline = desk.deadline(delay.max(1));
            }
            _ => self.complete_join(desk),
        }
    }

    /// Static members that have not joined stay, and are given partitions.
    fn complete_join(&mut self, desk: &mut Desk) {
        let name = desk.name;
        let absent = self.remove_all(desk, |who, member| !member.has_joined() && who.instance_id().is_none());
        if !absent.is_empty() {
            desk.say(Message::RemovedAbsent, &[&name, &commas(absent.iter().map(|who| who.id.to_string()))]);
        }
        let present = (0..self.members.len()).filter(|&place| self.members[place].1.has_joined());
        match present.min_by_key(|&place| !self.leads(place)) {
            Some(leader) => self.leader = Some(self.members[leader].0.id.clone()),
            None if self.members.is_empty() => {
                (self.state, self.generation, self.join_deadline) = (GroupState::Empty, self.generation + 1, NEVER);
                desk.say(Message::NowEmpty, &[&name, &self.generation]);
                return desk.end_rebalances();
            }
            None => {
                self.join_deadline = desk.deadline(self.rebalance_timeout());
                return desk.say(Message::NobodyRejoined, &[&name]);
            }
        }
        (self.state, self.generation) = (GroupState::CompletingRebalance, self.generation + 1);
        (self.join_deadline, self.sync_deadline) = (NEVER, desk.deadline(self.rebalance_timeout()));
        self.replaced_debtors.clear();
        self.assignor = vote::classic(self.apps());
        desk.say(Message::Stabilized, &[&name, &self.generation, &self.members.len()]);
        for place in 0..self.members.len() {
            if self.members[place].1.has_joined() {
                self.answer_join(desk, place);
            }
            let member = &mut self.members[place].1;
            (member.waiting, member.owes_sync) = (Waiting::No, true);
            self.renew_session(desk, place);
        }
    }

    pub(in crate::sim::coordinator) fn sync(
        &mut self,
        desk: &mut Desk,
        from: &Identity,
        generation: i32,
        assignments: Assignments,
    ) -> Result<(), Error> {
        let place = self.recognise_in(desk, from, generation, "sync-group")?;
        if self.state == GroupState::PreparingRebalance {
            return Err(Error::RebalanceInProgress);
        }
        let member = &mut self.members[place].1;
        (member.waiting, member.owes_sync) = (Waiting::Sync, false);
        if self.state == GroupState::Stable {
            self.answer_sync(desk, place);
        } else if self.leads(place) {
            let statics = self.members.iter().filter(|(who, _)| who.instance_id().is_some()).count();
            let name = desk.name;
            desk.say(Message::AssignmentReceived, &[&from.id, &name, &generation, &self.members.len(), &statics]);
            self.members.iter_mut().for_each(|(_, member)| member.assignment = Some(Vec::new()));
            for (id, partitions) in assignments {
                if let Some(place) = self.members.place(&id) {
                    self.members[place].1.assignment = Some(partitions);
                }
            }
            self.state = GroupState::Stable;
            self.answer_syncs(desk);
            desk.end_rebalances();
        }
        Ok(())
    }

    fn answer_syncs(&mut self, desk: &mut Desk) {
        (0..self.members.len()).for_each(|place| self.answer_sync(desk, place));
    }

    fn answer_sync(&mut self, desk: &mut Desk, place: usize) {
        let (who, member) = &mut self.members[place];
        if member.waiting == Waiting::Sync {
            member.waiting = Waiting::No;
            desk.world.reply(who.process, Reply::Sync(member.assignment.clone().ok_or(Error::RebalanceInProgress)));
            self.renew_session(desk, place);
        }
    }

    pub(super) fn end_wait_for_syncs(&mut self, desk: &mut Desk) {
        self.sync_deadline = NEVER;
        let mut absent = self.remove_all(desk, |_, member| member.owes_sync);
        absent.append(&mut self.replaced_debtors);
        if let Some(first) = absent.first() {
            let ids = commas(absent.iter().map(|who| who.id.to_string()));
            let why = format!("Removing [{ids}] on pending sync request expiration");
            self.rebalance(desk, Cause::RebalanceTimeout, Some(first.process), &why);
        }
    }
}
