//! Why a scenario cannot be run.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    UnknownVersion(u32),
    /// Kafka would refuse this too, in these words.
    Refused(String),
    /// A setting or a value that the simulator would have to ignore.
    NotModelled(String),
    /// A line of settings without `=`.
    NotASetting(String),
    /// Not a value that this knob can take.
    BadValue(String),
    /// No topic, group or member has this name at that point of the run.
    UnknownName(String),
    RepeatedName(String),
    OutOfRange(Limit),
}

/// The simulator's own bounds, not Kafka's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    DurationMs,
    Topics,
    /// Of all topics together, after growth.
    Partitions,
    Producers,
    Groups,
    /// Of all groups together.
    Members,
    Actions,
    /// Starts of a consumer, the first ones included.
    Starts,
    /// Starts times the members and partitions that each may disturb.
    RebalanceWork,
    Rate,
    /// Records produced, each counted once for every group.
    Records,
    /// Heartbeats, auto-commits and metadata refreshes.
    Ticks,
    Events,
    OpenEntities,
    RecordBytes,
    Keys,
    NameLength,
    Percent,
    HandlerMs,
    /// Past `request.timeout.ms` the producer would reset the connection itself.
    OutageMs,
}

impl Limit {
    /// The least and the most.
    pub const fn range(self) -> (u64, u64) {
        match self {
            Self::DurationMs | Self::HandlerMs => (1, 86_400_000),
            Self::Topics => (1, 16),
            Self::Partitions | Self::OpenEntities => (1, 10_000),
            Self::Producers => (0, 8),
            Self::Groups => (1, 8),
            Self::Members | Self::Actions => (0, 2_000),
            Self::Starts => (0, 10_000),
            Self::RebalanceWork => (0, 5_000_000),
            Self::Rate => (0, 1_000_000),
            Self::Records => (0, 50_000_000),
            Self::Ticks => (0, 20_000_000),
            Self::Events => (1, 8),
            Self::RecordBytes => (1, 1_000_000),
            Self::Keys => (1, 1_000),
            Self::NameLength => (1, 249),
            Self::Percent => (0, 100),
            Self::OutageMs => (1, 30_000),
        }
    }

    pub(super) fn check(self, value: impl TryInto<u64>) -> Result<(), Problem> {
        let (least, most) = self.range();
        let within = value.try_into().is_ok_and(|value| (least..=most).contains(&value));
        if within { Ok(()) } else { Err(Problem::OutOfRange(self)) }
    }
}

/// For authors of scenarios; learners get the interface's own wording.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownVersion(version) => write!(f, "scenario version {version} is not known"),
            Self::Refused(reason) => write!(f, "Kafka refuses this: {reason}"),
            Self::NotModelled(setting) => write!(f, "`{setting}` is not modelled; docs/scenarios.md lists what is"),
            Self::NotASetting(line) => write!(f, "`{line}` is not of the form name=value"),
            Self::BadValue(value) => write!(f, "`{value}` is not a value that this knob can take"),
            Self::UnknownName(name) => write!(f, "nothing is named `{name}` at that point"),
            Self::RepeatedName(name) => write!(f, "two things are named `{name}`"),
            Self::OutOfRange(limit) => write!(f, "{limit:?} must be from {} to {}", limit.range().0, limit.range().1),
        }
    }
}

impl std::error::Error for Problem {}
