//! The search index. The caller makes the terms, and checks each candidate's text.

use ieum_core::{Meeting, MeetingId, RowId, Timestamp, UserId, WorkspaceId};
use sea_orm::{
    ConnectionTrait, DbBackend, QueryTrait,
    entity::*,
    prelude::*,
    sea_query::{ExprTrait, Order, Query},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::db::{
    Days, Read, Result, Write,
    encoding::{from_word, storable, to_word},
    meeting::{held_on, visible_to},
    tables::{
        meetings,
        search_entries::{ActiveModel, Column, Entity},
    },
};

/// Far below either database's limit on a statement's parameters.
const ENTRIES_PER_INSERT: usize = 500;
/// How many of the newest entries PostgreSQL looks through before it tries them all.
const RECENT_ENTRIES: i64 = 20_000;

/// The part of a meeting that a piece of text is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    Title,
    Minutes,
    Note,
    Speech,
}

/// A piece of text to be indexed.
pub struct Entry {
    /// The row or note that it stands for.
    pub item: Option<String>,
    pub text: String,
    /// Letters and digits, with a space between terms.
    pub terms: String,
}

/// One term that an entry must have, whole or as a `prefix`.
pub struct Term {
    pub text: String,
    pub prefix: bool,
}

/// An entry that has all of a query's terms. Its text may still not match the query.
pub struct Candidate {
    /// Higher for what was written later.
    pub id: i64,
    pub meeting: MeetingId,
    pub title: String,
    pub created_at: Timestamp,
    pub held_at: Timestamp,
    pub held_on: Option<String>,
    pub kind: EntryKind,
    pub item: Option<String>,
    pub text: String,
}

impl Candidate {
    /// Its meeting and number, if it is a speech row.
    pub fn speech_row(&self) -> Option<(MeetingId, i64)> {
        let id = self.item.clone().filter(|_| self.kind == EntryKind::Speech)?;
        Some((self.meeting, RowId(id).speech_number()?))
    }
}

impl Read {
    /// Entries below the id `before` that have every term and that a person may see, newest first.
    pub async fn search(
        &self,
        user: UserId,
        workspaces: &[WorkspaceId],
        days: &Days,
        terms: &[Term],
        before: i64,
        limit: u64,
    ) -> Result<Vec<Candidate>> {
        if workspaces.is_empty() {
            return Ok(Vec::new());
        }
        let mut query = Query::select();
        // On SQLite the order has to be the index's own, or every match is read and sorted.
        let sqlite = self.tx.get_database_backend() == DbBackend::Sqlite;
        let id = if sqlite {
            let rowid = Expr::col(("search_index", "rowid"));
            let wanted = expression(workspaces, terms, ["\"", "*", " OR ", " AND "]);
            query
                .from("search_index")
                .inner_join(Entity, rowid.clone().equals(Column::Id.as_column_ref()))
                .and_where(Expr::cust_with_values("search_index MATCH ?", [wanted]));
            rowid
        } else {
            query.from(Entity);
            Expr::col(Column::Id.as_column_ref())
        };
        let own_meeting = Expr::col(meetings::Column::Id.as_column_ref());
        query
            .columns(
                [Column::Id, Column::MeetingId, Column::Kind, Column::Item, Column::Text]
                    .map(|it| it.as_column_ref()),
            )
            .columns(
                [
                    meetings::Column::Title,
                    meetings::Column::CreatedAt,
                    meetings::Column::HeldAt,
                    meetings::Column::HeldOn,
                ]
                .map(|it| it.as_column_ref()),
            )
            .inner_join(meetings::Entity, own_meeting.equals(Column::MeetingId.as_column_ref()))
            .and_where(id.clone().lt(before))
            .cond_where(visible_to(user).add(held_on(days)))
            .order_by_expr(id, Order::Desc)
            .limit(limit);
        let candidate = |row: QueryResult| {
            let (id, meeting, kind, item, text, title, created_at, held_at, held_on) =
                row.try_get_many_by_index()?;
            let (meeting, kind) = (MeetingId(meeting), from_word(kind)?);
            let (created_at, held_at) = (Timestamp(created_at), Timestamp(held_at));
            Ok(Candidate { id, meeting, title, created_at, held_at, held_on, kind, item, text })
        };
        if !sqlite {
            // A plan for any words cannot tell rare from common, and parses them anew for each row.
            self.tx.execute_unprepared("SET LOCAL plan_cache_mode = force_custom_plan").await?;
            let wanted = expression(workspaces, terms, ["'", ":*", " | ", " & "]);
            let matches = |sql| Expr::cust_with_values(sql, [&wanted]);
            // PostgreSQL's index has no order. It takes a common Korean word, whose terms go
            // together, for a rare one, and would read and sort every match. So the newest entries
            // come first, read without the index, which `IS TRUE` rules out.
            let mut oldest = Query::select();
            oldest
                .expr(Column::Id.max().sub(RECENT_ENTRIES))
                .from(Entity)
                .and_where(Column::Id.lt(before));
            let mut recent = query.clone();
            recent
                .and_where(Expr::col(Column::Id.as_column_ref()).gt(oldest))
                .and_where(matches("(vector @@ $1::tsquery) IS TRUE"));
            let rows = self.tx.query_all(&recent).await?;
            if rows.len() as u64 == limit {
                return rows.into_iter().map(candidate).collect();
            }
            query.and_where(matches("vector @@ $1::tsquery"));
        }
        self.tx.query_all(&query).await?.into_iter().map(candidate).collect()
    }
}

