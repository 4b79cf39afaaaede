//! Whose an action is, and by when.

use ieum_core::{MinutesItem, SpeakerId};
use ieum_minutes::excerpts;

use crate::{conversation, minutes, speakers, texts};

const ENGLISH: [&str; 3] = ["Mina Park", "Tom Reyes", "Chidi Okafor"];
const KOREAN: [&str; 3] = ["한도윤", "오세린 과장", "류하람"];

/// Each line is a conversation, `=>`, and the owner of its one action: `?` for none, and `-` if
/// there is no action.
#[track_caller]
fn assert_owners(names: &[&str], lines: &str) {
    let mut wrong = Vec::new();
    for (said, wanted) in lines.lines().map(|line| line.split_once(" => ").unwrap()) {
        let actions = excerpts(&conversation(said), &speakers(names), &[]).actions;
        let owners = Vec::from_iter(actions.iter().map(|it| it.owner.as_deref().unwrap_or("?")));
        let place = names.iter().position(|name| *name == wanted);
        let speaker = place.map(|place| SpeakerId(place as u16 + 1));
        if owners != Vec::from_iter((wanted != "-").then_some(wanted))
            || actions.iter().any(|action| action.owner_speaker != speaker)
        {
            wrong.push(format!("{} gave {owners:?} {:?}", said.trim(), texts(&actions)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each line is a conversation, `=>`, and the deadline of its one action, or `?` for none.
#[track_caller]
fn assert_dues(lines: &str) {
    let mut wrong = Vec::new();
    for (said, wanted) in lines.lines().map(|line| line.split_once(" => ").unwrap()) {
        let actions = excerpts(&conversation(said), &[], &[]).actions;
        let dues = Vec::from_iter(actions.iter().map(|it| it.due.as_deref().unwrap_or("?")));
        if dues != [wanted] {
            wrong.push(format!("{} gave {dues:?}", said.trim()));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_promise_is_the_speakers() {
    assert_owners(
        &ENGLISH,
        "2 I'll draft the letter. => Tom Reyes
         2 Let me check the lease tomorrow. => Tom Reyes
         2 I'll ask Mina to review the letter. => Tom Reyes
         2 I spoke to Mina and I'll book the hall for Chidi. => Tom Reyes
         1 Someone needs to book the hall. | 2 Okay. | 3 I'll take that. => Chidi Okafor
         1 Who's doing the rota? | 3 I can do the rota. => Chidi Okafor",
    );
    assert_owners(
        &KOREAN,
        "1 안내문은 제가 작성하겠습니다. => 한도윤
         3 견적서는 내일 보내 드릴게요. => 류하람
         3 과장님, 견적서는 내일 보내 드릴게요. => 류하람
         3 도윤 님이 주신 자료는 검토해서 내일 보낼게요. => 류하람
         1 세린 님께 견적서 보낼게요. => 한도윤
         2 강당은 누가 예약할래요? | 1 네. | 3 제가 할게요. => 류하람",
    );
}

#[test]
fn a_name_means_a_speaker_or_stays_as_it_was_said() {
    assert_owners(
        &ENGLISH,
        "2 Mina will send the report. => Mina Park
         2 On Friday Dr. Okafor will order the vaccines. => Chidi Okafor
         2 mina will send the report tomorrow => Mina Park
         1 Action item for Tom: renew the domain. => Tom Reyes
         1 I need Tom to renew the domain. => Tom Reyes
         1 Tom, update the roadmap by Thursday. => Tom Reyes
         1 Tom you'll be working on the rota. => Tom Reyes
         1 Luis from legal will review the lease. => Luis
         1 Dr. Lund will order the vaccines. => Dr. Lund
         1 The design team will prepare two mock-ups. => the design team",
    );
    assert_owners(
        &KOREAN,
        "2 도윤 님이 안내문 좀 작성해 주세요. => 한도윤
         1 채용 공고는 오 과장님이 올리기로 했습니다. => 오세린 과장
         1 채용 공고는 과장님께서 올려 주세요. => 오세린 과장
         1 하람아, 포스터는 목요일까지 만들어 줘. => 류하람
         1 견적은 하람 씨가 내일까지 받아 보도록 하겠습니다. => 류하람
         1 계약서는 하람 님이 검토하시는 걸로 하죠. => 류하람
         1 계약서는 하람 님이 보는 걸로 할게요. => 류하람
         2 도윤이가 내일까지 보내기로 했어. => 한도윤
         1 보험은 배 차장님이 처리하기로 했어요. => 배 차장님
         1 견적은 총무팀에서 다음 주까지 받아 주시기 바랍니다. => 총무팀",
    );
}

#[test]
fn a_request_belongs_to_whoever_accepts_it() {
    assert_owners(
        &ENGLISH,
        "1 Can you post the advert? | 2 Sure. => Tom Reyes
         1 Can you post the advert? | 3 Yeah. => Chidi Okafor
         1 Tommy, could you post the advert? | 2 Will do. => Tom Reyes
         1 Tom, can you post the advert? | 3 I'll do that. => Chidi Okafor
         1 Can you post the advert? | 1 Sure. => -
         1 Can you come on Friday? | 2 Sure. => -
         1 Can you post the advert? | 2 Yeah. | 2 I can't, sorry. => -
         1 Tom, please post the advert. | 2 No, I'm away. => -",
    );
    assert_owners(
        &KOREAN,
        "2 안내문 좀 작성해 주실 수 있어요? | 3 네, 가능합니다. => 류하람
         2 안내문은 금요일까지 보내 주세요. | 1 넵. => 한도윤
         2 안내문 좀 작성해 주실래요? | 1 네, 금요일까지 하겠습니다. => 한도윤
         2 안내문 작성해 주시면 될 것 같아요. | 3 네, 그럴게요. => 류하람
         2 안내문 좀 작성해 주실래요? | 2 네, 알겠습니다. => -
         2 도윤 님이 안내문 좀 작성해 주세요. | 1 저는 출장이라 어려울 것 같아요. => -",
    );
}

#[test]
fn an_action_has_no_owner_rather_than_a_wrong_one() {
    assert_owners(
        &ENGLISH,
        "2 Mina and I will draft the letter. => ?
         2 Mina and Chidi will draft the letter. => ?
         2 Either Mina or Chidi will draft the letter. => ?
         2 She will draft the letter. => ?
         2 We'll follow up with the bank. => ?
         2 Please send the forms to Mina. => ?
         1 Everyone, please send your forms by Friday. | 2 Sure. => ?
         1 Tom, can you post the advert? | 3 Perfect. => ?",
    );
    assert_owners(
        &KOREAN,
        "2 도윤 님이랑 하람 님이 안내문 좀 작성해 주세요. | 1 네. => ?
         2 다들 금요일까지 서류 보내 주세요. | 1 네. => ?
         2 하람 님께 서류 보내 주세요. => ?
         2 자료는 도윤 님이 보내 주세요, 제가 검토할게요. => ?",
    );
    assert_eq!(minutes(&["I'll draft the letter."]).actions[0].owner_speaker, None);
}

#[test]
fn a_sentence_that_hands_out_work_gives_each_their_action() {
    let actions = |names: &[&str], said: &str| {
        let actions = excerpts(&conversation(said), &speakers(names), &[]).actions;
        let told = |it: MinutesItem| [it.owner, it.due].map(Option::unwrap_or_default).join("/");
        Vec::from_iter(actions.into_iter().map(told))
    };
    let said = "1 Tom will book the hall by Monday, Chidi will call the caterer, and I'll send the invitations today.";
    assert_eq!(actions(&ENGLISH, said), ["Tom Reyes/Monday", "Chidi Okafor/", "Mina Park/today"]);
    let said = "2 초안은 도윤 님이 금요일까지 써 주시고, 검토는 제가 월요일에 할게요.";
    assert_eq!(actions(&KOREAN, said), ["한도윤/금요일", "오세린 과장/월요일"]);
    assert!(
        actions(&ENGLISH, "1 If it rains Tom will book the hall, and I'll call the band.")
            .is_empty()
    );
}

#[test]
fn a_speaker_with_no_name_owns_an_action_by_number() {
    let minutes = excerpts(&conversation("2 I'll draft the letter."), &speakers(&["", ""]), &[]);
    let action = &minutes.actions[0];
    assert_eq!((action.owner_speaker, &action.owner), (Some(SpeakerId(2)), &None));
}

#[test]
fn like_promises_by_two_speakers_are_two_actions() {
    let rows =
        conversation("1 I'll send my forecast tomorrow. | 2 I'll send my forecast tomorrow.");
    assert_eq!(excerpts(&rows, &speakers(&ENGLISH), &[]).actions.len(), 2);
}

#[test]
fn a_deadline_is_given_as_it_was_said() {
    assert_dues(
        "1 I'll send the report by Friday at noon. => Friday at noon
         1 I'll call the supplier by 3 pm on Monday. => 3 pm on Monday
         1 I'll call the supplier by noon tomorrow. => noon tomorrow
         1 I'll call the supplier by Monday at 3:30. => Monday at 3:30
         1 I'll send Monday's figures tomorrow. => tomorrow
         1 I'll send the agenda for Monday by the 5th. => the 5th
         1 I'll tell Mina tomorrow. => tomorrow
         1 I'll call the bank next week. => next week
         1 I'll print the badges two days before the launch. => two days before the launch
         1 Can you post the advert? By January fifth, please. | 2 Sure. => January fifth
         1 Can you post the advert by Monday? | 2 Monday's tight. I'll post it by Wednesday. => Wednesday
         1 Can you post the advert? | 2 When do you need it? | 1 By Friday. | 2 Will do. => Friday
         1 안내문 작성해 주실래요? | 2 언제까지 드리면 돼요? | 1 목요일까지요. => 목요일
         1 안내문은 제가 다음 주 화요일 오전까지 보낼게요. => 다음 주 화요일 오전
         1 안내문은 제가 내일 전달할게요. => 내일
         1 금요일 행사 안내문은 3일 안에 보낼게요. => 3일 안
         1 제가 목요일까지 출장이라서 안내문은 금요일에 보낼게요. => 금요일
         1 안내문은 제가 작성할게요. 삼월 이일까지요. => 삼월 이일
         1 명찰은 제가 행사 이틀 전까지 주문할게요. => 행사 이틀 전",
    );
}

#[test]
fn the_day_of_something_else_is_no_deadline() {
    assert_dues(
        "1 I'll book the hall for Friday. => ?
         1 I'll schedule the interview on Friday. => ?
         1 I'll send the figures from Monday. => ?
         1 I'll send what we discussed today. => ?
         1 I'll call the bank because the audit starts on Friday. => ?
         1 I'll send the draft by Monday and the figures by Friday. => ?
         1 내일 회의 자료는 제가 준비할게요. => ?
         1 오늘 논의한 내용 정리해서 보낼게요. => ?
         1 강당은 제가 금요일로 예약할게요. => ?
         1 3월 5일 행사 안내문 제가 작성할게요. => ?",
    );
}
