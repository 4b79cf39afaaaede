//! Who spoke.
//!
//! 1. Each capture's audio is heard in steps, which gives [`Utterance`]s with voiceprints.
//! 2. All utterances so far are grouped into people. Each group keeps the [`SpeakerId`] that most of
//!    it had before, and is compared with the voices that members have had remembered.
//! 3. Rows get the speaker of the utterances under them, and are split where that changes.
//!
//! Steps 2 and 3 are repeated as the meeting goes on. They never undo what a person has set.

mod hearing;
mod identity;
mod labelling;
mod naming;
mod recognition;
mod roster;
mod speaker;
mod utterance;

pub use hearing::VOICE_WINDOW;
pub use identity::Identities;
pub use labelling::{Labelling, LabellingState, Relabelled};
pub use naming::Naming;
pub use recognition::{ENOUGH_VOICE, RememberedVoice};
pub use roster::MAX_SPEAKERS;
pub(crate) use roster::Roster;
pub use speaker::{Attendee, Person, Speaker, SpeakerId};
pub use utterance::{StoredUtterance, Utterance, Voiceprint};
