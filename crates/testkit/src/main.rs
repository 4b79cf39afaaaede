//! `ieum-services`: a private PostgreSQL and MinIO for the browser tests. It prints the variables
//! for a server to use them, as one line of JSON, and stops them when standard input closes.

use std::{collections::BTreeMap, io, process::ExitCode};

use ieum_testkit::services::{Postgres, S3Kind, S3Server};

const NOT_INSTALLED: u8 = 3;

#[tokio::main]
async fn main() -> ExitCode {
    let (Some(postgres), Some(minio)) =
        tokio::join!(Postgres::start(), S3Server::start(S3Kind::Minio))
    else {
        return NOT_INSTALLED.into();
    };
    let bucket = minio.create_bucket(true).await;
    let mut variables = BTreeMap::from(bucket.variables());
    variables.insert("IEUM_DATABASE_URL", postgres.create_database().await);
    variables.insert(
        "IEUM_TEST_BUCKET_DIR",
        minio.data_folder().join(bucket.name).display().to_string(),
    );
    println!("{}", serde_json::json!(variables));
    io::copy(&mut io::stdin(), &mut io::sink()).ok();
    ExitCode::SUCCESS
}
