// The playground as it plays and as it is scrubbed, on a phone-sized page.

import { freshPage, median, open, round } from "./measure.js";

/** @import { Browser } from "@playwright/test" */

const PRESETS = ["key-by-type", "grow-6-to-12", "deploy-eager", "poll-timeout-storm", "large"];
const FOUR_DEPLOYS = ["eager", "cooperative", "static", "consumer-protocol"].map((name) => `preset=deploy-${name}`).join("&");
const CASES = [...PRESETS.map((name) => [name, `preset=${name}`]), ["four deploys", FOUR_DEPLOYS]];

/**
 * Runs in the page.
 * @returns {Promise<number>}
 */
async function framesASecond() {
  const start = await new Promise(requestAnimationFrame);
  let [frames, now] = [0, start];
  for (; now - start < 3000; frames++) now = await new Promise(requestAnimationFrame);
  return (frames * 1000) / (now - start);
}

/**
 * Runs in the page. Each time is from the slider's event to the end of the frame that shows it.
 * @param {HTMLInputElement} slider
 * @returns {Promise<number[]>}
 */
async function seekTimes(slider) {
  const times = [];
  while (times.length < 15) {
    await new Promise((resolve) => setTimeout(resolve, 60));
    const start = performance.now();
    slider.value = String(Math.random() * Number(slider.max));
    slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
    const { port1, port2 } = new MessageChannel();
    requestAnimationFrame(() => port2.postMessage(null));
    await new Promise((resolve) => (port1.onmessage = resolve));
    times.push(performance.now() - start);
  }
  return times;
}

/**
 * @param {Browser} browser
 * @param {string} site
 * @returns {Promise<void>}
 */
export async function playground(browser, site) {
  for (const slowdown of [1, 4]) {
    const rows = [];
    for (const [name, fragment] of CASES) {
      const page = await freshPage(browser, slowdown);
      await open(page, `${site}en/playground/#${fragment}`);
      await page.locator("[data-metric][data-value]").first().waitFor({ timeout: 120_000 });
      const computedAfter = await page.evaluate(() => performance.now());
      await page.locator(".player.playing .transport").evaluate((transport) => transport.scrollIntoView());
      const frames = await page.evaluate(framesASecond);
      const seeks = await page.locator("input[type=range]").evaluate(seekTimes);
      const seek = { "seek, ms": round(median(seeks)), "worst, ms": round(Math.max(...seeks)), "seek ÷ goal": round(median(seeks) / 50, 2) };
      rows.push([name, { "computed, ms": round(computedAfter), "frames a second": round(frames), ...seek }]);
      await page.close();
    }
    console.log(`\nThe playground, with the CPU slowed ${slowdown}x`);
    console.table(Object.fromEntries(rows));
  }
}
