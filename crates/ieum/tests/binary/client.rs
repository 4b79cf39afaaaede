//! A recorder as the protocol describes one: it repeats every request until Ieum answers it.

use ieum_core::{Checksum, MeetingId, PART_BYTES, SAMPLE_RATE};
use ieum_testkit::{
    eventually, http,
    sounds::{bytes, english, silence},
};
use rand::seq::IndexedRandom;
use reqwest::Method;
use serde_json::{Value, json};
use uuid::Uuid;

pub const CHUNK_BYTES: usize = 2 * SAMPLE_RATE as usize;

/// A meeting with one capture.
pub struct Recording {
    pub id: MeetingId,
    http: reqwest::Client,
    pub servers: Vec<String>,
    token: String,
    pub meeting: String,
    capture: String,
    direct: bool,
}

/// Each sentence, with a pause after it.
pub fn talk(sentences: &[&str]) -> Vec<u8> {
    sentences.iter().flat_map(|sentence| bytes(&[english(sentence), silence(2)].concat())).collect()
}

impl Recording {
    pub async fn start(servers: &[&str], token: String) -> Self {
        let id = MeetingId(Uuid::new_v4());
        let meeting = format!("/api/v1/meetings/{id}");
        let capture = format!("{meeting}/captures/{}", Uuid::new_v4());
        let servers = servers.iter().map(|&url| url.into()).collect();
        let mut it = Self { id, http: http(), servers, token, meeting, capture, direct: false };
        it.json(Method::PUT, &it.meeting, json!({ "language": "en" })).await;
        let opened =
            it.json(Method::PUT, &it.capture, json!({ "device": "test", "started_ms_ago": 0 }));
        it.direct = opened.await["upload"] == "direct";
        it
    }

    /// Returns once the chunk is acknowledged.
    pub async fn send(&self, seq: usize, audio: &[u8]) {
        self.send_at(seq, seq * CHUNK_BYTES / 2, audio).await;
    }

    pub async fn send_at(&self, seq: usize, start: usize, audio: &[u8]) {
        let sha256 = Checksum::of(audio);
        let path = format!("{}/chunks/{seq}", self.capture);
        let acknowledgement = if self.direct {
            let chunk = json!({ "start": start, "bytes": audio.len(), "sha256": sha256 });
            eventually("the chunk is in the bucket", async || {
                self.send_direct(&path, &chunk, audio).await
            })
            .await
        } else {
            let path = format!("{path}?start={start}&sha256={sha256}");
            serde_json::from_slice(&self.request(Method::PUT, &path, audio).await).unwrap()
        };
        assert_eq!(acknowledgement["sha256"], json!(sha256), "{acknowledgement}");
    }

    pub async fn send_all(&self, audio: &[u8]) {
        for (seq, chunk) in audio.chunks(CHUNK_BYTES).enumerate() {
            self.send(seq, chunk).await;
        }
    }

    /// Imports this audio as another meeting of the same person, and returns its path.
    pub async fn import(&self, audio: &[u8]) -> String {
        self.import_file(&[&ieum_media::wav_header(audio.len() as u32), audio].concat()).await
    }

    pub async fn import_file(&self, file: &[u8]) -> String {
        let meeting = format!("/api/v1/meetings/{}", Uuid::new_v4());
        self.json(Method::PUT, &meeting, json!({ "language": "en", "backlog": true })).await;
        self.json(
            Method::PUT,
            &format!("{meeting}/import"),
            json!({ "name": "talk", "bytes": file.len() }),
        )
        .await;
        for (index, part) in file.chunks(PART_BYTES as usize).enumerate() {
            let path = format!("{meeting}/import/parts/{index}?sha256={}", Checksum::of(part));
            self.request(Method::PUT, &path, part).await;
        }
        let completed =
            self.json(Method::POST, &format!("{meeting}/import/complete"), json!({})).await;
        assert_eq!(completed["state"], "processing");
        meeting
    }

