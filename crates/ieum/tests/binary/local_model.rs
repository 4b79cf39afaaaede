//! The language model that Ieum runs itself, behind a script that notes each start of `llama-server`.

use std::{env, fs, os::unix::fs::PermissionsExt, process::Command};

use ieum_testkit::{
    eventually, http,
    process::{SIGKILL, free_port},
    services::ChatServer,
};
use serde_json::{Value, json};

use crate::{
    client::{Recording, talk},
    commands::assert_fails,
    deployment::{Deployment, Server},
};

const SAID: &str = "We decided to move the launch to Friday.";

/// One start of the program.
struct Start {
    id: String,
    key: String,
    arguments: String,
}

/// Its `llama-server` notes how it was started, and then runs `script`.
fn with_program(script: &str) -> Deployment {
    let mut deployment = Deployment::default();
    let folder = deployment.folder.path().to_owned();
    let note = r#"echo "$$ $LLAMA_API_KEY $* $IEUM_DATA_DIR" >> starts"#;
    fs::write(folder.join("llama-server"), format!("#!/bin/sh\n{note}\n{script}\n")).unwrap();
    fs::set_permissions(folder.join("llama-server"), PermissionsExt::from_mode(0o755)).unwrap();
    fs::write(folder.join("empty.gguf"), "").unwrap();
    fs::write(folder.join("talk.srt"), format!("1\n00:00:01,000 --> 00:00:03,000\n{SAID}\n"))
        .unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    // A request that went by way of this proxy would fail.
    let proxy = format!("http://127.0.0.1:{}", free_port());
    deployment.variables = vec![("PATH", path), ("HTTP_PROXY", proxy), ("NO_PROXY", String::new())];
    deployment
}

async fn start_number(deployment: &Deployment, number: usize) -> Start {
    eventually("the program is started", async || {
        let starts = fs::read_to_string(deployment.folder.path().join("starts")).ok()?;
        let mut fields = starts.lines().nth(number - 1)?.splitn(3, ' ').map(String::from);
        Some(Start { id: fields.next()?, key: fields.next()?, arguments: fields.next()? })
    })
    .await
}

async fn ended_meeting(deployment: &Deployment, server: &Server) -> Recording {
    let recording = Recording::start(&[&server.url], deployment.add_person()).await;
    recording.send_all(&talk(&[SAID])).await;
    recording.end().await;
    recording
}

