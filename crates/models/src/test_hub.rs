//! A hub on loopback that gives canned answers.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::mpsc,
    thread,
};

use crate::{Hub, HubFile};

/// It holds `0123456789`.
pub const DIGITS: HubFile = HubFile {
    repository: "owner/name-3.0",
    revision: "abc",
    path: "onnx/model.onnx",
    sha256: "84d89877f0d4041efb6bf91a16f0248f2fd573e6af05c19f96bedb9f882f7882",
    bytes: 10,
};
pub const WHOLE: &str = "200 OK\r\nContent-Length: 10\r\n\r\n0123456789";

/// Gives these answers in turn, and passes on the head of each request.
pub fn serve(answers: &'static [&str]) -> (Hub, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let hub = Hub::at(&format!("http://{}", listener.local_addr().unwrap()));
    let (received, requests) = mpsc::channel();
    thread::spawn(move || {
        for answer in answers {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            received.send(lines.take_while(|line| !line.is_empty()).collect()).ok();
            stream.write_all(format!("HTTP/1.1 {answer}").as_bytes()).unwrap();
        }
    });
    (hub, requests)
}
