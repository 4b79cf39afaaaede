use std::{fs, process::Output};

use ieum_testkit::{
    http,
    process::SIGTERM,
    sounds::{ffmpeg, run},
};
use serde_json::{Value, json};

use crate::{client::talk, deployment::Deployment};

#[track_caller]
pub fn assert_fails(output: Output, message: &str) {
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success() && output.stdout.is_empty() && said.contains(message),
        "{said}"
    );
}

async fn text(url: String) -> String {
    http().get(url).send().await.unwrap().text().await.unwrap()
}

#[tokio::test]
async fn a_first_start_prints_a_setup_link_and_serves_the_app() {
    let deployment = Deployment::default();
    let mut server = deployment.listen("serve --workers off").await;
    assert!(server.process.log().contains(&format!("{}/setup#", server.url)));
    let page = text(format!("{}/meetings/any", server.url)).await;
    let script = page.split('"').find(|part| part.starts_with("/assets/") && part.ends_with(".js"));
    let script = http().get(format!("{}{}", server.url, script.unwrap())).send().await.unwrap();
    assert_eq!(script.headers()["content-type"], "text/javascript");

    let added = deployment.run("user add a@example.com --password-stdin", " two words \r\n");
    assert!(added.status.success());
    let login = json!({ "email": "a@example.com", "password": " two words " }).to_string();
    let login = http().post(format!("{}/api/v1/session", server.url)).body(login).send().await;
    assert_eq!(login.unwrap().status(), 200);

    assert!(server.process.stop(SIGTERM).unwrap().success());
    server.process.start_again();
    server.wait_until_up().await;
    assert_eq!(server.process.log().matches("/setup#").count(), 1, "there is an account now");
}

#[tokio::test]
async fn a_flag_beats_a_variable_which_beats_the_file() {
    let deployment = Deployment::default();
    let file = "\u{feff}# short\r\nchunk-length = \"1s\"\r\ncapture-lease = \"2s\"\r\ndata-dir = \"other\"\r\n";
    fs::write(deployment.folder.path().join("ieum.toml"), file).unwrap();
    let server =
        deployment.listen("serve --workers off --config ieum.toml --capture-lease 3s").await;
    let config: Value =
        serde_json::from_str(&text(format!("{}/api/v1/config", server.url)).await).unwrap();
    assert_eq!([&config["durations"]["chunk_ms"], &config["durations"]["lease_ms"]], [1000, 3000]);
    assert!(deployment.folder.path().join("data/ieum.db").exists());
}

#[test]
fn mistakes_get_a_message_that_names_them() {
    let deployment = Deployment::default();
    let add =
        |email, password| deployment.run(&format!("user add {email} --password-stdin"), password);
    assert_fails(add("a@example.com", "short"), "8 to 1,024 characters");
    assert_fails(add("nobody", "long enough"), "email address");
    assert!(add("a@example.com", "long enough").status.success());
    assert_fails(add("A@example.com", "long enough"), "exists already");
    assert_fails(deployment.run("token create b@example.com", ""), "No account");

    fs::write(deployment.folder.path().join("typo.toml"), "lisen = \"127.0.0.1:0\"").unwrap();
    for (line, message) in [
        ("serve --config typo.toml", "`lisen` is not a setting"),
        ("serve --config missing.toml", "cannot read the settings"),
        ("serve --chunk-length 31s", "between 250ms and 30s"),
        ("serve --job-lease soon", "30s, 10m or 7d"),
        ("speech-server", "set speech-secret"),
        ("transcribe typo.toml", "not an audio or video file"),
    ] {
        assert_fails(deployment.run(line, ""), message);
    }
}

#[test]
fn a_mistyped_setting_does_not_print_its_secret() {
    let deployment = Deployment::default();
    fs::write(deployment.folder.path().join("bare.toml"), "\nllm-key = hunter2").unwrap();
    for (line, message) in [
        ("check --config bare.toml", "line 2"),
        ("check --database-url postgress://me:hunter2@127.0.0.1/db", "postgres://"),
        ("check --database-url postgres://me:hunter2/3@127.0.0.1/db", "percent-encoded"),
    ] {
        let output = deployment.run(line, "");
        assert!(!String::from_utf8_lossy(&output.stderr).contains("hunter2"), "{line}");
        assert_fails(output, message);
    }
}

#[test]
fn transcribe_prints_only_the_timeline() {
    let deployment = Deployment::default();
    let (folder, audio) = (deployment.folder.path(), talk(&["We will meet again on Friday."]));
    fs::write(folder.join("talk.raw"), &audio).unwrap();
    run(ffmpeg()
        .args(["-f", "s16le", "-ar", "16000", "-i", "talk.raw", "talk.flac"])
        .current_dir(folder));
    let printed = run(&mut deployment.command("transcribe talk.flac --language en --format json"));
    let timeline: ieum_core::Timeline = serde_json::from_slice(&printed).unwrap();
    assert!(timeline.rows[0].text().unwrap().contains("Friday"), "{timeline:?}");
    assert_eq!(timeline.totals.duration_ms.0, audio.len() as i64 / 32);
}
