//! The words that an export adds to the transcript.

use ieum_core::{Language, Millis, MinutesSource, PauseCause, Row, RowKind, UnrecordedCause};
use jiff::civil::Date;

pub struct Labels {
    pub transcript: &'static str,
    pub minutes: &'static str,
    pub summary: &'static str,
    pub other_points: &'static str,
    pub decisions: &'static str,
    pub actions: &'static str,
    pub questions: &'static str,
    pub gaps: &'static str,
    pub notes: &'static str,
    pub bookmark: &'static str,
    pub owner: &'static str,
    pub due: &'static str,
    pub superseded: &'static str,
    pub unverified: &'static str,
    pub nothing_said: &'static str,
    pub attendees: &'static str,
    pub recorded_by: &'static str,
    /// Comes before a speaker's number.
    pub speaker: &'static str,
    /// Writes a day out, with its weekday.
    pub day: fn(Date) -> String,
    /// Ends a chat message that has no room for this many items.
    pub more_items: fn(usize) -> String,
    by_excerpts: &'static str,
    by_fallback: &'static str,
    by_model: &'static str,
    edited: &'static str,
    sleep: &'static str,
    microphone: &'static str,
    not_uploaded: &'static str,
    damaged: &'static str,
    overloaded: &'static str,
    not_in_file: &'static str,
    waiting: &'static str,
    failed: &'static str,
    unclear: &'static str,
    paused: &'static str,
    interrupted: &'static str,
    /// Hours, minutes and seconds.
    units: [&'static str; 3],
}

const ENGLISH: Labels = Labels {
    transcript: "Transcript",
    minutes: "Minutes",
    summary: "Key points",
    other_points: "Other points",
    decisions: "Decisions",
    actions: "Actions",
    questions: "Open questions",
    gaps: "Gaps in the record",
    notes: "Notes",
    bookmark: "Bookmark",
    owner: "Owner",
    due: "Due",
    superseded: "Superseded",
    unverified: "Unverified",
    nothing_said: "The minutes are empty.",
    attendees: "Attendees",
    recorded_by: "Recorded by",
    speaker: "Speaker ",
    day: |day| day.strftime("%A, %-d %B %Y").to_string(),
    more_items: |count| format!("… and {count} more in Ieum"),
    by_excerpts: "These minutes are excerpts from the transcript.",
    by_fallback: "The language model gave no minutes, so these are excerpts from the transcript.",
    by_model: "A language model wrote these minutes from the transcript.",
    edited: "These minutes were edited.",
    sleep: "Not recorded: the device was asleep or locked",
    microphone: "Not recorded: the microphone was unavailable",
    not_uploaded: "Audio not uploaded yet",
    damaged: "Missing: the audio is damaged",
    overloaded: "Not recorded: the device was too busy",
    not_in_file: "Not recorded: the file has no audio here",
    waiting: "Not transcribed yet",
    failed: "Could not be transcribed",
    unclear: "Unclear: somebody spoke, and the words could not be made out",
    paused: "Recording paused",
    interrupted: "Not recorded: the recording was interrupted",
    units: [" h", " min", " s"],
};

const KOREAN: Labels = Labels {
    transcript: "대화 기록",
    minutes: "회의록",
    summary: "주요 내용",
    other_points: "그 밖의 내용",
    decisions: "결정 사항",
    actions: "할 일",
    questions: "남은 질문",
    gaps: "기록이 없는 구간",
    notes: "메모",
    bookmark: "북마크",
    owner: "담당",
    due: "기한",
    superseded: "번복됨",
    unverified: "확인 필요",
    nothing_said: "회의록에 내용이 없습니다.",
    attendees: "참석자",
    recorded_by: "기록자",
    speaker: "화자 ",
    day: |day| {
        let weekday = KOREAN_WEEKDAYS[day.weekday().to_monday_zero_offset() as usize];
        format!("{}년 {}월 {}일 {weekday}요일", day.year(), day.month(), day.day())
    },
    more_items: |count| format!("… 나머지 {count}개 항목은 이음에서 볼 수 있습니다."),
    by_excerpts: "대화 기록에서 발췌한 회의록입니다.",
    by_fallback: "언어 모델로 작성하지 못해 대화 기록에서 발췌한 회의록입니다.",
    by_model: "대화 기록을 바탕으로 언어 모델이 작성한 회의록입니다.",
    edited: "직접 수정한 회의록입니다.",
    sleep: "녹음되지 않음: 기기 절전 또는 잠금",
    microphone: "녹음되지 않음: 마이크 연결 끊김",
    not_uploaded: "아직 업로드되지 않은 녹음",
    damaged: "누락됨: 오디오 손상",
    overloaded: "녹음되지 않음: 기기 과부하",
    not_in_file: "녹음되지 않음: 파일에 소리가 없는 구간",
    waiting: "아직 텍스트로 변환되지 않음",
    failed: "텍스트 변환 실패",
    unclear: "불분명: 말소리는 있지만 알아듣지 못함",
    paused: "녹음 일시 정지",
    interrupted: "녹음되지 않음: 녹음 중단",
    units: ["시간", "분", "초"],
};

const KOREAN_WEEKDAYS: [char; 7] = ['월', '화', '수', '목', '금', '토', '일'];
const UNIT_SECONDS: [i64; 3] = [3600, 60, 1];

impl Labels {
    pub fn of(language: Language) -> &'static Self {
        if language == Language::KOREAN { &KOREAN } else { &ENGLISH }
    }

