//! Turns groups and actions into steps, in the order of time, so that each sees what earlier ones have changed.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{App, GroupPlan, MemberPlan, Script, Step, size};
use crate::sim::scenario::{Action, Change, CommitSync, GroupSpec, Scenario, TimedAction};
use crate::sim::settings::{Config, ConsumerSettings, Scope};
use crate::sim::{Limit, Millis, Problem};

/// A version of the consumer's code and config.
#[derive(Clone)]
struct Release {
    topics: Vec<u32>,
    config: Config,
    commit_sync: CommitSync,
    idempotent: bool,
}

struct Deployment {
    release: Release,
    handler: Millis,
    size: u32,
}

struct Replica {
    release: Release,
    /// A deploy passes it by.
    stopped: bool,
}

enum Item<'a> {
    Action(&'a TimedAction),
    FirstStart { member: usize },
    Roll { member: usize, down: Millis },
    SpikeEnd { producer: usize, times: u32 },
}

struct Agenda<'a> {
    scenario: &'a Scenario,
    script: &'a mut Script,
    now: Millis,
    items: VecDeque<(Millis, Item<'a>)>,
    deployments: Vec<Deployment>,
    replicas: Vec<Replica>,
    /// Each producer's own rate, and the spikes that multiply it.
    loads: Vec<(u32, Vec<u32>)>,
    partitions: Vec<u32>,
    starts: u32,
}

pub fn expand<'a>(scenario: &'a Scenario, script: &'a mut Script) -> Result<(), Problem> {
    let mut agenda = Agenda {
        scenario,
        now: 0,
        items: VecDeque::new(),
        deployments: Vec::new(),
        replicas: Vec::new(),
        loads: script.producers.iter().map(|producer| (producer.spec.rate, Vec::new())).collect(),
        partitions: script.topics.iter().map(|topic| topic.partitions).collect(),
        starts: 0,
        script,
    };
    scenario.groups.iter().try_for_each(|group| agenda.add_group(group))?;
    for action in &scenario.actions {
        agenda.plan(action.at_ms, Item::Action(action));
    }
    while let Some((at, item)) = agenda.items.pop_front() {
        agenda.now = at;
        agenda.take(item)?;
    }
    Ok(())
}

impl<'a> Agenda<'a> {
    /// What would happen after the end is dropped, so that a run can be cut short.
    fn plan(&mut self, delay: Millis, item: Item<'a>) {
        let at = self.now.saturating_add(delay);
        if at <= self.script.duration {
            self.items.insert(self.items.partition_point(|(other, _)| *other <= at), (at, item));
        }
    }

    fn step(&mut self, step: Step) {
        self.script.steps.push((self.now, step));
    }

    fn add_group(&mut self, spec: &GroupSpec) -> Result<(), Problem> {
        Limit::NameLength.check(spec.name.len())?;
        Limit::HandlerMs.check(spec.handler_ms)?;
        if self.script.group(&spec.name).is_ok() {
            return Err(Problem::RepeatedName(spec.name.clone()));
        }
        let everything = Release {
            topics: (0..self.script.topics.len() as u32).collect(),
            config: Config::new(Scope::Consumer, &spec.settings)?,
            commit_sync: spec.commit_sync,
            idempotent: spec.idempotent,
        };
        let release = self.changed(everything, &Change { topics: spec.topics.clone(), ..Change::default() })?;
        let group = self.deployments.len();
        let start = |number: u32| number.saturating_mul(spec.start_gap_ms);
        let started_by = start(spec.members.saturating_sub(1));
        self.script.groups.push(GroupPlan { name: spec.name.clone(), started_by });
        self.deployments.push(Deployment { release: release.clone(), handler: spec.handler_ms, size: 0 });
        for number in 0..spec.members {
            let member = self.add_member(group, release.clone())?;
            self.plan(start(number), Item::FirstStart { member });
        }
        Ok(())
    }

    fn add_member(&mut self, group: usize, release: Release) -> Result<usize, Problem> {
        let member = self.replicas.len();
        Limit::Members.check(member + 1)?;
        let deployment = &mut self.deployments[group];
        deployment.size += 1;
        let (name, time) = (format!("{}{}", char::from(b'c' + group as u8), deployment.size), deployment.handler);
        self.script.members.push(MemberPlan { name, group });
        self.replicas.push(Replica { release, stopped: false });
        self.step(Step::Handler { member, time });
        Ok(member)
    }

    fn changed(&self, mut release: Release, change: &Change) -> Result<Release, Problem> {
        release.config.change(&change.set, &change.unset)?;
        release.commit_sync = change.commit_sync.unwrap_or(release.commit_sync);
        release.idempotent = change.idempotent.unwrap_or(release.idempotent);
        if let Some(names) = &change.topics {
            Limit::Topics.check(names.len())?;
            let named = names.iter().map(|name| self.script.topic(name)).collect::<Result<Vec<_>, _>>()?;
            release.topics = (0..self.script.topics.len()).filter(|t| named.contains(t)).map(|t| t as u32).collect();
        }
        Ok(release)
    }

    fn app(&mut self, member: usize) -> Result<Rc<App>, Problem> {
        self.starts += 1;
        Limit::Starts.check(self.starts)?;
        self.replicas[member].stopped = false;
        let Release { topics, mut config, commit_sync, idempotent } = self.replicas[member].release.clone();
        let MemberPlan { name, group } = &self.script.members[member];
        config.fill("{member}", name);
        config.fill("{start}", &self.starts.to_string());
        let settings = ConsumerSettings::new(&config)?;
        Ok(Rc::new(App { member, group: *group, topics, config, settings, commit_sync, idempotent }))
    }

