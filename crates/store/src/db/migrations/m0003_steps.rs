//! Steps with their own state, unclear stretches, and a second transcript beside the first.

use sea_orm::DbBackend;
use sea_orm_migration::prelude::*;

/// `regenerate` held the template that was asked for. A finished meeting with no `keep_until` had
/// its audio deleted at once, and no date now means that none has been settled.
const MEETINGS: &str = "
    ALTER TABLE meetings ADD COLUMN minutes_step text;
    ALTER TABLE meetings ADD COLUMN deletion_step text;
    UPDATE meetings SET
        minutes_step =
            CASE stage WHEN 'writing' THEN 'due' WHEN 'minutes_failed' THEN 'failed' ELSE 'done' END,
        deletion_step = CASE stage WHEN 'finished' THEN 'done' ELSE 'due' END
        WHERE stage IS NOT NULL;
    UPDATE meetings SET keep_until = ended_at
        WHERE keep_until IS NULL AND stage IN ('deleting_audio', 'finished');
    ALTER TABLE meetings DROP COLUMN stage;

    ALTER TABLE meetings RENAME COLUMN regenerate TO template;
    ALTER TABLE meetings ADD COLUMN regenerate boolean NOT NULL DEFAULT false;
    UPDATE meetings SET regenerate = true WHERE template IS NOT NULL;

    ALTER TABLE meetings ADD COLUMN unclear_count bigint NOT NULL DEFAULT 0;
    ALTER TABLE meetings ADD COLUMN retranscription text;
    ALTER TABLE meetings ADD COLUMN keep_audio_days integer;
    ALTER TABLE chunks ADD COLUMN trimmed_sha256 text;";

const NEXT_SPEECH: &str = "
    CREATE TABLE next_speech (
        meeting_id {uuid} NOT NULL REFERENCES meetings,
        number bigint NOT NULL,
        capture_id {uuid} NOT NULL,
        start_sample bigint NOT NULL, end_sample bigint NOT NULL, text text NOT NULL,
        PRIMARY KEY (meeting_id, number)
    );";

/// Corrections were not marked, and matter where audio is kept for a new transcript. Each one raised
/// the edition and indexed its row anew, so a row that was indexed after a later one is one. Those
/// that this does not account for are taken to be the last rows: to keep a row by mistake loses nothing.
const CORRECTIONS: &str = "
    ALTER TABLE speech ADD COLUMN corrected boolean NOT NULL DEFAULT false;
    UPDATE speech SET corrected = true WHERE (meeting_id, number) IN (
        SELECT meeting_id, number FROM (
            SELECT meeting_id, number, id,
                min(id) OVER (PARTITION BY meeting_id ORDER BY number DESC) AS first_from_here
            FROM (
                SELECT meeting_id, id, CAST(substr(item, length('speech-') + 1) AS bigint) AS number
                FROM search_entries WHERE kind = 'speech' AND meeting_id IN
                    (SELECT id FROM meetings WHERE edition > 0 AND stored_samples > 0)
            ) AS entries
        ) AS ordered WHERE id > first_from_here
    );
    UPDATE speech SET corrected = true WHERE (meeting_id, number) IN (
        SELECT meeting_id, number FROM speech JOIN (
            SELECT id, speech_count - edition +
                (SELECT count(*) FROM speech WHERE meeting_id = meetings.id AND corrected) AS last_sure
            FROM meetings WHERE edition > 0 AND stored_samples > 0
        ) AS edited ON edited.id = meeting_id WHERE number > last_sure
    );";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let sqlite = manager.get_database_backend() == DbBackend::Sqlite;
        let next_speech = NEXT_SPEECH.replace("{uuid}", if sqlite { "blob" } else { "uuid" });
        for sql in [MEETINGS, &next_speech, CORRECTIONS] {
            manager.get_connection().execute_unprepared(sql).await?;
        }
        Ok(())
    }
}
