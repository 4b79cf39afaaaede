//! What code verifies by itself. The model's second look finds nothing wrong here.

use ieum_core::{Language, Minutes};
use ieum_minutes::Material;
use serde_json::{Value, json};

use super::{item, looking, material, stands, write, writer};
use crate::{talk, texts};

async fn checked(said: &[&str], reply: Value) -> Minutes {
    let language = if reply.to_string().is_ascii() { Language::ENGLISH } else { Language::KOREAN };
    let (rows, mock) = (talk(said), looking(reply, stands).await);
    write(&writer(&mock), &Material { language, ..material(&rows) }).await.unwrap()
}

/// Each line is what was said, then `|`, then the decision that a model made of it.
async fn assert_each_decision(is_unverified: bool, lines: &str) {
    for line in lines.lines() {
        let (said, written) = line.trim().split_once(" | ").unwrap();
        let reply = json!({"summary": [], "decisions": [item(written, &[1])]});
        let decision = checked(&[said], reply).await.decisions.remove(0);
        assert_eq!((&*decision.text, decision.unverified), (written, is_unverified), "{line}");
    }
}

#[tokio::test]
async fn any_rewording_passes() {
    assert_each_decision(
        false,
        "Okay, so let's, um, ship on Friday then. | The release goes out on Friday.
        We'll sell it for twenty five euro. | The selling price is 25 Euros.
        It may cost twelve fifty by the twenty first. | Cost: 12.50 by the 21st.
        Make it twelve and a half. | The fee is 12.5.
        The cap is two hundred and fifty thousand. | The cap is 250k.
        We aim at fifty million in profit by the third of May. | Profit aim: 50,000,000 by May 3.
        Let's drop the newsletter. | No more issues will be mailed.
        It only has to work the telly. | It controls only the TV.
        그럼 창고는 판교 쪽으로 가시죠. | 물류 거점은 판교로 선정한다.
        개발자 두 명 더 뽑고 예산은 삼천만 원으로 하죠. | 개발자 2명을 채용하고 예산은 3000만 원으로 한다.
        한도는 1억 2천만 원, 인원은 스물다섯 명이요. | 25명에게 120,000,000원까지 지급한다.
        그건 도윤 님이 하시는 걸로. | 도윤 님이 담당한다.",
    )
    .await;
}

#[tokio::test]
async fn an_item_in_the_other_language_passes() {
    assert_each_decision(
        false,
        "개소식은 3월 5일 금요일에 판교에서 하죠. | The opening is in Pangyo on Friday, March 5.
        예산은 3천만 원이고 쿠폰은 4만 장이요. | The budget is 30 million won, for 40,000 coupons.
        세 명이 이틀씩 맡죠. | Three people take two days each.
        We aim at fifty million by the third of May. | 5월 3일까지 5천만을 목표로 한다.
        Mina gets a week, from Monday. | 미나 님에게 월요일부터 1주를 준다.",
    )
    .await;
}

#[tokio::test]
async fn a_figure_or_a_name_that_was_not_said_marks_the_item() {
    assert_each_decision(
        true,
        "We decided to ship the release on Friday. | Ship the release on Monday.
        We'll sell it for twenty five euros. | Sell it for 20 euros.
        The hotel cap is 200 dollars. | The hotel cap is two thousand dollars.
        We'll move the database to Postgres. | Move the database to Oracle.
        We open on the fifth of March. | The opening is on April 5.
        새 버전은 금요일에 배포하기로 했습니다. | 새 버전은 월요일에 배포하기로 함
        예산은 300만 원으로 하죠. | 예산은 500만 원으로 한다.
        그건 도윤 님이 하시는 걸로. | 세린 님이 담당한다.
        예산은 3천만 원으로 하죠. | The budget is 300 million won.
        We ship on Friday. | 목요일에 출시한다.",
    )
    .await;
}

#[tokio::test]
async fn a_month_holds_for_the_whole_meeting_and_a_number_only_near_its_row() {
    let said = ["개소식은 3월 5일이죠.", "네.", "음.", "글쎄요.", "9일로 미룹시다."];
    let points = [item("개소식은 3월 9일이다.", &[5]), item("5일에 연다.", &[5])];
    let summary = checked(&said, json!({"summary": points})).await.summary;
    assert_eq!([summary[0].unverified, summary[1].unverified], [false, true]);
}

#[tokio::test]
async fn an_item_that_cites_no_row_is_shown_as_unverified() {
    let said = ["Let's ship on Friday.", "Agreed.", "Parking is free."];
    let parking = item("Parking is free.", &[3]);
    let reply = json!({
        "summary": [{"text": "Lunch is late."}, parking, parking],
        "decisions": [item("Ship on Friday.", &[]), item("Ship on Friday.", &[2, 1, 2, 99])],
        "actions": [item("Paint the fence.", &[0, -1, 99]), item(" ", &[1])],
    });
    let minutes = checked(&said, reply).await;
    let uncited = |text| json!({"text": text, "rows": [], "unverified": true});
    let parking = json!({"text": "Parking is free.", "rows": ["at-8000"]});
    assert_eq!(json!(minutes.summary), json!([parking, uncited("Lunch is late.")]));
    let shipping = json!([{"text": "Ship on Friday.", "rows": ["at-0", "at-4000"]}]);
    assert_eq!(json!(minutes.decisions), shipping);
    assert_eq!(json!(minutes.actions), json!([uncited("Paint the fence.")]));
}

#[tokio::test]
async fn items_that_differ_in_one_word_are_both_kept() {
    let written = ["The soft yellow case is of rubber.", "The soft yellow case is of plastic."];
    let reply = json!({"summary": [], "decisions": written.map(|text| item(text, &[1]))});
    assert_eq!(texts(&checked(&["Soft and yellow."], reply).await.decisions), written);
}

#[tokio::test]
async fn an_endless_item_is_cut_and_marked() {
    let reply = json!({"summary": [item(&"주차 ".repeat(9000), &[1])]});
    let point = checked(&["주차는 무료예요."], reply).await.summary.remove(0);
    assert!(point.unverified && point.text.chars().count() < 500);
}

#[tokio::test]
async fn a_title_with_an_invented_figure_is_left_out() {
    for (title, is_kept) in [("Car park rules", true), ("Parking in 2031", false)] {
        let reply = json!({"title": title, "summary": [item("Parking is free.", &[1])]});
        assert_eq!(checked(&["Parking is free."], reply).await.title.is_some(), is_kept);
    }
}
