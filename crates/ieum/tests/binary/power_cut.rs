//! A power cut, played back from the real server's system calls. The disk keeps a file's bytes only
//! once the file is synced, and a name only once its folder is.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use ieum_core::Checksum;
use ieum_testkit::{
    eventually, http,
    process::{Process, free_port},
    services::program,
};
use serde_json::{Value, json};

use crate::{
    client::{CHUNK_BYTES, Recording},
    deployment::{Deployment, Server},
};

/// `?` is for those that some processors lack.
const CALLS: &str = "trace=?open,openat,?mkdir,mkdirat,?unlink,unlinkat,write,writev,pwrite64,\
    sendto,ftruncate,fsync,fdatasync";

/// One line of the trace, in which every path and buffer is written as `\x..`.
struct Call {
    name: String,
    line: String,
    /// Its paths and buffers, in order. A descriptor counts as its path.
    strings: Vec<Vec<u8>>,
}

/// What is under one folder. A name leads to a file's number, or for a folder to none.
#[derive(Default)]
struct Disk {
    names: BTreeMap<PathBuf, Option<usize>>,
    files: Vec<Vec<u8>>,
    synced_names: BTreeMap<PathBuf, Option<usize>>,
    synced_files: BTreeMap<usize, Vec<u8>>,
}

