//! What a `JoinGroup` request leads to, by who sends it and what state the group is in.

use std::mem;

use super::{ClassicGroup, Member, Waiting};
use crate::sim::Millis;
use crate::sim::coordinator::{Desk, GroupState, vote};
use crate::sim::output::{Cause, Message};
use crate::sim::wire::{Error, Identity, JoinRequest, Joined, MemberId, Reply, Role};

/// Fixed in the broker.
const NEW_MEMBER_JOIN_TIMEOUT: Millis = 300_000;

impl ClassicGroup {
    pub(in crate::sim::coordinator) fn join(&mut self, desk: &mut Desk, request: JoinRequest) {
        if !vote::is_compatible(&request.app, self.apps()) {
            return desk.world.reply(request.process, Reply::Join(Err(Error::InconsistentGroupProtocol)));
        }
        let name = desk.name;
        let Some(id) = request.id.clone() else { return self.greet(desk, request) };
        if let Some(place) = self.pending.iter().position(|(pending, _)| *pending == id) {
            self.pending.remove(place);
            desk.say(Message::PendingJoins, &[&id, &name, &self.state]);
            return self.admit(desk, id, request);
        }
        match self.recognise(desk, &request.identity(id), "join-group") {
            Ok(place) => self.rejoin(desk, place, request),
            Err(error) => desk.world.reply(request.process, Reply::Join(Err(error))),
        }
    }

    /// It has no member id yet.
    fn greet(&mut self, desk: &mut Desk, request: JoinRequest) {
        let (id, name, settings) = (desk.world.classic_member_id(&request.app), desk.name, &request.app.settings);
        let instance_id = settings.instance_id.as_deref();
        match (instance_id, self.members.place_of_instance(instance_id)) {
            (None, _) => {
                desk.say(Message::DynamicArrives, &[&name, &self.state, &id]);
                self.pending.push((id.clone(), desk.deadline(settings.session_timeout)));
                desk.world.reply(request.process, Reply::MemberIdRequired(id));
            }
            (Some(instance_id), None) => {
                desk.say(Message::StaticArrives, &[&instance_id, &name, &self.state, &id]);
                self.admit(desk, id, request);
            }
            (Some(instance_id), Some(place)) => {
                desk.say(Message::StaticReplaces, &[&instance_id, &name, &self.state, &self.members[place].0.id]);
                self.replace(desk, place, id, request);
            }
        }
    }

    fn admit(&mut self, desk: &mut Desk, id: MemberId, request: JoinRequest) {
        let instance_id = request.app.settings.instance_id.as_deref().unwrap_or("null");
        let why = format!("Adding new member {id} with group instance id {instance_id}{}", request.client_reason());
        if let Some(delay) = &mut self.initial_delay {
            delay.someone_came = true;
        }
        self.leader.get_or_insert(id.clone());
        let member = Member {
            claims: request.claims.clone(),
            waiting: Waiting::FirstJoin,
            session_deadline: desk.deadline(NEW_MEMBER_JOIN_TIMEOUT),
            ..Member::default()
        };
        self.members.insert(request.identity(id), member);
        self.rebalance(desk, Cause::Joined, Some(request.process), &why);
    }

    fn rejoin(&mut self, desk: &mut Desk, place: usize, request: JoinRequest) {
        let (leads, state) = (self.leads(place), self.state);
        let (who, member) = &mut self.members[place];
        let unchanged = mem::replace(&mut member.claims, request.claims.clone()) == request.claims;
        let why = match state {
            GroupState::Stable if leads => format!("Leader {} re-joining group during {state}", who.id),
            // It seems to have missed the reply to its last join.
            GroupState::Stable | GroupState::CompletingRebalance if unchanged => return self.answer_join(desk, place),
            _ => format!("Updating metadata for member {} during {state}", who.id),
        };
        member.waiting = Waiting::Join;
        let process = (request.cause != Cause::TopicGrew).then_some(request.process);
        self.rebalance(desk, request.cause, process, &(why + &request.client_reason()));
    }

    /// The newcomer wins, and whoever had the instance id is fenced.
    fn replace(&mut self, desk: &mut Desk, place: usize, id: MemberId, request: JoinRequest) {
        if self.leads(place) {
            self.leader = Some(id.clone());
        }
        let (old, member) = self.members.remove(place);
        match member.waiting {
            Waiting::No => {}
            Waiting::Sync => desk.world.reply(old.process, Reply::Sync(Err(Error::FencedInstanceId))),
            _ => desk.world.reply(old.process, Reply::Join(Err(Error::FencedInstanceId))),
        }
        self.replaced_debtors.extend(member.owes_sync.then(|| old.clone()));
        let member = Member { claims: request.claims.clone(), waiting: Waiting::Join, owes_sync: false, ..member };
        let place = self.members.insert(request.identity(id.clone()), member);
        let who = format!("static member {id} with instance id {}", old.instance_id().unwrap_or_default());
        let (cause, why) = match self.state {
            GroupState::Stable if vote::classic(self.apps()) == self.assignor => {
                desk.say(Message::StaticNoRebalance, &[]);
                self.members[place].1.waiting = Waiting::No;
                self.renew_session(desk, place);
                return self.answer_join(desk, place);
            }
            GroupState::Stable => (
                Cause::AssignorChanged,
                format!("Group's selectedProtocol will change because {who} joined with change of protocol"),
            ),
            _ => (Cause::Rejoined, format!("Updating metadata for {who}")),
        };
        self.rebalance(desk, cause, Some(request.process), &(why + &request.client_reason()));
    }

    pub(super) fn answer_join(&mut self, desk: &mut Desk, place: usize) {
        let everyone = self.members.iter().map(|(who, member)| (who.clone(), member.claims.clone()));
        let role = if self.leads(place) {
            let members = (self.state != GroupState::Stable).then(|| everyone.collect());
            Role::Leader { topics: self.members.topics(), members }
        } else {
            Role::Follower
        };
        let Identity { id, process, .. } = &self.members[place].0;
        let joined = Joined { id: id.clone(), generation: self.generation, assignor: self.assignor, role };
        desk.world.reply(*process, Reply::Join(Ok(joined)));
    }
}
