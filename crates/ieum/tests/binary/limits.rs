//! The memory and the open files of a server that a crowd comes to.

use std::{net::TcpStream, os::unix::process::CommandExt};

use futures_util::future::join_all;
use ieum_testkit::{
    http,
    process::{Process, free_port},
};
use rlimit::Resource;
use serde_json::json;

use crate::deployment::{Deployment, Server};

/// Each takes 19 MB, and two run at a time.
#[tokio::test]
#[cfg(target_os = "linux")]
async fn many_logins_at_once_take_the_memory_of_two() {
    let deployment = Deployment::default();
    let server = deployment.listen("serve --workers off").await;
    let before = server.process.peak_megabytes();
    let logins = (0..24).map(|number| {
        let login = json!({"email": format!("{number}@example.com"), "password": "long enough"});
        http().post(format!("{}/api/v1/session", server.url)).body(login.to_string()).send()
    });
    assert!(join_all(logins).await.into_iter().all(|answer| answer.unwrap().status() == 401));
    let gained = server.process.peak_megabytes() - before;
    assert!(gained < 4 * 19, "{gained} MB");
}

#[tokio::test]
async fn more_idle_connections_than_the_soft_limit_of_files_stop_nothing() {
    const SOFT_LIMIT: u64 = 64;
    let (deployment, address) = (Deployment::default(), format!("127.0.0.1:{}", free_port()));
    let mut command = deployment.command(&format!("serve --workers off --listen {address}"));
    let hard_limit = Resource::NOFILE.get_hard().unwrap();
    // SAFETY: the closure makes one system call, which is safe between fork and exec.
    unsafe { command.pre_exec(move || Resource::NOFILE.set(SOFT_LIMIT, hard_limit)) };
    let mut server = Server { url: format!("http://{address}"), process: Process::start(command) };
    server.wait_until_up().await;

    let _idle = Vec::from_iter((0..SOFT_LIMIT).map(|_| TcpStream::connect(&address).unwrap()));
    assert_eq!(http().get(format!("{}/healthz", server.url)).send().await.unwrap().status(), 200);
}
