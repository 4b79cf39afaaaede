//! A model that is loaded when it is first wanted, and unloaded when it has been idle.

use std::{pin::Pin, sync::Arc, time::Duration};

use tokio::{
    sync::watch,
    time::{Instant, sleep},
};

use crate::{Model, SpeechError};

const WAITS: Waits =
    Waits { after_failure: Duration::from_secs(60), when_idle: Duration::from_secs(5 * 60) };

pub struct OnDemand<T: ?Sized> {
    pub model: Model,
    load: Box<dyn Fn() -> Loading<T> + Send + Sync>,
    state: watch::Sender<State<T>>,
    waits: Waits,
}

#[derive(Clone, Copy)]
struct Waits {
    /// A model that could not be had is left alone this long, however often it is asked for.
    after_failure: Duration,
    when_idle: Duration,
}

type Loading<T> = Pin<Box<dyn Future<Output = Result<Arc<T>, SpeechError>> + Send>>;

enum State<T: ?Sized> {
    Absent,
    Loading,
    /// The last try has failed, and the next has to wait.
    Unusable,
    /// With when it was last asked for.
    Ready(Arc<T>, Instant),
}

impl<T: ?Sized + Send + Sync + 'static> OnDemand<T> {
    pub fn new<F>(model: Model, load: impl Fn(Model) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Arc<T>, SpeechError>> + Send + 'static,
    {
        let own = model.clone();
        let load = Box::new(move || Box::pin(load(own.clone())) as Loading<T>);
        Self { model, load, state: watch::Sender::new(State::Absent), waits: WAITS }
    }

    /// One that is there from the start, and is never unloaded.
    pub fn held(model: Model, loaded: Arc<T>) -> Self {
        let held = Self::new(model, async |_| Err(SpeechError::ModelUnusable));
        held.state.send_replace(State::Ready(loaded, Instant::now()));
        held
    }

    /// Starts loading the model if need be, and does not wait for that.
    pub fn now(&self) -> Result<Arc<T>, SpeechError> {
        let mut found = Err(SpeechError::ModelNotReady);
        self.state.send_if_modified(|state| {
            match state {
                State::Ready(loaded, used_at) => {
                    (found, *used_at) = (Ok(loaded.clone()), Instant::now())
                }
                State::Loading => {}
                State::Unusable => found = Err(SpeechError::ModelUnusable),
                State::Absent => {
                    *state = State::Loading;
                    tokio::spawn(keep(
                        self.model.clone(),
                        (self.load)(),
                        self.state.clone(),
                        self.waits,
                    ));
                }
            }
            false
        });
        found
    }

    /// Waits for the model, through its download too.
    pub async fn ready(&self) -> Result<Arc<T>, SpeechError> {
        let mut state = self.state.subscribe();
        loop {
            match self.now() {
                Err(SpeechError::ModelNotReady) => {
                    state.changed().await.expect("this holds a sender")
                }
                settled => return settled,
            }
        }
    }

    /// Neither loads the model nor counts as a use of it.
    pub fn loaded(&self) -> Option<Arc<T>> {
        match &*self.state.borrow() {
            State::Ready(loaded, _) => Some(loaded.clone()),
            _ => None,
        }
    }
}

/// One life of a model, from its loading to its unloading.
async fn keep<T: ?Sized>(
    model: Model,
    loading: Loading<T>,
    state: watch::Sender<State<T>>,
    waits: Waits,
) {
    match loading.await {
        Ok(loaded) => drop(state.send_replace(State::Ready(loaded, Instant::now()))),
        Err(error) => {
            tracing::warn!(%error, %model, "cannot get this speech model ready");
            state.send_replace(State::Unusable);
            sleep(waits.after_failure).await;
            return drop(state.send_replace(State::Absent));
        }
    }
    let unload_if_idle = |state: &mut State<T>| {
        let is_idle = matches!(state, State::Ready(loaded, used_at)
            if Arc::strong_count(loaded) == 1 && used_at.elapsed() >= waits.when_idle);
        if is_idle {
            *state = State::Absent;
        }
        is_idle
    };
    sleep(waits.when_idle).await;
    while !state.send_if_modified(unload_if_idle) {
        sleep(waits.when_idle / 10).await;
    }
    tracing::info!(%model, "an idle speech model is unloaded");
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use ieum_testkit::eventually;

    use super::*;

    const SOON: Duration = Duration::from_millis(1);

    /// Loads the number of the try, and fails at those in `failing`.
    fn counting(failing: &'static [usize], waits: Waits) -> OnDemand<usize> {
        let tries = AtomicUsize::new(1);
        let model = OnDemand::new("tiny".parse().unwrap(), move |_| {
            let number = tries.fetch_add(1, Ordering::Relaxed);
            let loaded = (!failing.contains(&number)).then(|| Arc::new(number));
            async move { loaded.ok_or(SpeechError::Failed("offline".into())) }
        });
        OnDemand { waits, ..model }
    }

    #[tokio::test]
    async fn a_model_is_loaded_once_for_all_who_ask() {
        let model = counting(&[], WAITS);
        assert!(model.loaded().is_none());
        let (first, second) = tokio::join!(model.ready(), model.ready());
        assert_eq!([*first.unwrap(), *second.unwrap(), *model.now().unwrap()], [1; 3]);
    }

    #[tokio::test]
    async fn an_idle_model_is_freed_but_never_while_it_is_in_use() {
        let model = counting(&[], Waits { when_idle: SOON, ..WAITS });
        let in_use = model.ready().await.unwrap();
        sleep(20 * SOON).await;
        assert!(model.loaded().is_some());

        let freed = Arc::downgrade(&in_use);
        drop(in_use);
        eventually("it is freed", async || (freed.strong_count() == 0).then_some(())).await;
        assert_eq!(*model.ready().await.unwrap(), 2);
    }

    #[tokio::test]
    async fn a_model_that_cannot_be_had_is_tried_again_only_after_a_wait() {
        let model = counting(&[1], WAITS);
        for _ in 0..2 {
            assert!(matches!(model.ready().await, Err(SpeechError::ModelUnusable)));
        }
        let model = counting(&[1], Waits { after_failure: SOON, ..WAITS });
        assert_eq!(*eventually("it is loaded", async || model.ready().await.ok()).await, 2);
    }
}
