//! Builds the web app into `OUT_DIR`, for the binary to embed.
//!
//! `IEUM_PREBUILT_APP` names a folder to embed instead, for builds without Node.js.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

fn main() {
    println!("cargo::rerun-if-env-changed=IEUM_PREBUILT_APP");
    let app = match env::var_os("IEUM_PREBUILT_APP") {
        Some(folder) => {
            println!("cargo::rerun-if-changed={}", folder.display());
            PathBuf::from(folder)
        }
        None => build_app(),
    };
    assert!(app.join("index.html").is_file(), "{} holds no built app", app.display());
    println!("cargo::rustc-env=IEUM_EMBEDDED_APP={}", app.display());
}

fn build_app() -> PathBuf {
    let variable = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let root = variable("CARGO_MANIFEST_DIR").join("../..");
    let out = variable("OUT_DIR").join("app");

    for package in ["web/app", "web/recorder"] {
        for entry in root.join(package).read_dir().expect("the checkout has the app's sources") {
            let path = entry.expect("the app's sources are readable").path();
            if !path.ends_with("node_modules") {
                println!("cargo::rerun-if-changed={}", path.display());
            }
        }
    }
    if !root.join("node_modules").exists() {
        npm(&root, &["ci"]);
    }
    npm(&root, &["run", "build", "--workspace=web/app", "--", "--outDir", &out.to_string_lossy()]);
    out
}

fn npm(root: &Path, arguments: &[&str]) {
    let status = Command::new("npm").args(arguments).current_dir(root).status();
    let status = status.expect("building the app needs Node.js and npm; `make run` installs them");
    assert!(status.success(), "`npm {}` failed", arguments.join(" "));
}
