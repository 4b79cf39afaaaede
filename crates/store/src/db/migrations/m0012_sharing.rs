//! Tags, what the list is filtered by, the terms of share links, and a webhook's format.

use ieum_core::text::folded;
use sea_orm::{DbBackend, prelude::Uuid};
use sea_orm_migration::prelude::*;
use serde_json::Value;

const SHARING: &str = "
    ALTER TABLE meetings ADD COLUMN tags text;
    ALTER TABLE credentials ADD COLUMN minutes_only boolean NOT NULL DEFAULT false;
    ALTER TABLE credentials ADD COLUMN password_hash text;
    ALTER TABLE webhooks ADD COLUMN format text NOT NULL DEFAULT 'standard';
    ALTER TABLE meetings ADD COLUMN awaits_chat boolean NOT NULL DEFAULT false;
    CREATE TABLE facets (
        meeting_id {uuid} NOT NULL REFERENCES meetings,
        kind text NOT NULL,
        folded text NOT NULL,
        text text NOT NULL,
        PRIMARY KEY (meeting_id, kind, folded)
    );
    CREATE INDEX facets_by_value ON facets (kind, folded);";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let sqlite = manager.get_database_backend() == DbBackend::Sqlite;
        let db = manager.get_connection();
        db.execute_unprepared(&SHARING.replace("{uuid}", if sqlite { "blob" } else { "uuid" }))
            .await?;

        let mut labelled = Query::select();
        labelled.columns(["id", "labelling"]).from("meetings");
        labelled.and_where(Expr::col("labelling").is_not_null());
        for row in db.query_all(&labelled).await? {
            let (meeting, labelling): (Uuid, String) = row.try_get_many_by_index()?;
            for (kind, text) in speakers(&labelling) {
                let mut insert = Query::insert();
                insert
                    .into_table("facets")
                    .columns(["meeting_id", "kind", "folded", "text"])
                    .values_panic([meeting.into(), kind.into(), folded(&text).into(), text.into()])
                    .on_conflict(OnConflict::new().do_nothing().to_owned());
                db.execute(&insert).await?;
            }
        }
        Ok(())
    }
}

/// The names that a meeting's speakers have so far, and the members who they are.
fn speakers(labelling: &str) -> Vec<(&'static str, String)> {
    let labelling: Value = serde_json::from_str(labelling).unwrap_or_default();
    let roster = labelling["roster"].as_array().into_iter().flatten();
    let facets = roster.flat_map(|it| [("speaker", &it["name"]), ("member", &it["user_id"])]);
    facets.filter_map(|(kind, text)| Some((kind, text.as_str()?.replace('\0', "")))).collect()
}
