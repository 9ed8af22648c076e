//! The lessons' live figures.

mod clients;
mod growth;
mod send_keys;

pub use clients::*;
pub use growth::*;
pub use send_keys::*;
use yew::prelude::*;

/// What the figure shows now, in words; read out when it changes.
fn outcome(words: String) -> Html {
    html! { <p class="outcome" role="status">{words}</p> }
}
