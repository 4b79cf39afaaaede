//! The database. The queries are methods of [`Read`] and [`Write`], in a folder for each topic.

mod access;
mod ask;
mod batch;
mod calendar;
mod database;
mod encoding;
mod erasure;
mod error;
mod inventory;
mod meeting;
mod migrations;
mod minutes;
mod notices;
mod pool;
mod postgres;
mod recording;
mod speakers;
mod tables;
mod transaction;
mod transcript;
mod transfer;
mod work;

pub use access::{Credential, Grant, Member, ShareTerms, User, Workspace};
pub use ask::{IndexVersion, Scope, Searchable};
pub use calendar::Feed;
pub use database::Database;
pub use error::DbError;
use error::Result;
pub use meeting::{DayBound, Days, MeetingFilter, Owned};
pub use minutes::{
    ActionFilter, ActionKey, ListedAction, StoredMinutes, StoredNote, Webhook, WebhookFormat,
};
pub use notices::{Notice, Subscription};
pub use recording::{Form, Part, Reservation, StoredChunk};
pub use transaction::{ManualClock, Read, Write};
pub use transcript::{Candidate, Entry, EntryKind, Term};
pub use transfer::RestoreTarget;
pub use work::{LateJob, LocalModelStatus, QueueLoad, SpeechState, SpeechStatus};
