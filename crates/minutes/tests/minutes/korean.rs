use unicode_normalization::UnicodeNormalization;

use crate::{assert_each_gives, minutes, texts};

#[test]
fn two_sentences_make_whole_minutes_however_they_are_written() {
    let said = "금요일에 배포하기로 했습니다. 보고서는 제가 내일까지 보내겠습니다.";
    for written in [said.to_owned(), said.replace('.', ""), said.nfd().collect()] {
        let minutes = minutes(&[&written]);
        assert_eq!(texts(&minutes.summary).join(" "), said);
        assert_eq!(texts(&minutes.decisions), ["금요일에 배포하기로 했습니다."]);
        assert_eq!(texts(&minutes.actions), ["보고서는 제가 내일까지 보내겠습니다."]);
    }
}

#[test]
fn decisions_are_found_in_every_style() {
    assert_each_gives(
        (1, 0),
        "물류센터는 용인으로 이전하는 것으로 하겠습니다.
        상담원 네 명을 채용하기로 결정했습니다.
        충전기 설치안은 가결되었습니다.
        예산은 3천만 원으로 확정됐습니다.
        출시일은 3월 4일로 확정할게요.
        배포는 다음 주 화요일로 미루죠.
        온보딩 화면은 B안으로 갈게요.
        구형 기기는 지원 안 하기로 했어요.
        DB는 PostgreSQL로 하기로했어요
        메뉴는 떡볶이로 하자.
        간판은 내년에 바꾸는 걸로.
        가격은 4천 원으로 정했어.",
    );
}

#[test]
fn actions_are_found_in_every_style() {
    assert_each_gives(
        (0, 1),
        "제가 대행사에 연락해 보겠습니다.
        견적은 총무팀에서 다음 주까지 받아 주시기 바랍니다.
        채용 공고는 박 과장님이 올리기로 했습니다.
        계약서는 검토해서 공유드리겠습니다.
        회의록은 내일 오전에 공유할게요.
        지훈 님이 설계 문서 좀 써 주세요.
        테스트 끝나면 결과 보내 드릴게요.
        PR은 제가 오늘 중으로 review 할게요.
        가스 허가는 내가 학생처에 물어볼게.
        포스터는 네가 목요일까지 만들어 줘.",
    );
}

#[test]
fn questions_negations_and_hypotheticals_are_kept_out() {
    assert_each_gives(
        (0, 0),
        "금요일에 배포하기로 했나요
        금요일에 배포하기로 했어요?
        보고서는 누가 내일까지 보낼까요
        이전 날짜는 아직 확정되지 않았습니다.
        천막은 아직 결정 안 했어.
        팝업 매장은 하기로 한 건 아니에요.
        작년에는 외주를 쓰기로 했었는데 품질이 떨어졌습니다.
        가격은 다음 주에 결정할까 합니다.
        보고서는 내일까지 못 보내겠습니다.
        내일까지는 좀 어렵겠습니다.
        내일까지 끝나면 좋겠습니다.
        만약 예산이 남는다면 제가 주문하겠습니다.
        시간 되면 제가 문서도 수정할게요.
        비 오면 부스 취소하자.
        서버 터지면 제가 사표 쓸게요.
        난 금요일엔 못 갈 거야.",
    );
}

#[test]
fn procedure_is_kept_out() {
    assert_each_gives(
        (0, 0),
        "주간 회의 시작하겠습니다.
        제가 화면 공유하겠습니다.
        지난주 매출 현황 공유드리겠습니다.
        검토 결과 말씀드리겠습니다.
        다음 안건으로 넘어가겠습니다.
        제가 잠깐 숫자 좀 확인해 볼게요.
        자료는 3페이지를 참고해 주세요.
        질문은 따로 할게요.
        오늘은 여기까지 할게요.
        다음 주에 뵙겠습니다.
        내일은 제가 재택할게요.
        네, 알겠습니다.",
    );
}

#[test]
fn fillers_go_and_words_that_look_like_them_stay() {
    let minutes = minutes(&[
        "어, 그, 지난주 매출이 음 많이 많이 줄었습니다.",
        "네 명이 그 제품을 반품했어요.",
    ]);
    assert_eq!(
        texts(&minutes.summary),
        ["지난주 매출이 많이 줄었습니다.", "네 명이 그 제품을 반품했어요."]
    );
}

#[test]
fn a_sentence_is_rejoined_by_its_ending() {
    let minutes =
        minutes(&["매출이 많이 줄었어", "릴리스 노트는 제가 월요일까지", "정리해 둘게요"]);
    assert_eq!(texts(&minutes.actions), ["릴리스 노트는 제가 월요일까지 정리해 둘게요."]);
    assert_eq!(minutes.actions[0].rows.len(), 2);
}

#[test]
fn a_meeting_may_mix_both_languages() {
    let minutes = minutes(&[
        "캐시는 Redis를 쓰는 게 어때요",
        "네 좋아요",
        "Um, we decided to drop the old API.",
        "민아 will update the docs.",
    ]);
    assert_eq!(
        texts(&minutes.decisions),
        ["캐시는 Redis를 쓰는 게 어때요? 좋아요.", "We decided to drop the old API."]
    );
    assert_eq!(texts(&minutes.actions), ["민아 will update the docs."]);
}
