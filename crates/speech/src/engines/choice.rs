//! The embedded engine with a choice of models, for transcribing a meeting again.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use async_trait::async_trait;
use ieum_core::AttemptId;
use tokio::time::sleep;

use crate::{Engine, Model, Request, SpeechError, Status, load};

/// A model that could not be had is left alone this long, however often it is asked for.
const RETRY_AFTER: Duration = Duration::from_secs(60);

/// Holds the default model, and loads another when a request first names it. That one then stays.
pub struct EmbeddedModels {
    /// The default is the first.
    slots: Vec<Arc<Slot>>,
    decoders: usize,
}

struct Slot {
    model: Model,
    state: Mutex<State>,
}

enum State {
    Absent,
    Loading,
    /// The last try has failed, and the next has to wait.
    Unusable,
    Ready(Arc<dyn Engine>),
}

impl EmbeddedModels {
    /// `loaded` is the engine of `default`. Each of `others` gets as many `decoders`.
    pub fn new(
        default: Model,
        loaded: Arc<dyn Engine>,
        others: Vec<Model>,
        decoders: usize,
    ) -> Self {
        let slot = |model, state| Arc::new(Slot { model, state: Mutex::new(state) });
        let mut slots = vec![slot(default, State::Ready(loaded))];
        slots.extend(others.into_iter().map(|model| slot(model, State::Absent)));
        Self { slots, decoders }
    }

    /// The name is only compared, so a request can never have a path read or a download made.
    fn engine(&self, name: Option<&str>) -> Result<Arc<dyn Engine>, SpeechError> {
        let is_named = |slot: &&Arc<Slot>| name.is_none_or(|name| slot.model.to_string() == name);
        let slot = self.slots.iter().find(is_named).ok_or(SpeechError::ModelNotOffered)?;
        let mut state = slot.state.lock().expect("no holder panics");
        match &*state {
            State::Ready(engine) => return Ok(engine.clone()),
            State::Loading => {}
            State::Unusable => return Err(SpeechError::ModelUnusable),
            State::Absent => {
                *state = State::Loading;
                tokio::spawn(slot.clone().load(self.decoders));
            }
        }
        Err(SpeechError::ModelNotReady)
    }
}

impl Slot {
    async fn load(self: Arc<Self>, decoders: usize) {
        let state = match load(&self.model, decoders, |_| ()).await {
            Ok(engine) => State::Ready(engine),
            Err(error) => {
                tracing::warn!(%error, model = %self.model, "cannot get this speech model ready");
                *self.state.lock().expect("no holder panics") = State::Unusable;
                sleep(RETRY_AFTER).await;
                State::Absent
            }
        };
        *self.state.lock().expect("no holder panics") = state;
    }

    fn ready(&self) -> Option<Arc<dyn Engine>> {
        match &*self.state.lock().expect("no holder panics") {
            State::Ready(engine) => Some(engine.clone()),
            _ => None,
        }
    }
}

#[async_trait]
impl Engine for EmbeddedModels {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        let engine = self.engine(request.model.as_deref())?;
        engine.submit(attempt, Request { model: None, ..request }).await
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        for slot in &self.slots {
            let Some(engine) = slot.ready() else { continue };
            match engine.status(attempt).await? {
                Status::Unknown => {}
                known => return Ok(known),
            }
        }
        Ok(Status::Unknown)
    }
}
