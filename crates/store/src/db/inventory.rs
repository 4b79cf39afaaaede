//! Which objects the rows name, for backups and checks.

use std::path::Path;

use ieum_core::{Checksum, Meeting, MeetingId};
use sea_orm::{ConnectionTrait, DbBackend, QuerySelect, Statement, entity::*, prelude::*};

use super::{
    Database, Read, Result,
    tables::{chunks, meetings, parts},
    transfer::copy_rows,
};
use crate::Object;

impl Database {
    /// Writes the database as it is at one moment to a new SQLite file, while others go on writing.
    pub async fn snapshot(&self, file: &Path) -> Result<()> {
        if self.readers.get_database_backend() == DbBackend::Postgres {
            let copy = Self::open_file(file).await?;
            let to = copy.write().await?;
            copy_rows(&self.read().await?, &to).await?;
            to.commit().await?;
            return copy.close().await;
        }
        let name = file.to_string_lossy().into_owned();
        let vacuum =
            Statement::from_sql_and_values(DbBackend::Sqlite, "VACUUM INTO ?", [name.into()]);
        self.readers.execute_raw(vacuum).await?;
        Ok(())
    }

    /// For a database that was restored. Its counts will again reach those in readers' cursors, with
    /// other rows behind them, so each meeting gets an edition that no reader has.
    pub async fn outdate_cursors(&self) -> Result<()> {
        let tx = self.write().await?;
        let unused = tx.clock().await?.0;
        for id in tx.meeting_ids().await? {
            let Some(before) = tx.meeting(id).await? else { continue };
            let mut meeting = before.clone();
            meeting.renumber_edition(unused);
            tx.save_meeting(&before, &meeting).await?;
        }
        tx.commit().await
    }

    /// For a database whose objects are copied to another store, which gives them other versions.
    /// None needs naming there, since no upload URL was ever made for them.
    pub async fn forget_object_versions(&self) -> Result<()> {
        let (tx, none) = (self.write().await?, || None::<String>.into());
        let (of_chunk, of_part) = (chunks::Column::ObjectVersion, parts::Column::ObjectVersion);
        let update = chunks::Entity::update_many().col_expr(of_chunk, none());
        update.filter(of_chunk.is_not_null()).exec(&tx.tx).await?;
        parts::Entity::update_many().col_expr(of_part, none()).exec(&tx.tx).await?;
        tx.commit().await
    }

    /// Closes the connections, which leaves a SQLite database whole in its one file.
    pub async fn close(self) -> Result<()> {
        self.readers.close().await?;
        Ok(self.writer.close().await?)
    }
}

impl Read {
    /// The ids of all meetings that are not deleted.
    pub async fn meeting_ids(&self) -> Result<Vec<MeetingId>> {
        let query = meetings::Entity::find().filter(meetings::Column::Deleted.eq(false));
        let ids =
            query.select_only().column(meetings::Column::Id).into_tuple().all(&self.tx).await?;
        Ok(ids.into_iter().map(MeetingId).collect())
    }

    /// The objects that the store must hold for a meeting, once each. Those of an older generation
    /// are being deleted and do not count, unless it is compression that has raised the generation.
    pub async fn objects(&self, meeting: &Meeting) -> Result<Vec<(Object, Checksum)>> {
        let mut objects = Vec::from_iter(
            self.parts(meeting.id()).await?.into_iter().map(|it| (it.object, it.sha256)),
        );
        for capture in meeting.captures() {
            let chunks = self
                .chunks(meeting.id(), capture.id, Default::default()..capture.track.end())
                .await?;
            objects.extend(
                chunks.into_iter().filter_map(|it| Some((it.object.clone()?, it.object_sha256()))),
            );
        }
        if !meeting.compresses_audio() {
            objects.retain(|(object, _)| object.key.generation() == Some(meeting.generation()));
        }
        objects.sort_by(|one, other| one.0.key.cmp(&other.0.key));
        objects.dedup();
        Ok(objects)
    }

    /// What SQLite finds wrong with its own file. PostgreSQL checks its pages as it reads them.
    pub async fn damage(&self) -> Result<Vec<String>> {
        if self.tx.get_database_backend() != DbBackend::Sqlite {
            return Ok(Vec::new());
        }
        let check = Statement::from_string(DbBackend::Sqlite, "PRAGMA quick_check");
        let mut lines = Vec::new();
        for row in self.tx.query_all_raw(check).await? {
            lines.extend(Some(row.try_get_by_index::<String>(0)?).filter(|line| line != "ok"));
        }
        Ok(lines)
    }
}
