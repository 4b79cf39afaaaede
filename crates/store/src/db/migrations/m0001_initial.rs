//! Times are milliseconds since the Unix epoch, and positions are samples.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for table in [&accounts()[..], &meetings(), &audio(), &texts(), &jobs()].concat() {
            manager.create_table(table).await?;
        }
        for (name, table, columns) in [
            ("members_by_user", "members", ["user_id"].as_slice()),
            ("meetings_by_workspace", "meetings", &["workspace_id", "created_at"]),
            ("meetings_in_progress", "meetings", &["ended_at", "owner_id"]),
            ("meetings_failed", "meetings", &["failed"]),
            ("credentials_by_user", "credentials", &["user_id"]),
            ("credentials_by_subject", "credentials", &["subject_id"]),
            ("jobs_in_turn", "jobs", &["queue", "priority", "due_at"]),
        ] {
            let mut index = Index::create();
            for &column in columns {
                index.col(column);
            }
            manager.create_index(index.name(name).table(table).take()).await?;
        }
        Ok(())
    }
}

fn accounts() -> [TableCreateStatement; 7] {
    [
        table("users", &["id"])
            .col(uuid("id"))
            .col(text_uniq("email"))
            .col(text("password_hash"))
            .col(big_integer("created_at"))
            .take(),
        table("identities", &["issuer", "subject"])
            .col(text("issuer"))
            .col(text("subject"))
            .col(uuid("user_id"))
            .foreign_key(&mut belongs("user_id", "users"))
            .take(),
        table("workspaces", &["id"])
            .col(uuid("id"))
            .col(text("name"))
            .col(text("preferences"))
            .take(),
        table("webhooks", &["workspace_id"])
            .col(uuid("workspace_id"))
            .col(text("url"))
            .col(text("secret"))
            .col(text_null("last_failure"))
            .foreign_key(&mut belongs("workspace_id", "workspaces"))
            .take(),
        table("login_attempts", &["sha256"])
            .col(text("sha256"))
            .col(integer("count"))
            .col(big_integer("expires_at"))
            .take(),
        table("members", &["workspace_id", "user_id"])
            .col(uuid("workspace_id"))
            .col(uuid("user_id"))
            .col(text("role"))
            .col(big_integer("joined_at"))
            .foreign_key(&mut belongs("workspace_id", "workspaces"))
            .foreign_key(&mut belongs("user_id", "users"))
            .take(),
        table("credentials", &["sha256"])
            .col(text("sha256"))
            .col(uuid("id"))
            .col(text("kind"))
            .col(uuid_null("user_id"))
            // An invitation's workspace, or a share link's meeting.
            .col(uuid_null("subject_id"))
            .col(text("name"))
            .col(big_integer("created_at"))
            .col(big_integer_null("expires_at"))
            .foreign_key(&mut belongs("user_id", "users"))
            .take(),
    ]
}

fn meetings() -> [TableCreateStatement; 2] {
    [
        table("meetings", &["id"])
            .col(uuid("id"))
            .col(uuid("workspace_id"))
            .col(uuid("owner_id"))
            .col(text("title"))
            .col(text_null("language"))
            .col(boolean("backlog"))
            .col(text_null("model"))
            .col(boolean("private"))
            .col(text_null("import"))
            .col(boolean("deleted"))
            .col(boolean("failed"))
            .col(big_integer("created_at"))
            .col(big_integer_null("paused_since"))
            .col(big_integer_null("ended_at"))
            .col(big_integer_null("wait_until"))
            .col(text_null("stage"))
            .col(big_integer("stored_samples"))
            .col(big_integer_null("keep_until"))
            .col(big_integer("speech_count"))
            .col(big_integer("speech_discarded"))
            .col(big_integer("edition"))
            .col(text_null("regenerate"))
            .col(integer_null("unannounced"))
            .col(big_integer("generation"))
            .col(big_integer_null("uploads_until"))
            .foreign_key(&mut belongs("workspace_id", "workspaces"))
            .foreign_key(&mut belongs("owner_id", "users"))
            .take(),
        in_meeting("captures", &["id"])
            .col(uuid("id"))
            .col(integer("ordinal"))
            .col(text("device"))
            .col(boolean("backlog"))
            .col(big_integer("started_at"))
            .col(big_integer("signalled_at"))
            .col(big_integer("chunk_at"))
            .col(big_integer_null("closed_at"))
            .col(text_null("stop"))
            .col(text_null("reason"))
            .col(big_integer_null("declared_end"))
            .col(big_integer_null("declared_chunks"))
            .col(text("track"))
            .col(big_integer("listened_to"))
            .take(),
    ]
}

