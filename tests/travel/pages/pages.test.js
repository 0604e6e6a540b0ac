// The pages, in a real browser. `.ci/pages` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, afterEach, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const DESKTOP = { viewport: { width: 1280, height: 900 } };
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const HOSTILE_NAME = "<IMG SRC=X></SCRIPT><!--";
const HOSTILE_AUTHOR = `"><script>alert(1)</script>`;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "zxsnake-pages-"));
fs.cpSync(fileURLToPath(new URL("../../snake/samples", import.meta.url)), folder, { recursive: true });
const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
const rows = (name) => read(name).trim().split("\n").map((line) => line.split("\t"));
const env = { ...process.env, ZXSNAKE_HOME: path.join(folder, "home") };
const run = (line) => execFileSync(process.env.ZXSNAKE, line.split(" "), { cwd: folder, env, encoding: "utf8" });
const json = (line) => JSON.parse(run(`${line} --json`));

const FOUR = "stalker.snake tracker.snake biter.snake drifter.snake --seed 1";
const FIELD = "stalker.snake tracker.snake biter.snake hostile.snake --arena pit --seed 1 --rounds 20";
const hostile = `name: ${HOSTILE_NAME}\nauthor: ${HOSTILE_AUTHOR}\ncard 1\nt\n@\n`;
fs.writeFileSync(path.join(folder, "hostile.snake"), hostile);
run(`battle ${FOUR} --html four.html`);
run("battle hostile.snake biter.snake --seed 1 --html battle.html");
const league = json(`league ${FIELD} --html league.html`);
run(`hill hill ${FIELD}`);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
const faults = [];

async function open(name, options = DESKTOP) {
  const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
  const url = pathToFileURL(path.join(folder, name)).href;
  page.on("request", (request) => request.url() === url || /^data:/.test(request.url()) || faults.push(request.url()));
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  await page.goto(url);
  if (options.javaScriptEnabled !== false) await page.waitForFunction(() => document.getElementById("play").onclick);
  return page;
}

const tick = async (page) => Number(await page.inputValue("#scrub"));
const lengths = async (page) => (await page.locator(".fighter .length").allTextContents()).join(" ");

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), [], "no request, error or alert");
});

after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

test("replayed rounds end with the lengths of the check values", async () => {
  const expected = rows("expected-pit.tsv").slice(1);

  for (const match of new Set(expected.map((row) => row.slice(0, 3).join()))) {
    const [names, seed, limit] = match.split(",");
    const files = names.split(" ").map((name) => `${name}.snake`);
    run(`battle ${files.join(" ")} --arena pit --seed ${seed} --ticks ${limit} --html pit.html`);
    const page = await open("pit.html");
    for (const [, , , number, ticks, , ending] of expected.filter((row) => row.slice(0, 3).join() === match)) {
      await page.locator("#rounds button").nth(number - 1).click();
      await page.keyboard.press("End");
      assert.deepEqual([await tick(page), await lengths(page)], [Number(ticks), ending], `${match} ${number}`);
    }
  }
});

test("each tick shows the cards of the check trace", async () => {
  const page = await open("four.html");
  const trace = rows("trace.tsv").slice(2);
  const ways = { U: "up", R: "right", D: "down", L: "left" };
  await page.keyboard.press("1");

  for (const [number, slot, card, way] of trace.slice(0, 60)) {
    await page.locator("#scrub").fill(`${number - 1}`);
    await page.keyboard.press(slot);
    const cause = card === "0" ? "No card fits" : `Card ${card}`;
    assert.match(await page.textContent("#caption"), new RegExp(`^${cause}.* sends \\w+ ${ways[way]}`));
    assert.equal(await page.locator("#deciding .card.blank").count(), card === "0" ? 1 : 0);
    await page.keyboard.press(slot);
  }
});

test("the card lies on the field turned and mirrored as explain says", async () => {
  fs.writeFileSync(path.join(folder, "hook.snake"), "card 1\n_ _ _\n_ . .\n@ . .\n");
  const match = "hook.snake drifter.snake --seed 3";
  run(`battle ${match} --html hook.html`);
  const page = await open("hook.html");
  const poses = new Set();

  for (let number = 1; number <= 20; number++) {
    const { head, way, mirrored, card } = json(`explain ${match} --round 1 --tick ${number} --slot 1`).snakes[0];
    if (card !== 1) continue;
    poses.add(mirrored);
    await page.locator("#scrub").fill(`${number - 1}`);
    const [ahead, right] = { up: [[0, -1], [1, 0]], right: [[1, 0], [0, 1]], down: [[0, 1], [-1, 0]], left: [[-1, 0], [0, -1]] }[way];
    const isCovered = (side) => {
      const cell = head.map((from, axis) => from + 2 * ahead[axis] + 2 * side * right[axis]);
      return page.evaluate(([x, y]) => {
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(document.getElementById("field"), -32 * x - 16, -32 * y - 16);
        const [red, green, blue] = copy.getImageData(0, 0, 1, 1).data;
        return blue > 0 && red + green === 0;
      }, cell);
    };
    if (head.every((at) => at > 2 && at < 21)) {
      assert.deepEqual([await isCovered(-1), await isCovered(1)], [mirrored, !mirrored], `tick ${number}`);
    }
  }
  assert.equal(poses.size, 2);
});

