//! What members and coordinators say to each other.

use std::fmt;
use std::rc::Rc;

use super::ProcessId;
use super::output::Cause;
use super::script::App;
use crate::groups::{Assignor, Subscriber, TopicPartition};

/// The generation, or the epoch, of one who is not in the group.
pub const NO_GENERATION: i32 = -1;
/// The epoch with which a static member leaves and keeps its place.
pub const STATIC_LEAVE_EPOCH: i32 = -2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemberId {
    /// Cheaper to compare than the text.
    pub number: u32,
    pub text: Rc<str>,
}

impl fmt::Display for MemberId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A member as a coordinator knows it. The app stands for all that its requests say of its settings.
#[derive(Clone, Debug)]
pub struct Identity {
    pub id: MemberId,
    pub process: ProcessId,
    pub app: Rc<App>,
}

impl Identity {
    pub fn instance_id(&self) -> Option<&str> {
        self.app.settings.instance_id.as_deref()
    }

    pub fn subscriber<'a>(&'a self, owned: &'a [TopicPartition], generation: i32) -> Subscriber<'a> {
        let (member_id, instance_id, topics) = (&*self.id.text, self.instance_id(), self.app.topics.as_slice());
        Subscriber { member_id, instance_id, topics, owned, generation }
    }
}

/// Partitions that a classic member was given, and in which generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub partitions: Rc<[TopicPartition]>,
    pub generation: i32,
}

impl Default for Claim {
    fn default() -> Self {
        Self { partitions: Rc::new([]), generation: NO_GENERATION }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claims {
    pub owned: Claim,
    /// `StickyAssignor` is eager, so it has to remember what the member has just revoked.
    pub remembered: Claim,
}

pub struct JoinRequest {
    pub process: ProcessId,
    pub app: Rc<App>,
    pub id: Option<MemberId>,
    pub claims: Claims,
    pub reason: String,
    /// The same as `reason`, should this request start a rebalance in a group that knows the member.
    pub cause: Cause,
}

impl JoinRequest {
    pub fn identity(&self, id: MemberId) -> Identity {
        Identity { id, process: self.process, app: self.app.clone() }
    }

    /// As the broker quotes it after its own reason.
    pub fn client_reason(&self) -> String {
        format!("; client reason: {}", if self.reason.is_empty() { "not provided" } else { &self.reason })
    }
}

#[derive(Clone, Debug)]
pub struct Joined {
    pub id: MemberId,
    pub generation: i32,
    pub assignor: Assignor,
    pub role: Role,
}

#[derive(Clone, Debug)]
pub enum Role {
    Follower,
    Leader {
        /// Those that anyone subscribes to.
        topics: Vec<u32>,
        /// `None` for a static leader that is back in time, and has nothing to assign.
        members: Option<Vec<(Identity, Claims)>>,
    },
}

/// What the leader gives to whom.
pub type Assignments = Vec<(MemberId, Vec<TopicPartition>)>;

#[derive(Clone, Debug)]
pub enum Reply {
    MemberIdRequired(MemberId),
    Join(Result<Joined, Error>),
    Sync(Result<Vec<TopicPartition>, Error>),
    /// With the generation that the request was sent in.
    LeaveFailed(String, Error),
    /// From the consumer's own background thread: a callback waits for the application.
    Callback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveReason {
    Closing,
    PollTimeout,
}

impl LeaveReason {
    pub fn text(self) -> &'static str {
        match self {
            Self::Closing => "the consumer is being closed",
            Self::PollTimeout => "consumer poll timeout has expired.",
        }
    }
}

/// A heartbeat of the `consumer` protocol.
pub struct Heartbeat<'a> {
    pub from: &'a Identity,
    /// 0 to join.
    pub epoch: i32,
    /// Sent only when it has changed.
    pub owned: Option<&'a [TopicPartition]>,
}

/// Kafka's error codes, and two that its client raises by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    UnknownMemberId,
    IllegalGeneration,
    RebalanceInProgress,
    FencedInstanceId,
    InconsistentGroupProtocol,
    InvalidSessionTimeout,
    FencedMemberEpoch,
    StaleMemberEpoch,
    UnreleasedInstanceId,
    UnsupportedAssignor,
    GroupIdNotFound,
    NoOffsetForPartition,
    OffsetOutOfRange,
}

impl Error {
    /// The class that Java throws.
    pub fn exception(self) -> String {
        format!("{self:?}Exception")
    }

    /// Such as `UNKNOWN_MEMBER_ID`.
    pub(super) fn code(self) -> String {
        let mut code = String::new();
        for letter in format!("{self:?}").chars() {
            if letter.is_ascii_uppercase() && !code.is_empty() {
                code.push('_');
            }
            code.push(letter.to_ascii_uppercase());
        }
        code
    }

    /// The standard text of those that the classic client quotes.
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::UnknownMemberId => "The coordinator is not aware of this member.",
            Self::IllegalGeneration => "Specified group generation id is not valid.",
            Self::RebalanceInProgress => "The group is rebalancing, so a rejoin is needed.",
            Self::FencedInstanceId => {
                "The broker rejected this static consumer since another consumer with the same group.instance.id has \
                 registered with a different member.id."
            }
            Self::InconsistentGroupProtocol => {
                "The group member's supported protocols are incompatible with those of existing members or first \
                 group member tried to join with empty protocol type or empty protocol list."
            }
            Self::InvalidSessionTimeout => {
                "The session timeout is not within the range allowed by the broker (as configured by \
                 group.min.session.timeout.ms and group.max.session.timeout.ms)."
            }
            _ => "",
        }
    }
}

/// An error of the `consumer` protocol, whose broker explains itself.
pub struct Refusal {
    pub error: Error,
    pub text: String,
}
