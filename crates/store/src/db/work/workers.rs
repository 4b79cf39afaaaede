//! What workers say of themselves, so that any server can tell the page why text is late.

use ieum_core::{ModelDownload, Timestamp, WorkerId};
use sea_orm::{entity::*, prelude::*, sea_query::ExprTrait};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::db::{
    Read, Result, Write,
    encoding::{from_json, from_word, to_json, to_word},
    tables::workers::{Column, Entity, Model},
};

/// Whether speech can be transcribed now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
pub struct SpeechStatus {
    pub state: SpeechState,
    /// How far the model's download has come.
    #[schema(required)]
    pub percent: Option<u8>,
}

/// From worst to best.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum SpeechState {
    /// The model cannot be had now, or no worker is running.
    #[default]
    Unavailable,
    Preparing,
    Ready,
}

/// What a worker that can run a language model says of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LocalModelStatus {
    pub download: Option<ModelDownload>,
}

impl Read {
    /// The best status that any running worker reports.
    pub async fn speech_status(&self) -> Result<SpeechStatus> {
        let running = Entity::find().filter(Column::ExpiresAt.gt(self.clock().await?.0));
        let mut best = SpeechStatus::default();
        for row in running.all(&self.tx).await? {
            let percent = row.speech_percent.map(|percent| percent as u8);
            best = Ord::max(best, SpeechStatus { state: from_word(row.speech_state)?, percent });
        }
        Ok(best)
    }

    /// A model that some running worker is fetching for the final pass.
    pub async fn model_download(&self) -> Result<Option<ModelDownload>> {
        let running = Entity::find().filter(Column::ExpiresAt.gt(self.clock().await?.0));
        let row = running.filter(Column::Download.is_not_null()).one(&self.tx).await?;
        row.and_then(|row| row.download).as_deref().map(from_json).transpose()
    }

    /// One for each running worker that can run a language model.
    pub async fn local_models(&self) -> Result<Vec<LocalModelStatus>> {
        let running = Entity::find().filter(Column::ExpiresAt.gt(self.clock().await?.0));
        let rows = running.all(&self.tx).await?;
        rows.iter().filter_map(|row| row.local_model.as_deref()).map(from_json).collect()
    }
}

impl Write {
    /// Stores a worker's status, which holds until `expires_at`. Reports that have run out are
    /// dropped.
    pub async fn report(
        &self,
        worker: WorkerId,
        status: SpeechStatus,
        download: Option<&ModelDownload>,
        local_model: Option<&LocalModelStatus>,
        expires_at: Timestamp,
    ) -> Result<()> {
        let outdated = Column::Id.eq(worker.0).or(Column::ExpiresAt.lte(self.clock().await?.0));
        Entity::delete_many().filter(outdated).exec(&self.tx).await?;
        let row = Model {
            id: worker.0,
            speech_state: to_word(status.state),
            speech_percent: status.percent.map(i32::from),
            download: download.map(to_json),
            local_model: local_model.map(to_json),
            expires_at: expires_at.0,
        };
        self.insert(row.into_active_model()).await
    }
}
