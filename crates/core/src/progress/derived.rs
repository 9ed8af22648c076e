use std::collections::BTreeMap;

use super::{Action, Attempt, Log, Mode, Outcome};

/// What the log adds up to. It is never stored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    questions: BTreeMap<String, History>,
    done_pages: Vec<String>,
    last_page: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct History {
    first: Option<Outcome>,
    /// Indexed by [`Mode`].
    standings: [Standing; 4],
}

/// Where one question stands in one mode.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub first: Option<Outcome>,
    /// The answer on show; `None` while the question is open.
    pub current: Option<Attempt>,
    /// How often it has been reopened.
    pub round: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub total: usize,
    pub answered: usize,
    pub right_first_time: usize,
}

impl Standing {
    pub fn outcome(&self) -> Option<Outcome> {
        self.current.as_ref().map(|attempt| attempt.outcome)
    }
}

impl Score {
    pub fn is_complete(&self) -> bool {
        self.answered == self.total
    }
}

impl Progress {
    pub fn of(log: &Log) -> Self {
        let mut progress = Self::default();
        for action in log.events().iter().filter_map(|event| event.action.as_ref()) {
            progress.apply(action);
        }
        progress
    }

    /// Takes in the newest event's action.
    pub fn apply(&mut self, action: &Action) {
        match action {
            Action::Attempt(attempt) => {
                let history = self.questions.entry(attempt.question.clone()).or_default();
                history.first.get_or_insert(attempt.outcome);
                let standing = &mut history.standings[attempt.mode as usize];
                standing.first.get_or_insert(attempt.outcome);
                standing.current = Some(attempt.clone());
            }
            Action::Reopen { mode, questions } => {
                for question in questions {
                    if let Some(history) = self.questions.get_mut(question) {
                        let standing = &mut history.standings[*mode as usize];
                        standing.current = None;
                        standing.round += 1;
                    }
                }
            }
            Action::Visit { page } => self.last_page = Some(page.clone()),
            Action::Mark { page, done } => {
                self.done_pages.retain(|other| other != page);
                if *done {
                    self.done_pages.push(page.clone());
                }
            }
        }
    }

    pub fn standing(&self, question: &str, mode: Mode) -> Standing {
        let history = self.questions.get(question);
        history.map(|history| history.standings[mode as usize].clone()).unwrap_or_default()
    }

    /// First attempts at `questions` in one mode, or in whichever mode each was first met.
    pub fn score(&self, questions: &[String], mode: Option<Mode>) -> Score {
        let mut score = Score { total: questions.len(), ..Score::default() };
        for history in questions.iter().filter_map(|question| self.questions.get(question)) {
            let first = mode.map_or(history.first, |mode| history.standings[mode as usize].first);
            score.answered += usize::from(first.is_some());
            score.right_first_time += usize::from(first == Some(Outcome::Correct));
        }
        score
    }

    pub fn is_marked_done(&self, page: &str) -> bool {
        self.done_pages.iter().any(|done| done == page)
    }

    pub fn last_page(&self) -> Option<&str> {
        self.last_page.as_deref()
    }
}
