//! Restoring into PostgreSQL. The rows come in one transaction, after the audio. Until then a table
//! with a note marks the database, and nothing else will open it.

use sea_orm::{ConnectionTrait, DbBackend, Statement};

use super::{copy_rows, schema::select};
use crate::db::{Database, DbError, Read, Result, migrations};

const MARK: &str = "unfinished_restore";

/// A PostgreSQL database that has no accounts.
pub struct RestoreTarget(Database);

impl RestoreTarget {
    /// Changes nothing, so that an installation which is refused is not even migrated.
    pub async fn open(url: &str) -> Result<Self> {
        let db = Database::connect_to_postgres(url).await?;
        refuse_installation(&db.read().await?).await?;
        Ok(Self(db))
    }

    /// The note of a restore that has not finished.
    pub async fn note(&self) -> Result<Option<String>> {
        let tx = self.0.read().await?;
        if !has_table(&tx, MARK).await? {
            return Ok(None);
        }
        Ok(select(&tx, &format!("SELECT note FROM {MARK}"), None).await?.pop())
    }

    /// Marks the database with a note or, with none, takes the mark away.
    pub async fn set_note(&self, note: Option<&str>) -> Result<()> {
        let tx = self.0.write().await?;
        tx.tx.execute_unprepared(&format!("DROP TABLE IF EXISTS {MARK}")).await?;
        if let Some(note) = note {
            tx.tx.execute_unprepared(&format!("CREATE TABLE {MARK} (note text NOT NULL)")).await?;
            let sql = format!("INSERT INTO {MARK} VALUES ($1)");
            let insert = Statement::from_sql_and_values(DbBackend::Postgres, sql, [note.into()]);
            tx.tx.execute_raw(insert).await?;
        }
        tx.commit().await
    }

    /// Copies the rows of a SQLite database, and takes the mark away.
    pub async fn fill_from(self, sqlite: &Database) -> Result<()> {
        let (from, to) = (sqlite.read().await?, self.0.write().await?);
        migrations::run(&to.tx).await?;
        // A server that was started earlier may be making the first account.
        to.tx.execute_unprepared("LOCK TABLE users IN EXCLUSIVE MODE").await?;
        refuse_installation(&to).await?;
        copy_rows(&from, &to).await?;
        to.tx.execute_unprepared(&format!("DROP TABLE IF EXISTS {MARK}")).await?;
        to.commit().await
    }
}

pub async fn refuse_half_restored(tx: &Read) -> Result<()> {
    if tx.tx.get_database_backend() == DbBackend::Postgres && has_table(tx, MARK).await? {
        return Err(DbError::HalfRestored);
    }
    Ok(())
}

/// It reads no column, since the schema may be any release's.
async fn refuse_installation(tx: &Read) -> Result<()> {
    if has_table(tx, "users").await? && holds(tx, "SELECT EXISTS (SELECT FROM users)", None).await?
    {
        return Err(DbError::NotEmpty);
    }
    Ok(())
}

async fn has_table(tx: &Read, name: &str) -> Result<bool> {
    holds(tx, "SELECT to_regclass($1) IS NOT NULL", Some(name)).await
}

async fn holds(tx: &Read, condition: &str, parameter: Option<&str>) -> Result<bool> {
    Ok(select::<bool>(tx, condition, parameter).await?.contains(&true))
}
