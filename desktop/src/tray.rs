//! The tray's icon and menu.

use tauri::{
    AppHandle, Manager, Wry,
    image::Image,
    include_image,
    menu::{MenuBuilder, MenuItem},
    tray::TrayIconBuilder,
};

use crate::{
    leaving::{after_asking, quit},
    server,
    text::text,
    window,
};

const ID: &str = "ieum";
const IDLE: Image<'_> = include_image!("icons/icon.png");
const RECORDING: Image<'_> = include_image!("icons/recording.png");

/// The menu's first line. Linux shows no tooltip.
struct Status(MenuItem<Wry>);

pub fn create(app: &AppHandle) -> tauri::Result<()> {
    let status = MenuItem::new(app, text().idle, false, None::<&str>)?;
    let menu = MenuBuilder::new(app)
        .item(&status)
        .separator()
        .text("show", text().show)
        .text("change", text().change_server)
        .text("quit", text().quit)
        .build()?;
    app.manage(Status(status));
    TrayIconBuilder::with_id(ID)
        .icon(IDLE)
        .tooltip(text().name)
        .menu(&menu)
        .on_menu_event(|app, event| match event.id.as_ref() {
            "show" => window::show(app),
            "change" => after_asking(app, server::forget),
            "quit" => quit(app),
            _ => {}
        })
        .build(app)
        .map(drop)
}

pub fn show_recording(app: &AppHandle, recording: bool) {
    let (icon, status) =
        if recording { (RECORDING, text().recording) } else { (IDLE, text().idle) };
    app.state::<Status>().0.set_text(status).ok();
    if let Some(tray) = app.tray_by_id(ID) {
        tray.set_icon(Some(icon)).ok();
    }
}
