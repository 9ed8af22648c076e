//! What a `KafkaConsumer` does in the same way under both protocols: callbacks, positions and storing offsets.

use std::fmt::Display;
use std::rc::Rc;

use super::fetcher::{Fetcher, Standing};
use crate::groups::TopicPartition;
use crate::sim::coordinator::Coordinator;
use crate::sim::output::{Happening, Message, Source, Thread};
use crate::sim::partition::Offset;
use crate::sim::queue::Timer;
use crate::sim::script::App;
use crate::sim::settings::{ConsumerSettings, OffsetReset, Protocol};
use crate::sim::wire::{Error, Identity, MemberId, Reply};
use crate::sim::world::{World, commas};
use crate::sim::{Millis, NEVER, ProcessId};

#[derive(Clone)]
pub struct ClientState {
    pub process: ProcessId,
    pub app: Rc<App>,
    pub fetcher: Fetcher,
    /// Whether the application is inside `poll()`, which then counts as called all the time.
    pub polling: bool,
    pub last_poll: Millis,
    pub next_auto_commit: Millis,
}

/// One of a consumer's threads at work.
pub struct Client<'a> {
    pub me: &'a mut ClientState,
    pub world: &'a mut World,
    pub coordinator: &'a mut Coordinator,
    pub thread: Thread,
}

impl ClientState {
    pub fn new(process: ProcessId, app: Rc<App>, first_poll: Millis) -> Self {
        let fetcher = Fetcher::default();
        let next_auto_commit = app.settings.auto_commit.map_or(NEVER, |interval| first_poll + interval);
        Self { process, app, fetcher, polling: true, last_poll: first_poll, next_auto_commit }
    }
}

