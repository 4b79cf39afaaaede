//! The schema's history. A released migration never changes; add the next one to the list.

mod m0001_initial;
mod m0002_search;
mod m0003_steps;
mod m0004_corrections;
mod m0005_speakers;
mod m0006_final_pass;
mod m0007_dated_minutes;
mod m0008_passages;
mod m0009_action_items;
mod m0010_ownership;
mod m0011_calendars;
mod m0012_sharing;
mod m0013_compressed_audio;
mod m0014_captures_stamp;

use std::cmp::Ordering;

use sea_orm::{ConnectionTrait, DatabaseTransaction, DbBackend};
use sea_orm_migration::{MigrationTrait, MigratorTrait};

use super::{DbError, Result};

struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(m0001_initial::Migration),
            Box::new(m0002_search::Migration),
            Box::new(m0003_steps::Migration),
            Box::new(m0004_corrections::Migration),
            Box::new(m0005_speakers::Migration),
            Box::new(m0006_final_pass::Migration),
            Box::new(m0007_dated_minutes::Migration),
            Box::new(m0008_passages::Migration),
            Box::new(m0009_action_items::Migration),
            Box::new(m0010_ownership::Migration),
            Box::new(m0011_calendars::Migration),
            Box::new(m0012_sharing::Migration),
            Box::new(m0013_compressed_audio::Migration),
            Box::new(m0014_captures_stamp::Migration),
        ]
    }
}

/// All in the caller's transaction: a crash leaves the old schema, and processes that start
/// together take turns.
pub(super) async fn run(tx: &DatabaseTransaction) -> Result<()> {
    if tx.get_database_backend() == DbBackend::Postgres {
        tx.execute_unprepared("SELECT pg_advisory_xact_lock(hashtext('ieum migrations'))").await?;
    }
    if Migrator::get_migration_models(tx).await?.len() > Migrator::migrations().len() {
        return Err(DbError::FromNewerVersion);
    }
    Ok(Migrator::up(tx, None).await?)
}

pub(super) async fn require_current(tx: &DatabaseTransaction) -> Result<()> {
    let applied = Migrator::get_migration_models(tx).await?.len();
    match applied.cmp(&Migrator::migrations().len()) {
        _ if applied == 0 => Err(DbError::Empty),
        Ordering::Less => Err(DbError::FromOlderVersion),
        Ordering::Equal => Ok(()),
        Ordering::Greater => Err(DbError::FromNewerVersion),
    }
}
