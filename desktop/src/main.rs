//! A window onto an Ieum server, which adds what a browser cannot: the computer stays awake and the
//! recording goes on with the window closed. The app and the recorder are the server's own.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod leaving;
mod links;
mod page;
mod recording;
mod server;
mod text;
mod tray;
mod window;

use text::text;
use tray::Command;

fn main() {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
    let _already_installed = rustls::crypto::ring::default_provider().install_default();
    tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, _, _| window::show(app)))
        .plugin(tauri_plugin_dialog::init())
        .manage(recording::Recording::default())
        .manage(links::Links::default())
        .invoke_handler(tauri::generate_handler![server::connect, recording::set_recording])
        .setup(|app| {
            tray::create(app.handle(), tray_commands())?;
            Ok(page::open(app.handle())?)
        })
        .run(tauri::generate_context!())
        .expect("the desktop can show a window");
}

fn tray_commands() -> Vec<Command> {
    let change_server = |app: &_| leaving::after_asking(app, server::forget);
    vec![
        Command { id: "show", label: text().show, run: window::show },
        Command { id: "change", label: text().change_server, run: change_server },
        Command { id: "quit", label: text().quit, run: leaving::quit },
    ]
}
