//! Getting deleted text out of SQLite's files.
//!
//! `secure_delete` overwrites a deleted row, but only in the newest copy of its page. Older copies
//! stay in the write-ahead log and in the main file until the log is checkpointed and truncated.
//! Scraps stay in two more places until the file is rebuilt: in a page's unused space, where SQLite
//! has moved a row from, and in the search index, which names each page by its first term.

use std::time::{Duration, Instant};

use sea_orm::{
    DatabaseConnection, SqlxError,
    sqlx::{AssertSqlSafe, SqlitePool, query, query_scalar},
};
use tokio::{sync::mpsc, time::sleep};

use super::pool::WAIT_FOR_CONNECTION;

type Result<T> = std::result::Result<T, SqlxError>;

/// The longest that an erasure holds up writers while it waits for readers of the log.
const WAIT_FOR_READERS: Duration = Duration::from_millis(50);
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// Writers wait for a rebuild, so that of a larger file is left to the server's next start.
const MOST_BYTES_TO_REBUILD_IN_USE: i64 = 128 << 20;

/// Erases in the background. Requests that come while it works or pauses share its next round.
#[derive(Clone)]
pub(super) struct Eraser(mpsc::Sender<()>);

struct Files {
    readers: SqlitePool,
    writer: SqlitePool,
}

/// Rebuilds the file, whatever its size, if a meeting was deleted since the last time.
pub(super) async fn rebuild(readers: &DatabaseConnection, writer: &DatabaseConnection) {
    Files::of(readers, writer).rebuild_or_warn(i64::MAX).await;
}

impl Eraser {
    pub fn start(readers: &DatabaseConnection, writer: &DatabaseConnection) -> Self {
        let (requests, received) = mpsc::channel(1);
        tokio::spawn(Files::of(readers, writer).serve(received));
        Self(requests)
    }

    pub fn request(&self) {
        // If the channel is full, a round is due already.
        self.0.try_send(()).ok();
    }
}

impl Files {
    fn of(readers: &DatabaseConnection, writer: &DatabaseConnection) -> Self {
        let [readers, writer] = [readers, writer].map(|it| it.get_sqlite_connection_pool().clone());
        Self { readers, writer }
    }

    async fn serve(self, mut requests: mpsc::Receiver<()>) {
        while requests.recv().await.is_some() {
            let began = Instant::now();
            self.rebuild_or_warn(MOST_BYTES_TO_REBUILD_IN_USE).await;
            // Deleting many meetings in a row leaves most of the time to other writers.
            let pause = (began.elapsed() * 5).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            loop {
                match self.empty_log().await {
                    Ok(true) => break,
                    Err(SqlxError::PoolClosed) => return,
                    _ if requests.is_closed() => return,
                    // A long read, such as a backup's, still needs the log.
                    Ok(false) => sleep(SHORTEST_PAUSE).await,
                    Err(error) => {
                        tracing::warn!(%error, "cannot clear deleted text from the database's log");
                        sleep(LONGEST_PAUSE).await;
                    }
                }
            }
            sleep(pause).await;
        }
    }

    /// After a failure the rebuild is still due, so the next round tries again.
    async fn rebuild_or_warn(&self, most_bytes: i64) {
        match self.rebuild_if_due(most_bytes).await {
            Ok(()) | Err(SqlxError::PoolClosed) => {}
            Err(error) => tracing::warn!(%error, "cannot rebuild the database after a deletion"),
        }
    }

    /// A deleted meeting keeps an empty row. The file's `user_version` holds how many of those
    /// there were at its last rebuild.
    async fn rebuild_if_due(&self, most_bytes: i64) -> Result<()> {
        let deleted = self.number("SELECT count(*) FROM meetings WHERE deleted").await?;
        let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        let bytes = self.number(size).await?;
        if deleted == self.number("PRAGMA user_version").await? || bytes > most_bytes {
            return Ok(());
        }
        tracing::info!(bytes, "rebuilding the database, to erase deleted meetings");
        let index = "INSERT INTO search_index (search_index) VALUES ('rebuild')";
        for sql in [index.into(), "VACUUM".into(), format!("PRAGMA user_version = {deleted}")] {
            query(AssertSqlSafe(sql)).persistent(false).execute(&self.writer).await?;
        }
        Ok(())
    }

    /// Returns false if another connection was in the way.
    async fn empty_log(&self) -> Result<bool> {
        // This copies most of the log, and holds up nobody.
        self.number("PRAGMA wal_checkpoint(PASSIVE)").await?;
        // Truncating needs the write lock. Queueing for it like any writer gets it under any load.
        let mut writer = self.writer.acquire().await?;
        let wait = |limit: Duration| {
            query(AssertSqlSafe(format!("PRAGMA busy_timeout = {}", limit.as_millis())))
                .persistent(false)
        };
        wait(WAIT_FOR_READERS).execute(&mut *writer).await?;
        let is_blocked: Result<i64> =
            query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *writer).await;
        wait(WAIT_FOR_CONNECTION).execute(&mut *writer).await?;
        Ok(is_blocked? == 0)
    }

    /// The first column of the first row.
    async fn number(&self, sql: &'static str) -> Result<i64> {
        query_scalar(sql).fetch_one(&self.readers).await
    }
}
