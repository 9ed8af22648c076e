use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

use crate::group::{Group, Partition};
use crate::table::Table;

/// An owner is written as one digit.
const RADIX: u32 = 36;

/// What a real assignor made of one group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assigned {
    pub group: Group,
    pub answer: Answer,
}

/// The answer under ids whose hash order is their sort order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Sound {
        /// The sorted partitions of each member.
        owned: Vec<Vec<Partition>>,
        /// `None` where all other ids that were tried gave the same owners.
        variation: Option<Variation>,
    },
    /// Kafka threw, or assigned a partition that does not exist.
    Broken,
    /// Kafka gave a partition to a member that is not subscribed to its topic.
    Unsubscribed,
}

/// What was seen under all the ids that were tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// Each holds the members' partition counts, ascending.
    pub balances: Vec<Vec<usize>>,
    /// How many of the partitions that members said they owned were taken from them.
    pub moves: RangeInclusive<usize>,
}

/// Every answer of one assignor, such as `cooperative-sticky` or `broker-uniform`.
pub fn assignments(assignor: &str) -> Result<Vec<Assigned>> {
    Table::read("assignors.tsv")?.parse(["topics", "members", assignor], |[topics, members, answer]| {
        let group = Group::parse(topics, members)?;
        Ok(Assigned { answer: parse_answer(answer, &group)?, group })
    })
}

fn parse_answer(cell: &str, group: &Group) -> Result<Answer> {
    let (owners, variation) = match cell.split(' ').collect::<Vec<_>>()[..] {
        ["!broken"] => return Ok(Answer::Broken),
        ["!unsubscribed"] => return Ok(Answer::Unsubscribed),
        [owners] => (owners, None),
        [owners, balances, moves] => (owners, Some(parse_variation(balances, moves)?)),
        _ => bail!("`{cell}` is not an answer"),
    };
    let partitions = group.partitions();
    ensure!(owners.len() == partitions.len(), "{} owners for {} partitions", owners.len(), partitions.len());
    let mut owned = vec![Vec::new(); group.members.len()];
    for (owner, partition) in owners.chars().zip(partitions).filter(|&(owner, _)| owner != '-') {
        owned.get_mut(digit(owner)?).context("no such member")?.push(partition);
    }
    Ok(Answer::Sound { owned, variation })
}

fn parse_variation(balances: &str, moves: &str) -> Result<Variation> {
    let balances = balances.split('|').map(|counts| counts.split(',').map(str::parse).collect());
    let (fewest, most) = moves.split_once('-').context("the moves are not a range")?;
    Ok(Variation { balances: balances.collect::<Result<_, _>>()?, moves: fewest.parse()?..=most.parse()? })
}

fn digit(character: char) -> Result<usize> {
    Ok(character.to_digit(RADIX).with_context(|| format!("`{character}` is not a member"))? as usize)
}
