//! The list of actions through the API, in one workspace of 1,000 meetings.

use ieum_core::{
    Choices, Meeting, MeetingId, Minutes, MinutesItem, MinutesSource, Timestamp, WorkspaceId,
};
use ieum_testkit::{http, services::Postgres};
use tokio::time::Instant;
use uuid::Uuid;

use crate::{Backstage, Times, deployment::Deployment};

const MEETINGS: i64 = 1_000;
const ACTIONS: i64 = 8;

pub async fn run() {
    list("SQLite", None).await;
    let Some(postgres) = Postgres::start().await else { return };
    list("PostgreSQL", Some(&postgres.create_database().await)).await;
}

async fn list(name: &str, database_url: Option<&str>) {
    let deployment = Deployment::default();
    let token = fill(&Backstage::of(&deployment, database_url).await).await;
    let mut line = "serve --workers off".to_owned();
    if let Some(url) = database_url {
        ieum_testkit::execute(url, "VACUUM ANALYZE").await;
        line += &format!(" --database-url {url}");
    }
    let (server, client) = (deployment.listen(&line).await, http());
    for query in ["done=false", "done=false&owner=me"] {
        let mut times = Vec::new();
        for _ in 0..10 {
            let (request, began) =
                (client.get(format!("{}/api/v1/actions?{query}", server.url)), Instant::now());
            let answer = request.bearer_auth(&token).send().await.unwrap();
            answer.error_for_status().unwrap().bytes().await.unwrap();
            times.push(began.elapsed());
        }
        println!("{name}, {query}: {}", Times(times));
    }
}

/// All are open and name somebody else, so the reader's own list has to look at every one.
async fn fill(backstage: &Backstage) -> String {
    let person = ieum_testkit::add_person(&backstage.db).await.unwrap();
    let tx = backstage.db.write().await.unwrap();
    for number in 0..MEETINGS {
        let (id, workspace) = (MeetingId(Uuid::new_v4()), WorkspaceId(person.id.0));
        let meeting = Meeting::new(id, workspace, person.id, Choices::default(), Timestamp(number));
        let action = |place: i64| MinutesItem {
            text: "Send the revised budget to the supplier before the next review.".into(),
            owner: Some(format!("Colleague {place}")),
            due_date: (place % 2 == 0).then(|| format!("2026-03-{}", 10 + number % 20)),
            ..Default::default()
        };
        let minutes = Minutes { actions: (0..ACTIONS).map(action).collect(), ..Default::default() };
        tx.add_meeting(&meeting).await.unwrap();
        tx.add_minutes(id, &minutes, MinutesSource::Model, false).await.unwrap();
    }
    tx.commit().await.unwrap();
    ieum_server::create_api_token(&backstage.app, &person.email).await.unwrap()
}
