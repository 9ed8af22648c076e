//! The loop that takes the next timer and hands it to its owner, and the script's steps.

use std::rc::Rc;

use super::backlog::Backlog;
use super::consumer::{Consumer, Input, Life};
use super::coordinator::Coordinator;
use super::output::SAMPLE_INTERVAL;
use super::producer::Producer;
use super::queue::{Queue, Timer};
use super::script::{App, Script, Step};
use super::world::World;
use super::{Limit, Millis, Problem, ProcessId, Scenario};
use crate::groups::TopicPartition;

const DRAIN_CHECK_INTERVAL: Millis = 100;

#[derive(Clone, Default)]
pub(super) struct Member {
    /// The latest, which may have gone.
    pub process: Option<ProcessId>,
    handler_time: Millis,
    next_start: Option<NextStart>,
}

#[derive(Clone)]
enum NextStart {
    /// This long after the present process has gone.
    AfterExit(Rc<App>, Millis),
    At(Rc<App>, Millis),
}

/// A run at one instant. A clone is a checkpoint: it goes on exactly as the original does.
#[derive(Clone)]
pub struct Simulation {
    pub(super) script: Rc<Script>,
    pub(super) world: World,
    pub(super) producers: Vec<Producer>,
    pub(super) coordinators: Vec<Coordinator>,
    pub(super) consumers: Vec<Consumer>,
    pub(super) members: Vec<Member>,
    next_step: usize,
    pub(super) overrun: Option<Limit>,
    /// By topic, the count that it will have once it has drained.
    draining: Vec<Option<u32>>,
    /// Room for the partitions of one produce request, and for those whose fetch it answers.
    touched: Backlog<TopicPartition>,
    answered: Backlog<ProcessId>,
}

impl Simulation {
    pub fn new(scenario: &Scenario) -> Result<Self, Problem> {
        let script = Rc::new(Script::new(scenario)?);
        let mut world = World::new(script.clone());
        world.queue.set(Timer::Script, 0, 0);
        world.queue.set(Timer::Sample, 0, 0);
        world.queue.set(Timer::Retention, 0, script.broker.retention_check_interval);
        (0..script.producers.len()).for_each(|producer| world.queue.set(Timer::Producer, producer, 0));
        Ok(Self {
            world,
            producers: (0..script.producers.len()).map(|producer| Producer::new(&script, producer)).collect(),
            coordinators: (0..script.groups.len()).map(|group| Coordinator::new(script.clone(), group)).collect(),
            consumers: Vec::new(),
            members: vec![Member::default(); script.members.len()],
            next_step: 0,
            overrun: None,
            draining: vec![None; script.topics.len()],
            touched: Backlog::default(),
            answered: Backlog::default(),
            script,
        })
    }

    /// Before it starts: has it note when each record is written and handled. That costs 24 bytes a record.
    pub fn with_details(mut self) -> Self {
        self.world.keeps_details = true;
        self
    }

    /// The whole run.
    pub fn run(scenario: &Scenario) -> Result<Self, Problem> {
        let mut simulation = Self::new(scenario)?;
        simulation.run_until(scenario.duration_ms);
        simulation.overrun().map_or(Ok(simulation), Err)
    }

    /// Does all that happens up to and including that instant, or the end. It cannot go back.
    pub fn run_until(&mut self, until: Millis) {
        let until = until.clamp(self.world.now, self.script.duration);
        while let Some((at, timer, owner)) = self.world.queue.pop(until) {
            self.world.now = at;
            match timer {
                Timer::Handler => self.tell(owner, Input::RecordHandled),
                Timer::Consumer => self.tell(owner, Input::Timeout),
                Timer::Producer => self.produce(owner),
                Timer::Coordinator => self.coordinators[owner].handle_timeout(&mut self.world),
                Timer::Script => self.take_steps(),
                Timer::Launch => self.launch(owner),
                Timer::Drain => self.grow_if_drained(owner),
                Timer::Retention => self.expire_records(),
                Timer::Sample => self.sample(),
            }
        }
        self.world.now = until;
    }

    fn tell(&mut self, process: ProcessId, input: Input) {
        let consumer = &mut self.consumers[process];
        consumer.handle(input, &mut self.world, &mut self.coordinators[consumer.app().group]);
    }

    fn running(&self, member: usize) -> Option<ProcessId> {
        self.members[member].process.filter(|&process| self.consumers[process].life() != Life::Gone)
    }

    fn tell_member(&mut self, member: usize, input: Input) {
        let Some(process) = self.running(member) else { return };
        // What befalls a member is counted even if its group has not settled by then.
        self.world.groups[self.script.members[member].group].settle(self.world.now);
        self.tell(process, input);
    }

    /// Every reader hears of the whole request before any of them fetches.
    fn produce(&mut self, producer: usize) {
        self.producers[producer].handle_timeout(&self.script.producers[producer], &mut self.world, &mut self.touched);
        while let Some(&mut partition) = self.touched.front() {
            self.touched.pop();
            for &(reader, cursor) in &self.world.log[partition].readers {
                if self.consumers[reader].notice(cursor) {
                    self.answered.push(reader);
                }
            }
        }
        while let Some(&mut reader) = self.answered.front() {
            self.answered.pop();
            self.tell(reader, Input::Records);
        }
    }

