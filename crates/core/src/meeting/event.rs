//! What a meeting reports about the changes that were made to it.

/// Something that happened to a meeting, and that calls for more than saving its facts. Whoever
/// saves the meeting acts on it in the same transaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It has another title, which the search index needs.
    Renamed,
    /// A new transcript was completed, called off or given up, so the rows that were written
    /// beside the old transcript have to go.
    RetranscriptionEnded,
    /// It was deleted, so its text, notes, minutes and share links have to go.
    Deleted,
}
