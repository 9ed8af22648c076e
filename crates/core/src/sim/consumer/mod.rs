//! A consumer process: it polls, handles the batch record by record, perhaps commits, and polls again.

mod classic;
mod client;
mod fetcher;
mod incremental;
mod membership;

use std::collections::VecDeque;
use std::rc::Rc;

use client::{Client, ClientState};
pub use fetcher::{Cursor, Slice, Standing};
use membership::{CommitError, Membership};

use super::backlog::Backlog;
use super::coordinator::Coordinator;
use super::output::{Happening, Thread};
use super::queue::Timer;
use super::scenario::CommitSync;
use super::script::App;
use super::world::World;
use super::{Error, Millis, NEVER, ProcessId};

/// From a consumer's creation to its first request to the coordinator.
pub const START_UP: Millis = 80;
/// How long `close()` waits for the coordinator.
const CLOSE_TIMEOUT: Millis = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Running,
    /// It has been told to stop, and will when its batch is done.
    Stopping,
    /// Its request to leave waits behind a join that is still unanswered, at most until then.
    Closing(Millis),
    Gone,
}

/// What a process is doing, as one would put it to someone watching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has partitions, and no record in hand.
    Ready,
    Working,
    /// It has no partitions until a rebalance is over.
    Waiting,
    /// The group has none for it.
    Spare,
    /// It is finishing a batch though it knows that it is out of the group.
    PutOut,
    Paused,
    Stopped,
    Crashed,
    Failed,
}

#[derive(Clone)]
pub struct Consumer {
    state: ClientState,
    work: Work,
}

/// The application's side of the process.
#[derive(Clone)]
struct Work {
    membership: Membership,
    life: Life,
    ending: Status,
    paused_until: Option<Millis>,
    batch: Backlog<Slice>,
    handler_time: Millis,
}

impl Consumer {
    pub fn start(app: Rc<App>, handler_time: Millis, world: &mut World, coordinator: &mut Coordinator) -> Self {
        let process = world.mail.len();
        world.mail.push(VecDeque::new());
        world.note(process, Happening::Started);
        app.topics.iter().for_each(|&topic| world.groups[app.group].offsets.subscribe(topic, world.now));
        let mut state = ClientState::new(process, app, world.after(START_UP));
        let client = &mut Client { me: &mut state, world, coordinator, thread: Thread::Main };
        let membership = Membership::new(client);
        client.wake_at(client.me.last_poll);
        let work = Work {
            membership,
            life: Life::Running,
            ending: Status::Stopped,
            paused_until: None,
            batch: Backlog::default(),
            handler_time,
        };
        Self { state, work }
    }

    pub fn process(&self) -> ProcessId {
        self.state.process
    }

    pub fn app(&self) -> &App {
        &self.state.app
    }

    pub fn life(&self) -> Life {
        self.work.life
    }

    pub fn status(&self) -> Status {
        let (work, standing) = (&self.work, self.work.membership.standing());
        match work.life {
            Life::Closing(_) | Life::Gone => work.ending,
            _ if work.paused_until.is_some() => Status::Paused,
            _ if self.cursors().is_empty() && standing == Status::Ready => Status::Spare,
            _ if self.cursors().is_empty() => Status::Waiting,
            _ if standing == Status::PutOut => Status::PutOut,
            _ if work.batch.is_empty() => Status::Ready,
            _ => Status::Working,
        }
    }

    /// One for each partition that it believes to be its own.
    pub fn cursors(&self) -> &[Cursor] {
        self.state.fetcher.cursors()
    }

    /// What the last poll returned and has not been handled, beginning with the record in hand.
    pub fn batch(&self) -> impl Iterator<Item = Slice> {
        self.work.batch.waiting().iter().cloned()
    }

    /// The batch, and what has been fetched for later polls.
    pub(super) fn in_hand(&self) -> impl Iterator<Item = Slice> {
        self.batch().chain(self.cursors().iter().map(|cursor| (cursor.partition, cursor.position..cursor.fetched)))
    }

    pub(super) fn set_handler_time(&mut self, time: Millis) {
        self.work.handler_time = time;
    }

    /// Tells whether it needs [`Input::Records`].
    #[inline(always)]
    pub(super) fn notice(&mut self, cursor: usize) -> bool {
        self.state.fetcher.mark_news(cursor)
    }

    pub(super) fn handle(&mut self, input: Input, world: &mut World, coordinator: &mut Coordinator) {
        let (work, client) =
            (&mut self.work, &mut Client { me: &mut self.state, world, coordinator, thread: Thread::Main });
        if matches!(work.life, Life::Gone) {
            return;
        }
        let result = match input {
            Input::Records => work.handle_records(client),
            Input::RecordHandled => work.handle_record_done(client),
            Input::Timeout => work.handle_timeout(client),
            Input::Stop => work.stop(client),
            Input::Pause(until) => return work.pause(client, until),
            Input::Crash => {
                work.ending = Status::Crashed;
                return work.end(client, Happening::Crashed);
            }
        };
        if let Err(error) = result {
            client.thread = Thread::Main;
            work.ending = Status::Failed;
            client.note(Happening::Failed(error));
            work.close(client);
        }
    }
}

#[derive(Clone, Copy)]
pub enum Input {
    /// Some of its partitions have been written to.
    Records,
    RecordHandled,
    Timeout,
    Stop,
    Pause(Millis),
    Crash,
}

