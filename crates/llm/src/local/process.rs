//! llama.cpp's server as a child process, which only this process can ask and which cannot outlive it.

use std::{
    env, io,
    net::{Ipv4Addr, TcpListener},
    num::NonZero,
    path::{Path, PathBuf},
    process::Stdio,
    thread,
    time::Duration,
};

use sysinfo::System;
use tokio::{
    process::{Child, Command},
    time::{sleep, timeout},
};

use crate::{client::ChatClient, config::ChatConfig, error::LocalError};

const PROGRAM: &str = "llama-server";
/// Two cores may take a quarter of an hour over one part, and they serve speech first.
const REQUEST_LIMIT: Duration = Duration::from_secs(60 * 60);
const LOAD_LIMIT: Duration = Duration::from_secs(10 * 60);
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// Ieum's secrets, and llama.cpp's own settings, which could open it up or have it log requests.
const WITHHELD_VARIABLES: [&str; 4] = ["IEUM_", "AWS_", "HF_", "LLAMA_"];
/// As variables, which a release that lacks one ignores. It would refuse an unknown flag.
/// Some have had more than one name.
const SETTINGS: [(&str, &str); 9] = [
    ("LLAMA_ARG_OFFLINE", "1"),
    ("LLAMA_OFFLINE", "1"),
    ("LLAMA_ARG_UI", "0"),
    ("LLAMA_ARG_WEBUI", "0"),
    ("LLAMA_ARG_NO_WEBUI", "1"),
    // Or an older release cuts a prompt that is too long, and reports no error.
    ("LLAMA_ARG_NO_CONTEXT_SHIFT", "1"),
    ("LLAMA_ARG_ENDPOINT_SLOTS", "0"),
    // Or it keeps up to 8 GB of earlier prompts.
    ("LLAMA_ARG_CACHE_RAM", "0"),
    ("LLAMA_ARG_REASONING", "off"),
];

/// A server that has loaded its model. It is killed when this is dropped.
pub struct Process {
    pub client: ChatClient,
    server: Child,
    _watchdog: Child,
}

/// Where the program is on the `PATH`.
pub fn find_program() -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    let mut paths = env::split_paths(&folders).map(|folder| folder.join(PROGRAM));
    paths.find(|path| path.is_absolute() && path.is_file())
}

impl Process {
    pub async fn start(
        program: &Path,
        model: &Path,
        context_tokens: usize,
    ) -> Result<Self, LocalError> {
        let failed = |error: io::Error| LocalError::NotStarted(error.to_string());
        let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|it| it.local_addr());
        let (address, key) = (free.map_err(failed)?, hex::encode(rand::random::<[u8; 32]>()));

        let mut command = command(program, model, address.port(), context_tokens);
        // Any user of the machine can read a command line.
        command.env("LLAMA_API_KEY", &key);
        let watchdog = watchdog().map_err(failed)?;
        let group = watchdog.id().expect("it has not been waited for");
        let server = command.process_group(group as i32).spawn().map_err(failed)?;

        let (url, model) = (format!("http://{address}/v1"), Some("local".into()));
        let client = ChatClient::direct(ChatConfig { url, model, key: Some(key), context_tokens })
            .map_err(|error| LocalError::NotStarted(error.to_string()))?
            .with_time_limit(REQUEST_LIMIT);
        let mut process = Self { client, server, _watchdog: watchdog };
        let too_slow = LocalError::NotStarted("it took over ten minutes to load the model".into());
        timeout(LOAD_LIMIT, process.until_loaded()).await.or(Err(too_slow))??;
        Ok(process)
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.server.try_wait(), Ok(None))
    }

    async fn until_loaded(&mut self) -> Result<(), LocalError> {
        loop {
            sleep(LOOK_EVERY).await;
            let answers = self.client.is_healthy().await;
            // If another program took the port first, that is who answered.
            if let Ok(Some(status)) = self.server.try_wait() {
                return Err(LocalError::NotStarted(format!("it ended with {status}")));
            }
            if answers {
                return Ok(());
            }
        }
    }
}

fn command(program: &Path, model: &Path, port: u16, context_tokens: usize) -> Command {
    let mut command = Command::new(program);
    command.arg("--model").arg(model).args(["--host", "127.0.0.1", "--parallel", "1"]);
    command.args(["--port", &port.to_string(), "--ctx-size", &context_tokens.to_string()]);
    command.args(["--timeout", &REQUEST_LIMIT.as_secs().to_string()]);
    // By itself it counts the machine's cores, and not a container's share of them.
    let allowed = thread::available_parallelism().map_or(1, NonZero::get);
    if System::physical_core_count().is_some_and(|cores| allowed < cores) {
        command.args(["--threads", &allowed.to_string()]);
    }
    for (name, _) in env::vars_os() {
        if WITHHELD_VARIABLES.iter().any(|start| name.to_string_lossy().starts_with(start)) {
            command.env_remove(name);
        }
    }
    // Its output may quote a request.
    command.envs(SETTINGS).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // SAFETY: the function makes only system calls, which are safe between fork and exec.
    unsafe { command.pre_exec(lower_priority) };
    command.kill_on_drop(true);
    command
}

/// A shell that leads a new process group, and kills that group once its input is closed. The system
/// closes it however this process ends. Linux's parent-death signal would come when the spawning
/// thread ends, and macOS has none.
fn watchdog() -> io::Result<Child> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read _; kill -s KILL 0"]).env_clear().process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

/// If the system refuses, the server runs all the same.
fn lower_priority() -> io::Result<()> {
    // SAFETY: the one pointer is to a live value.
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, 19);
        #[cfg(target_os = "linux")]
        libc::sched_setscheduler(0, libc::SCHED_IDLE, &std::mem::zeroed());
    }
    Ok(())
}