impl Start {
    /// Empty once the process is gone.
    fn ps(&self, field: &str) -> String {
        let output = Command::new("ps").args(["-o", field, "-p", &self.id]).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    async fn ends(&self) {
        let is_dead = |state: String| state.is_empty() || state.starts_with('Z');
        eventually("the program has ended", async || is_dead(self.ps("stat=")).then_some(())).await;
    }

    fn url(&self) -> String {
        let port = self.arguments.split(' ').skip_while(|word| *word != "--port").nth(1);
        format!("http://127.0.0.1:{}", port.unwrap())
    }
}

#[tokio::test]
async fn a_model_that_never_answers_delays_no_meeting_and_dies_with_a_killed_server() {
    let deployment = with_program("env | grep ^LLAMA_ > variables; exec sleep 600");
    let mut server = deployment.listen("serve --llm-local empty.gguf").await;
    ended_meeting(&deployment, &server).await.finished().await;
    let start = start_number(&deployment, 1).await;
    let second = ended_meeting(&deployment, &server).await;
    second.finished().await;
    assert_eq!(second.get("").await["model_minutes"], json!({ "percent": 0, "failure": null }));

    assert!(
        start.key.len() == 64 && !(server.process.log() + &start.arguments).contains(&start.key)
    );
    assert!(start.arguments.contains("--host 127.0.0.1") && !start.arguments.contains("data"));
    let variables = fs::read_to_string(deployment.folder.path().join("variables")).unwrap();
    for name in ["LLAMA_OFFLINE", "LLAMA_ARG_OFFLINE", "LLAMA_ARG_NO_CONTEXT_SHIFT"] {
        assert!(variables.contains(&format!("{name}=1")), "{name}");
    }
    // Linux shows no figure for a process that runs only on idle cores.
    assert!(["19", "-"].contains(&&*start.ps("nice=")));
    server.process.stop(SIGKILL);
    start.ends().await;
}

#[test]
fn the_doctor_and_the_command_say_why_a_model_does_not_run() {
    let deployment = with_program("exit 3");
    let nobody = format!("http://127.0.0.1:{}", free_port());
    let minutes = |options: &str| {
        let mut command = deployment.command(&format!("minutes talk.srt --llm-local {options}"));
        command.env("HF_ENDPOINT", &nobody).env("XDG_CACHE_HOME", deployment.folder.path());
        command
    };
    assert!(minutes("auto").output().unwrap().status.success());
    for (options, cause) in [
        ("empty.gguf", "exit status: 3"),
        ("./models/absent.gguf", "is not a file"),
        ("acme/models/small.gguf", "acme/models/resolve/main/small.gguf"),
        ("acme/models", "OWNER/REPOSITORY/FILE.gguf"),
        (&format!("empty.gguf --llm-url {nobody}"), "not both"),
    ] {
        assert_fails(minutes(options).output().unwrap(), cause);
    }
    assert_fails(minutes("empty.gguf").env("PATH", "").output().unwrap(), "not on the PATH");

    let said = deployment.run("doctor --llm-local empty.gguf", "").stdout;
    let said = String::from_utf8(said).unwrap();
    assert!(
        said.contains("FAILED  language model") && said.contains("llama-server --model"),
        "{said}"
    );
    let said =
        deployment.command("doctor --llm-local auto").env("PATH", "").output().unwrap().stdout;
    assert!(String::from_utf8(said).unwrap().contains("so minutes are excerpts"));
}

#[tokio::test]
#[ignore = "needs large models: make test-models"]
async fn a_real_server_is_private_outlives_a_crash_and_is_stopped_when_idle() {
    let Some((program, model)) = ChatServer::installed() else { return };
    let deployment = with_program(&format!(r#"exec "{}" "$@""#, program.display()));
    let mut server =
        deployment.listen(&format!("serve --llm-local {model} --llm-context 1024")).await;
    let recording = ended_meeting(&deployment, &server).await;

    let first = start_number(&deployment, 1).await;
    let status = async |path| {
        let answer = http().get(format!("{}{path}", first.url())).send().await;
        answer.ok().map(|answer| answer.status().as_u16())
    };
    eventually("it has loaded", async || status("/health").await.filter(|&it| it == 200)).await;
    assert_eq!([status("/props").await, status("/").await], [Some(401), Some(404)]);
    assert!(Command::new("sh").args(["-c", "kill -9 $0", &first.id]).status().unwrap().success());

    // So small a model may cite no row, which is found only in a whole reply of the right form.
    let state = eventually("the model has finished", async || {
        Some(recording.get("").await["model_minutes"].take()).filter(|it| it["percent"].is_null())
    })
    .await;
    let (source, log) = (recording.get("/minutes").await["source"].take(), server.process.log());
    match state {
        Value::Null => assert_eq!(source, "model"),
        _ => assert!(state["failure"] == "bad_reply" && log.contains("cites a row"), "{log}"),
    }
    let second = start_number(&deployment, 2).await;
    assert!(second.key != first.key && !log.contains(&second.key) && !log.contains("launch"));
    second.ends().await;
    server.process.assert_running();

    let regenerate = format!("/api/v1/meetings/{}/minutes/regenerate", recording.id);
    recording.json(reqwest::Method::POST, &regenerate, json!({})).await;
    let third = start_number(&deployment, 3).await;
    server.process.stop(SIGKILL);
    third.ends().await;
}
