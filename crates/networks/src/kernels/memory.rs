//! Memory for packed weights, laid out so that they can be read as fast as the machine allows.

use std::{
    cell::Cell,
    marker::PhantomData,
    ops::{Deref, DerefMut},
    slice,
    sync::{Arc, Weak},
};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use memmap2::{MmapMut, MmapRaw};

/// A line of the cache. A vector that lies across two takes twice as long to load.
const LINE: usize = 64;
/// Matrices from this size on are a model's own. Those of attention are smaller, and do not last.
const LARGE: usize = 256 << 10;
/// Large matrices share slabs, since each is too small for huge pages. A slab goes back to the system
/// with its last matrix.
const SLAB: usize = 32 << 20;

thread_local! {
    /// The slab that is being filled, and how much of it is taken. A thread loads one model at a time.
    static OPEN: Cell<(Weak<MmapRaw>, usize)> = const { Cell::new((Weak::new(), 0)) };
}

/// Values that start at a line of the cache.
pub struct Memory<T> {
    place: Place,
    start: usize,
    length: usize,
    value: PhantomData<T>,
}

enum Place {
    Heap(Vec<u8>),
    Slab(Arc<MmapRaw>),
}

impl<T: Pod> Memory<T> {
    pub fn zeroed(count: usize) -> Self {
        let length = count * size_of::<T>();
        let (place, start) = in_slab(length).unwrap_or_else(|| {
            let bytes = vec![0_u8; length + LINE];
            let start = bytes.as_ptr().align_offset(LINE);
            (Place::Heap(bytes), start)
        });
        Self { place, start, length, value: PhantomData }
    }
}

/// Takes `length` bytes that nobody has had before.
fn in_slab(length: usize) -> Option<(Place, usize)> {
    if length < LARGE {
        return None;
    }
    let (open, taken) = OPEN.take();
    let (slab, start) = match open.upgrade() {
        Some(slab) if taken + length <= slab.len() => (slab, taken),
        _ => {
            let slab = MmapRaw::from(MmapMut::map_anon(length.max(SLAB)).ok()?);
            // Only a wish: without huge pages, reading is slower and no more.
            #[cfg(target_os = "linux")]
            let _ = slab.advise(memmap2::Advice::HugePage);
            (Arc::new(slab), 0)
        }
    };
    OPEN.set((Arc::downgrade(&slab), start + length.next_multiple_of(LINE)));
    Some((Place::Slab(slab), start))
}

impl<T: Pod> Deref for Memory<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        cast_slice(match &self.place {
            Place::Heap(bytes) => &bytes[self.start..][..self.length],
            // SAFETY: these bytes lie in the slab, which lives as long as `self`, and are only its.
            Place::Slab(slab) => unsafe {
                slice::from_raw_parts(slab.as_ptr().add(self.start), self.length)
            },
        })
    }
}

impl<T: Pod> DerefMut for Memory<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        cast_slice_mut(match &mut self.place {
            Place::Heap(bytes) => &mut bytes[self.start..][..self.length],
            // SAFETY: as for reading them.
            Place::Slab(slab) => unsafe {
                slice::from_raw_parts_mut(slab.as_mut_ptr().add(self.start), self.length)
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_of_any_size_is_zeroed_aligned_and_its_own() {
        let lengths = [1, LARGE + 1, LARGE, SLAB - LARGE, LARGE, SLAB + 1, 100];
        let mut all = lengths.map(Memory::<u8>::zeroed);
        for ((memory, length), mark) in all.iter_mut().zip(lengths).zip(1..) {
            assert!(memory.as_ptr().addr().is_multiple_of(LINE) && **memory == vec![0; length]);
            memory.fill(mark);
        }
        assert!(all.iter().zip(1..).all(|(memory, mark)| memory.iter().all(|&it| it == mark)));
        drop(all);
        assert!(OPEN.take().0.upgrade().is_none());
    }
}
