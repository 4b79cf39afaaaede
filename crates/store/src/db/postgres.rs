//! Connecting to PostgreSQL, directly or through a pooler such as PgBouncer.
//!
//! A pooler in transaction mode lends another session to each transaction. So nothing may be left in
//! one: no setting, no named statement and no `LISTEN`.

use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbErr, RuntimeErr,
    sqlx::{Row, postgres::PgConnectOptions, raw_sql},
};

use super::{DbError, Result, pool::pool_options};

const IDLE_SETTING: &str = "idle_in_transaction_session_timeout";
/// No transaction waits for anything but the database, so one that sits idle belongs to a frozen
/// process, whose locks would hold up everybody else.
pub(super) const IDLE_LIMIT: &str = "10s";

/// Returns the connections, and whether they go through a pooler. A pooler is known by what it does
/// to a setting that is given at the start: it refuses it, or drops it.
pub(super) async fn connect(url: &str) -> Result<(DatabaseConnection, bool)> {
    // The driver's own refusal would quote the password.
    if !reqwest::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "postgres" | "postgresql"))
    {
        return Err(DbError::BadUrl);
    }
    match open(url, |options| options.options([(IDLE_SETTING, IDLE_LIMIT)])).await {
        Ok(pool) => {
            if has_own_setting(&pool).await? {
                return Ok((pool, false));
            }
            pool.close().await?;
        }
        // Any other refusal, such as that of a password, will come again.
        Err(DbErr::Conn(RuntimeErr::SqlxError(error))) if error.as_database_error().is_some() => {}
        Err(error) => return Err(error.into()),
    }
    let pool = open(url, |options| options.statement_cache_capacity(0)).await?;
    tracing::info!("the database is behind a pooler, so other nodes' changes are found by polling");
    Ok((pool, true))
}

/// Sets how long this one transaction may sit idle.
pub(super) async fn limit_idling(tx: &DatabaseTransaction, limit: &str) -> Result<()> {
    tx.execute_unprepared(&format!("SET LOCAL {IDLE_SETTING} = '{limit}'")).await?;
    Ok(())
}

async fn open(
    url: &str,
    adjust: fn(PgConnectOptions) -> PgConnectOptions,
) -> std::result::Result<DatabaseConnection, DbErr> {
    let mut options = pool_options(url, 16);
    // PgBouncer refuses this too, and it matters only to floats that are sent as text.
    options.map_sqlx_postgres_opts(move |postgres| adjust(postgres.extra_float_digits(None)));
    sea_orm::Database::connect(options).await
}

async fn has_own_setting(pool: &DatabaseConnection) -> Result<bool> {
    // As plain text, which leaves no statement behind in a pooler's session.
    let source = raw_sql(
        "SELECT source FROM pg_settings WHERE name = 'idle_in_transaction_session_timeout'",
    );
    let row = source.fetch_one(pool.get_postgres_connection_pool()).await;
    let source = row.and_then(|row| row.try_get::<String, _>(0));
    Ok(source.map_err(|error| DbErr::Query(RuntimeErr::SqlxError(error.into())))? == "client")
}
