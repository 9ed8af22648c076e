//! What a recording shows, worked out from its lines with none of the simulator's code.

use std::collections::{BTreeMap, BTreeSet};

use lab_conformance::Entry;
use lab_core::sim::script::{Script, Step};

use crate::facets::{self, Facets, pattern};

/// The first fragment that the broker's reason holds gives the cause.
const CAUSES: [(&str, &str); 17] = [
    ("Adding new member", "Joined"),
    ("] Member \\S+ joins the consumer group", "Joined"),
    ("] Static member \\S+ with instance id \\S+ joins", "Joined"),
    ("explicit `LeaveGroup`", "Closed"),
    ("left the consumer group", "Closed"),
    ("on heartbeat expiration", "SessionExpired"),
    ("session expired", "SessionExpired"),
    ("pending sync request expiration", "RebalanceTimeout"),
    ("fenced from the group", "RebalanceTimeout"),
    ("need to revoke partitions", "SecondRound"),
    ("cached metadata has changed", "TopicGrew"),
    ("selectedProtocol will change", "AssignorChanged"),
    ("Updating metadata for", "Rejoined"),
    ("re-joining group during", "Rejoined"),
    ("re-joins the consumer group", "Rejoined"),
    ("with stale assignment", "Rejoined"),
    ("", "TopicGrew"),
];

pub fn facets(script: &Script, entries: &[Entry], by_count: bool) -> Facets {
    let groups: Vec<_> = script.groups.iter().map(|group| group.name.as_str()).collect();
    let mut facets = facets::of_entries(entries, &groups, by_count);
    for (group, name) in groups.iter().enumerate() {
        facets.insert(format!("rebalances of {name}"), rebalances(entries, name));
        let shares = replay(script, entries, group, |_, _| {}).into_values().map(Vec::from_iter);
        facets.insert(format!("owners in {name}"), facets::owners(shares, by_count));
        facets::outcome(&mut facets, name, outcome(script, entries, group));
    }
    for words in entries.iter().filter_map(|entry| own_words(entry, "log")) {
        facets.insert(format!("records of {}", words[0]), words[2..].iter().map(|&id| id.into()).collect());
    }
    facets
}

/// What follows the first word of one of our own notes.
fn own_words<'a>(entry: &'a Entry, first: &str) -> Option<Vec<&'a str>> {
    let mut words = entry.text.split(' ');
    (entry.level.is_none() && words.next() == Some(first)).then(|| words.collect())
}

fn is_in(script: &Script, entry: &Entry, group: usize) -> bool {
    let member = entry.source.split_once('.').and_then(|(name, _)| script.member(name).ok());
    member.is_some_and(|member| script.members[member].group == group)
}

fn rebalances(entries: &[Entry], group: &str) -> Vec<String> {
    let (processes, causes) = (facets::processes(entries), CAUSES.map(|(text, cause)| (pattern(text), cause)));
    let broker: Vec<_> =
        entries.iter().filter(|entry| entry.source == "broker" && entry.text.contains(group)).collect();
    let mut found = Vec::new();
    for (place, entry) in broker.iter().enumerate() {
        // The new protocol, and a downgrade from it, give the reason in the line before.
        let reason = match &entry.text {
            text if text.contains("Bumped group epoch") || text.contains("for member leaving") => {
                Some(broker[place - 1]).filter(|before| entry.at - before.at < 100).map_or("", |before| &before.text)
            }
            text if text.contains("Preparing to rebalance") => text,
            _ => continue,
        };
        let mut cause = causes.iter().find(|(text, _)| text.is_match(reason)).expect("the last fits all").1;
        let named =
            processes.iter().filter(|(id, _)| reason.contains(*id) && !["TopicGrew", "SecondRound"].contains(&cause));
        let process = named.map(|(_, process)| process.as_str()).next().unwrap_or_default();
        let timed_out =
            |line: &Entry| line.text.contains("poll timeout has expired") && line.at.abs_diff(entry.at) < 500;
        if cause == "Closed" && entries.iter().any(|line| line.source == process && timed_out(line)) {
            cause = "PollTimeout";
        }
        found.push(format!("{cause} {process}"));
    }
    found
}

type Shares<'a> = BTreeMap<&'a str, BTreeSet<String>>;

/// Follows the callbacks, tells `watch` which partitions have a running reader after each, and returns the last shares.
fn replay<'a>(
    script: &Script,
    entries: &'a [Entry],
    group: usize,
    mut watch: impl FnMut(&Entry, BTreeSet<&String>),
) -> Shares<'a> {
    let (mut shares, mut paused) = (Shares::new(), BTreeSet::new());
    for entry in entries.iter().filter(|entry| entry.level.is_none() && !entry.text.starts_with("handled")) {
        let (process, mut words) = (entry.source.as_str(), entry.text.split(' '));
        match words.next().filter(|_| is_in(script, entry, group)) {
            Some("started" | "assigned") => shares.entry(process).or_default().extend(words.map(String::from)),
            Some("revoked" | "lost") => words.for_each(|gone| _ = shares.entry(process).or_default().remove(gone)),
            Some("closed" | "crashed") => _ = shares.remove(process),
            Some("paused") => _ = paused.insert(process),
            Some("resumed") => _ = paused.remove(process),
            _ => {}
        }
        watch(entry, shares.iter().filter(|(who, _)| !paused.contains(*who)).flat_map(|(_, share)| share).collect());
    }
    shares
}

