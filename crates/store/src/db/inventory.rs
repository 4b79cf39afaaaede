//! Which objects the rows name, for backups and checks.

use std::path::Path;

use ieum_core::{Checksum, Meeting, MeetingId};
use sea_orm::{ConnectionTrait, DbBackend, QuerySelect, Statement, entity::*, prelude::*};

use super::{Database, Read, Result, tables::meetings};
use crate::Object;

impl Database {
    /// Writes a SQLite database as it is at one moment to a new file, while others go on writing.
    pub async fn snapshot(&self, file: &Path) -> Result<()> {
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

    /// The objects that the store must hold for a meeting. Those of an older generation are being
    /// deleted, and do not count.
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
        objects.retain(|(object, _)| object.key.generation() == Some(meeting.generation()));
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
