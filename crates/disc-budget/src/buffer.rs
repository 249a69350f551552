//! Large zeroed arrays.

use std::fmt;
use std::ops::{Deref, DerefMut};

use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::Limit;

/// An array of zeros whose allocation can fail.
///
/// A large one comes straight from the system, which commits a page only when it is touched, takes
/// all of them back on drop, and on Linux is asked for huge pages.
///
/// ```
/// let mut counts = disc_budget::Buffer::<u32>::zeroed(1 << 20).unwrap();
/// counts[7] += 1;
/// ```
pub struct Buffer<T>(Memory<T>);

enum Memory<T> {
    Heap(Vec<T>),
    #[cfg(not(target_family = "wasm"))]
    Mapped(memmap2::MmapMut),
}

impl<T: FromBytes + Clone> Buffer<T> {
    /// A buffer of `length` zeros. Have their bytes [granted](crate::Budget::grant) first.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory.
    pub fn zeroed(length: usize) -> Result<Self, Limit> {
        // Below 2 MiB, the allocator's recycled memory is quicker than fresh pages.
        #[cfg(not(target_family = "wasm"))]
        if let bytes @ 0x20_0000.. = length.saturating_mul(size_of::<T>()) {
            let map = memmap2::MmapMut::map_anon(bytes).map_err(|_| Limit::Memory)?;
            // Only a hint: ordinary pages work too.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            return Ok(Self(Memory::Mapped(map)));
        }
        let mut items = Vec::new();
        items.try_reserve_exact(length).map_err(|_| Limit::Memory)?;
        items.resize(length, T::new_zeroed());
        Ok(Self(Memory::Heap(items)))
    }
}

impl<T: FromBytes + Immutable> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Memory::Heap(items) => items,
            #[cfg(not(target_family = "wasm"))]
            Memory::Mapped(map) => <[T]>::ref_from_bytes(map).expect("pages are aligned"),
        }
    }
}

impl<T: FromBytes + IntoBytes + Immutable> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Memory::Heap(items) => items,
            #[cfg(not(target_family = "wasm"))]
            Memory::Mapped(map) => <[T]>::mut_from_bytes(map).expect("pages are aligned"),
        }
    }
}

impl<T> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffer").finish_non_exhaustive()
    }
}
