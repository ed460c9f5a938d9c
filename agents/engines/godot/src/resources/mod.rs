//! What a designer edits in the inspector.

pub(crate) mod profile;
pub(crate) mod settings;
pub(crate) mod structure;

/// Declares a resource whose exports are fields of one of the library's structs, with that struct's
/// defaults. Those after `besides` are for the resource's own code to translate.
macro_rules! mirror {
    (
        $(#[$($about:tt)*])*
        struct $name:ident of $source:ident {
            $($(#[$($attribute:tt)*])* $field:ident: $type:ident = $($path:ident).+;)*
        }
        besides { $($besides:tt)* }
    ) => {
        $(#[$($about)*])*
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub(crate) struct $name {
            $(
                $(#[$($attribute)*])*
                #[init(val = $source::default().$($path).+)]
                $field: $type,
            )*
            $($besides)*
        }

        impl $name {
            fn mirrored(&self) -> $source {
                let mut source = $source::default();
                $(source.$($path).+ = self.$field;)*
                source
            }

            #[allow(dead_code, reason = "only a profile is ever made from the library's")]
            fn mirror(&mut self, source: &$source) {
                $(self.$field = source.$($path).+;)*
            }
        }
    };
}

use mirror;
