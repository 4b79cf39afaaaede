//! Transactions. The queries are methods of [`Read`] and [`Write`], in the folder of their topic.

use std::{
    collections::HashSet,
    ops::Deref,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicI64, Ordering},
    },
    time::SystemTime,
};

use ieum_core::Timestamp;
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, DbBackend, EntityTrait,
    IntoActiveModel,
    sea_query::{Expr, Query},
};

use super::{
    DbError, Result, batch, erasure,
    meeting::SavedCaptures,
    notices::{Notice, Publisher},
};

/// A transaction that reads one consistent snapshot.
pub struct Read {
    pub(super) tx: DatabaseTransaction,
    pub(super) manual_clock: Option<ManualClock>,
    pub(super) saved_captures: SavedCaptures,
}

/// A transaction that reads and writes, and is rolled back unless committed. On SQLite it holds up
/// every other writer, so nothing but the database may be awaited while it is open.
pub struct Write {
    pub(super) read: Read,
    pub(super) turn: Option<batch::Turn>,
    pub(super) eraser: Option<erasure::Eraser>,
    pub(super) removes_text: AtomicBool,
    pub(super) changes_text: AtomicBool,
    pub(super) publisher: Arc<Publisher>,
    pub(super) notices: Mutex<HashSet<Notice>>,
}

/// Stands in for the database's clock in tests and simulations.
#[derive(Clone, Default)]
pub struct ManualClock(Arc<AtomicI64>);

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
    /// Commits, and returns once the changes would survive a power cut.
    pub async fn commit(self) -> Result<()> {
        self.read.tx.commit().await?;
        if let Some(turn) = self.turn {
            turn.commit().await?;
        }
        if let Some(eraser) = self.eraser.filter(|_| self.removes_text.into_inner()) {
            eraser.request();
        }
        self.publisher.publish(self.notices.into_inner().unwrap());
        Ok(())
    }

    /// Has the commit publish this notice. The queries that write a meeting, its minutes or its
    /// notes do so themselves.
    pub fn publish(&self, notice: Notice) {
        self.notices.lock().unwrap().insert(notice);
    }

    /// Whether this transaction has added text to the search index, or taken some out.
    pub fn has_changed_text(&self) -> bool {
        self.changes_text.load(Ordering::Relaxed)
    }

    pub(super) fn changes_text(&self) {
        self.changes_text.store(true, Ordering::Relaxed);
    }

    /// Notes that this transaction deletes or replaces a voiceprint, or what was said or typed.
    pub(super) fn removes_text(&self) {
        self.removes_text.store(true, Ordering::Relaxed);
    }

    pub(super) async fn insert<A: ActiveModelTrait>(&self, row: A) -> Result<()>
    where
        <A::Entity as EntityTrait>::Model: IntoActiveModel<A>,
    {
        A::Entity::insert(row).exec_without_returning(&self.tx).await?;
        Ok(())
    }

    /// Writes every column of a row that exists.
    pub(super) async fn update<A: ActiveModelTrait>(&self, row: A) -> Result<()> {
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
    /// The time that it shows.
    pub fn get(&self) -> Timestamp {
        Timestamp(self.0.load(Ordering::SeqCst))
    }

    /// Moves it to `now`.
    pub fn set(&self, now: Timestamp) {
        self.0.store(now.0, Ordering::SeqCst);
    }
}
