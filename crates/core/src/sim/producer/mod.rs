//! A producer: it places its traffic's records, lingers, sends, and retries.

mod spreader;
mod traffic;

use std::mem;

use spreader::Spreader;
pub use traffic::{Draft, Traffic};

use super::backlog::Backlog;
use super::output::{Message, Source};
use super::queue::Timer;
use super::scenario::{Key, Keyless, Loss};
use super::script::{ProducerPlan, Script};
use super::world::World;
use super::{Millis, NEVER, Record, Stream};
use crate::groups::TopicPartition;
use crate::keys::PartitionCount;

const RETRY_BACKOFF: Millis = 100;

/// Records with their partitions, in the order of `send()`.
type Request = Vec<(u32, Record)>;

#[derive(Clone)]
struct Outage {
    until: Millis,
    lose: Loss,
    unanswered: Vec<Request>,
}

#[derive(Clone)]
pub struct Producer {
    index: usize,
    pub traffic: Traffic,
    key: Key,
    /// By slot of the traffic: an entity whose key has been placed, and where.
    placed: Vec<Option<(u32, u32)>>,
    key_text: String,
    spreader: Spreader,
    /// The count as of the last metadata refresh.
    pub known_partitions: PartitionCount,
    next_refresh: Millis,
    /// The application calls no `send()` before this.
    held_until: Millis,
    /// Whether it is held until a topic has drained.
    pub draining: bool,
    unsent: Request,
    /// When the oldest unsent record has lingered long enough, or may be retried.
    send_at: Millis,
    outage: Option<Outage>,
    /// Records that it gave up on and that the broker does not have.
    pub dropped: u64,
}

impl Producer {
    pub fn new(script: &Script, index: usize) -> Self {
        let plan = &script.producers[index];
        Self {
            index,
            traffic: Traffic::new(script.seed, index, &plan.spec),
            key: plan.spec.key.clone(),
            placed: vec![None; plan.spec.open_entities as usize],
            key_text: String::new(),
            spreader: Spreader::new(Stream::Spread.of(script.seed, index)),
            known_partitions: count(script.topics[plan.topic].partitions),
            next_refresh: plan.settings.metadata_max_age,
            held_until: 0,
            draining: false,
            unsent: Vec::new(),
            send_at: NEVER,
            outage: None,
            dropped: 0,
        }
    }

    pub fn set_key(&mut self, key: Key) {
        self.key = key;
        self.placed.fill(None);
    }

    pub fn hold(&mut self, until: Millis) {
        self.held_until = self.held_until.max(until);
    }

    pub fn stall(&mut self, until: Millis, lose: Loss) {
        let outage = self.outage.get_or_insert(Outage { until, lose, unanswered: Vec::new() });
        outage.until = outage.until.max(until);
    }

    /// Records that have fallen due and are still with the application or the producer.
    pub fn waiting(&self, now: Millis) -> u64 {
        self.traffic.due_by(now) + self.unsent.len() as u64
    }

    pub fn is_flushed(&self) -> bool {
        self.unsent.is_empty() && self.outage.as_ref().is_none_or(|outage| outage.unanswered.is_empty())
    }

    pub fn refresh_metadata(&mut self, plan: &ProducerPlan, world: &World) {
        let count = count(world.log.count(plan.topic as u32));
        if mem::replace(&mut self.known_partitions, count) != count {
            self.placed.fill(None);
        }
        self.next_refresh = world.after(plan.settings.metadata_max_age);
    }

    /// Calls `send()` for what has fallen due. Records are made in bulk, so this must come before any change to
    /// the producer or its topic.
    pub fn catch_up(&mut self, plan: &ProducerPlan, world: &World) {
        if self.next_refresh <= world.now {
            self.send_due(plan, self.next_refresh - 1);
            let overdue = (world.now - self.next_refresh) % plan.settings.metadata_max_age;
            self.refresh_metadata(plan, world);
            self.next_refresh -= overdue;
        }
        self.send_due(plan, world.now);
    }

    fn send_due(&mut self, plan: &ProducerPlan, until: Millis) {
        let first = self.next_send();
        if first > until {
            return;
        }
        self.send_at = self.send_at.min(first + plan.settings.linger);
        self.traffic.advance(until);
        while let Some(draft) = self.traffic.take() {
            let partition = match self.placed[draft.slot] {
                Some((entity, partition)) if entity == draft.record.entity() => partition,
                _ => self.place(plan, draft),
            };
            self.unsent.push((partition, draft.record));
        }
    }

    #[inline(always)]
    fn next_send(&self) -> Millis {
        if self.draining { NEVER } else { self.traffic.next_due().max(self.held_until) }
    }

