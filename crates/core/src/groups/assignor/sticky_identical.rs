//! The sticky assignors when all members read the same topics: keep a fair share, then deal out the rest.

use super::claims::Claims;
use super::roster::{Owners, Roster, sorted};

pub fn assign(roster: &Roster, claims: &Claims) -> Owners {
    let total = roster.partition_count();
    let share = total / roster.members.len();
    let mut extras = total % roster.members.len();

    let mut owners = roster.no_owners();
    let mut shortfalls = Vec::new();
    for (member, mut owned) in roster.by_member(&claims.upheld, 0..total).into_iter().enumerate() {
        owned.retain(|&partition| !claims.contested[partition]);
        // Going by number before topic leaves a member with some of every topic.
        let mut kept = sorted(owned, &|a, b| roster.number_in_topic(a).cmp(&roster.number_in_topic(b)));
        let keeps_extra = kept.len() > share && extras > 0;
        extras -= usize::from(keeps_extra);
        kept.truncate(share + usize::from(keeps_extra));
        shortfalls.push(share.checked_sub(kept.len()));
        for partition in kept {
            owners[partition] = Some(member);
        }
    }

    for (owner, member) in owners.iter_mut().filter(|owner| owner.is_none()).zip(turns(&shortfalls)) {
        *owner = Some(member);
    }
    owners
}

/// Who is dealt each free partition. A shortfall of `None` is a member that is over its share already.
///
/// Those short of their share take turns until they have it. Extras then go out in the order the share was reached.
fn turns(shortfalls: &[Option<usize>]) -> Vec<usize> {
    let mut waiting: Vec<usize> = (0..shortfalls.len()).filter(|&member| shortfalls[member].is_some()).collect();
    let by_arrival = sorted(waiting.clone(), &|a, b| shortfalls[a].cmp(&shortfalls[b]));
    let mut turns = Vec::new();
    let mut round = 0;
    while !waiting.is_empty() {
        waiting.retain(|&member| shortfalls[member] > Some(round));
        turns.extend_from_slice(&waiting);
        round += 1;
    }
    turns.extend_from_slice(&by_arrival);
    turns
}
