//! Asks before quitting or changing the server, if that would stop a recording or lose unsaved work.

use tauri::AppHandle;
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons, MessageDialogKind};

use crate::{
    recording::is_recording,
    text::{Question, text},
    window,
};

const HAS_UNSAVED_WORK: &str = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))";

pub fn quit(app: &AppHandle) {
    after_asking(app, |app| app.exit(0));
}

pub fn after_asking(app: &AppHandle, leave: fn(&AppHandle)) {
    if is_recording(app) {
        return ask(app, &text().stop_recording, leave);
    }
    let handle = app.clone();
    let decide = move |unsaved: String| match unsaved.as_str() {
        "true" => ask(&handle, &text().lose_work, leave),
        _ => leave(&handle),
    };
    if window::get(app).is_none_or(|it| it.eval_with_callback(HAS_UNSAVED_WORK, decide).is_err()) {
        leave(app);
    }
}

fn ask(app: &AppHandle, question: &Question, leave: fn(&AppHandle)) {
    let handle = app.clone();
    app.dialog()
        .message(question.body)
        .title(question.title)
        .kind(MessageDialogKind::Warning)
        .buttons(MessageDialogButtons::OkCancelCustom(question.yes.into(), question.no.into()))
        .show(move |agreed| {
            if agreed {
                leave(&handle);
            }
        });
}
