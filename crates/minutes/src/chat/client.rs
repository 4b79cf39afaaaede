//! The chat API over HTTP.

use std::{sync::LazyLock, time::Duration};

use ieum_http::{AddressError, BearerToken, ClientBuilder, read_body, root_cause, url_below};
use regex::Regex;
use reqwest::{RequestBuilder, Url, header::CONTENT_TYPE};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{ChatConfig, ChatError, MIN_CONTEXT_TOKENS, ollama, prompt::Prompt, reply::Reply};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A model on a processor needs minutes for one part.
const TIME_LIMIT: Duration = Duration::from_secs(600);
/// A hosted service's list of models is the largest answer.
const MAX_ANSWER_BYTES: usize = 4 << 20;
/// Above 0, so that a second try can differ from the first.
const TEMPERATURE: f64 = 0.2;

/// Each service has its own words for a request that is too long.
static OVERFLOW: LazyLock<Regex> = LazyLock::new(|| {
    let words = "context[ _](size|length|window)|(prompt|input) is too long|too many tokens|\
                 maximum number of tokens|maximum model length|max_(completion_)?tokens.? is too large";
    Regex::new(&format!("(?i){words}")).expect("the pattern is fixed, and the tests compile it")
});

pub struct Client {
    http: reqwest::Client,
    base: Url,
    model: Option<String>,
    pub time_limit: Duration,
}

/// What this service has refused of the usual request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dialect {
    no_max_tokens: bool,
    no_temperature: bool,
    no_schema: bool,
}

pub enum Outcome {
    Reply(Reply),
    /// Ask again with less.
    Overflow,
    /// Ask again with less, since the service's context is this many tokens.
    Outgrew(usize),
    /// Ask again in this dialect.
    OtherDialect(Dialect),
}

impl Client {
    pub fn new(config: ChatConfig) -> Result<Self, ChatError> {
        let base = ieum_http::base_url(&config.url).map_err(|error| {
            ChatError::BadSetting(match error {
                AddressError::NotHttp => "address is not an http:// or https:// URL",
                AddressError::HasLogin => "address holds a login; give the key by itself",
            })
        })?;
        let token = config.key.map(|key| {
            BearerToken::new(&key).ok_or(ChatError::BadSetting(
                "key has to be 1 to 4096 ASCII characters, without spaces or line breaks",
            ))
        });
        let builder = ClientBuilder::new(TIME_LIMIT).connect_within(CONNECT_TIMEOUT);
        let http = builder.token(token.transpose()?).build().map_err(no_answer)?;
        Ok(Self { http, base, model: config.model, time_limit: TIME_LIMIT })
    }

    pub async fn ask(&self, prompt: &Prompt, dialect: Dialect) -> Result<Outcome, ChatError> {
        let model = self.model().await?;
        let body = request_body(&model, prompt, dialect);
        let request = self.http.post(self.url("chat/completions")).body(body.to_string());
        let (status, answer) = self.send(request.header(CONTENT_TYPE, "application/json")).await?;
        match status {
            200 => {
                let answer = serde_json::from_str(&answer).or(Err(ChatError::Malformed))?;
                if ollama::wrote(&answer) {
                    let context_tokens = self.ollama_context(&model).await;
                    // It counts a prompt after cutting it, so the guess is needed as well.
                    let [read, written] = counts(&answer);
                    if read.max(prompt.guessed_tokens()).saturating_add(written) > context_tokens {
                        return Ok(Outcome::Outgrew(context_tokens));
                    }
                }
                outcome(&answer, prompt)
            }
            413 => Ok(Outcome::Overflow),
            400 | 422 | 500 if OVERFLOW.is_match(&answer) => Ok(Outcome::Overflow),
            400 | 422 if dialect.after(&answer) != dialect => {
                Ok(Outcome::OtherDialect(dialect.after(&answer)))
            }
            _ => Err(failure(status)),
        }
    }

    async fn model(&self) -> Result<String, ChatError> {
        if let Some(model) = &self.model {
            return Ok(model.clone());
        }
        let (status, answer) = self.send(self.http.get(self.url("models"))).await?;
        if status != 200 {
            return Err(failure(status));
        }
        let listed: Value = serde_json::from_str(&answer).unwrap_or_default();
        listed["data"][0]["id"].as_str().map(str::to_owned).ok_or(ChatError::NoModel)
    }

