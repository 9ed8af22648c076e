use super::{ClassicMember, Generation, Stage, optional_instance};
use crate::sim::consumer::client::Client;
use crate::sim::consumer::membership::CommitError;
use crate::sim::output::Message;
use crate::sim::wire::Error;

const NOT_IN_GROUP: &str = "Offset commit cannot be completed since the consumer is not part of an active group for \
    auto partition assignment; it is likely that the consumer was kicked out of the group.";
const JOINING: &str = "Offset commit cannot be completed since the consumer is undergoing a rebalance for auto \
    partition assignment. You can try completing the rebalance by calling poll() and then retry the operation.";
const GROUP_REBALANCING: &str = "Offset commit cannot be completed since the consumer group is executing a rebalance \
    at the moment. You can try completing the rebalance by calling poll() and then retry commit again";
/// It blames the poll interval whatever the cause.
const REFUSED: &str = "Commit cannot be completed since the group has already rebalanced and assigned the partitions \
    to another member. This means that the time between subsequent calls to poll() was longer than the configured \
    max.poll.interval.ms, which typically implies that the poll loop is spending too much time message processing. \
    You can address this either by increasing max.poll.interval.ms or by reducing the maximum size of batches \
    returned in poll() with max.poll.records.";

impl CommitError {
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::Rebalancing(text) | Self::NotAMember(text) => text,
            Self::Fatal(error) => error.text(),
        }
    }
}

impl ClassicMember {
    /// Even a commit that the client itself refuses has it look at the network.
    pub fn commit_sync(&mut self, client: &mut Client) -> Result<(), CommitError> {
        self.commit(client).inspect_err(|_| self.read_replies(client))
    }

    fn commit(&mut self, client: &mut Client) -> Result<(), CommitError> {
        if !client.has_positions() {
            return Ok(());
        }
        self.reconnect(client);
        let Some(me) = self.identity.as_ref().filter(|_| self.stage == Stage::Stable) else {
            client.say(Message::CommitNotInGroup, &[]);
            let out = self.stage == Stage::Unjoined;
            return Err(if out { CommitError::NotAMember(NOT_IN_GROUP) } else { CommitError::Rebalancing(JOINING) });
        };
        client.commit(me, self.generation).map_err(|error| self.handle_refused_commit(client, error))
    }

    fn handle_refused_commit(&mut self, client: &mut Client, error: Error) -> CommitError {
        let first = client.me.fetcher.placed().next().map(|cursor| (cursor.partition, cursor.position));
        if let Some((partition, offset)) = first {
            client.say(Message::CommitFailedOn, &[&client.world.name(partition), &offset, &error.text()]);
        }
        match error {
            Error::FencedInstanceId => {
                client.say(Message::CommitFenced, &[&Generation(self), &optional_instance(client)]);
                CommitError::Fatal(error)
            }
            Error::RebalanceInProgress => {
                self.request_join(client, "offset commit failed since group is already rebalancing");
                CommitError::Rebalancing(GROUP_REBALANCING)
            }
            _ => {
                client.say(Message::CommitFailedWith, &[&Generation(self), &error.text()]);
                self.reset_after(client, error, "OFFSET_COMMIT");
                CommitError::NotAMember(REFUSED)
            }
        }
    }

    pub(super) fn auto_commit(&mut self, client: &mut Client) -> Option<CommitError> {
        let error = self.commit(client).err()?;
        (self.failed_auto_commit, self.is_quiet) = (Some((client.offsets_text(), error)), false);
        Some(error)
    }

    /// `kind` is the line's first word.
    pub(super) fn report_auto_commit(&mut self, client: &mut Client, kind: &str) {
        if let Some((offsets, error)) = self.failed_auto_commit.take() {
            client.say(Message::AutoCommitFailed, &[&kind, &offsets, &error.text()]);
        }
    }
}
