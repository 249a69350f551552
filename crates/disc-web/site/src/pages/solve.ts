import type { Move, Picture, Progress, PuzzleOptions, Solve } from "../../../package/src/api.js";
import { ask } from "../../../package/src/request.js";
import { button, chips, counted, h, Message, sentence } from "../dom.js";
import {
  assumeDraft,
  hasOwnDrafts,
  isEdited,
  keepDraft,
  recallDraft,
  sendDrafts,
} from "../drafts.js";
import { Editor } from "../editor.js";
import { Searcher } from "../engine.js";
import { Entry } from "../entry.js";
import { factsOf, open } from "../game.js";
import { Player } from "../player.js";
import type { Page } from "../route.js";
import { linkButton, saveButton } from "../sharing.js";
import { goalOf } from "../table.js";

/** A worker that is stopped leaves nothing. So a short search first brings a solution to fall back on. */
const FIRST_SECONDS = 1;

const MOST_MOVES = 1024;

function verdict({ status, length, lower_bound, limit, reason }: Solve): string {
  if (status === "solved")
    return `Solved in ${counted(length ?? 0, "move")}. No solution is shorter.`;
  if (status === "hidden")
    return `Some cells are hidden. ${sentence(reason?.replace(/^hidden: /, "") ?? "")}`;
  if (status === "unreachable")
    return `This puzzle has no solution, which is proved.${reason ? ` ${sentence(reason)}` : ""}`;
  const why =
    { memory: "The search ran out of memory.", size: "The puzzle is too large to search." }[
      String(limit)
    ] ?? "The search was stopped.";
  const best =
    length === undefined
      ? "No solution was found, but there may be one."
      : `This solution has ${counted(length, "move")}, and is not proved shortest.`;
  return `${why} ${best} None has fewer than ${lower_bound}.`;
}

class Search {
  readonly element = h("section", { class: "card stack", hidden: true, "aria-label": "Solution" });
  readonly #searcher: Searcher;
  readonly #message = new Message();
  readonly #body = h("div", "stack");
  readonly #page: AbortSignal;
  #player: Player | undefined;

  constructor(page: AbortSignal) {
    [this.#searcher, this.#page] = [new Searcher(page), page];
    this.element.append(this.#message.element, this.#body);
  }

  clear(): void {
    this.#searcher.stop();
    this.#player?.pause();
    this.element.hidden = true;
  }

  async run(puzzle: PuzzleOptions): Promise<void> {
    this.clear();
    const bounds = h("p", "soft");
    let known: Solve = { status: "gave_up", lower_bound: 0 };
    const watch = ({ lowerBound }: Partial<Progress>): void => {
      known.lower_bound = Math.max(Number(known.lower_bound), lowerBound ?? 0);
      bounds.textContent = `At least ${counted(known.lower_bound, "move")}${known.length === undefined ? "" : `, and at most ${known.length}`}.`;
    };
    const stop = (): void => {
      this.#searcher.stop();
      this.#show(puzzle, known);
    };
    this.element.hidden = false;
    this.#message.say("Searching for the shortest solution…");
    this.#body.replaceChildren(h("div", "row spread", bounds, button("Stop", stop)));
    this.element.scrollIntoView({ block: "nearest" });
    try {
      known = await this.#searcher.run(
        "solve",
        { ...puzzle, take: MOST_MOVES, timeLimit: FIRST_SECONDS },
        watch,
      );
      if (known.limit === "time") {
        watch({});
        known = await this.#searcher.run("solve", { ...puzzle, take: MOST_MOVES }, watch);
      }
      this.#show(puzzle, known);
    } catch (error) {
      this.#body.replaceChildren();
      this.#message.fail(error);
    }
  }

  #show(puzzle: PuzzleOptions, found: Solve): void {
    const [hadFocus, moves] = [this.#body.contains(document.activeElement), found.moves ?? []];
    const tone = ({ solved: "good", unreachable: "bad", gave_up: "", hidden: "" } as const)[
      found.status
    ];
    this.#message.say(verdict(found), tone);
    const notes = [
      ...(found.notes ?? []).map(sentence),
      moves.length < Number(found.length) && `Only the first ${moves.length} moves are shown.`,
    ];
    this.#body.replaceChildren(
      ...notes.filter(Boolean).map((note) => h("p", {}, note)),
      ...this.#steps(puzzle, moves, found.status !== "hidden"),
    );
    if (hadFocus) this.#body.querySelector<HTMLElement>("button, a")?.focus();
    this.element.scrollIntoView({ block: "nearest" });
  }

  #steps(puzzle: PuzzleOptions, moves: Move[], canBePlayed: boolean): HTMLElement[] {
    const [game, message] = [open(puzzle), new Message(true)];
    const facts = factsOf(game);
    const links = h(
      "div",
      "row links",
      ...(canBePlayed ? [h("a", { href: `#${facts.id}` }, "Play it yourself")] : []),
      linkButton(`solve/${facts.id}`, message),
    );
    try {
      this.#player = new Player(game, moves, this.#page);
    } catch (error) {
      const text = moves
        .map(({ disc, from, to }, index) => `${index + 1}. ${disc} from ${from} to ${to}`)
        .join("\n");
      message.fail(error, "It is not drawn, as ");
      return [message.element, h("pre", { class: "text", tabindex: 0 }, text)];
    }
    const table = h("div", "table", this.#player.board.element, goalOf(game, facts));
    if (moves.length === 0) return [table, links, message.element];
    const svg = (animate: boolean): string =>
      ask<Picture>(animate ? "animation" : "storyboard", { ...puzzle }, moves).svg;
    links.append(
      saveButton("Save the steps", "steps.svg", () => svg(false), message),
      saveButton("Save an animation", "solution.svg", () => svg(true), message),
    );
    return [table, this.#player.controls, this.#player.list(), links, message.element];
  }
}

export function solvePage(id: string, signal: AbortSignal): Page {
  const [search, message] = [new Search(signal), new Message(true)];
  const ways = { click: new Editor(), text: new Entry("solve", id, { form: "water" }) };
  const idOf = (way: keyof typeof ways): string => factsOf(open(ways[way].puzzle())).id;
  let way: keyof typeof ways = recallDraft<string>("way", "click") === "text" ? "text" : "click";
  const choose = (chosen: string): void => {
    way = chosen === "text" ? "text" : "click";
    for (const [name, { element }] of Object.entries(ways)) element.hidden = name !== way;
    message.say("");
  };
  const solve = (isNew: boolean): void => {
    search.clear();
    message.say("");
    try {
      sendDrafts(`solve/${idOf(way)}`, isNew);
      search.run(ways[way].puzzle());
    } catch (error) {
      message.fail(error);
    }
  };
  try {
    if (id && !hasOwnDrafts() && idOf(way) !== id) way = "text";
  } catch {
    way = "text";
  }
  assumeDraft("way", way);
  choose(way);
  const form = h(
    "section",
    "card stack",
    h("h1", {}, "Solve my puzzle"),
    chips(
      "Way to enter it",
      [
        ["click", "Click colours"],
        ["text", "Type or paste"],
      ],
      way,
      (chosen) => {
        keepDraft("way", chosen);
        choose(chosen);
      },
    ),
    ways.click.element,
    ways.text.element,
    message.element,
    h(
      "div",
      "row",
      button("Find the shortest solution", () => solve(true), { class: "primary" }),
    ),
  );
  if (id && !isEdited()) queueMicrotask(() => solve(false));
  return {
    section: "solve",
    title: "Solve my puzzle",
    element: h("div", "stack", form, search.element),
  };
}