test("the player draws the field just as the GIF's code does", async () => {
  run("battle stalker.snake tracker.snake --seed 1 --ticks 40 --arena rooms --html rooms.html");
  const still = read("rooms.html").match(/background-image:url\((.*?)\)/)[1];
  const page = await open("rooms.html");
  await page.keyboard.press("End");

  const [drawn, expected] = await page.evaluate(async (url) => {
    const picture = Object.assign(new Image(), { src: url });
    await picture.decode();
    return [document.getElementById("field"), picture].map((source) => {
      const copy = new OffscreenCanvas(192, 192).getContext("2d");
      copy.imageSmoothingEnabled = false;
      copy.drawImage(source, 0, 0, 192, 192);
      return copy.getImageData(0, 0, 192, 192).data.join();
    });
  }, still);
  assert.ok(drawn === expected);
});

test("keys and the mouse play, pause, step and change the round", async () => {
  const page = await open("four.html");

  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await tick(page), 2);
  await page.click("#step");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("scrub").value > 5);
  await page.click("#play");
  assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
  await page.keyboard.press("Home");
  await page.click("#bite");
  assert.match(await page.textContent("#caption"), /to bite/);
  await page.keyboard.press("n");
  assert.equal(await page.textContent(".clock #round"), "Round 2");
  await page.locator("#scrub").fill(`${(await page.getAttribute("#scrub", "max")) - 1}`);
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("round").textContent === "Round 3");
});

test("a finger plays, pauses and scrubs", async () => {
  const page = await open("four.html", PHONE);

  await page.tap("#field");
  await page.waitForFunction(() => document.getElementById("scrub").value > 2);
  await page.tap("#field");
  const paused = await tick(page);
  const touch = await page.context().newCDPSession(page);
  const { y } = await page.locator("#field").boundingBox();
  for (const [type, x] of [["touchStart", 100], ["touchMove", 150], ["touchMove", 205], ["touchEnd"]]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: y + 100 }] : [] });
  }
  await page.waitForFunction((wanted) => document.getElementById("scrub").valueAsNumber === wanted, paused + 10);
  await page.tap("#scrub");
  assert.ok(Math.abs((await tick(page)) / (await page.getAttribute("#scrub", "max")) - 0.5) < 0.05);
});

test("a copied code is the snake", async () => {
  const page = await open("four.html", { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });

  await page.locator(".copy").nth(1).click();

  await page.getByText("COPIED").waitFor();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(run(`show ${code}`), run("show tracker.snake"));
});

test("each cell of a cross table plays a round of its own meeting", async () => {
  const page = await open("league.html");
  const pairs = [0, 1, 2, 3].flatMap((row) => [0, 1, 2, 3].filter((at) => at !== row).map((at) => [row, at]));

  for (const [index, [row, column]] of pairs.entries()) {
    const cell = page.locator(".cross button").nth(index);
    assert.ok(Math.abs((await cell.textContent()) - 100 * league.cross_table[row][column]) <= 0.501);
    await cell.click();
    await page.keyboard.press("End");
    const names = await page.locator(".fighter .name").allTextContents();
    assert.deepEqual(names.toSorted(), [row, column].map((at) => league.ranking[at].name).toSorted());
    const sources = names.map((name) => league.ranking.find((entrant) => entrant.name === name).source);
    const seed = (await page.textContent("#note")).match(/seed (\d+)/)[1];
    const { rounds } = json(`battle ${sources.join(" ")} --arena pit --seed ${seed} --rounds 20`);
    const number = (await page.textContent("#round")).replace("Round ", "");
    assert.equal(await lengths(page), rounds[number - 1].lengths.join(" "));
    await page.keyboard.press("Escape");
  }
});

for (const name of ["battle.html", "league.html", "hill/index.html"]) {
  test(`${name} keeps a name as text, and can be read without JavaScript`, async () => {
    const page = await open(name, { ...DESKTOP, javaScriptEnabled: false });

    const text = await page.innerText("body");
    for (const wanted of [HOSTILE_NAME, HOSTILE_AUTHOR, "BITER", "zxsnake1"]) assert.ok(text.includes(wanted), wanted);
    assert.equal(await page.locator("img").count(), 0);
    assert.ok(await page.locator(".card").first().isVisible());
    assert.equal(await page.locator(".scripted:visible").count(), 0);
  });

  test(`${name} fits a phone, in the game's font`, async () => {
    const page = await open(name, PHONE);

    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    assert.deepEqual(await page.evaluate(async () => [...(await document.fonts.ready)].map((font) => font.status)), ["loaded", "loaded"]);
    if (name !== "battle.html") await page.locator(".cross button").last().tap();
    const { y, height } = await page.locator("#play").boundingBox();
    assert.ok(y + height <= PHONE.viewport.height, "the controls are in sight with the field");
  });
}
