//! A stored meeting's rows get their speakers, from made-up utterances.

use std::ops::Range;

use ieum_core::*;
use ieum_speech::label_meeting;
use uuid::Uuid;

const CAPTURE: CaptureId = CaptureId(Uuid::nil());
const TEXT: &str = "Who can send the report today? I will send it right away.";

fn samples(seconds: Range<i64>) -> Range<Samples> {
    Samples::seconds(seconds.start)..Samples::seconds(seconds.end)
}

/// Two people speak for four seconds each, and one row has all that they said.
fn meeting(has_model: bool) -> (Meeting, Vec<StoredUtterance>, Speech) {
    let (id, clock, durations) = (Uuid::nil(), Timestamp(0), Durations::default());
    let mut meeting =
        Meeting::new(MeetingId(id), WorkspaceId(id), UserId(id), Choices::default(), clock);
    meeting.start_hearing();
    let (device, started_ago) = (String::new(), Millis::ZERO);
    let open = Open { id: CAPTURE, device, started_ago, mode: OpenMode::Plain };
    meeting.open(open, clock, &durations).unwrap();
    let (start, length) = (Samples::ZERO, Samples::seconds(8));
    let chunk = Chunk { seq: 0, start, length, sha256: Checksum([0; 32]), gap: None };
    meeting.admit(CAPTURE, &chunk, None, clock, &durations).unwrap();

    let all = samples(0..8);
    let said = [(all.clone(), TEXT.to_owned())];
    let row = meeting.transcribed(Pass::First, CAPTURE, all.clone(), said).unwrap().remove(0);
    meeting.checked(Pass::First, CAPTURE, all.clone(), Findings::default()).unwrap();
    let found = [0, 2, 4, 6].map(|start| {
        let voice = start as usize / 4;
        let voiceprint = Voiceprint(std::array::from_fn(|at| f32::from(at == voice)));
        Utterance {
            range: samples(start..start + 2),
            alone: Samples::seconds(2),
            hint: (Samples::ZERO, voice as u8),
            voiceprint: has_model.then_some(voiceprint),
        }
    });
    let utterances = meeting.heard(CAPTURE, all, found.into(), has_model, clock).unwrap();
    (meeting, utterances, row)
}

/// Each changed row or part, after its speaker's number or 0.
fn labelled(meeting: &Meeting, utterances: Vec<StoredUtterance>, rows: &[Speech]) -> Vec<String> {
    let changed = label_meeting(meeting, utterances, rows, &[]).rows.concat();
    changed.iter().map(|row| format!("{} {}", row.speaker.map_or(0, |id| id.0), row.text)).collect()
}

#[test]
fn a_row_is_split_at_a_turn_even_without_the_voiceprint_model() {
    let (with, utterances, row) = meeting(true);
    let parts = ["1 Who can send the report today?", "2 I will send it right away."];
    assert_eq!(labelled(&with, utterances, &[row]), parts);
    let (without, utterances, row) = meeting(false);
    assert_eq!(labelled(&without, utterances, &[row]), parts.map(|it| format!("0{}", &it[1..])));
}

#[test]
fn a_row_whose_words_or_speaker_a_person_set_is_not_split() {
    let (meeting, utterances, row) = meeting(true);
    let corrected = Speech { corrected: true, range: samples(0..7), ..row.clone() };
    assert_eq!(labelled(&meeting, utterances.clone(), &[corrected]), [format!("1 {TEXT}")]);
    assert_eq!(labelled(&meeting, utterances, &[Speech { assigned: true, ..row }]), [""; 0]);
}

#[test]
fn the_time_of_a_row_that_a_person_gave_away_stays_that_speakers_in_a_new_transcript() {
    for (utterances_are_known, first) in [(true, 2), (false, 0)] {
        let (mut meeting, mut utterances, row) = meeting(true);
        utterances.retain(|_| utterances_are_known);
        let mut old = [Speech::new(0, CAPTURE, samples(4..8), String::new())];
        let kim = meeting.add_speaker(Naming::Name("Kim".into())).unwrap().id;
        meeting.assign(&mut old, Some(kim)).unwrap();
        let parts = [
            format!("{first} Who can send the report today?"),
            "1 I will send it right away.".into(),
        ];
        assert_eq!(labelled(&meeting, utterances, &[old[0].clone(), row]), parts);
    }
}
