//! Speakers, the utterances that they are told apart by, display names and remembered voices.

use sea_orm::DbBackend;
use sea_orm_migration::prelude::*;

/// Voiceprints have a table of their own, whose rows are never updated. SQLite would leave copies of
/// a row that it moves.
const SPEAKERS: &str = "
    ALTER TABLE users ADD COLUMN name text;
    ALTER TABLE meetings ADD COLUMN labelling text;
    ALTER TABLE speech ADD COLUMN speaker integer;
    ALTER TABLE speech ADD COLUMN assigned boolean NOT NULL DEFAULT false;
    CREATE TABLE utterances (
        meeting_id {uuid} NOT NULL REFERENCES meetings,
        number bigint NOT NULL,
        capture_id {uuid} NOT NULL,
        start_sample bigint NOT NULL, end_sample bigint NOT NULL, alone_samples bigint NOT NULL,
        window_sample bigint NOT NULL, window_voice integer NOT NULL,
        speaker integer,
        PRIMARY KEY (meeting_id, number)
    );
    CREATE TABLE voiceprints (
        meeting_id {uuid} NOT NULL REFERENCES meetings,
        number bigint NOT NULL,
        voiceprint {bytes} NOT NULL,
        PRIMARY KEY (meeting_id, number)
    );
    CREATE TABLE remembered_voices (
        user_id {uuid} NOT NULL PRIMARY KEY REFERENCES users,
        voiceprint {bytes} NOT NULL
    );";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let sqlite = manager.get_database_backend() == DbBackend::Sqlite;
        let (uuid, bytes) = if sqlite { ("blob", "blob") } else { ("uuid", "bytea") };
        let sql = SPEAKERS.replace("{uuid}", uuid).replace("{bytes}", bytes);
        manager.get_connection().execute_unprepared(&sql).await.map(drop)
    }
}
