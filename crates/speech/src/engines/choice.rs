//! The embedded engine with a choice of models, for transcribing a meeting again.

use std::sync::Arc;

use async_trait::async_trait;
use ieum_core::AttemptId;

use super::on_demand::OnDemand;
use crate::{Engine, Model, Request, SpeechError, Status, load};

/// Holds the default model, which is the first, and loads another when a request names it. It serves
/// live text, so it takes a turn at a time whatever its models could.
pub struct EmbeddedModels(Vec<OnDemand<dyn Engine>>);

impl EmbeddedModels {
    /// `loaded` is the engine of `default`. Each of `others` gets as many `decoders`.
    pub fn new(
        default: Model,
        loaded: Arc<dyn Engine>,
        others: Vec<Model>,
        decoders: usize,
    ) -> Self {
        let other = |model| {
            OnDemand::new(model, move |model| async move { load(&model, decoders, |_| ()).await })
        };
        let default = OnDemand::held(default, loaded);
        Self([default].into_iter().chain(others.into_iter().map(other)).collect())
    }
}

#[async_trait]
impl Engine for EmbeddedModels {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        // The name is only compared, so a request can never have a path read or a download made.
        let name = request.model.as_deref();
        let named = self.0.iter().find(|it| name.is_none_or(|name| it.model.to_string() == name));
        let engine = named.ok_or(SpeechError::ModelNotOffered)?.now()?;
        engine.submit(attempt, Request { model: None, ..request }).await
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        for model in &self.0 {
            let Some(engine) = model.loaded() else { continue };
            match engine.status(attempt).await? {
                Status::Unknown => {}
                // Asking for the model keeps it loaded through a long wait.
                known => return model.now().map(|_| known),
            }
        }
        Ok(Status::Unknown)
    }
}
