//! What a server carries: `make bench-capacity ARGS="ingest search"`, or all of it. The figures and
//! their methods are in docs/capacity.md. The load comes from this process, on the same cores.

#![allow(dead_code, reason = "the tests' client and deployment have more than this needs")]

mod actions;
mod ask;
mod captures;
#[path = "../../tests/binary/client.rs"]
mod client;
mod crowds;
#[path = "../../tests/binary/deployment.rs"]
mod deployment;
mod ingest;
mod live;
mod long;
mod search;
mod viewers;

use std::{fmt, sync::Arc, time::Duration};

use client::Recording;
use ieum_core::Durations;
use ieum_server::App;
use ieum_store::{Database, DiskStore};

const CHUNK: Duration = Duration::from_secs(5);
const CHUNK_SAMPLES: usize = 80_000;
const POLL: Duration = Duration::from_millis(1500);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|name| !name.starts_with('-')));
    let all = [
        "ingest", "crowd", "busy", "long", "captures", "meetings", "search", "actions", "ask",
        "indexing", "cluster", "viewers",
    ];
    for name in if named.is_empty() { all.map(String::from).into() } else { named } {
        println!("\n== {name}");
        match name.as_str() {
            "ingest" => ingest::beside_minio_and_bare().await,
            "busy" => ingest::while_recognising().await,
            "crowd" => crowds::on_one_server().await,
            "cluster" => crowds::on_a_cluster().await,
            "long" => long::run().await,
            "captures" => captures::run().await,
            "meetings" => live::at_once().await,
            "search" => search::run().await,
            "actions" => actions::run().await,
            "ask" => ask::run().await,
            "indexing" => live::while_indexing().await,
            "viewers" => viewers::run().await,
            _ => panic!("the parts are {all:?}"),
        }
    }
}

/// A way in beside the server, for setting a scene faster than its API could.
struct Backstage {
    db: Database,
    app: App,
}

impl Backstage {
    async fn of(deployment: &deployment::Deployment, database_url: Option<&str>) -> Self {
        let data = deployment.folder.path().join("data");
        let objects = Arc::new(DiskStore::open(&data.join("audio")).unwrap());
        let db = match database_url {
            Some(url) => Database::open_url(url).await.unwrap(),
            None => Database::open_file(&data.join("ieum.db")).await.unwrap(),
        };
        Self { app: App::new(db.clone(), objects, Durations::default()), db }
    }

    /// Each by a person of its own.
    async fn recordings(&self, url: &str, count: usize) -> Vec<Recording> {
        let mut recordings = Vec::new();
        for _ in 0..count {
            let person = ieum_testkit::add_person(&self.db).await.unwrap();
            let token = ieum_server::create_api_token(&self.app, &person.email).await.unwrap();
            recordings.push(Recording::start(&[url], token).await);
        }
        recordings
    }
}

struct Times(Vec<Duration>);

impl Times {
    fn percentile_ms(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort();
        sorted[(sorted.len() - 1) * percent / 100].as_secs_f64() * 1000.0
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, p99, most] = [50, 99, 100].map(|percent| self.percentile_ms(percent));
        write!(f, "median {median:.1} ms, p99 {p99:.1} ms, most {most:.1} ms (of {})", self.0.len())
    }
}
