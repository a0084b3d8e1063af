//! Defines a set with a bit for each member.

macro_rules! bit_set {
    ($set:ident, $member:ty, $bits:ty, $size:expr) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub(crate) struct $set($bits);

        #[allow(dead_code, reason = "no set needs all of these")]
        impl $set {
            pub(crate) const EMPTY: $set = $set(0);
            pub(crate) const ALL: $set = $set((1 << $size) - 1);

            pub(crate) const fn with(self, member: $member) -> $set {
                $set(self.0 | 1 << member.index())
            }

            pub(crate) const fn without(self, member: $member) -> $set {
                $set(self.0 & !(1 << member.index()))
            }

            pub(crate) fn remove(&mut self, member: $member) {
                *self = self.without(member);
            }

            pub(crate) const fn contains(self, member: $member) -> bool {
                self.0 >> member.index() & 1 != 0
            }

            pub(crate) const fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub(crate) const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            pub(crate) fn first(self) -> Option<$member> {
                (self.0 != 0).then(|| <$member>::from_index(self.0.trailing_zeros() as usize))
            }

            /// The member, if there is exactly one.
            pub(crate) fn single(self) -> Option<$member> {
                self.first().filter(|_| self.0 & (self.0 - 1) == 0)
            }

            pub(crate) fn iter(mut self) -> impl Iterator<Item = $member> + Clone {
                std::iter::from_fn(move || {
                    let first = self.first()?;
                    self.0 &= self.0 - 1;
                    Some(first)
                })
            }
        }

        impl From<$member> for $set {
            fn from(member: $member) -> $set {
                $set::EMPTY.with(member)
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> $set {
                members.into_iter().fold($set::EMPTY, $set::with)
            }
        }

        bit_set!(@operator $set, BitOr, bitor, BitOrAssign, bitor_assign, |);
        bit_set!(@operator $set, BitAnd, bitand, BitAndAssign, bitand_assign, &);
        bit_set!(@operator $set, Sub, sub, SubAssign, sub_assign, &!);
    };
    (@operator $set:ident, $op:ident, $method:ident, $assign:ident, $assign_method:ident, $($sign:tt)+) => {
        impl std::ops::$op for $set {
            type Output = $set;
            fn $method(self, other: $set) -> $set {
                $set(self.0 $($sign)+ other.0)
            }
        }

        impl std::ops::$assign for $set {
            fn $assign_method(&mut self, other: $set) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    };
}

pub(super) use bit_set;
