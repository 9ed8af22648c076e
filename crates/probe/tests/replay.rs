//! Scrubbing, acting and sharing, over random scenarios.

use lab_core::lab::{Act, LinkError, Replay, read_link, write_link};
use lab_core::sim::scenario::Key;
use lab_core::sim::{Millis, Scenario, Simulation};
use lab_probe::{random, trace};
use proptest::prelude::*;

fn played_to(scenario: &Scenario, instant: Millis) -> Simulation {
    let mut run = Simulation::new(scenario).expect("the scenario is valid");
    run.run_until(instant);
    run
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..random::seeded() })]

    #[test]
    fn any_seeks_end_where_playing_from_the_start_would(scenario in random::scenario(), percents in prop::array::uniform4(0..=100u32)) {
        let mut replay = Replay::finished(&scenario).unwrap();
        for instant in percents.map(|percent| scenario.duration_ms / 100 * percent) {
            replay.seek(instant);
            let mut straight = Simulation::new(&scenario).unwrap().with_details();
            straight.run_until(instant);
            prop_assert_eq!(trace(replay.present()), trace(&straight));
        }
    }

    #[test]
    fn an_act_leaves_the_past_as_it_was(scenario in random::scenario(), instant in 0..random::LAST_ACTION, which in 0..5usize) {
        let present = played_to(&scenario, instant);
        let mut changed = scenario.clone();
        [Act::Grow, Act::Spike, Act::Outage, Act::Key(Key::Type), Act::Deploy][which].add_to(&mut changed, &present);
        prop_assert_ne!(&changed, &scenario);
        let again = played_to(&changed, instant);
        prop_assert_eq!(trace(&again), trace(&present));
    }

    #[test]
    fn a_link_holds_its_whole_scenario_and_a_cut_one_is_refused(scenario in random::scenario(), cut in 1..40usize) {
        let link = write_link(&scenario);
        prop_assert_eq!(read_link(&link), Ok(scenario));
        prop_assert_eq!(read_link(&link[..link.len() - cut]), Err(LinkError::Damaged));
    }
}
