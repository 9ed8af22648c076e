//! What a learner does with the simulator: turn knobs, act, replay, and be judged on goals.

mod act;
mod goal;
mod headline;
mod key_text;
mod knob;
mod link;
mod meaning;
mod replay;
mod scene;
mod summary;

pub use act::Act;
pub use goal::{Goal, Measure, Measures};
pub use headline::Headline;
pub use knob::{Knob, apply, differences, properties};
pub use link::{LinkError, MAX_LINK_BYTES, read_link, write_link};
pub use meaning::Meaning;
pub use replay::Replay;
pub use scene::{FLIGHT, Lane, Seat, Stage, Tile, TileState};
pub use summary::{Stop, Summary};
