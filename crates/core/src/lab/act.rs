//! What a learner can do to a run in one click.

use crate::sim::scenario::{Action, Change, Key, Loss, TimedAction};
use crate::sim::{Life, Millis, Scenario, Simulation};

const DEPLOY_EVERY: Millis = 12_000;
const DOWN: Millis = 5_000;
const SLOWER: u32 = 10;
const SPIKE: Action = Action::Spike { times: 3, for_ms: 10_000 };
/// Longer than the default session timeout.
const FREEZE: Millis = 50_000;
/// A run is made longer if less than this would be left to show what the act does.
const AFTERMATH: Millis = 20_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    Join,
    Deploy,
    /// Doubles the first topic.
    Grow,
    Spike,
    Outage,
    Key(Key),
    /// These carry a member's name.
    Stop(String),
    Crash(String),
    Start(String),
    Slow(String),
    Recover(String),
    Freeze(String),
}

impl Act {
    /// `member` stands for all that can be done to one.
    pub const NAMES: [&str; 7] = ["join", "deploy", "grow", "spike", "outage", "key", "member"];

    /// Adds it a millisecond after the instant that `present` has reached, which therefore stays as it was.
    pub fn add_to(&self, scenario: &mut Scenario, present: &Simulation) {
        let (at_ms, script) = (present.now() + 1, present.script());
        let usual_time = |name: &String| {
            let group = script.member(name).map_or(0, |member| script.members[member].group);
            scenario.groups.get(group).map_or(1, |group| group.handler_ms)
        };
        let mut lasts = 0;
        let action = match self {
            Self::Join => Action::Join(Change::default()),
            Self::Deploy => {
                let running = present.consumers().iter().filter(|one| one.app().group == 0 && one.life() != Life::Gone);
                let members = running.count().max(1) as Millis;
                let every_ms = DEPLOY_EVERY.min(10 * DEPLOY_EVERY / members);
                lasts = every_ms * (members - 1);
                Action::Deploy { every_ms, down_ms: DOWN, change: Change::default() }
            }
            Self::Grow => {
                // Growth that is still to come gives way, since a topic cannot shrink to it.
                scenario.actions.retain(|timed| timed.at_ms < at_ms || !matches!(timed.action, Action::Grow { .. }));
                let planned = scenario.actions.iter().filter_map(|timed| match timed.action {
                    Action::Grow { partitions, .. } => Some(partitions),
                    _ => None,
                });
                Action::Grow { partitions: planned.fold(scenario.topics[0].partitions, u32::max) * 2, drain: false }
            }
            Self::Spike => SPIKE,
            Self::Outage => Action::Outage { for_ms: 2_000, lose: Loss::Requests },
            Self::Key(key) => Action::Key(key.clone()),
            Self::Stop(name) => Action::Stop(name.clone()),
            Self::Crash(name) => {
                lasts = FREEZE;
                Action::Crash(name.clone())
            }
            Self::Start(name) => Action::Start(name.clone()),
            Self::Slow(name) => {
                Action::Handler { member: Some(name.clone()), ms: usual_time(name).saturating_mul(SLOWER) }
            }
            Self::Recover(name) => Action::Handler { member: Some(name.clone()), ms: usual_time(name) },
            Self::Freeze(name) => {
                lasts = FREEZE;
                Action::Pause { member: name.clone(), for_ms: FREEZE }
            }
        };
        scenario.duration_ms = scenario.duration_ms.max((at_ms + lasts + AFTERMATH).next_multiple_of(10_000));
        let place = scenario.actions.iter().rposition(|timed| timed.at_ms <= at_ms).map_or(0, |before| before + 1);
        scenario.actions.insert(place, TimedAction { at_ms, on: None, action });
    }
}
