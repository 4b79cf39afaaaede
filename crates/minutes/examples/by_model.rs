//! Reads a timeline as JSON from standard input and prints a language model's minutes, for benchmarks.
//!
//! The arguments are the chat API's base and the minutes' language: `http://127.0.0.1:8080/v1 ko`.

use std::{env, error::Error, io};

use ieum_core::{Attendee, Row, Template};
use ieum_llm::ChatConfig;
use ieum_minutes::{Draft, Material, MinutesWriter, Step};
use serde::Deserialize;

#[derive(Deserialize)]
struct Timeline {
    rows: Vec<Row>,
    speakers: Vec<Attendee>,
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let [_, url, language] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: by_model URL LANGUAGE < timeline.json".into());
    };
    let Timeline { rows, speakers } = &serde_json::from_reader(io::stdin().lock())?;
    let (language, template) = (language.parse()?, &Template::General);
    let material = Material { rows, speakers, notes: &[], language, template };
    let config = ChatConfig { url: url.clone(), model: None, key: None, context_tokens: 8192 };
    let (writer, mut draft) = (MinutesWriter::new(config)?, Draft::default());
    loop {
        match writer.step(&material, draft).await? {
            Step::More(more) => draft = more,
            Step::Done(minutes) => {
                println!("{}", serde_json::to_string(&minutes)?);
                return Ok(());
            }
        }
    }
}
