//! The broker's side of a group. It is a classic group or a consumer group, and changes as its members do.

mod classic;
mod consumer;
mod roster;
mod vote;

use std::fmt::Display;
use std::rc::Rc;

use classic::ClassicGroup;
use consumer::ConsumerGroup;

use super::output::{Cause, Message, Source};
use super::queue::Timer;
use super::script::Script;
use super::wire::{Assignments, Error, Heartbeat, Identity, JoinRequest, LeaveReason, Refusal, Reply};
use super::world::World;
use super::{Millis, ProcessId};
use crate::groups::{RemoteAssignor, TopicPartition};

/// As `kafka-consumer-groups --describe --state` shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupState {
    Empty,
    PreparingRebalance,
    CompletingRebalance,
    Assigning,
    Reconciling,
    Stable,
}

impl Display for GroupState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}

/// A group in its coordinator's eyes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupView {
    pub state: GroupState,
    /// Or the group epoch.
    pub generation: i32,
    pub assignor: &'static str,
    pub members: Vec<MemberView>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemberView {
    pub id: Rc<str>,
    /// It may be dead by now.
    pub process: ProcessId,
    /// With those that it has been told to give up and still has.
    pub partitions: Vec<TopicPartition>,
    /// The latest assignment has nothing for it.
    pub idle: bool,
}

/// The world as one group's coordinator uses it.
struct Desk<'a> {
    world: &'a mut World,
    script: &'a Script,
    group: usize,
    name: &'a str,
}

impl Desk<'_> {
    fn say(&mut self, message: Message, values: &[&dyn Display]) {
        self.world.say(Source::Broker(self.group), message, values);
    }

    /// The time after `delay`, at which the coordinator will be woken.
    fn deadline(&mut self, delay: Millis) -> Millis {
        let at = self.world.after(delay);
        self.wake_at(at);
        at
    }

    fn wake_at(&mut self, at: Millis) {
        self.world.queue.set(Timer::Coordinator, self.group, at);
    }

    fn begin_rebalance(&mut self, cause: Cause, process: Option<ProcessId>) {
        self.world.groups[self.group].begin_rebalance(self.world.now, cause, process);
    }

    fn end_rebalances(&mut self) {
        self.world.groups[self.group].end_rebalances(self.world.now);
    }
}

#[derive(Clone)]
enum Group {
    Classic(ClassicGroup),
    Consumer(ConsumerGroup),
}

#[derive(Clone)]
pub struct Coordinator {
    script: Rc<Script>,
    index: usize,
    group: Group,
    /// Whether anyone has asked to join yet.
    exists: bool,
}

impl Coordinator {
    pub fn new(script: Rc<Script>, index: usize) -> Self {
        Self { script, index, group: Group::Classic(ClassicGroup::default()), exists: false }
    }

