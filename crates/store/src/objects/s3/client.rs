//! The few S3 requests that Ieum makes, each as a presigned URL.

use std::{io, time::Duration};

use base64::{Engine, engine::general_purpose::STANDARD};
use bytes::Bytes;
use ieum_core::Checksum;
use ieum_http::{ClientBuilder, root_cause};
use reqwest::{Response, StatusCode, Url};
use rusty_s3::{Bucket, Credentials, Method, signing};
use serde::{Deserialize, de::DeserializeOwned};

use super::listing::{Entry, Page};
use crate::objects::interface::if_found;

pub const CHECKSUM: &str = "x-amz-checksum-sha256";
const TIME_LIMIT: Duration = Duration::from_secs(30);
/// Long enough to forgive a clock that is some minutes off.
const OWN_URL_LIFETIME: Duration = Duration::from_secs(15 * 60);
/// Parts of the error codes for a wrong key or region.
const SET_UP_FAULTS: [&str; 4] = ["Token", "Authorization", "KMS.", "LocationConstraint"];

/// Names in order, as signing needs them.
type Pairs<'a> = &'a [(&'a str, &'a str)];

pub struct Client {
    http: reqwest::Client,
    bucket: Bucket,
    credentials: Credentials,
}

/// What a store says of an object.
pub struct Head {
    pub version: Option<String>,
    pub bytes: Option<usize>,
    pub checksum: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Refusal {
    code: String,
    /// Where the bucket is, if the request was signed for another region.
    region: Option<String>,
}

impl Client {
    pub fn new(bucket: Bucket, credentials: Credentials) -> io::Result<Self> {
        let http =
            ClientBuilder::new(TIME_LIMIT).follow_redirects().build().map_err(unreachable)?;
        Ok(Self { http, bucket, credentials })
    }

    /// Returns the new version's id. `sha256` is what the store is told to expect.
    pub async fn put(
        &self,
        key: &str,
        body: Bytes,
        sha256: Checksum,
    ) -> io::Result<Option<String>> {
        let headers = [(CHECKSUM, &*encode(sha256))];
        let response = self.send(Method::Put, key, &[], &headers, Some(body)).await?;
        Ok(Head::of(&self.succeeded(response).await?).version)
    }

    pub async fn head(&self, key: &str) -> io::Result<Option<Head>> {
        let headers = [("x-amz-checksum-mode", "ENABLED")];
        let response = self.send(Method::Head, key, &[], &headers, None).await?;
        if response.status() == StatusCode::NOT_FOUND {
            return Ok(None);
        }
        Ok(Some(Head::of(&self.succeeded(response).await?)))
    }

    /// The body is yet to be read, so that one of the wrong size need not be.
    pub async fn get(&self, key: &str, version: Option<&str>) -> io::Result<Option<Response>> {
        let query = version.map(|version| ("versionId", version));
        let response = self.send(Method::Get, key, query.as_slice(), &[], None).await?;
        if_found(self.succeeded(response).await)
    }

    pub async fn delete(&self, entry: Entry) -> io::Result<()> {
        let query = entry.version();
        let response = self.send(Method::Delete, &entry.key, query.as_slice(), &[], None).await?;
        if_found(self.succeeded(response).await).map(drop)
    }

    pub async fn list(&self, prefix: &str, with_versions: bool) -> io::Result<Vec<Entry>> {
        let (mut entries, mut markers) = (Vec::new(), Vec::<(_, String)>::new());
        let kind = if with_versions { ("versions", "") } else { ("list-type", "2") };
        loop {
            let mut query = vec![kind, ("prefix", prefix)];
            query.extend(markers.iter().map(|(name, value)| (*name, value.as_str())));
            query.sort();
            let response = self.send(Method::Get, "", &query, &[], None).await?;
            let page: Page = xml(self.succeeded(response).await?).await?;
            let (is_last, next) = (!page.is_truncated, page.markers());
            entries.extend(page.entries());
            if is_last {
                return Ok(entries);
            }
            if next.is_empty() || next == markers {
                let fault = "the bucket cut a listing off, and did not say where it goes on";
                return Err(io::Error::new(io::ErrorKind::InvalidData, fault));
            }
            markers = next;
        }
    }

