//! Processes of `ieum` that share a database and a store.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

use ieum_testkit::{
    eventually, http,
    process::{Folder, Process, free_port},
    services::{Bucket, Postgres, S3Kind, S3Server, voice_model},
};
use uuid::Uuid;

#[derive(Default)]
pub struct Deployment {
    pub folder: Folder,
    pub variables: Vec<(&'static str, String)>,
}

pub struct Cluster {
    pub deployment: Deployment,
    pub database_url: String,
    pub bucket: Bucket,
    pub postgres: Postgres,
    pub minio: S3Server,
}

pub struct Server {
    pub url: String,
    pub process: Process,
}

impl Deployment {
    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ieum"));
        command.args(line.split(' ')).current_dir(self.folder.path());
        command.env("IEUM_DATA_DIR", "data").env("IEUM_MODEL", "tiny").envs(self.variables.clone());
        // Or it would download these models.
        command.env("IEUM_LLM_LOCAL", "off").env("IEUM_SENTENCE_MODEL", "off");
        match voice_model() {
            Some(model) => command.env("IEUM_VOICE_MODEL", model),
            None => command.env("IEUM_SPEAKERS", "off"),
        };
        command
    }

    pub fn run(&self, line: &str, input: &str) -> Output {
        let mut command = self.command(line);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        child.wait_with_output().unwrap()
    }

    /// Returns the new person's API token.
    pub fn add_person(&self) -> String {
        let email = format!("{}@example.com", Uuid::new_v4());
        let added = self.run(&format!("user add {email} --password-stdin"), "long enough\n");
        assert!(added.status.success(), "{added:?}");
        let token = self.run(&format!("token create {email}"), "").stdout;
        String::from_utf8(token).unwrap().trim_end().into()
    }

    pub fn start(&self, line: &str) -> Process {
        Process::start(self.command(line))
    }

    /// Starts a command that listens, and waits until it does.
    pub async fn listen(&self, line: &str) -> Server {
        let address = format!("127.0.0.1:{}", free_port());
        let process = self.start(&format!("{line} --listen {address}"));
        let mut server = Server { url: format!("http://{address}"), process };
        server.wait_until_up().await;
        server
    }
}

impl Cluster {
    pub async fn start() -> Option<Self> {
        let (postgres, minio) = (Postgres::start().await?, S3Server::start(S3Kind::Minio).await?);
        let (database_url, bucket) =
            (postgres.create_database().await, minio.create_bucket(true).await);
        let mut variables = Vec::from(bucket.variables());
        variables.push(("IEUM_DATABASE_URL", database_url.clone()));
        let deployment = Deployment { variables, ..Deployment::default() };
        Some(Self { deployment, database_url, bucket, postgres, minio })
    }
}

impl Server {
    pub async fn wait_until_up(&mut self) {
        eventually("the server answers", async || {
            self.process.assert_running();
            http().get(format!("{}/healthz", self.url)).send().await.ok()?.error_for_status().ok()
        })
        .await;
    }
}