impl Write {
    /// Adds entries to the index.
    pub async fn index(&self, meeting: &Meeting, kind: EntryKind, entries: &[Entry]) -> Result<()> {
        let row = |entry: &Entry| ActiveModel {
            id: NotSet,
            meeting_id: Set(meeting.id().0),
            kind: Set(to_word(kind)),
            item: Set(entry.item.clone()),
            text: Set(storable(&entry.text)),
            terms: Set(format!("{} {}", workspace_term(meeting.workspace()), entry.terms)),
        };
        for entries in entries.chunks(ENTRIES_PER_INSERT) {
            Entity::insert_many(entries.iter().map(row)).exec_without_returning(&self.tx).await?;
            self.changes_text();
        }
        Ok(())
    }

    /// Has a meeting's entries name this workspace. Their ids stay, and so their order.
    pub(in crate::db) async fn move_entries(&self, id: MeetingId, to: WorkspaceId) -> Result<()> {
        let term = workspace_term(to);
        let terms = Expr::cust(format!("'{term}' || substr(terms, {})", term.len() + 1));
        let update = Entity::update_many().col_expr(Column::Terms, terms);
        update.filter(Column::MeetingId.eq(id.0)).exec(&self.tx).await?;
        Ok(())
    }

    /// Removes a meeting's entries of a kind, or only the one for `item`.
    pub async fn unindex(
        &self,
        meeting: MeetingId,
        kind: EntryKind,
        item: Option<&str>,
    ) -> Result<()> {
        let delete = Entity::delete_many()
            .filter(Column::MeetingId.eq(meeting.0))
            .filter(Column::Kind.eq(to_word(kind)))
            .apply_if(item, |delete, item| delete.filter(Column::Item.eq(item)));
        if delete.exec(&self.tx).await?.rows_affected > 0 {
            self.removes_text();
            self.changes_text();
        }
        Ok(())
    }
}

/// Each entry names its workspace, so that the index skips those of everybody else.
fn workspace_term(workspace: WorkspaceId) -> String {
    format!("w{}", workspace.0.simple())
}

fn expression(
    workspaces: &[WorkspaceId],
    terms: &[Term],
    [quote, star, or, and]: [&str; 4],
) -> String {
    let places = Vec::from_iter(workspaces.iter().map(|&id| workspace_term(id))).join(or);
    let terms = terms.iter().map(|Term { text, prefix }| {
        let text = text.replace(['"', '\'', '\\', '*'], "");
        format!("{and}{quote}{text}{quote}{}", if *prefix { star } else { "" })
    });
    format!("({places}){}", String::from_iter(terms))
}
