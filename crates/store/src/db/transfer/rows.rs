//! Copying every row, a few at a time.

use sea_orm::{ConnectionTrait, DbBackend, QueryResult, Statement, Value};
use uuid::Uuid;

use super::schema::{Column, Table, tables};
use crate::db::{DbError, Read, Result, Write, encoding::storable, postgres::limit_idling};

const ROWS_AT_ONCE: usize = 128;
/// Each database waits for the other here, and for its disk.
const IDLE_LIMIT: &str = "10min";

/// Gives `to` the rows of `from` in place of its own. One is SQLite and the other PostgreSQL, and
/// both have the current schema.
pub async fn copy_rows(from: &Read, to: &Write) -> Result<()> {
    let to_postgres = to.tx.get_database_backend() == DbBackend::Postgres;
    let (sqlite, postgres) = if to_postgres { (from, &**to) } else { (&**to, from) };
    limit_idling(&postgres.tx, IDLE_LIMIT).await?;
    let tables = tables(sqlite, postgres).await?;
    for Table { name, .. } in tables.iter().rev() {
        to.tx.execute_unprepared(&format!(r#"DELETE FROM "{name}""#)).await?;
    }
    for table in &tables {
        let mut rows = read_after(from, table, &[]).await?;
        while let Some(last) = rows.last() {
            let key = last[..table.key_length].to_vec();
            insert(to, table, rows).await?;
            rows = read_after(from, table, &key).await?;
        }
        if to_postgres {
            continue_sequences(to, table).await?;
        }
    }
    Ok(())
}

/// The next rows in the order of their keys. With no `key`, the first.
async fn read_after(from: &Read, table: &Table, key: &[Value]) -> Result<Vec<Vec<Value>>> {
    let backend = from.tx.get_database_backend();
    let (all, keys) = (names(&table.columns), names(&table.columns[..table.key_length]));
    let after = match key.len() {
        0 => String::new(),
        length => format!("WHERE ({keys}) > {}", placeholders(backend, 0, length)),
    };
    let name = &table.name;
    let sql = format!(r#"SELECT {all} FROM "{name}" {after} ORDER BY {keys} LIMIT {ROWS_AT_ONCE}"#);
    let query = Statement::from_sql_and_values(backend, sql, key.to_vec());
    let values = |row: &QueryResult| -> Result<Vec<Value>> {
        (0..table.columns.len()).map(|index| value(row, table, index)).collect()
    };
    from.tx.query_all_raw(query).await?.iter().map(values).collect()
}

fn value(row: &QueryResult, table: &Table, index: usize) -> Result<Value> {
    Ok(match table.columns[index].kind.as_str() {
        "boolean" => row.try_get_by_index::<Option<bool>>(index)?.into(),
        "smallint" => row.try_get_by_index::<Option<i16>>(index)?.into(),
        "integer" => row.try_get_by_index::<Option<i32>>(index)?.into(),
        "bigint" => row.try_get_by_index::<Option<i64>>(index)?.into(),
        "real" => row.try_get_by_index::<Option<f32>>(index)?.into(),
        "double precision" => row.try_get_by_index::<Option<f64>>(index)?.into(),
        "uuid" => row.try_get_by_index::<Option<Uuid>>(index)?.into(),
        "bytea" => row.try_get_by_index::<Option<Vec<u8>>>(index)?.into(),
        "text" => row.try_get_by_index::<Option<String>>(index)?.as_deref().map(storable).into(),
        _ => return Err(DbError::Uncopyable(table.name.clone(), "a column's type is unknown")),
    })
}

async fn insert(to: &Write, table: &Table, rows: Vec<Vec<Value>>) -> Result<()> {
    let (backend, width) = (to.tx.get_database_backend(), table.columns.len());
    let values = (0..rows.len()).map(|row| placeholders(backend, row * width, width));
    let (name, all, values) =
        (&table.name, names(&table.columns), Vec::from_iter(values).join(","));
    let with_own_ids = if backend == DbBackend::Postgres { "OVERRIDING SYSTEM VALUE" } else { "" };
    let sql = format!(r#"INSERT INTO "{name}" ({all}) {with_own_ids} VALUES {values}"#);
    let insert = Statement::from_sql_and_values(backend, sql, rows.into_iter().flatten());
    to.tx.execute_raw(insert).await?;
    Ok(())
}

/// Has new rows numbered from above the copied ones. SQLite does that by itself.
async fn continue_sequences(to: &Write, table: &Table) -> Result<()> {
    for Column { name, sequence, .. } in &table.columns {
        let Some(sequence) = sequence else { continue };
        let sql = format!(r#"SELECT setval($1::regclass, max("{name}")) FROM "{}""#, table.name);
        let set =
            Statement::from_sql_and_values(DbBackend::Postgres, sql, [sequence.clone().into()]);
        to.tx.execute_raw(set).await?;
    }
    Ok(())
}

fn names(columns: &[Column]) -> String {
    Vec::from_iter(columns.iter().map(|column| format!(r#""{}""#, column.name))).join(",")
}

/// `count` of them in brackets, which follow `before` others.
fn placeholders(backend: DbBackend, before: usize, count: usize) -> String {
    let one = |number| if backend == DbBackend::Sqlite { "?".into() } else { format!("${number}") };
    format!("({})", Vec::<String>::from_iter((before + 1..=before + count).map(one)).join(","))
}
