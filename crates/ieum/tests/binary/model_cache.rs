//! A cached model is checked before it is used.

use std::{fs, os::unix::fs::FileExt};

use ieum_testkit::process::free_port;

use crate::deployment::Deployment;

/// The copy has no recorded checksum, so this also shows that the pinned one is the conversion's.
#[tokio::test]
async fn offline_the_doctor_passes_a_sound_model_and_fails_one_with_some_bytes_zeroed() {
    let deployment = Deployment::default();
    let home = deployment.folder.path();
    let cache = home.join(if cfg!(target_os = "macos") { "Library/Caches" } else { "." });
    let tiny = ieum_speech::prepare(&"tiny".parse().unwrap(), |_| ()).await.unwrap();
    let copy = cache.join("ieum/models").join(tiny.file_name().unwrap());
    fs::create_dir_all(copy.parent().unwrap()).unwrap();
    fs::copy(&tiny, &copy).unwrap();
    let doctor = || {
        let mut command = deployment.command("doctor");
        command.env("HOME", home).env("XDG_CACHE_HOME", &cache);
        command.env("HF_ENDPOINT", format!("http://127.0.0.1:{}", free_port()));
        let said = String::from_utf8(command.output().unwrap().stdout).unwrap();
        said.lines().find(|line| line[8..].starts_with("speech")).expect(&said).to_owned()
    };

    assert_eq!(doctor(), "ok      speech");

    let file = fs::File::options().write(true).open(&copy).unwrap();
    file.write_all_at(&[0; 4096], file.metadata().unwrap().len() / 2).unwrap();
    let said = doctor();
    assert!(said.starts_with("FAILED"), "{said}");
    assert!(said.contains("is damaged") && said.contains("cannot download"), "{said}");
}
