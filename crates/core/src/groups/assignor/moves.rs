//! What has moved while a sticky assignment is balanced, so that two members never trade partitions of one topic.

use super::hash_order;
use super::roster::{Owners, Roster};

/// The partitions of one topic that have gone from one member to another, in order of arrival.
#[derive(Clone)]
struct Route {
    topic: usize,
    to: usize,
    partitions: Vec<usize>,
    peak_len: usize,
}

pub struct Moves<'a> {
    roster: &'a Roster<'a>,
    /// The owners before any move.
    origins: &'a Owners,
    /// By the member they start from. None is empty.
    routes: Vec<Vec<Route>>,
}

impl<'a> Moves<'a> {
    pub fn new(roster: &'a Roster, origins: &'a Owners) -> Self {
        Self { roster, origins, routes: vec![Vec::new(); roster.members.len()] }
    }

    /// A partition that went the opposite way, and can go back to `taker` in place of this one.
    pub fn stand_in(&self, partition: usize, taker: usize) -> Option<usize> {
        let route = &self.routes[taker][self.find(partition, taker, self.origins[partition]?)?];
        let topic = self.roster.topic_of(partition).name;
        let place = |other| hash_order::of_topic_partition(topic, self.roster.number_in_topic(other), route.peak_len);
        route.partitions.iter().copied().min_by_key(|&other| place(other))
    }

    pub fn record(&mut self, partition: usize, giver: Option<usize>, taker: usize) {
        let Some(origin) = self.origins[partition] else { return };
        if let Some(left) = giver.and_then(|giver| self.find(partition, origin, giver)) {
            let routes = &mut self.routes[origin];
            routes[left].partitions.retain(|&other| other != partition);
            if routes[left].partitions.is_empty() {
                routes.swap_remove(left);
            }
        }
        if taker == origin {
            return;
        }
        let joined = self.find(partition, origin, taker).unwrap_or_else(|| {
            let topic = self.roster.topic_number(partition);
            self.routes[origin].push(Route { topic, to: taker, partitions: Vec::new(), peak_len: 0 });
            self.routes[origin].len() - 1
        });
        let route = &mut self.routes[origin][joined];
        route.partitions.push(partition);
        route.peak_len = route.peak_len.max(route.partitions.len());
    }

    /// The place among the routes of `from` of the one for this partition's topic.
    fn find(&self, partition: usize, from: usize, to: usize) -> Option<usize> {
        let topic = self.roster.topic_number(partition);
        self.routes[from].iter().position(|route| route.topic == topic && route.to == to)
    }
}
