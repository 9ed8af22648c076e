//! Builds the simulator alone for the browser, into `target/probe/`, where tests and benchmarks find it.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools::rust::{set_up_wasm_tools, small_wasm};

const FOLDER: &str = "target/probe";
const FEATURES: [&str; 3] = ["--enable-simd", "--enable-bulk-memory", "--enable-nontrapping-float-to-int"];

/// With a profile and the wasm-opt level that `index.html` pairs with it.
pub fn build(sh: &Shell, profile: &str, level: &str) -> Result<()> {
    set_up_wasm_tools(sh)?;
    let folder = format!("{FOLDER}/{profile}");
    cmd!(sh, "cargo build --locked --package lab-probe --target wasm32-unknown-unknown --profile {profile}")
        .envs(small_wasm())
        .run()?;
    cmd!(sh, "wasm-bindgen --target web --out-dir {folder} target/wasm32-unknown-unknown/{profile}/lab_probe.wasm")
        .run()?;
    Ok(cmd!(sh, "wasm-opt -O{level} {FEATURES...} {folder}/lab_probe_bg.wasm -o {folder}/lab_probe_bg.wasm").run()?)
}

pub fn write_native_fingerprints(sh: &Shell) -> Result<()> {
    let lines = cmd!(sh, "cargo run --locked --package lab-probe --example fingerprints").read()?;
    Ok(sh.write_file(format!("{FOLDER}/fingerprints.jsonl"), lines)?)
}
