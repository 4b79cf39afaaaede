//! SubRip and WebVTT.

use ieum_core::Millis;

use super::{
    cues::Cue,
    document::Document,
    escape,
    transcript::{Entry, clock, entries},
};

pub fn srt(document: &Document) -> String {
    let block = |((cue, _), number): ((Cue, _), usize)| {
        format!("{number}\n{}\n{}\n\n", timing(&cue, ','), escape::srt(&cue.text))
    };
    cues(document, true).into_iter().zip(1..).map(block).collect()
}

pub fn vtt(document: &Document) -> String {
    let block = |(cue, speaker): (Cue, Option<String>)| {
        let voice = speaker.map(|name| format!("<v {}>", escape::vtt(&name))).unwrap_or_default();
        format!("{}\n{voice}{}\n\n", timing(&cue, '.'), escape::vtt(&cue.text))
    };
    let note = document.recorded_by().map(|line| format!("NOTE {}\n\n", escape::vtt(&line)));
    let head = format!("WEBVTT\n\n{}", note.unwrap_or_default());
    cues(document, false).into_iter().fold(head, |file, cue| file + &block(cue))
}

/// With their speakers' names, and in order of start, also where rows overlap.
fn cues(document: &Document, shows_names: bool) -> Vec<(Cue, Option<String>)> {
    let mut cues = Vec::new();
    for Entry { start_ms, end_ms, text, is_gap, speaker } in entries(document) {
        let of_row = if is_gap {
            vec![Cue::whole(start_ms, end_ms, &format!("[{text}]"))]
        } else {
            Cue::cut(start_ms, end_ms, speaker.as_deref().filter(|_| shows_names), &text)
        };
        cues.extend(of_row.into_iter().map(|cue| (cue, speaker.clone())));
    }
    cues.sort_by_key(|(cue, _)| cue.start_ms);
    cues
}

fn timing(cue: &Cue, decimal_mark: char) -> String {
    let time = |at_ms: Millis| format!("{}{decimal_mark}{:03}", clock(at_ms), at_ms.0 % 1000);
    format!("{} --> {}", time(cue.start_ms), time(cue.end_ms))
}
