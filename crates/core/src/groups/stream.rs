use super::Group;
use crate::keys::{PartitionCount, Topic};

const ARRIVALS_PER_STEP: usize = 2;
const FIRST_ORDER: u32 = 4711;

/// A topic of order numbers and the groups that read it, advanced one step at a time.
///
/// It shows ownership and lag only: rebalances take no time, and each record is committed as it is handled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderStream {
    pub topic: Topic<u32>,
    pub groups: Vec<Group>,
    next_order: u32,
}

/// The key of the record for an order number.
pub fn order_id(number: u32) -> String {
    let mut id = String::new();
    write_order_id(number, &mut id);
    id
}

pub(crate) fn write_order_id(number: u32, text: &mut String) {
    text.push_str("A-");
    text.push_str(itoa::Buffer::new().format(number));
}

impl OrderStream {
    pub fn new(count: PartitionCount, members: usize) -> Self {
        Self { topic: Topic::new(count), groups: vec![Group::new(members)], next_order: FIRST_ORDER }
    }

    /// Every member handles one record, then new orders arrive.
    pub fn step(&mut self) {
        for group in &mut self.groups {
            group.handle_one_each(&self.topic);
        }
        for _ in 0..ARRIVALS_PER_STEP {
            self.topic.send(&order_id(self.next_order), self.next_order);
            self.next_order += 1;
        }
    }
}
