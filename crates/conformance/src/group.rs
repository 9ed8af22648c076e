//! A consumer group as the assignors are asked about it, and its two cells in a table.

use anyhow::{Context, Result, bail};

use crate::table::optional;

/// An index into [`Group::topics`], and a partition number.
pub type Partition = (u32, u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// Names and partition counts. A topic without partitions does not exist.
    pub topics: Vec<(String, u32)>,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// The member id, without its random suffix.
    pub id: String,
    pub instance_id: Option<String>,
    pub topics: Vec<u32>,
    pub generation: i32,
    pub owned: Vec<Partition>,
}

impl Group {
    /// Every partition, topic by topic.
    pub fn partitions(&self) -> Vec<Partition> {
        let topics = (0..).zip(&self.topics);
        topics.flat_map(|(topic, &(_, count))| (0..count).map(move |number| (topic, number))).collect()
    }

    /// The cells `topics` and `members`.
    pub fn cells(&self) -> [String; 2] {
        let topics: Vec<_> = self.topics.iter().map(|(name, count)| format!("{name}:{count}")).collect();
        let members: Vec<_> = self.members.iter().map(Member::write).collect();
        [topics.join(" "), members.join(" ")]
    }

    pub(crate) fn parse(topics: &str, members: &str) -> Result<Self> {
        let topics = topics.split_terminator(' ').map(|topic| {
            let (name, count) = topic.split_once(':').context("a topic has no partition count")?;
            Ok((name.to_owned(), count.parse()?))
        });
        let members = members.split_terminator(' ').map(Member::parse);
        Ok(Self { topics: topics.collect::<Result<_>>()?, members: members.collect::<Result<_>>()? })
    }
}

impl Member {
    fn write(&self) -> String {
        let Self { id, instance_id, topics, generation, owned } = self;
        let instance_id = instance_id.as_deref().unwrap_or_default();
        let topics: String = topics.iter().copied().map(letter).collect();
        let owned: Vec<_> = owned.iter().map(|&(topic, number)| format!("{}{number}", letter(topic))).collect();
        format!("{id}/{instance_id}/{topics}/{generation}/{}", owned.join(","))
    }

    fn parse(text: &str) -> Result<Self> {
        let [id, instance_id, topics, generation, owned] = text.split('/').collect::<Vec<_>>()[..] else {
            bail!("`{text}` is not a member");
        };
        let owned = owned.split_terminator(',').map(|partition| {
            let mut characters = partition.chars();
            Ok((topic(characters.next().context("an empty partition")?)?, characters.as_str().parse()?))
        });
        Ok(Self {
            id: id.to_owned(),
            instance_id: optional(instance_id, "", str::parse)?,
            topics: topics.chars().map(topic).collect::<Result<_>>()?,
            generation: generation.parse()?,
            owned: owned.collect::<Result<_>>()?,
        })
    }
}

fn letter(topic: u32) -> char {
    char::from(b'a' + topic as u8)
}

fn topic(letter: char) -> Result<u32> {
    u32::from(letter).checked_sub('a'.into()).with_context(|| format!("`{letter}` is not a topic"))
}
