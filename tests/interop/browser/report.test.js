import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

test("the report plays and scrubs in a browser, with no error and no network", async (t) => {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const address = pathToFileURL("build/interop/browser/run/report.html").href;
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (request.url() !== address && !request.url().startsWith("data:")) faults.push(request.url());
  });

  await page.goto(address);
  assert.equal(await page.textContent("#verdict"), "Passed");
  const mapAt = async (time) => {
    await page.locator("#time").fill(String(time));
    await page.waitForTimeout(300);
    return page.locator(".map canvas").evaluate((canvas) => canvas.toDataURL());
  };
  assert.notEqual(await mapAt(1), await mapAt(8));

  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("time").valueAsNumber > 9);
  assert.deepEqual(faults, []);
});
