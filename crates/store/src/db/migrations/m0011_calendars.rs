//! People's calendar feeds, and the event that a meeting was recorded for.

use sea_orm::DbBackend;
use sea_orm_migration::prelude::*;

const CALENDARS: &str = "
    CREATE TABLE calendar_feeds (
        id {uuid} NOT NULL PRIMARY KEY,
        user_id {uuid} NOT NULL REFERENCES users,
        address text NOT NULL,
        calendar text NOT NULL,
        created_at bigint NOT NULL, read_at bigint NOT NULL, asked_at bigint NOT NULL,
        fetching boolean NOT NULL,
        failure text
    );
    CREATE INDEX calendar_feeds_by_user ON calendar_feeds (user_id);
    ALTER TABLE meetings ADD COLUMN event_id {uuid};
    ALTER TABLE meetings ADD COLUMN invitees text;
    CREATE INDEX meetings_by_event ON meetings (event_id) WHERE event_id IS NOT NULL;";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let sqlite = manager.get_database_backend() == DbBackend::Sqlite;
        let sql = CALENDARS.replace("{uuid}", if sqlite { "blob" } else { "uuid" });
        manager.get_connection().execute_unprepared(&sql).await.map(drop)
    }
}
