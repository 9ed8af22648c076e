//! A member under `group.protocol=consumer`. A background thread does all the talking, and needs the application
//! only for callbacks.

mod reconcile;

use reconcile::{Callback, Target};

use super::client::Client;
use super::membership::{CommitError, in_background};
use crate::sim::output::Message;
use crate::sim::wire::{Error, Heartbeat, Identity, LeaveReason, NO_GENERATION, Refusal, STATIC_LEAVE_EPOCH};
use crate::sim::{Millis, NEVER, Status};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unsubscribed,
    Joining,
    Reconciling,
    Acknowledging,
    Stable,
    PrepareLeaving,
    Leaving,
    /// It has left for want of polls, and waits for the next.
    Stale,
    Fenced,
    Fatal,
}

impl State {
    fn name(self) -> &'static str {
        const NAMES: &str =
            "UNSUBSCRIBED JOINING RECONCILING ACKNOWLEDGING STABLE PREPARE_LEAVING LEAVING STALE FENCED FATAL";
        NAMES.split(' ').nth(self as usize).unwrap_or_default()
    }
}

#[derive(Clone)]
pub struct IncrementalMember {
    /// The id is the client's own, and lasts as long as the process.
    me: Identity,
    state: State,
    epoch: i32,
    /// The latest assignment heard of, the one that it has, and the one that it last reported.
    target: Option<Target>,
    current: Option<Target>,
    reported: Option<u32>,
    callback: Option<Callback>,
    pub next_heartbeat: Millis,
    /// Thrown by the next poll.
    failure: Option<Error>,
}

impl IncrementalMember {
    pub fn new(client: &mut Client) -> Self {
        let id = client.world.consumer_member_id();
        let mut member = Self {
            me: client.identity(id),
            state: State::Unsubscribed,
            epoch: 0,
            target: None,
            current: None,
            reported: None,
            callback: None,
            next_heartbeat: NEVER,
            failure: None,
        };
        member.join(client);
        client.say(Message::AsyncDiscovered, &[&client.world.script.groups[member.me.app.group].name.clone()]);
        member
    }

    fn enter(&mut self, client: &mut Client, next: State) {
        client.say(Message::Transition, &[&self.me.id, &self.epoch, &self.state.name(), &next.name()]);
        self.state = next;
    }

    fn join(&mut self, client: &mut Client) {
        (self.epoch, self.target, self.current, self.reported) = (0, None, None, None);
        self.enter(client, State::Joining);
        self.next_heartbeat = client.me.last_poll.max(client.world.after(1));
        client.wake_at(self.next_heartbeat);
    }

    pub fn standing(&self) -> Status {
        match self.state {
            State::Stable => Status::Ready,
            _ if self.is_in_group() => Status::Waiting,
            _ => Status::PutOut,
        }
    }

    fn is_in_group(&self) -> bool {
        matches!(self.state, State::Joining | State::Reconciling | State::Acknowledging | State::Stable)
    }

    #[inline(always)]
    pub fn is_quiet(&self, client: &Client) -> bool {
        self.state == State::Stable && client.now() < client.poll_deadline()
    }

    pub fn poll(&mut self, client: &mut Client) -> Result<(), Error> {
        if let Some(error) = self.failure {
            return Err(error);
        }
        let late = client.now().checked_sub(client.poll_deadline());
        if client.take_auto_commit() {
            in_background(client, |client| self.auto_commit(client));
        }
        self.run_callback(client);
        in_background(client, |client| {
            self.begin_reconciling(client, true);
            if let Some(late) = late {
                client.say(Message::PollExceeded, &[&late, &self.me.id]);
            }
            if matches!(self.state, State::Stale | State::Fenced) && self.callback.is_none() {
                self.join(client);
            }
        });
        Ok(())
    }

    /// It sleeps between heartbeats, so unlike the classic client it is late to see a poll timeout.
    pub fn run_network_thread(&mut self, client: &mut Client) {
        if self.next_heartbeat <= client.now() && !self.leave_if_overdue(client) {
            self.heartbeat(client);
        }
    }

    fn leave_if_overdue(&mut self, client: &mut Client) -> bool {
        let overdue = client.poll_deadline() <= client.now() && self.is_in_group();
        if overdue {
            client.say(Message::AsyncPollTimeout, &[]);
            self.leave(client, LeaveReason::PollTimeout, State::Stale);
            self.expect_loss(client);
        }
        overdue
    }

