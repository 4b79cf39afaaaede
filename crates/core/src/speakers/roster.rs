//! The list of a meeting's speakers, with what people have done to each.

use serde::{Deserialize, Serialize};

use crate::{Refusal, Speaker, SpeakerId};

/// The most that a meeting has, those that were merged into others included.
pub const MAX_SPEAKERS: u16 = 100;

/// In order of id. Its JSON form is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster(pub(super) Vec<Entry>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    #[serde(flatten)]
    pub speaker: Speaker,
    /// A person gave it its name or took that away, so no remembered voice names it.
    pub named: bool,
    /// A person has named it, merged it or given it rows, so it stays whatever the voices say.
    pub kept: bool,
    /// Its voice is still told apart, and its rows go to this speaker, who is merged into nobody.
    pub merged_into: Option<SpeakerId>,
}

impl Roster {
    /// Those that readers see.
    pub fn speakers(&self) -> impl Iterator<Item = &Speaker> {
        self.0.iter().filter(|entry| entry.merged_into.is_none()).map(|entry| &entry.speaker)
    }

    /// The speaker whose rows those of `id` are.
    pub fn resolve(&self, id: SpeakerId) -> Option<SpeakerId> {
        Some(self.entry(id)?.merged_into.unwrap_or(id))
    }

    pub(super) fn entry(&self, id: SpeakerId) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.speaker.id == id)
    }

    /// The entry of a speaker whom a person has made use of, and so confirmed, with any name that
    /// was recognised. They may still name one who has been merged meanwhile.
    pub(super) fn confirm(&mut self, id: SpeakerId) -> Result<&mut Entry, Refusal> {
        let id = self.resolve(id);
        let entry = self.0.iter_mut().find(|entry| Some(entry.speaker.id) == id);
        let entry = entry.ok_or(Refusal::UnknownSpeaker)?;
        entry.kept = true;
        entry.named |= std::mem::take(&mut entry.speaker.recognised);
        Ok(entry)
    }

    /// Adds a speaker with the lowest id that is free.
    pub(super) fn add(&mut self) -> Result<SpeakerId, Refusal> {
        let free = (1..=MAX_SPEAKERS).map(SpeakerId).find(|&id| self.entry(id).is_none());
        let id = free.ok_or(Refusal::TooManySpeakers)?;
        let entry =
            Entry { speaker: Speaker::unnamed(id), named: false, kept: false, merged_into: None };
        self.0.insert(self.0.partition_point(|entry| entry.speaker.id < id), entry);
        Ok(id)
    }
}
