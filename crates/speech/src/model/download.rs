//! Fetches a model's files from the Hugging Face hub, going on from where an earlier try stopped.

use std::{
    env,
    fs::{self, File},
    io::{Read, Write},
    path::Path,
    time::Duration,
};

use reqwest::{StatusCode, blocking::Client, header};

use super::convert::{CONFIG, VOCABULARY, WEIGHTS};
use crate::{SpeechError, http};

/// The largest Whisper is a little over 6 GB.
const MAX_FILE_BYTES: u64 = 8 << 30;
/// For the answer, and then for each part of its body.
const STALL_TIMEOUT: Duration = Duration::from_secs(60);

pub fn download(id: &str, folder: &Path, progress: &mut dyn FnMut(f64)) -> Result<(), SpeechError> {
    let hub = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
    let url = |name| format!("{}/{id}/resolve/main/{name}", hub.trim_end_matches('/'));
    fs::create_dir_all(folder).map_err(SpeechError::at(folder))?;
    let client =
        client().map_err(|reason| SpeechError::Download { url: without_login(&hub), reason })?;
    for name in [CONFIG, VOCABULARY] {
        fetch(&client, &url(name), &folder.join(name), &mut |_| {})?;
    }
    fetch(&client, &url(WEIGHTS), &folder.join(WEIGHTS), progress)
}

fn client() -> Result<Client, String> {
    http::install_cryptography();
    Client::builder()
        .user_agent(http::USER_AGENT)
        .timeout(STALL_TIMEOUT)
        .build()
        .map_err(http::cause)
}

/// Tries again for as long as each try gets further than the last.
fn fetch(
    client: &Client,
    url: &str,
    path: &Path,
    progress: &mut dyn FnMut(f64),
) -> Result<(), SpeechError> {
    if path.exists() {
        return Ok(());
    }
    let partial = path.with_extension("partial");
    loop {
        let before = length(&partial);
        match fetch_rest(client, url, &partial, progress) {
            Ok(()) => return fs::rename(&partial, path).map_err(SpeechError::at(path)),
            Err(SpeechError::Download { .. }) if length(&partial) > before => {}
            Err(error) => return Err(error),
        }
    }
}

fn fetch_rest(
    client: &Client,
    url: &str,
    partial: &Path,
    progress: &mut dyn FnMut(f64),
) -> Result<(), SpeechError> {
    let failed = |reason: String| SpeechError::Download { url: without_login(url), reason };
    // Asking again for the last byte keeps the range valid even if the file is already whole.
    let resume_at = length(partial).saturating_sub(1);
    let version = partial.with_extension("etag");
    let known_etag = fs::read(&version).unwrap_or_default();
    let mut request = client.get(url);
    if resume_at > 0 && !known_etag.is_empty() {
        request = request
            .header(header::RANGE, format!("bytes={resume_at}-"))
            .header(header::IF_RANGE, &known_etag[..]);
    }
    let mut response = request.send().map_err(|error| failed(http::cause(error)))?;
    let mut have = match response.status() {
        StatusCode::OK => 0,
        StatusCode::PARTIAL_CONTENT => resume_at,
        status if status.is_client_error() && status != StatusCode::TOO_MANY_REQUESTS => {
            return Err(failed(format!("{status}; is it a public model, with safetensors?")));
        }
        status => return Err(failed(status.to_string())),
    };
    // A portal's login page must not replace what has been fetched so far.
    let media_type = response.headers().get(header::CONTENT_TYPE);
    if media_type.is_some_and(|value| value.as_bytes().starts_with(b"text/html")) {
        return Err(failed("the answer is a web page; does this network want a login?".into()));
    }
    let total = response.content_length().map(|rest| have.saturating_add(rest));

    let mut file = (File::options().create(true).append(true).open(partial))
        .and_then(|file| file.set_len(have).map(|()| file))
        .map_err(SpeechError::at(partial))?;
    let etag = response.headers().get(header::ETAG).map_or(&[][..], |etag| etag.as_bytes());
    fs::write(&version, etag).map_err(SpeechError::at(&version))?;

    let mut buffer = vec![0; 1 << 16];
    while total.unwrap_or(have) <= MAX_FILE_BYTES {
        let count = response.read(&mut buffer).map_err(|error| failed(error.to_string()))?;
        if count == 0 {
            return file.sync_all().map_err(SpeechError::at(partial));
        }
        file.write_all(&buffer[..count]).map_err(SpeechError::at(partial))?;
        have += count as u64;
        progress(total.map_or(0.0, |total| have as f64 / total as f64));
    }
    fs::remove_file(partial).map_err(SpeechError::at(partial))?;
    Err(failed(format!("it is larger than {} GiB", MAX_FILE_BYTES >> 30)))
}

fn length(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

/// A mirror's address may hold a password, and errors are logged.
fn without_login(url: &str) -> String {
    url.rsplit_once('@').map_or(url, |(_login, rest)| rest).to_owned()
}

#[cfg(test)]
mod tests {
    use std::{
        io::{BufRead, BufReader},
        net::TcpListener,
        thread,
    };

    use super::*;

    const CUT_SHORT: &str = "200 OK\r\nETag: \"a\"\r\nContent-Length: 10\r\n\r\n01234";
    const THE_REST: &str = "206 Partial Content\r\nETag: \"a\"\r\nContent-Length: 6\r\n\r\n456789";

    /// Fetches from a hub that gives these answers in turn. Also returns the last request.
    fn fetch_from(answers: &'static [&str], path: &Path) -> (Result<(), SpeechError>, String) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/weights", listener.local_addr().unwrap());
        let hub = thread::spawn(move || {
            let mut request = String::new();
            for answer in answers {
                let (mut stream, _) = listener.accept().unwrap();
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                request = lines.take_while(|line| !line.is_empty()).collect();
                stream.write_all(format!("HTTP/1.1 {answer}").as_bytes()).unwrap();
            }
            request
        });
        (fetch(&client().unwrap(), &url, path, &mut |_| {}), hub.join().unwrap())
    }

    #[test]
    fn a_broken_download_goes_on_from_where_it_stopped_even_past_a_login_page() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("weights");
        const PORTAL: &str = "200 OK\r\nContent-Type: text/html\r\nContent-Length: 6\r\n\r\nLog in";

        let (failed, _) = fetch_from(&[CUT_SHORT, PORTAL], &path);
        assert!(failed.unwrap_err().to_string().contains("web page") && !path.exists());

        let (fetched, request) = fetch_from(&[THE_REST], &path);
        fetched.unwrap();
        assert!(request.contains("range: bytes=4-") && request.contains("if-range: \"a\""));
        assert_eq!(fs::read(path).unwrap(), b"0123456789");
    }

    #[test]
    fn a_file_that_changed_meanwhile_is_fetched_from_its_start() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("weights");
        const CHANGED: &str = "200 OK\r\nETag: \"b\"\r\nContent-Length: 3\r\n\r\nnew";
        fetch_from(&[CUT_SHORT, CHANGED], &path).0.unwrap();
        assert_eq!(fs::read(path).unwrap(), b"new");
    }

    #[test]
    fn a_missing_model_is_named_and_not_tried_again() {
        let folder = tempfile::tempdir().unwrap();
        let (failed, _) = fetch_from(&["404 Not Found\r\n\r\n"], &folder.path().join("weights"));
        assert!(failed.unwrap_err().to_string().contains("/weights: 404 Not Found"));
    }
}
