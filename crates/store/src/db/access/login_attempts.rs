//! Counts of tries at a password. They are in the database so that every server sees the same.

use ieum_core::{Checksum, Millis, Timestamp};
use sea_orm::{
    entity::*,
    prelude::*,
    sea_query::{ExprTrait, OnConflict},
};

use crate::db::{
    Result, Write,
    tables::login_attempts::{Column, Entity, Model},
};

impl Write {
    /// Counts one try at a password. Returns the count so far, and when it starts over, which is
    /// `period` after the first try.
    pub async fn count_attempt(&self, key: Checksum, period: Millis) -> Result<(i32, Timestamp)> {
        let clock = self.clock().await?;
        let over = Entity::delete_many().filter(Column::Sha256.eq(key.to_string()));
        over.filter(Column::ExpiresAt.lte(clock.0)).exec(&self.tx).await?;

        let first = Model { sha256: key.to_string(), count: 1, expires_at: (clock + period).0 };
        let one_more = OnConflict::column(Column::Sha256)
            .value(Column::Count, Expr::col(Column::Count.as_column_ref()).add(1))
            .to_owned();
        let insert = Entity::insert(first.into_active_model()).on_conflict(one_more);
        let row = insert.exec_with_returning(&self.tx).await?;
        Ok((row.count, Timestamp(row.expires_at)))
    }

    /// Takes one try off a count.
    pub async fn refund_attempt(&self, key: Checksum) -> Result<()> {
        let update = Entity::update_many().col_expr(Column::Count, Expr::col(Column::Count).sub(1));
        update.filter(Column::Sha256.eq(key.to_string())).exec(&self.tx).await?;
        Ok(())
    }

    /// Removes the counts whose period is over.
    pub async fn remove_expired_attempts(&self, clock: Timestamp) -> Result<()> {
        Entity::delete_many().filter(Column::ExpiresAt.lte(clock.0)).exec(&self.tx).await?;
        Ok(())
    }
}
