fn main() {
    // Named here, a command is refused unless a capability grants it.
    let commands = tauri_build::AppManifest::new().commands(&["connect", "set_recording"]);
    tauri_build::try_build(tauri_build::Attributes::new().app_manifest(commands))
        .expect("tauri.conf.json is valid");
}
