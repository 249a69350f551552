// The built site, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../../../", import.meta.url));
const target = process.env.TARGET ?? join(root, "target");
const FOLDER = "/some/folder/";
const HANOI = "d1_h3_2.1-0-0_0-0-2.1";
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

// It knows no type for WebAssembly, as some hosts do not.
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
const server = createServer(({ url }, response) => {
  const file = url.replace(FOLDER, "/web/").replace(/\/$/, "/index.html");
  try {
    const bytes = file === "/npm/index.html" ? "<!doctype html>" : readFileSync(join(target, file));
    response
      .writeHead(200, {
        "Content-Type":
          file.startsWith("/npm/") && file.endsWith(".wasm")
            ? "application/wasm"
            : (TYPES[extname(file)] ?? "text/plain"),
      })
      .end(bytes);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const origin = `http://127.0.0.1:${server.address().port}`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
});
after(() => Promise.all([browser.close(), server.close()]));

/** A test that also fails on any error in the page, or any request that leaves its folder. */
function visit(name, hash, work, { base = origin + FOLDER, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) =>
        /^(blob|file):/.test(request.url()) ||
        request.url().startsWith(base) ||
        faults.push(request.url()),
    );
    try {
      await page.goto(`${base}#${hash}`);
      await page.locator("h1").waitFor();
      await work(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

const see = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const stack = (page, place) => page.locator(".scene button").nth(place);
const idOf = (page) => new URL(page.url()).hash.slice(1);

async function newPuzzle(page, name) {
  const board = await page.locator("h1").elementHandle();
  await press(page, name);
  await board.waitForElementState("hidden");
}

async function paste(page, puzzle, fields) {
  await page.getByRole("combobox", { name: "Puzzle" }).selectOption({ label: puzzle });
  for (const [name, text] of Object.entries(fields))
    await page.getByRole("textbox", { name, exact: true }).fill(text);
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path());
}

visit("every kind is solved in its minimum by following the hints", "", async (page) => {
  await see(page, "minimum 6");
  for (const kind of [
    "Slots",
    "Hanoi",
    "London",
    "Ball sort",
    "Water sort",
    "Containers",
    "Blocks",
  ]) {
    await newPuzzle(page, kind);
    const minimum = Number(
      /minimum (\d+)/.exec(await page.getByText(/minimum \d+/).textContent())[1],
    );
    for (let move = 0; move < minimum; move++) {
      await press(page, "Hint");
      await page.locator("[data-hint=from]").click();
      await page.locator("[data-hint=to]").click();
    }
    await see(page, "which is the minimum");
  }
});

visit(
  "every kind has harder puzzles, which fit a phone",
  "",
  async (page) => {
    for (const kind of [
      "Slots",
      "Hanoi",
      "London",
      "Ball sort",
      "Water sort",
      "Containers",
      "Blocks",
    ]) {
      const minima = [];
      for (const label of ["Easy", "Medium", "Hard", "Expert"]) {
        await page.getByLabel("Difficulty").selectOption({ label });
        await newPuzzle(page, kind);
        minima.push(
          Number(/minimum (\d+)/.exec(await page.getByText(/minimum \d+/).textContent())[1]),
        );
        assert.ok(
          (await page.evaluate(() => document.documentElement.scrollWidth)) <= 360,
          `${kind} ${label}`,
        );
        assert.ok((await stack(page, 0).boundingBox()).width >= 32, `${kind} ${label}`);
      }
      assert.ok(
        minima.every((minimum, index) => index === 0 || minimum > minima[index - 1]),
        `${kind}: ${minima}`,
      );
    }
  },
  PHONE,
);

visit(
  "taps, drags and keys all move discs, and a refusal says why",
  HANOI,
  async (page) => {
    await stack(page, 0).tap();
    await stack(page, 1).tap();
    await stack(page, 0).dragTo(stack(page, 1));
    await see(page, "Not onto B: it puts a larger disc on a smaller one.");
    await stack(page, 0).dragTo(stack(page, 2));
    await see(page, "2 moves");
    for (const key of ["u", "r", "2", "Escape", "Space", "ArrowRight", "Enter"])
      await page.keyboard.press(key);
    await see(page, "Solved in 3 moves, which is the minimum!");
    assert.equal(await stack(page, 2).getAttribute("aria-label"), "3: C, from the bottom: 2, 1");
  },
  { hasTouch: true, reducedMotion: "no-preference" },
);

visit("a reload loses no game, and the back button works", HANOI, async (page) => {
  for (const key of "1213u") await page.keyboard.press(key);
  await page.reload();
  await see(page, "1 move");
  await press(page, "Redo");
  await newPuzzle(page, "London");
  const london = idOf(page);
  await page.goBack();
  await see(page, "2 moves");
  assert.equal(idOf(page), HANOI);
  await page.goForward();
  await see(page, "Tower of London");
  await page.getByRole("link", { name: "Check" }).click();
  await page.getByRole("link", { name: "Play" }).click();
  await see(page, "Tower of London");
  assert.equal(idOf(page), london);
});

visit(
  "a hopeless position is pointed out",
  "d2_water_4.4.4.4.4_a.b.c.d-d.b.c.a-b.a.d.a-b.d.c.c-0_grouped",
  async (page) => {
    await see(page, "minimum 14");
    for (const key of "15") await page.keyboard.press(key);
    await see(page, "No moves lead to the goal from here");
  },
);

visit("a level that is clicked in is solved, and its solution plays", "solve", async (page) => {
  await page.getByLabel("Tubes").first().selectOption("3");
  await page.getByRole("combobox", { name: "Height" }).selectOption("2");
  for (const [colour, place] of [
    ["red", 0],
    ["blue", 0],
    ["blue", 1],
    ["green", 1],
    ["Eraser", 1],
    ["red", 1],
    ["red", 1],
  ]) {
    await press(page, colour);
    await stack(page, place).click();
  }
  await see(page, "M is full");
  await press(page, "Find the shortest solution");
  await see(page, "Solved in 3 moves. No solution is shorter.");
  await page.reload();
  await press(page, "Next");
  await see(page, "Move 1 of 3");
  await press(page, "Play");
  await see(page, "Move 3 of 3");
  assert.match(String(await saved(page, "Save an animation")), /animateTransform/);
  assert.equal(idOf(page), "solve/d2_water_2.2.2_red.blue-blue.red-0_grouped");
});

visit("pasted puzzles are read in the command's forms", "solve", async (page) => {
  await press(page, "Type or paste");
  const pddl =
    "(define (problem p) (:domain blocksworld) (:objects a b) (:init (ontable a) (ontable b) (clear a) (clear b) (handempty)) (:goal (on a b)))";
  const cases = [
    ["Slots, or any board", { Start: "15040230", Goal: "45000231" }, "Solved in 6 moves"],
    ["Slots, or any board", { Start: "10540230" }, "disc 5 lies above an empty cell"],
    ["Slots, or any board", { Start: "12345600", Goal: "21345600" }, "has no solution"],
    [
      "Container bay, as a file",
      { "The file's text": "3 9\n3 4 1 6\n3 2 5 3\n3 7 9 8", Height: "5" },
      "Solved in 10 moves",
    ],
    ["Blocks world", { Start: "a,c/b", Goal: "a on b, b on c" }, "Solved in 3 moves"],
    ["Ball sort", { Start: pddl }, "Solved in 1 move."],
    ["Ball sort", { Start: `${origin}/#shallice-12` }, "Solved in 5 moves"],
    ["Ball sort", { Start: '{"discs":4,"minimum":1}' }, "Solved in 15 moves"],
    ["Water sort", { Start: "🟥🟦\n🟦🟥\n-", Height: "" }, "Solved in 3 moves"],
    ["Water sort", { Start: "?AB;BBA;" }, "can only be A"],
    ["Water sort", { Start: "?AB;?BA;;" }, "Some cells are hidden"],
    ["Water sort", { Start: "4\nRGGR\nGRRG\n-" }, "the level was read as"],
    ["Tower of Hanoi", { Discs: "30" }, "Only the first 1024 moves"],
  ];
  for (const [puzzle, fields, expected] of cases) {
    await paste(page, puzzle, fields);
    await press(page, "Find the shortest solution");
    await see(page, expected);
  }
});

visit("a long search shows its bounds, and can be stopped", "solve", async (page) => {
  await press(page, "Type or paste");
  const row = readFileSync(join(root, "tests/data/blocks.jsonl"), "utf8").trim().split("\n").at(-1);
  await paste(page, "Water sort", { Start: row.replace("{", '{"rules":"blocks",') });
  await press(page, "Find the shortest solution");
  await see(page, /At least \d+ moves, and at most \d+/);
  await press(page, "Stop");
  await see(
    page,
    /The search was stopped. This solution has \d+ moves, and is not proved shortest/,
  );
});

visit(
  "a verdict shows the text that was judged, and where it went wrong",
  "check",
  async (page) => {
    await page
      .getByRole("textbox", { name: "Answer" })
      .fill("😀 Sure:\n\n1. A to C\n2. A to C\n\nDone.");
    await press(page, "Check");
    await see(page, "Illegal: a move breaks a rule.");
    await page.reload();
    await see(page, "before move 2");
    assert.match(
      (await page.locator("mark").allTextContents()).join(""),
      /^(1\. )?A to C\n2\. A to C$/,
    );
    assert.equal(await page.locator("mark.fault").textContent(), "A to C");
  },
);

visit(
  "a form's text outlasts a reload, and comes back with the back button",
  "check",
  async (page) => {
    await page.getByText("Help and more options").click();
    await paste(page, "Tower of Hanoi", {
      Discs: "2",
      "Stacks' names": "X,Y,Z",
      Answer: "X to Y, X to Z, Y to Z",
    });
    await press(page, "Check");
    await see(page, "Optimal");
    await paste(page, "Tower of Hanoi", { Discs: "3" });
    await see(page, "press Check");
    await page.reload();
    await press(page, "Check");
    await see(page, "Unfinished");
    await page.goBack();
    await see(page, "Optimal");
    assert.equal(await page.getByRole("textbox", { name: "Discs" }).inputValue(), "2");
  },
);

visit(
  "a new puzzle is at its start, even if it was solved before",
  "d1_h3_3.2.1-0-0_0-0-3.2.1",
  async (page) => {
    for (const key of "13123213212313") await page.keyboard.press(key);
    await see(page, "Solved in 7");
    await newPuzzle(page, "London");
    await newPuzzle(page, "Hanoi");
    await see(page, "0 moves");
  },
);

visit("the call tree moves in step with the discs", "learn", async (page) => {
  await press(page, "3 discs A → C");
  await see(page, "Move 4 of 7: 3 from A to C");
  await press(page, "Next");
  const states = await page
    .locator(".tree button")
    .evaluateAll((nodes) => nodes.map((node) => node.dataset.state));
  assert.deepEqual(states, ["waiting", "done", "done", "done", "waiting", "moving", "not begun"]);
  await see(page, "move(1, B, A, C) carries disc 1 from B to A");
});

visit(
  "the graph has the player's path, and pictures can be saved",
  `graph/${HANOI}`,
  async (page) => {
    for (const key of "1213") await page.keyboard.press(key);
    await page
      .getByRole("img", { name: "A graph of 9 positions, with your path of 2 moves" })
      .waitFor();
    assert.equal((await page.locator("polyline").getAttribute("points")).split(" ").length, 3);
    assert.match(String(await saved(page, "Save SVG")), /^<svg.*polyline/s);
    assert.equal((await saved(page, "Save PNG")).toString("latin1", 1, 4), "PNG");
  },
);

visit("names and bad links stay text", "d1_f1.1_%3Cb%3E%26-0_0-%3Cb%3E%26", async (page) => {
  await press(page, "Hint");
  await see(page, "Move <b>& from A to B");
  assert.equal(await page.locator("b").count(), 0);
  for (const [hash, cause] of [
    ["<img src=x>", "not a puzzle id"],
    ["d1_f3.2.3_1.1-0", "cannot be opened"],
    ["graph/d1_f3.2.3_1.5-4-2.3_4.5-0-2.3.1", "at most 400 positions"],
    ["solve/d9_x", "version"],
  ]) {
    await page.evaluate((own) => location.assign(`#${own}`), hash);
    await see(page, cause);
    assert.equal(await page.locator("main img").count(), 0);
  }
});

visit("it works offline once it has been visited", "", async (page) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  server.prependListener("request", ({ socket }) => isOffline && socket.destroy());
  let isOffline = true;
  try {
    await page.goto(`${origin}${FOLDER}index.html#solve/shallice-12`);
    await see(page, "Solved in 5 moves");
  } finally {
    isOffline = false;
  }
});

visit("it works as a file", HANOI, (page) => see(page, "minimum 3"), {
  base: pathToFileURL(join(target, "web/index.html")).href,
});

for (const [look, options] of [
  ["light and wide", {}],
  ["dark and narrow", { ...PHONE, colorScheme: "dark" }],
]) {
  visit(
    `every page passes axe, ${look}`,
    "",
    async (page) => {
      const pages = [
        [HANOI, "minimum 3"],
        ["d2_water_2.2.2_a.b-b.a-0_grouped", "Water sort"],
        ["nonsense", "cannot be opened"],
        ["solve", "Eraser"],
        ["solve/shallice-12", "No solution is shorter"],
        ["check", "Check an answer"],
        ["learn/4", "Each box is a call"],
        ["graph", "minimum 7"],
      ];
      await page.evaluate(axe.source);
      for (const [hash, text] of pages) {
        await page.evaluate((own) => location.assign(`#${own}`), hash);
        await see(page, text);
        if (hash === "check")
          await press(page, "Check").then(() => see(page, "Where it went wrong"));
        const { violations } = await page.evaluate(() => window.axe.run());
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          [],
          hash,
        );
        assert.ok(
          await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
          hash,
        );
      }
    },
    options,
  );
}

test("the package works in a page, without a bundler", async () => {
  const page = await browser.newPage();
  await page.goto(`${origin}/npm/`);
  const length = await page.evaluate(
    async () => (await import("./disc-puzzles/browser.js")).solve("15040230", "45000231").length,
  );
  assert.equal(length, 6);
});
