//! Tells a process whether a meeting's captures are still those that it saved.

use sea_orm::DbBackend;
use sea_orm_migration::prelude::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let is_sqlite = manager.get_database_backend() == DbBackend::Sqlite;
        let uuid = if is_sqlite { "blob" } else { "uuid" };
        let add = format!("ALTER TABLE meetings ADD COLUMN captures_stamp {uuid}");
        manager.get_connection().execute_unprepared(&add).await.map(drop)
    }
}
