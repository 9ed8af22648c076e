use std::ops::{Deref, DerefMut};

use crate::sim::wire::{Identity, MemberId};

/// A group's members, each with what its kind of coordinator keeps about it, in the order of their ids' numbers.
#[derive(Clone)]
pub struct Roster<T>(Vec<(Identity, T)>);

pub enum Stranger {
    Unknown,
    /// The member at this place has its instance id.
    FencedBy(usize),
}

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Roster<T> {
    pub fn place(&self, id: &MemberId) -> Option<usize> {
        self.0.binary_search_by_key(&id.number, |(who, _)| who.id.number).ok()
    }

    pub fn place_of_instance(&self, instance_id: Option<&str>) -> Option<usize> {
        instance_id.and_then(|id| self.0.iter().position(|(who, _)| who.instance_id() == Some(id)))
    }

    pub fn recognise(&self, who: &Identity) -> Result<usize, Stranger> {
        let stranger = || self.place_of_instance(who.instance_id()).map_or(Stranger::Unknown, Stranger::FencedBy);
        self.place(&who.id).ok_or_else(stranger)
    }

    pub fn insert(&mut self, who: Identity, state: T) -> usize {
        let place = self.0.partition_point(|(other, _)| other.id.number < who.id.number);
        self.0.insert(place, (who, state));
        place
    }

    pub fn remove(&mut self, place: usize) -> (Identity, T) {
        self.0.remove(place)
    }

    /// The topics that anyone subscribes to, ascending.
    pub fn topics(&self) -> Vec<u32> {
        let bits = self.0.iter().flat_map(|(who, _)| &who.app.topics).fold(0_u32, |bits, topic| bits | 1 << topic);
        (0..u32::BITS).filter(|topic| bits >> topic & 1 == 1).collect()
    }
}

impl<T> Deref for Roster<T> {
    type Target = [(Identity, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Roster<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
