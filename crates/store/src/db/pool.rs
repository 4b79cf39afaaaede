//! How connections are pooled, and how a writer gets its turn.

use std::time::Duration;

use sea_orm::{
    ConnectOptions, DatabaseConnection, DatabaseTransaction, DbErr, SqliteTransactionMode,
    TransactionOptions, TransactionTrait,
};

pub(super) const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(15);

pub(super) async fn begin_writing(
    writer: &DatabaseConnection,
) -> Result<DatabaseTransaction, DbErr> {
    let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
    let options = TransactionOptions { sqlite_transaction_mode, ..Default::default() };
    writer.begin_with_options(options).await
}

pub(super) fn pool_options(url: &str, connections: u32) -> ConnectOptions {
    let mut options = ConnectOptions::new(url);
    options.max_connections(connections).acquire_timeout(WAIT_FOR_CONNECTION).sqlx_logging(false);
    options
}
