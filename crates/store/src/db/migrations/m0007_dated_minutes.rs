//! When meetings were held, the time zones by which due dates are worked out, the language that
//! minutes were asked for in, how far a local language model has come, and which workers have one.

use sea_orm_migration::prelude::*;

const DATED_MINUTES: &str = "
    ALTER TABLE workers ADD COLUMN local_model text;
    ALTER TABLE meetings ADD COLUMN model_minutes text;
    ALTER TABLE users ADD COLUMN time_zone text;
    ALTER TABLE meetings ADD COLUMN time_zone text;
    ALTER TABLE meetings ADD COLUMN held_at bigint NOT NULL DEFAULT 0;
    ALTER TABLE meetings ADD COLUMN held_on text;
    ALTER TABLE meetings ADD COLUMN held_given boolean NOT NULL DEFAULT false;
    UPDATE meetings SET held_at = created_at;
    DROP INDEX meetings_by_workspace;
    CREATE INDEX meetings_by_workspace ON meetings (workspace_id, held_at);
    ALTER TABLE meetings ADD COLUMN minutes_language text;";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager.get_connection().execute_unprepared(DATED_MINUTES).await.map(drop)
    }
}