impl Client<'_> {
    #[inline(always)]
    pub fn now(&self) -> Millis {
        self.world.now
    }

    #[inline(always)]
    pub fn settings(&self) -> &ConsumerSettings {
        &self.me.app.settings
    }

    pub fn identity(&self, id: MemberId) -> Identity {
        Identity { id, process: self.me.process, app: self.me.app.clone() }
    }

    pub fn say(&mut self, message: Message, values: &[&dyn Display]) {
        self.world.say(Source::Consumer(self.me.process, self.thread), message, values);
    }

    pub fn note(&mut self, what: Happening) {
        self.world.note(self.me.process, what);
    }

    pub fn wake_at(&mut self, at: Millis) {
        self.world.queue.set(Timer::Consumer, self.me.process, at);
    }

    /// The time after `delay`, at which the consumer will be woken.
    pub fn deadline(&mut self, delay: Millis) -> Millis {
        let at = self.world.after(delay);
        self.wake_at(at);
        at
    }

    pub fn next_reply(&mut self) -> Option<Reply> {
        let (now, mail) = (self.now(), &mut self.world.mail[self.me.process]);
        mail.front().filter(|&&(arrival, _)| arrival <= now)?;
        mail.pop_front().map(|(_, reply)| reply)
    }

    pub fn poll_deadline(&self) -> Millis {
        let last_poll = if self.me.polling { self.now() } else { self.me.last_poll };
        last_poll + self.settings().max_poll_interval
    }

    pub fn assign(&mut self, partitions: &[TopicPartition]) {
        for &partition in partitions {
            let record_bytes = self.world.script.topics[partition.topic as usize].record_bytes;
            self.me.fetcher.add(partition, (self.settings().max_partition_fetch_bytes / record_bytes).max(1));
            self.world.log[partition].readers.push((self.me.process, 0));
        }
        self.follow_cursors();
        self.world.partitions_assigned += partitions.len() as u64 + 1;
        self.call_listener(Message::Assigned, Happening::Assigned, partitions);
        let (now, group) = (self.now(), &mut self.world.groups[self.me.app.group]);
        group.held += partitions.len();
        group.settle_if_ready(now);
    }

    pub fn revoke(&mut self, partitions: &[TopicPartition]) {
        self.call_listener(Message::Revoked, Happening::Revoked, partitions);
        self.release(partitions);
    }

    pub fn lose(&mut self, partitions: &[TopicPartition]) {
        self.call_listener(Message::Lost, Happening::Lost, partitions);
        self.release(partitions);
    }

    /// The last callback, on closing.
    pub fn give_up_everything(&mut self, in_good_standing: bool) {
        match self.me.fetcher.partitions().as_slice() {
            [] => {}
            owned if in_good_standing => self.revoke(owned),
            owned => self.lose(owned),
        }
    }

    fn call_listener(
        &mut self,
        message: Message,
        call: fn(Rc<[TopicPartition]>) -> Happening,
        with: &[TopicPartition],
    ) {
        self.say(message, &[&self.world.list(with)]);
        self.note(call(with.into()));
    }

    pub fn release(&mut self, partitions: &[TopicPartition]) {
        self.me.fetcher.remove(partitions);
        for &partition in partitions {
            self.world.log[partition].readers.retain(|&(reader, _)| reader != self.me.process);
        }
        self.follow_cursors();
        self.world.groups[self.me.app.group].held -= partitions.len();
    }

    fn follow_cursors(&mut self) {
        self.me.fetcher.relist();
        for (place, cursor) in self.me.fetcher.cursors().iter().enumerate() {
            let readers = self.world.log[cursor.partition].readers.iter_mut();
            readers.filter(|reader| reader.0 == self.me.process).for_each(|reader| reader.1 = place);
        }
    }

    /// Whether auto-commit is due. If so, its interval begins again.
    #[inline(always)]
    pub fn take_auto_commit(&mut self) -> bool {
        let due = self.me.next_auto_commit <= self.now();
        if due {
            self.restart_auto_commit();
        }
        due
    }

    pub fn restart_auto_commit(&mut self) {
        self.me.next_auto_commit = self.settings().auto_commit.map_or(NEVER, |interval| self.deadline(interval));
    }

    /// With nothing to commit, no request is sent.
    pub fn has_positions(&self) -> bool {
        self.me.fetcher.placed().next().is_some()
    }

    /// Those that a commit would name, as Java prints them.
    pub fn offsets_text(&self) -> String {
        commas(self.me.fetcher.placed().map(|cursor| {
            let (name, offset) = (self.world.name(cursor.partition), cursor.position);
            format!("{name}=OffsetAndMetadata{{offset={offset}, leaderEpoch=0, metadata=''}}")
        }))
    }

    pub fn commit(&mut self, from: &Identity, generation: i32) -> Result<(), Error> {
        self.coordinator.check_commit(self.world, from, generation)?;
        let group = &mut self.world.groups[self.me.app.group];
        group.watch_lag(&self.world.written);
        self.me.fetcher.commit(|partition, offset| group.offsets.commit(partition, offset));
        Ok(())
    }

    /// Gives a position to each partition that has none: the committed one, or else by `auto.offset.reset`.
    pub fn place_cursors(&mut self) -> Result<(), Error> {
        self.me.fetcher.needs_placing = false;
        let (classic, caller) = (self.settings().protocol == Protocol::Classic, self.thread);
        let policy = self.settings().offset_reset;
        let (mut resumed, mut reset) = (Vec::new(), Vec::new());
        for (place, cursor) in self.me.fetcher.cursors().to_vec().into_iter().enumerate() {
            let committed = self.world.groups[self.me.app.group].offsets.marks[cursor.partition].committed;
            match (cursor.standing, committed) {
                (Standing::Unplaced, Some(offset)) => resumed.push((place, offset)),
                (Standing::Unplaced, None) => {
                    self.thread = if classic { caller } else { Thread::Background };
                    let message = if classic { Message::NoCommittedOffset } else { Message::AsyncNoCommittedOffset };
                    self.say(message, &[&self.world.name(cursor.partition)]);
                    reset.push((place, Error::NoOffsetForPartition));
                }
                (Standing::OutOfRange, _) => {
                    self.thread = caller;
                    let outcome = match policy {
                        OffsetReset::None => "raising error to the application since no reset policy is configured",
                        _ => "resetting offset",
                    };
                    let (position, name) = (FetchPosition(cursor.position, true), self.world.name(cursor.partition));
                    self.say(Message::OutOfRange, &[&position, &name, &outcome]);
                    reset.push((place, Error::OffsetOutOfRange));
                }
                (Standing::Reading | Standing::Frozen, _) => {}
            }
        }
        self.thread = if classic { caller } else { Thread::Background };
        resumed.into_iter().for_each(|(place, offset)| self.seek(place, offset, Message::SettingOffset));
        let result = reset.into_iter().try_for_each(|(place, error)| {
            let log = &self.world.log[self.me.fetcher.cursors()[place].partition];
            match policy {
                OffsetReset::Earliest => self.seek(place, log.start(), Message::ResettingOffset),
                OffsetReset::Latest => self.seek(place, log.end(), Message::ResettingOffset),
                OffsetReset::None => return Err(error),
            }
            Ok(())
        });
        self.thread = caller;
        result
    }

    fn seek(&mut self, place: usize, offset: Offset, message: Message) {
        let partition = self.me.fetcher.cursors()[place].partition;
        self.me.fetcher.seek(place, offset);
        self.world.groups[self.me.app.group].offsets.begin(partition, offset);
        let position = FetchPosition(offset, message == Message::SettingOffset && offset > 0);
        self.say(message, &[&self.world.name(partition), &position]);
    }
}

/// An offset, and whether the leader epoch of the record before it is known.
struct FetchPosition(Offset, bool);

impl Display for FetchPosition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "FetchPosition{{offset={}, offsetEpoch=Optional{}, currentLeader=LeaderAndEpoch{{leader=\
             Optional[localhost:9092 (id: 1 rack: null isFenced: false)], epoch=0}}}}",
            self.0,
            if self.1 { "[0]" } else { ".empty" }
        )
    }
}
