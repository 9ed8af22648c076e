//! The parameters of each kind of figure. `docs/authoring.md` says what they mean to an author.

use lab_core::keys::{Client, PartitionCount};
use serde::{Deserialize, Serialize};

use crate::Markup;
use crate::run::RunFigure;

/// The most lanes that a live figure draws.
pub const MAX_LANES: u32 = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub caption: Markup,
    pub picture: Picture,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    SendKeys(SendKeys),
    Growth(Growth),
    Clients(Clients),
    Run(Box<RunFigure>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SendKeys {
    pub partitions: PartitionCount,
    pub keys: Vec<String>,
    #[serde(default)]
    pub sent: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    pub from: PartitionCount,
    pub to: PartitionCount,
    pub max: PartitionCount,
    pub keys: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clients {
    pub partitions: PartitionCount,
    pub keys: Vec<String>,
    pub clients: Vec<Client>,
}
