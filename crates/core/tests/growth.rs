use lab_core::keys::{Move, MovedShare, PartitionCount, Topic};

fn count(count: u32) -> PartitionCount {
    count.try_into().unwrap()
}

#[test]
fn the_moved_share_matches_counting_remainders() {
    for from in 1..=40 {
        for to in 1..=40 {
            let cycle = from * to;
            let moved = (0..cycle).filter(|hash| hash % from != hash % to).count();
            let expected = 1000.0 * moved as f64 / f64::from(cycle);
            let permille = MovedShare::between(count(from), count(to)).permille();
            assert!((f64::from(permille) - expected).abs() <= 0.501, "{from} to {to}: {permille}, not {expected}");
        }
    }
}

#[test]
fn real_keys_move_in_the_predicted_share() {
    for (from, to) in [(6, 12), (6, 7), (10, 15), (12, 6), (500_000, 1_000_000)] {
        let moved = (0..20_000).filter(|n| Move::of(&format!("A-{n}"), count(from), count(to)).moves()).count();
        let predicted = MovedShare::between(count(from), count(to)).permille() as usize * 20;
        // Four standard deviations at the widest.
        assert!(moved.abs_diff(predicted) < 283, "{from} to {to}: {moved}, not {predicted}");
    }
}

#[test]
fn growth_leaves_old_records_where_they_are() {
    let mut topic = Topic::new(count(6));
    topic.send("A-4712", "created");
    topic.grow(count(12));
    topic.grow(count(3));
    topic.send("A-4712", "paid");
    assert_eq!((&topic.partitions()[2][..], &topic.partitions()[8][..]), (&["created"][..], &["paid"][..]));
}
