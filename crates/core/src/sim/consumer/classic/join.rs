//! Joining: prepare, `JoinGroup`, `SyncGroup`, and take the assignment.

use std::mem;

use super::{Attempt, ClassicMember, Generation, Stage, optional_instance};
use crate::groups::{Assignor, TopicPartition};
use crate::sim::consumer::client::Client;
use crate::sim::output::{Cause, Message};
use crate::sim::partition::without;
use crate::sim::wire::{Claim, Claims, Error, JoinRequest, Joined, NO_GENERATION, Reply};

impl ClassicMember {
    /// Goes as far as it can without waiting, and tells whether it got anywhere.
    pub(super) fn try_to_join(&mut self, client: &mut Client) -> Result<bool, Error> {
        if mem::take(&mut self.must_prepare) {
            self.prepare(client);
        }
        match mem::replace(&mut self.attempt, Attempt::None) {
            Attempt::None => self.send_join(client),
            Attempt::Pending => self.attempt = Attempt::Pending,
            Attempt::Succeeded(partitions) if self.stage == Stage::Stable => self.complete(client, &partitions),
            Attempt::Succeeded(_) => {
                let reason = format!(
                    "rebalance failed since the generation/state was modified by heartbeat thread to {}/UNJOINED \
                     before the rebalance callback triggered",
                    Generation(self)
                );
                self.reset(client, &reason, true);
            }
            Attempt::Failed(error) => {
                let short = format!("rebalance failed due to {}", error.exception());
                let full = format!("rebalance failed due to '{}' ({})", error.text(), error.exception());
                self.request_join_because(client, Cause::Rejoined, &short, &full);
                if !matches!(error, Error::UnknownMemberId | Error::IllegalGeneration | Error::RebalanceInProgress) {
                    return Err(error);
                }
            }
        }
        Ok(!matches!(self.attempt, Attempt::Pending))
    }

    fn prepare(&mut self, client: &mut Client) {
        let was_out = self.generation == NO_GENERATION;
        if client.settings().auto_commit.is_some()
            && let Some(error) = self.auto_commit(client)
        {
            client.say(Message::AutoCommitBeforeJoinFailed, &[&error.text()]);
        }
        let owned = client.me.fetcher.partitions();
        if was_out && !owned.is_empty() {
            client.say(Message::GivingAway, &[]);
            client.lose(&owned);
        } else if !was_out && !client.settings().is_cooperative() {
            client.revoke(&owned);
        }
    }

    fn send_join(&mut self, client: &mut Client) {
        client.say(Message::Joining, &[]);
        (self.stage, self.attempt) = (Stage::Joining, Attempt::Pending);
        let (reason, cause) = self.rejoin.clone().unwrap_or((String::new(), Cause::Rejoined));
        let owned = Claim { partitions: client.me.fetcher.partitions().into(), generation: self.generation };
        let request = JoinRequest {
            process: client.me.process,
            app: client.me.app.clone(),
            id: self.identity.as_ref().map(|who| who.id.clone()),
            claims: Claims { owned, remembered: self.remembered.clone() },
            reason,
            cause,
        };
        client.coordinator.handle_join(client.world, request);
    }

    /// Replies are read by whichever thread next looks at the network.
    pub(super) fn read_replies(&mut self, client: &mut Client) {
        while let Some(reply) = client.next_reply() {
            match reply {
                Reply::MemberIdRequired(id) => {
                    self.request_join(client, &format!("need to re-join with the given member-id: {id}"));
                    (self.identity, self.attempt) = (Some(client.identity(id)), Attempt::None);
                }
                Reply::Join(Ok(joined)) => self.handle_joined(client, joined),
                Reply::Sync(Ok(partitions)) if self.stage == Stage::Syncing => {
                    client.say(Message::Synced, &[&Generation(self)]);
                    (self.stage, self.rejoin, self.attempt) = (Stage::Stable, None, Attempt::Succeeded(partitions));
                }
                Reply::Sync(Ok(_)) => self.attempt = Attempt::Failed(Error::IllegalGeneration),
                Reply::Join(Err(error)) => self.handle_refusal(client, error, "JoinGroup", "JOIN_GROUP"),
                Reply::Sync(Err(error)) => self.handle_refusal(client, error, "SyncGroup", "SYNC_GROUP"),
                Reply::LeaveFailed(sent, error) => client.say(Message::LeaveFailed, &[&sent, &error.text()]),
                Reply::Callback => {}
            }
        }
    }

    fn handle_joined(&mut self, client: &mut Client, Joined { id, generation, assignor, role }: Joined) {
        let me = client.identity(id);
        (self.stage, self.identity) = (Stage::Syncing, Some(me.clone()));
        (self.generation, self.assignor) = (generation, Some(assignor));
        self.restart_heartbeats(client);
        client.say(Message::Joined, &[&Generation(self)]);
        let assignments = self.play(client, role, assignor);
        client.coordinator.handle_sync(client.world, &me, generation, assignments);
    }

    fn handle_refusal(&mut self, client: &mut Client, error: Error, request: &str, api_key: &str) {
        self.attempt = Attempt::Failed(error);
        match error {
            Error::UnknownMemberId | Error::IllegalGeneration => {
                client.say(Message::MustRejoin, &[&request, &error.text(), &Generation(self)]);
                self.reset_after(client, error, api_key);
            }
            Error::RebalanceInProgress if self.stage == Stage::Joining => client.say(Message::JoinInterrupted, &[]),
            Error::RebalanceInProgress => {
                client.say(Message::MustRejoin, &[&request, &"The group began another rebalance.", &Generation(self)]);
            }
            Error::FencedInstanceId => {
                client.say(Message::RequestFenced, &[&request, &optional_instance(client), &Generation(self)]);
            }
            _ => client.say(Message::JoinFatal, &[&error.text()]),
        }
    }

    fn complete(&mut self, client: &mut Client, assigned: &[TopicPartition]) {
        self.must_prepare = true;
        let app = client.me.app.clone();
        // A static member that comes back without a topic is handed its old partitions of it.
        if assigned.iter().any(|partition| !app.topics.contains(&partition.topic)) {
            return self.request_join(client, "received assignment does not match the current subscription");
        }
        let owned = client.me.fetcher.partitions();
        let (added, revoked) = (without(assigned, &owned), without(&owned, assigned));
        if app.settings.is_cooperative() {
            let [all, old, new, gone] = [assigned, &owned, &added, &revoked].map(|list| client.world.list(list));
            client.say(Message::UpdatingAssignment, &[&all, &old, &new, &gone]);
            if !revoked.is_empty() {
                client.revoke(&revoked);
                let full =
                    format!("need to revoke partitions {gone} as indicated by the current assignment and re-join");
                self.request_join_because(client, Cause::SecondRound, "need to revoke partitions and re-join", &full);
            }
        }
        client.say(Message::NotifyingAssignor, &[&client.world.list(assigned)]);
        if self.assignor == Some(Assignor::Sticky) {
            self.remembered = Claim { partitions: assigned.into(), generation: self.generation };
        }
        if added.iter().any(|added| added.partition >= self.metadata.counts[added.topic as usize]) {
            self.refresh_metadata(client);
        }
        client.restart_auto_commit();
        client.assign(&added);
    }
}
