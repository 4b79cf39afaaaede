//! What people do with speakers: name them, merge them, and give them rows.

use super::roster::Entry;
use crate::{Attendee, Meeting, Person, Refusal, Speaker, SpeakerId, Speech, UserId};

/// Who a person says that a speaker is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Naming {
    /// Nobody whom they can name. It also turns a suggestion or a recognised name down.
    Unknown,
    Name(String),
    Member(Person),
}

impl Meeting {
    /// Adds somebody who was missed. A member who is a speaker already is not added again.
    pub fn add_speaker(&mut self, naming: Naming) -> Result<Speaker, Refusal> {
        if let Some(id) = self.speaker_who_is(&naming).map(|speaker| speaker.id) {
            return Ok(self.facts.labelling.roster.confirm(id)?.speaker.clone());
        }
        let id = self.facts.labelling.roster.add()?;
        self.set_name(id, naming)
    }

    /// Says who a speaker is. If that is a member whom another speaker is already, the two become
    /// one, and the rows need [`Meeting::follow_merges`].
    pub fn name_speaker(&mut self, id: SpeakerId, naming: Naming) -> Result<(), Refusal> {
        // A person who names somebody else as that member corrects a recognised name.
        if let Some(same) = self.speaker_who_is(&naming).filter(|speaker| !speaker.recognised) {
            self.merge_speakers(id, same.id)?;
        }
        self.set_name(id, naming).map(drop)
    }

    /// A member says that a speaker is them. That is taken on trust, unless the speaker is known as
    /// another member, or the owner has typed another name for them. A typed name stays.
    pub fn claim_speaker(&mut self, id: SpeakerId, mut person: Person) -> Result<(), Refusal> {
        let id = self.resolve_speaker(id);
        let speaker =
            self.speakers().find(|it| Some(it.id) == id).ok_or(Refusal::UnknownSpeaker)?;
        let may_be_them = match (speaker.user_id, &speaker.name) {
            (Some(user), _) => user == person.user_id,
            (None, Some(typed)) => {
                person.user_id == self.owner() || typed.to_lowercase() == person.name.to_lowercase()
            }
            (None, None) => true,
        };
        if !may_be_them {
            return Err(Refusal::SpeakerTaken);
        }
        person.name = speaker.name.clone().unwrap_or(person.name);
        self.set_name(speaker.id, Naming::Member(person)).map(drop)
    }

    /// Makes `from` part of `into`, who takes their name if they have none. The rows then need
    /// [`Meeting::follow_merges`].
    pub fn merge_speakers(&mut self, from: SpeakerId, into: SpeakerId) -> Result<(), Refusal> {
        let roster = &mut self.facts.labelling.roster;
        let known = roster.resolve(from).zip(roster.resolve(into));
        let (from, into) = known.ok_or(Refusal::UnknownSpeaker)?;
        if from == into {
            return Ok(());
        }
        let gone = std::mem::replace(&mut roster.confirm(from)?.speaker, Speaker::unnamed(from));
        let target = roster.confirm(into)?;
        if target.speaker.name.is_none() && gone.name.is_some() {
            (target.speaker, target.named) = (Speaker { id: into, ..gone }, true);
        }
        for entry in &mut roster.0 {
            if entry.merged_into.unwrap_or(entry.speaker.id) == from {
                entry.merged_into = Some(into);
            }
        }
        Ok(())
    }

    /// Returns those of `rows` whose speaker has been merged, with the one that they have now.
    pub fn follow_merges(&mut self, mut rows: Vec<Speech>) -> Vec<Speech> {
        rows.retain_mut(|row| {
            let now = row.speaker.and_then(|id| self.resolve_speaker(id));
            std::mem::replace(&mut row.speaker, now) != now
        });
        self.report_rows(&rows);
        rows
    }

    /// Gives `rows` to a speaker or to nobody, for good.
    pub fn assign(&mut self, rows: &mut [Speech], to: Option<SpeakerId>) -> Result<(), Refusal> {
        let roster = &mut self.facts.labelling.roster;
        let speaker = to.map(|id| roster.confirm(id).map(|entry| entry.speaker.id)).transpose()?;
        rows.iter_mut().for_each(|row| (row.speaker, row.assigned) = (speaker, true));
        self.report_rows(&*rows);
        Ok(())
    }

    /// Takes the speakers of its transcript file, in order of id, as if a person had added them. They
    /// take the place of any that were added while the file was on its way.
    pub(crate) fn take_speakers_of_file(&mut self, listed: Vec<Attendee>) {
        let entry = |Attendee { speaker: Speaker { id, name, .. }, .. }| Entry {
            named: name.is_some(),
            speaker: Speaker { name, ..Speaker::unnamed(id) },
            kept: true,
            merged_into: None,
        };
        self.facts.labelling.roster.0 = listed.into_iter().map(entry).collect();
        self.stop_hearing();
    }

    /// Speakers who are none of these members keep their names, as if a person had typed them.
    pub(crate) fn unlink_speakers_but(&mut self, members: &[UserId]) {
        for entry in &mut self.facts.labelling.roster.0 {
            let speaker = &mut entry.speaker;
            speaker.suggestion.take_if(|person| !members.contains(&person.user_id));
            if speaker.user_id.take_if(|user| !members.contains(user)).is_some() {
                (speaker.recognised, entry.named, entry.kept) = (false, true, true);
            }
        }
    }

    fn speaker_who_is(&self, naming: &Naming) -> Option<&Speaker> {
        let Naming::Member(person) = naming else { return None };
        self.speakers().find(|speaker| speaker.user_id == Some(person.user_id))
    }

    fn set_name(&mut self, id: SpeakerId, naming: Naming) -> Result<Speaker, Refusal> {
        let (name, user_id) = match naming {
            Naming::Unknown => (None, None),
            Naming::Name(name) => (Some(name), None),
            Naming::Member(Person { user_id, name }) => (Some(name), Some(user_id)),
        };
        let roster = &mut self.facts.labelling.roster;
        let entry = roster.confirm(id)?;
        entry.speaker = Speaker { name, user_id, ..Speaker::unnamed(entry.speaker.id) };
        entry.named = true;
        let named = entry.speaker.clone();

        // Another speaker who was recognised as this member is now only likely to be them.
        for other in roster.0.iter_mut().map(|entry| &mut entry.speaker) {
            if other.recognised && other.user_id == user_id {
                let suggestion = user_id.zip(other.name.take());
                let suggestion = suggestion.map(|(user_id, name)| Person { user_id, name });
                *other = Speaker { suggestion, ..Speaker::unnamed(other.id) };
            }
        }
        Ok(named)
    }
}
