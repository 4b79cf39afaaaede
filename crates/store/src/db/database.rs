//! Opening the database, and beginning transactions on it.

use std::{path::Path, sync::Arc, time::Duration};

use ieum_core::{MeetingId, Queue};
use sea_orm::{
    AccessMode, DatabaseConnection, DatabaseTransaction, DbBackend, IsolationLevel,
    TransactionOptions, TransactionTrait,
    sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous},
};

use super::{
    ManualClock, Read, Result, Write, batch, erasure,
    meeting::SavedCaptures,
    migrations,
    notices::{Publisher, Subscription},
    pool::{WAIT_FOR_CONNECTION, begin_writing, pool_options},
    postgres, transfer,
};

/// A handle on the SQLite or PostgreSQL database. Clones share their connections.
#[derive(Clone)]
pub struct Database {
    pub(super) readers: DatabaseConnection,
    pub(super) writer: DatabaseConnection,
    /// Only on SQLite. PostgreSQL groups commits by itself.
    batches: Option<batch::Batches>,
    /// Only on SQLite. PostgreSQL's files are not Ieum's to erase.
    eraser: Option<erasure::Eraser>,
    /// PostgreSQL is behind a pooler, so no setting outlasts a transaction.
    is_pooled: bool,
    publisher: Arc<Publisher>,
    manual_clock: Option<ManualClock>,
    saved_captures: SavedCaptures,
}

impl Database {
    /// Opens a SQLite file, creating and migrating it as needed.
    pub async fn open_file(path: &Path) -> Result<Self> {
        Self::connect_to_file(path).await?.migrated().await
    }

    /// Opens a SQLite file that needs no migration, so that an older server can go on with it.
    pub async fn open_file_unchanged(path: &Path) -> Result<Self> {
        Self::connect_to_file(path).await?.unchanged().await
    }

    /// Opens and migrates a `postgres://` or `sqlite:` database.
    pub async fn open_url(url: &str) -> Result<Self> {
        Self::connect_to_url(url).await?.migrated().await
    }

    /// Opens such a database if it needs no migration.
    pub async fn open_url_unchanged(url: &str) -> Result<Self> {
        Self::connect_to_url(url).await?.unchanged().await
    }

    /// Replaces the database's clock, for tests and simulations.
    pub fn with_clock(self, clock: ManualClock) -> Self {
        Self { manual_clock: Some(clock), ..self }
    }

    /// Begins a transaction that only reads.
    pub async fn read(&self) -> Result<Read> {
        let mut options = TransactionOptions::default();
        if self.readers.get_database_backend() == DbBackend::Postgres {
            options.isolation_level = Some(IsolationLevel::RepeatableRead);
            options.access_mode = Some(AccessMode::ReadOnly);
        }
        let tx = self.readers.begin_with_options(options).await?;
        self.limit_idling(&tx).await?;
        Ok(self.reading(tx))
    }

    /// Begins a transaction that writes.
    pub async fn write(&self) -> Result<Write> {
        let tx = begin_writing(&self.writer).await?;
        self.limit_idling(&tx).await?;
        Ok(self.writing(tx, None))
    }

    /// Begins a small write of a kind that comes often. On SQLite, those that queue up share one
    /// sync. Such a write may read what an earlier one wrote and may yet lose, so nothing may be
    /// promised before its own commit.
    pub async fn write_in_batch(&self) -> Result<Write> {
        let Some(batches) = &self.batches else { return self.write().await };
        let (tx, turn) = batches.join().await?;
        Ok(self.writing(tx, Some(turn)))
    }

    /// Begins to collect the notices that commits publish about a meeting.
    pub fn subscribe(&self, meeting: MeetingId) -> Subscription {
        self.publisher.subscribers.subscribe(meeting)
    }

    /// Waits for a [`Notice::Work`](super::Notice::Work) about this queue. Each wakes one waiter.
    pub async fn work_queued(&self, queue: Queue) {
        self.publisher.subscribers.work_queued(queue).await;
    }

