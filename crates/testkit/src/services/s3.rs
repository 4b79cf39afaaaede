//! Private S3 servers, and buckets on them.

use std::{fs, iter, path::PathBuf, process::Command};

use ieum_core::Millis;
use ieum_store::{S3Config, S3Store};
use rusty_s3::{Method, signing};
use serde_json::json;
use tokio::sync::{Mutex, MutexGuard, OnceCell};
use uuid::Uuid;

use super::program;
use crate::{
    eventually, http,
    process::{Folder, Process, SIGKILL, free_port},
};

const REGION: &str = "us-east-1";
const ACCESS_KEY: &str = "ieum-test";
const SECRET_KEY: &str = "ieum-test-secret";

#[derive(Clone, Copy)]
pub enum S3Kind {
    /// Strict: it checks and reports checksums.
    Minio,
    /// Lax: it takes a body that breaks its signed checksum.
    SeaweedFs,
}

pub struct S3Server {
    kind: S3Kind,
    endpoint: String,
    pub process: Process,
    folder: Folder,
}

pub struct Bucket {
    pub name: String,
    pub config: S3Config,
    _turn: Option<MutexGuard<'static, ()>>,
}

impl S3Server {
    /// One for all the tests of a process.
    pub async fn shared(kind: S3Kind) -> Option<&'static Self> {
        static SHARED: [OnceCell<Option<S3Server>>; 2] = [const { OnceCell::const_new() }; 2];
        SHARED[kind as usize].get_or_init(|| Self::start(kind)).await.as_ref()
    }

    pub async fn start(kind: S3Kind) -> Option<Self> {
        let (folder, port) = (Folder::default(), free_port());
        let mut command = match kind {
            S3Kind::Minio => minio(port)?,
            S3Kind::SeaweedFs => seaweedfs(port, &folder)?,
        };
        fs::create_dir(folder.path().join("data")).unwrap();
        command.current_dir(folder.path()).env("HOME", folder.path());
        let endpoint = format!("http://127.0.0.1:{port}");
        let mut server = Self { kind, endpoint, process: Process::start(command), folder };
        server.wait_until_ready().await;
        Some(server)
    }

    /// SeaweedFS has one bucket in use at a time. A request may close the connection that its
    /// parts share, and another that is under way then gets a 500.
    pub async fn create_bucket(&self, versions: bool) -> Bucket {
        static TURN: Mutex<()> = Mutex::const_new(());
        let _turn = match self.kind {
            S3Kind::Minio => None,
            S3Kind::SeaweedFs => Some(TURN.lock().await),
        };
        let name = format!("test-{}", Uuid::new_v4());
        let url = format!("{}/{name}", self.endpoint);
        request(Method::Put, &url, None, "").await.unwrap();
        if versions {
            let enabled =
                "<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>";
            request(Method::Put, &url, Some("versioning"), enabled).await.unwrap();
        }
        let config = S3Config {
            url: format!("s3://{name}/team audio"),
            endpoint: Some(self.endpoint.clone()),
            public_endpoint: None,
            region: REGION.into(),
            access_key: ACCESS_KEY.into(),
            secret_key: SECRET_KEY.into(),
            session_token: None,
            upload_url_lifetime: Millis::seconds(300),
        };
        Bucket { name, config, _turn }
    }

    /// MinIO has a folder here for each bucket.
    pub fn data_folder(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub fn crash(&mut self) {
        self.process.stop(SIGKILL);
    }

    pub async fn start_again(&mut self) {
        self.process.start_again();
        self.wait_until_ready().await;
    }

    async fn wait_until_ready(&mut self) {
        eventually("the S3 server stores objects", async || {
            self.process.assert_running();
            request(Method::Put, &format!("{}/ready", self.endpoint), None, "").await.ok();
            request(Method::Put, &format!("{}/ready/object", self.endpoint), None, "x").await.ok()
        })
        .await;
    }
}

impl Bucket {
    pub fn store(&self) -> S3Store {
        S3Store::new(self.config.clone()).unwrap()
    }

    /// What `ieum` needs in its environment to use this bucket.
    pub fn variables(&self) -> [(&'static str, String); 5] {
        [
            ("IEUM_STORE_URL", self.config.url.clone()),
            ("AWS_ENDPOINT_URL", self.endpoint().into()),
            ("AWS_REGION", REGION.into()),
            ("AWS_ACCESS_KEY_ID", ACCESS_KEY.into()),
            ("AWS_SECRET_ACCESS_KEY", SECRET_KEY.into()),
        ]
    }

    /// The key of every version and delete marker, found without Ieum's own client.
    pub async fn entries(&self) -> Vec<String> {
        let url = format!("{}/{}", self.endpoint(), self.name);
        let listing = request(Method::Get, &url, Some("versions"), "").await.unwrap();
        listing.split("<Key>").skip(1).map(|rest| rest.split('<').take(1).collect()).collect()
    }

    /// Writes with the bucket's own keys to where an upload URL points, whatever that signed.
    pub async fn overwrite(&self, upload_url: &str, body: Vec<u8>) {
        request(Method::Put, upload_url, None, body).await.unwrap();
    }

    fn endpoint(&self) -> &str {
        self.config.endpoint.as_deref().unwrap()
    }
}

fn minio(port: u16) -> Option<Command> {
    let mut command = Command::new(program("minio")?);
    command.args(["server", "--address", &format!("127.0.0.1:{port}"), "data"]);
    command
        .envs(["MINIO_UPDATE", "MINIO_BROWSER", "MINIO_CALLHOME_ENABLE"].map(|name| (name, "off")));
    command.env("MINIO_ROOT_USER", ACCESS_KEY).env("MINIO_ROOT_PASSWORD", SECRET_KEY);
    Some(command)
}

fn seaweedfs(port: u16, folder: &Folder) -> Option<Command> {
    let credentials = json!([{ "accessKey": ACCESS_KEY, "secretKey": SECRET_KEY }]);
    let actions = ["Admin", "Read", "List", "Write"];
    let config = json!({ "identities": [{ "name": "ieum", "credentials": credentials, "actions": actions }] });
    fs::write(folder.path().join("s3.json"), config.to_string()).unwrap();

    let mut command = Command::new(program("weed")?);
    command.args(["server", "-dir=data", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"]);
    command.args(["-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=64"]);
    command.args(["-volume.max=200", "-s3", "-s3.port.iceberg=0", "-s3.config=s3.json"]);
    command.args(["master", "volume", "filer"].map(|part| format!("-{part}.port={}", free_port())));
    command.arg(format!("-s3.port={port}")).env("AWS_EC2_METADATA_DISABLED", "true");
    Some(command)
}

async fn request(
    method: Method,
    url: &str,
    subresource: Option<&str>,
    body: impl Into<reqwest::Body>,
) -> reqwest::Result<String> {
    let (now, url) = (jiff::Timestamp::now(), url.parse().unwrap());
    let query = subresource.map(|name| (name, "")).into_iter();
    let url = signing::sign(
        &now,
        method,
        url,
        ACCESS_KEY,
        SECRET_KEY,
        None,
        REGION,
        60,
        query,
        iter::empty(),
    );
    let request = http().request(method.to_str().parse().unwrap(), url).body(body);
    request.send().await?.error_for_status()?.text().await
}
