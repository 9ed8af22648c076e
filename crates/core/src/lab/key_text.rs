//! A choice of key as the value of a knob.

use super::knob::lookup;
use crate::keys::whole_number;
use crate::sim::scenario::{Key, Keyless};

const KEYLESS: [(&str, Keyless); 4] = [
    ("sticky-bytes", Keyless::StickyBytes),
    ("round-robin", Keyless::RoundRobin),
    ("sticky-batch", Keyless::StickyBatch),
    ("random", Keyless::Random),
];

impl Key {
    /// Such as `entity`, `few:EU,US` or `hot:mega-pizza:60`.
    pub fn text(&self) -> String {
        match self {
            Self::Entity => "entity".to_owned(),
            Self::Type => "type".to_owned(),
            Self::Few(keys) => format!("few:{}", keys.join(",")),
            Self::Hot { key, percent } => format!("hot:{key}:{percent}"),
            Self::Salted { key, percent, salts } => format!("salted:{key}:{percent}:{salts}"),
            Self::None(rule) => {
                format!("none:{}", KEYLESS.iter().find(|entry| entry.1 == *rule).map_or("", |entry| entry.0))
            }
        }
    }

    pub fn read(text: &str) -> Option<Self> {
        let number = |text| u32::try_from(whole_number(text).ok()?).ok();
        Some(match *text.split(':').collect::<Vec<_>>() {
            ["entity"] => Self::Entity,
            ["type"] => Self::Type,
            ["few", keys] => Self::Few(keys.split(',').map(str::to_owned).collect()),
            ["hot", key, percent] => Self::Hot { key: key.to_owned(), percent: number(percent)? },
            ["salted", key, percent, salts] => {
                Self::Salted { key: key.to_owned(), percent: number(percent)?, salts: number(salts)? }
            }
            ["none", rule] => Self::None(lookup(&KEYLESS, rule)?),
            _ => return None,
        })
    }
}
