//! Raw SQL, for looking behind the store or setting up what it cannot.

use sea_orm::{ConnectionTrait, Statement};

/// `SELECT count(*) FROM` these `rows`.
pub async fn count(url: &str, rows: &str) -> i64 {
    let connection = sea_orm::Database::connect(url).await.unwrap();
    let sql = format!("SELECT count(*) FROM {rows}");
    let row =
        connection.query_one_raw(Statement::from_string(connection.get_database_backend(), sql));
    let count = row.await.unwrap().unwrap().try_get_by_index(0).unwrap();
    connection.close().await.unwrap();
    count
}

pub async fn execute(url: &str, sql: &str) {
    let connection = sea_orm::Database::connect(url).await.unwrap();
    connection.execute_unprepared(sql).await.unwrap();
    connection.close().await.unwrap();
}
