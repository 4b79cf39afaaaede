//! A private PostgreSQL server.

use std::{
    os::unix::{fs::MetadataExt, process::CommandExt},
    process::Command,
};

use uuid::Uuid;

use super::program;
use crate::{
    eventually,
    process::{Folder, Process, SIGQUIT, free_port},
    sounds::run,
    sql::execute,
};

const NOBODY: u32 = 65534;

pub struct Postgres {
    url: String,
    pub process: Process,
    _folder: Folder,
}

impl Postgres {
    pub async fn start() -> Option<Self> {
        let (programs, folder, port) = (program("initdb")?, Folder::default(), free_port());
        // PostgreSQL refuses to run as root.
        let as_root = folder.path().metadata().unwrap().uid() == 0;
        if as_root {
            std::os::unix::fs::chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let command = |name| {
            let mut command = Command::new(programs.with_file_name(name));
            command.current_dir(folder.path()).arg("-D").arg(folder.path().join("data"));
            if as_root {
                command.uid(NOBODY).gid(NOBODY);
            }
            command
        };
        run(command("initdb").args([
            "-U",
            "ieum",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]));

        let mut server = command("postgres");
        // Tests kill processes, not the machine, so what was written is there without a sync.
        server.args(["-h", "127.0.0.1", "-p", &port.to_string(), "-k", "", "-F", "-N", "300"]);
        let url = format!("postgres://ieum@127.0.0.1:{port}");
        let mut postgres = Self { url, process: Process::start(server), _folder: folder };
        postgres.wait_until_ready().await;
        Some(postgres)
    }

    /// Returns the new database's URL.
    pub async fn create_database(&self) -> String {
        let name = format!("test_{}", Uuid::new_v4().simple());
        execute(&format!("{}/postgres", self.url), &format!("CREATE DATABASE {name}")).await;
        format!("{}/{name}", self.url)
    }

    /// With no checkpoint, so that the next start has to recover.
    pub fn crash(&mut self) {
        self.process.stop(SIGQUIT);
    }

    pub async fn start_again(&mut self) {
        self.process.start_again();
        self.wait_until_ready().await;
    }

    async fn wait_until_ready(&mut self) {
        eventually("PostgreSQL answers", async || {
            self.process.assert_running();
            sea_orm::Database::connect(format!("{}/postgres", self.url))
                .await
                .ok()?
                .close()
                .await
                .ok()
        })
        .await;
    }
}

impl Drop for Postgres {
    /// Unlike a kill, this lets it free its shared memory.
    fn drop(&mut self) {
        self.crash();
    }
}
