//! Everything that outlives a process: the database and the object store. All SQL is here, and
//! each query is written once, for both SQLite and PostgreSQL.

mod db;
mod objects;

pub use db::{
    ActionFilter, ActionKey, Candidate, Credential, Database, DayBound, Days, DbError, Entry,
    EntryKind, Feed, Form, Grant, IndexVersion, LateJob, ListedAction, LocalModelStatus,
    ManualClock, MeetingFilter, Member, Notice, Owned, Part, QueueLoad, Read, Reservation,
    RestoreTarget, Scope, Searchable, ShareTerms, SpeechState, SpeechStatus, StoredChunk,
    StoredMinutes, StoredNote, Subscription, Term, User, Webhook, WebhookFormat, Workspace, Write,
};
pub use objects::{
    Abilities, DirectUploads, DiskStore, Found, Object, ObjectKey, ObjectStore, S3Config, S3Store,
    UploadUrl, is_store_outage,
};
