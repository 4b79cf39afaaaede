//! A machine that is offline has only its cached models, and those are checked before they are used.

use std::{
    fs,
    os::unix::fs::FileExt,
    path::PathBuf,
    process::{Command, Output},
};

use ieum_testkit::{process::free_port, sounds};

use crate::deployment::Deployment;

fn cache(deployment: &Deployment) -> PathBuf {
    deployment.folder.path().join(if cfg!(target_os = "macos") { "Library/Caches" } else { "." })
}

/// Gives the deployment a cache that has `tiny` alone, and returns that file.
pub async fn cache_tiny(deployment: &Deployment) -> PathBuf {
    let tiny = ieum_speech::prepare(&"tiny".parse().unwrap(), |_| ()).await.unwrap();
    let copy = cache(deployment).join("ieum/models").join(tiny.file_name().unwrap());
    fs::create_dir_all(copy.parent().unwrap()).unwrap();
    fs::copy(&tiny, &copy).unwrap();
    copy
}

/// With a cache of the deployment's own, and `hub` in place of both hubs.
pub fn with_hub(deployment: &Deployment, line: &str, hub: &str) -> Command {
    let mut command = deployment.command(line);
    command.env("HOME", deployment.folder.path()).env("XDG_CACHE_HOME", cache(deployment));
    command.env("HF_ENDPOINT", hub).env("MODELSCOPE_ENDPOINT", hub);
    command
}

fn offline(deployment: &Deployment, line: &str) -> Output {
    with_hub(deployment, line, &format!("http://127.0.0.1:{}", free_port())).output().unwrap()
}

#[tokio::test]
async fn offline_a_file_is_transcribed_by_the_live_model_and_that_is_said() {
    let deployment = Deployment::default();
    cache_tiny(&deployment).await;
    let audio = sounds::english("We decided to open the new office on Friday.");
    let wav = [ieum_media::wav_header(2 * audio.len() as u32), sounds::bytes(&audio)].concat();
    fs::write(deployment.folder.path().join("talk.wav"), wav).unwrap();

    let done = offline(&deployment, "transcribe talk.wav --final-model auto --speakers off");
    assert!(String::from_utf8_lossy(&done.stdout).contains("Friday"), "{done:?}");
    assert!(String::from_utf8_lossy(&done.stderr).contains("so `tiny` is used"), "{done:?}");
}

/// The copy has no recorded checksum, so this also shows that the pinned one is the conversion's.
#[tokio::test]
async fn offline_the_doctor_passes_a_sound_model_and_fails_one_with_some_bytes_zeroed() {
    let deployment = Deployment::default();
    let copy = cache_tiny(&deployment).await;
    let doctor = || {
        let said = String::from_utf8(offline(&deployment, "doctor").stdout).unwrap();
        said.lines().find(|line| line[8..].starts_with("speech")).expect(&said).to_owned()
    };

    assert_eq!(doctor(), "ok      speech");

    let file = fs::File::options().write(true).open(&copy).unwrap();
    file.write_all_at(&[0; 4096], file.metadata().unwrap().len() / 2).unwrap();
    let said = doctor();
    assert!(said.starts_with("FAILED"), "{said}");
    assert!(said.contains("is damaged") && said.contains("cannot download"), "{said}");
}
