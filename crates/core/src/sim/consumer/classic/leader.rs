//! The leader's part: it assigns by the metadata that it has cached, and asks for a rebalance when that changes.

use super::{ClassicMember, Metadata};
use crate::groups::Assignor;
use crate::sim::Millis;
use crate::sim::consumer::client::Client;
use crate::sim::output::{Cause, Message};
use crate::sim::wire::{Assignments, Role};
use crate::sim::world::commas;

/// The client looks at its network about every 100 ms, so it has new metadata somewhat after the old has expired.
const REFRESH_DELAY: Millis = 80;

pub fn next_refresh(client: &mut Client) -> Millis {
    client.deadline(client.settings().metadata_max_age + REFRESH_DELAY)
}

impl ClassicMember {
    pub(super) fn refresh_metadata(&mut self, client: &mut Client) {
        self.metadata = Metadata { version: self.metadata.version + 1, counts: client.world.counts() };
        self.next_refresh = next_refresh(client);
    }

    pub(super) fn watch_metadata(&mut self, client: &mut Client) {
        let Some((topics, then)) = &self.assigned_by else { return };
        let grew = |&topic: &u32| then.counts[topic as usize] != self.metadata.counts[topic as usize];
        if self.rejoin.is_none() && topics.iter().any(grew) {
            let [then, now] = [then, &self.metadata].map(|metadata| {
                let topics = topics.iter().map(|&topic| {
                    let racks = vec!["NO_RACKS"; metadata.counts[topic as usize] as usize].join(", ");
                    format!("{}=[{racks}]", client.world.script.topics[topic as usize].name)
                });
                format!("(version{}: {{{}}})", metadata.version, commas(topics))
            });
            let full = format!("cached metadata has changed from {then} at the beginning of the rebalance to {now}");
            self.request_join_because(client, Cause::TopicGrew, "cached metadata has changed", &full);
        }
    }

    /// What it sends with its `SyncGroup`.
    pub(super) fn play(&mut self, client: &mut Client, role: Role, assignor: Assignor) -> Assignments {
        let (topics, members) = match role {
            Role::Follower => {
                self.assigned_by = None;
                return Vec::new();
            }
            Role::Leader { topics, members } => (topics, members),
        };
        if topics != client.me.app.topics {
            self.refresh_metadata(client);
        }
        self.assigned_by = Some((topics, self.metadata.clone()));
        let Some(members) = members else {
            client.say(Message::SkippedAssignment, &[&self.generation]);
            return Vec::new();
        };
        let subscribers = members.iter().map(|(who, claims)| {
            let claim = if assignor == Assignor::Sticky { &claims.remembered } else { &claims.owned };
            who.subscriber(&claim.partitions, claim.generation)
        });
        let shares = assignor.assign(&client.world.shapes(&self.metadata.counts), &subscribers.collect::<Vec<_>>());
        let assignments: Assignments = members.into_iter().map(|(who, _)| who.id).zip(shares).collect();
        let shown =
            assignments.iter().map(|(id, share)| format!("{id}=Assignment(partitions={})", client.world.list(share)));
        client.say(Message::FinishedAssignment, &[&self.generation, &commas(shown)]);
        assignments
    }
}
