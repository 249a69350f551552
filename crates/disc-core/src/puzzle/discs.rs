//! Each disc's kind and size, kept beside the position so that discs stay numbered 1 to n.

use std::collections::HashMap;
use std::sync::Arc;

use crate::Disc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Traits {
    /// The first disc with this name, and the next one or 0.
    kind: Disc,
    next: Disc,
    count: u16,
    size: Option<u32>,
}

/// `None` where each disc is its own kind, and has its number for its size or a name and no size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Discs(Option<Arc<[Traits]>>);

/// A size is a number, perhaps with more after it, as in `3red`.
pub(crate) fn size_of_name(name: &str) -> Option<u32> {
    name[..name.bytes().take_while(u8::is_ascii_digit).count()]
        .parse()
        .ok()
}

impl Discs {
    /// With `has_sizes`, the names say how large the discs are.
    pub(crate) fn of(names: &[String], has_sizes: bool) -> Self {
        let mut namesakes: HashMap<&str, Vec<Disc>> = HashMap::new();
        for (name, disc) in names.iter().zip(1..) {
            namesakes.entry(name).or_default().push(disc);
        }
        if names.is_empty() || (namesakes.len() == names.len() && !has_sizes) {
            return Self(None);
        }
        let traits = names.iter().zip(1..).map(|(name, disc)| {
            let alike = &namesakes[name.as_str()];
            Traits {
                kind: alike[0],
                next: alike
                    .get(alike.partition_point(|&other| other <= disc))
                    .copied()
                    .unwrap_or(0),
                count: alike.len() as u16,
                size: size_of_name(name).filter(|_| has_sizes),
            }
        });
        Self(Some(traits.collect()))
    }

    #[inline]
    pub(crate) fn are_plain(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    fn traits(&self, disc: Disc) -> Option<&Traits> {
        self.0.as_ref()?.get(usize::from(disc).wrapping_sub(1))
    }

    #[inline]
    pub(crate) fn kind(&self, disc: Disc) -> Disc {
        self.traits(disc).map_or(disc, |traits| traits.kind)
    }

    /// The next disc of the same kind, or 0.
    pub(crate) fn next(&self, disc: Disc) -> Disc {
        self.traits(disc).map_or(0, |traits| traits.next)
    }

    /// How many discs its kind has.
    pub(crate) fn count(&self, disc: Disc) -> usize {
        self.traits(disc).map_or(1, |traits| traits.count.into())
    }

    pub(crate) fn size(&self, disc: Disc) -> Option<u32> {
        self.traits(disc)?.size
    }

    pub(crate) fn has_repeats(&self) -> bool {
        self.0
            .as_ref()
            .is_some_and(|all| all.iter().any(|traits| traits.count > 1))
    }
}
