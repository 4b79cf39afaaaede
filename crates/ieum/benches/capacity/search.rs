//! Search through the API, in one workspace of 1,000 one-hour meetings.

use ieum_core::{Choices, Meeting, MeetingId, RowId, Timestamp, WorkspaceId};
use ieum_search::terms;
use ieum_store::{Entry, EntryKind};
use ieum_testkit::{http, services::Postgres};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::time::Instant;
use uuid::Uuid;

use crate::{Backstage, Times, deployment::Deployment};

const MEETINGS: i64 = 1_000;
/// A sentence every five seconds.
const ROWS: i64 = 720;
const WORDS_PER_ROW: usize = 12;
const VOCABULARY: f64 = 30_000.0;

pub async fn run() {
    search("SQLite", None).await;
    let Some(postgres) = Postgres::start().await else { return };
    search("PostgreSQL", Some(&postgres.create_database().await)).await;
}

async fn search(name: &str, database_url: Option<&str>) {
    let deployment = Deployment::default();
    let backstage = Backstage::of(&deployment, database_url).await;
    let token = fill(&backstage).await;
    let mut line = "serve --workers off".to_owned();
    if let Some(url) = database_url {
        // As autovacuum does, in time.
        ieum_testkit::execute(url, "VACUUM ANALYZE").await;
        line += &format!(" --database-url {url}");
    }
    let (server, client) = (deployment.listen(&line).await, http());

    let queries: [(&str, &[usize]); 6] = [
        ("the commonest word", &[1]),
        ("two common words", &[2, 3]),
        ("a middling word", &[500]),
        ("a rare word", &[25_000]),
        ("a common and a rare word", &[1, 25_000]),
        ("a word that nobody said", &[40_000]),
    ];
    for (what, ranks) in queries {
        let (mut times, mut hits) = (Vec::new(), 0);
        for korean in [false, true].repeat(5) {
            let words = Vec::from_iter(ranks.iter().map(|&rank| word(rank, korean))).join(" ");
            let (request, began) =
                (client.get(format!("{}/api/v1/search?q={words}", server.url)), Instant::now());
            let answer =
                request.bearer_auth(&token).send().await.unwrap().error_for_status().unwrap();
            hits += answer.text().await.unwrap().matches("meeting_id").count();
            times.push(began.elapsed());
        }
        println!("{name}, {what}, {} hits: {}", hits / times.len(), Times(times));
    }
}

/// Half of the meetings are in each script, with words as unevenly common as real ones (Zipf's law).
async fn fill(backstage: &Backstage) -> String {
    let (person, mut random) =
        (ieum_testkit::add_person(&backstage.db).await.unwrap(), StdRng::seed_from_u64(1));
    for number in 0..MEETINGS {
        let meeting = Meeting::new(
            MeetingId(Uuid::new_v4()),
            WorkspaceId(person.id.0),
            person.id,
            Choices::default(),
            Timestamp(number),
        );
        let entries = (1..=ROWS).map(|row| {
            let words = [(); WORDS_PER_ROW]
                .map(|()| word(VOCABULARY.powf(random.random()) as usize, number % 2 == 1));
            let text = words.join(" ");
            Entry { item: Some(RowId::speech(row).0), terms: terms(&text), text }
        });
        let (entries, tx) = (Vec::from_iter(entries), backstage.db.write().await.unwrap());
        tx.add_meeting(&meeting).await.unwrap();
        tx.index(&meeting, EntryKind::Speech, &entries).await.unwrap();
        tx.commit().await.unwrap();
    }
    ieum_server::create_api_token(&backstage.app, &person.email).await.unwrap()
}

/// Made up, and the same for the same rank: 2 to 4 syllables, or 3 to 8 letters.
fn word(rank: usize, korean: bool) -> String {
    let mut bits = (rank as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 8;
    let (first, choices, step, length) = if korean {
        ('가', 399, 28, 2 + rank % 3)
    } else {
        ('a', 26, 1, 3 + rank.ilog2() as usize / 3)
    };
    let letter = |_| {
        let choice = bits % choices;
        bits /= choices;
        char::from_u32(first as u32 + step * choice as u32).unwrap()
    };
    (0..length).map(letter).collect()
}