    /// Only its own API says, beside the compatible one, and only while the model is loaded.
    async fn ollama_context(&self, model: &str) -> usize {
        let asked = self.send(self.http.get(self.url("../api/ps"))).await;
        let running = asked.ok().and_then(|(_, answer)| serde_json::from_str(&answer).ok());
        let named = running.and_then(|running| ollama::context_tokens(&running, model));
        named.unwrap_or(ollama::DEFAULT_CONTEXT_TOKENS)
    }

    fn url(&self, path: &str) -> Url {
        url_below(&self.base, path)
    }

    async fn send(&self, request: RequestBuilder) -> Result<(u16, String), ChatError> {
        let mut response = request.timeout(self.time_limit).send().await.map_err(no_answer)?;
        let body = read_body(&mut response, MAX_ANSWER_BYTES).await.map_err(no_answer)?;
        let body = body.ok_or(ChatError::Malformed)?;
        Ok((response.status().as_u16(), String::from_utf8_lossy(&body).into_owned()))
    }
}

impl Dialect {
    /// Gives up whatever the refusal names.
    fn after(self, refusal: &str) -> Self {
        let names_schema = refusal.contains("response_format") || refusal.contains("json_schema");
        Self {
            no_max_tokens: self.no_max_tokens || refusal.contains("max_completion_tokens"),
            no_temperature: self.no_temperature || refusal.contains("temperature"),
            no_schema: self.no_schema || names_schema,
        }
    }
}

fn request_body(model: &str, prompt: &Prompt, dialect: Dialect) -> Value {
    let schema = json!({"name": "minutes", "strict": true, "schema": prompt.limits.schema()});
    let mut body = json!({
        "model": model,
        "messages": [
            {"role": "system", "content": prompt.instructions},
            {"role": "user", "content": prompt.data},
        ],
        "response_format": if dialect.no_schema {
            json!({"type": "json_object"})
        } else {
            json!({"type": "json_schema", "json_schema": schema})
        },
    });
    let limit = if dialect.no_max_tokens { "max_completion_tokens" } else { "max_tokens" };
    body[limit] = prompt.reply_tokens.into();
    if !dialect.no_temperature {
        body["temperature"] = TEMPERATURE.into();
    }
    body
}

/// The tokens that the service says it read and wrote.
fn counts(answer: &Value) -> [usize; 2] {
    ["prompt_tokens", "completion_tokens"]
        .map(|name| answer["usage"][name].as_u64().unwrap_or_default() as usize)
}

fn outcome(answer: &Value, prompt: &Prompt) -> Result<Outcome, ChatError> {
    let choice = &answer["choices"][0];
    let [read, written] = counts(answer);
    // Some services count nothing, and report a figure all the same.
    let is_counted = read + written >= MIN_CONTEXT_TOKENS;
    // A prompt that was cut without an error shows only in its count.
    if is_counted && (read < prompt.fewest_tokens() || ollama::is_size_of_cut(read)) {
        return Ok(Outcome::Overflow);
    }
    if choice["message"]["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty()) {
        return Err(ChatError::Refused);
    }
    match choice["finish_reason"].as_str() {
        None | Some("stop" | "eos" | "eos_token" | "end_turn") => {}
        // It stopped before the reply's own limit, so the context was full.
        Some("length") if is_counted && written < prompt.reply_tokens => {
            return Ok(Outcome::Overflow);
        }
        Some("content_filter") => return Err(ChatError::Refused),
        Some(_) => return Err(ChatError::CutShort),
    }
    let content = choice["message"]["content"].as_str();
    content.and_then(Reply::parse).map(Outcome::Reply).ok_or(ChatError::Malformed)
}

fn failure(status: u16) -> ChatError {
    match status {
        408 | 429 | 500.. => ChatError::Unavailable(status),
        _ => ChatError::Rejected(status),
    }
}

fn no_answer(error: reqwest::Error) -> ChatError {
    ChatError::NoAnswer(root_cause(error))
}
