//! The catalogue of log messages, as Kafka 4.4 prints them. `{}` stands for a value.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Info,
    Warn,
    Error,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "INFO",
            Self::Warn => "WARN",
            Self::Error => "ERROR",
        }
    }
}

macro_rules! catalogue {
    ($($logger:literal { $($name:ident $level:ident $text:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Message { $($($name,)*)* }

        const ENTRIES: &[(Message, &str, Level, &str)] = &[$($((Message::$name, $logger, Level::$level, $text),)*)*];
    };
}

impl Message {
    pub fn all() -> impl Iterator<Item = Self> {
        ENTRIES.iter().map(|entry| entry.0)
    }

    /// The simple name of the class that logs it.
    pub fn logger(self) -> &'static str {
        ENTRIES[self as usize].1
    }

    pub fn level(self) -> Level {
        ENTRIES[self as usize].2
    }

    pub fn template(self) -> &'static str {
        ENTRIES[self as usize].3
    }
}

catalogue! {
    "ClassicKafkaConsumer" {
        Subscribed Info "Subscribed to topic(s): {}",
    }
    "ConsumerCoordinator" {
        Discovered Info "Discovered group coordinator localhost:9092 (id: +1 rack: null isFenced: false)",
        CoordinatorSilent Info "Group coordinator localhost:9092 (id: +1 rack: null isFenced: false) is unavailable or \
            invalid due to cause: session timed out without receiving a heartbeat response. isDisconnected: false. \
            Rediscovery will be attempted.",
        RequestJoin Info "Request joining group due to: {}",
        Joining Info "(Re-)joining group",
        Joined Info "Successfully joined group with generation {}",
        FinishedAssignment Info "Finished assignment for group at generation {}: {{}}",
        SkippedAssignment Info "Skipped assignment for returning static leader at generation {}. The static leader \
            will continue with its existing assignment.",
        Synced Info "Successfully synced group in generation {}",
        UpdatingAssignment Info "Updating assignment with\n\
            \tAssigned partitions:                       {}\n\
            \tCurrent owned partitions:                  {}\n\
            \tAdded partitions (assigned - owned):       {}\n\
            \tRevoked partitions (owned - assigned):     {}\n",
        NotifyingAssignor Info "Notifying assignor about the new Assignment(partitions={})",
        NoCommittedOffset Info "Found no committed offset for partition {}",
        PollTimeout Warn "consumer poll timeout has expired. This means the time between subsequent calls to poll() \
            was longer than the configured max.poll.interval.ms, which typically implies that the poll loop is \
            spending too much time processing messages. You can address this either by increasing \
            max.poll.interval.ms or by reducing the maximum size of batches returned in poll() with max.poll.records.",
        SendingLeave Info "Member {} sending LeaveGroup request to coordinator localhost:9092 (id: +1 rack: null \
            isFenced: false) due to {}",
        LeaveFailed Error "LeaveGroup request with {} failed with error: {}",
        ResettingGeneration Info "Resetting generation due to: {}",
        ResettingMemberId Info "Resetting generation and member id due to: {}",
        GivingAway Info "Giving away all assigned partitions as lost since generation/memberID has been reset,\
            indicating that consumer is in old state or no longer part of the group",
        HeartbeatFailed Info "Attempt to heartbeat with {} and group instance id {} failed due to {}, resetting \
            generation",
        HeartbeatFenced Error "Caught fenced group.instance.id {} error in heartbeat thread",
        MustRejoin Info "{} failed: {} Need to re-join the group. Sent generation was {}",
        JoinInterrupted Info "JoinGroup failed due to non-fatal error: REBALANCE_IN_PROGRESS, which could indicate a \
            replication timeout on the broker. Will retry.",
        JoinFatal Error "JoinGroup failed due to fatal error: {}",
        RequestFenced Error "{} failed: The group instance id {} has been fenced by another instance. Sent generation \
            was {}",
        CommitNotInGroup Info "Failing OffsetCommit request since the consumer is not part of an active group",
        CommitFailedOn Error "Offset commit failed on partition {} at offset {}: {}",
        CommitFailedWith Info "OffsetCommit failed with {}: {}",
        CommitFenced Info "OffsetCommit failed with {} due to group instance id {} fenced",
        AutoCommitFailed Warn "{} auto-commit of offsets {{}} failed: {}",
        AutoCommitBeforeJoinFailed Error "Asynchronous auto-commit of offsets failed: {}. Will continue to join group.",
    }
    "ConsumerRebalanceListenerInvoker" {
        Assigned Info "Adding newly assigned partitions: {}",
        Revoked Info "Revoke previously assigned partitions {}",
        Lost Info "Lost previously assigned partitions {}",
    }
    "ConsumerUtils" {
        SettingOffset Info "Setting offset for partition {} to the committed offset {}",
    }
    "SubscriptionState" {
        ResettingOffset Info "Resetting offset for partition {} to position {}.",
    }
    "FetchCollector" {
        OutOfRange Info "Fetch position {} is out of range for partition {}, {}",
    }
    "AsyncKafkaConsumer" {
        AsyncSubscribed Info "Subscribed to topic(s): {}",
        LeftGroup Info "Completed leaving the group",
    }
    "CoordinatorRequestManager" {
        AsyncDiscovered Info "Discovered group coordinator Coordinator(key='{}', nodeId=1, host='localhost', \
            port=9092, errorCode=0, errorMessage='')",
    }
    "ConsumerMembershipManager" {
        Transition Info "Member {} with epoch {} transitioned from {} to {}.",
        Fatal Error "Member {} with epoch {} transitioned to fatal state",
        Reconciling Info "Reconciling assignment with local epoch {}\n\
            \tMember:                                    {}\n\
            \tAssigned partitions:                       {}\n\
            \tCurrent owned partitions:                  {}\n\
            \tAdded partitions (assigned - owned):       {}\n\
            \tRevoked partitions (owned - assigned):     {}\n",
        Revoking Info "Revoking previously assigned partitions {}",
    }
    "ConsumerHeartbeatRequestManager" {
        AsyncPollTimeout Warn "Consumer poll timeout has expired. This means the time between subsequent calls to \
            poll() was longer than the configured max.poll.interval.ms, which typically implies that the poll loop is \
            spending too much time processing messages. You can address this either by increasing \
            max.poll.interval.ms or by reducing the maximum size of batches returned in poll() with max.poll.records.",
        PollExceeded Warn "Time between subsequent calls to poll() was longer than the configured \
            max.poll.interval.ms, exceeded approximately by {} ms. Member {} will rejoin the group now.",
        MemberUnknown Info "ConsumerGroupHeartbeatRequest failed because member {} is unknown. in {}ms: {}",
        EpochFenced Info "ConsumerGroupHeartbeatRequest failed for member {} because epoch {} is fenced. in {}ms: {}",
        InstanceUnreleased Error "ConsumerGroupHeartbeatRequest failed due to unreleased instance id {}: {}",
        HeartbeatRefused Error "ConsumerGroupHeartbeatRequest failed due to {}: {}",
    }
    "CommitRequestManager" {
        EpochDropped Info "Member {} won't include epoch in following offset commit/fetch requests because it has \
            left the group.",
        AsyncNoCommittedOffset Info "Found no committed offset for partition {}",
        AsyncCommitFailed Error "OffsetCommit failed with {}",
        AsyncAutoCommitFailed Warn "Auto-commit of offsets {{}} failed: \
            org.apache.kafka.clients.consumer.CommitFailedException: OffsetCommit failed with unknown member ID. The \
            coordinator is not aware of this member.",
        CommitStale Error "OffsetCommit failed for member {} with stale member epoch error. Last epoch sent: {}",
    }
    "Sender" {
        Retrying Warn "Got error produce response with correlation id {} on topic-partition {}, retrying ({} attempts \
            left). Error: NETWORK_EXCEPTION. Error Message: Disconnected from node 1",
    }
    "GroupMetadataManager" {
        DynamicArrives Info "Dynamic member with unknown member id joins group {} in {} state. Created a new member \
            id {} and requesting the member to rejoin with this id.",
        PendingJoins Info "Pending dynamic member with id {} joins group {} in {} state. Adding to the group now.",
        StaticArrives Info "Static member with groupInstanceId={} and unknown member id joins group {} in {} state. \
            Created a new member id {} for this member and added to the group.",
        StaticReplaces Info "Static member with groupInstanceId={} and unknown member id joins group {} in {} state. \
            Replacing previously mapped member {} with this groupInstanceId.",
        StaticNoRebalance Info "Static member which joins during Stable stage and doesn't affect the selected \
            protocol will not trigger a rebalance.",
        Preparing Info "Preparing to rebalance group {} in state PreparingRebalance with old generation {} \
            (reason: {}).",
        Stabilized Info "Stabilized group {} generation {} with {} members.",
        AssignmentReceived Info "Assignment received from leader {} for group {} for generation {}. The group has {} \
            members, {} of which are static.",
        NowEmpty Info "Group {} with generation {} is now empty.",
        MemberLeft Info "[Group {}] Member {} has left group through explicit `LeaveGroup` request; client reason: {}",
        MemberFailed Info "Member {} in group {} has failed, removing it from the group.",
        PendingExpired Info "Pending member {} in group {} has been removed after session timeout expiration.",
        RemovedAbsent Info "Group {} removed dynamic members who haven't joined: [{}]",
        NobodyRejoined Error "Group {} could not complete rebalance because no members rejoined.",
        MemberJoins Info "[GroupId {}] Member {} joins the consumer group using the {} protocol.",
        StaticJoins Info "[GroupId {}] Static member {} with instance id {} joins the consumer group using the {} \
            protocol.",
        StaticRejoins Info "[GroupId {}] Static member with instance id {} re-joins the consumer group using the {} \
            protocol. Created a new member {} to replace the existing member {}.",
        InstanceOwned Info "[GroupId {}] Static member {} with instance id {} cannot join the group because the \
            instance id is owned by member {}.",
        InstanceFenced Info "[GroupId {}] Static member {} with instance id {} is fenced by existing member {}.",
        EpochBumped Info "[GroupId {}] Bumped group epoch to {} with metadata hash {}.",
        TargetComputed Info "[GroupId {}] Computed a new target assignment for epoch {} with '{}' assignor in 0ms.",
        LeftConsumerGroup Info "[GroupId {}] Member {} left the consumer group.",
        TemporarilyLeft Info "[GroupId {}] Static member {} with instance id {} temporarily left the consumer group.",
        FencedFromGroup Info "[GroupId {}] Member {} fenced from the group because {}.",
        ClassicArrives Info "[GroupId {}] Dynamic member with unknown member id joins the consumer group. Created a \
            new member id {} and requesting the member to rejoin with this id.",
        ClassicLeft Info "[GroupId {}] Dynamic member {} has left group through explicit `LeaveGroup` request; client \
            reason: {}",
        Converted Info "[GroupId {}] Converted the {} group to a {} group.",
    }
    "ClassicGroup" {
        FencedBy Info "Request memberId={} for static member with groupInstanceId={} is fenced by existing \
            memberId={} during operation {}",
    }
}
