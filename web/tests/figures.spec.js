import { button, knob, measure, openWithRuns, seek } from "./support/lab.js";
import { expect, expectMetric, follow, open, test } from "./support/site.js";

function lane(figure, partition) {
  return figure.locator(".lane").nth(partition);
}

// The real Java client puts A-4712 on partition 2 of 6, and D on 3.
test("a sent key lands on its lane, and again on the same one", async ({ page }) => {
  await open(page, "en/lessons/key-to-partition/");
  const figure = page.locator(".send-keys");
  for (const key of ["A-4712", "D", "A-4712"]) {
    await figure.getByRole("textbox").fill(key);
    await page.keyboard.press("Enter");
  }
  await expect(lane(figure, 2).locator(".tile")).toHaveText(["A-4712", "A-4712"]);
  await expect(lane(figure, 3).locator(".tile")).toHaveText(["D"]);
  await expect(figure.getByRole("status")).toHaveText("The same key: partition 2 again, offset 1.");
});

test("keying by event type breaks sequences that keying by order keeps", async ({ page }) => {
  await openWithRuns(page, "en/lessons/choosing-a-key/");
  const figure = page.locator(".run-figure");
  await expect(measure(figure, "Out of order")).toHaveText(/^[1-9]/);
  await button(figure, "Order id").click();
  await expect(measure(figure, "Out of order")).toHaveText("0");

  await follow(page, figure.getByRole("link", { name: "Open this run in the playground" }));
  await expect(knob(page, "members")).toHaveValue("6");
  await expectMetric(page, "out-of-order", 0);
});

test("the growth figure follows the count", async ({ page }) => {
  await open(page, "en/lessons/growing-a-topic/");
  const figure = page.locator(".growth");
  await expect(figure.getByRole("status")).toContainText("50% move");
  await figure.getByRole("slider").fill("6");
  await expect(figure.locator(".tile.marked")).toHaveCount(0);
  await figure.getByRole("button", { name: "One partition more" }).click();
  await expect(figure.locator(".lane")).toHaveCount(7);
  await expect(figure.getByRole("status")).toContainText("85.7% move");
});

test("a spare member takes over from one that stops", async ({ page }) => {
  await openWithRuns(page, "en/lessons/consumer-groups/");
  const figure = page.locator(".run-figure").first();
  await button(figure, "1 / 4").click();
  await expect(measure(figure, "Idle at the end")).toHaveText("3");
  await button(figure, "3 / 4").click();
  await expect(figure.locator(".consumer.spare .name")).toHaveText(["c4"]);
  await button(figure, "Stop").click();
  await seek(figure, 50_000);
  await expect(figure.locator(".stage")).toHaveAccessibleName(/unread: 0\. c1: stopped.*c4: \w+, 1 partition\./);
});

// The dashboard's only member is down from 15 s to 23 s.
test("one group's restart leaves the other reading", async ({ page }) => {
  await openWithRuns(page, "en/lessons/consumer-groups/");
  const figure = page.locator(".run-figure").last();
  const [billing, dashboard] = await figure.locator(".stage").all();
  await seek(figure, 20_000);
  await expect(billing).toHaveAccessibleName(/unread: 0/);
  await expect(dashboard).toHaveAccessibleName(/unread: 3/);
  await seek(figure, 40_000);
  await expect(dashboard).toHaveAccessibleName(/unread: 0/);
});

test("one key parts ways among the clients", async ({ page }) => {
  await open(page, "en/lessons/clients-disagree/");
  const figure = page.locator(".clients-figure");
  await figure.getByRole("textbox").fill("D");
  await expect(lane(figure, 2).locator(".tile b")).toContainText(["librdkafka"]);
  await expect(lane(figure, 3).locator(".tile b")).toContainText(["Java", "kafka-python"]);
  await expect(figure.getByRole("status")).toContainText("kafka-go picks without a hash");
});