    pub fn sign(
        &self,
        method: Method,
        url: Url,
        lifetime: Duration,
        query: Pairs,
        headers: Pairs,
    ) -> Url {
        signing::sign(
            &jiff::Timestamp::now(),
            method,
            url,
            self.credentials.key(),
            self.credentials.secret(),
            self.credentials.token(),
            self.bucket.region(),
            lifetime.as_secs(),
            query.iter().copied(),
            headers.iter().copied(),
        )
    }

    async fn send(
        &self,
        method: Method,
        key: &str,
        query: Pairs<'_>,
        headers: Pairs<'_>,
        body: Option<Bytes>,
    ) -> io::Result<Response> {
        let url = self.sign(method, self.bucket.object_url(key), OWN_URL_LIFETIME, query, headers);
        let mut request =
            self.http.request(method.to_str().parse().map_err(io::Error::other)?, url);
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        if let Some(body) = body {
            request = request.body(body);
        }
        request.send().await.map_err(unreachable)
    }

    /// Sorts a refusal by its kind. Only the store's own word that a key or version does not exist
    /// is `NotFound`: a proxy's 404 or a missing bucket must not pass for lost audio.
    async fn succeeded(&self, response: Response) -> io::Result<Response> {
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let named = header(&response, "x-amz-bucket-region");
        let Refusal { code, region } = xml(response).await.unwrap_or_default();
        let (kind, own) = (kind_of(status.as_u16(), &code), self.bucket.region());
        let answer = format!("the bucket answered {status} {code}");
        Err(match named.or(region).filter(|region| region != own) {
            Some(region) if matches!(status.as_u16(), 301 | 307 | 400) => io::Error::new(
                io::ErrorKind::PermissionDenied,
                format!("{answer}: it is in {region}, not in {own}; set AWS_REGION={region}"),
            ),
            _ => io::Error::new(kind, answer),
        })
    }
}

impl Head {
    pub fn of(response: &Response) -> Self {
        let header = |name| header(response, name);
        Self {
            version: header("x-amz-version-id").filter(|version| version != "null"),
            bytes: header("content-length").and_then(|length| length.parse().ok()),
            checksum: header(CHECKSUM),
        }
    }
}

pub fn encode(sha256: Checksum) -> String {
    STANDARD.encode(sha256.0)
}

pub async fn read(response: Response) -> io::Result<Bytes> {
    response.bytes().await.map_err(unreachable)
}

fn header(response: &Response, name: &str) -> Option<String> {
    Some(response.headers().get(name)?.to_str().ok()?.to_owned())
}

fn kind_of(status: u16, code: &str) -> io::ErrorKind {
    match (status, code) {
        (404, "NoSuchKey" | "NoSuchVersion") => io::ErrorKind::NotFound,
        // The object has been moved to an archive.
        (403, "InvalidObjectState") => io::ErrorKind::InvalidData,
        (301 | 401 | 403, _) | (404, "NoSuchBucket") => io::ErrorKind::PermissionDenied,
        // AWS says 400 also for faults of the keys, the region or the connection.
        (400, code) if SET_UP_FAULTS.iter().any(|it| code.contains(it)) => {
            io::ErrorKind::PermissionDenied
        }
        (400, "RequestTimeout" | "IncompleteBody") => io::ErrorKind::Other,
        (400, _) => io::ErrorKind::InvalidInput,
        (501, _) => io::ErrorKind::Unsupported,
        _ => io::ErrorKind::Other,
    }
}

async fn xml<T: DeserializeOwned>(response: Response) -> io::Result<T> {
    quick_xml::de::from_reader(&*read(response).await?).map_err(io::Error::other)
}

/// Without the URL, which is signed and so is a secret.
fn unreachable(error: reqwest::Error) -> io::Error {
    io::Error::other(format!("cannot reach the bucket: {}", root_cause(error)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::is_store_outage;

    #[test]
    fn only_a_refusal_of_the_request_or_its_object_is_no_outage() {
        let is_outage = |(status, code)| is_store_outage(&kind_of(status, code).into());
        let passing = [
            (400, "ExpiredToken"),
            (400, "AuthorizationQueryParametersError"),
            (400, "RequestTimeout"),
            (403, "AccessDenied"),
            (404, "NoSuchBucket"),
            (404, ""),
            (503, "SlowDown"),
        ];
        let lasting =
            [(400, "InvalidArgument"), (403, "InvalidObjectState"), (501, "NotImplemented")];
        assert_eq!((passing.map(is_outage), lasting.map(is_outage)), ([true; 7], [false; 3]));
    }
}
