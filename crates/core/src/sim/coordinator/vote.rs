//! How a group chooses its assignor.

use crate::groups::{Assignor, RemoteAssignor};
use crate::sim::script::App;

/// Kafka gives a tie to the name that its hash map meets first, which is in this order.
const TIE_ORDER: [Assignor; 4] = [Assignor::Sticky, Assignor::Range, Assignor::RoundRobin, Assignor::CooperativeSticky];

/// Whether every member supports one of the assignors that the newcomer lists.
pub fn is_compatible<'a>(newcomer: &App, members: impl Iterator<Item = &'a App> + Clone) -> bool {
    newcomer.settings.assignors.iter().any(|&assignor| all_support(assignor, members.clone()))
}

fn all_support<'a>(assignor: Assignor, mut members: impl Iterator<Item = &'a App>) -> bool {
    members.all(|member| member.settings.assignors.contains(&assignor))
}

/// Each member votes for the first on its list that all of them support.
pub fn classic<'a>(members: impl Iterator<Item = &'a App> + Clone) -> Assignor {
    let candidates: Vec<_> = TIE_ORDER.into_iter().filter(|&assignor| all_support(assignor, members.clone())).collect();
    let first_choice = |member: &App| member.settings.assignors.iter().copied().find(|one| candidates.contains(one));
    winner(TIE_ORDER, |assignor| members.clone().filter(|member| first_choice(member) == Some(assignor)).count())
}

/// Only members that name an assignor vote.
pub fn remote<'a>(members: impl Iterator<Item = &'a App> + Clone) -> RemoteAssignor {
    winner([RemoteAssignor::Uniform, RemoteAssignor::Range], |assignor| {
        members.clone().filter(|member| member.settings.remote_assignor.as_deref() == Some(assignor.name())).count()
    })
}

fn winner<T: Copy, const N: usize>(candidates: [T; N], votes: impl Fn(T) -> usize) -> T {
    candidates.into_iter().rev().max_by_key(|&candidate| votes(candidate)).unwrap_or(candidates[0])
}
