//! Builds a client.

use std::time::Duration;

use reqwest::{
    Client, blocking,
    header::{AUTHORIZATION, HeaderMap},
    redirect,
};

use crate::token::BearerToken;

const USER_AGENT: &str = concat!("ieum/", env!("CARGO_PKG_VERSION"));

/// The choices that differ from one caller to the next.
#[must_use]
pub struct ClientBuilder {
    time_limit: Duration,
    builder: reqwest::ClientBuilder,
}

impl ClientBuilder {
    /// A client that gives each request `time_limit`, and follows no redirect: what it sends goes to
    /// the address that was given, and to no other.
    pub fn new(time_limit: Duration) -> Self {
        install_cryptography();
        let builder = Client::builder().user_agent(USER_AGENT).redirect(redirect::Policy::none());
        Self { time_limit, builder }
    }

    /// Gives up sooner on a service that does not accept the connection.
    pub fn connect_within(self, time_limit: Duration) -> Self {
        Self { builder: self.builder.connect_timeout(time_limit), ..self }
    }

    /// Follows up to ten redirects.
    pub fn follow_redirects(self) -> Self {
        Self { builder: self.builder.redirect(redirect::Policy::default()), ..self }
    }

    /// Follows up to ten redirects that stay on the origin. One that leaves it is the answer.
    pub fn follow_redirects_on_origin(self) -> Self {
        let policy = redirect::Policy::custom(|attempt| {
            if attempt.previous().iter().all(|url| url.origin() == attempt.url().origin()) {
                redirect::Policy::default().redirect(attempt)
            } else {
                attempt.stop()
            }
        });
        Self { builder: self.builder.redirect(policy), ..self }
    }

    /// Uses no proxy, whatever the environment names.
    pub fn direct(self) -> Self {
        Self { builder: self.builder.no_proxy(), ..self }
    }

    /// Sends the token, if there is one, with every request.
    pub fn token(self, token: Option<BearerToken>) -> Self {
        let headers = HeaderMap::from_iter(token.map(|token| (AUTHORIZATION, token.0)));
        Self { builder: self.builder.default_headers(headers), ..self }
    }

    /// The time limit runs from connecting until the answer's body has been read.
    pub fn build(self) -> reqwest::Result<Client> {
        self.builder.timeout(self.time_limit).build()
    }

    /// A client for downloads on a thread of their own. The time limit holds for the answer's head,
    /// and then anew for each read of its body.
    pub fn build_blocking(self) -> reqwest::Result<blocking::Client> {
        blocking::ClientBuilder::from(self.builder).timeout(self.time_limit).build()
    }
}

/// Makes ring the process's TLS provider. A [`ClientBuilder`] does so itself; a TLS server calls this.
pub fn install_cryptography() {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
    let _already_installed = rustls::crypto::ring::default_provider().install_default();
}

#[cfg(test)]
mod tests {
    use std::{
        io::{BufRead, BufReader, Write},
        net::TcpListener,
        sync::mpsc,
        thread,
    };

    use super::*;
    use crate::{read_body, root_cause};

    const AMPLE: Duration = Duration::from_secs(60);
    const MOVED: &str = "307 Temporary Redirect\r\nLocation: /there\r\nConnection: close\r\n\r\n";
    const DIGITS: &str = "200 OK\r\nContent-Length: 10\r\nConnection: close\r\n\r\n0123456789";

    /// Gives these answers in turn, and passes on the head of each request.
    fn serve(answers: &'static [&str]) -> (String, mpsc::Receiver<String>) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (received, requests) = mpsc::channel();
        thread::spawn(move || {
            for answer in answers {
                let (mut stream, _) = listener.accept().unwrap();
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                received.send(lines.take_while(|line| !line.is_empty()).collect()).ok();
                stream.write_all(format!("HTTP/1.1 {answer}").as_bytes()).unwrap();
            }
        });
        (url, requests)
    }

    #[tokio::test]
    async fn a_redirect_is_followed_only_when_that_is_asked_for() {
        let usual = ClientBuilder::new(AMPLE);
        for (builder, status) in [(usual, 307), (ClientBuilder::new(AMPLE).follow_redirects(), 200)]
        {
            let (url, _) = serve(&[MOVED, DIGITS]);
            assert_eq!(builder.build().unwrap().get(url).send().await.unwrap().status(), status);
        }
    }

    #[tokio::test]
    async fn the_token_is_sent_and_a_body_is_read_up_to_its_limit() {
        let (url, requests) = serve(&[DIGITS, DIGITS]);
        let client = ClientBuilder::new(AMPLE).token(BearerToken::new("hush")).build().unwrap();
        for (max_bytes, body) in [(10, Some(b"0123456789".to_vec())), (9, None)] {
            let mut response = client.get(&url).send().await.unwrap();
            assert_eq!(read_body(&mut response, max_bytes).await.unwrap(), body);
            assert!(requests.recv().unwrap().contains("authorization: Bearer hush"));
        }
    }

    #[test]
    fn a_service_that_hangs_is_given_up_without_naming_its_address() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/hush", listener.local_addr().unwrap());
        let client = ClientBuilder::new(Duration::from_millis(50)).build_blocking().unwrap();
        let error = client.get(url).send().unwrap_err();
        assert!(error.is_timeout() && !root_cause(error).contains("hush"));
    }
}
