//! Classic members of a consumer group, as there are during a rolling switch of protocol.
//!
//! To each the coordinator plays a classic group of which it is a follower, and whose generation is its epoch.

use super::{ConsumerGroup, Duty, Member, Progress, is_classic};
use crate::sim::ProcessId;
use crate::sim::coordinator::{Desk, Handover, vote};
use crate::sim::output::{Cause, Message};
use crate::sim::wire::{Error, Identity, JoinRequest, Joined, Reply, Role};

impl ConsumerGroup {
    pub(in crate::sim::coordinator) fn adopt(desk: &mut Desk, Handover { generation, members }: Handover) -> Self {
        let mut group = Self { epoch: generation, target_epoch: generation, ..Self::default() };
        for (who, assigned) in members {
            let member = Member { epoch: generation, target: Some(assigned.clone()), assigned, ..Member::default() };
            let place = group.members.insert(who, member);
            group.renew_session(desk, place);
        }
        group.metadata = group.current_metadata(desk);
        group
    }

    pub(super) fn has_only_classic_members(&self) -> bool {
        !self.is_empty() && self.members.iter().all(|(who, _)| is_classic(who))
    }

    /// Once a downgrade is due: the members, and what calls for a classic rebalance, if anything does.
    pub(in crate::sim::coordinator) fn hand_over(&self) -> Option<(Handover, Option<(Cause, ProcessId)>)> {
        let unsettled_by = self.downgrade?;
        let members = self.members.iter().map(|(who, member)| (who.clone(), member.target().to_vec()));
        Some((Handover { generation: self.epoch, members: members.collect() }, unsettled_by))
    }

    pub(in crate::sim::coordinator) fn classic_join(&mut self, desk: &mut Desk, request: JoinRequest) {
        let reply = self.answer_join(desk, &request).unwrap_or_else(|error| Reply::Join(Err(error)));
        desk.world.reply(request.process, reply);
    }

    fn answer_join(&mut self, desk: &mut Desk, request: &JoinRequest) -> Result<Reply, Error> {
        let classic = self.members.iter().filter(|(who, _)| is_classic(who));
        if !vote::is_compatible(&request.app, classic.map(|(who, _)| &*who.app)) {
            return Err(Error::InconsistentGroupProtocol);
        }
        let who = request.identity(request.id.clone().unwrap_or_else(|| desk.world.consumer_member_id()));
        let place = match (&request.id, who.instance_id()) {
            (None, None) => {
                let name = desk.name;
                desk.say(Message::ClassicArrives, &[&name, &who.id]);
                return Ok(Reply::MemberIdRequired(who.id));
            }
            (Some(_), Some(_)) => self.recognise(desk, &who),
            _ => self.admit(desk, &who),
        };
        let place = place.map_err(|refusal| refusal.error)?;
        let downgrade = self.has_only_classic_members();
        if downgrade {
            self.downgrade = Some((self.target_epoch < self.epoch).then_some((Cause::Rejoined, who.process)));
        }
        if !downgrade || self.target_epoch == self.epoch {
            self.advance(desk, place, Some(&request.claims.owned.partitions));
        }
        self.renew_session(desk, place);
        let (member, settings) = (&mut self.members[place].1, &who.app.settings);
        member.duty = Some((Duty::Sync, desk.deadline(settings.max_poll_interval)));
        let (generation, assignor) = (member.epoch, settings.assignors[0]);
        Ok(Reply::Join(Ok(Joined { id: who.id, generation, assignor, role: Role::Follower })))
    }

    fn recognise_in(&self, desk: &mut Desk, who: &Identity, generation: i32) -> Result<usize, Error> {
        let place = self.recognise(desk, who).map_err(|refusal| refusal.error)?;
        if self.members[place].1.epoch == generation { Ok(place) } else { Err(Error::IllegalGeneration) }
    }

    pub(in crate::sim::coordinator) fn classic_sync(
        &mut self,
        desk: &mut Desk,
        from: &Identity,
        generation: i32,
    ) -> Result<(), Error> {
        let place = self.recognise_in(desk, from, generation)?;
        let member = &mut self.members[place].1;
        if member.epoch < self.target_epoch && member.progress != Progress::Unrevoked {
            return self.demand_join(desk, place);
        }
        member.duty.take_if(|(duty, _)| *duty == Duty::Sync);
        desk.world.reply(from.process, Reply::Sync(Ok(member.assigned.clone())));
        self.renew_session(desk, place);
        Ok(())
    }

    pub(in crate::sim::coordinator) fn classic_heartbeat(
        &mut self,
        desk: &mut Desk,
        from: &Identity,
        generation: i32,
    ) -> Result<(), Error> {
        let place = self.recognise_in(desk, from, generation)?;
        self.renew_session(desk, place);
        let member = &self.members[place].1;
        let can_move_on = match member.progress {
            Progress::Stable => false,
            Progress::Unrevoked => true,
            Progress::Unreleased => self.held_by_others(place).is_empty(),
        };
        if can_move_on || member.epoch < self.target_epoch { self.demand_join(desk, place) } else { Ok(()) }
    }

    fn demand_join(&mut self, desk: &mut Desk, place: usize) -> Result<(), Error> {
        let (who, member) = &mut self.members[place];
        member.duty.get_or_insert_with(|| (Duty::Join, desk.deadline(who.app.settings.max_poll_interval)));
        Err(Error::RebalanceInProgress)
    }
}
