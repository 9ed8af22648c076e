//! A member under the classic protocol. It joins only from inside `poll()`, and heartbeats from a thread of its own.

mod commit;
mod heartbeat;
mod join;
mod leader;

use std::fmt;

use super::client::Client;
use super::membership::CommitError;
use crate::groups::{Assignor, TopicPartition};
use crate::sim::output::{Cause, Message};
use crate::sim::wire::{Claim, Error, Identity, LeaveReason, NO_GENERATION, Reply};
use crate::sim::{Millis, NEVER, Status};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unjoined,
    /// Its join is unanswered. The heartbeat thread rests.
    Joining,
    Syncing,
    Stable,
}

/// The attempt to join, of which the application has yet to hear the end.
#[derive(Clone)]
enum Attempt {
    None,
    Pending,
    Succeeded(Vec<TopicPartition>),
    Failed(Error),
}

/// Partition counts, and how often they had been fetched.
#[derive(Clone)]
struct Metadata {
    version: u32,
    counts: Vec<u32>,
}

#[derive(Clone)]
pub struct ClassicMember {
    /// Set by a poll that leaves nothing for the next, and cleared by whatever gives it work.
    pub is_quiet: bool,
    stage: Stage,
    identity: Option<Identity>,
    generation: i32,
    assignor: Option<Assignor>,
    /// Why it must join: for the broker's log, and for ours.
    rejoin: Option<(String, Cause)>,
    /// Whether it has yet to commit and revoke for the next join.
    must_prepare: bool,
    attempt: Attempt,
    remembered: Claim,
    metadata: Metadata,
    next_refresh: Millis,
    /// For a leader: the topics that it assigned, and the metadata that it went by.
    assigned_by: Option<(Vec<u32>, Metadata)>,
    next_heartbeat: Millis,
    /// When it gives up on a coordinator that has not answered.
    session_deadline: Millis,
    /// Set while it looks for the coordinator again, to when it will have found it.
    reconnecting: Option<Millis>,
    /// The offsets and the error of an auto-commit, which the next poll logs.
    failed_auto_commit: Option<(String, CommitError)>,
    /// An error of the heartbeat thread, which the next poll throws.
    failure: Option<Error>,
    /// A `LeaveGroup` that is queued behind an unanswered request.
    leaving: Option<(Identity, String)>,
}

/// As Java prints it.
struct Generation<'a>(&'a ClassicMember);

impl fmt::Display for Generation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ClassicMember { generation, identity, assignor, .. } = self.0;
        let (id, protocol) =
            (identity.as_ref().map_or("", |who| &who.id.text), assignor.map_or("null", Assignor::name));
        write!(f, "Generation{{generationId={generation}, memberId='{id}', protocol='{protocol}'}}")
    }
}

/// The instance id, as Java prints an `Optional`.
fn optional_instance(client: &Client) -> String {
    client.settings().instance_id.as_ref().map_or("Optional.empty".to_owned(), |id| format!("Optional[{id}]"))
}

impl ClassicMember {
    pub fn new(client: &mut Client) -> Self {
        client.say(Message::Discovered, &[]);
        Self {
            is_quiet: false,
            stage: Stage::Unjoined,
            identity: None,
            generation: NO_GENERATION,
            assignor: None,
            rejoin: Some((String::new(), Cause::Joined)),
            must_prepare: true,
            attempt: Attempt::None,
            remembered: Claim::default(),
            metadata: Metadata { version: 1, counts: client.world.counts() },
            next_refresh: leader::next_refresh(client),
            assigned_by: None,
            next_heartbeat: NEVER,
            session_deadline: NEVER,
            reconnecting: None,
            failed_auto_commit: None,
            failure: None,
            leaving: None,
        }
    }

    pub fn standing(&self) -> Status {
        match self.stage {
            Stage::Unjoined => Status::PutOut,
            Stage::Stable => Status::Ready,
            Stage::Joining | Stage::Syncing => Status::Waiting,
        }
    }

    /// Tells whether it is through with joining.
    pub fn poll(&mut self, client: &mut Client) -> Result<bool, Error> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        if self.reconnecting.is_some_and(|until| client.now() < until) {
            return Ok(false);
        }
        self.reconnect(client);
        if matches!(self.attempt, Attempt::Pending) {
            self.read_replies(client);
        }
        self.report_auto_commit(client, "Asynchronous");
        self.watch_metadata(client);
        while self.rejoin.is_some() || !matches!(self.attempt, Attempt::None) {
            if !self.try_to_join(client)? {
                return Ok(false);
            }
        }
        self.is_quiet = true;
        if client.take_auto_commit() {
            self.auto_commit(client);
        }
        Ok(true)
    }

    fn request_join(&mut self, client: &mut Client, reason: &str) {
        self.request_join_because(client, Cause::Rejoined, reason, reason);
    }

    fn request_join_because(&mut self, client: &mut Client, cause: Cause, short: &str, full: &str) {
        client.say(Message::RequestJoin, &[&full]);
        (self.rejoin, self.is_quiet) = (Some((short.to_owned(), cause)), false);
        client.deadline(1);
    }

    fn reset(&mut self, client: &mut Client, reason: &str, forget_id: bool) {
        client.say(if forget_id { Message::ResettingMemberId } else { Message::ResettingGeneration }, &[&reason]);
        (self.stage, self.generation, self.assignor, self.must_prepare) = (Stage::Unjoined, NO_GENERATION, None, true);
        self.identity.take_if(|_| forget_id);
        self.request_join(client, reason);
    }

    fn reset_after(&mut self, client: &mut Client, error: Error, request: &str) {
        let reason = format!("encountered {} from {request} response", error.code());
        self.reset(client, &reason, error != Error::IllegalGeneration);
    }

    /// A static member only falls silent.
    fn leave(&mut self, client: &mut Client, reason: LeaveReason) {
        let sends = self.stage != Stage::Unjoined && client.settings().instance_id.is_none();
        if let Some(who) = self.identity.clone().filter(|_| sends) {
            client.say(Message::SendingLeave, &[&who.id, &reason.text()]);
            self.leaving = Some((who, Generation(self).to_string()));
        }
        self.reset(client, "consumer pro-actively leaving the group", true);
    }

    fn send_leave(&mut self, client: &mut Client, reason: LeaveReason) {
        if let Some((who, generation)) = self.leaving.take()
            && let Err(error) = client.coordinator.handle_leave(client.world, &who, reason)
        {
            client.world.reply(who.process, Reply::LeaveFailed(generation, error));
        }
    }

    pub fn close(&mut self, client: &mut Client) {
        if client.settings().auto_commit.is_some() {
            self.report_auto_commit(client, "Asynchronous");
            self.auto_commit(client);
            self.report_auto_commit(client, "Synchronous");
        }
        client.give_up_everything(self.stage == Stage::Stable);
        self.leave(client, LeaveReason::Closing);
    }

    /// A broker takes a connection's requests one at a time, so a leave waits for the answer to a join or a sync.
    pub fn finish_leaving(&mut self, client: &mut Client) -> bool {
        let done = !matches!(self.attempt, Attempt::Pending) || client.next_reply().is_some();
        if done {
            self.send_leave(client, LeaveReason::Closing);
        }
        done
    }
}
