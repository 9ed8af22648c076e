import { QUESTIONS, card, option, questionIds } from "./support/questions.js";
import { PAGES, expect, follow, holdWasm, open, ready, storedEntries, test } from "./support/site.js";

const QUIZ = "en/quiz/code-reading/";

test("a wrong answer shows its own reason and the right one's, with the rest a tap away", async ({ page }) => {
  await open(page, QUIZ);
  const [id] = await questionIds(page);
  await expect(page.locator("[data-explanation]")).toHaveCount(0);
  await option(page, id, false).click();

  const reasons = card(page, id).locator(".reason:visible");
  await expect(reasons).toHaveClass(["reason wrong", "reason right"]);
  await card(page, id).getByText("Why not the others?").click();
  await expect(reasons).toHaveCount(QUESTIONS.get(id).choice.length);

  await follow(page, reasons.first().locator(".reread a"));
  const [lesson, passage] = QUESTIONS.get(id).choice.find((choice) => !choice.correct).see.split("#");
  await expect(page).toHaveURL(`en/lessons/${lesson}/#${passage}`);
  await expect(page.locator(`#${passage}`)).toBeInViewport();
});

test("only the first click on a question counts", async ({ page }) => {
  await open(page, QUIZ);
  const [id] = await questionIds(page);
  await option(page, id, false).dblclick();
  await option(page, id, true).click({ force: true });
  await expect(card(page, id)).toHaveAttribute("data-verdict", "wrong");
  const attempts = Object.values(await storedEntries(page)).filter((entry) => entry.includes('"attempt"'));
  expect(attempts).toHaveLength(1);
});

test("a reload, and a later visit, resume where the learner was", async ({ page }) => {
  await open(page, QUIZ);
  const ids = await questionIds(page);
  for (const id of ids.slice(0, 5)) await option(page, id, true).click();
  await page.reload();
  await ready(page);
  await expect(page.locator("[data-verdict]")).toHaveCount(5);
  await expect(card(page, ids[4])).toBeInViewport();

  await open(page, "en/");
  await follow(page, page.locator(".next-step"));
  await expect(card(page, ids[5])).toBeInViewport();
});

test("each question has its own link", async ({ page, context }) => {
  await open(page, QUIZ);
  const id = (await questionIds(page))[7];
  await card(page, id).locator(".question-number").click();
  const other = await context.newPage();
  await open(other, page.url());
  await expect(card(other, id)).toBeInViewport();
});

test("the quiz can be taken with the keyboard, and its verdict is announced", async ({ page }) => {
  await open(page, QUIZ);
  const ids = await questionIds(page);
  const focused = page.locator(":focus");
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 30; presses++) {
      await page.keyboard.press("Tab");
      if (await focused.evaluate((element, wanted) => element.matches(wanted), selector)) return;
    }
    throw new Error(`Tab never reached ${selector}`);
  };
  for (const id of ids) {
    await tabTo("[data-option]");
    await page.keyboard.press("Space");
    await expect(card(page, id).locator("[aria-live=polite] [data-explanation]")).toBeVisible();
    await tabTo(".question > .button");
    await page.keyboard.press("Enter");
  }
  await expect(page.locator("#result")).toBeFocused();
  await expect(page.locator("[data-score]")).toBeInViewport();
});

test("a choice clicked before the wasm arrives is answered", async ({ page }) => {
  const release = await holdWasm(page);
  await page.goto(QUIZ, { waitUntil: "domcontentloaded" });
  const [id] = await questionIds(page);
  await option(page, id, true).click();
  await expect(page.locator("[data-verdict]")).toHaveCount(0);
  release();
  await expect(card(page, id)).toHaveAttribute("data-verdict", "correct");
});

test("every question is in a quiz or an incident, and its right choice is in no fixed place", async ({ page }) => {
  const places = [];
  for (const quiz of PAGES.filter((address) => /^(quiz|incidents)\/./.test(address))) {
    await open(page, `en/${quiz}`);
    for (const id of await questionIds(page)) places.push(await option(page, id, true).locator(".letter").textContent());
  }
  expect(places).toHaveLength(QUESTIONS.size);
  for (const letter of "ABCD") {
    expect(places.filter((place) => place === letter).length / places.length).toBeLessThan(0.42);
  }
});
