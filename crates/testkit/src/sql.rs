//! Raw SQL, for looking behind the store or setting up what it cannot.

use sea_orm::{
    ConnectOptions, ConnectionTrait, DatabaseConnection, Statement, TransactionTrait, TryGetable,
};

/// `SELECT count(*) FROM` these `rows`.
pub async fn count(url: &str, rows: &str) -> i64 {
    column(url, &format!("SELECT count(*) FROM {rows}")).await[0]
}

/// The first column of a query's rows.
pub async fn column<T: TryGetable>(url: &str, sql: &str) -> Vec<T> {
    let connection = connect(url).await;
    let tx = connection.begin().await.unwrap();
    let rows = tx.query_all_raw(Statement::from_string(tx.get_database_backend(), sql)).await;
    tx.commit().await.unwrap();
    connection.close().await.unwrap();
    rows.unwrap().iter().map(|row| row.try_get_by_index(0).unwrap()).collect()
}

pub async fn execute(url: &str, sql: &str) {
    let connection = connect(url).await;
    connection.execute_unprepared(sql).await.unwrap();
    connection.close().await.unwrap();
}

/// In a way that a pooler takes too.
async fn connect(url: &str) -> DatabaseConnection {
    let mut options = ConnectOptions::new(url);
    options.map_sqlx_postgres_opts(|it| it.extra_float_digits(None).statement_cache_capacity(0));
    sea_orm::Database::connect(options).await.unwrap()
}
