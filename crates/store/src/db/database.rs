//! Opening the database, and beginning transactions on it.

use std::{path::Path, sync::Arc, time::Duration};

use ieum_core::{MeetingId, Queue};
use sea_orm::{
    AccessMode, DatabaseConnection, DatabaseTransaction, DbBackend, IsolationLevel,
    TransactionOptions, TransactionTrait,
    sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous},
};

use super::{
    DbError, ManualClock, Read, Result, Write, batch, erasure, migrations,
    notices::{Publisher, Subscription},
    pool::{WAIT_FOR_CONNECTION, begin_writing, pool_options},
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
    publisher: Arc<Publisher>,
    manual_clock: Option<ManualClock>,
}

impl Database {
    /// Opens a SQLite file, creating and migrating it as needed.
    pub async fn open_file(path: &Path) -> Result<Self> {
        Self::connect_to_file(path).await?.migrated().await
    }

    /// Opens a SQLite file that needs no migration, so that an older server can go on with it.
    pub async fn open_file_unchanged(path: &Path) -> Result<Self> {
        let database = Self::connect_to_file(path).await?;
        migrations::require_current(&database.write().await?.tx).await?;
        Ok(database)
    }

    /// Opens and migrates a `postgres://` or `sqlite:` database.
    pub async fn open_url(url: &str) -> Result<Self> {
        if url.starts_with("sqlite:") {
            return Self::connect_to_sqlite(url, None).await?.migrated().await;
        }
        // The driver's own refusal would quote the password.
        if !reqwest::Url::parse(url)
            .is_ok_and(|url| matches!(url.scheme(), "postgres" | "postgresql"))
        {
            return Err(DbError::BadUrl);
        }
        let mut options = pool_options(url, 16);
        // No transaction waits for anything but the database, so one that sits idle belongs to a
        // frozen process, whose locks would hold up everybody else.
        options.map_sqlx_postgres_opts(|postgres| {
            postgres.options([("idle_in_transaction_session_timeout", "10s")])
        });
        let pool = sea_orm::Database::connect(options).await?;
        Self {
            readers: pool.clone(),
            writer: pool,
            batches: None,
            eraser: None,
            publisher: Arc::new(Publisher::with_relay(url).await),
            manual_clock: None,
        }
        .migrated()
        .await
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
        Ok(Read { tx, manual_clock: self.manual_clock.clone() })
    }

    /// Begins a transaction that writes.
    pub async fn write(&self) -> Result<Write> {
        let tx = begin_writing(&self.writer).await?;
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

    fn writing(&self, tx: DatabaseTransaction, turn: Option<batch::Turn>) -> Write {
        let read = Read { tx, manual_clock: self.manual_clock.clone() };
        Write {
            read,
            turn,
            eraser: self.eraser.clone(),
            removes_text: false.into(),
            publisher: self.publisher.clone(),
            notices: Default::default(),
        }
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
        Ok(Self { readers, writer, batches, eraser, publisher: Arc::default(), manual_clock: None })
    }

    async fn migrated(self) -> Result<Self> {
        let tx = self.write().await?;
        migrations::run(&tx.tx).await?;
        tx.commit().await?;
        Ok(self)
    }
}
