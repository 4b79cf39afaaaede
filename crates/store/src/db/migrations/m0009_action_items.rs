//! The actions of each meeting's current minutes, a row each, to be listed across meetings.

use sea_orm::{DbBackend, Statement, prelude::Uuid};
use sea_orm_migration::prelude::*;

const ACTION_ITEMS: &str = "
    CREATE TABLE action_items (
        meeting_id {uuid} NOT NULL REFERENCES meetings,
        place integer NOT NULL,
        revision integer NOT NULL,
        done boolean NOT NULL,
        due_day integer NOT NULL,
        owner_id {uuid},
        content text NOT NULL,
        PRIMARY KEY (meeting_id, place)
    )";
const CURRENT_REVISIONS: &str =
    "SELECT meeting_id, max(revision) FROM minutes WHERE NOT held_back GROUP BY meeting_id";
const UNDATED: i32 = 99_999_999;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let (db, backend) = (manager.get_connection(), manager.get_database_backend());
        let uuid = if backend == DbBackend::Sqlite { "blob" } else { "uuid" };
        db.execute_unprepared(&ACTION_ITEMS.replace("{uuid}", uuid)).await?;
        for row in db.query_all_raw(Statement::from_string(backend, CURRENT_REVISIONS)).await? {
            let (meeting, revision) = row.try_get_many_by_index()?;
            copy_actions(db, meeting, revision).await?;
        }
        Ok(())
    }
}

/// Reads plain JSON, so that later changes to the core's types leave this migration as it is.
async fn copy_actions(
    db: &impl ConnectionTrait,
    meeting: Uuid,
    revision: i32,
) -> Result<(), DbErr> {
    let current = Query::select()
        .column("content")
        .from("minutes")
        .and_where(Expr::col("meeting_id").eq(meeting))
        .and_where(Expr::col("revision").eq(revision))
        .take();
    let Some(row) = db.query_one(&current).await? else { return Ok(()) };
    let minutes: serde_json::Value =
        serde_json::from_str(&row.try_get_by_index::<String>(0)?).unwrap_or_default();
    let Some(actions) = minutes["actions"].as_array().filter(|it| !it.is_empty()) else {
        return Ok(());
    };

    let columns = ["meeting_id", "place", "revision", "done", "due_day", "owner_id", "content"];
    let mut insert = Query::insert();
    insert.into_table("action_items").columns(columns);
    for (place, action) in (0_i32..).zip(actions) {
        let due_day = action["due_date"].as_str().and_then(|it| it.replace('-', "").parse().ok());
        let owner = action["owner_id"].as_str().and_then(|id| id.parse::<Uuid>().ok());
        insert.values_panic([
            Expr::val(meeting),
            Expr::val(place),
            Expr::val(revision),
            Expr::val(action["done"].as_bool().unwrap_or_default()),
            Expr::val(due_day.unwrap_or(UNDATED)),
            Expr::val(owner),
            Expr::val(action.to_string()),
        ]);
    }
    db.execute(&insert).await.map(drop)
}