    fn open<'a>(&'a mut self, world: &'a mut World) -> (&'a mut Group, Desk<'a>) {
        let (script, group) = (&*self.script, self.index);
        (&mut self.group, Desk { world, script, group, name: &script.groups[group].name })
    }

    pub fn handle_join(&mut self, world: &mut World, request: JoinRequest) {
        let (least, most) = self.script.broker.classic_session_bounds;
        if !(least..=most).contains(&request.app.settings.session_timeout) {
            return world.reply(request.process, Reply::Join(Err(Error::InvalidSessionTimeout)));
        }
        self.exists = true;
        let (group, desk) = &mut self.open(world);
        if matches!(group, Group::Consumer(consumer) if consumer.is_empty()) {
            let name = desk.name;
            desk.say(Message::Converted, &[&name, &"empty consumer", &"classic"]);
            **group = Group::Classic(ClassicGroup::default());
        }
        match group {
            Group::Classic(classic) => classic.join(desk, request),
            Group::Consumer(consumer) => consumer.classic_join(desk, request),
        }
        group.downgrade_if_due(desk);
    }

    pub fn handle_sync(&mut self, world: &mut World, from: &Identity, generation: i32, assignments: Assignments) {
        let (group, desk) = &mut self.open(world);
        let result = match group {
            Group::Classic(classic) => classic.sync(desk, from, generation, assignments),
            Group::Consumer(consumer) => consumer.classic_sync(desk, from, generation),
        };
        if let Err(error) = result {
            world.reply(from.process, Reply::Sync(Err(error)));
        }
    }

    pub fn handle_classic_heartbeat(
        &mut self,
        world: &mut World,
        from: &Identity,
        generation: i32,
    ) -> Result<(), Error> {
        match self.open(world) {
            (Group::Classic(classic), mut desk) => classic.heartbeat(&mut desk, from, generation),
            (Group::Consumer(consumer), mut desk) => consumer.classic_heartbeat(&mut desk, from, generation),
        }
    }

    /// The member's epoch, and its partitions if they have changed.
    pub fn handle_heartbeat(
        &mut self,
        world: &mut World,
        heartbeat: &Heartbeat,
    ) -> Result<(i32, Option<Vec<TopicPartition>>), Refusal> {
        let asked = heartbeat.from.app.settings.remote_assignor.as_deref();
        if let Some(name) = asked.filter(|&name| RemoteAssignor::ALL.iter().all(|known| known.name() != name)) {
            let text = format!("ServerAssignor {name} is not supported. Supported assignors: uniform, range.");
            return Err(Refusal { error: Error::UnsupportedAssignor, text });
        }
        let existed = std::mem::replace(&mut self.exists, true);
        let (group, desk) = &mut self.open(world);
        let name = desk.name;
        if let (Group::Classic(classic), 0) = (&mut **group, heartbeat.epoch) {
            let members = classic.hand_over(desk);
            if existed {
                let kind = if members.is_some() { "classic" } else { "empty classic" };
                desk.say(Message::Converted, &[&name, &kind, &"consumer"]);
            }
            **group =
                Group::Consumer(members.map_or_else(ConsumerGroup::default, |all| ConsumerGroup::adopt(desk, all)));
        }
        match group {
            Group::Consumer(consumer) => consumer.heartbeat(desk, heartbeat),
            Group::Classic(_) => {
                Err(Refusal { error: Error::GroupIdNotFound, text: format!("Group {name} is not a consumer group.") })
            }
        }
    }

    /// A `LeaveGroup` request, or a heartbeat with a negative epoch.
    pub fn handle_leave(&mut self, world: &mut World, from: &Identity, reason: LeaveReason) -> Result<(), Error> {
        let (group, desk) = &mut self.open(world);
        let result = match group {
            Group::Classic(classic) => classic.leave(desk, from, reason),
            Group::Consumer(consumer) => consumer.leave(desk, from, reason),
        };
        group.downgrade_if_due(desk);
        result
    }

    pub fn check_commit(&mut self, world: &mut World, from: &Identity, generation: i32) -> Result<(), Error> {
        match self.open(world) {
            (Group::Classic(classic), mut desk) => classic.check_commit(&mut desk, from, generation),
            (Group::Consumer(consumer), _) => consumer.check_commit(from, generation),
        }
    }

    pub fn handle_timeout(&mut self, world: &mut World) {
        let (group, desk) = &mut self.open(world);
        match group {
            Group::Classic(classic) => classic.handle_timeout(desk),
            Group::Consumer(consumer) => consumer.handle_timeout(desk),
        }
        group.downgrade_if_due(desk);
    }

    pub fn handle_growth(&mut self) {
        if let Group::Consumer(consumer) = &mut self.group {
            consumer.metadata_is_stale = true;
        }
    }

    pub fn view(&self) -> GroupView {
        match &self.group {
            Group::Classic(classic) => classic.view(),
            Group::Consumer(consumer) => consumer.view(),
        }
    }
}

impl Group {
    /// A consumer group whose last member of its own protocol has gone becomes a classic group again.
    fn downgrade_if_due(&mut self, desk: &mut Desk) {
        let Self::Consumer(consumer) = self else { return };
        if let Some((members, unsettled_by)) = consumer.hand_over() {
            *self = Self::Classic(ClassicGroup::adopt(desk, members, unsettled_by));
            let name = desk.name;
            desk.say(Message::Converted, &[&name, &"consumer", &"classic"]);
        }
    }
}

/// What a group of one kind passes to the group of the other kind that replaces it.
struct Handover {
    generation: i32,
    members: Vec<(Identity, Vec<TopicPartition>)>,
}

impl From<LeaveReason> for Cause {
    fn from(reason: LeaveReason) -> Self {
        match reason {
            LeaveReason::Closing => Self::Closed,
            LeaveReason::PollTimeout => Self::PollTimeout,
        }
    }
}
