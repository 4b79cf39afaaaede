use std::thread;

use tokio::sync::oneshot;

use crate::ModelError;

/// Runs the blocking `work` of getting a model ready on a thread of its own.
///
/// `work` reports the share that is done, from 0 to 1, as often as it likes. `progress` hears of it
/// only when the whole percentage has risen.
pub async fn in_background<T, E>(
    progress: impl Fn(u8) + Send + 'static,
    work: impl FnOnce(&mut dyn FnMut(f64)) -> Result<T, E> + Send + 'static,
) -> Result<T, E>
where
    T: Send + 'static,
    E: From<ModelError> + Send + 'static,
{
    let (result, receiver) = oneshot::channel();
    let run = move || {
        let mut told = None;
        let _ = result.send(work(&mut |done| {
            let percent = (done * 100.0) as u8;
            if Some(percent) > told {
                told = Some(percent);
                progress(percent);
            }
        }));
    };
    // Not `spawn_blocking`: the runtime would wait for a whole download before it shuts down.
    thread::Builder::new().name("model".into()).spawn(run).map_err(|_| ModelError::Stopped)?;
    receiver.await.map_err(|_| ModelError::Stopped)?
}
