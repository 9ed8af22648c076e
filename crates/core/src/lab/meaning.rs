use crate::sim::Message;

/// What a log line tells its reader. Many messages tell the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning(/** A place in [`Meaning::NAMES`]. */ pub usize);

impl Meaning {
    pub const NAMES: [&str; 21] = [
        "starting",
        "joining",
        "joined",
        "assigning",
        "assigned",
        "revoked",
        "lost",
        "position",
        "reset",
        "poll-timeout",
        "leaving",
        "expired",
        "put-out",
        "commit-failed",
        "fenced",
        "refused",
        "rebalancing",
        "returned",
        "converted",
        "retrying",
        "progress",
    ];

    pub fn of(message: Message) -> Self {
        use Message::*;
        Self(match message {
            Subscribed | AsyncSubscribed | Discovered | AsyncDiscovered => 0,
            RequestJoin | Joining | DynamicArrives | PendingJoins | StaticArrives | MemberJoins | StaticJoins
            | ClassicArrives | JoinInterrupted => 1,
            Joined | Synced | Stabilized => 2,
            FinishedAssignment | AssignmentReceived | TargetComputed | UpdatingAssignment | NotifyingAssignor
            | Reconciling => 3,
            Assigned => 4,
            Revoked | Revoking => 5,
            Lost | GivingAway => 6,
            SettingOffset => 7,
            NoCommittedOffset | AsyncNoCommittedOffset | ResettingOffset | OutOfRange => 8,
            PollTimeout | AsyncPollTimeout | PollExceeded => 9,
            SendingLeave | MemberLeft | LeftConsumerGroup | TemporarilyLeft | ClassicLeft | LeftGroup | NowEmpty => 10,
            MemberFailed | PendingExpired | RemovedAbsent | FencedFromGroup | NobodyRejoined | CoordinatorSilent => 11,
            ResettingGeneration | ResettingMemberId | HeartbeatFailed | MustRejoin | MemberUnknown | EpochFenced
            | EpochDropped | LeaveFailed => 12,
            CommitNotInGroup
            | CommitFailedOn
            | CommitFailedWith
            | AutoCommitFailed
            | AutoCommitBeforeJoinFailed
            | AsyncCommitFailed
            | AsyncAutoCommitFailed
            | CommitStale => 13,
            HeartbeatFenced | RequestFenced | CommitFenced | FencedBy | InstanceFenced | InstanceOwned
            | InstanceUnreleased => 14,
            JoinFatal | HeartbeatRefused | Fatal => 15,
            Preparing | EpochBumped => 16,
            StaticReplaces | StaticNoRebalance | StaticRejoins | SkippedAssignment => 17,
            Converted => 18,
            Retrying => 19,
            Transition => 20,
        })
    }
}
