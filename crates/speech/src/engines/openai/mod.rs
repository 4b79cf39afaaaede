//! An engine behind the OpenAI transcription API, which many hosted and GPU services offer.
//!
//! That API has no attempts: the text is the answer to the upload. So they are kept here, and an
//! attempt whose answer is lost becomes unknown.

mod transcription;

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant, SystemTime},
};

use async_trait::async_trait;
use ieum_core::{AttemptId, BYTES_PER_SAMPLE};
use ieum_http::url_below;
use ieum_media::pcm;
use reqwest::{
    Client, StatusCode, Url, header,
    multipart::{Form, Part},
};
use serde_json::Value;
use tokio::task::spawn_blocking;

use self::transcription::{Resemblance, Sound, Transcription};
use super::{
    attempts::Attempts,
    http::{self, Answer},
    vocabulary,
    whisper::{decoder::SURE_VOICE, languages::is_usual},
};
use crate::{
    Engine, MAX_STEP, Recognition, Request, SpeechError, Status, time::ms, voice::has_pitch,
};

/// The API's documented limit, which no window comes near.
const MAX_UPLOAD_BYTES: usize = 25_000_000;
const _: () = assert!(2 * MAX_STEP.0 as usize * BYTES_PER_SAMPLE < MAX_UPLOAD_BYTES);
/// Groq refuses more, and it is about all that Whisper reads of a prompt.
const MAX_PROMPT_BYTES: usize = 896;
/// Shorter audio is padded. OpenAI refuses less than 0.1 s, and whisper.cpp may skip less than 1 s.
const MIN_LENGTH: usize = ms(1100);
/// A server on a CPU takes windows one after another, and giving up throws its work away.
const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);
const MAX_RETRY_AFTER: Duration = Duration::from_secs(60 * 60);

/// The engine that sends each window to such a service.
pub struct OpenAiEngine {
    client: Client,
    url: Url,
    model: String,
    attempts: Attempts,
    /// Whether the model has refused `verbose_json`, the format that has times.
    text_only: AtomicBool,
    /// The service has asked to be left alone until then.
    resume_at: Mutex<Instant>,
}

impl OpenAiEngine {
    /// `url` is the API's base, such as `https://api.openai.com/v1`. A bare host gets the `/v1`.
    pub fn new(url: &str, key: Option<&str>, model: &str) -> Result<Self, SpeechError> {
        let base = http::base_url(url)?;
        let url = match base.path() {
            "/" => url_below(&base, "v1/audio/transcriptions"),
            path if path.ends_with("/audio/transcriptions") => base,
            _ => url_below(&base, "audio/transcriptions"),
        };
        Ok(Self {
            client: http::client(key, TIME_LIMIT)?,
            url,
            model: model.into(),
            attempts: Attempts::default(),
            text_only: false.into(),
            resume_at: Instant::now().into(),
        })
    }

    async fn transcribe(&self, request: Request) -> Result<Recognition, SpeechError> {
        let listening = spawn_blocking(move || (listen(&request), request));
        let (sound, request) =
            listening.await.map_err(|_| SpeechError::Failed("voice detection stopped".into()))?;
        if sound.voice.amount(0..sound.length) == 0 {
            return Ok(Recognition::default());
        }

        let expected = request.language;
        let (request, answer) = self.ask_in_its_language(request, &sound).await?;
        let mut heard = answer.into_recognition(&sound);
        if vocabulary::is_mostly_terms(&request.vocabulary, &heard.text()) {
            let plain = self.ask(&Request { vocabulary: Vec::new(), ..request.clone() }).await?;
            let plain = plain.into_recognition(&sound);
            if !vocabulary::is_correction(&request.vocabulary, &plain.text(), &heard.text()) {
                heard = plain;
            }
        }
        let detected = heard.detected.filter(|_| expected.is_none());
        Ok(Recognition { detected, ..heard }.written_by(self.model.clone()))
    }

    /// A service that is told a language translates into it. So it is told none, unless what it then
    /// detects is doubtful. Also returns the request that was answered.
    async fn ask_in_its_language(
        &self,
        request: Request,
        sound: &Sound,
    ) -> Result<(Request, Transcription), SpeechError> {
        let untold = Request { language: None, ..request.clone() };
        let free = self.ask(&untold).await?;
        let other = free.language().filter(|&found| request.language.is_some_and(|it| it != found));
        let is_long = sound.voice.amount(0..sound.length) >= SURE_VOICE;
        let Some(other) = other.filter(|&other| !(is_long && is_usual(other))) else {
            return Ok((untold, free));
        };
        let told = self.ask(&request).await?;
        let keeps_other = (is_long || is_usual(other)) && free.confidence() >= told.confidence();
        Ok(if keeps_other { (untold, free) } else { (request, told) })
    }

