//! What a share link shows, and what it asks for first.

use std::collections::HashMap;

use ieum_core::{CredentialId, MeetingId};
use sea_orm::prelude::*;

use super::credentials::{Grant, granting};
use crate::db::{
    Read, Result, Write,
    tables::credentials::{Column, Entity, Model},
};

/// The default shows the transcript too, and asks for no password.
#[derive(Clone, Default)]
pub struct ShareTerms {
    pub minutes_only: bool,
    pub password_hash: Option<String>,
}

impl Read {
    /// The terms of each of a meeting's links.
    pub async fn share_terms(
        &self,
        meeting: MeetingId,
    ) -> Result<HashMap<CredentialId, ShareTerms>> {
        let rows = Entity::find().filter(granting(Grant::Share(meeting))).all(&self.tx).await?;
        let terms = |Model { id, minutes_only, password_hash, .. }| {
            (CredentialId(id), ShareTerms { minutes_only, password_hash })
        };
        Ok(rows.into_iter().map(terms).collect())
    }
}

impl Write {
    /// For the transaction that adds the link.
    pub async fn set_share_terms(
        &self,
        meeting: MeetingId,
        link: CredentialId,
        terms: &ShareTerms,
    ) -> Result<()> {
        let update = Entity::update_many()
            .col_expr(Column::MinutesOnly, terms.minutes_only.into())
            .col_expr(Column::PasswordHash, terms.password_hash.clone().into());
        let of_link = granting(Grant::Share(meeting)).add(Column::Id.eq(link.0));
        update.filter(of_link).exec(&self.tx).await?;
        Ok(())
    }
}
