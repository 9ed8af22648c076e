// The simulator alone in a page, as `cargo xtask` builds it from crates/probe.

import { fileURLToPath } from "node:url";

/** @import { Page } from "@playwright/test" */

export const PROBE = new URL("../../../target/probe/", import.meta.url);

/**
 * Leaves the wasm's functions in `globalThis.probe`, and its memory in `globalThis.memory`.
 * @param {Page} page
 * @param {string} site any address of the site's origin
 * @param {string} profile the Cargo profile that it was built with
 * @returns {Promise<void>}
 */
export async function loadProbe(page, site, profile) {
  await page.route("**/probe/*", (route) => {
    const name = route.request().url().split("/").at(-1);
    if (name === "page") return route.fulfill({ contentType: "text/html", body: "<!doctype html><title>Probe</title>" });
    return route.fulfill({ path: fileURLToPath(new URL(`${profile}/${name}`, PROBE)) });
  });
  await page.goto(`${site}probe/page`);
  await page.evaluate(async (glue) => {
    const probe = await import(glue);
    Object.assign(globalThis, { probe, memory: (await probe.default()).memory });
  }, "./lab_probe.js");
}
