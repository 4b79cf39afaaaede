//! Connections and transactions. The queries are methods of [`Read`] and [`Write`], a file a topic.

mod accounts;
mod batch;
mod chunks;
mod credentials;
mod encoding;
mod erasure;
mod error;
mod inventory;
mod jobs;
mod login_attempts;
mod meetings;
mod migrations;
mod minutes;
mod notes;
mod parts;
mod reservations;
mod search;
mod speech;
mod tables;
mod webhooks;
mod workers;
mod workspaces;

use std::{
    ops::Deref,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicI64, Ordering},
    },
    time::{Duration, SystemTime},
};

pub use accounts::User;
pub use chunks::StoredChunk;
pub use credentials::{Credential, Grant};
pub use error::DbError;
use ieum_core::Timestamp;
pub use jobs::{Backlog, LateJob};
pub use minutes::StoredMinutes;
pub use notes::StoredNote;
pub use parts::Part;
pub use reservations::Reservation;
use sea_orm::{
    AccessMode, ActiveModelTrait, ConnectOptions, ConnectionTrait, DatabaseConnection,
    DatabaseTransaction, DbBackend, DbErr, EntityTrait, IntoActiveModel, IsolationLevel,
    SqliteTransactionMode, TransactionOptions, TransactionTrait,
    sea_query::{Expr, Query},
    sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous},
};
pub use search::{Candidate, Entry, EntryKind, Term};
pub use webhooks::Webhook;
pub use workers::{SpeechState, SpeechStatus};
pub use workspaces::{Member, Workspace};

const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Database {
    readers: DatabaseConnection,
    writer: DatabaseConnection,
    /// On SQLite. PostgreSQL groups commits by itself.
    batches: Option<batch::Batches>,
    /// On SQLite. PostgreSQL's files are not Ieum's to erase.
    eraser: Option<erasure::Eraser>,
    manual_clock: Option<ManualClock>,
}

/// A consistent snapshot.
pub struct Read {
    tx: DatabaseTransaction,
    manual_clock: Option<ManualClock>,
}

/// Rolled back unless committed. On SQLite it holds up every other writer, so nothing but the
/// database may be awaited while it is open.
pub struct Write {
    read: Read,
    turn: Option<batch::Turn>,
    eraser: Option<erasure::Eraser>,
    removes_text: AtomicBool,
}

/// Stands in for the database's clock in tests and simulations.
#[derive(Clone, Default)]
pub struct ManualClock(Arc<AtomicI64>);

type Result<T> = std::result::Result<T, DbError>;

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
            manual_clock: None,
        }
        .migrated()
        .await
    }

    pub fn with_clock(self, clock: ManualClock) -> Self {
        Self { manual_clock: Some(clock), ..self }
    }

    pub async fn read(&self) -> Result<Read> {
        let mut options = TransactionOptions::default();
        if self.readers.get_database_backend() == DbBackend::Postgres {
            options.isolation_level = Some(IsolationLevel::RepeatableRead);
            options.access_mode = Some(AccessMode::ReadOnly);
        }
        let tx = self.readers.begin_with_options(options).await?;
        Ok(Read { tx, manual_clock: self.manual_clock.clone() })
    }

    pub async fn write(&self) -> Result<Write> {
        let tx = begin_writing(&self.writer).await?;
        Ok(self.writing(tx, None))
    }

    /// For small writes that come often: those that queue up share one sync. It may read what
    /// another has written and will yet lose, so nothing may be promised before its own commit.
    pub async fn write_in_batch(&self) -> Result<Write> {
        let Some(batches) = &self.batches else { return self.write().await };
        let (tx, turn) = batches.join().await?;
        Ok(self.writing(tx, Some(turn)))
    }

    fn writing(&self, tx: DatabaseTransaction, turn: Option<batch::Turn>) -> Write {
        let read = Read { tx, manual_clock: self.manual_clock.clone() };
        Write { read, turn, eraser: self.eraser.clone(), removes_text: false.into() }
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
        Ok(Self { readers, writer, batches, eraser, manual_clock: None })
    }

    async fn migrated(self) -> Result<Self> {
        let tx = self.write().await?;
        migrations::run(&tx.tx).await?;
        tx.commit().await?;
        Ok(self)
    }
}

impl Read {
    /// The database's clock: the one time that every server and worker agrees on.
    pub async fn clock(&self) -> Result<Timestamp> {
        if let Some(clock) = &self.manual_clock {
            return Ok(clock.get());
        }
        if self.tx.get_database_backend() == DbBackend::Sqlite {
            let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            return Ok(Timestamp(since_epoch.as_millis() as i64));
        }
        let millis = Expr::cust("floor(extract(epoch from clock_timestamp()) * 1000)::bigint");
        let row = self.tx.query_one(Query::select().expr(millis)).await?;
        Ok(Timestamp(row.ok_or(DbError::Unreadable("time"))?.try_get_by_index(0)?))
    }
}

impl Write {
    pub async fn commit(self) -> Result<()> {
        self.read.tx.commit().await?;
        if let Some(turn) = self.turn {
            turn.commit().await?;
        }
        if let Some(eraser) = self.eraser.filter(|_| self.removes_text.into_inner()) {
            eraser.request();
        }
        Ok(())
    }

    /// Notes that this transaction deletes or replaces something that was said or typed.
    fn removes_text(&self) {
        self.removes_text.store(true, Ordering::Relaxed);
    }

    async fn insert<A: ActiveModelTrait>(&self, row: A) -> Result<()>
    where
        <A::Entity as EntityTrait>::Model: IntoActiveModel<A>,
    {
        A::Entity::insert(row).exec_without_returning(&self.tx).await?;
        Ok(())
    }

    /// Writes every column of a row that exists.
    async fn update<A: ActiveModelTrait>(&self, row: A) -> Result<()> {
        A::Entity::update(row.reset_all()).exec_without_returning(&self.tx).await?;
        Ok(())
    }
}

impl Deref for Write {
    type Target = Read;

    fn deref(&self) -> &Read {
        &self.read
    }
}

impl ManualClock {
    pub fn get(&self) -> Timestamp {
        Timestamp(self.0.load(Ordering::SeqCst))
    }

    pub fn set(&self, now: Timestamp) {
        self.0.store(now.0, Ordering::SeqCst);
    }
}

async fn begin_writing(
    writer: &DatabaseConnection,
) -> std::result::Result<DatabaseTransaction, DbErr> {
    let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
    let options = TransactionOptions { sqlite_transaction_mode, ..Default::default() };
    writer.begin_with_options(options).await
}

fn pool_options(url: &str, connections: u32) -> ConnectOptions {
    let mut options = ConnectOptions::new(url);
    options.max_connections(connections).acquire_timeout(WAIT_FOR_CONNECTION).sqlx_logging(false);
    options
}