    fn place(&mut self, ProducerPlan { spec, settings, .. }: &ProducerPlan, draft: Draft) -> u32 {
        let keyless = match (&self.key, draft.key(&self.key, &spec.events, &mut self.key_text)) {
            (&Key::None(keyless), _) => keyless,
            (_, key) => match spec.client.rule_for(key.map(str::as_bytes)) {
                Ok(rule) => {
                    let partition = rule.place(key.unwrap_or_default().as_bytes(), self.known_partitions).partition;
                    let same_for_all_events = !matches!(self.key, Key::Type | Key::Salted { .. });
                    self.placed[draft.slot] = same_for_all_events.then_some((draft.record.entity(), partition));
                    return partition;
                }
                Err(spread) => spread.into(),
            },
        };
        self.spreader.place(keyless, self.known_partitions.get(), spec.record_bytes, settings.batch_size)
    }

    /// Adds the partitions that it writes to to `touched`.
    pub fn handle_timeout(&mut self, plan: &ProducerPlan, world: &mut World, touched: &mut Backlog<TopicPartition>) {
        self.catch_up(plan, world);
        if let Some(outage) = self.outage.take_if(|outage| outage.until <= world.now) {
            self.reconnect(plan, world, outage);
        }
        let settings = &plan.settings;
        let full = |outage: &Outage| settings.awaits_acks && outage.unanswered.len() >= settings.max_in_flight as usize;
        let blocked = self.outage.as_ref().is_some_and(full);
        if self.send_at <= world.now && !blocked {
            self.transmit(plan, world, touched);
        }
        let next_request =
            if self.send_at == NEVER { self.next_send().saturating_add(settings.linger) } else { self.send_at };
        let reset = self.outage.as_ref().map_or(NEVER, |outage| outage.until);
        world.queue.set(Timer::Producer, self.index, if blocked { reset } else { next_request.min(reset) });
    }

    fn transmit(&mut self, plan: &ProducerPlan, world: &mut World, touched: &mut Backlog<TopicPartition>) {
        self.send_at = NEVER;
        if matches!(self.key, Key::None(Keyless::StickyBatch)) {
            self.spreader.close_batch();
        }
        let Some(outage) = &mut self.outage else {
            append(plan, &self.unsent, world, touched);
            return self.unsent.clear();
        };
        // How many go in one request matters only when some are never answered: one batch for each partition.
        let mut room = vec![
            (plan.settings.batch_size / plan.spec.record_bytes).max(1);
            world.log.count(plan.topic as u32) as usize
        ];
        let fits = |&(partition, _): &(u32, Record)| {
            let room = &mut room[partition as usize];
            mem::replace(room, room.saturating_sub(1)) > 0
        };
        let (request, rest): (Request, Request) = mem::take(&mut self.unsent).into_iter().partition(fits);
        if outage.lose == Loss::Acks {
            append(plan, &request, world, touched);
        }
        outage.unanswered.push(request);
        (self.send_at, self.unsent) = (if rest.is_empty() { NEVER } else { world.now }, rest);
    }

    fn reconnect(&mut self, plan: &ProducerPlan, world: &mut World, Outage { lose, mut unanswered, .. }: Outage) {
        self.refresh_metadata(plan, world);
        let settings = &plan.settings;
        if !settings.retries || !settings.awaits_acks {
            let lost: usize = unanswered.iter().map(Vec::len).sum();
            self.dropped += if lose == Loss::Requests { lost as u64 } else { 0 };
            return;
        }
        for request in &unanswered {
            let mut partitions: Vec<_> = request.iter().map(|&(partition, _)| partition).collect();
            partitions.sort_unstable();
            partitions.dedup();
            for partition in partitions {
                let name = world.name(TopicPartition { topic: plan.topic as u32, partition });
                let attempts_left = plan.config.signed("retries") - 1;
                let request = world.journal.lines.len();
                world.say(Source::Producer(self.index), Message::Retrying, &[&request, &name, &attempts_left]);
            }
        }
        match (settings.idempotent, lose) {
            // The broker knows their sequence numbers, and does not write them again.
            (true, Loss::Acks) => unanswered.clear(),
            (true, Loss::Requests) => {}
            // Each failed batch is put at the head of its partition's queue, the oldest first.
            (false, _) => unanswered.reverse(),
        }
        unanswered.push(mem::take(&mut self.unsent));
        self.unsent = unanswered.concat();
        self.send_at = if self.unsent.is_empty() { NEVER } else { world.after(RETRY_BACKOFF) };
    }
}

#[inline(always)]
fn append(plan: &ProducerPlan, request: &Request, world: &mut World, touched: &mut Backlog<TopicPartition>) {
    for &(partition, record) in request {
        let at = TopicPartition { topic: plan.topic as u32, partition };
        world.append(at, record);
        touched.push(at);
    }
}

fn count(partitions: u32) -> PartitionCount {
    partitions.try_into().expect("the script has checked every count")
}
