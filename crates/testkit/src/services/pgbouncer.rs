//! A private PgBouncer in transaction mode, as hosted databases have in front of them.

use std::{fs, net::TcpStream, process::Command};

use super::{Postgres, postgres::run_unprivileged, program};
use crate::{
    eventually,
    process::{Folder, Process, free_port},
};

pub struct PgBouncer {
    own: String,
    behind: String,
    _process: Process,
    _folder: Folder,
}

impl PgBouncer {
    /// `settings` are further lines for its configuration.
    pub async fn start(postgres: &Postgres, settings: &str) -> Option<Self> {
        let (mut command, folder) = (Command::new(program("pgbouncer")?), Folder::default());
        let (port, postgres_port) = (free_port(), postgres.port);
        // Taking server connections in turn shows up whatever relies on keeping one.
        let configuration = format!(
            "[databases]\n\
             * = host=127.0.0.1 port={postgres_port} user=ieum\n\
             [pgbouncer]\n\
             listen_addr = 127.0.0.1\n\
             listen_port = {port}\n\
             unix_socket_dir =\n\
             auth_type = any\n\
             pool_mode = transaction\n\
             max_client_conn = 900\n\
             server_round_robin = 1\n\
             server_idle_timeout = 2\n\
             {settings}\n"
        );
        fs::write(folder.path().join("pgbouncer.ini"), configuration).unwrap();
        run_unprivileged(command.arg("pgbouncer.ini"), &folder);
        let (own, behind) = (format!("127.0.0.1:{port}"), format!("127.0.0.1:{postgres_port}"));
        let mut process = Process::start(command);
        eventually("PgBouncer listens", async || {
            process.assert_running();
            TcpStream::connect(&own).ok()
        })
        .await;
        Some(Self { own, behind, _process: process, _folder: folder })
    }

    /// The way to the same database through this pooler. Another server's URL stays as it is.
    pub fn url(&self, direct: &str) -> String {
        direct.replace(&self.behind, &self.own)
    }
}
