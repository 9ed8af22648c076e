//! Who in a consumer group reads what.

mod assignor;
mod group;
mod range;
mod stream;

pub use assignor::{Assignor, RemoteAssignor, Subscriber, TopicPartition, TopicShape};
pub use group::Group;
pub use range::range_assignment;
pub(crate) use stream::write_order_id;
pub use stream::{OrderStream, order_id};
