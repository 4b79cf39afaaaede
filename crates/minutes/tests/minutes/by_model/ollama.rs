//! A stand-in for Ollama, which answers 200 whatever it had to cut.

use ieum_llm::ChatConfig;
use ieum_minutes::MinutesWriter;
use serde_json::{Value, json};

use super::{MockChat, completion, config, is_look, item, material, messages, stands, write};
use crate::{talk, texts};

#[derive(Clone, Copy, Debug)]
struct Ollama {
    context: usize,
    /// What is left of a prompt that is too long. Releases differ.
    cut_to: usize,
    /// Of each reply, its thinking included.
    written: usize,
    names_context: bool,
    is_behind_gateway: bool,
}

const PLAIN: Ollama = Ollama {
    context: 4096,
    cut_to: 2050,
    written: 300,
    names_context: true,
    is_behind_gateway: false,
};

impl Ollama {
    /// Lists the decisions that are still in sight when the reply ends.
    async fn start(self) -> MockChat {
        let chat = move |request: &Value| {
            if is_look(request) {
                return stands(request);
            }
            let [instructions, data] = messages(request);
            let sent = (instructions.len() + data.len()) * 2 / 5;
            let read = if sent > self.context { self.cut_to } else { sent };
            let written = self.written.min(request["max_tokens"].as_u64().unwrap() as usize);
            let in_sight = if read + written > self.context { read / 2 } else { read };
            let start = data.len().saturating_sub(in_sight * 5 / 2);
            let lines = data[start..].lines().skip(usize::from(start > 0));
            let decisions = lines.filter(|line| line.contains("decided")).map(|line| {
                let (number, text) = line.split_once(' ').unwrap();
                item(text.trim_matches('"'), &[number.parse().unwrap()])
            });
            let reply = json!({"summary": [], "decisions": Vec::from_iter(decisions)});
            let (status, mut body) = completion(reply, "stop");
            body["usage"] = json!({"prompt_tokens": read, "completion_tokens": written});
            if !self.is_behind_gateway {
                body["system_fingerprint"] = json!("fp_ollama");
            }
            (status, body)
        };
        let running = json!({"models": [
            {"name": "second:latest", "context_length": 131_072},
            {"name": "first:latest", "context_length": self.context},
        ]});
        MockChat::start_with(chat, self.names_context.then_some(running)).await
    }
}

fn writer(mock: &MockChat) -> MinutesWriter {
    MinutesWriter::new(ChatConfig { model: Some("first".into()), ..config(&mock.url) }).unwrap()
}

/// Its long words make many tokens, so that a cut does not show against a count of words.
fn meeting() -> Vec<String> {
    let said = |n: usize| {
        match n % 25 {
        0 => format!("We decided to buy lot {}.", n + 1),
        _ => "Internationalisation responsibilities notwithstanding, telecommunications infrastructure underperformed.".to_owned(),
    }
    };
    (0..300).map(said).collect()
}

#[tokio::test]
async fn nothing_is_lost_to_a_context_that_is_smaller_than_set() {
    let said = meeting();
    let decided: Vec<&String> = said.iter().step_by(25).collect();
    for ollama in [
        PLAIN,
        Ollama { cut_to: 4096, ..PLAIN },
        Ollama { cut_to: 4095, names_context: false, ..PLAIN },
        Ollama { context: 3000, cut_to: 1502, ..PLAIN },
        // The prompt fits, and the reply pushes its start out.
        Ollama { context: 5000, cut_to: 2502, written: 1500, ..PLAIN },
        Ollama { is_behind_gateway: true, names_context: false, ..PLAIN },
        Ollama { cut_to: 4096, is_behind_gateway: true, names_context: false, ..PLAIN },
    ] {
        let minutes = write(&writer(&ollama.start().await), &material(&talk(&said))).await.unwrap();
        assert_eq!(texts(&minutes.decisions), decided, "{ollama:?}");
    }
}

#[tokio::test]
async fn a_context_that_is_large_enough_is_used_in_full() {
    let mock = Ollama { context: 32_768, ..PLAIN }.start().await;
    write(&writer(&mock), &material(&talk(&meeting()))).await.unwrap();
    let requests = mock.requests();
    assert!(messages(&requests[1])[1].len() > 9000, "the second part is as long as the first");
}
