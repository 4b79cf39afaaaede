//! Stand-ins for hosted object stores, each with the ways in which it departs from MinIO.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    body::Bytes,
    http::{Method, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use ieum_core::Millis;
use ieum_store::S3Config;
use reqwest::Url;
use tokio::net::TcpListener;

/// Small, so that a few objects make several pages.
const PAGE: usize = 3;
/// Ends a client that would ask for ever.
const MOST_REQUESTS: u64 = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Host {
    /// Cloudflare R2 gives a version for each write, and answers 501 to any request about versions.
    R2,
    /// Google Cloud Storage with versioning on. It calls versions generations, and pages by them.
    Google,
    /// As Google, but a listing that is cut off has no marker.
    Markerless,
    /// AWS, when the bucket is in `ap-northeast-2` and the request is not.
    AwsElsewhere,
}

/// A bucket in memory, on loopback. It checks no signature.
pub struct HostedBucket {
    pub config: S3Config,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// By key and generation.
    objects: BTreeMap<(String, u64), Bytes>,
    requests: u64,
    takes_rewrites: bool,
}

type Query = HashMap<String, String>;

impl HostedBucket {
    pub async fn start(host: Host) -> Self {
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        let router = Router::new().fallback(move |method: Method, uri: Uri, body: Bytes| {
            std::future::ready(shared.lock().unwrap().answer(host, &method, &uri, body))
        });
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let config = S3Config {
            url: "s3://bucket/audio".into(),
            endpoint: Some(format!("http://{}", listener.local_addr().unwrap())),
            public_endpoint: None,
            region: "us-east-1".into(),
            access_key: "key".into(),
            secret_key: "secret".into(),
            session_token: None,
            upload_url_lifetime: Millis::seconds(300),
        };
        tokio::spawn(axum::serve(listener, router).into_future());
        Self { config, state }
    }

    /// As if a second had passed between any two writes to a key.
    pub fn take_rewrites(&self, takes: bool) {
        self.state.lock().unwrap().takes_rewrites = takes;
    }

    /// How many versions of objects it holds.
    pub fn count(&self) -> usize {
        self.state.lock().unwrap().objects.len()
    }
}

impl State {
    fn answer(&mut self, host: Host, method: &Method, uri: &Uri, body: Bytes) -> Response {
        self.requests += 1;
        let url = Url::parse(&format!("http://127.0.0.1{uri}")).unwrap();
        let query: Query = url.query_pairs().into_owned().collect();
        let key = url.path().trim_start_matches("/bucket/");
        let stored = self.objects.iter().rfind(|(name, _)| name.0 == key).map(|it| it.1.clone());
        let is_about_versions = query.contains_key("versionId") || query.contains_key("versions");
        match (host, method.as_str()) {
            _ if self.requests > MOST_REQUESTS => refuse(500, "InternalError"),
            (Host::AwsElsewhere, _) => {
                let region = [("x-amz-bucket-region", "ap-northeast-2")];
                (region, refuse(301, "PermanentRedirect")).into_response()
            }
            (Host::R2, _) if is_about_versions => refuse(501, "NotImplemented"),
            // Both limit the writes to one key to one a second.
            (_, "PUT") if stored.is_some() && !self.takes_rewrites => refuse(429, "SlowDown"),
            (_, "PUT") => {
                self.objects.insert((key.into(), self.requests), body);
                let name = if host == Host::R2 { "x-amz-version-id" } else { "x-goog-generation" };
                ([(name, self.requests.to_string())], ()).into_response()
            }
            (_, "DELETE") => {
                // Without its generation, Google only makes an object noncurrent.
                let generation = query.get("generation").and_then(|it| it.parse().ok());
                let goes = |number: u64| host == Host::R2 || generation == Some(number);
                self.objects.retain(|name, _| name.0 != key || !goes(name.1));
                StatusCode::NO_CONTENT.into_response()
            }
            _ if key.is_empty() => self.list(host, &query).into_response(),
            _ => stored.map_or_else(|| refuse(404, "NoSuchKey"), IntoResponse::into_response),
        }
    }

    fn list(&self, host: Host, query: &Query) -> String {
        let get = |name: &str| query.get(name).cloned().unwrap_or_default();
        let after = match host {
            Host::R2 => (get("continuation-token"), u64::MAX),
            _ => (get("marker"), get("generation-marker").parse().unwrap_or(u64::MAX)),
        };
        let names = self.objects.keys().filter(|it| it.0.starts_with(&get("prefix")));
        let names = Vec::from_iter(names.filter(|&it| *it > after));
        let entry = |(key, generation): &(String, u64)| match host {
            Host::R2 => format!("<Contents><Key>{key}</Key></Contents>"),
            _ => {
                format!("<Version><Key>{key}</Key><Generation>{generation}</Generation></Version>")
            }
        };
        let entries = String::from_iter(names.iter().copied().take(PAGE).map(entry));
        let is_cut = names.len() > PAGE;
        let markers = match (host, is_cut.then(|| names[PAGE - 1])) {
            (Host::R2, Some((key, _))) => {
                format!("<NextContinuationToken>{key}</NextContinuationToken>")
            }
            (Host::Google, Some((key, generation))) => format!(
                "<NextMarker>{key}</NextMarker>\
                 <NextGenerationMarker>{generation}</NextGenerationMarker>"
            ),
            _ => String::new(),
        };
        format!(
            "<ListBucketResult>{markers}<IsTruncated>{is_cut}</IsTruncated>{entries}</ListBucketResult>"
        )
    }
}

fn refuse(status: u16, code: &str) -> Response {
    let body = format!("<Error><Code>{code}</Code></Error>");
    (StatusCode::from_u16(status).unwrap(), body).into_response()
}
