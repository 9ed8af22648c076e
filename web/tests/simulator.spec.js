import { readFileSync } from "node:fs";

import { PROBE, loadProbe } from "./support/probe.js";
import { expect, test } from "./support/site.js";

test("a scenario leaves the same trace in wasm as natively", async ({ page, baseURL }) => {
  const native = readFileSync(new URL("fingerprints.jsonl", PROBE), "utf8").trim().split("\n").map(JSON.parse);
  expect(new Set(native.map(({ fingerprint }) => String(fingerprint))).size).toBe(200);
  await loadProbe(page, baseURL, "release");
  for (const { scenario, fingerprint } of native) {
    const inWasm = await page.evaluate((scenario) => [...globalThis.probe.fingerprint(scenario)], scenario);
    expect(inWasm, scenario).toEqual(fingerprint);
  }
});
