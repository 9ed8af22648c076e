//! The runs on show, the playhead, and what each control does to them.

use lab_core::lab::{Act, Knob, Replay, Summary};
use lab_core::sim::{Millis, Problem, Record, Scenario, Simulation};
use lab_schema::run::{SPEEDS, Showing};

#[derive(Clone, PartialEq)]
pub struct Recipe {
    pub scenario: Scenario,
    /// The preset and the turned knobs that give this scenario, as long as nothing else has changed it.
    pub preset: Option<usize>,
    pub turned: Vec<String>,
}

pub struct Variant {
    pub recipe: Recipe,
    /// Of the last scenario that could be run, which while there is a problem is not the recipe's.
    pub replay: Replay,
    /// `None` until the run is finished.
    pub summary: Option<Summary>,
    pub problem: Option<Problem>,
}

#[derive(Clone)]
pub enum Command {
    PlayOrPause,
    Speed,
    Seek(Millis),
    /// Forward or back, to the nearest event or the nearest rebalance.
    Step(bool),
    Rebalance(bool),
    Follow(Option<Record>),
    FollowAny,
    Member(usize),
    Explain(usize),
    Act(Act),
    Undo,
}

pub struct Session {
    pub variants: Vec<Variant>,
    pub selected: usize,
    pub now: Millis,
    pub playing: bool,
    pub speed: u32,
    /// Of the stage, in pixels.
    pub width: i32,
    pub followed: Option<Record>,
    /// Whom the buttons for one member are about.
    pub member: usize,
    /// A line of the log.
    pub explained: Option<usize>,
    /// The knob last typed in, and its text, which need not be a value yet.
    pub typed: Option<(String, String)>,
    pub before_acts: Vec<Vec<Recipe>>,
}

impl Recipe {
    pub fn new(scenario: Scenario, preset: Option<usize>) -> Self {
        Self { scenario, preset, turned: Vec::new() }
    }

    pub fn turn(&mut self, name: &str, value: &str) -> Result<(), Problem> {
        Knob::named(name)?.set(&mut self.scenario, value.trim())?;
        // Only the last line may go, since a change of protocol also changes other settings.
        let same =
            self.turned.last().is_some_and(|line| line.split('=').next() == Some(name) && !name.ends_with("protocol"));
        self.turned.truncate(self.turned.len() - usize::from(same));
        self.turned.push(format!("{name}={}", value.trim()));
        Ok(())
    }
}

impl Variant {
    pub fn new(recipe: Recipe) -> Result<Self, Problem> {
        Ok(Self { replay: Replay::new(&recipe.scenario)?, recipe, summary: None, problem: None })
    }

    pub fn rerun(&mut self) {
        match Self::new(self.recipe.clone()) {
            Ok(fresh) => *self = fresh,
            Err(problem) => self.problem = Some(problem),
        }
    }

    /// Computes one more piece.
    pub fn extend(&mut self) {
        self.replay.extend();
        self.summary = self.replay.is_finished().then(|| Summary::of(self.replay.whole()));
        self.problem = self.problem.take().or(self.replay.whole().overrun());
    }

    /// The summary, if it is of the settings on show.
    pub fn results(&self) -> Option<&Summary> {
        self.summary.as_ref().filter(|_| self.problem.is_none())
    }
}

impl Session {
    /// Computed in full, since the first render is also made at build time.
    pub fn new(showing: &Showing, preset: Option<usize>) -> Self {
        let variant = Variant::new(Recipe::new(showing.scenario.clone(), preset)).expect("the build has played it");
        let mut session = Self {
            variants: vec![variant],
            selected: 0,
            now: showing.from_ms,
            playing: false,
            speed: showing.speed,
            width: 1000,
            followed: None,
            member: 0,
            explained: None,
            typed: None,
            before_acts: Vec::new(),
        };
        while session.compute() {}
        session.seek(showing.from_ms);
        session
    }

    pub fn variant(&self) -> &Variant {
        &self.variants[self.selected]
    }

    pub fn variant_mut(&mut self) -> &mut Variant {
        &mut self.variants[self.selected]
    }

    pub fn whole(&self) -> &Simulation {
        self.variant().replay.whole()
    }

    pub fn duration(&self) -> Millis {
        self.whole().script().duration
    }

    /// Computes a piece of an unfinished run, and tells whether there was one.
    pub fn compute(&mut self) -> bool {
        self.variants.iter_mut().find(|variant| variant.summary.is_none()).map(Variant::extend).is_some()
    }

    pub fn seek(&mut self, instant: Millis) {
        let now = instant.min(self.duration());
        self.now = now;
        self.variant_mut().replay.seek(now);
    }

    pub fn show(&mut self, variants: Vec<Variant>) {
        (self.variants, self.selected, self.followed, self.explained, self.typed) = (variants, 0, None, None, None);
        self.before_acts.clear();
    }

    fn pause_at(&mut self, instant: Millis) {
        self.playing = false;
        self.seek(instant);
    }

    pub fn obey(&mut self, command: &Command) {
        match *command {
            Command::PlayOrPause => {
                self.playing = !self.playing;
                self.seek(if self.now == self.duration() { 0 } else { self.now });
            }
            Command::Speed => self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(1),
            Command::Seek(instant) => self.pause_at(instant),
            Command::Step(forward) => self.pause_at(Summary::next_instant(self.whole(), self.now, forward)),
            Command::Rebalance(forward) => {
                let all = self.variant().summary.as_ref().map_or(&[][..], |summary| summary.rebalances(self.whole()));
                let mut times = all.iter().map(|rebalance| rebalance.at);
                let next = if forward { times.find(|&at| at > self.now) } else { times.rfind(|&at| at < self.now) };
                self.pause_at(next.unwrap_or(self.now));
            }
            Command::Follow(record) => self.followed = record,
            Command::FollowAny => {
                let summary = self.variant().summary.as_ref();
                self.followed = summary.and_then(|summary| summary.worth_following(self.whole(), self.now));
            }
            Command::Member(member) => self.member = member,
            Command::Explain(line) => {
                (self.explained, self.playing) = (Some(line).filter(|_| self.explained != Some(line)), false);
            }
            Command::Act(ref act) => self.act(act),
            Command::Undo => {
                self.typed = None;
                for (variant, recipe) in self.variants.iter_mut().zip(self.before_acts.pop().unwrap_or_default()) {
                    variant.recipe = recipe;
                    variant.rerun();
                }
            }
        }
    }

    /// It happens in every variant, and the run goes on.
    fn act(&mut self, act: &Act) {
        self.before_acts.push(self.variants.iter().map(|variant| variant.recipe.clone()).collect());
        for variant in &mut self.variants {
            variant.replay.seek(self.now);
            act.add_to(&mut variant.recipe.scenario, variant.replay.present());
            variant.recipe.preset = None;
            variant.rerun();
        }
        (self.playing, self.explained, self.typed) = (true, None, None);
    }
}
