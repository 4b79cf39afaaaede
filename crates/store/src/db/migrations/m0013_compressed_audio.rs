//! Kept audio as Opus. Audio that is kept already stays as it is.

use sea_orm_migration::prelude::*;

/// A workspace that keeps audio goes on keeping it exactly. Its preferences are compact JSON, in
/// whose strings a quotation mark is escaped, so the pattern can match only the field itself.
const COMPRESSED_AUDIO: &str = r#"
    ALTER TABLE meetings ADD COLUMN compresses_audio boolean NOT NULL DEFAULT false;
    ALTER TABLE meetings ADD COLUMN stays_lossless boolean NOT NULL DEFAULT false;
    ALTER TABLE chunks ADD COLUMN pack_sha256 text;
    ALTER TABLE chunks ADD COLUMN pack_start_sample bigint;
    UPDATE workspaces SET preferences = '{"lossless_audio":true,' || substr(preferences, 2)
        WHERE preferences NOT LIKE '%"keep_audio_days":0%';"#;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager.get_connection().execute_unprepared(COMPRESSED_AUDIO).await.map(drop)
    }
}
