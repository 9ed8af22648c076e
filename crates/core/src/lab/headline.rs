use super::Summary;
use crate::sim::{Delivery, Happening, Millis, ProcessId, Rebalance, Simulation, Status};

/// How long something stays news once it is over.
const FRESH: Millis = 4_000;

/// The one thing most worth saying about the first group at an instant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Headline {
    Forming,
    /// With its number, from 1, among those since the group settled.
    Rebalance(usize, Rebalance),
    /// A process has stopped, crashed, failed or frozen, and no rebalance has come of it yet.
    Absent(ProcessId, Status),
    Fault(Delivery),
    Calm,
}

impl Summary {
    /// Those that the metric counts.
    pub fn rebalances<'a>(&self, run: &'a Simulation) -> &'a [Rebalance] {
        let all = run.rebalances(0);
        &all[all.len() - self.measures.get(super::Measure::Rebalances).unwrap_or(0) as usize..]
    }

    pub fn headline(&self, run: &Simulation, now: Millis) -> Headline {
        if self.settled_at.is_some_and(|settled| now < settled) {
            return Headline::Forming;
        }
        let rebalances = self.rebalances(run);
        let count = rebalances.partition_point(|rebalance| rebalance.at <= now);
        let rebalance = rebalances[..count].last();
        let since = rebalance.map_or(0, |rebalance| rebalance.at);
        let recent = run.events().iter().rev().skip_while(|event| event.at > now).take_while(|event| event.at > since);
        let absent = recent.filter(|event| run.group_of(event.process) == 0).find_map(|event| match event.what {
            Happening::Started | Happening::Resumed => Some(None),
            Happening::Closed | Happening::Crashed => {
                Some(Some((event.process, run.consumers()[event.process].status())))
            }
            Happening::Paused => Some(Some((event.process, Status::Paused))),
            _ => None,
        });
        let fault = self.faults_until(now).last().filter(|fault| now - fault.at < FRESH);
        match (absent.flatten(), rebalance, fault) {
            (Some((process, status)), ..) => Headline::Absent(process, status),
            (_, Some(rebalance), _) if rebalance.until.is_none_or(|end| now < end + FRESH) => {
                Headline::Rebalance(count, rebalance.clone())
            }
            (.., Some(&fault)) => Headline::Fault(fault),
            _ => Headline::Calm,
        }
    }
}