impl Work {
    #[inline(always)]
    fn handle_records(&mut self, client: &mut Client) -> Result<(), Error> {
        client.me.fetcher.fetch_if_empty(&client.world.log);
        if client.me.polling { self.poll(client) } else { Ok(()) }
    }

    fn poll(&mut self, client: &mut Client) -> Result<(), Error> {
        if matches!(self.life, Life::Stopping) {
            self.close(client);
            return Ok(());
        }
        let joined = self.membership.is_quiet(client) || self.membership.poll(client)?;
        if joined && client.me.fetcher.needs_placing {
            client.place_cursors()?;
        }
        (client.me.polling, client.me.last_poll) = (true, client.now());
        let (room, fetcher) = (client.settings().max_poll_records, &mut client.me.fetcher);
        fetcher.fetch_if_empty(&client.world.log);
        fetcher.take(room, &mut self.batch);
        if self.batch.is_empty() {
            // A fetch that found its position out of range is dealt with in the same poll.
            if joined && fetcher.needs_placing {
                client.deadline(1);
            }
            return Ok(());
        }
        fetcher.fetch_if_empty(&client.world.log);
        client.me.polling = false;
        self.commit(client, CommitSync::Before)?;
        self.begin_record(client);
        Ok(())
    }

    #[inline(always)]
    fn begin_record(&self, client: &mut Client) {
        let done = client.world.after(self.handler_time);
        client.world.queue.set(Timer::Handler, client.me.process, done);
    }

    #[inline(always)]
    fn handle_record_done(&mut self, client: &mut Client) -> Result<(), Error> {
        if let Some(until) = self.paused_until {
            client.world.queue.set(Timer::Handler, client.me.process, until);
            return Ok(());
        }
        let Some((partition, offsets)) = self.batch.front() else { return Ok(()) };
        client.world.deliver(&client.me.app, client.me.process, *partition, offsets.start);
        offsets.start += 1;
        if offsets.start == offsets.end {
            self.batch.pop();
        }
        if self.batch.is_empty() {
            self.commit(client, CommitSync::After)?;
            return self.poll(client);
        }
        self.begin_record(client);
        Ok(())
    }

    #[inline(always)]
    fn commit(&mut self, client: &mut Client, moment: CommitSync) -> Result<(), Error> {
        if client.me.app.commit_sync == moment { self.commit_sync(client) } else { Ok(()) }
    }

    /// The application catches the two exceptions that a rebalance brings, and goes on.
    fn commit_sync(&mut self, client: &mut Client) -> Result<(), Error> {
        let rebalancing = match self.membership.commit_sync(client) {
            Ok(()) => return Ok(()),
            Err(CommitError::Fatal(error)) => return Err(error),
            Err(error) => matches!(error, CommitError::Rebalancing(_)),
        };
        client.note(Happening::CommitFailed { rebalancing });
        Ok(())
    }

    fn handle_timeout(&mut self, client: &mut Client) -> Result<(), Error> {
        if let Life::Closing(until) = self.life {
            self.finish_closing(client, until);
            return Ok(());
        }
        match self.paused_until {
            Some(until) if client.now() < until => {
                client.wake_at(until);
                return Ok(());
            }
            Some(_) => {
                self.paused_until = None;
                client.note(Happening::Resumed);
            }
            None => {}
        }
        self.membership.run_background(client);
        if self.batch.is_empty() {
            self.poll(client)?;
        }
        let now = client.now();
        let mail = client.world.mail[client.me.process].iter().map(|&(arrival, _)| arrival);
        let next = mail.chain([client.me.next_auto_commit, self.membership.next_deadline(client)]);
        client.wake_at(next.filter(|&at| at > now).min().unwrap_or(NEVER));
        Ok(())
    }

    fn stop(&mut self, client: &mut Client) -> Result<(), Error> {
        if self.life == Life::Running {
            self.life = Life::Stopping;
        }
        if client.me.polling { self.poll(client) } else { Ok(()) }
    }

    fn pause(&mut self, client: &mut Client, until: Millis) {
        if matches!(self.life, Life::Closing(_)) {
            return;
        }
        if self.paused_until.is_none() {
            client.note(Happening::Paused);
        }
        if std::mem::take(&mut client.me.polling) {
            client.me.last_poll = client.now();
        }
        self.paused_until = self.paused_until.max(Some(until));
        client.wake_at(until);
    }

    fn close(&mut self, client: &mut Client) {
        client.me.polling = false;
        self.batch = Backlog::default();
        self.membership.close(client);
        let until = client.world.after(CLOSE_TIMEOUT);
        self.life = Life::Closing(until);
        self.finish_closing(client, until);
    }

    fn finish_closing(&mut self, client: &mut Client, until: Millis) {
        if self.membership.finish_leaving(client) || until <= client.now() {
            return self.end(client, Happening::Closed);
        }
        let reply = client.world.mail[client.me.process].front().map_or(NEVER, |&(arrival, _)| arrival);
        client.wake_at(reply.min(until));
    }

    fn end(&mut self, client: &mut Client, how: Happening) {
        client.release(&client.me.fetcher.partitions());
        (self.life, self.paused_until, self.batch) = (Life::Gone, None, Backlog::default());
        client.note(how);
        client.world.queue.set(Timer::Launch, client.me.app.member, client.world.now);
    }
}
