//! Finds and shows the app's one window.

use tauri::{AppHandle, Manager, WebviewWindow};

pub const LABEL: &str = "main";

pub fn get(app: &AppHandle) -> Option<WebviewWindow> {
    app.get_webview_window(LABEL)
}

pub fn show(app: &AppHandle) {
    if let Some(window) = get(app) {
        window.show().and_then(|()| window.unminimize()).and_then(|()| window.set_focus()).ok();
    }
}
