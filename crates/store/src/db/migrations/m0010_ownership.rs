//! Meetings change workspaces and owners, and revisions of the minutes have authors.

use sea_orm::DbBackend;
use sea_orm_migration::prelude::*;

/// So far only a meeting's owner could edit its minutes. And the shared meetings of people who
/// left stayed theirs; those pass to the owner of the workspace who joined first.
const OWNERSHIP: &str = "
    ALTER TABLE meetings ADD COLUMN first_workspace_id {uuid};
    ALTER TABLE meetings ADD COLUMN first_owner_id {uuid};
    ALTER TABLE meetings ADD COLUMN handed_over_at bigint;
    ALTER TABLE minutes ADD COLUMN author_id {uuid};
    UPDATE minutes SET author_id = (SELECT owner_id FROM meetings WHERE id = minutes.meeting_id)
    WHERE source = 'edited';
    UPDATE meetings SET first_owner_id = owner_id, owner_id = coalesce((
        SELECT user_id FROM members WHERE workspace_id = meetings.workspace_id AND role = 'owner'
        ORDER BY joined_at, user_id LIMIT 1
    ), owner_id)
    WHERE NOT private AND NOT deleted AND NOT EXISTS (
        SELECT 1 FROM members
        WHERE workspace_id = meetings.workspace_id AND user_id = meetings.owner_id
    );";

/// A move changes the terms of a meeting's search entries.
const SQLITE: &str = "
    CREATE TRIGGER search_entry_changed AFTER UPDATE OF terms ON search_entries BEGIN
        INSERT INTO search_index (search_index, rowid, terms) VALUES ('delete', old.id, old.terms);
        INSERT INTO search_index (rowid, terms) VALUES (new.id, new.terms);
    END;";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let sql = match manager.get_database_backend() {
            DbBackend::Sqlite => OWNERSHIP.replace("{uuid}", "blob") + SQLITE,
            _ => OWNERSHIP.replace("{uuid}", "uuid"),
        };
        manager.get_connection().execute_unprepared(&sql).await.map(drop)
    }
}
