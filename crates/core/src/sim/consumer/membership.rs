//! What the poll loop needs of either protocol.

use super::classic::ClassicMember;
use super::client::Client;
use super::incremental::IncrementalMember;
use crate::sim::output::{Message, Thread};
use crate::sim::settings::Protocol;
use crate::sim::world::commas;
use crate::sim::{Error, Millis, Status};

#[derive(Clone)]
pub enum Membership {
    Classic(Box<ClassicMember>),
    Incremental(IncrementalMember),
}

/// The first two carry the exception's message.
#[derive(Clone, Copy)]
pub enum CommitError {
    /// `RebalanceInProgressException`
    Rebalancing(&'static str),
    /// `CommitFailedException`
    NotAMember(&'static str),
    Fatal(Error),
}

impl Membership {
    pub fn new(client: &mut Client) -> Self {
        let topics = commas(client.me.app.topics.iter().map(|&t| client.world.script.topics[t as usize].name.clone()));
        match client.settings().protocol {
            Protocol::Classic => {
                client.say(Message::Subscribed, &[&topics]);
                Self::Classic(Box::new(ClassicMember::new(client)))
            }
            Protocol::Consumer => {
                client.say(Message::AsyncSubscribed, &[&topics]);
                Self::Incremental(in_background(client, IncrementalMember::new))
            }
        }
    }

    /// Whether [`Membership::poll`] would find nothing to do.
    #[inline(always)]
    pub fn is_quiet(&self, client: &Client) -> bool {
        client.now() < client.me.next_auto_commit
            && match self {
                Self::Classic(member) => member.is_quiet,
                Self::Incremental(member) => member.is_quiet(client),
            }
    }

    /// The group's part of `poll()`. Tells whether new partitions may be given their positions now.
    pub fn poll(&mut self, client: &mut Client) -> Result<bool, Error> {
        match self {
            Self::Classic(member) => member.poll(client),
            Self::Incremental(member) => member.poll(client).map(|()| true),
        }
    }

    pub fn commit_sync(&mut self, client: &mut Client) -> Result<(), CommitError> {
        match self {
            Self::Classic(member) => member.commit_sync(client),
            Self::Incremental(member) => in_background(client, |client| member.commit_sync(client)),
        }
    }

    pub fn run_background(&mut self, client: &mut Client) {
        in_background(client, |client| match self {
            Self::Classic(member) => member.run_heartbeat_thread(client),
            Self::Incremental(member) => member.run_network_thread(client),
        });
    }

    /// `Ready` in a stable group, `PutOut`, or else `Waiting`.
    pub fn standing(&self) -> Status {
        match self {
            Self::Classic(member) => member.standing(),
            Self::Incremental(member) => member.standing(),
        }
    }

    pub fn next_deadline(&self, client: &Client) -> Millis {
        match self {
            Self::Classic(member) => member.next_deadline(client),
            Self::Incremental(member) => member.next_heartbeat,
        }
    }

    pub fn close(&mut self, client: &mut Client) {
        match self {
            Self::Classic(member) => member.close(client),
            Self::Incremental(member) => member.close(client),
        }
    }

    /// Tells whether the coordinator has now heard all that it is going to.
    pub fn finish_leaving(&mut self, client: &mut Client) -> bool {
        match self {
            Self::Classic(member) => member.finish_leaving(client),
            Self::Incremental(_) => true,
        }
    }
}

pub fn in_background<T>(client: &mut Client, work: impl FnOnce(&mut Client) -> T) -> T {
    let caller = std::mem::replace(&mut client.thread, Thread::Background);
    let result = work(client);
    client.thread = caller;
    result
}
