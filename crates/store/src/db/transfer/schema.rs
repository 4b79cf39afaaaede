//! The tables, as the two databases describe them. So a new table or column is copied with no
//! change here.
//!
//! SQLite's file holds only Ieum's tables, so it gives their names and keys. PostgreSQL gives the
//! types, since SQLite has one for both ids and bytes.

use std::collections::BTreeMap;

use sea_orm::{ConnectionTrait, Statement, TryGetableMany, Value};

use crate::db::{DbError, Read, Result};

/// Search indexes are left out, as virtual tables and their shadows. Triggers fill them.
const TABLES: &str = "
    SELECT name FROM pragma_table_list
    WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'seaql_migrations'
    ORDER BY name";
const COLUMNS: &str = "SELECT name, pk FROM pragma_table_info(?)";
const PARENTS: &str = r#"SELECT "table" FROM pragma_foreign_key_list(?)"#;
const TYPES: &str = "
    SELECT attname::text, atttypid::regtype::text, pg_get_serial_sequence($1, attname) FROM pg_attribute
    WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''";

pub struct Table {
    pub name: String,
    /// Those that are not generated. The primary key's come first, in its order.
    pub columns: Vec<Column>,
    pub key_length: usize,
    parents: Vec<String>,
}

pub struct Column {
    pub name: String,
    /// As PostgreSQL calls it.
    pub kind: String,
    /// What numbers its new rows on PostgreSQL.
    pub sequence: Option<String>,
}

/// Each comes after those that it refers to.
pub async fn tables(sqlite: &Read, postgres: &Read) -> Result<Vec<Table>> {
    let mut waiting = Vec::new();
    for name in select::<String>(sqlite, TABLES, None).await? {
        waiting.push(table(sqlite, postgres, name).await?);
    }
    let mut tables = Vec::<Table>::new();
    while let Some(first) = waiting.first() {
        let is_placed = |name: &String| tables.iter().any(|table| table.name == *name);
        let next = waiting.iter().position(|table| table.parents.iter().all(is_placed));
        let circle = || DbError::Uncopyable(first.name.clone(), "foreign keys run in a circle");
        let next = next.ok_or_else(circle)?;
        tables.push(waiting.remove(next));
    }
    Ok(tables)
}

async fn table(sqlite: &Read, postgres: &Read, name: String) -> Result<Table> {
    let mut listed: Vec<(String, i64)> = select(sqlite, COLUMNS, Some(&name)).await?;
    listed.sort_by_key(|&(_, place_in_key)| (place_in_key == 0, place_in_key));
    let key_length = listed.iter().filter(|(_, place_in_key)| *place_in_key > 0).count();
    if key_length == 0 {
        return Err(DbError::Uncopyable(name, "it has no primary key"));
    }

    let mut typed = BTreeMap::new();
    let types: Vec<(String, String, Option<String>)> = select(postgres, TYPES, Some(&name)).await?;
    for (name, kind, sequence) in types {
        typed.insert(name.clone(), Column { name, kind, sequence });
    }
    let columns: Option<Vec<_>> = listed.iter().map(|(name, _)| typed.remove(name)).collect();
    let Some(columns) = columns.filter(|_| typed.is_empty()) else {
        return Err(DbError::Uncopyable(name, "it has other columns in the other database"));
    };
    let parents = select(sqlite, PARENTS, Some(&name)).await?;
    Ok(Table { name, columns, key_length, parents })
}

/// The rows of a query that has one parameter at most.
pub async fn select<T: TryGetableMany>(
    read: &Read,
    sql: &str,
    parameter: Option<&str>,
) -> Result<Vec<T>> {
    let backend = read.tx.get_database_backend();
    let query = Statement::from_sql_and_values(backend, sql, parameter.map(Value::from));
    let rows = read.tx.query_all_raw(query).await?;
    rows.iter().map(|row| Ok(row.try_get_many_by_index()?)).collect()
}
