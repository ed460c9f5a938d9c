//! One declaration for each setting: its docs, default, range and `with_*` method.

/// Declares a struct of settings. It is exported for the other breachwork crates alone.
#[doc(hidden)]
#[macro_export]
macro_rules! settings {
    (
        $(#[$about:meta])*
        pub struct $name:ident {$(
            $(#[$doc:meta])*
            $field:ident / $with:ident: $type:ty = $default:expr $(, in $range:expr)?;
        )*}
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[$doc])*
            #[doc = ""]
            #[doc = concat!("Default: `", stringify!($default), "`.")]
            $(#[doc = concat!("Range: `", stringify!($range), "`.")])?
            pub $field: $type,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
                #[must_use]
                pub fn $with(self, $field: $type) -> Self {
                    Self { $field, ..self }
                }
            )*

            pub(crate) fn check_ranges(&self) -> Result<(), $crate::OutOfRange> {
                $($($crate::OutOfRange::check(stringify!($field), self.$field as f32, $range)?;)?)*
                Ok(())
            }
        }
    };
}
