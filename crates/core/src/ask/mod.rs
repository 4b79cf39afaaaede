//! Keeping the index of a meeting's passages in step with its text.

use crate::{Meeting, Millis, Timestamp};

/// A meeting that is running is indexed this long after its text changes, not after every row.
const LIVE_DELAY: Millis = Millis::seconds(30);

/// How far the index of a meeting's passages has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Indexing {
    /// Goes up with every change to its text or speakers. An index of another revision is not used.
    pub revision: i64,
    /// Since when its index has had work to be done.
    pub due_since: Option<Timestamp>,
    /// Its index was finished by a worker that had no sentence model, and has not caught up since.
    pub lacks_vectors: bool,
}

/// What one step of indexing has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indexed {
    Wholly,
    /// Further steps are to give passages their vectors.
    Partly,
    /// The vectors have to wait for a model.
    WithoutVectors,
}

impl Meeting {
    /// See [`Indexing::revision`].
    pub fn text_revision(&self) -> i64 {
        self.facts.indexing.revision
    }

    /// Whether a row may have another speaker, or a speaker another name, than `before`.
    pub fn differs_in_speakers(&self, before: &Self) -> bool {
        let counts = |it: &Self| (it.facts.edition, it.facts.correction_count);
        counts(self) != counts(before) || self.speakers().ne(before.speakers())
    }

    /// Its title, rows, speakers, notes or minutes have changed.
    pub fn text_changed(&mut self, clock: Timestamp) {
        self.facts.indexing.revision += 1;
        self.facts.indexing.lacks_vectors = false;
        self.index_again(clock);
    }

    /// Whether its text is as it was before there was an index, or a sentence model.
    pub fn is_catching_up(&self) -> bool {
        self.facts.indexing.revision == 0 || self.facts.indexing.lacks_vectors
    }

    /// A sentence model is at hand now.
    pub fn vectors_possible(&mut self, clock: Timestamp) {
        if self.facts.indexing.lacks_vectors {
            self.index_again(clock);
        }
    }

    /// Takes note of a step that worked on the text of this `revision`.
    pub fn indexed(&mut self, revision: i64, outcome: Indexed, clock: Timestamp) {
        let indexing = &mut self.facts.indexing;
        match outcome {
            Indexed::Partly => {}
            _ if revision != indexing.revision => {
                indexing.due_since = indexing.due_since.and(Some(clock));
            }
            _ => (indexing.due_since, indexing.lacks_vectors) = (None, outcome != Indexed::Wholly),
        }
    }

    pub(crate) fn indexing_due_at(&self) -> Option<Timestamp> {
        let delay = if self.facts.ending.is_some() { Millis::ZERO } else { LIVE_DELAY };
        self.facts.indexing.due_since.map(|since| since + delay)
    }

    fn index_again(&mut self, clock: Timestamp) {
        if !self.facts.deleted {
            self.facts.indexing.due_since.get_or_insert(clock);
        }
    }
}
