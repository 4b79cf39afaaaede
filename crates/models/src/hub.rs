//! Downloads files from Hugging Face or ModelScope, going on from where an earlier try stopped.

use std::{
    env,
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use ieum_http::{BearerToken, ClientBuilder, root_cause};
use reqwest::{
    StatusCode,
    blocking::Response,
    header::{self, HeaderMap, HeaderValue},
};

use crate::{ModelError, checksum::sha256_of};

/// For a file whose size is not known beforehand. The largest Whisper is a little over 6 GB.
const MAX_FILE_BYTES: u64 = 8 << 30;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// For the answer, and then for each part of its body.
const STALL_TIMEOUT: Duration = Duration::from_secs(60);
/// What comes from ModelScope is small and can be done without, so it is not waited for as long.
const MODELSCOPE_TIMEOUT: Duration = Duration::from_secs(10);

/// A file on the hub, pinned to the very bytes that Ieum was tested with.
#[derive(Clone, Copy, Debug)]
pub struct HubFile {
    /// `owner/name`
    pub repository: &'static str,
    /// A commit's hash, or a tag.
    pub revision: &'static str,
    pub path: &'static str,
    /// In lower-case hexadecimal.
    pub sha256: &'static str,
    pub bytes: u64,
}

/// A model hub, or a mirror of one. Its methods block.
pub struct Hub {
    /// A repository's name follows this.
    url: String,
    main_branch: &'static str,
    stall_timeout: Duration,
    token: Option<BearerToken>,
}

/// One file on its way into a folder.
struct Transfer<'a> {
    hub: &'a Hub,
    url: String,
    /// Asked when `url` is not found.
    fallback_url: Option<String>,
    path: PathBuf,
    pinned_bytes: Option<u64>,
}

impl Hub {
    /// The mirror that `HF_ENDPOINT` names, or else Hugging Face itself, with any `HF_TOKEN`.
    pub fn hugging_face() -> Self {
        let hub = Self::at(env::var("HF_ENDPOINT").as_deref().unwrap_or("https://huggingface.co"));
        let token = env::var("HF_TOKEN").ok().and_then(|token| BearerToken::new(token.trim()));
        Self { token, ..hub }
    }

    /// The mirror that `MODELSCOPE_ENDPOINT` names, or else ModelScope itself.
    pub fn modelscope() -> Self {
        let origin = env::var("MODELSCOPE_ENDPOINT");
        let origin = origin.as_deref().unwrap_or("https://modelscope.cn").trim_end_matches('/');
        let url = format!("{origin}/models");
        Self { url, main_branch: "master", stall_timeout: MODELSCOPE_TIMEOUT, token: None }
    }

    /// A mirror of Hugging Face.
    pub fn at(url: &str) -> Self {
        let url = url.trim_end_matches('/').into();
        Self { url, main_branch: "main", stall_timeout: STALL_TIMEOUT, token: None }
    }

    /// Puts a pinned file into `folder`, and gives its path once its SHA-256 is confirmed.
    /// `progress` gets the share that is done, from 0 to 1.
    pub fn download(
        &self,
        file: &HubFile,
        folder: &Path,
        progress: &mut dyn FnMut(f64),
    ) -> Result<PathBuf, ModelError> {
        let transfer = Transfer {
            hub: self,
            url: self.url(file.repository, file.revision, file.path),
            // A mirror may hold only the main branch. The hash tells if that is the same file.
            fallback_url: Some(self.url(file.repository, self.main_branch, file.path)),
            path: place_in(folder, file.path)?,
            pinned_bytes: Some(file.bytes),
        };
        loop {
            let has_leftovers = transfer.path.exists() || transfer.partial().exists();
            transfer.run(progress)?;
            if sha256_of(&transfer.path).map_err(ModelError::at(&transfer.path))? == file.sha256 {
                return Ok(transfer.path);
            }
            fs::remove_file(&transfer.path).map_err(ModelError::at(&transfer.path))?;
            // What an earlier try left may be to blame, so that gets one try from the start.
            if !has_leftovers {
                return Err(transfer.failed(format!("its SHA-256 is not {}", file.sha256)));
            }
        }
    }

    /// Like [`Self::download`], for a model that the user names: whatever its main branch holds.
    pub fn download_latest(
        &self,
        repository: &str,
        path: &str,
        folder: &Path,
        progress: &mut dyn FnMut(f64),
    ) -> Result<PathBuf, ModelError> {
        let (url, path) = (self.url(repository, self.main_branch, path), place_in(folder, path)?);
        let transfer = Transfer { hub: self, url, fallback_url: None, path, pinned_bytes: None };
        transfer.run(progress).map(|()| transfer.path)
    }

    fn url(&self, repository: &str, revision: &str, path: &str) -> String {
        format!("{}/{repository}/resolve/{revision}/{path}", self.url)
    }