    pub fn source(&self, source: MinutesSource) -> &'static str {
        match source {
            MinutesSource::Excerpts => self.by_excerpts,
            MinutesSource::Fallback => self.by_fallback,
            MinutesSource::Model => self.by_model,
            MinutesSource::Edited => self.edited,
        }
    }

    /// The cause and length of a row that is not speech, rounded to a second but never to none.
    pub fn gap(&self, row: &Row) -> Option<String> {
        let length_ms = match row.kind {
            RowKind::Pause { duration_ms, .. } => duration_ms.0,
            _ => row.end_ms.0.saturating_sub(row.start_ms.0),
        };
        let is_it =
            |kind: &RowKind| *kind == row.kind || (kind.is_unclear() && row.kind.is_unclear());
        let (label, _) = self.gaps(Millis(length_ms)).into_iter().find(|gap| is_it(&gap.1))?;
        let seconds = (length_ms.saturating_add(500) / 1000).max(1);
        let counts = [seconds / 3600, seconds / 60 % 60, seconds % 60];
        let parts = counts.into_iter().zip(self.units).filter(|&(count, _)| count > 0);
        let parts: Vec<_> = parts.map(|(count, unit)| format!("{count}{unit}")).collect();
        Some(format!("{label} ({})", parts.join(" ")))
    }

    /// The reverse of [`Self::gap`], in either language: the kind, and the length.
    pub fn read_gap(text: &str) -> Option<(RowKind, Millis)> {
        let (label, length) = text.strip_suffix(')')?.rsplit_once(" (")?;
        [ENGLISH, KOREAN].iter().find_map(|labels| {
            let seconds =
                labels.units.into_iter().zip(UNIT_SECONDS).filter_map(|(unit, seconds)| {
                    let count: u32 = length.split_once(unit)?.0.rsplit(' ').next()?.parse().ok()?;
                    Some(i64::from(count) * seconds)
                });
            let length_ms = Millis::seconds(seconds.sum());
            let gap = labels.gaps(length_ms).into_iter().find(|gap| gap.0 == label)?;
            Some((gap.1, length_ms))
        })
    }

    fn gaps(&self, duration_ms: Millis) -> [(&'static str, RowKind); 11] {
        [
            (self.sleep, RowKind::Unrecorded { cause: UnrecordedCause::Sleep }),
            (self.microphone, RowKind::Unrecorded { cause: UnrecordedCause::Microphone }),
            (self.not_uploaded, RowKind::Unrecorded { cause: UnrecordedCause::NotUploaded }),
            (self.damaged, RowKind::Unrecorded { cause: UnrecordedCause::Damaged }),
            (self.overloaded, RowKind::Unrecorded { cause: UnrecordedCause::Overloaded }),
            (self.not_in_file, RowKind::Unrecorded { cause: UnrecordedCause::NotInFile }),
            (self.waiting, RowKind::untranscribed(false)),
            (self.failed, RowKind::untranscribed(true)),
            (self.unclear, RowKind::unclear(None, None)),
            (self.paused, RowKind::Pause { cause: PauseCause::Paused, duration_ms }),
            (self.interrupted, RowKind::Pause { cause: PauseCause::Interrupted, duration_ms }),
        ]
    }
}
