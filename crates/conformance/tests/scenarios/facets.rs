//! A run, real or simulated, as named sequences from which all that is arbitrary has been taken out.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use lab_conformance::Entry;
use regex::{Captures, Regex};

pub type Facets = BTreeMap<String, Vec<String>>;

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Lines about connections, and second copies of what another line says. The simulator prints none of these.
static LEFT_OUT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        "Final assignment of partitions to consumers|received heartbeat interval|Requesting disconnect from",
        "|due to cause: coordinator unavailable|Received invalid metadata error|Bootstrap broker|ClientResponse",
    ))
});

/// Numbers that follow from the exact millisecond, or from a random id.
static ARBITRARY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(offset=|at offset |offsetEpoch=|leaderEpoch=|metadata hash |approximately by | in |port=|\(version",
        r"|correlation id |topic=__consumer_offsets partition=)(-?\d+|null|Optional\.empty|Optional\[\d+\])(ms|\b|)",
    ))
});

/// Its other lines tell of replies, which whichever thread next looks at the network reads. Those count as `main`'s.
static HEARTBEAT_THREADS_OWN: LazyLock<Regex> =
    LazyLock::new(|| pattern("poll timeout has expired|pro-actively leaving|session timed out without"));

/// Several members ask for a second round at once, and the broker names the first.
static FIRST_TO_ASK: LazyLock<Regex> = LazyLock::new(|| pattern("reason: .*(; client reason: need to revoke)"));

static OWN_ID: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"memberId='([^']+)'|given member-id: (\S+)|Member (\S+) with epoch"));
static ANY_ID: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[\w-]+-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[\w-]{22,}"));
static PARTITION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(orders|payments|refunds|charges)-\d+"));
static LIST: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[(([\w-]+-[\d?]+(, )?)+)\]"));
static MAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"(generation \d+: |offsets )\{(.*[)}])\}"));

/// With these assignors, which member gets which partition follows the hash of a random id. How many does not.
pub fn follows_hash_order(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| entry.text.contains("sticky'}") || entry.text.contains("'uniform' assignor"))
}

/// The process behind each member id, from the lines in which it names itself.
pub fn processes(entries: &[Entry]) -> BTreeMap<String, String> {
    let of_consumers = entries.iter().filter(|entry| entry.source.contains('.'));
    let named = of_consumers.filter_map(|entry| {
        let id = OWN_ID.captures(&entry.text)?.iter().skip(1).flatten().next()?.as_str();
        Some((id.to_owned(), entry.source.clone()))
    });
    named.collect()
}

pub fn hide_partitions(text: &str, by_count: bool) -> String {
    if by_count { PARTITION.replace_all(text, "$1-?").into() } else { text.into() }
}

fn sorted(list: &str, separator: &str) -> String {
    let mut items: Vec<_> = list.split(separator).collect();
    items.sort_unstable();
    items.join(separator)
}

/// A process may end before it logs its id. Other long words are not ids.
fn unnamed(word: &str) -> &str {
    if word.len() > 36 && word.contains('-') { "someone" } else { word }
}

fn plain(text: &str, processes: &BTreeMap<String, String>, by_count: bool) -> String {
    let text = ANY_ID
        .replace_all(text, |id: &Captures| processes.get(&id[0]).map_or(unnamed(&id[0]), String::as_str).to_owned());
    let text = FIRST_TO_ASK.replace(&text, "$1");
    let text = hide_partitions(&ARBITRARY.replace_all(&text, "$1#"), by_count);
    let text = LIST.replace_all(&text, |list: &Captures| format!("[{}]", sorted(&list[1], ", ").replace(',', "")));
    MAP.replace(&text, |map: &Captures| format!("{}{{{}}}", &map[1], sorted(&map[2], ", "))).into()
}

/// Each process's callbacks, and each thread's log.
pub fn of_entries(entries: &[Entry], groups: &[&str], by_count: bool) -> Facets {
    let (processes, mut facets) = (processes(entries), Facets::new());
    for Entry { source, thread, level, text, .. } in entries.iter().filter(|entry| !LEFT_OUT.is_match(&entry.text)) {
        let (name, item) = match level {
            None if source == "player" || text.starts_with("handled") => continue,
            None => (format!("callbacks of {source}"), hide_partitions(text.split(':').next().unwrap_or(""), by_count)),
            Some(level) => {
                let line = format!("{level} {}", plain(text, &processes, by_count));
                let group = groups.iter().find(|&group| text.contains(group)).unwrap_or(&groups[0]);
                match source.as_str() {
                    // When a leader leaves, the hash of their ids decides who is next.
                    _ if text.contains("Finished assignment") => {
                        (format!("log of the leader of {group}"), line.split("] ").skip(1).collect())
                    }
                    "broker" if text.contains("from leader") => {
                        (format!("log of the broker on {group}"), line.split(" for group").skip(1).collect())
                    }
                    "broker" => (format!("log of the broker on {group}"), line),
                    _ if thread == "heartbeat" && !HEARTBEAT_THREADS_OWN.is_match(text) => {
                        (format!("log of {source} main"), line)
                    }
                    _ => (format!("log of {source} {thread}"), line),
                }
            }
        };
        facets.entry(name).or_default().push(item);
    }
    for items in facets.values_mut() {
        // Java goes through a set of partitions in hash order.
        let per_partition = |line: &String| line.contains("ffset for partition") || line.contains("topic-partition");
        items.chunk_by_mut(|one, next| per_partition(one) && per_partition(next)).for_each(<[_]>::sort);
        // How many batches fit into a wait, or attempts into a reconnection, is a matter of milliseconds.
        let repeats = ["commit-failed", "Failing OffsetCommit", "Discovered"];
        items.dedup_by(|one, next| one == next && repeats.iter().any(|text| one.contains(text)));
    }
    facets
}

/// Who owns what, whatever the members are called.
pub fn owners(shares: impl Iterator<Item = Vec<String>>, by_count: bool) -> Vec<String> {
    let mut shares: Vec<_> = shares.map(|share| sorted(&hide_partitions(&share.join(" "), by_count), " ")).collect();
    shares.sort();
    shares
}

pub fn outcome(facets: &mut Facets, group: &str, [repeated, reordered, skipped]: [bool; 3]) {
    for (name, happened) in [("repeated", repeated), ("reordered", reordered), ("skipped", skipped)] {
        facets.insert(format!("{name} in {group}"), vec![happened.to_string()]);
    }
}
