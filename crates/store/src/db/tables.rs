//! The tables as they are today, for SeaORM. The migrations define them.

macro_rules! table {
    ($module:ident as $name:tt, key { $($key:ident: $key_type:ident),* } $($column:ident: $type:ty,)*) => {
        pub mod $module {
            use sea_orm::entity::prelude::*;

            #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
            #[sea_orm(table_name = $name)]
            pub struct Model {
                $(#[sea_orm(primary_key, auto_increment = false)] pub $key: $key_type,)*
                $(pub $column: $type,)*
            }

            #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
            pub enum Relation {}

            impl ActiveModelBehavior for ActiveModel {}
        }
    };
}

table! {
    users as "users", key { id: Uuid }
    email: String,
    name: Option<String>,
    time_zone: Option<String>,
    password_hash: String,
    created_at: i64,
}

table! {
    identities as "identities", key { issuer: String, subject: String }
    user_id: Uuid,
}

table! {
    calendar_feeds as "calendar_feeds", key { id: Uuid }
    user_id: Uuid,
    address: String,
    calendar: String,
    created_at: i64,
    read_at: i64,
    asked_at: i64,
    fetching: bool,
    failure: Option<String>,
}

table! {
    workspaces as "workspaces", key { id: Uuid }
    name: String,
    preferences: String,
}

table! {
    members as "members", key { workspace_id: Uuid, user_id: Uuid }
    role: String,
    joined_at: i64,
}

table! {
    webhooks as "webhooks", key { workspace_id: Uuid }
    url: String,
    format: String,
    secret: String,
    last_failure: Option<String>,
}

table! {
    login_attempts as "login_attempts", key { sha256: String }
    count: i32,
    expires_at: i64,
}

table! {
    credentials as "credentials", key { sha256: String }
    id: Uuid,
    kind: String,
    user_id: Option<Uuid>,
    subject_id: Option<Uuid>,
    minutes_only: bool,
    password_hash: Option<String>,
    name: String,
    created_at: i64,
    expires_at: Option<i64>,
}

table! {
    meetings as "meetings", key { id: Uuid }
    workspace_id: Uuid,
    first_workspace_id: Option<Uuid>,
    owner_id: Uuid,
    first_owner_id: Option<Uuid>,
    handed_over_at: Option<i64>,
    title: String,
    tags: Option<String>,
    language: Option<String>,
    model: Option<String>,
    private: bool,
    import: Option<String>,
    backlog: bool,
    deleted: bool,
    failed: bool,
    created_at: i64,
    held_at: i64,
    held_on: Option<String>,
    held_given: bool,
    time_zone: Option<String>,
    event_id: Option<Uuid>,
    invitees: Option<String>,
    paused_since: Option<i64>,
    ended_at: Option<i64>,
    wait_until: Option<i64>,
    minutes_step: Option<String>,
    deletion_step: Option<String>,
    keep_until: Option<i64>,
    stored_samples: i64,
    compresses_audio: bool,
    stays_lossless: bool,
    speech_count: i64,
    speech_discarded: i64,
    edition: i64,
    correction_count: i64,
    unclear_count: i64,
    labelling: Option<String>,
    text_revision: i64,
    index_due_since: Option<i64>,
    lacks_vectors: bool,
    retranscription: Option<String>,
    final_pass: Option<String>,
    written_by: Option<String>,
    template: Option<String>,
    minutes_language: Option<String>,
    regenerate: bool,
    model_minutes: Option<String>,
    keep_audio_days: Option<i32>,
    unannounced: Option<i32>,
    awaits_chat: bool,
    generation: i64,
    uploads_until: Option<i64>,
    captures_stamp: Option<Uuid>,
}

table! {
    facets as "facets", key { meeting_id: Uuid, kind: String, folded: String }
    text: String,
}

table! {
    captures as "captures", key { meeting_id: Uuid, id: Uuid }
    ordinal: i32,
    device: String,
    backlog: bool,
    started_at: i64,
    signalled_at: i64,
    chunk_at: i64,
    closed_at: Option<i64>,
    stop: Option<String>,
    reason: Option<String>,
    declared_end: Option<i64>,
    declared_chunks: Option<i64>,
    track: String,
    listened_to: i64,
}

table! {
    chunks as "chunks", key { meeting_id: Uuid, capture_id: Uuid, seq: i64 }
    start_sample: i64,
    end_sample: i64,
    sha256: String,
    gap: Option<String>,
    generation: i64,
    object_key: Option<String>,
    object_version: Option<String>,
    trimmed_sha256: Option<String>,
    pack_sha256: Option<String>,
    pack_start_sample: Option<i64>,
}

table! {
    reservations as "reservations", key { meeting_id: Uuid, capture_id: Uuid, seq: i64 }
    start_sample: i64,
    end_sample: i64,
    sha256: String,
    gap: Option<String>,
    object_key: String,
    expires_at: i64,
}

table! {
    speech as "speech", key { meeting_id: Uuid, number: i64 }
    capture_id: Uuid,
    start_sample: i64,
    end_sample: i64,
    text: String,
    corrected: bool,
    correction: Option<i64>,
    speaker: Option<i32>,
    assigned: bool,
}

table! {
    utterances as "utterances", key { meeting_id: Uuid, number: i64 }
    capture_id: Uuid,
    start_sample: i64,
    end_sample: i64,
    alone_samples: i64,
    window_sample: i64,
    window_voice: i32,
    speaker: Option<i32>,
}

table! {
    voiceprints as "voiceprints", key { meeting_id: Uuid, number: i64 }
    voiceprint: Vec<u8>,
}

table! {
    remembered_voices as "remembered_voices", key { user_id: Uuid }
    voiceprint: Vec<u8>,
}

table! {
    next_speech as "next_speech", key { meeting_id: Uuid, number: i64 }
    capture_id: Uuid,
    start_sample: i64,
    end_sample: i64,
    text: String,
}

table! {
    minutes as "minutes", key { meeting_id: Uuid, revision: i32 }
    content: String,
    source: String,
    author_id: Option<Uuid>,
    held_back: bool,
    created_at: i64,
}

table! {
    action_items as "action_items", key { meeting_id: Uuid, place: i32 }
    revision: i32,
    done: bool,
    due_day: i32,
    owner_id: Option<Uuid>,
    content: String,
}

table! {
    drafts as "drafts", key { meeting_id: Uuid }
    content: String,
}

table! {
    notes as "notes", key { meeting_id: Uuid, id: Uuid }
    noted_at: i64,
    text: Option<String>,
}

table! {
    parts as "parts", key { meeting_id: Uuid, number: i32 }
    sha256: String,
    object_key: String,
    object_version: Option<String>,
}

table! {
    search_entries as "search_entries", key { id: i64 }
    meeting_id: Uuid,
    kind: String,
    item: Option<String>,
    text: String,
    terms: String,
}

table! {
    passage_indexes as "passage_indexes", key { meeting_id: Uuid }
    revision: i64,
    embedded: i32,
    content: Vec<u8>,
}

table! {
    passage_vectors as "passage_vectors", key { meeting_id: Uuid, passage: i64 }
    content: Vec<u8>,
}

table! {
    jobs as "jobs", key { id: Uuid }
    meeting_id: Uuid,
    task: String,
    queue: String,
    priority: i32,
    due_at: i64,
    first_due_at: i64,
    attempts: i32,
    epoch: i64,
    attempt_id: Option<Uuid>,
    owner: Option<Uuid>,
    expires_at: Option<i64>,
}

table! {
    workers as "workers", key { id: Uuid }
    speech_state: String,
    speech_percent: Option<i32>,
    download: Option<String>,
    local_model: Option<String>,
    expires_at: i64,
}