    /// The token is shown only after a refusal, so a stale one cannot bar a public file. The hub
    /// keeps large files on other hosts, which must not see it.
    fn get(&self, url: &str, headers: &HeaderMap) -> reqwest::Result<Response> {
        let send = |builder: ClientBuilder, url: &str| {
            let client = builder.connect_within(CONNECT_TIMEOUT).build_blocking()?;
            client.get(url).headers(headers.clone()).send()
        };
        let builder = || ClientBuilder::new(self.stall_timeout);
        let response = send(builder().follow_redirects(), url)?;
        if self.token.is_none() || !matches!(response.status().as_u16(), 401 | 403 | 429) {
            return Ok(response);
        }
        let response = send(builder().follow_redirects_on_origin().token(self.token.clone()), url)?;
        let location = response.headers().get(header::LOCATION);
        match location.and_then(|it| response.url().join(it.to_str().ok()?).ok()) {
            Some(elsewhere) => send(builder().follow_redirects(), elsewhere.as_str()),
            None => Ok(response),
        }
    }
}

impl Transfer<'_> {
    /// Tries again for as long as each try gets further than the last.
    fn run(&self, progress: &mut dyn FnMut(f64)) -> Result<(), ModelError> {
        if self.path.exists() {
            return Ok(());
        }
        let partial = self.partial();
        loop {
            let before = length(&partial);
            match self.receive_rest(progress) {
                Ok(()) => {
                    return fs::rename(partial, &self.path).map_err(ModelError::at(&self.path));
                }
                Err(ModelError::Download { .. }) if length(&partial) > before => {}
                Err(error) => return Err(error),
            }
        }
    }

    fn receive_rest(&self, progress: &mut dyn FnMut(f64)) -> Result<(), ModelError> {
        let (mut response, mut have) = self.request_rest()?;
        let total = response.content_length().map(|rest| have.saturating_add(rest));
        if let Some((total, pinned)) = total.zip(self.pinned_bytes)
            && total != pinned
        {
            return Err(self.failed(format!("it has {total} bytes, and should have {pinned}")));
        }
        let total = total.or(self.pinned_bytes);

        let partial = self.partial();
        let limit = self.pinned_bytes.unwrap_or(MAX_FILE_BYTES);
        // Half of it is for the converted copy.
        self.require_room((2 * total.unwrap_or(0).min(limit)).saturating_sub(have))?;
        let mut file = (File::options().create(true).append(true).open(&partial))
            .and_then(|file| file.set_len(have).map(|()| file))
            .map_err(ModelError::at(&partial))?;
        let etag = response.headers().get(header::ETAG).map_or(&[][..], |etag| etag.as_bytes());
        fs::write(self.etag(), etag).map_err(ModelError::at(self.etag()))?;

        let mut buffer = vec![0; 1 << 16];
        while have.max(total.unwrap_or(0)) <= limit {
            let count =
                response.read(&mut buffer).map_err(|error| self.failed(error.to_string()))?;
            if count == 0 {
                return file.sync_all().map_err(ModelError::at(partial));
            }
            file.write_all(&buffer[..count]).map_err(ModelError::at(&partial))?;
            have += count as u64;
            progress(total.map_or(0.0, |total| (have as f64 / total as f64).min(1.0)));
        }
        fs::remove_file(&partial).map_err(ModelError::at(&partial))?;
        Err(self.failed(format!("it has more than {limit} bytes")))
    }

    /// The disk may be the one that takes recordings, so a model must not fill it.
    fn require_room(&self, bytes: u64) -> Result<(), ModelError> {
        let folder = self.path.parent().expect("it has been placed in one");
        match rustix::fs::statvfs(folder) {
            Ok(disk) if disk.f_bavail.saturating_mul(disk.f_frsize) < bytes => {
                Err(ModelError::NoRoom { folder: folder.into(), bytes })
            }
            _ => Ok(()),
        }
    }

    /// Also gives the position in the file at which the answer's body starts.
    fn request_rest(&self) -> Result<(Response, u64), ModelError> {
        // Asking again for the last byte keeps the range valid even if the file is already whole.
        let resume_at = length(&self.partial()).saturating_sub(1);
        let etag = fs::read(self.etag()).unwrap_or_default();
        // Without an ETag, only a pinned hash would show that the file changed between two tries.
        let resumes = resume_at > 0
            && self.pinned_bytes.map_or(!etag.is_empty(), |pinned| resume_at < pinned);
        let mut headers = HeaderMap::new();
        if resumes {
            let range = format!("bytes={resume_at}-").try_into().expect("it is ASCII");
            headers.insert(header::RANGE, range);
            let etag = HeaderValue::from_bytes(&etag).ok().filter(|etag| !etag.is_empty());
            headers.extend(etag.map(|etag| (header::IF_RANGE, etag)));
        }
        let send = |url| self.hub.get(url, &headers).map_err(|it| self.failed(root_cause(it)));
        let mut response = send(&self.url)?;
        if let (StatusCode::NOT_FOUND, Some(url)) = (response.status(), &self.fallback_url) {
            response = send(url)?;
        }
        // S3, where hubs and mirrors keep large files, does not look at `If-Range`.
        let has_changed = match response.status() {
            StatusCode::PARTIAL_CONTENT => {
                response.headers().get(header::ETAG).is_some_and(|now| {
                    self.pinned_bytes.is_none() && now.as_bytes() != etag.as_slice()
                })
            }
            status => status == StatusCode::RANGE_NOT_SATISFIABLE,
        };
        if resumes && has_changed {
            fs::remove_file(self.partial()).map_err(ModelError::at(self.partial()))?;
            return self.request_rest();
        }
        let start = match response.status() {
            StatusCode::OK => 0,
            StatusCode::PARTIAL_CONTENT if resumes => resume_at,
            StatusCode::UNAUTHORIZED if self.hub.token.is_some() => {
                return Err(self.failed("the hub refuses HF_TOKEN".into()));
            }
            status if status.is_client_error() && status != StatusCode::TOO_MANY_REQUESTS => {
                let hint = "is it a model with this file, and public or open to HF_TOKEN?";
                return Err(self.failed(format!("{status}; {hint}")));
            }
            status => return Err(self.failed(status.to_string())),
        };
        // A portal's login page must not replace what has been fetched so far.
        let media_type = response.headers().get(header::CONTENT_TYPE);
        if media_type.is_some_and(|value| value.as_bytes().starts_with(b"text/html")) {
            let reason = "the answer is a web page; does this network want a login?";
            return Err(self.failed(reason.into()));
        }
        Ok((response, start))
    }

    fn partial(&self) -> PathBuf {
        self.path.with_extension("partial")
    }

    /// Holds the version of the file that the partial one is the start of.
    fn etag(&self) -> PathBuf {
        self.path.with_extension("etag")
    }

    fn failed(&self, reason: String) -> ModelError {
        // A mirror's address may hold a password, and errors are logged.
        let url = self.url.rsplit_once('@').map_or(&*self.url, |(_login, rest)| rest);
        ModelError::Download { url: url.into(), reason }
    }
}