#[tokio::test]
async fn an_acknowledged_chunk_survives_a_power_cut_and_needs_every_sync_for_that() {
    let Some(strace) = program("strace") else { return };
    let deployment = Deployment::default();
    let root = deployment.folder.path().canonicalize().unwrap();
    let (data, trace) = (root.join("data"), root.join("trace"));
    let address = format!("127.0.0.1:{}", free_port());
    let serve = deployment.command(&format!("serve --workers off --listen {address}"));
    // With -D the server itself is the child, and the tracer ends with it.
    let mut traced = Command::new(strace);
    traced.args(["-D", "-f", "-z", "-y", "-xx", "-s", "100000", "-e", CALLS, "-o"]).arg(&trace);
    traced.arg(serve.get_program()).args(serve.get_args()).arg("--data-dir").arg(&data);
    traced.envs(serve.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let mut server = Server { url: format!("http://{address}"), process: Process::start(traced) };
    server.wait_until_up().await;

    let recording = Recording::start(&[&server.url], first_token(&server).await).await;
    let chunks = [1, 2, 3].map(|byte| vec![byte; CHUNK_BYTES]);
    recording.send_all(&chunks.concat()).await;
    let (calls, acknowledgements) = eventually("the trace is written", async || {
        let calls =
            Vec::from_iter(fs::read_to_string(&trace).ok()?.lines().filter_map(Call::parse));
        let at = |chunk: &Vec<u8>| calls.iter().position(|call| call.acknowledges(chunk));
        let acknowledgements: Vec<usize> = chunks.iter().map(at).collect::<Option<_>>()?;
        Some((calls, acknowledgements))
    })
    .await;
    drop(server);

    // Whether the chunks up to this one are there after a cut, if the `skipped` syncs did nothing.
    let survives = |last: usize, skipped: &dyn Fn(&Path) -> bool| {
        let mut disk = Disk::default();
        calls[..acknowledgements[last]].iter().for_each(|call| disk.apply(call, skipped));
        let after = Deployment::default();
        disk.write_synced(&root, after.folder.path());
        let check = after.run("check", "");
        let found = format!("1 meeting and {} piece", last + 1);
        check.status.success() && String::from_utf8_lossy(&check.stdout).contains(&found)
    };
    for last in 0..chunks.len() {
        assert!(survives(last, &|_| false), "chunk {last} is lost");
    }

    let meeting = data.join("audio").join(recording.id.to_string());
    assert!(!survives(0, &|path| path.parent() == Some(&*meeting)), "the chunk's file");
    for needed in [&meeting, &data.join("audio"), &data, &root, &data.join("ieum.db-wal")] {
        assert!(!survives(0, &|path| path == needed), "{}", needed.display());
    }
}

/// Through the server, since another process's writes would not be in the trace.
async fn first_token(server: &Server) -> String {
    let log = server.process.log();
    let token = log.split("/setup#").nth(1).unwrap().split_whitespace().next();
    let account = json!({ "token": token, "email": "a@example.com", "password": "long enough" });
    let post = |path, body: Value| {
        http().post(format!("{}/api/v1/{path}", server.url)).body(body.to_string())
    };
    let made = post("setup", account).send().await.unwrap();
    let cookie = made.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
    let issued = post("me/tokens", json!({})).header("cookie", cookie).send().await.unwrap();
    let issued: Value = serde_json::from_slice(&issued.bytes().await.unwrap()).unwrap();
    issued["token"].as_str().unwrap().into()
}

impl Call {
    fn parse(line: &str) -> Option<Self> {
        let name = line.split_once('(')?.0.split_whitespace().last()?.to_owned();
        let encoded = line.split(['<', '>', '"']).filter_map(|part| part.strip_prefix(r"\x"));
        let decode = |text: &str| -> Vec<u8> {
            text.split(r"\x").flat_map(|byte| u8::from_str_radix(byte, 16)).collect()
        };
        Some(Self { name, line: line.into(), strings: encoded.map(decode).collect() })
    }

    fn acknowledges(&self, chunk: &[u8]) -> bool {
        let sent = self.strings.concat();
        let sent = String::from_utf8_lossy(&sent);
        sent.contains("HTTP/1.1 200") && sent.contains(&Checksum::of(chunk).to_string())
    }

    /// Its last argument, which is an offset or a length.
    fn number(&self) -> usize {
        let arguments = self.line.rsplit_once(')').unwrap().0;
        arguments.rsplit(' ').next().unwrap().parse().unwrap()
    }
}

impl Disk {
    fn apply(&mut self, call: &Call, skipped: &dyn Fn(&Path) -> bool) {
        let path = |bytes: Option<&Vec<u8>>| {
            PathBuf::from(&*String::from_utf8_lossy(bytes.map_or(&[], |it| &it[..])))
        };
        let (first, last) = (path(call.strings.first()), path(call.strings.last()));
        let file = self.names.get(&first).copied().flatten();
        match (call.name.as_str(), file) {
            ("open" | "openat", _) if call.line.contains("O_CREAT") => {
                self.names.entry(last).or_insert(Some(self.files.len()));
                self.files.push(Vec::new());
            }
            ("mkdir" | "mkdirat", _) => drop(self.names.insert(last, None)),
            ("unlink" | "unlinkat", _) => drop(self.names.remove(&last)),
            ("write" | "writev", Some(file)) => self.files[file].extend(call.strings[1..].concat()),
            ("pwrite64", Some(file)) => {
                let (bytes, written) = (&mut self.files[file], &call.strings[1]);
                let place = call.number()..call.number() + written.len();
                bytes.resize(bytes.len().max(place.end), 0);
                bytes[place].copy_from_slice(written);
            }
            ("ftruncate", Some(file)) => self.files[file].resize(call.number(), 0),
            ("fsync" | "fdatasync", _) if skipped(&first) => {}
            ("fsync" | "fdatasync", Some(file)) => {
                self.synced_files.insert(file, self.files[file].clone());
            }
            ("fsync" | "fdatasync", None) => {
                let is_inside = |name: &Path| name.parent() == Some(&*first);
                self.synced_names.retain(|name, _| !is_inside(name));
                let inside = self.names.iter().filter(|(name, _)| is_inside(name));
                self.synced_names.extend(inside.map(|(name, file)| (name.clone(), *file)));
            }
            _ => {}
        }
    }

    /// Writes what was synced under `root` into another folder.
    fn write_synced(&self, root: &Path, folder: &Path) {
        for (name, file) in &self.synced_names {
            let Ok(name) = name.strip_prefix(root).map(|name| folder.join(name)) else { continue };
            match file {
                _ if !name.parent().unwrap().exists() => {}
                None => fs::create_dir(name).unwrap(),
                Some(file) => {
                    fs::write(name, self.synced_files.get(file).cloned().unwrap_or_default())
                        .unwrap();
                }
            }
        }
    }
}
