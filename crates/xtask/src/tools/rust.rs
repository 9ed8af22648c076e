//! Rust with its wasm target, Trunk, wasm-bindgen and wasm-opt.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::{has_micromamba, provide, provide_from_conda};

const RUST: &str = "1.96.0";
const TRUNK: &str = "0.21.14";
/// Trunk.toml names the same version, for when Trunk downloads it.
const BINARYEN: &str = "121";
const WASM_OPT_CRATE: &str = "0.116.1";

pub fn set_up(sh: &Shell) -> Result<()> {
    // These name the toolchain that compiled xtask, and would win over PATH.
    sh.set_var("CARGO", "cargo");
    sh.set_var("RUSTUP_TOOLCHAIN", RUST);
    if has_micromamba() {
        let packages = [
            format!("rust={RUST}"),
            format!("rust-std-wasm32-unknown-unknown={RUST}"),
            format!("rust-src={RUST}"),
            format!("trunk={TRUNK}"),
            format!("binaryen={BINARYEN}"),
        ];
        return provide_from_conda(sh, &format!("conda-rust-{RUST}-src-trunk-{TRUNK}-binaryen-{BINARYEN}"), &packages);
    }
    which::which("rustup").context("this needs rustup (https://rustup.rs) or micromamba on PATH")?;
    // Asking first keeps later runs off the network.
    let installed =
        cmd!(sh, "rustup component list --installed").env("RUSTUP_AUTO_INSTALL", "0").ignore_stderr().read();
    if !installed.is_ok_and(|installed| {
        ["wasm32-unknown-unknown", "clippy", "rustfmt", "rust-src"].iter().all(|part| installed.contains(part))
    }) {
        cmd!(sh, "rustup toolchain install {RUST} --no-self-update --profile minimal")
            .args(["--component", "clippy,rustfmt,rust-src", "--target", "wasm32-unknown-unknown"])
            .run()?;
    }
    Ok(())
}

/// Variables under which the wasm gets a standard library built for size, in which a panic is a bare trap. That
/// takes 20 kB off every page. The options are unstable, which is safe while the compiler's version is pinned.
pub fn small_wasm() -> [(&'static str, &'static str); 4] {
    [
        ("RUSTC_BOOTSTRAP", "1"),
        ("CARGO_UNSTABLE_BUILD_STD", "std,panic_abort"),
        ("CARGO_UNSTABLE_BUILD_STD_FEATURES", "optimize_for_size"),
        ("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-Zunstable-options -Cpanic=immediate-abort"),
    ]
}

pub fn set_up_trunk(sh: &Shell) -> Result<()> {
    if !has_micromamba() {
        // Trunk downloads wasm-bindgen and wasm-opt by itself.
        return provide_from_cargo(sh, "trunk", "trunk", TRUNK);
    }
    provide_wasm_bindgen(sh)
}

/// Puts wasm-bindgen and wasm-opt on the path, which those that Trunk downloads are not.
pub fn set_up_wasm_tools(sh: &Shell) -> Result<()> {
    if !has_micromamba() {
        provide_from_cargo(sh, "wasm-opt", "wasm-opt", WASM_OPT_CRATE)?;
    }
    provide_wasm_bindgen(sh)
}

/// conda-forge has none, and its version must be exactly the library's.
fn provide_wasm_bindgen(sh: &Shell) -> Result<()> {
    let id = cmd!(sh, "cargo pkgid --locked wasm-bindgen").read()?;
    let (_, version) = id.rsplit_once('@').context("Cargo.lock has no version of wasm-bindgen")?;
    provide_from_cargo(sh, "wasm-bindgen-cli", "wasm-bindgen", version)
}

fn provide_from_cargo(sh: &Shell, package: &str, binary: &str, version: &str) -> Result<()> {
    provide(sh, &format!("{binary}-{version}"), |folder| {
        let install = cmd!(sh, "cargo install {package} --version {version} --locked --bin {binary} --root {folder}");
        // Full optimisation would cost minutes here to save moments later.
        Ok(install.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1").run()?)
    })
}
