// Whole runs of the simulator in a page, from a scenario's JSON to its metrics.

import { loadProbe } from "../support/probe.js";
import { ROUNDS, freshPage, median, round } from "./measure.js";

/** @import { Browser } from "@playwright/test" */
/** @typedef {{ partitions: number, members: number, rate: number, minutes: number, settings?: string[], deploy?: boolean }} Shape */
/** @typedef {{ ms: number, again: number, bytes: number, deliveries: number }} Run */

const COOPERATIVE = ["partition.assignment.strategy=CooperativeStickyAssignor"];
const USUAL = { partitions: 12, members: 4, rate: 100, minutes: 10 };
const LARGE = { partitions: 1000, members: 200, rate: 16_667, minutes: 10 };

/** @type {[name: string, goalMs: number, shape: Shape][]} */
const CASES = [
  ["usual", 30, USUAL],
  ["usual, with a deploy", 30, { ...USUAL, deploy: true }],
  ["usual, ten times as long", 300, { ...USUAL, minutes: 100 }],
  ["large", 2000, LARGE],
  ["large, over 100 minutes", 2000, { ...LARGE, rate: 1667, minutes: 100 }],
  ["large, eager deploy", 2000, { ...LARGE, deploy: true }],
  ["large, cooperative deploy", 2000, { ...LARGE, deploy: true, settings: COOPERATIVE }],
  ["large, consumer protocol deploy", 2000, { ...LARGE, deploy: true, settings: ["group.protocol=consumer"] }],
];

/**
 * @param {Shape} shape
 * @returns {string}
 */
function scenario({ partitions, members, rate, minutes, settings = [], deploy = false }) {
  const rolling = { every_ms: Math.floor(500_000 / members), down_ms: 2000 };
  return JSON.stringify({
    version: 1,
    seed: Math.floor(Math.random() * 2 ** 32),
    duration_ms: minutes * 60_000,
    topics: [{ name: "orders", partitions }],
    producers: [{ rate, open_entities: partitions }],
    groups: [{ members, settings: ["auto.offset.reset=earliest", ...settings] }],
    actions: deploy ? [{ at_ms: 30_000, do: { deploy: rolling } }] : [],
  });
}

/**
 * Runs in the page. The first run includes the browser's compiling of the wasm.
 * @param {string} scenario
 * @returns {Run}
 */
function timeTwice(scenario) {
  const { probe, memory } = /** @type {any} */ (globalThis);
  const start = performance.now();
  const { deliveries } = JSON.parse(probe.metrics(scenario));
  const [middle, bytes] = [performance.now(), memory.buffer.byteLength];
  probe.metrics(scenario);
  return { ms: middle - start, again: performance.now() - middle, bytes, deliveries };
}

/**
 * @param {Browser} browser
 * @param {string} site
 * @returns {Promise<void>}
 */
export async function simulator(browser, site) {
  for (const profile of ["release", "speed"]) {
    const rows = [];
    for (const [name, goal, shape] of CASES) {
      /** @type {Run[]} */
      const runs = [];
      while (runs.length < (goal > 1000 ? 3 : ROUNDS)) {
        const page = await freshPage(browser, 1);
        await loadProbe(page, site, profile);
        runs.push(await page.evaluate(timeTwice, scenario(shape)));
        await page.close();
      }
      const [ms, again, bytes, records] = /** @type {const} */ (["ms", "again", "bytes", "deliveries"]).map((field) => median(runs.map((run) => run[field])));
      if (records < 0.95 * shape.rate * shape.minutes * 60) throw new Error(`${name}: only ${records} records were handled`);
      rows.push([name, { records, "first, ms": round(ms), "again, ms": round(again), "first ÷ goal": round(ms / goal, 2), MB: round(bytes / 1e6) }]);
    }
    console.log(`\nThe simulator, built with the ${profile} profile`);
    console.table(Object.fromEntries(rows));
  }
}
