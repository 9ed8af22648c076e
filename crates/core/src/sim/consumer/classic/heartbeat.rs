//! The heartbeat thread, which also judges the time between polls.

use super::{ClassicMember, Generation, Stage, optional_instance};
use crate::sim::consumer::client::Client;
use crate::sim::output::{Message, Thread};
use crate::sim::wire::{Error, LeaveReason};
use crate::sim::{Millis, NEVER};

/// What it takes to connect to the coordinator again. The application may get another batch meanwhile.
const RECONNECTION: Millis = 200;

impl ClassicMember {
    fn is_heartbeating(&self) -> bool {
        matches!(self.stage, Stage::Syncing | Stage::Stable)
    }

    pub(super) fn restart_heartbeats(&mut self, client: &mut Client) {
        self.next_heartbeat = client.deadline(client.settings().heartbeat_interval);
        self.session_deadline = client.world.after(client.settings().session_timeout);
        client.me.last_poll = client.now();
        client.deadline(client.settings().max_poll_interval);
    }

    pub(super) fn reconnect(&mut self, client: &mut Client) {
        if self.reconnecting.take().is_some() {
            client.say(Message::Discovered, &[]);
        }
    }

    pub fn next_deadline(&self, client: &Client) -> Millis {
        let thread = if self.is_heartbeating() { self.next_heartbeat.min(client.poll_deadline()) } else { NEVER };
        thread.min(self.next_refresh)
    }

    pub fn run_heartbeat_thread(&mut self, client: &mut Client) {
        self.is_quiet = false;
        let now = client.now();
        if self.next_refresh <= now {
            self.refresh_metadata(client);
        }
        if self.is_heartbeating() && !client.me.polling {
            self.read_replies(client);
        }
        if !self.is_heartbeating() {
            return;
        }
        if self.session_deadline < now {
            client.say(Message::CoordinatorSilent, &[]);
            self.reconnecting = Some(client.deadline(RECONNECTION));
            self.next_heartbeat = client.world.after(RECONNECTION + 1);
            self.session_deadline = self.next_heartbeat + client.settings().session_timeout;
        } else if client.poll_deadline() <= now {
            client.say(Message::PollTimeout, &[]);
            self.leave(client, LeaveReason::PollTimeout);
            self.send_leave(client, LeaveReason::PollTimeout);
        } else if self.next_heartbeat <= now {
            self.reconnect(client);
            if client.me.polling {
                client.thread = Thread::Main;
            }
            self.heartbeat(client);
        }
    }

    fn heartbeat(&mut self, client: &mut Client) {
        self.next_heartbeat = client.world.after(client.settings().heartbeat_interval);
        self.session_deadline = client.world.after(client.settings().session_timeout);
        let Some(me) = &self.identity else { return };
        match client.coordinator.handle_classic_heartbeat(client.world, me, self.generation) {
            Err(Error::RebalanceInProgress) if self.stage == Stage::Stable => {
                self.request_join(client, "group is already rebalancing");
            }
            Ok(()) | Err(Error::RebalanceInProgress) => {}
            Err(error) => {
                let instance = optional_instance(client);
                client.say(Message::HeartbeatFailed, &[&Generation(self), &instance, &error.code()]);
                self.reset_after(client, error, "HEARTBEAT");
                if error == Error::FencedInstanceId {
                    client.say(Message::HeartbeatFenced, &[&instance]);
                    self.failure = Some(error);
                }
            }
        }
    }
}
