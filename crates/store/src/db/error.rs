//! What can go wrong in the database, and whether it will pass.

use sea_orm::{
    DbErr, RuntimeErr, SqlxError,
    sqlx::{error::DatabaseError, sqlite::SqliteError},
};

pub(super) type Result<T> = std::result::Result<T, DbError>;

/// Why the database did not do what was asked.
#[derive(Debug, thiserror::Error)]
pub enum DbError {
    #[error("database: {0}")]
    Query(#[from] DbErr),
    #[error("database: a stored {0} cannot be read")]
    Unreadable(&'static str),
    #[error("the database was written by a newer version of Ieum; it has not been changed")]
    FromNewerVersion,
    #[error(
        "the database was written by an older version of Ieum; use that one, or start this one first"
    )]
    FromOlderVersion,
    #[error(
        "a database's URL starts with postgres://, and has any / ? or # in its password percent-encoded"
    )]
    BadUrl,
    #[error("the database holds no data of Ieum's")]
    Empty,
    #[error("the database is not empty: it has accounts; nothing was changed")]
    NotEmpty,
    #[error("a restore into this database has not finished; run `ieum restore` again")]
    HalfRestored,
    #[error("the table {0} cannot be copied: {1}")]
    Uncopyable(String, &'static str),
}

impl DbError {
    /// Whether the database is away, busy, full, read-only or wrongly set up, so that the same
    /// statement will succeed later. It is false when the statement or its data is at fault.
    ///
    /// An unfamiliar error of the driver or the database counts as an outage: waiting loses nothing.
    pub fn is_outage(&self) -> bool {
        let Self::Query(error) = self else { return false };
        match error {
            DbErr::ConnectionAcquire(_) | DbErr::Conn(_) => true,
            DbErr::Exec(error) | DbErr::Query(error) => {
                matches!(error, RuntimeErr::SqlxError(error) if !is_lasting(error))
            }
            // The rest are the ORM's own, about the shape of a query or a row.
            _ => false,
        }
    }
}

fn is_lasting(error: &SqlxError) -> bool {
    match error {
        SqlxError::Database(error) if error.try_downcast_ref::<SqliteError>().is_some() => {
            is_lasting_on_sqlite(&**error)
        }
        SqlxError::Database(error) => error.code().is_some_and(|it| is_lasting_on_postgres(&it)),
        SqlxError::InvalidArgument(_)
        | SqlxError::RowNotFound
        | SqlxError::TypeNotFound { .. }
        | SqlxError::ColumnIndexOutOfBounds { .. }
        | SqlxError::ColumnNotFound(_)
        | SqlxError::ColumnDecode { .. }
        | SqlxError::Encode(_)
        | SqlxError::Decode(_) => true,
        _ => false,
    }
}

/// By the [primary result code](https://www.sqlite.org/rescode.html), the low byte of the extended.
fn is_lasting_on_sqlite(error: &dyn DatabaseError) -> bool {
    const GENERIC: u32 = 1;
    const CORRUPT: u32 = 11;
    const TOO_BIG: u32 = 18;
    const CONSTRAINT: u32 = 19;
    const MISMATCH: u32 = 20;
    const RANGE: u32 = 25;

    match error.code().and_then(|code| code.parse::<u32>().ok()).map(|code| code & 0xFF) {
        // After a full disk SQLite may roll back by itself. The next statement then hears only
        // "no such savepoint" or "no transaction is active", under the code of a malformed query.
        Some(GENERIC) => {
            !["savepoint", "transaction"].iter().any(|it| error.message().contains(it))
        }
        Some(CORRUPT | TOO_BIG | CONSTRAINT | MISMATCH | RANGE) => true,
        _ => false,
    }
}

/// By [SQLSTATE](https://www.postgresql.org/docs/current/errcodes-appendix.html), whose first two
/// characters are its class.
fn is_lasting_on_postgres(code: &str) -> bool {
    match code {
        // A missing privilege, and a pooler that mixes up prepared statements, are faults of set-up.
        "42501" | "42P05" => false,
        // A damaged table or index.
        "XX001" | "XX002" => true,
        // Too many rows, a bad value, a constraint, a malformed query, a limit, a trigger's refusal.
        _ => ["21", "22", "23", "42", "54", "P0"].iter().any(|class| code.starts_with(class)),
    }
}