    /// Erases what a crash, an earlier release or a file's size has left over. It may hold up
    /// writers for long, so it is for a server that does not listen yet.
    pub async fn finish_erasing(&self) {
        let Some(eraser) = &self.eraser else { return };
        erasure::rebuild(&self.readers, &self.writer).await;
        eraser.request();
    }

    fn reading(&self, tx: DatabaseTransaction) -> Read {
        let saved_captures = self.saved_captures.clone();
        Read { tx, manual_clock: self.manual_clock.clone(), saved_captures }
    }

    fn writing(&self, tx: DatabaseTransaction, turn: Option<batch::Turn>) -> Write {
        Write {
            read: self.reading(tx),
            turn,
            eraser: self.eraser.clone(),
            removes_text: false.into(),
            changes_text: false.into(),
            publisher: self.publisher.clone(),
            notices: Default::default(),
        }
    }

    async fn limit_idling(&self, tx: &DatabaseTransaction) -> Result<()> {
        if self.is_pooled { postgres::limit_idling(tx, postgres::IDLE_LIMIT).await } else { Ok(()) }
    }

    async fn connect_to_url(url: &str) -> Result<Self> {
        if url.starts_with("sqlite:") {
            return Self::connect_to_sqlite(url, None).await;
        }
        Self::connect_to_postgres(url).await
    }

    pub(super) async fn connect_to_postgres(url: &str) -> Result<Self> {
        let (pool, is_pooled) = postgres::connect(url).await?;
        let publisher =
            if is_pooled { Publisher::default() } else { Publisher::with_relay(url).await };
        Ok(Self {
            readers: pool.clone(),
            writer: pool,
            batches: None,
            eraser: None,
            is_pooled,
            publisher: Arc::new(publisher),
            manual_clock: None,
            saved_captures: SavedCaptures::default(),
        })
    }

    async fn connect_to_file(path: &Path) -> Result<Self> {
        // Given as a path, not in the URL, where `?` and `%` in a folder's name would be misread.
        Self::connect_to_sqlite("sqlite:ieum.db", Some(path.to_owned())).await
    }

    async fn connect_to_sqlite(url: &str, path: Option<std::path::PathBuf>) -> Result<Self> {
        let pool = |connections| {
            let (mut options, path) = (pool_options(url, connections), path.clone());
            options.test_before_acquire(false).map_sqlx_sqlite_opts(move |sqlite| {
                let file = path.clone().unwrap_or_else(|| sqlite.get_filename().to_owned());
                sqlite
                    .filename(file)
                    .create_if_missing(true)
                    .journal_mode(SqliteJournalMode::Wal)
                    // An acknowledgement has to survive a power cut.
                    .synchronous(SqliteSynchronous::Full)
                    .pragma("secure_delete", "ON")
                    .busy_timeout(WAIT_FOR_CONNECTION)
            });
            sea_orm::Database::connect(options)
        };
        // One writing connection makes writers queue in order rather than poll for the lock.
        let mut writer = pool(1).await;
        // While another process turns on a new file's log, SQLite refuses at once rather than wait.
        for _ in 0..10 {
            if writer.is_err() {
                tokio::time::sleep(Duration::from_millis(50)).await;
                writer = pool(1).await;
            }
        }
        let (writer, readers) = (writer?, pool(8).await?);
        let batches = Some(batch::Batches::start(writer.clone()));
        let eraser = Some(erasure::Eraser::start(&readers, &writer));
        let (is_pooled, publisher, manual_clock, saved_captures) = Default::default();
        Ok(Self {
            readers,
            writer,
            batches,
            eraser,
            is_pooled,
            publisher,
            manual_clock,
            saved_captures,
        })
    }

    async fn migrated(self) -> Result<Self> {
        let tx = self.write().await?;
        migrations::run(&tx.tx).await?;
        transfer::refuse_half_restored(&tx).await?;
        tx.commit().await?;
        Ok(self)
    }

    async fn unchanged(self) -> Result<Self> {
        let tx = self.write().await?;
        transfer::refuse_half_restored(&tx).await?;
        migrations::require_current(&tx.tx).await?;
        Ok(self)
    }
}
