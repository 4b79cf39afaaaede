//! Decisions that are taken back, and decisions that are only recalled.

use crate::{minutes, texts};

/// Each line is a meeting, with `|` between its rows. A row that starts with `+` is listed as a
/// decision that stands, one with `-` as superseded, and any other is not listed.
#[track_caller]
fn assert_decisions(meetings: &str) {
    let mut wrong = Vec::new();
    for meeting in meetings.lines() {
        let rows: Vec<&str> = meeting.split('|').map(str::trim).collect();
        let said: Vec<&str> = rows.iter().map(|row| row.trim_start_matches(['+', '-'])).collect();
        let decisions = minutes(&said).decisions;
        let listed = decisions.iter().map(|item| (item.rows[0].0.clone(), item.superseded));
        let wanted = (0..).zip(&rows).filter(|(_, row)| row.starts_with(['+', '-']));
        if !listed.eq(wanted.map(|(at, row)| (format!("at-{}", at * 4000), row.starts_with('-')))) {
            let marked = decisions.iter().map(|item| (item.superseded, &item.text));
            wrong.push(format!("{}\n  gave {:?}", meeting.trim(), Vec::from_iter(marked)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_decision_that_is_taken_back_is_superseded() {
    assert_decisions(
        "-We decided to launch on Friday. | Sales rose. | +We decided to move the launch to Monday.
         -We decided to launch on Friday. | +We decided to move the launch from Friday to Monday.
         -We decided to ship on Friday. | Sales rose. | +Actually, we'll ship on Monday.
         -We decided to ship on Friday. | Scratch that. | +Let's go with Monday.
         -We decided to ship on Friday. | Friday won't work. | +Let's make it Monday instead.
         -We decided to ship on Friday. | Sales rose. | +We decided to ship on Monday, not Friday.
         -We decided to ship on Friday. | Sales rose. | +We decided not to ship on Friday.
         -We'll launch the app on March 3. | +We're pushing the launch to March 10 because testing is late.
         -We'll price the kit at 9 euros. | Sales fell. | +Scratch that, let's go with 7 euros for the kit.
         -The price will be 25 euros. | Sales fell. | +We decided to lower the price to 20 euros.
         -We decided to hold the retreat in Lisbon. | Sales fell. | +We decided to cancel the retreat.
         -We decided to hire a designer. | Sales fell. | +We won't hire a designer after all.
         -We decided not to hire a designer. | Sales rose. | +We decided to hire a designer after all.
         -We'll use Redis for the cache. | Sales rose. | +We'll use Valkey for the cache instead.
         -We'll go with Redis. | Sales rose. | +We'll go with Valkey instead of Redis.
         -We'll go with the blue logo. | Sales rose. | +We'll go with the green logo instead of the blue logo.
         -We'll launch on Friday. | +We'll hire a tester. | +We'll postpone the launch to Monday.
         -개소식은 3월 5일로 하겠습니다. | 매출이 늘었습니다. | +개소식은 3월 9일로 미루겠습니다.
         -개소 행사는 5일로 하겠습니다. | 5일은 강당이 찼어요. | +행사는 9일로 미루겠습니다.
         -개소식은 3월 2일로 하겠습니다. | 그날은 공휴일인데요. | +아, 그럼 3월 3일로 하겠습니다.
         -회비는 9900원으로 갑시다. | 원가가 높아요. | +그럼 회비는 12000원으로 하죠.
         -로고는 파란색으로 가죠. | 경쟁사가 파란색이에요. | +그럼 파란색 말고 초록색으로 가죠.
         -We'll launch on Friday. | That's a holiday. | +Oh, then we'll launch on Monday.
         -회비는 3만 원으로 하겠습니다. | 예산이 모자라요. | +회비는 5만 원으로 올립시다.
         -We'll hold the fair on May 3rd. | The hall is taken. | +Let's move the fair to May 10th.
         -개소식은 3월 5일로 하겠습니다. | 매출이 늘었습니다. | +아까 5일은 취소하고 9일로 갑시다.
         -금요일에 배포하기로 했습니다. | 매출이 늘었습니다. | +배포는 금요일 말고 월요일에 하기로 했습니다.
         -배포는 금요일로 하겠습니다. | +테스트가 늦어져서 배포를 금요일에서 월요일로 변경하겠습니다.
         -워크숍은 부산에서 하기로 했습니다. | 매출이 줄었습니다. | +워크숍은 취소하기로 했습니다.
         -디자이너를 채용하기로 했습니다. | 매출이 줄었습니다. | +디자이너는 채용하지 않기로 했습니다.
         -로고는 A안으로 하겠습니다. | 매출이 늘었습니다. | +로고는 A안 대신 B안으로 가겠습니다.
         -캐시는 Redis로 가겠습니다. | 매출이 늘었습니다. | +캐시는 Valkey로 바꾸죠.
         -회비는 3만 원으로 하겠습니다. | 매출이 늘었습니다. | +회비는 2만 원으로 변경하기로 했습니다.",
    );
}

#[test]
fn of_a_chain_of_changes_the_last_stands() {
    assert_decisions(
        "-We'll launch on Friday. | -Let's make it Monday instead. | +We'll move the launch to Tuesday.
         -We'll launch on Friday. | -We'll move the launch to Monday. | +We'll move the launch back to Friday.
         -We decided to hire a cook. | -We decided not to hire a cook. | +We decided to hire a cook after all.",
    );
}

#[test]
fn a_decision_that_may_stand_is_not_marked() {
    assert_decisions(
        "+We decided to buy lot 10. | +We decided to buy lot 11.
         +We decided to meet on Monday. | +Actually, we decided to meet on Thursday too.
         +We decided to launch on Friday. | Should we move the launch to Monday?
         +We decided to launch on Friday. | Maybe we'll move the launch to Monday.
         +We decided to launch on Friday. | Let's move the launch to Monday. | No.
         +We decided to launch on Friday. | +We decided not to move the launch to Monday.
         +We decided to launch on Friday. | +We decided not to postpone the launch.
         +We decided to launch on Friday. | +We decided not to launch on Monday.
         +We decided to launch on Friday. | +We decided to move the party from Friday to Monday.
         +We decided to launch on Friday. | +We decided to move the launch party to Monday.
         +We decided to launch on Friday. | The party clashes. | +We decided to move it to Monday.
         +We decided to launch on Friday. | +We decided to move the launch to the 12th.
         +We decided to announce the launch on Friday. | +We decided to move the launch to Monday.
         +We decided to launch on Friday and hire a tester. | +We decided to move the launch to Monday.
         +We'll launch the app on Friday. | +We'll launch the site on Friday. | +We'll move the launch to Monday.
         +We decided to launch in Lisbon on Monday. | +So we decided to move the launch from Friday to Monday.
         +We decided to hire a designer in March. | +We decided not to hire a designer for now.
         +We decided to hire a designer. | +We decided not to hire a lawyer.
         +We decided to refund the tickets for the retreat. | +We decided to cancel the retreat.
         +We decided to hold the retreat in Lisbon. | +We decided not to cancel the retreat.
         +The price will be 25 euros. | +We decided to drop the price for students.
         +The price will be 25 euros. | +We decided to raise the price by 5 euros.
         +We'll use Redis for the cache. | +We'll use Kafka instead of Redis for the queue.
         +We decided to launch on Friday. | +We decided not to launch after Friday.
         +We decided to launch on Friday. | +We decided to launch the change on Monday.
         +We decided not to hire a cook. | +We decided to hire a cook next time.
         +예약은 금요일에 온라인으로 하기로 했습니다. | +예약 변경은 월요일로 하겠습니다.
         +배포는 금요일로 하겠습니다. | +금요일 전에는 배포하지 않기로 했습니다.
         +We decided to make the case rubber. | +We decided to change the case to yellow.
         +배포는 금요일로 하겠습니다. | +회식은 금요일에서 월요일로 미루겠습니다.
         +배포는 금요일로 하겠습니다. | +배포는 월요일로 미루지 않기로 했습니다.
         +배포는 금요일로 하겠습니다. | 배포를 월요일로 미룰까요?
         +배포 공지는 금요일로 하겠습니다. | +배포는 월요일로 미루겠습니다.
         +배포를 금요일에 공지하기로 했습니다. | +배포는 월요일로 미루겠습니다.
         +워크숍은 부산에서 하기로 했습니다. | +워크숍은 취소하지 않기로 했습니다.
         +워크숍은 부산에서 하기로 했습니다. | +워크숍 뒤풀이는 취소하기로 했습니다.
         +개소식은 2일로 하겠습니다. | 회식 날짜도 필요해요. | +그럼 9일로 하겠습니다.
         +교육은 월요일에 하는 걸로 하죠. | 월요일에 못 오는 분이 많아요. | +그럼 교육은 목요일에도 하기로 하죠.
         +We'll launch on Friday. | That's close. | +Then we'll hold the party on Monday.
         +로고는 파란색으로 하겠습니다. | +로고는 원형으로 바꾸죠.
         +교육은 월요일에 하기로 했습니다. | +교육은 목요일에도 하기로 했습니다.",
    );
}

#[test]
fn a_superseded_or_recalled_decision_is_no_key_point() {
    let said = ["Last week we decided to paint the hall.", "We also agreed to buy oak chairs."];
    assert_eq!(texts(&minutes(&said).summary), [said[0]]);
    let said = ["We decided to launch on Friday.", "We decided to move the launch to Monday."];
    assert_eq!(texts(&minutes(&said).summary), [said[1]]);
}

#[test]
fn a_decision_of_an_earlier_meeting_is_known_by_the_sentence_beside_it() {
    assert_decisions(
        "Let me recap the last meeting. | We decided to paint the hall. | We agreed to buy chairs.
         What did we decide last time? | We decided to paint the hall.
         At the last meeting we discussed the hall. | We decided to paint it blue.
         Last week we decided to paint the hall. | We also agreed to buy chairs.
         We decided to paint the hall. | That was at the last meeting.
         지난 회의 내용 먼저 정리하겠습니다. | 강당을 칠하기로 했습니다. | 의자는 사기로 했습니다.
         지난 회의에서 강당 문제를 논의했습니다. | 강당을 칠하기로 했습니다.
         강당을 칠하기로 했습니다. | 그게 지난 회의 내용입니다.",
    );
}

#[test]
fn a_new_decision_beside_talk_of_an_earlier_meeting_is_kept() {
    assert_decisions(
        "Let me recap the last meeting. | We decided to paint the hall. | +Today we decided to buy chairs.
         Let me recap the last meeting. | We decided to paint the hall. | Sales rose. | +We agreed to buy chairs.
         At the last meeting we discussed the hall. | +We have decided to paint it blue.
         At the last meeting we discussed the hall but didn't agree. | +We decided to paint it blue.
         That was the recap of the last meeting. | +We decided to buy chairs.
         Last week we decided to paint the hall. | +We decided to use blue paint.
         Sales fell last week. | +We decided to cut prices.
         +We decided to cut prices. | Last week sales fell.
         지난 회의 내용 먼저 정리하겠습니다. | 강당을 칠하기로 했습니다. | +의자는 파란색으로 하겠습니다.
         지난 회의에서는 결론을 못 냈습니다. | +강당을 칠하기로 했습니다.
         지난주에 매출이 줄었습니다. | +가격을 내리기로 했습니다.",
    );
}
