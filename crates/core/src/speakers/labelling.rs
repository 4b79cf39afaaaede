//! The step that gives rows their speakers.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Capture, Identities, Meeting, Millis, Pass, Roster, Samples, Speaker, SpeakerId, Speech,
    Timestamp, Track,
};

/// Each step goes through the whole meeting, so steps are a second apart for each of these that it
/// has lasted. Their cost for a second of audio then stays the same.
const AUDIO_PER_SECOND_OF_WAITING: Samples = Samples::seconds(10 * 60);

/// What is stored about a meeting's speakers, as JSON. The default is that of a meeting whose
/// speakers are not told apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Labelling {
    pub(super) is_on: bool,
    pub(crate) roster: Roster,
    /// How many steps have heard its audio, when the last one did, and how much they found.
    pub(super) hearing_count: i64,
    pub(super) heard_at: Timestamp,
    pub(super) utterance_count: i64,
    pub(super) has_voiceprints: bool,
    /// What the rows' speakers were last worked out from, and when.
    basis: Basis,
    labelled_at: Timestamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Basis {
    hearing_count: i64,
    speech_count: i64,
    edition: i64,
    unchecked: Samples,
}

/// How far a meeting's speakers are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum LabellingState {
    /// The server or the workspace does not do that, or did not at the time.
    Off,
    /// Rows may still get another speaker.
    Pending,
    Done,
    /// The voiceprint model was missing for some of the audio. Rows there are split at turns, and
    /// have no speaker until a person gives them one.
    NoModel,
}

/// The rows that a step has changed.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Relabelled {
    /// Those that only have another speaker.
    pub rows: Vec<Speech>,
    /// Those that were split, which are now empty, and their parts, which are new rows.
    pub split: Vec<Speech>,
    pub parts: Vec<Speech>,
}

impl Labelling {
    /// Whether anything is known by which rows get speakers, and are split. Even where nothing was
    /// heard, the speakers that a person has set pass to a new transcript.
    pub(crate) fn has_sources(&self) -> bool {
        self.utterance_count > 0 || !self.roster.0.is_empty()
    }

    /// What a speaker is called, if they have a name.
    pub fn name_of(&self, id: SpeakerId) -> Option<&str> {
        self.roster.entry(id)?.speaker.name.as_deref()
    }

    /// The speakers, in order of id.
    pub fn speakers(&self) -> impl Iterator<Item = &Speaker> {
        self.roster.speakers()
    }
}

impl Meeting {
    /// Its speakers, in order of id. Some may have no row.
    pub fn speakers(&self) -> impl Iterator<Item = &Speaker> {
        self.facts.labelling.roster.speakers()
    }

    /// The speaker whose rows those of `id` are, which is another one after a merge.
    pub fn resolve_speaker(&self, id: SpeakerId) -> Option<SpeakerId> {
        self.facts.labelling.roster.resolve(id)
    }

    /// How far its speakers are told apart.
    pub fn labelling_state(&self) -> LabellingState {
        if !self.facts.labelling.is_on {
            LabellingState::Off
        } else if self.captures().iter().any(Capture::lacks_voiceprints) {
            LabellingState::NoModel
        } else if self.ended_at().is_none() || self.is_transcribing() || self.is_labelling() {
            LabellingState::Pending
        } else {
            LabellingState::Done
        }
    }

    /// Whether this row may be cut between two words. A person's stays as they wrote it, and the time
    /// of an unchecked one says too little of its words.
    pub fn may_split(&self, row: &Speech) -> bool {
        self.capture(row.capture).is_ok_and(|it| !row.corrected && it.track.text.vouches_for(row))
    }

    /// Takes what a step has worked out from the `earlier` state of this meeting. Each of `rows` is
    /// a row with its new speaker, or its parts. Returns None, and changes nothing, if a person or a
    /// job has changed rows or speakers since.
    pub fn labelled(
        &mut self,
        earlier: &Self,
        identities: &Identities,
        rows: Vec<Vec<Speech>>,
        clock: Timestamp,
    ) -> Option<Relabelled> {
        let (now, then) = (&self.facts, &earlier.facts);
        if (now.correction_count, now.edition, &now.labelling.roster, now.deleted)
            != (then.correction_count, then.edition, &then.labelling.roster, then.deleted)
            // The voices that were looked for are those of the workspace's members.
            || now.workspace != then.workspace
        {
            return None;
        }
        let (splits, whole) = rows.into_iter().partition::<Vec<_>, _>(|parts| parts.len() > 1);
        let emptied = |parts: &Vec<Speech>| {
            let range = parts[0].range.start..parts[parts.len() - 1].range.end;
            Speech::new(parts[0].number, parts[0].capture, range, String::new())
        };
        let split = splits.iter().map(emptied).collect();
        let mut changed = Relabelled { rows: whole.concat(), split, parts: splits.concat() };
        let mut basis = earlier.basis();
        for part in &mut changed.parts {
            // If rows have come meanwhile, the count stays behind, and another step follows.
            basis.speech_count += 1;
            self.facts.speech_count += 1;
            part.number = self.facts.speech_count;
        }
        self.report_rows([&changed.rows, &changed.split, &changed.parts].into_iter().flatten());
        let labelling = &mut self.facts.labelling;
        labelling.roster = identities.roster.clone();
        (labelling.basis, labelling.labelled_at) = (basis, clock);
        Some(changed)
    }

    /// Gives the edition another number though no row has changed, so labels that fitted still do.
    pub fn renumber_edition(&mut self, edition: i64) {
        let facts = &mut self.facts;
        if facts.labelling.has_sources() && facts.labelling.basis.edition == facts.edition {
            facts.labelling.basis.edition = edition;
        }
        facts.edition = edition;
    }

    /// Leaves the rows as they are, because their speakers could not be worked out.
    pub fn labelling_failed(&mut self) {
        self.facts.labelling.basis = self.basis();
    }

    /// Whether some rows may yet get another speaker, even if no more audio comes.
    pub(crate) fn is_labelling(&self) -> bool {
        self.has_unheard_audio() || self.has_stale_labels()
    }

    pub(crate) fn labelling_due_at(&self, clock: Timestamp) -> Option<Timestamp> {
        let goes_on = self.open_capture().is_some()
            || self.has_pending_audio(Pass::First)
            || self.has_unheard_audio();
        let length: Samples = self.tracks().map(Track::length).sum();
        let wait = Millis::seconds(length.0 / AUDIO_PER_SECOND_OF_WAITING.0);
        let at = if goes_on { self.facts.labelling.labelled_at + wait } else { clock };
        self.has_stale_labels().then_some(at)
    }

    /// Whether audio has been heard since the rows were last labelled.
    pub(super) fn has_new_voices(&self) -> bool {
        let labelling = &self.facts.labelling;
        labelling.basis.hearing_count < labelling.hearing_count
    }

    fn has_stale_labels(&self) -> bool {
        let labelling = &self.facts.labelling;
        !self.is_text_only() && labelling.has_sources() && labelling.basis != self.basis()
    }

    fn basis(&self) -> Basis {
        let facts = &self.facts;
        let hearing_count = facts.labelling.hearing_count;
        let unchecked = self.tracks().flat_map(Track::unchecked).map(|it| it.end - it.start).sum();
        Basis { hearing_count, speech_count: facts.speech_count, edition: facts.edition, unchecked }
    }
}
