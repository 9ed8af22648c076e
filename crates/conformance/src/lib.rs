//! Reads what real Kafka and its clients were recorded doing, so that tests can hold the core to it.
//!
//! Start from [`placements`], [`serializations`], [`assignments`] and [`recording`]. They need only the committed
//! files; this package's binary rewrites them.

mod assignors;
mod group;
mod keys;
mod scenarios;
mod serializers;
mod settings;
mod table;

use std::path::{Path, PathBuf};

pub use assignors::{Answer, Assigned, Variation, assignments};
pub use group::{Group, Member, Partition};
pub use keys::{Hashed, LIBRARIES, Placed, murmur2_hashes, partitioners, placements};
pub use scenarios::{Entry, TAKES, recording, scenario, scenario_names};
pub use serializers::{Serialized, serializations};
pub use settings::{Verdict, defaults, verdicts};

/// Where a recording such as `keys/java.tsv` is kept.
pub fn recording_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("recordings").join(name)
}
