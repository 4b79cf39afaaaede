//! Small writes that queue up for SQLite's one writer, and share a commit.
//!
//! Each has a savepoint of its own in one transaction, and hears of its commit when that is synced.

use sea_orm::{
    ConnAcquireErr, ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbErr,
    TransactionTrait,
};
use tokio::sync::{mpsc, oneshot};

use super::pool::begin_writing;

/// Bounds how long the first of a batch, and any other writer, waits.
const MOST_IN_A_BATCH: usize = 32;

type Request = oneshot::Sender<Result<(DatabaseTransaction, Turn), DbErr>>;
type Report = oneshot::Sender<Result<(), DbErr>>;

#[derive(Clone)]
pub(super) struct Batches(mpsc::UnboundedSender<Request>);

/// The next in the batch begins when this is committed or dropped.
pub(super) struct Turn(oneshot::Sender<Report>);

impl Batches {
    pub fn start(writer: DatabaseConnection) -> Self {
        let (sender, mut requests) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Some(first) = requests.recv().await {
                match begin(&writer).await {
                    Ok(batch) => fill(batch, first, &mut requests).await,
                    Err(error) => drop(first.send(Err(error))),
                }
            }
        });
        Self(sender)
    }

    pub async fn join(&self) -> Result<(DatabaseTransaction, Turn), DbErr> {
        let (request, answer) = oneshot::channel();
        self.0.send(request).ok();
        answer.await.map_err(stopped)?
    }
}

impl Turn {
    /// Call it once the savepoint is released.
    pub async fn commit(self) -> Result<(), DbErr> {
        let (report, outcome) = oneshot::channel();
        self.0.send(report).ok();
        outcome.await.map_err(stopped)?
    }
}

/// A full disk can make SQLite roll everything back, after which the driver reports a commit that
/// does nothing as done. Releasing this savepoint fails then.
async fn begin(writer: &DatabaseConnection) -> Result<DatabaseTransaction, DbErr> {
    let batch = begin_writing(writer).await?;
    batch.execute_unprepared("SAVEPOINT intact").await?;
    Ok(batch)
}

async fn commit(batch: DatabaseTransaction) -> Result<(), DbErr> {
    batch.execute_unprepared("RELEASE intact").await?;
    batch.commit().await
}

async fn fill(
    batch: DatabaseTransaction,
    mut request: Request,
    queued: &mut mpsc::UnboundedReceiver<Request>,
) {
    let mut reports = Vec::new();
    loop {
        let (turn, over) = oneshot::channel();
        drop(request.send(batch.begin().await.map(|savepoint| (savepoint, Turn(turn)))));
        // One that gave up may have taken the whole transaction with it.
        let Ok(report) = over.await else { break };
        reports.push(report);
        let next = (reports.len() < MOST_IN_A_BATCH).then(|| queued.try_recv().ok());
        let Some(next) = next.flatten() else { break };
        request = next;
    }
    let outcome = commit(batch).await;
    for report in reports {
        report.send(outcome.clone()).ok();
    }
}

fn stopped(_: oneshot::error::RecvError) -> DbErr {
    DbErr::ConnectionAcquire(ConnAcquireErr::ConnectionClosed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_batch_that_sqlite_rolled_back_is_reported_as_lost() {
        let batches = Batches::start(sea_orm::Database::connect("sqlite::memory:").await.unwrap());
        let write = async |sql| {
            let (savepoint, turn) = batches.join().await?;
            savepoint.execute_unprepared(sql).await?;
            savepoint.commit().await?;
            turn.commit().await
        };
        let create = "CREATE TABLE t (n)";
        let (first, second) = tokio::join!(write(create), write("ROLLBACK; not a statement"));
        assert!(first.is_err() && second.is_err());
        write(create).await.unwrap();
    }
}
