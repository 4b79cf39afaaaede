//! The tray's icon and menu.

use tauri::{
    AppHandle, Manager, Wry,
    image::Image,
    include_image,
    menu::{MenuBuilder, MenuItem},
    tray::TrayIconBuilder,
};

use crate::text::text;

const ID: &str = "ieum";
const IDLE: Image<'_> = include_image!("icons/icon.png");
const RECORDING: Image<'_> = include_image!("icons/recording.png");

/// A line of the menu that does something.
pub struct Command {
    pub id: &'static str,
    pub label: &'static str,
    pub run: fn(&AppHandle),
}

/// The menu's first line. Linux shows no tooltip.
struct Status(MenuItem<Wry>);

/// The menu has the status, and then `commands`.
pub fn create(app: &AppHandle, commands: Vec<Command>) -> tauri::Result<()> {
    let status = MenuItem::new(app, text().idle, false, None::<&str>)?;
    let menu = MenuBuilder::new(app).item(&status).separator();
    let menu = commands.iter().fold(menu, |menu, it| menu.text(it.id, it.label)).build()?;
    app.manage(Status(status));
    TrayIconBuilder::with_id(ID)
        .icon(IDLE)
        .tooltip(text().name)
        .menu(&menu)
        .on_menu_event(move |app, event| {
            if let Some(command) = commands.iter().find(|it| event.id.as_ref() == it.id) {
                (command.run)(app);
            }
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
