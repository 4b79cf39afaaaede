//! The chat API over HTTP.

use std::time::Duration;

use ieum_http::{AddressError, BearerToken, ClientBuilder, read_body, root_cause, url_below};
use reqwest::{RequestBuilder, Url, header::CONTENT_TYPE};
use serde_json::Value;

use crate::{
    config::{ChatConfig, MIN_CONTEXT_TOKENS},
    dialect::Dialect,
    error::ChatError,
    ollama,
    outcome::{self, Outcome},
    request::ChatRequest,
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A model on a processor needs minutes for one part.
const TIME_LIMIT: Duration = Duration::from_secs(600);
/// A hosted service's list of models is the largest answer.
const MAX_ANSWER_BYTES: usize = 4 << 20;
/// A connection to one model.
pub struct ChatClient {
    http: reqwest::Client,
    base: Url,
    model: Option<String>,
    context_tokens: usize,
    time_limit: Duration,
}

impl ChatClient {
    /// Checks the settings, and sends nothing yet.
    pub fn new(config: ChatConfig) -> Result<Self, ChatError> {
        Self::build(config, ClientBuilder::new(TIME_LIMIT))
    }

    /// For a server on this machine, whose requests no proxy may see.
    pub(crate) fn direct(config: ChatConfig) -> Result<Self, ChatError> {
        Self::build(config, ClientBuilder::new(TIME_LIMIT).direct())
    }

    fn build(config: ChatConfig, builder: ClientBuilder) -> Result<Self, ChatError> {
        let ChatConfig { url, model, key, context_tokens } = config;
        if context_tokens < MIN_CONTEXT_TOKENS {
            return Err(ChatError::BadSetting("context has to be at least 1024 tokens"));
        }
        let base = ieum_http::base_url(&url).map_err(|error| {
            ChatError::BadSetting(match error {
                AddressError::NotHttp => "address is not an http:// or https:// URL",
                AddressError::HasLogin => "address holds a login; give the key by itself",
            })
        })?;
        let token = key.map(|key| {
            BearerToken::new(&key).ok_or(ChatError::BadSetting(
                "key has to be 1 to 4096 ASCII characters, without spaces or line breaks",
            ))
        });
        let builder = builder.connect_within(CONNECT_TIMEOUT);
        let http = builder.token(token.transpose()?).build().map_err(no_answer)?;
        Ok(Self { http, base, model, context_tokens, time_limit: TIME_LIMIT })
    }

    /// Sets how long one request may take, in place of ten minutes.
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The model's context as the settings give it. An [`Outcome`] may show that it is smaller.
    pub fn context_tokens(&self) -> usize {
        self.context_tokens
    }

    /// Makes one chat request, and never repeats it.
    pub async fn ask(
        &self,
        request: &ChatRequest<'_>,
        dialect: Dialect,
    ) -> Result<Outcome, ChatError> {
        let model = self.model().await?;
        let body = request.body(&model, dialect);
        let post = self.http.post(self.url("chat/completions")).body(body);
        let (status, answer) = self.send(post.header(CONTENT_TYPE, "application/json")).await?;
        if status != 200 {
            return outcome::of_refusal(status, &answer, dialect).ok_or(failure(status));
        }
        let answer = serde_json::from_str(&answer).or(Err(ChatError::Malformed))?;
        let outcome = outcome::of_answer(&answer, request, dialect);
        if ollama::wrote(&answer) && !matches!(outcome, Ok(Outcome::OtherDialect(_))) {
            let context_tokens = self.ollama_context(&model).await;
            // It counts a prompt after cutting it, so the guess is needed as well.
            let [read, written] = outcome::counts(&answer);
            if read.max(request.guessed_tokens).saturating_add(written) > context_tokens {
                return Ok(Outcome::Outgrew(context_tokens));
            }
        }
        outcome
    }

    /// Whether llama.cpp's server has loaded its model.
    pub(crate) async fn is_healthy(&self) -> bool {
        matches!(self.send(self.http.get(self.url("../health"))).await, Ok((200, _)))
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
        let ids =
            listed["data"].as_array().into_iter().flatten().filter_map(|it| it["id"].as_str());
        // The order says nothing: Ollama lists first whatever was pulled last.
        match Vec::from_iter(ids.filter(|id| !id.to_lowercase().contains("embed")))[..] {
            [] => Err(ChatError::NoModel),
            [only] => Ok(only.to_owned()),
            _ => Err(ChatError::SeveralModels),
        }
    }

    /// The size of Ollama's context. Only its own API tells that, and only while the model is loaded.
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

fn failure(status: u16) -> ChatError {
    match status {
        408 | 429 | 500.. => ChatError::Unavailable(status),
        _ => ChatError::Rejected(status),
    }
}

fn no_answer(error: reqwest::Error) -> ChatError {
    ChatError::NoAnswer(root_cause(error))
}
