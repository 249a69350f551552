//! Large zeroed arrays. They come straight from the system, which commits a page only when it is
//! touched, takes all of them back on drop, and on Linux is asked for huge pages.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::Limit;

/// Below this, the allocator's recycled memory is quicker than fresh pages.
const MAPPED_FROM_BYTES: usize = 2 << 20;

pub(crate) enum Buffer<T> {
    Heap(Vec<T>),
    Mapped(MmapMut, PhantomData<T>),
}

impl<T: FromBytes + Clone> Buffer<T> {
    pub(crate) fn zeroed(length: usize) -> Result<Self, Limit> {
        let bytes = length.checked_mul(size_of::<T>()).ok_or(Limit::Memory)?;
        if bytes < MAPPED_FROM_BYTES {
            return Ok(Self::Heap(vec![T::new_zeroed(); length]));
        }
        let map = MmapMut::map_anon(bytes).map_err(|_| Limit::Memory)?;
        // Only a hint: ordinary pages work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(map, PhantomData))
    }
}

impl<T: FromBytes + Immutable> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(map, _) => <[T]>::ref_from_bytes(map).expect("pages are aligned"),
        }
    }
}

impl<T: FromBytes + IntoBytes + Immutable> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(map, _) => <[T]>::mut_from_bytes(map).expect("pages are aligned"),
        }
    }
}
