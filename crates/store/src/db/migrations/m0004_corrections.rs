//! Numbered corrections, so that a poll reads only the rows that were corrected since the last.

use sea_orm_migration::prelude::*;

/// Earlier corrections need no number: each raised the edition, for which a reader is sent every row.
const CORRECTIONS: &str = "
    ALTER TABLE meetings ADD COLUMN correction_count bigint NOT NULL DEFAULT 0;
    ALTER TABLE speech ADD COLUMN correction bigint;
    CREATE INDEX speech_by_correction ON speech (meeting_id, correction)
        WHERE correction IS NOT NULL;";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager.get_connection().execute_unprepared(CORRECTIONS).await.map(drop)
    }
}
