//! Gives the Windows program its icon.

fn main() {
    println!("cargo::rerun-if-changed=assets/carom.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some()
        && let Err(error) =
            winresource::WindowsResource::new().set_icon("assets/carom.ico").compile()
    {
        println!("cargo::warning=the program will have no icon: {error}");
    }
}
