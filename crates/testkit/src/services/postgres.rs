//! A private PostgreSQL server.

use std::{
    os::unix::{fs::chown, process::CommandExt},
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
    pub(super) port: u16,
    pub process: Process,
    _folder: Folder,
}

impl Postgres {
    pub async fn start() -> Option<Self> {
        let (programs, folder, port) = (program("initdb")?, Folder::default(), free_port());
        let command = |name| {
            let mut command = Command::new(programs.with_file_name(name));
            run_unprivileged(command.arg("-D").arg(folder.path().join("data")), &folder);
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
        let mut postgres = Self { url, port, process: Process::start(server), _folder: folder };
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

/// Has a command run in its folder. PostgreSQL and PgBouncer refuse to run as root.
pub(super) fn run_unprivileged(command: &mut Command, folder: &Folder) {
    command.current_dir(folder.path());
    // SAFETY: `geteuid` touches no memory, and cannot fail.
    if unsafe { libc::geteuid() } == 0 {
        chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        command.uid(NOBODY).gid(NOBODY);
    }
}
