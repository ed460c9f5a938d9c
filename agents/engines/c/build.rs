//! Names the shared library, so that a program finds it wherever it is shipped, and not where it
//! lay when the program was linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let flag = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android") => "-Wl,-soname,libbreachwork.so",
        Ok("macos" | "ios") => "-Wl,-install_name,@rpath/libbreachwork.dylib",
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib={flag}");
}
