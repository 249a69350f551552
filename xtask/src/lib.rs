//! Holds no code: it has the manual's Rust examples run as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/libraries.md")]
struct Libraries;
