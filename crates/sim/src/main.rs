//! `ieum-sim DATA_DIR [DURATIONS_JSON]`: the real API, database, object store and jobs, with time
//! and background work under the caller's control. It prints its URL, and exits when standard
//! input closes.
//!
//! | request | does |
//! | --- | --- |
//! | any, with `Sim-Now: UNIX_MS` | sets the clock first |
//! | `POST /sim/user` | adds a person, and answers `{id, token}` |
//! | `POST /sim/sweep` | sweeps once |
//! | `POST /sim/work` | runs jobs until none is due, under the [`Conduct`] in its body, and answers what the engine did |

mod speech;

use std::{io, path::Path, sync::Arc};

use anyhow::Context;
use axum::{
    Json, Router,
    extract::{Request, State},
    middleware::map_request_with_state,
    routing::post,
    serve::ListenerExt,
};
use ieum_core::{Durations, Millis, Timestamp, WorkspaceId};
use ieum_server::{App, Error, Recogniser, Worker};
use ieum_speech::Listener;
use ieum_store::{Database, DiskStore, ManualClock, Workspace};
use serde_json::{Map, Value, json};
use tokio::{net::TcpListener, sync::watch};

use crate::speech::{Conduct, Loudness, Reader};

#[derive(Clone)]
struct Sim {
    app: App,
    db: Database,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    tracing_subscriber::fmt().with_env_filter("warn").with_writer(io::stderr).init();
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().context("usage: ieum-sim DATA_DIR [DURATIONS_JSON]")?;
    let durations = durations(arguments.next().as_deref().unwrap_or("{}"))?;

    let clock = ManualClock::default();
    let objects = DiskStore::open(&Path::new(&folder).join("audio"))?;
    let db = Database::open_file(&Path::new(&folder).join("ieum.db")).await?;
    let db = db.with_clock(clock.clone());
    let app = App::new(db.clone(), Arc::new(objects), durations);
    let router = Router::new()
        .route("/sim/user", post(add_user))
        .route(
            "/sim/sweep",
            post(async |State(sim): State<Sim>| ieum_server::sweep(&sim.app).await),
        )
        .route("/sim/work", post(work))
        .with_state(Sim { app: app.clone(), db })
        .merge(ieum_server::router(app))
        .layer(map_request_with_state(clock, set_clock));

    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}", listener.local_addr()?);
    std::thread::spawn(|| {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        std::process::exit(0);
    });
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    Ok(axum::serve(listener, router).await?)
}

/// The defaults, with those in `json` replaced.
fn durations(json: &str) -> anyhow::Result<Durations> {
    let mut durations = serde_json::to_value(Durations::default())?;
    for (key, value) in serde_json::from_str::<Map<_, _>>(json)? {
        *durations.get_mut(&key).with_context(|| format!("`{key}` is not a duration"))? = value;
    }
    Ok(serde_json::from_value(durations)?)
}

async fn set_clock(State(clock): State<ManualClock>, request: Request) -> Request {
    let header = request.headers().get("sim-now");
    if let Some(now) = header.and_then(|now| now.to_str().ok()?.parse::<f64>().ok()) {
        clock.set(Timestamp(now as i64));
    }
    request
}

async fn add_user(State(sim): State<Sim>) -> Result<Json<Value>, Error> {
    let user = ieum_testkit::add_person(&sim.db).await?;
    // The caller holds kept audio against what it sent, byte for byte.
    let mut workspace = Workspace::new(WorkspaceId(user.id.0), user.email.clone());
    workspace.preferences.lossless_audio = true;
    let tx = sim.db.write().await?;
    tx.save_workspace(&workspace).await?;
    tx.commit().await?;
    Ok(Json(
        json!({ "id": user.id, "token": ieum_server::create_api_token(&sim.app, &user.email).await? }),
    ))
}

async fn work(
    State(sim): State<Sim>,
    Json(conduct): Json<Conduct>,
) -> Result<Json<Vec<&'static str>>, Error> {
    let (presence, recogniser) = watch::channel(Recogniser::Unavailable);
    let witness = conduct.has_witness.then(|| Arc::new(Loudness) as _);
    let engine = Arc::new(Reader::new(conduct, presence.clone()));
    presence.send_replace(Recogniser::Ready(Listener { engine: engine.clone(), witness }));
    let drained = Worker::new(sim.app, Millis::seconds(30), recogniser).drain().await;
    // The engine and the channel hold each other.
    presence.send_replace(Recogniser::Unavailable);
    drained.map(|()| Json(engine.happenings()))
}
