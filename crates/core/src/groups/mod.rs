//! Who in a consumer group reads what.

mod assignor;
mod range;

pub use assignor::{Assignor, RemoteAssignor, Subscriber, TopicPartition, TopicShape};
pub use range::range_assignment;
