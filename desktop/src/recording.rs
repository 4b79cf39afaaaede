//! Keeps the computer awake, and says so in the tray, while the page records.

use std::sync::Mutex;

use keepawake::KeepAwake;
use tauri::{AppHandle, Manager};

use crate::{text::text, tray, window};

/// Set while recording, to the inhibitor if the system gave one. If this process dies, the system
/// lets go of it.
#[derive(Default)]
pub struct Recording(Mutex<Option<Option<KeepAwake>>>);

/// Returns whether the computer is kept awake. It runs on the main thread, as it must: on Windows
/// an inhibitor belongs to its thread.
#[tauri::command]
pub fn set_recording(app: AppHandle, recording: bool) -> bool {
    // Windows keeps one state for a thread, so the old inhibitor has to go first.
    let state = app.state::<Recording>();
    let stopped = state.0.lock().unwrap().take().is_some() && !recording;
    // Nobody can have asked a hidden window to stop, so it has something to say.
    if stopped && window::get(&app).is_some_and(|window| window.is_visible().is_ok_and(|it| !it)) {
        window::show(&app);
    }
    let inhibitor = recording.then(inhibit);
    let awake = matches!(inhibitor, Some(Some(_)));
    *state.0.lock().unwrap() = inhibitor;
    tray::show_recording(&app, recording);
    awake
}

pub fn is_recording(app: &AppHandle) -> bool {
    app.state::<Recording>().0.lock().unwrap().is_some()
}

fn inhibit() -> Option<KeepAwake> {
    keepawake::Builder::default()
        .idle(true)
        .sleep(true)
        .app_name("Ieum")
        .reason(text().recording)
        .create()
        .inspect_err(|error| eprintln!("cannot keep the computer awake: {error}"))
        .ok()
}
