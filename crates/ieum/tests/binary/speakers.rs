//! `ieum transcribe` says who spoke.

use std::{fs, path::Path, process::Output};

use axum::{Router, routing::get};
use ieum_testkit::{
    services::voice_model,
    sounds::{bytes, ffmpeg, run, say, silence},
};
use tokio::{net::TcpListener, task::spawn_blocking};

use crate::{commands::assert_fails, deployment::Deployment};

/// Writes `talk.wav`, in which a man asks, a woman answers and the man goes on.
fn dialogue() -> Deployment {
    let turns = [
        ("en-us", "Can we meet again on Friday morning to talk about the new project?"),
        ("en-us+f4", "I will send the report to everybody before the end of the week."),
        ("en-us", "That is very good news for the whole team."),
    ];
    let audio = turns.map(|(voice, text)| say(voice, text)).join(&silence(1)[..]);
    let deployment = Deployment::default();
    let folder = deployment.folder.path();
    fs::write(folder.join("talk.raw"), bytes(&audio)).unwrap();
    run(ffmpeg().args("-f s16le -ar 16000 -i talk.raw talk.wav".split(' ')).current_dir(folder));
    deployment
}

/// Standard output and standard error.
fn printed(output: Output) -> (String, String) {
    assert!(output.status.success(), "{output:?}");
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn each_row_names_its_speaker_unless_that_is_off_or_the_model_is_another_file() {
    let Some(model) = voice_model() else { return };
    let deployment = dialogue();
    let transcribe = |options: &str, model: &Path| {
        let mut command = deployment.command(&format!("transcribe talk.wav {options}"));
        command.arg("--voice-model").arg(model).output().unwrap()
    };
    let (named, _) = printed(transcribe("--language en", &model));
    for (word, name) in
        [("Friday", "Speaker 1: "), ("report", "Speaker 2: "), ("news", "Speaker 1: ")]
    {
        let line = named.lines().find(|line| line.contains(word));
        assert!(line.is_some_and(|line| line.starts_with(name)), "{named}");
    }

    let plain = named.replace("Speaker 1: ", "").replace("Speaker 2: ", "");
    let other_file = Path::new("talk.raw");
    fs::write(deployment.folder.path().join("ieum.toml"), "speakers = \"off\"").unwrap();
    let (text, said) = printed(transcribe("--language en --config ieum.toml", other_file));
    assert!(text == plain && !said.contains("voiceprint"), "{text}{said}");

    let (text, said) = printed(transcribe("--language en", other_file));
    assert!(said.contains("voiceprint model is missing") && said.contains("SHA-256"), "{said}");
    assert_eq!(text, plain);

    assert_fails(transcribe("--format rttm --speakers off", &model), "needs --speakers on");
    assert_fails(transcribe("--format rttm", Path::new("none")), "voiceprint model is missing");
}

#[tokio::test]
async fn the_model_is_downloaded_once_and_rttm_needs_no_other_download() {
    let Some(model) = voice_model() else { return };
    let address = "/models/iic/speech_campplus_sv_zh_en_16k-common_advanced/resolve/v1.0.0/campplus_cn_en_common.pt";
    let hub = Router::new().route(address, get(async move || fs::read(model).unwrap()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, hub).into_future());

    let deployment = dialogue();
    let home = deployment.folder.path();
    let segmentation = ieum_speech::Segmenter::download().await.unwrap();
    let rttm = async |hub: String| {
        let mut command = deployment.command("transcribe talk.wav --format rttm");
        command.env("IEUM_SEGMENTATION_MODEL", &segmentation);
        command.env("HOME", home).env("XDG_CACHE_HOME", home).env("NO_PROXY", "127.0.0.1");
        command.env_remove("IEUM_VOICE_MODEL");
        command.env("HF_ENDPOINT", &hub).env("MODELSCOPE_ENDPOINT", &hub);
        spawn_blocking(move || command.output().unwrap()).await.unwrap()
    };

    assert_fails(rttm(format!("{origin}/empty")).await, "404 Not Found");
    let (turns, _) = printed(rttm(origin.clone()).await);
    let speakers = Vec::from_iter(turns.lines().map(|line| line.split(' ').nth(7).unwrap()));
    assert_eq!(speakers, ["speaker-1", "speaker-2", "speaker-1"], "{turns}");
    assert_eq!(printed(rttm(format!("{origin}/empty")).await).0, turns);
}
