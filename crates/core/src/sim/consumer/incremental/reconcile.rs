//! Moving to a new assignment: commit, revoke, assign, acknowledge. Each callback waits for a poll of its own.

use std::rc::Rc;

use super::{IncrementalMember, State};
use crate::groups::TopicPartition;
use crate::sim::Millis;
use crate::sim::consumer::client::Client;
use crate::sim::consumer::membership::in_background;
use crate::sim::output::Message;
use crate::sim::partition::without;
use crate::sim::wire::Reply;

/// A callback does not wake `poll()`, so an idle application sees it only after its timeout, taken to be this.
const CALLBACK_DELAY: Millis = 100;

#[derive(Clone)]
pub struct Target {
    /// The client's own count of the assignments that it has heard of.
    pub number: u32,
    pub partitions: Rc<[TopicPartition]>,
}

#[derive(Clone)]
pub enum Callback {
    Revoke(Target),
    Assign(Target),
    Lose,
}

impl IncrementalMember {
    pub(super) fn has_reached_target(&self) -> bool {
        self.current.as_ref().map(|current| current.number) == self.target.as_ref().map(|target| target.number)
    }

    pub(super) fn aim_at(&mut self, client: &mut Client, partitions: Vec<TopicPartition>) {
        if self.target.as_ref().is_none_or(|target| *target.partitions != partitions) {
            let number = self.target.as_ref().map_or(0, |target| target.number + 1);
            self.target = Some(Target { number, partitions: partitions.into() });
        }
        if !self.has_reached_target() {
            self.enter(client, State::Reconciling);
        }
    }

    /// Only during a poll is it sure that what was returned has been handled, and so may be committed or revoked.
    pub(super) fn begin_reconciling(&mut self, client: &mut Client, in_poll: bool) {
        if self.state != State::Reconciling || self.callback.is_some() {
            return;
        }
        let Some(target) = self.target.clone() else { return };
        if self.current.as_ref().is_some_and(|current| current.partitions == target.partitions) {
            return self.acknowledge(client, target);
        }
        let owned = client.me.fetcher.partitions();
        let (added, revoked) = (without(&target.partitions, &owned), without(&owned, &target.partitions));
        let auto_commit = client.settings().auto_commit.is_some();
        if !in_poll && (auto_commit || !revoked.is_empty()) {
            return;
        }
        let [all, old, new, gone] = [&*target.partitions, &owned, &added, &revoked].map(|list| client.world.list(list));
        client.say(Message::Reconciling, &[&target.number, &self.me.id, &all, &old, &new, &gone]);
        client.me.fetcher.freeze(&revoked);
        if auto_commit {
            _ = self.commit(client);
        }
        if revoked.is_empty() {
            self.call_back(client, Callback::Assign(target), CALLBACK_DELAY);
        } else {
            client.say(Message::Revoking, &[&gone]);
            self.call_back(client, Callback::Revoke(target), CALLBACK_DELAY);
        }
    }

    fn call_back(&mut self, client: &mut Client, callback: Callback, delay: Millis) {
        self.callback = Some(callback);
        client.world.post(client.me.process, delay, Reply::Callback);
    }

    /// It is out of the group, which ends any reconciliation.
    pub(super) fn expect_loss(&mut self, client: &mut Client) {
        let owned = client.me.fetcher.partitions();
        client.me.fetcher.freeze(&owned);
        client.world.mail[client.me.process].clear();
        self.callback = None;
        if !owned.is_empty() {
            self.call_back(client, Callback::Lose, 0);
        }
    }

    pub(super) fn run_callback(&mut self, client: &mut Client) {
        if client.next_reply().is_none() {
            return;
        }
        match self.callback.take() {
            Some(Callback::Revoke(target)) => {
                client.revoke(&without(&client.me.fetcher.partitions(), &target.partitions));
                self.call_back(client, Callback::Assign(target), 1);
            }
            Some(Callback::Assign(target)) => {
                client.assign(&without(&target.partitions, &client.me.fetcher.partitions()));
                client.restart_auto_commit();
                in_background(client, |client| self.acknowledge(client, target));
            }
            Some(Callback::Lose) => client.lose(&client.me.fetcher.partitions()),
            None => {}
        }
    }

    fn acknowledge(&mut self, client: &mut Client, target: Target) {
        self.current = Some(target);
        self.enter(client, State::Acknowledging);
        self.heartbeat(client);
    }
}
