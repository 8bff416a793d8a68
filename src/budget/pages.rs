//! Large zeroed buffers. Faulting in fresh 4 KiB pages can cost more than the work done in them, so big
//! buffers ask for huge pages. WebAssembly cannot map any.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

pub(crate) enum Pages<T> {
    Heap(Vec<T>),
    Mapped(MmapMut),
}

impl<T: Pod> Pages<T> {
    /// The memory that `len` items take.
    pub(crate) fn bytes_for(len: usize) -> usize {
        let size = len * size_of::<T>();
        if size < HUGE_PAGE { size } else { size.next_multiple_of(HUGE_PAGE) }
    }

    /// `len` zeroed items, or `None` if the system refuses the memory.
    pub(crate) fn zeroed(len: usize) -> Option<Self> {
        let size = len.checked_mul(size_of::<T>())?;
        if size < HUGE_PAGE || cfg!(target_family = "wasm") {
            return bytemuck::try_zeroed_vec(len).ok().map(Self::Heap);
        }
        let map = MmapMut::map_anon(size.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
        // Only a hint: without huge pages the buffer is slower, and no less right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self::Mapped(map))
    }
}

/// At least as many items as were asked for.
impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(map) => bytemuck::cast_slice(&map[..map.len() - map.len() % size_of::<T>()]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(map) => {
                let whole_items = map.len() - map.len() % size_of::<T>();
                bytemuck::cast_slice_mut(&mut map[..whole_items])
            }
        }
    }
}
