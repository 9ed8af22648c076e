use super::{Config, require};
use crate::sim::{Millis, Problem};

const IN_FLIGHT: &str = "max.in.flight.requests.per.connection";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProducerSettings {
    /// False under `acks=0`.
    pub awaits_acks: bool,
    pub retries: bool,
    pub idempotent: bool,
    pub max_in_flight: u32,
    pub linger: Millis,
    pub batch_size: u32,
    pub metadata_max_age: Millis,
}

impl ProducerSettings {
    pub fn new(config: &Config) -> Result<Self, Problem> {
        let acks = config.text("acks");
        if !["all", "-1", "0", "1"].contains(&acks) {
            return Err(config.invalid("acks", "String must be one of: all, -1, 0, 1"));
        }
        let (all_acks, retries) = (matches!(acks, "all" | "-1"), config.number("retries") > 0);
        let max_in_flight = config.number(IN_FLIGHT);
        let wants_idempotence = config.flag("enable.idempotence");
        // Idempotence that is on only by default gives way to these two without an error.
        if wants_idempotence && config.has("enable.idempotence") {
            require(retries, "Must set retries to non-zero when using the idempotent producer.")?;
            require(
                all_acks,
                "Must set acks to all in order to use the idempotent producer. Otherwise we cannot guarantee idempotence.",
            )?;
        }
        require(
            !wants_idempotence || max_in_flight <= 5,
            &format!(
                "To use the idempotent producer, {IN_FLIGHT} must be set to at most 5. Current value is {max_in_flight}."
            ),
        )?;
        Ok(Self {
            awaits_acks: acks != "0",
            retries,
            idempotent: wants_idempotence && all_acks && retries,
            max_in_flight,
            linger: config.number("linger.ms"),
            batch_size: config.number("batch.size"),
            metadata_max_age: config.number("metadata.max.age.ms").max(1),
        })
    }
}
