//! The time zones by which due dates are worked out, and the language that minutes were asked for in.

use sea_orm_migration::prelude::*;

const DATED_MINUTES: &str = "
    ALTER TABLE users ADD COLUMN time_zone text;
    ALTER TABLE meetings ADD COLUMN time_zone text;
    ALTER TABLE meetings ADD COLUMN minutes_language text;";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager.get_connection().execute_unprepared(DATED_MINUTES).await.map(drop)
    }
}
