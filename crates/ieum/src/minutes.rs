//! `ieum minutes`: the built-in minutes of a transcript file, with no server.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use ieum_core::{MinutesSource, Row, RowKind, Timeline};
use ieum_documents::{Document, MAX_TRANSCRIPT_BYTES, export, heading_language, read_transcript};
use ieum_minutes::excerpts;
use serde_json::json;

#[derive(clap::Args)]
pub struct Args {
    /// A timeline's JSON, a WebVTT or an SRT file
    file: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Md)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Md,
    Json,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let timeline =
        read(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    match io::stdout().write_all(&render(&timeline, args.format)) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the minutes"),
    }
}

fn read(path: &Path) -> anyhow::Result<Timeline> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse a file of any size.
    File::open(path)?.take(MAX_TRANSCRIPT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(read_transcript(&bytes)?)
}

fn render(timeline: &Timeline, format: Format) -> Vec<u8> {
    let (minutes, source) =
        (excerpts(&timeline.rows, &timeline.speakers, &[]), MinutesSource::Excerpts);
    match format {
        Format::Md => {
            let transcript = Document::transcript(timeline, heading_language(&timeline.rows));
            let minutes = Some((&minutes, source));
            let document = Document { minutes, with_transcript: false, ..transcript };
            export(ieum_documents::Format::Md, &document)
        }
        Format::Json => {
            let unrecorded: Vec<&Row> =
                timeline.rows.iter().filter(|row| row.is_missing()).collect();
            let mut answer = json!(minutes);
            answer["source"] = json!(source);
            answer["unrecorded"] = json!(unrecorded);
            let untranscribed = timeline
                .rows
                .iter()
                .filter(|row| matches!(row.kind, RowKind::Untranscribed { .. }));
            answer["untranscribed"] = json!(Vec::from_iter(untranscribed));
            format!("{answer:#}\n").into()
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn both_formats_cite_their_rows_and_list_what_was_not_recorded() {
        let file = "1\n00:00:01,000 --> 00:00:03,000\n금요일에 배포하기로 했습니다.\n\n\
                    2\n00:00:03,000 --> 00:00:08,000\n[녹음되지 않음: 마이크 연결 끊김 (5초)]\n";
        let timeline = read_transcript(file.as_bytes()).unwrap();

        let json: Value = serde_json::from_slice(&render(&timeline, Format::Json)).unwrap();
        let decision = json!({"text": "금요일에 배포하기로 했습니다.", "rows": ["cue-1"]});
        assert_eq!(json["decisions"], json!([decision]));
        assert_eq!(json["unrecorded"], json!([timeline.rows[1]]));

        let md = String::from_utf8(render(&timeline, Format::Md)).unwrap();
        assert!(
            md.contains("## 결정 사항\n\n- 금요일에 배포하기로 했습니다. (00:00:01)\n"),
            "{md}"
        );
        assert!(md.contains("- 00:00:03 녹음되지 않음: 마이크 연결 끊김 (5초)\n"), "{md}");
    }
}
