//! What speakers are told apart by. The speakers themselves are stored with their meeting.

mod names;
mod remembered;
mod utterances;
