import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const report = "build/interop/browser/run/report.html";

test("the report of a long run is under 20 MB", () => assert.ok(statSync(report).size < 20e6));

test("the report plays and scrubs in a browser, with no error and no network", async (t) => {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const address = pathToFileURL(report).href;
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (request.url() !== address && !request.url().startsWith("data:")) faults.push(request.url());
  });

  await page.goto(address);
  const opened = await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => done(performance.now()))),
  );
  t.diagnostic(`It opened in ${Math.round(opened)} ms.`);
  assert.equal(await page.textContent("#verdict"), "Passed");

  // Every view of the story is on the one timeline.
  const titles = ["Map", "What it sees", "Lexicon", "Liquid", "Word evidence", "Intentions"];
  const card = (title) =>
    page.locator(".view", { has: page.getByRole("heading", { name: title }) });
  const viewsAt = async (time) => {
    await page.locator("#time").fill(String(time));
    await page.waitForTimeout(500);
    const pictures = titles.map((title) =>
      card(title)
        .locator("canvas")
        .last()
        .evaluate((canvas) => canvas.toDataURL()),
    );
    return Promise.all([...pictures, page.textContent(".lines .present")]);
  };
  const [early, late] = [await viewsAt(60), await viewsAt(600)];
  [...titles, "Transcript"].forEach((title, i) => {
    assert.ok(early[i] !== late[i], `${title} does not follow the timeline`);
  });

  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("time").valueAsNumber > 601);
  assert.deepEqual(faults, []);
});