/// The longest, and the total for each partition, from when all the first members first had partitions between them.
pub fn pauses(script: &Script, entries: &[Entry], group: usize) -> [u64; 2] {
    let mut counts: Vec<_> = script.topics.iter().map(|topic| topic.partitions).collect();
    let subscriptions = script.steps.iter().filter_map(|(at, step)| match step {
        Step::Start(app) | Step::Restart { app, .. } if app.group == group => Some((*at, app.topics.clone())),
        _ => None,
    });
    let subscriptions: Vec<_> = subscriptions.collect();
    let first_members = subscriptions.iter().filter(|(at, _)| *at <= script.groups[group].started_by).count();
    let (mut fed, mut settled) = (BTreeSet::new(), false);
    let (mut unread_since, mut gaps, mut partitions) = (BTreeMap::new(), Vec::new(), 0);
    replay(script, entries, group, |entry, read| {
        if let Some([topic, count]) = own_words(entry, "grown").as_deref() {
            counts[script.topic(topic).expect("a known topic")] = count.parse().expect("a count");
        }
        if is_in(script, entry, group) && entry.text.starts_with("assigned ") {
            fed.insert(entry.source.clone());
        }
        let topics: BTreeSet<_> =
            subscriptions.iter().filter(|(at, _)| *at <= entry.at).flat_map(|(_, all)| all).collect();
        let wanted = topics.into_iter().map(|&topic| (&script.topics[topic as usize].name, counts[topic as usize]));
        let wanted: Vec<_> = wanted.flat_map(|(name, count)| (0..count).map(move |n| format!("{name}-{n}"))).collect();
        partitions = wanted.len();
        settled |= fed.len() >= first_members.min(partitions) && read.len() == partitions;
        for partition in wanted.into_iter().filter(|_| settled) {
            if read.contains(&partition) {
                gaps.extend(unread_since.remove(&partition).map(|since| entry.at - since));
            } else {
                unread_since.entry(partition).or_insert(entry.at);
            }
        }
    });
    gaps.extend(unread_since.values().map(|since| script.duration - since));
    [
        gaps.iter().max().map_or(0, |&gap| gap.into()),
        gaps.iter().map(|&gap| u64::from(gap)).sum::<u64>() / partitions as u64,
    ]
}

/// Whether records were repeated, reordered and skipped.
fn outcome(script: &Script, entries: &[Entry], group: usize) -> [bool; 3] {
    let handled =
        entries.iter().filter(|entry| is_in(script, entry, group)).filter_map(|entry| own_words(entry, "handled"));
    let number = |word: &str| word.parse::<u32>().expect("a number");
    let (mut events, mut offsets) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeMap::<_, BTreeSet<_>>::new());
    let (mut repeated, mut reordered) = (false, false);
    for words in handled {
        let (entity, event) = words[2].rsplit_once('/').expect("an entity and an event");
        let seen = events.entry(entity).or_default();
        repeated |= seen.contains(&number(event));
        reordered |= !seen.contains(&number(event)) && seen.last() > Some(&number(event));
        seen.insert(number(event));
        offsets.entry(words[0]).or_default().insert(number(words[1]));
    }
    // Every scenario reads each partition from its first record, so any hole below what it has passed is a loss.
    let commits = entries.iter().filter_map(|entry| own_words(entry, "committed"));
    let mut commits = commits.filter(|words| words[0] == script.groups[group].name);
    let handled_below = |partition, end| offsets.get(partition).map_or(0, |all| all.range(..end).count() as u32);
    let passed_over = commits.any(|words| handled_below(words[1], number(words[2])) < number(words[2]))
        || offsets.values().any(|all| all.last().is_some_and(|last| last + 1 > all.len() as u32));
    [repeated, reordered, passed_over || lacks_an_entity(entries)]
}

/// Entities are numbered in order, so a hole among those that the broker holds is a record that never arrived.
fn lacks_an_entity(entries: &[Entry]) -> bool {
    let logs: Vec<_> = entries.iter().filter_map(|entry| own_words(entry, "log")).collect();
    let ids: BTreeSet<_> =
        logs.iter().flat_map(|words| &words[2..]).filter_map(|id| id.rsplit_once('/')).map(|id| id.0).collect();
    ids.iter().filter_map(|id| id.split_once('/')).any(|(producer, entity)| {
        let before = entity.parse::<u32>().expect("a number").saturating_sub(1);
        !ids.contains(format!("{producer}/{before}").as_str())
    })
}
