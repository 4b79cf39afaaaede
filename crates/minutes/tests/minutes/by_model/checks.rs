use ieum_core::{Language, Minutes};
use ieum_minutes::{Material, MinutesError};
use serde_json::{Value, json};

use super::{MockChat, completion, item, material, write, writer};
use crate::{talk, texts};

async fn checked(said: &[&str], reply: Value) -> Result<Minutes, MinutesError> {
    let mock = MockChat::start(move |_| completion(&reply, "stop")).await;
    let rows = talk(said);
    let language = if said[0].is_ascii() { Language::ENGLISH } else { Language::KOREAN };
    write(&writer(&mock), &Material { language, ..material(&rows) }).await
}

/// Each line is what was said, then `|`, then the decision that a model made of it.
async fn assert_each_decision(is_kept: bool, lines: &str) {
    for line in lines.lines() {
        let (said, written) = line.trim().split_once(" | ").unwrap();
        let reply = json!({"summary": [], "decisions": [item(written, &[1])]});
        match checked(&[said], reply).await {
            Ok(minutes) => assert!(is_kept && texts(&minutes.decisions) == [written], "{line}"),
            Err(error) => assert!(!is_kept && error == MinutesError::Unsupported, "{line}"),
        }
    }
}

#[tokio::test]
async fn rewording_is_kept() {
    assert_each_decision(
        true,
        "Okay, so let's, um, ship on Friday then. | The team decided to ship on Friday.
        We'll sell it for twenty five euros. | The selling price is 25 Euros.
        It may cost twelve fifty by the twenty first. | Cost: 12.50 by the 21st.
        The cap is two hundred and fifty thousand. | The cap is 250,000.
        We aim at fifty million in profit by the third of May. | Profit aim: 50 million by May 3.
        Why don't we hire a receptionist? Agreed. | Hire a receptionist.
        I don't mind, go with the blue cover. | The cover will be blue.
        We won't charge for parking. | There is no charge for parking.
        Let's drop the newsletter. | The newsletter will not continue.
        그럼 금요일에 배포하는 걸로 하죠. | 금요일에 배포하기로 결정함
        개발자 두 명 더 뽑고 예산은 삼천만 원으로 하죠. | 개발자 2명을 뽑고 예산은 3000만 원으로 한다.
        구형 기기는 지원 안 하기로 했어요. | 구형 기기는 지원하지 않기로 함",
    )
    .await;
}

#[tokio::test]
async fn what_the_rows_do_not_say_is_dropped() {
    assert_each_decision(
        false,
        "We decided to ship on Friday. | The team decided to close the warehouse.
        We decided to ship the release on Friday. | Ship the release on Monday.
        We'll sell it for twenty five euros. | Sell it for 20 euros.
        The hotel cap is 200 dollars. | The hotel cap is two thousand dollars.
        We'll move the database to Postgres. | Move the database to Oracle.
        Should we ship on Friday? | Ship on Friday.
        Mina will lead the launch. | Tom will lead the launch.
        We decided not to charge for parking. | Charge for parking.
        We decided to charge for parking. | Do not charge for parking.
        We decided to ship on Friday. | It was decided.
        금요일에 배포하기로 했습니다. | We decided to ship on Friday.
        새 버전은 금요일에 배포하기로 했습니다. | 새 버전은 월요일에 배포하기로 함
        예산은 300만 원으로 하죠. | 예산은 500만 원으로 한다.
        구형 기기는 지원 안 하기로 했어요. | 구형 기기를 지원하기로 함",
    )
    .await;
}

#[tokio::test]
async fn each_citation_has_to_bear_on_its_item() {
    let said = ["The canteen is closed.", "Let's ship on Friday.", "Agreed.", "Parking is free."];
    let ship = |rows| item("Ship on Friday.", rows);
    let reply = json!({
        "title": "Shipping and parking",
        "summary": [item("Parking is free.", &[4]), item("Parking is free.", &[4]), item("The canteen is closed.", &[2])],
        "decisions": [ship(&[]), ship(&[0, -1, 99]), ship(&[4]), ship(&[3, 2, 1, 2, 4, 99])],
    });
    let minutes = checked(&said, reply).await.unwrap();
    assert_eq!(minutes.title.as_deref(), Some("Shipping and parking"));
    assert_eq!(texts(&minutes.summary), ["Parking is free."]);
    let cited = json!([{"text": "Ship on Friday.", "rows": ["at-4000", "at-8000"]}]);
    assert_eq!(json!(minutes.decisions), cited);
}

#[tokio::test]
async fn an_invented_title_is_dropped() {
    let reply = json!({"title": "Visit our casino", "summary": [item("Parking is free.", &[1])]});
    assert_eq!(checked(&["Parking is free."], reply).await.unwrap().title, None);
}

#[tokio::test]
async fn an_owner_and_a_date_stay_only_where_the_cited_rows_say_them() {
    let english = "Mina's going to send the report tomorrow, and I will call on Friday.";
    let korean = "보고서는 민아 씨가 다음 주 13일에 보내 주세요.";
    for (said, text, given, kept) in [
        (english, "Send the report.", ["Mina", "by Friday"], [true, true]),
        (english, "Send the report.", ["Tom", "2031-05-02"], [false, false]),
        (english, "Send the report.", ["I", "by"], [false, false]),
        (korean, "보고서 보내기", ["민아님", "다음주 13일까지"], [true, true]),
        (korean, "보고서 보내기", ["준호", "3일"], [false, false]),
    ] {
        let action = json!({"text": text, "rows": [1], "owner": given[0], "due": given[1]});
        let minutes =
            checked(&[said, "Tom and 준호 left."], json!({"summary": [], "actions": [action]}))
                .await;
        let action = minutes.unwrap().actions.remove(0);
        assert_eq!([action.owner.is_some(), action.due.is_some()], kept, "{given:?}");
    }
    let misnamed = json!({"text": "Tom sends the report.", "rows": [1], "owner": "Tom"});
    let minutes = checked(&[english], json!({"summary": [], "actions": [misnamed]})).await;
    assert_eq!(minutes, Err(MinutesError::Unsupported));
}
