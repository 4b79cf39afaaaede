//! A private chat API: llama-server with a model that is good for testing the protocol only.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use super::{program, skip};
use crate::{
    eventually, http,
    process::{Process, free_port},
};

/// Where `scripts/setup.sh` puts it.
const MODEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/tools/chat/model.gguf");

pub struct ChatServer {
    /// The API's base.
    pub url: String,
    pub process: Process,
}

impl ChatServer {
    pub const KEY: &str = "test-key";

    /// The program, and its model's file. A test that gets None skips itself.
    pub fn installed() -> Option<(PathBuf, &'static str)> {
        let program = program("llama-server")?;
        if !Path::new(MODEL).is_file() {
            skip(MODEL);
            return None;
        }
        Some((program, MODEL))
    }

    pub async fn start(context_tokens: usize) -> Option<Self> {
        let (program, model) = Self::installed()?;
        let (mut command, port) = (Command::new(program), free_port());
        // One thread, since other tests run beside it.
        command
            .args("--host 127.0.0.1 --offline --no-webui --no-warmup -np 1 -t 1 -s 1".split(' '));
        command.args(["--port", &port.to_string(), "--api-key", Self::KEY, "-m", model]);
        command.args(["-c", &context_tokens.to_string()]);
        let (url, mut process) = (format!("http://127.0.0.1:{port}/v1"), Process::start(command));
        eventually("llama-server has loaded its model", async || {
            process.assert_running();
            http().get(format!("{url}/health")).send().await.ok()?.error_for_status().ok()
        })
        .await;
        Some(Self { url, process })
    }
}