    async fn ask(&self, request: &Request) -> Result<Transcription, SpeechError> {
        let probe = || Request { audio: http::probe_audio(), ..request.clone() };
        let mut answer = self.post_in_a_format(request).await?;
        // Services have limits of their own for a prompt, and some models take none.
        if answer.is_refusal() && !request.vocabulary.is_empty() {
            let unprompted = Request { vocabulary: Vec::new(), ..request.clone() };
            answer = self.post_in_a_format(&unprompted).await?;
        }
        if answer.may_be_about_the_window()
            && self.post_in_a_format(&probe()).await?.status.is_success()
        {
            return Err(answer.window_error());
        }

        let body: Value = answer.json().unwrap_or_default();
        if answer.status != StatusCode::OK {
            return Err(answer.error(body["error"]["code"].as_str()));
        }
        let reported = || SpeechError::Failed("the service reported an error; see its log".into());
        // As whisper.cpp's server refuses audio.
        if !body["error"].is_null() {
            return Err(reported());
        }
        let transcription: Transcription = answer.json().ok_or_else(|| answer.error(None))?;
        // People speak of errors too, but nobody says the same in a second of silence.
        let is_error = match transcription.resembles_an_error() {
            Resemblance::None => false,
            Resemblance::InWords => {
                let of_silence = self.post_in_a_format(&probe()).await?.json::<Transcription>();
                of_silence.is_some_and(|it| it.resembles_an_error() != Resemblance::None)
            }
            Resemblance::InForm => true,
        };
        if is_error { Err(reported()) } else { Ok(transcription) }
    }

    async fn post_in_a_format(&self, request: &Request) -> Result<Answer, SpeechError> {
        let verbose = !self.text_only.load(Ordering::Relaxed);
        let mut answer = self.post(request, if verbose { "verbose_json" } else { "json" }).await?;
        if verbose && refuses_format(&answer) {
            answer = self.post(request, "json").await?;
            self.text_only.fetch_or(answer.status.is_success(), Ordering::Relaxed);
        }
        Ok(answer)
    }

    async fn post(&self, request: &Request, format: &'static str) -> Result<Answer, SpeechError> {
        let resume_at = || self.resume_at.lock().expect("no holder panics");
        if let Some(left) = resume_at().checked_duration_since(Instant::now()) {
            let seconds = left.as_secs() + 1;
            return Err(SpeechError::Unavailable(format!("it asked for a wait; {seconds} s left")));
        }
        let model = request.model.as_ref().unwrap_or(&self.model);
        let mut form = Form::new().text("model", model.clone()).text("response_format", format);
        if !request.vocabulary.is_empty() {
            form = form.text("prompt", vocabulary::prompt(&request.vocabulary, MAX_PROMPT_BYTES));
        }
        if let Some(language) = request.language {
            form = form.text("language", language.code());
        }
        let form = form.part("file", wav(&request.audio));
        let answer = http::send(self.client.post(self.url.clone()).multipart(form)).await?;
        if let Some(wait) = retry_after(&answer) {
            let mut resume_at = resume_at();
            *resume_at = (Instant::now() + wait.min(MAX_RETRY_AFTER)).max(*resume_at);
        }
        Ok(answer)
    }
}

#[async_trait]
impl Engine for OpenAiEngine {
    /// Returns once the service has answered.
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        request.check()?;
        if let Some(status) = self.attempts.begin(attempt, Instant::now()) {
            status.send_replace(Status::Done(self.transcribe(request).await?));
        }
        Ok(())
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        Ok(self.attempts.status(attempt).await)
    }
}

fn listen(request: &Request) -> Sound {
    let audio = &request.audio;
    let pitched =
        has_pitch(&Vec::from_iter(audio.iter().map(|&sample| f32::from(sample) / 32768.0)));
    Sound { length: audio.len(), voice: request.voice(), pitched }
}

fn wav(audio: &[i16]) -> Part {
    let mut data = pcm::bytes(audio);
    data.resize(audio.len().max(MIN_LENGTH) * BYTES_PER_SAMPLE, 0);
    let file = Part::bytes([pcm::wav_header(data.len() as u32), data].concat());
    file.file_name("window.wav").mime_str("audio/wav").expect("it is a media type")
}

/// Services word this refusal in their own ways, but each names the field or its value.
fn refuses_format(answer: &Answer) -> bool {
    let names_it = |body: String| body.contains("response_format") || body.contains("verbose_json");
    matches!(answer.status.as_u16(), 400 | 422)
        && answer.json().is_some_and(|body: Value| names_it(body.to_string()))
}

/// The header holds seconds or a date.
fn retry_after(answer: &Answer) -> Option<Duration> {
    let text = answer.headers.get(header::RETRY_AFTER)?.to_str().ok()?;
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok(),
    }
}