    #[allow(dead_code, reason = "the benchmark, which shares this file, uses it")]
    pub async fn poll(&self, after: Value) -> Value {
        self.json(Method::POST, &format!("{}/poll", self.capture), json!({ "after": after })).await
    }

    pub async fn end(&self) {
        let closed = json!({ "reason": "paused", "chunks": 0 });
        self.json(Method::POST, &format!("{}/close", self.capture), closed).await;
        let ended = self.json(Method::POST, &format!("{}/end", self.meeting), json!({})).await;
        assert!(ended["ended_at"].is_number(), "{ended}");
    }

    pub async fn track(&self) -> Vec<u8> {
        self.request(Method::GET, &format!("{}/audio", self.capture), b"").await.split_off(44)
    }

    /// `part` is a path below the meeting's, such as `/minutes`.
    pub async fn get(&self, part: &str) -> Value {
        let answer = self.request(Method::GET, &format!("{}{part}", self.meeting), b"").await;
        serde_json::from_slice(&answer).unwrap()
    }

    pub async fn speech(&self) -> Vec<Value> {
        let mut rows = self.get("/timeline").await["rows"].as_array().unwrap().clone();
        rows.retain(|row| row["kind"] == "speech");
        rows
    }

    pub async fn keep_audio(&self) {
        let kept = self.json(Method::PATCH, &self.meeting, json!({ "keep_audio_days": 30 })).await;
        assert_eq!(kept["keep_audio_days"], 30);
    }

    /// Waits until it has its transcript and minutes.
    pub async fn done(&self) {
        eventually("the meeting is done", async || {
            let state = self.get("").await["state"].take();
            assert_ne!(state, "failed");
            (state == "done").then_some(())
        })
        .await;
    }

    /// Waits for its one set of minutes and for the deletion of its audio, which come in either
    /// order, and returns its speech.
    pub async fn finished(&self) -> Vec<Value> {
        eventually("the meeting is finished", async || {
            let meeting = self.get("").await;
            assert_ne!(meeting["state"], "failed");
            (meeting["state"] == "done" && meeting["audio"] == "deleted").then_some(())
        })
        .await;
        let minutes = self.get("/minutes").await;
        assert!(minutes["revision"] == 1 && minutes["summary"][0].is_object(), "{minutes}");
        self.speech().await
    }

    async fn send_direct(&self, path: &str, chunk: &Value, audio: &[u8]) -> Option<Value> {
        let mut reserved = self.json(Method::POST, &format!("{path}/reserve"), chunk.clone()).await;
        let Some(url) = reserved["url"].as_str() else { return Some(reserved["stored"].take()) };
        let mut put = self.http.put(url).body(audio.to_vec());
        for (name, value) in reserved["headers"].as_object().unwrap() {
            put = put.header(name, value.as_str().unwrap());
        }
        put.send().await.ok()?.error_for_status().ok()?;
        let completed = self.json(Method::POST, &format!("{path}/complete"), json!({})).await;
        (completed["code"] != "object_missing").then_some(completed)
    }

    pub async fn json(&self, method: Method, path: &str, body: Value) -> Value {
        serde_json::from_slice(&self.request(method, path, body.to_string().as_bytes()).await)
            .unwrap()
    }

    /// Any server will do, as behind a load balancer.
    pub async fn request(&self, method: Method, path: &str, body: &[u8]) -> Vec<u8> {
        eventually(&format!("{method} {path} is answered"), async || {
            let server = self.servers.choose(&mut rand::rng()).unwrap();
            let request = self.http.request(method.clone(), format!("{server}{path}"));
            let response =
                request.bearer_auth(&self.token).body(body.to_vec()).send().await.ok()?;
            (!response.status().is_server_error()).then_some(())?;
            response.bytes().await.ok().map(Vec::from)
        })
        .await
    }
}