fn audio() -> [TableCreateStatement; 3] {
    let chunk = |name| {
        in_meeting(name, &["capture_id", "seq"])
            .col(uuid("capture_id"))
            .col(big_integer("seq"))
            .col(big_integer("start_sample"))
            .col(big_integer("end_sample"))
            .col(text("sha256"))
            .col(text_null("gap"))
            .take()
    };
    [
        chunk("chunks")
            .col(big_integer("generation"))
            // Null once the audio is deleted. The row stays, to answer a late retry.
            .col(text_null("object_key"))
            .col(text_null("object_version"))
            .index(Index::create().unique().col("meeting_id").col("capture_id").col("start_sample"))
            .take(),
        chunk("reservations").col(text("object_key")).col(big_integer("expires_at")).take(),
        in_meeting("parts", &["number"])
            .col(integer("number"))
            .col(text("sha256"))
            .col(text("object_key"))
            .col(text_null("object_version"))
            .take(),
    ]
}

fn texts() -> [TableCreateStatement; 4] {
    [
        in_meeting("speech", &["number"])
            .col(big_integer("number"))
            .col(uuid("capture_id"))
            .col(big_integer("start_sample"))
            .col(big_integer("end_sample"))
            .col(text("text"))
            .take(),
        in_meeting("minutes", &["revision"])
            .col(integer("revision"))
            .col(text("content"))
            .col(text("source"))
            .col(boolean("held_back"))
            .col(big_integer("created_at"))
            .take(),
        in_meeting("drafts", &[]).col(text("content")).take(),
        in_meeting("notes", &["id"])
            .col(uuid("id"))
            .col(big_integer("noted_at"))
            // Null once it is deleted. The row stays, so that a late retry does not bring it back.
            .col(text_null("text"))
            .take(),
    ]
}

fn jobs() -> [TableCreateStatement; 2] {
    [
        table("jobs", &["id"])
            .col(uuid("id"))
            .col(uuid("meeting_id"))
            .col(text("task"))
            .col(text("queue"))
            .col(integer("priority"))
            .col(big_integer("due_at"))
            .col(big_integer("first_due_at"))
            .col(integer("attempts"))
            .col(big_integer("epoch"))
            .col(uuid_null("attempt_id"))
            .col(uuid_null("owner"))
            .col(big_integer_null("expires_at"))
            .index(Index::create().unique().col("meeting_id").col("task"))
            .foreign_key(&mut belongs("meeting_id", "meetings"))
            .take(),
        table("workers", &["id"])
            .col(uuid("id"))
            .col(text("speech_state"))
            .col(integer_null("speech_percent"))
            .col(big_integer("expires_at"))
            .take(),
    ]
}

fn table(name: &'static str, key: &[&'static str]) -> TableCreateStatement {
    let mut primary = Index::create();
    for &column in key {
        primary.col(column);
    }
    Table::create().table(name).primary_key(&mut primary).take()
}

fn in_meeting(name: &'static str, key: &[&'static str]) -> TableCreateStatement {
    table(name, &[&["meeting_id"], key].concat())
        .col(uuid("meeting_id"))
        .foreign_key(&mut belongs("meeting_id", "meetings"))
        .take()
}

fn belongs(column: &'static str, to: &'static str) -> ForeignKeyCreateStatement {
    ForeignKey::create().from_col(column).to(to, "id").take()
}
