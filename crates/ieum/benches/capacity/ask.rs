//! Questions through the API, in one workspace of up to 1,000 one-hour meetings, and what it costs
//! to index an hour.

use std::{env, fs, path::Path};

use futures_util::future::join_all;
use ieum_core::{Meeting, MeetingFacts, MeetingId, Timestamp};
use ieum_search::Index;
use ieum_store::{Database, IndexVersion};
use ieum_testkit::{eventually, services::Postgres};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::Instant;
use uuid::Uuid;

use crate::{Backstage, Times, client::Recording, deployment::Deployment};

const ASK: &str = "/api/v1/ask";
const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench/ask");
/// So many meetings are imported and indexed. The others are copies of them.
const ORIGINALS: usize = 10;
/// An hour of steady talk.
const WORDS: usize = 9_000;
const QUESTIONS: usize = 30;

pub async fn run() {
    ask("SQLite", None).await;
    let Some(postgres) = Postgres::start().await else { return };
    ask("PostgreSQL", Some(&postgres.create_database().await)).await;
}

async fn ask(name: &str, database_url: Option<&str>) {
    let deployment = Deployment::default();
    let backstage = Backstage::of(&deployment, database_url).await;
    let mut line = "serve --sentence-model auto --queues minutes,housekeeping,imports".to_owned();
    line.extend(database_url.map(|url| format!(" --database-url {url}")));
    let mut server = deployment.listen(&line).await;
    let person = backstage.recordings(&server.url, 1).await.remove(0);
    load_model(&person).await;

    let (mut originals, mut random) = (Vec::new(), StdRng::seed_from_u64(1));
    for (language, turns) in [("English", english_turns()), ("Korean", korean_turns())] {
        let before = server.process.cpu_seconds();
        for _ in 0..ORIGINALS / 2 {
            let meeting = person.import_file(hour(&turns, &mut random).as_bytes()).await;
            originals.push(meeting.rsplit('/').next().unwrap().parse().unwrap());
        }
        let jobs = async || backstage.db.read().await.unwrap().job_count().await.unwrap();
        eventually("all is indexed", async || (jobs().await == 0).then_some(())).await;
        let seconds = (server.process.cpu_seconds() - before) / (ORIGINALS / 2) as f64;
        println!("{name}, importing and indexing an hour of {language}: {seconds:.1} core seconds");
    }

    let questions = fs::read(Path::new(INPUTS).join("tuning.json")).unwrap();
    let questions: Vec<Value> = serde_json::from_slice(&questions).unwrap();
    let mut count = ORIGINALS;
    for size in [250, 500, 1_000] {
        for number in count..size {
            copy(&backstage.db, originals[number % ORIGINALS], number).await;
        }
        count = size;
        if let Some(url) = database_url {
            // As autovacuum does, in time.
            ieum_testkit::execute(url, "VACUUM ANALYZE").await;
        }
        server.process.start_again();
        server.wait_until_up().await;
        load_model(&person).await;
        let (mut times, mut passages) = (Vec::new(), 0);
        for question in questions.iter().step_by(3).take(QUESTIONS + 1) {
            let began = Instant::now();
            let asked =
                person.json(Method::POST, ASK, json!({ "question": question["question"] })).await;
            times.push(began.elapsed());
            assert!(asked["meaning"] == "on" && asked["indexing"] == 0, "{asked}");
            passages += asked["passages"].as_array().unwrap().len();
        }
        let first = times.remove(0).as_millis();
        let (each, memory) = (passages / (QUESTIONS + 1), server.process.peak_megabytes());
        println!("{name}, {size} meetings, {each} passages: {}", Times(times));
        println!("  the first question after a start: {first} ms; at most {memory} MB");
    }
}

/// Imports so many meetings, faster than they are indexed.
pub async fn import_hours(person: &Recording, count: usize) {
    load_model(person).await;
    let (turns, mut random) = (korean_turns(), StdRng::seed_from_u64(1));
    let files = Vec::from_iter((0..count).map(|_| hour(&turns, &mut random)));
    for files in files.chunks(10) {
        join_all(files.iter().map(|file| person.import_file(file.as_bytes()))).await;
    }
}

