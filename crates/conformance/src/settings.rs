use anyhow::Result;

use crate::table::Table;

/// What the constructor of a real client made of a config.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// `consumer` or `producer`.
    pub kind: String,
    pub lines: Vec<String>,
    /// `accepted`, for a producer with `idempotent=` after it, or the message of the exception.
    pub outcome: String,
}

pub fn verdicts() -> Result<Vec<Verdict>> {
    Table::read("refusals.tsv")?.parse(["kind", "settings", "outcome"], |[kind, settings, outcome]| {
        let lines = settings.split_terminator(';').map(String::from).collect();
        Ok(Verdict { kind: kind.into(), lines, outcome: outcome.into() })
    })
}

/// Scope, name and default.
pub fn defaults() -> Result<Vec<[String; 3]>> {
    Table::read("defaults.tsv")?.parse(["scope", "name", "default"], |cells| Ok(cells.map(String::from)))
}
