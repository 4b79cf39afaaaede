//! What a meeting reports about the changes that were made to it.

/// Something that happened to a meeting, and that calls for more than saving its facts. Whoever
/// saves the meeting acts on it in the same transaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It has another title, which the search index needs.
    Renamed,
    /// It has another date, from which the deadlines in its minutes have to be counted.
    Redated,
    /// It is in another workspace, which its search entries have to name.
    Moved,
    /// A person wrote or removed the speech row with this `number`, or it has another speaker. The
    /// row has to be stored with the number of this `correction`, by which polls find it.
    RowCorrected { number: i64, correction: i64 },
    /// A new transcript was completed, called off or given up, so the rows that were written
    /// beside the old transcript have to go.
    RetranscriptionEnded,
    /// It was deleted, so its text, voiceprints, notes, minutes and share links have to go.
    Deleted,
}
