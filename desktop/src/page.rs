//! Opens the window, and says what its page may do.

use tauri::{
    AppHandle, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, WindowEvent,
    utils::config::BackgroundThrottlingPolicy,
    webview::{NewWindowResponse, PageLoadEvent, PermissionKind, PermissionResponse},
};

use crate::{
    leaving,
    links::Links,
    recording::{is_recording, set_recording},
    server,
    text::text,
    window::LABEL,
};

pub fn open(app: &AppHandle) -> tauri::Result<()> {
    let url = match server::remembered(app) {
        Some(server) => server::trust(app, &server).map(|()| WebviewUrl::External(server))?,
        None => WebviewUrl::default(),
    };
    let handle = app.clone();
    let window = WebviewWindowBuilder::new(app, LABEL, url)
        .title(text().name)
        .inner_size(1100.0, 760.0)
        .min_inner_size(360.0, 480.0)
        .background_throttling(BackgroundThrottlingPolicy::Disabled)
        // The page takes dropped files itself.
        .disable_drag_drop_handler()
        .on_download(|_, _| true)
        .on_navigation(move |url| {
            let stays = handle.state::<Links>().stays_in_window(url);
            if !stays {
                open_in_browser(url);
            }
            stays
        })
        .on_new_window(|url, _| {
            open_in_browser(&url);
            NewWindowResponse::Deny
        })
        .on_permission_request(|view, kind| {
            let ours = view.url().is_ok_and(|url| view.state::<Links>().is_server(&url));
            match kind {
                PermissionKind::Microphone | PermissionKind::Notifications if ours => {
                    PermissionResponse::Allow
                }
                _ => PermissionResponse::Deny,
            }
        })
        .on_page_load(|window, load| {
            if load.event() == PageLoadEvent::Started {
                set_recording(window.app_handle().clone(), false);
            }
        })
        .build()?;
    guard_closing(&window);
    #[cfg(target_os = "linux")]
    set_up_webkit(&window)?;
    Ok(())
}

fn guard_closing(window: &WebviewWindow) {
    let closing = window.clone();
    window.on_window_event(move |event| {
        let WindowEvent::CloseRequested { api, .. } = event else { return };
        api.prevent_close();
        if is_recording(closing.app_handle()) {
            closing.hide().ok();
        } else {
            leaving::quit(closing.app_handle());
        }
    });
}

fn open_in_browser(url: &Url) {
    if matches!(url.scheme(), "http" | "https" | "mailto") {
        tauri_plugin_opener::open_url(url, None::<&str>).ok();
    }
}

#[cfg(target_os = "linux")]
fn set_up_webkit(window: &WebviewWindow) -> tauri::Result<()> {
    use webkit2gtk::{SettingsExt, WebViewExt};

    let app = window.app_handle().clone();
    window.with_webview(|view| {
        if let Some(settings) = view.inner().settings() {
            settings.set_enable_media_stream(true);
        }
        // A page that crashed records nothing. Loaded again, it says so and sends its outbox.
        view.inner().connect_web_process_terminated(move |view, _| {
            set_recording(app.clone(), false);
            view.reload();
        });
    })
}