    fn start(&mut self, member: usize) -> Result<(), Problem> {
        self.app(member).map(|app| self.step(Step::Start(app)))
    }

    fn restart(&mut self, member: usize, down: Millis) -> Result<(), Problem> {
        self.app(member).map(|app| self.step(Step::Restart { app, down }))
    }

    fn take(&mut self, item: Item<'a>) -> Result<(), Problem> {
        match item {
            Item::Action(action) => self.act(action),
            Item::FirstStart { member } => self.start(member),
            Item::Roll { member, down } => {
                let replica = &mut self.replicas[member];
                replica.release = self.deployments[self.script.members[member].group].release.clone();
                if replica.stopped { Ok(()) } else { self.restart(member, down) }
            }
            Item::SpikeEnd { producer, times } => {
                let spikes = &mut self.loads[producer].1;
                spikes.iter().position(|&spike| spike == times).map(|place| spikes.remove(place));
                self.set_rate(producer)
            }
        }
    }

    fn act(&mut self, TimedAction { on, action, .. }: &TimedAction) -> Result<(), Problem> {
        let first_group = self.scenario.groups.first().map_or("", |group| &group.name);
        let group = self.script.group(on.as_deref().unwrap_or(first_group));
        let topic = self.script.topic(on.as_deref().unwrap_or(&self.scenario.topics[0].name));
        let producers = topic.clone().map(|topic| self.script.producers_of(topic).collect::<Vec<_>>());
        match *action {
            Action::Join(ref change) => {
                let group = group?;
                let release = self.changed(self.deployments[group].release.clone(), change)?;
                let member = self.add_member(group, release)?;
                self.start(member)?;
            }
            Action::Stop(ref name) => {
                let member = self.script.member(name)?;
                self.replicas[member].stopped = true;
                self.step(Step::Stop { member });
            }
            Action::Crash(ref name) => self.step(Step::Crash { member: self.script.member(name)? }),
            Action::Start(ref name) => self.start(self.script.member(name)?)?,
            Action::Restart { ref member, down_ms } => self.restart(self.script.member(member)?, down_ms)?,
            Action::Deploy { every_ms, down_ms, ref change } => self.deploy(group?, change, every_ms, down_ms)?,
            Action::Handler { ref member, ms } => self.set_handler(member.as_deref(), group, ms)?,
            Action::Pause { ref member, for_ms } => {
                self.step(Step::Pause { member: self.script.member(member)?, length: for_ms });
            }
            Action::Rate(rate) => {
                for producer in producers? {
                    self.loads[producer].0 = rate;
                    self.set_rate(producer)?;
                }
            }
            Action::Spike { times, for_ms } => {
                for producer in producers? {
                    self.loads[producer].1.push(times);
                    self.set_rate(producer)?;
                    self.plan(for_ms, Item::SpikeEnd { producer, times });
                }
            }
            Action::Key(ref key) => {
                size::check_key(key)?;
                producers?.into_iter().for_each(|producer| self.step(Step::Key { producer, key: key.clone() }));
            }
            Action::Hold { for_ms } => self.step(Step::Hold { topic: topic?, length: for_ms }),
            Action::Outage { for_ms, lose } => {
                Limit::OutageMs.check(for_ms)?;
                self.step(Step::Outage { topic: topic?, length: for_ms, lose });
            }
            Action::Grow { partitions, drain } => self.grow(topic?, partitions, drain)?,
        }
        Ok(())
    }

    fn members_of(&self, group: usize) -> Vec<usize> {
        (0..self.replicas.len()).filter(|&member| self.script.members[member].group == group).collect()
    }

    fn deploy(&mut self, group: usize, change: &Change, every: Millis, down: Millis) -> Result<(), Problem> {
        self.deployments[group].release = self.changed(self.deployments[group].release.clone(), change)?;
        let mut delay: Millis = 0;
        for member in self.members_of(group) {
            self.plan(delay, Item::Roll { member, down });
            delay = delay.saturating_add(if self.replicas[member].stopped { 0 } else { every });
        }
        Limit::Starts.check(self.items.len())
    }

    fn set_handler(&mut self, name: Option<&str>, group: Result<usize, Problem>, time: Millis) -> Result<(), Problem> {
        Limit::HandlerMs.check(time)?;
        let members = match name {
            Some(name) => vec![self.script.member(name)?],
            None => {
                let group = group?;
                self.deployments[group].handler = time;
                self.members_of(group)
            }
        };
        members.into_iter().for_each(|member| self.step(Step::Handler { member, time }));
        Ok(())
    }

    fn set_rate(&mut self, producer: usize) -> Result<(), Problem> {
        let (own, spikes) = &self.loads[producer];
        let rate = spikes.iter().fold(*own, |rate, &times| rate.saturating_mul(times));
        Limit::Rate.check(rate)?;
        self.step(Step::Rate { producer, rate });
        Ok(())
    }

    fn grow(&mut self, topic: usize, partitions: u32, drain: bool) -> Result<(), Problem> {
        let (name, count) = (&self.script.topics[topic].name, self.partitions[topic]);
        if partitions == count {
            return Err(Problem::Refused(format!("Topic already has {count} partition(s).")));
        } else if partitions < count {
            return Err(Problem::Refused(format!(
                "The topic {name} currently has {count} partition(s); {partitions} would not be an increase."
            )));
        }
        self.partitions[topic] = partitions;
        self.step(Step::Grow { topic, partitions, drain });
        Ok(())
    }
}
