//! The broker's uniform assignor when all members read the same topics: keep a quota, then fill one member at a time.

use std::iter::repeat_n;

use super::hash_order;
use super::roster::{Owners, Roster, sorted};

pub fn assign(roster: &Roster, target: &Owners) -> Owners {
    let total = roster.partition_count();
    let members = roster.members.len();
    let share = total / members;
    let mut extras = total % members;

    let mut owners = target.clone();
    let mut free: Vec<usize> = (0..total).filter(|&partition| target[partition].is_none()).collect();
    let mut vacancies = Vec::new();
    for (member, owned) in roster.by_member(target, 0..total).into_iter().enumerate() {
        // An extra goes to a member that has one already, or else to the last members.
        let gets_extra = extras > 0 && (owned.len() > share || members - member <= extras);
        extras -= usize::from(gets_extra);
        let quota = share + usize::from(gets_extra);
        match quota.checked_sub(owned.len()) {
            Some(room) => vacancies.extend(repeat_n(member, room)),
            None => free.extend_from_slice(&in_keeping_order(roster, &owned)[quota..]),
        }
    }

    for (partition, member) in free.into_iter().zip(vacancies) {
        owners[partition] = Some(member);
    }
    owners
}

/// Topic by topic, each in the order of the set in which the broker holds its numbers.
fn in_keeping_order(roster: &Roster, owned: &[usize]) -> Vec<usize> {
    let mut order = Vec::new();
    for of_topic in owned.chunk_by(|&a, &b| roster.topic_number(a) == roster.topic_number(b)) {
        let place = |partition| hash_order::of_number(roster.number_in_topic(partition), of_topic.len());
        order.append(&mut sorted(of_topic.to_vec(), &|a, b| place(a).cmp(&place(b))));
    }
    order
}
