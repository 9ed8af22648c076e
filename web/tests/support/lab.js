import { expect, metric, open } from "./site.js";

export function openRun(page, fragment) {
  return open(page, `en/playground/#${fragment}`);
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

export function knob(scope, name) {
  return scope.locator(`[name="${name}"]`);
}

export function seek(scope, ms) {
  return scope.getByRole("slider", { name: "Time" }).fill(String(ms));
}

export async function expectSome(page, name) {
  await expect(metric(page, name)).toHaveAttribute("data-value", /^[1-9]\d*$/);
}

/** A figure by its label, for where there are several runs on a page. */
export function measure(scope, label) {
  return scope.locator(`.measures dt:text-is("${label}") + dd`);
}

/** Opens a page whose simulator comes in a second wasm, and waits for that too. */
export async function openWithRuns(page, address) {
  await open(page, address);
  await expect(page.locator("[data-late]")).toHaveCount(0);
}
