//! Reading the values of settings.

use std::{net::IpAddr, path::PathBuf, time::Duration};

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ieum_core::{Millis, Queue};
use ieum_llm::ModelFile;
use ieum_speech::FinalModel;
use ipnet::IpNet;
use url::Url;

pub fn queue() -> impl TypedValueParser<Value = Queue> {
    let named = |name: String| Queue::ALL.into_iter().find(|queue| queue.name() == name);
    PossibleValuesParser::new(Queue::ALL.map(Queue::name))
        .try_map(move |name| named(name).ok_or("unknown"))
}

/// The value of `final-model`. None is `off`.
#[derive(Clone)]
pub struct FinalChoice(pub Option<FinalModel>);

pub fn final_model(text: &str) -> anyhow::Result<FinalChoice> {
    Ok(FinalChoice((text != "off").then(|| text.parse()).transpose()?))
}

/// The value of `llm-local`. None is `off`.
#[derive(Clone)]
pub struct LocalChoice(pub Option<ModelFile>);

pub fn local_choice(text: &str) -> Result<LocalChoice, &'static str> {
    Ok(LocalChoice((text != "off").then(|| text.parse()).transpose()?))
}

/// The value of `sentence-model`.
#[derive(Clone)]
pub enum SentenceChoice {
    Auto,
    Off,
    Folder(PathBuf),
}

pub fn sentence_choice(text: &str) -> anyhow::Result<SentenceChoice> {
    Ok(match text {
        "auto" => SentenceChoice::Auto,
        "off" => SentenceChoice::Off,
        _ if PathBuf::from(text).is_dir() => SentenceChoice::Folder(text.into()),
        _ => bail!("write auto, off, or a folder that has model.safetensors and tokenizer.json"),
    })
}

pub fn origin(text: &str) -> anyhow::Result<Url> {
    let bare = |url: &Url| matches!(url.scheme(), "http" | "https") && url.path() == "/";
    Url::parse(text).ok().filter(bare).context("write it as https://example.com, with no path")
}

pub fn network(text: &str) -> anyhow::Result<IpNet> {
    let one = || text.parse::<IpAddr>().map(IpNet::from);
    text.parse().or_else(|_| one()).context("write it as 127.0.0.1 or 10.0.0.0/8")
}

pub fn duration(text: &str) -> anyhow::Result<Millis> {
    between(text, "100ms", "3650d")
}

pub fn chunk_length(text: &str) -> anyhow::Result<Millis> {
    between(text, "250ms", "30s")
}

pub fn url_lifetime(text: &str) -> anyhow::Result<Millis> {
    between(text, "1s", "1h")
}

/// A track has to fit in a WAV file, whose length field ends at 37 hours.
pub fn max_recording(text: &str) -> anyhow::Result<Millis> {
    between(text, "1s", "24h")
}

fn between(text: &str, least: &str, most: &str) -> anyhow::Result<Millis> {
    let parse = |text| humantime::parse_duration(text).context("write it as 30s, 10m or 7d");
    let duration: Duration = parse(text)?;
    if !(parse(least)?..=parse(most)?).contains(&duration) {
        bail!("it has to be between {least} and {most}");
    }
    Ok(Millis(duration.as_millis() as i64))
}
