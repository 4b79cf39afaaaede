//! People.

use std::collections::HashMap;

use ieum_core::{Person, UserId};
use sea_orm::{QuerySelect, entity::*, prelude::*, sea_query::OnConflict};

use crate::db::{
    Read, Result, Write,
    tables::{
        identities,
        users::{Column, Entity, Model},
    },
};

/// A person's account.
#[derive(Clone)]
pub struct User {
    pub id: UserId,
    pub email: String,
    /// What they want to be called.
    pub name: Option<String>,
    /// The name of the time zone that they were last in.
    pub time_zone: Option<String>,
    /// Empty for a person who has no password.
    pub password_hash: String,
}

impl User {
    /// Without a name, they go by the start of their address.
    pub fn person(&self) -> Person {
        person(self.id, self.name.as_deref(), &self.email)
    }
}

pub(super) fn person(user_id: UserId, name: Option<&str>, email: &str) -> Person {
    Person { user_id, name: name.or(email.split('@').next()).unwrap_or_default().to_owned() }
}

impl Read {
    /// Whether any account has been made.
    pub async fn has_users(&self) -> Result<bool> {
        Ok(Entity::find().one(&self.tx).await?.is_some())
    }

    /// The account with this id.
    pub async fn user(&self, id: UserId) -> Result<Option<User>> {
        Ok(Entity::find_by_id(id.0).one(&self.tx).await?.map(user))
    }

    /// What these people are called; see [`User::person`].
    pub async fn names(&self, ids: &[UserId]) -> Result<HashMap<UserId, String>> {
        let query = Entity::find().filter(Column::Id.is_in(ids.iter().map(|id| id.0)));
        let people = query.all(&self.tx).await?.into_iter().map(|row| user(row).person());
        Ok(people.map(|person| (person.user_id, person.name)).collect())
    }

    /// The account with this email address.
    pub async fn user_by_email(&self, email: &str) -> Result<Option<User>> {
        Ok(Entity::find().filter(Column::Email.eq(email)).one(&self.tx).await?.map(user))
    }

    /// The account that a person of an identity provider is connected to.
    pub async fn identity(&self, issuer: &str, subject: &str) -> Result<Option<UserId>> {
        let row = identities::Entity::find_by_id((issuer.to_owned(), subject.to_owned()))
            .one(&self.tx)
            .await?;
        Ok(row.map(|row| UserId(row.user_id)))
    }

    /// Whether somebody of this identity provider is connected to the account.
    pub async fn has_identity(&self, issuer: &str, user: UserId) -> Result<bool> {
        let query = identities::Entity::find()
            .filter(identities::Column::Issuer.eq(issuer))
            .filter(identities::Column::UserId.eq(user.0));
        Ok(query.one(&self.tx).await?.is_some())
    }
}

impl Write {
    /// Adds an account. Returns false, and adds nothing, if its address is taken.
    pub async fn add_user(&self, user: &User) -> Result<bool> {
        let row = Model {
            id: user.id.0,
            email: user.email.clone(),
            name: user.name.clone(),
            time_zone: user.time_zone.clone(),
            password_hash: user.password_hash.clone(),
            created_at: self.clock().await?.0,
        };
        let insert = Entity::insert(row.into_active_model())
            .on_conflict(OnConflict::column(Column::Email).do_nothing().to_owned());
        Ok(insert.exec_without_returning(&self.tx).await? == 1)
    }

    /// Connects a person of an identity provider to an account.
    pub async fn add_identity(&self, issuer: &str, subject: &str, user: UserId) -> Result<()> {
        let row =
            identities::Model { issuer: issuer.into(), subject: subject.into(), user_id: user.0 };
        self.insert(row.into_active_model()).await
    }

    /// Disconnects an account from every identity provider.
    pub async fn remove_identities(&self, user: UserId) -> Result<()> {
        let theirs = identities::Column::UserId.eq(user.0);
        identities::Entity::delete_many().filter(theirs).exec(&self.tx).await?;
        Ok(())
    }

    /// Changes an account's password.
    pub async fn set_password_hash(&self, id: UserId, hash: &str) -> Result<()> {
        let update = Entity::update_many().col_expr(Column::PasswordHash, hash.into());
        update.filter(Column::Id.eq(id.0)).exec(&self.tx).await?;
        Ok(())
    }

    /// Changes what a person is called.
    pub async fn set_user_name(&self, id: UserId, name: Option<String>) -> Result<()> {
        let update = Entity::update_many().col_expr(Column::Name, name.into());
        update.filter(Column::Id.eq(id.0)).exec(&self.tx).await?;
        Ok(())
    }

    /// Changes the time zone that a person is in.
    pub async fn set_time_zone(&self, id: UserId, name: &str) -> Result<()> {
        let update = Entity::update_many().col_expr(Column::TimeZone, name.into());
        update.filter(Column::Id.eq(id.0)).exec(&self.tx).await?;
        Ok(())
    }

    /// Locks an account, so that its changes take turns where a rule spans several of its meetings.
    pub async fn lock_user(&self, id: UserId) -> Result<()> {
        Entity::find_by_id(id.0).lock_exclusive().one(&self.tx).await?;
        Ok(())
    }
}

pub(in crate::db) fn user(row: Model) -> User {
    User {
        id: UserId(row.id),
        email: row.email,
        name: row.name,
        time_zone: row.time_zone,
        password_hash: row.password_hash,
    }
}