    fn leave(&mut self, client: &mut Client, reason: LeaveReason, then: State) {
        self.enter(client, State::PrepareLeaving);
        client.say(Message::EpochDropped, &[&self.me.id]);
        self.epoch = if self.me.instance_id().is_some() { STATIC_LEAVE_EPOCH } else { NO_GENERATION };
        self.enter(client, State::Leaving);
        self.enter(client, then);
        self.next_heartbeat = NEVER;
        _ = client.coordinator.handle_leave(client.world, &self.me, reason);
    }

    fn heartbeat(&mut self, client: &mut Client) {
        if self.state == State::Acknowledging {
            self.enter(client, if self.has_reached_target() { State::Stable } else { State::Reconciling });
        }
        let news = self.current.as_ref().filter(|current| Some(current.number) != self.reported);
        let owned = if self.epoch == 0 { Some(&[][..]) } else { news.map(|current| &current.partitions[..]) };
        let reply =
            client.coordinator.handle_heartbeat(client.world, &Heartbeat { from: &self.me, epoch: self.epoch, owned });
        self.reported = self.current.as_ref().map(|current| current.number);
        self.next_heartbeat = client.deadline(client.world.script.broker.consumer_heartbeat_interval);
        match reply {
            Ok((epoch, assignment)) => {
                self.epoch = epoch;
                assignment.into_iter().for_each(|partitions| self.aim_at(client, partitions));
                self.begin_reconciling(client, false);
            }
            Err(refusal) => self.handle_refusal(client, refusal),
        }
    }

    fn handle_refusal(&mut self, client: &mut Client, Refusal { error, text }: Refusal) {
        let (id, backoff) = (&self.me.id, 100);
        match error {
            Error::UnknownMemberId => client.say(Message::MemberUnknown, &[id, &backoff, &text]),
            Error::FencedMemberEpoch => client.say(Message::EpochFenced, &[id, &self.epoch, &backoff, &text]),
            Error::UnreleasedInstanceId => {
                client.say(Message::InstanceUnreleased, &[&self.me.instance_id().unwrap_or_default(), &text]);
            }
            _ => client.say(Message::HeartbeatRefused, &[&error.code(), &text]),
        }
        self.next_heartbeat = NEVER;
        if matches!(error, Error::UnknownMemberId | Error::FencedMemberEpoch) {
            self.enter(client, State::Fenced);
            client.say(Message::EpochDropped, &[&self.me.id]);
            self.epoch = 0;
            self.expect_loss(client);
            if self.callback.is_none() {
                self.join(client);
            }
        } else {
            self.enter(client, State::Fatal);
            client.say(Message::Fatal, &[&self.me.id, &self.epoch]);
            self.failure = Some(error);
        }
    }

    /// The request wakes the background thread, which sends it and only then looks at the poll timer.
    pub fn commit_sync(&mut self, client: &mut Client) -> Result<(), CommitError> {
        let result = self.commit(client);
        self.leave_if_overdue(client);
        result.map_err(|_| CommitError::NotAMember(""))
    }

    fn auto_commit(&mut self, client: &mut Client) {
        if self.commit(client) == Err(Error::UnknownMemberId) {
            client.say(Message::AsyncAutoCommitFailed, &[&client.offsets_text()]);
        }
    }

    fn commit(&mut self, client: &mut Client) -> Result<(), Error> {
        if !client.has_positions() {
            return Ok(());
        }
        let epoch = if self.epoch > 0 { self.epoch } else { NO_GENERATION };
        client.commit(&self.me, epoch).inspect_err(|&error| match error {
            Error::StaleMemberEpoch => client.say(Message::CommitStale, &[&self.me.id, &"undefined"]),
            _ => client.say(Message::AsyncCommitFailed, &[&error.code()]),
        })
    }

    pub fn close(&mut self, client: &mut Client) {
        if client.settings().auto_commit.is_some() {
            _ = in_background(client, |client| self.commit(client));
        }
        client.give_up_everything(self.is_in_group());
        if self.is_in_group() {
            in_background(client, |client| self.leave(client, LeaveReason::Closing, State::Unsubscribed));
        }
        client.say(Message::LeftGroup, &[]);
    }
}
