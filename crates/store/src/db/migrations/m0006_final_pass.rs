//! The final pass, the models that wrote a transcript, and the model that a worker is fetching.

use sea_orm_migration::prelude::*;

const FINAL_PASS: &str = "
    ALTER TABLE meetings ADD COLUMN final_pass text;
    ALTER TABLE meetings ADD COLUMN written_by text;
    ALTER TABLE workers ADD COLUMN download text;";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager.get_connection().execute_unprepared(FINAL_PASS).await.map(drop)
    }
}
