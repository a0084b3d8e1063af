//! How long work learns that it is no longer wanted.

/// Long work asks this now and then, and gives up once it says yes.
pub(crate) type IsCancelled<'a> = &'a dyn Fn() -> bool;
