//! Putting two people's changes together, so that the later one does not undo the earlier.
//!
//! Each merge has three sides: the `base` that the writer saw, the `current` value, which somebody
//! else may have changed since, and the value that is `wanted`.

/// Two people changed the same thing in different ways, so one of them has to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Somebody changed this after it was read; read it again.")]
pub struct Conflict;

/// Merges a value that has no parts, such as a title. A writer who names no `base` overwrites it.
pub fn merge_value<T: PartialEq>(
    base: Option<T>,
    current: &mut T,
    wanted: T,
) -> Result<(), Conflict> {
    match base {
        Some(base) if base == wanted => {}
        Some(base) if base != *current && wanted != *current => return Err(Conflict),
        _ => *current = wanted,
    }
    Ok(())
}

/// Merges a list of distinct entries: what either side added is in, and what either removed is out.
pub fn merge_list<T: PartialEq>(base: Option<Vec<T>>, current: &mut Vec<T>, mut wanted: Vec<T>) {
    if let Some(base) = base {
        wanted.retain(|entry| current.contains(entry) || !base.contains(entry));
        current.retain(|entry| !base.contains(entry) && !wanted.contains(entry));
        wanted.append(current);
    }
    *current = wanted;
}
