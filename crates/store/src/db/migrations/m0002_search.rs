//! The full-text index, which each database spells in its own way. Ieum makes the terms itself, so
//! neither one's tokeniser has a say.

use sea_orm::DbBackend;
use sea_orm_migration::prelude::*;

const SQLITE: &str = "
    CREATE TABLE search_entries (
        id integer PRIMARY KEY,
        meeting_id blob NOT NULL REFERENCES meetings,
        kind text NOT NULL, item text, text text NOT NULL, terms text NOT NULL
    );
    CREATE VIRTUAL TABLE search_index USING fts5(
        terms, content = search_entries, content_rowid = id,
        tokenize = ascii, detail = none, columnsize = 0, prefix = '1 2 3'
    );
    INSERT INTO search_index (search_index, rank) VALUES ('secure-delete', 1);
    CREATE TRIGGER search_entry_added AFTER INSERT ON search_entries BEGIN
        INSERT INTO search_index (rowid, terms) VALUES (new.id, new.terms);
    END;
    CREATE TRIGGER search_entry_removed AFTER DELETE ON search_entries BEGIN
        INSERT INTO search_index (search_index, rowid, terms) VALUES ('delete', old.id, old.terms);
    END;";

const POSTGRES: &str = "
    CREATE TABLE search_entries (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        meeting_id uuid NOT NULL REFERENCES meetings,
        kind text NOT NULL, item text, text text NOT NULL, terms text NOT NULL,
        vector tsvector GENERATED ALWAYS AS
            (array_to_tsvector(array_remove(string_to_array(terms, ' '), ''))) STORED
    );
    CREATE INDEX search_index ON search_entries USING gin (vector);";

const BY_MEETING: &str =
    "CREATE INDEX search_entries_by_meeting ON search_entries (meeting_id, kind)";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let sqlite = manager.get_database_backend() == DbBackend::Sqlite;
        for sql in [if sqlite { SQLITE } else { POSTGRES }, BY_MEETING] {
            manager.get_connection().execute_unprepared(sql).await?;
        }
        Ok(())
    }
}
