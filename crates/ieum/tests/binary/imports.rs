//! Files through the real binary, with an ffmpeg that can be made to fail.

use std::{env, fs, os::unix::fs::PermissionsExt};

use ieum_core::{RowKind, Timeline, UnrecordedCause};
use ieum_testkit::{
    eventually,
    process::{Process, SIGKILL, free_port},
    sounds::run,
};
use reqwest::Method;
use serde_json::json;

use crate::{
    client::{Recording, talk},
    deployment::{Deployment, Server},
};

/// Runs the commands in the file `fault`, and then the real ffmpeg.
const FFMPEG: &str = "#!/bin/sh\n. ./fault\nPATH=${PATH#*:} exec ffmpeg \"$@\"\n";

#[tokio::test]
async fn a_killed_server_leaves_no_copy_and_a_stopped_ffmpeg_leaves_the_file_for_a_retry() {
    let deployment = Deployment::default();
    let folder = deployment.folder.path();
    let (ffmpeg, temporary) = (folder.join("ffmpeg"), folder.join("temporary"));
    fs::write(&ffmpeg, FFMPEG).unwrap();
    fs::set_permissions(&ffmpeg, fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(&temporary).unwrap();
    let set_fault = |commands: &str| fs::write(folder.join("fault"), commands).unwrap();

    let (token, address) = (deployment.add_person(), format!("127.0.0.1:{}", free_port()));
    let mut serve = deployment.command(&format!("serve --job-lease 2s --listen {address}"));
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    serve.env("PATH", path).env("TMPDIR", &temporary);
    let mut server = Server { url: format!("http://{address}"), process: Process::start(serve) };
    server.wait_until_up().await;
    let person = Recording::start(&[&server.url], token).await;

    set_fault("touch started; while kill -0 $PPID; do sleep 0.1; done; exit");
    let meeting = person.import(&[0; 64_000]).await;
    eventually("ffmpeg runs", async || folder.join("started").exists().then_some(())).await;
    server.process.stop(SIGKILL);
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);

    let outcome = async || {
        let settled = async || {
            let shown = person.json(Method::GET, &meeting, json!({})).await;
            (shown["state"] != "processing").then_some(shown)
        };
        eventually("the import has ended", settled).await
    };
    let retry = format!("{meeting}/retry");
    set_fault("kill -9 $$");
    server.process.start_again();
    for next_fault in ["echo error while loading shared libraries >&2; exit 127", ""] {
        assert_eq!(outcome().await["import"]["failure"], "server_failed");
        set_fault(next_fault);
        person.json(Method::POST, &retry, json!({})).await;
    }
    let done = outcome().await;
    assert_eq!((&done["state"], &done["duration_ms"]), (&json!("done"), &json!(2000)));
}

#[test]
fn transcribe_marks_the_rest_of_a_file_that_was_cut_short() {
    let deployment = Deployment::default();
    let audio = talk(&["We will meet again on Friday."]);
    let header = ieum_media::wav_header(audio.len() as u32 + 5 * 32_000);
    fs::write(deployment.folder.path().join("cut.wav"), [header, audio].concat()).unwrap();

    let printed = run(&mut deployment.command("transcribe cut.wav --language en --format json"));
    let Timeline { rows, totals, .. } = serde_json::from_slice(&printed).unwrap();
    let last = rows.last().unwrap();
    assert_eq!(last.kind, RowKind::Unrecorded { cause: UnrecordedCause::Damaged });
    assert_eq!((last.end_ms, totals.unrecorded_ms.0), (totals.duration_ms, 5000));
    assert_eq!(totals.speech_ms + totals.silence_ms, last.start_ms);
}
