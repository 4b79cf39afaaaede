//! The shell's own words, in the system's language.

pub struct Text {
    pub name: &'static str,
    pub recording: &'static str,
    pub idle: &'static str,
    pub show: &'static str,
    pub change_server: &'static str,
    pub quit: &'static str,
    pub stop_recording: Question,
    pub lose_work: Question,
}

pub struct Question {
    pub title: &'static str,
    pub body: &'static str,
    pub yes: &'static str,
    pub no: &'static str,
}

const EN: Text = Text {
    name: "Ieum",
    recording: "Recording a meeting",
    idle: "Not recording",
    show: "Show Ieum",
    change_server: "Change server",
    quit: "Quit",
    stop_recording: Question {
        title: "Stop recording?",
        body: "A meeting is being recorded. If you stop, what was recorded is kept, and you can resume later.",
        yes: "Stop recording",
        no: "Keep recording",
    },
    lose_work: Question {
        title: "Leave Ieum?",
        body: "An edit or an upload isn’t finished, and may be lost.",
        yes: "Leave",
        no: "Stay",
    },
};

const KO: Text = Text {
    name: "이음",
    recording: "회의 녹음 중",
    idle: "녹음 중이 아님",
    show: "이음 열기",
    change_server: "서버 변경",
    quit: "종료",
    stop_recording: Question {
        title: "녹음을 멈출까요?",
        body: "회의를 녹음하고 있어요. 멈춰도 지금까지 녹음한 내용은 보관되고, 나중에 이어서 녹음할 수 있어요.",
        yes: "녹음 멈추기",
        no: "계속 녹음",
    },
    lose_work: Question {
        title: "이음을 닫을까요?",
        body: "저장하지 않은 수정이나 끝나지 않은 업로드가 사라질 수 있어요.",
        yes: "닫기",
        no: "머무르기",
    },
};

pub fn text() -> &'static Text {
    if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ko")) { &KO } else { &EN }
}
