//! What it means to agree with three recordings that may differ among themselves.

use std::collections::BTreeSet;

use similar::{Algorithm, DiffOp, TextDiff, capture_diff_slices};

use crate::facets::Facets;

/// Where they are the same, ours must be that. Elsewhere ours must have all that they share, in that order, and
/// nothing that none of them has.
pub fn check(ours: &Facets, takes: &[Facets]) -> Vec<String> {
    let names: BTreeSet<_> = takes.iter().chain([ours]).flat_map(Facets::keys).collect();
    let mut found = Vec::new();
    for name in names {
        let of = |facets: &Facets| facets.get(name).cloned().unwrap_or_default();
        let (ours, theirs): (_, Vec<_>) = (of(ours), takes.iter().map(of).collect());
        let shared = theirs.iter().skip(1).fold(theirs[0].clone(), |shared, take| common(&shared, take));
        let unanimous = theirs.iter().all(|take| *take == shared);
        let agrees = if unanimous {
            ours == shared
        } else if name.starts_with("records of") {
            // Which record goes where can be random, and then what three plays share is chance.
            true
        } else {
            common(&shared, &ours) == shared && ours.iter().all(|item| theirs.iter().any(|take| take.contains(item)))
        };
        println!("FACET {} {name}", if unanimous { "same" } else { "varies" });
        if !agrees {
            let [shared, ours] = [shared, ours].map(|items| items.join("\n") + "\n");
            let kafka = if unanimous { "all three" } else { "what the three share" };
            let diff =
                TextDiff::from_lines(&shared, &ours).unified_diff().context_radius(2).header(kafka, "ours").to_string();
            found.push(format!("{name}\n{diff}"));
        }
    }
    found
}

/// The longest common subsequence.
fn common(left: &[String], right: &[String]) -> Vec<String> {
    let same =
        capture_diff_slices(Algorithm::Myers, left, right).into_iter().filter(|op| matches!(op, DiffOp::Equal { .. }));
    same.flat_map(|op| left[op.old_range()].to_vec()).collect()
}
