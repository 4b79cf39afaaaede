//! The index of passages, with a job for each meeting that is there, and search terms for the
//! pairs of letters that a space parts.

use ieum_core::text::{is_hangul_syllable, is_unspaced};
use sea_orm::{ConnectionTrait, DbBackend};
use sea_orm_migration::prelude::*;
use unicode_normalization::UnicodeNormalization;

const PASSAGES: &str = "
    ALTER TABLE meetings ADD COLUMN text_revision bigint NOT NULL DEFAULT 0;
    ALTER TABLE meetings ADD COLUMN index_due_since bigint;
    ALTER TABLE meetings ADD COLUMN lacks_vectors boolean NOT NULL DEFAULT false;
    CREATE INDEX meetings_by_vectors ON meetings (lacks_vectors);
    CREATE TABLE passage_indexes (
        meeting_id UUID PRIMARY KEY REFERENCES meetings,
        revision bigint NOT NULL, embedded integer NOT NULL, content BYTES NOT NULL
    );
    CREATE TABLE passage_vectors (
        meeting_id UUID NOT NULL REFERENCES meetings,
        passage bigint NOT NULL, content BYTES NOT NULL,
        PRIMARY KEY (meeting_id, passage)
    );
    UPDATE meetings SET index_due_since = created_at WHERE NOT deleted;
    INSERT INTO jobs (id, meeting_id, task, queue, priority, due_at, first_due_at, attempts, epoch)
    SELECT id, id, 'index_passages', 'minutes', 2, created_at, created_at, 0, 0
    FROM meetings WHERE NOT deleted;";

/// Hashes and bits do not compress, and trying costs time.
const UNCOMPRESSED: &str = "
    ALTER TABLE passage_indexes ALTER COLUMN content SET STORAGE EXTERNAL;
    ALTER TABLE passage_vectors ALTER COLUMN content SET STORAGE EXTERNAL;";

const ENTRIES_AT_ONCE: u64 = 200;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let db = manager.get_connection();
        let sqlite = manager.get_database_backend() == DbBackend::Sqlite;
        let (uuid, bytes) = if sqlite { ("blob", "blob") } else { ("uuid", "bytea") };
        db.execute_unprepared(&PASSAGES.replace("UUID", uuid).replace("BYTES", bytes)).await?;
        add_pairs_across_spaces(db).await?;
        let rebuild = "INSERT INTO search_index (search_index) VALUES ('rebuild')";
        db.execute_unprepared(if sqlite { rebuild } else { UNCOMPRESSED }).await.map(drop)
    }
}

async fn add_pairs_across_spaces(db: &impl ConnectionTrait) -> Result<(), DbErr> {
    let mut after = i64::MIN;
    loop {
        let mut next = Query::select();
        next.columns(["id", "text", "terms"])
            .from("search_entries")
            .and_where(Expr::col("id").gt(after))
            .order_by("id", Order::Asc)
            .limit(ENTRIES_AT_ONCE);
        let rows = db.query_all(&next).await?;
        if rows.is_empty() {
            return Ok(());
        }
        let (mut ids, mut new_terms) = (Vec::new(), CaseStatement::new());
        for row in rows {
            let (id, text, terms): (i64, String, String) = row.try_get_many_by_index()?;
            let pairs = pairs_across_spaces(&text);
            if !pairs.is_empty() {
                ids.push(id);
                new_terms = new_terms.case(Expr::col("id").eq(id), terms + &pairs);
            }
            after = id;
        }
        if !ids.is_empty() {
            let mut update = Query::update();
            update.table("search_entries").value("terms", new_terms);
            db.execute(update.and_where(Expr::col("id").is_in(ids))).await?;
        }
    }
}

/// Each after a space of its own.
fn pairs_across_spaces(text: &str) -> String {
    let is_paired = |&letter: &char| is_hangul_syllable(letter) || is_unspaced(letter);
    let composed = String::from_iter(text.nfc());
    let words = Vec::from_iter(composed.split_whitespace());
    let pair = |words: &[&str]| {
        let last = words[0].chars().next_back().filter(is_paired)?;
        Some(format!(" {last}{}", words[1].chars().next().filter(is_paired)?))
    };
    words.windows(2).filter_map(pair).collect()
}