fn place_in(folder: &Path, path: &str) -> Result<PathBuf, ModelError> {
    fs::create_dir_all(folder).map_err(ModelError::at(folder))?;
    Ok(folder.join(path.replace('/', "--")))
}

fn length(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

#[cfg(test)]
mod tests {
    use tempfile::{TempDir, tempdir};

    use super::*;
    use crate::test_hub::{DIGITS, WHOLE, serve};

    const CUT_SHORT: &str = "200 OK\r\nETag: \"a\"\r\nContent-Length: 10\r\n\r\n01234";
    const THE_REST: &str = "206 Partial Content\r\nETag: \"a\"\r\nContent-Length: 6\r\n\r\n456789";
    const NOT_FOUND: &str = "404 Not Found\r\nConnection: close\r\n\r\n";

    /// The file's content or the error's message, and the requests that were made.
    type Outcome = (Result<String, String>, Vec<String>);

    fn latest(answers: &'static [&str], folder: &TempDir) -> Outcome {
        outcome(answers, |hub| hub.download_latest("a/b", "weights", folder.path(), &mut |_| {}))
    }

    fn pinned(answers: &'static [&str], folder: &TempDir) -> Outcome {
        outcome(answers, |hub| hub.download(&DIGITS, folder.path(), &mut |_| {}))
    }

    fn outcome(
        answers: &'static [&str],
        download: impl FnOnce(Hub) -> Result<PathBuf, ModelError>,
    ) -> Outcome {
        let (hub, requests) = serve(answers);
        let content = download(hub).map(|path| fs::read_to_string(path).unwrap());
        (content.map_err(|error| error.to_string()), requests.try_iter().collect())
    }

    #[test]
    fn a_broken_download_goes_on_from_where_it_stopped_even_past_a_login_page() {
        const PORTAL: &str = "200 OK\r\nContent-Type: text/html\r\nContent-Length: 6\r\n\r\nLog in";
        let folder = tempdir().unwrap();
        assert!(latest(&[CUT_SHORT, PORTAL], &folder).0.unwrap_err().contains("web page"));

        let (content, requests) = latest(&[THE_REST], &folder);
        assert_eq!(content.unwrap(), "0123456789");
        assert!(requests[0].contains("range: bytes=4-") && requests[0].contains("if-range: \"a\""));
    }

    #[test]
    fn a_file_that_changed_meanwhile_is_fetched_from_its_start() {
        const CHANGED: &str = "200 OK\r\nETag: \"b\"\r\nContent-Length: 3\r\n\r\nnew";
        const ITS_END: &str = "206 Partial Content\r\nETag: \"b\"\r\nConnection: close\r\n\r\n!";
        const SHORTER: &str = "416 Range Not Satisfiable\r\nConnection: close\r\n\r\n";
        let ways: [&[&str]; 3] =
            [&[CUT_SHORT, CHANGED], &[CUT_SHORT, ITS_END, CHANGED], &[CUT_SHORT, SHORTER, CHANGED]];
        for answers in ways {
            assert_eq!(latest(answers, &tempdir().unwrap()).0.unwrap(), "new");
        }
    }

    #[test]
    fn a_missing_model_is_named_and_not_tried_again() {
        let (failed, requests) = latest(&[NOT_FOUND, WHOLE], &tempdir().unwrap());
        assert!(failed.unwrap_err().contains("/weights: 404 Not Found") && requests.len() == 1);
    }

    #[test]
    fn a_token_goes_only_to_a_hub_that_asks_for_it_and_is_named_if_it_is_refused() {
        const REFUSED: &str = "401 Unauthorized\r\nConnection: close\r\n\r\n";
        const ONWARD: &str = "302 Found\r\nLocation: /onward\r\nConnection: close\r\n\r\n";
        let (storage, stored) = serve(&[ONWARD, WHOLE]);
        let away = ONWARD.replace("/onward", &storage.url).leak();
        let (hub, asked) = serve(vec![WHOLE, REFUSED, REFUSED, REFUSED, ONWARD, away].leak());
        let hub = Hub { token: BearerToken::new("hush"), ..hub };
        let download = || hub.download(&DIGITS, tempdir().unwrap().path(), &mut |_| {});
        download().unwrap();
        assert!(download().unwrap_err().to_string().contains("refuses HF_TOKEN"));
        download().unwrap();

        let shown = Vec::from_iter(asked.try_iter().map(|head| head.contains("Bearer hush")));
        assert_eq!(shown, [false, false, true, false, true, true]);
        assert_eq!(stored.try_iter().filter(|head| !head.contains("hush")).count(), 2);
    }

    #[test]
    fn a_download_that_would_fill_the_disk_is_not_begun() {
        const HUGE: &str = "200 OK\r\nContent-Length: 1000000000000000000\r\n\r\n0";
        let (folder, file) = (tempdir().unwrap(), HubFile { bytes: 10_u64.pow(18), ..DIGITS });
        let (refusal, _) = outcome(&[HUGE], |hub| hub.download(&file, folder.path(), &mut |_| {}));
        assert!(refusal.unwrap_err().contains("MB free"));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }

    #[test]
    fn a_hub_that_never_answers_is_given_up() {
        let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = Hub::at(&format!("http://{}", silent.local_addr().unwrap()));
        let hub = Hub { stall_timeout: Duration::from_millis(50), ..hub };
        let failed = hub.download(&DIGITS, tempdir().unwrap().path(), &mut |_| {});
        assert!(failed.unwrap_err().to_string().contains("timed out"));
    }

    #[test]
    fn a_pinned_file_is_asked_for_by_revision_and_then_from_the_main_branch() {
        let (content, requests) = pinned(&[NOT_FOUND, WHOLE], &tempdir().unwrap());
        assert_eq!(content.unwrap(), "0123456789");
        assert!(requests[0].starts_with("GET /owner/name-3.0/resolve/abc/onnx/model.onnx "));
        assert!(requests[1].starts_with("GET /owner/name-3.0/resolve/main/onnx/model.onnx "));
    }

    #[test]
    fn other_bytes_than_the_pinned_ones_are_refused_and_not_kept() {
        let folder = tempdir().unwrap();
        let refusal = |answers| pinned(answers, &folder).0.unwrap_err();
        assert!(refusal(&["200 OK\r\nContent-Length: 10\r\n\r\n0123___789"]).contains("SHA-256"));
        assert!(refusal(&["200 OK\r\nContent-Length: 3\r\n\r\n012"]).contains("should have 10"));
        assert!(refusal(&["200 OK\r\n\r\n0123456789 and so on"]).contains("more than 10 bytes"));
        assert_eq!(pinned(&[WHOLE], &folder).0.unwrap(), "0123456789");
    }

    #[test]
    fn a_pinned_file_resumes_without_an_etag_and_starts_over_if_its_start_was_damaged() {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("onnx--model.partial"), "0___4").unwrap();
        let (content, requests) = pinned(&[THE_REST, WHOLE], &folder);
        assert_eq!(content.unwrap(), "0123456789");
        assert!(requests[0].contains("range: bytes=4-") && !requests[1].contains("range"));
    }
}