/// How many of a person's meetings are still being indexed.
pub async fn unindexed(person: &Recording) -> Value {
    person.json(Method::POST, ASK, json!({ "question": "ready" })).await["indexing"].take()
}

/// With a question that reads no other meeting's index.
async fn load_model(person: &Recording) {
    eventually("the sentence model is ready", async || {
        let asking = json!({ "question": "ready", "meeting_id": person.id });
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        (person.json(Method::POST, ASK, asking).await["meaning"] == "on").then_some(())
    })
    .await;
}

fn english_turns() -> Vec<String> {
    let folder =
        Path::new(&env::var("SAMPLES").expect("SAMPLES names a folder")).join("transcripts");
    let mut turns = Vec::new();
    for file in fs::read_dir(folder).unwrap() {
        let meeting: Value =
            serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        let turn = |it: &Value| it["text"].as_str().unwrap().to_owned();
        turns.extend(meeting["segments"].as_array().unwrap().iter().map(turn));
    }
    turns.sort();
    turns
}

fn korean_turns() -> Vec<String> {
    let mut turns = Vec::new();
    for file in fs::read_dir(Path::new(INPUTS).join("meetings")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        turns.extend(
            text.lines()
                .filter_map(|line| Some(line.strip_prefix("<v")?.split_once('>')?.1.to_owned())),
        );
    }
    turns.sort();
    turns
}

/// As WebVTT, with turns drawn at random and said by four people.
fn hour(turns: &[String], random: &mut StdRng) -> String {
    let (mut file, mut words) = ("WEBVTT\n".to_owned(), 0);
    let clock = |words: usize| {
        let ms = words * 3_600_000 / WORDS;
        format!(
            "{:02}:{:02}:{:02}.{:03}",
            ms / 3_600_000,
            ms / 60_000 % 60,
            ms / 1000 % 60,
            ms % 1000
        )
    };
    while words < WORDS {
        let (text, start) = (turns.choose(random).unwrap(), clock(words));
        words += text.split(' ').count();
        let speaker = ["Ann", "Bob", "Cho", "Dan"].choose(random).unwrap();
        file += &format!("\n{start} --> {}\n<v {speaker}>{text}\n", clock(words));
    }
    file
}

/// With its rows, minutes, index and vectors.
async fn copy(db: &Database, original: MeetingId, number: usize) {
    let (tx, id) = (db.write().await.unwrap(), MeetingId(Uuid::new_v4()));
    let facts = tx.meeting(original).await.unwrap().unwrap().facts().clone();
    let facts = MeetingFacts { id, created_at: Timestamp(number as i64), ..facts };
    let empty = Meeting::from_facts(MeetingFacts { captures: Vec::new(), ..facts.clone() });
    tx.add_meeting(&empty).await.unwrap();
    tx.save_meeting(&empty, &Meeting::from_facts(facts)).await.unwrap();
    tx.save_speech(id, &tx.speech(original, 0).await.unwrap()).await.unwrap();
    let minutes = tx.minutes(original, None).await.unwrap().unwrap();
    tx.add_minutes(id, &minutes.minutes, minutes.source, false).await.unwrap();

    let (_, index) = tx.passage_indexes(&[original]).await.unwrap().remove(0);
    let keys = Vec::from_iter(Index::from_bytes(&index).unwrap().keys().map(|key| (original, key)));
    let vectors = tx.passage_vectors(&keys).await.unwrap();
    let vectors = Vec::from_iter(vectors.into_iter().map(|((_, key), vectors)| (key, vectors)));
    tx.add_passage_vectors(id, &vectors).await.unwrap();
    let version =
        IndexVersion { text_revision: empty.text_revision(), embedded: vectors.len() as i32 };
    tx.save_passage_index(id, version, index).await.unwrap();
    tx.commit().await.unwrap();
}
