// Plays pages of the format `html` in headless Chromium. The solutions come from the solver, and never from a page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "skysudoku-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
const SMALL = "ss(2,[g(1,1,2),v(2,e,2),v(2,e,4),v(4,s,1)]).";

const app = (input, ...words) => execFileSync(process.env.SWIPL ?? "swipl", ["app/skysudoku.pl", ...words], { input, encoding: "utf8", maxBuffer: 1e8 });
const generated = (...words) => app("", "generate", "--seed", "1", ...words);

let pages = 0;

/** Opens the page of `term`. Any error in the page, and any request for another file, fails the test. */
async function open(context, term, { flags = [], device = {}, before } = {}) {
  const file = join(folder, `${++pages}.html`);
  writeFileSync(file, app(term, "convert", "--format", "html", ...flags, "-"));
  const [page, faults] = [await browser.newPage(device), []];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url() === `file://${file}` || faults.push(request.url()));
  context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  if (before) await page.addInitScript(before);
  await page.goto(`file://${file}`);
  return {
    page, file,
    rows: JSON.parse(app(term, "solve", "--json", "-")).solution,
    cell: (row, column) => page.locator(`[aria-label^="r${row}c${column} "]`),
    status: () => page.locator("#status").textContent(),
    press: async (...keys) => { for (const key of keys) await page.keyboard.press(key); },
  };
}

const labels = (page) => page.locator("#places button").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
const marked = (page, name) => page.locator(`#places .${name}`).evaluateAll((cells) => cells.map((cell) => cell.ariaLabel?.split(" ")[0] ?? "margin"));

test("the keyboard alone solves a puzzle", async (context) => {
  const { rows, status, press, cell } = await open(context, SMALL);
  await press("Tab");
  for (const row of rows) {
    assert.notEqual(await status(), "Solved. Well done!");
    await press(...row.flatMap((height) => [String(height), "ArrowRight"]), "ArrowDown", ...row.map(() => "ArrowLeft"));
  }
  assert.equal(await status(), "Solved. Well done!");
  assert.equal(await cell(1, 2).getAttribute("aria-label"), "r1c2 holds 1");
});