    fn take_steps(&mut self) {
        let script = self.script.clone();
        while let Some((at, step)) = script.steps.get(self.next_step) {
            if *at > self.world.now {
                return self.world.queue.set(Timer::Script, 0, *at);
            }
            self.next_step += 1;
            self.take_step(step);
        }
    }

    fn take_step(&mut self, step: &Step) {
        let now = self.world.now;
        match *step {
            Step::Start(ref app) => match self.running(app.member).map(|process| self.consumers[process].life()) {
                None => self.start(app.clone()),
                Some(Life::Running) => {}
                Some(_) => self.members[app.member].next_start = Some(NextStart::AfterExit(app.clone(), 0)),
            },
            Step::Restart { ref app, down } => {
                self.members[app.member].next_start = Some(NextStart::AfterExit(app.clone(), down));
                self.tell_member(app.member, Input::Stop);
                self.launch(app.member);
            }
            Step::Stop { member } => {
                self.members[member].next_start = None;
                self.tell_member(member, Input::Stop);
            }
            Step::Crash { member } => self.tell_member(member, Input::Crash),
            Step::Pause { member, length } => self.tell_member(member, Input::Pause(self.world.after(length))),
            Step::Handler { member, time } => {
                self.members[member].handler_time = time;
                self.running(member).into_iter().for_each(|process| self.consumers[process].set_handler_time(time));
            }
            Step::Rate { producer, rate } => self.change_producer(producer).traffic.set_rate(now, rate),
            Step::Key { producer, ref key } => self.change_producer(producer).set_key(key.clone()),
            Step::Hold { topic, length } => self.change_producers(topic, &|one| one.hold(now.saturating_add(length))),
            Step::Outage { topic, length, lose } => self.change_producers(topic, &|one| one.stall(now + length, lose)),
            Step::Grow { topic, partitions, drain } => {
                self.change_producers(topic, &|producer| producer.draining |= drain);
                if drain || self.draining[topic].is_some() {
                    self.draining[topic] = Some(partitions);
                    self.grow_if_drained(topic);
                } else {
                    self.grow(topic, partitions);
                }
            }
        }
    }

    fn change_producer(&mut self, producer: usize) -> &mut Producer {
        self.producers[producer].catch_up(&self.script.producers[producer], &self.world);
        self.world.queue.set(Timer::Producer, producer, self.world.now);
        &mut self.producers[producer]
    }

    fn change_producers(&mut self, topic: usize, change: &dyn Fn(&mut Producer)) {
        self.script.clone().producers_of(topic).for_each(|producer| change(self.change_producer(producer)));
    }

    fn start(&mut self, app: Rc<App>) {
        let (member, coordinator) = (&mut self.members[app.member], &mut self.coordinators[app.group]);
        (member.process, member.next_start) = (Some(self.consumers.len()), None);
        self.consumers.push(Consumer::start(app, member.handler_time, &mut self.world, coordinator));
    }

    fn launch(&mut self, member: usize) {
        if self.running(member).is_some() {
            return;
        }
        let (app, at) = match self.members[member].next_start.take() {
            Some(NextStart::AfterExit(app, down)) => (app, self.world.after(down)),
            Some(NextStart::At(app, at)) => (app, at),
            None => return,
        };
        if at <= self.world.now {
            return self.start(app);
        }
        self.members[member].next_start = Some(NextStart::At(app, at));
        self.world.queue.set(Timer::Launch, member, at);
    }

    fn grow(&mut self, topic: usize, partitions: u32) {
        self.world.grow(topic, partitions);
        self.coordinators.iter_mut().for_each(Coordinator::handle_growth);
    }

    fn grow_if_drained(&mut self, topic: usize) {
        let Some(partitions) = self.draining[topic] else { return };
        let script = self.script.clone();
        let flushed = script.producers_of(topic).all(|producer| self.producers[producer].is_flushed());
        if !flushed || self.world.groups.iter().any(|group| group.offsets.topic_lag(topic, &self.world.written) > 0) {
            return self.world.queue.set(Timer::Drain, topic, self.world.after(DRAIN_CHECK_INTERVAL));
        }
        self.draining[topic] = None;
        self.grow(topic, partitions);
        for index in script.producers_of(topic) {
            self.change_producer(index).draining = false;
            self.producers[index].refresh_metadata(&script.producers[index], &self.world);
        }
    }

    fn expire_records(&mut self) {
        let world = &mut self.world;
        for (topic, partitions) in self.script.topics.iter().zip(&mut world.log.0) {
            let Some(retention) = topic.settings.retention else { continue };
            partitions.iter_mut().for_each(|partition| partition.expire(world.now, retention));
        }
        world.queue.set(Timer::Retention, 0, world.after(self.script.broker.retention_check_interval));
    }

    fn sample(&mut self) {
        let world = &mut self.world;
        world.groups.iter_mut().for_each(|group| group.sample(world.now, &world.written));
        world.queue.set(Timer::Sample, 0, world.after(SAMPLE_INTERVAL));
        // A storm repeats work that the scenario's size did not foretell.
        let delivered = world.groups.iter().map(|group| group.counted.deliveries).sum::<u64>();
        let spent = [(Limit::Records, delivered), (Limit::RebalanceWork, world.partitions_assigned)];
        self.overrun = spent.into_iter().find(|(limit, spent)| *spent > 2 * limit.range().1).map(|(limit, _)| limit);
        if self.overrun.is_some() {
            world.queue = Queue::default();
        }
    }
}