for (const order of [["6x6", "--genre", "killer"], ["latin(6)", "--genre", "kropki"], ["parks(5,2)", "--edge-clue", "sum"]]) {
  test(`taps solve ${order.join(" ")} on a phone`, async (context) => {
    const { page, rows, cell, status } = await open(context, generated(...order), { device: PHONE });
    for (const [row, heights] of rows.entries()) {
      for (const [column, height] of heights.entries()) {
        await cell(row + 1, column + 1).tap();
        await page.locator("#heights button", { hasText: height ? String(height) : "\u2663" }).tap();
      }
    }
    assert.equal(await status(), "Solved. Well done!");
    assert.deepEqual(await marked(page, "repeat"), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  });
}

test("the grid and the buttons fit each screen", async (context) => {
  const { page } = await open(context, generated("--difficulty", "easy"), { flags: ["--title", "For Sunday"] });
  for (const [width, height] of [[360, 640], [700, 360], [768, 1024], [800, 820], [940, 640], [1920, 1000]]) {
    await page.setViewportSize({ width, height });
    for (const box of await Promise.all(["#board", "#restart"].map((part) => page.locator(part).boundingBox()))) {
      assert.ok(box.x + box.width <= width && box.y + box.height <= height, `${width}x${height}`);
    }
  }
});

test("moves are undone and redone, also after a reload", async (context) => {
  const { page, press } = await open(context, SMALL);
  const states = [await labels(page)];
  for (const keys of [["4"], ["ArrowDown", "Shift+Digit2"], ["p", "3", "p"], ["ArrowUp", "Delete"]]) {
    await press(...keys);
    states.push(await labels(page));
  }
  assert.deepEqual([states[3][0], states[3][4], states[4][0].trim()], ["r1c1 holds 4", "r2c1 open 2,3", "r1c1 open"]);
  await page.reload();
  for (const state of states.toReversed()) {
    assert.deepEqual(await labels(page), state);
    await press("Control+z");
  }
  await page.click("#redo");
  await press("Control+Shift+z");
  assert.deepEqual(await labels(page), states[2]);
  await page.click("#restart");
  assert.deepEqual(await labels(page), states[0]);
});

test("repeats are marked, and Check finds a mistake", async (context) => {
  const { page, rows, press, status } = await open(context, SMALL);
  await press("c");
  assert.equal(await status(), "No mistake so far.");
  await press("1");
  assert.deepEqual(await marked(page, "repeat"), ["r1c1", "r1c2"]);
  await press(rows[0][0] === 2 ? "3" : "2", "c");
  assert.deepEqual([await status(), await marked(page, "wrong"), await marked(page, "repeat")], ["r1c1 is wrong.", ["r1c1"], []]);
  await press("h");
  assert.equal(await status(), "r1c1 is wrong.");
});

test("hints follow the worked solution to its end", async (context) => {
  const term = generated("latin(5)", "--difficulty", "medium");
  const { page, status } = await open(context, term);
  const [worked, hints] = [app(term, "explain", "-").trim().split("\n").map((line) => line.replace(/^\d+\. /, "")), []];
  while (hints.length <= worked.length && (await status()) !== "Solved. Well done!") {
    await page.click("#hint");
    hints.push(await status());
    assert.notDeepEqual(await marked(page, "changed"), []);
    if (hints.length === 1) assert.ok((await marked(page, "named")).includes("margin") && (await marked(page, "used")).length === 5);
    await page.click("#hint");
  }
  assert.equal(await status(), "Solved. Well done!");
  assert.equal(hints[0], worked[0]);
  assert.deepEqual(hints, worked.filter((sentence) => hints.includes(sentence)));
});

test("a hint passes over what the player has done", async (context) => {
  const { rows, cell, press, status } = await open(context, "ss(latin(3),[v(3,w,1),g(2,2,1)]).");
  await press("h");
  assert.match(await status(), /^Row 1 shows 3/);
  for (const column of [1, 2, 3]) await cell(1, column).click().then(() => press(String(rows[0][column - 1])));
  await press("h");
  assert.match(await status(), /r[23]c\d/);
});

test("two digits make one height", async (context) => {
  const { page, press, cell } = await open(context, generated("12x12", "--difficulty", "easy"));
  const name = await page.locator('[tabindex="0"]').getAttribute("aria-label");
  const [, row, column] = name.match(/r(\d+)c(\d+)/);
  await press("1", "2");
  assert.equal(await cell(row, column).textContent(), "12");
  await press("z");
  assert.equal(await cell(row, column).getAttribute("aria-label"), name);
});

test("a title full of markup stays text, and the solution is not plain", async (context) => {
  const title = '</title></script><script>window.broken = 1</script><img src=x onerror="window.broken = 1"> & \u00e9\u4e2d <!--';
  const { page, file, rows } = await open(context, SMALL, { flags: ["--title", title, "--author", title] });
  assert.deepEqual([await page.title(), await page.textContent("h1"), await page.innerText("header p")], [title, title, `by ${title}`]);
  assert.equal(await page.evaluate(() => window.broken), undefined);
  assert.equal((await labels(page)).length, 16);
  assert.doesNotMatch(readFileSync(file, "utf8"), new RegExp(rows.flat().join("\\D{1,8}(\\d\\d\\D{1,4})?")));
});

test("a browser that forbids storage still plays", async (context) => {
  const before = () => Object.defineProperty(window, "localStorage", { get() { throw new Error("forbidden"); } });
  const { press, cell } = await open(context, SMALL, { before });
  await press("4");
  assert.equal(await cell(1, 1).textContent(), "4");
});

test("the dark mode keeps a white dot white", async (context) => {
  const { page } = await open(context, generated("latin(4)", "--genre", "kropki"), { device: { colorScheme: "dark" } });
  const style = (selector, name) => page.locator(selector).first().evaluate((each, name) => getComputedStyle(each)[name], name);
  assert.match(await style("#board", "filter"), /^invert/);
  assert.equal(await style('circle[fill="#fff"]', "fill"), "rgb(0, 0, 0)");
});
