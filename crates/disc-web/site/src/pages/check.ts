import type { Check, Verdict } from "../../../package/src/api.js";
import { button, drawing, field, h, Message, reveal, sentence } from "../dom.js";
import { hasOwnDrafts, isEdited, keepDraft, recallDraft, sendDrafts } from "../drafts.js";
import { Searcher } from "../engine.js";
import { Entry } from "../entry.js";
import { factsOf, open } from "../game.js";
import type { Page } from "../route.js";
import { saveButton } from "../sharing.js";

const HEADINGS: Record<Verdict, string> = {
  optimal: "Optimal: it solves the puzzle in the fewest moves.",
  longer: "Longer: it solves the puzzle, but not in the fewest moves.",
  solved: "Solved: it is not known whether fewer moves would do.",
  unfinished: "Unfinished: its moves are legal, but do not end at the goal.",
  illegal: "Illegal: a move breaks a rule.",
  unreadable: "Unreadable: its moves cannot be made out.",
};

const EXAMPLE =
  "Let me think. The small disc goes first.\n\n1. Move disc 1 from A to C\n2. Move disc 2 from A to B\n3. Move disc 1 from C to B\n4. Move disc 3 from A to B\n\nThat should do it.";

/** So many characters are shown on each side of what matters. */
const CONTEXT = 20_000;

/** The text, with the answer that was judged marked, and the rest of the line at its first fault. */
function marked(answer: string, { span, first_illegal, unreadable }: Check): HTMLElement {
  const [characters, fault] = [[...answer], first_illegal ?? unreadable];
  const lines = answer.split("\n", fault?.line ?? 0).map((line) => [...line].length + 1);
  const faultEnd = lines.reduce((sum, length) => sum + length, -1);
  const faultStart = fault ? faultEnd - (lines.at(-1) ?? 1) + fault.column : -1;
  const middle = fault ? faultStart : (span?.start ?? 0);
  const [from, to] = [Math.max(0, middle - CONTEXT), Math.min(characters.length, middle + CONTEXT)];
  const cuts = [from, span?.start ?? from, span?.end ?? from, faultStart, faultEnd, to]
    .map((cut) => Math.min(Math.max(cut, from), to))
    .sort((a, b) => a - b);
  const parts = cuts.slice(1).map((end, index) => {
    const [start, text] = [cuts[index], characters.slice(cuts[index], end).join("")];
    if (text && start >= faultStart && end <= faultEnd) return h("mark", "fault", text);
    return text && span && start >= span.start && end <= span.end ? h("mark", {}, text) : text;
  });
  return h(
    "pre",
    { class: "text", tabindex: 0 },
    from > 0 && "…",
    ...parts,
    to < characters.length && "…",
  );
}

export function checkPage(id: string, signal: AbortSignal): Page {
  const [entry, searcher] = [
    new Entry("check", id, { form: "tower", hanoi: "3" }),
    new Searcher(signal),
  ];
  const [message, outcome, details] = [new Message(true), new Message(), h("div", "stack")];
  const answer = h("textarea", { rows: 10, spellcheck: "false" });
  answer.value = recallDraft("answer", id ? "" : EXAMPLE);
  answer.addEventListener("input", () => keepDraft("answer", answer.value));
  const result = h(
    "section",
    { class: "card stack", "aria-label": "Verdict" },
    outcome.element,
    details,
  );
  const invite = (): void => {
    searcher.stop();
    details.replaceChildren();
    outcome.say(
      "Paste a model's reply, a program's output or your own moves, and press Check. They are played one by one, in whatever notation they come.",
    );
  };
  invite();

  const check = async (isNew: boolean): Promise<void> => {
    const [text, saved] = [answer.value, new Message(true)];
    searcher.stop();
    message.say("");
    details.replaceChildren();
    try {
      const puzzle = entry.puzzle();
      sendDrafts(`check/${factsOf(open(puzzle)).id}`, isNew);
      outcome.say("Checking…");
      const {
        verdict,
        text: report,
        svg,
      } = await searcher.run("check", { ...puzzle, answer: text });
      outcome.say(HEADINGS[verdict.verdict], verdict.accepted ? "good" : "bad");
      const judged = marked(text, verdict);
      details.append(
        ...(verdict.notes ?? []).map((note) => h("p", {}, sentence(note))),
        h("pre", { class: "text", tabindex: 0 }, report),
        h("h2", {}, verdict.span ? "The marked text was judged" : "The text"),
        judged,
      );
      if (svg) {
        const picture = h(
          "div",
          {
            class: "picture",
            role: "img",
            "aria-label": `After the legal moves, the stacks are ${verdict.position.map((stack) => stack.join(", ") || "empty").join("; ")}`,
          },
          drawing(svg),
        );
        details.append(
          h("h2", {}, "Where it went wrong"),
          picture,
          h(
            "div",
            "row links",
            saveButton("Save SVG", "check.svg", () => svg, saved),
            saveButton("Save PNG", "check.png", () => svg, saved),
          ),
          saved.element,
        );
      }
      reveal(judged, judged.querySelector(".fault") ?? judged.querySelector("mark"));
      if (isNew) result.scrollIntoView({ block: "nearest" });
    } catch (error) {
      outcome.say("There is no verdict, as the puzzle cannot be used.");
      message.fail(error);
    }
  };
  if (hasOwnDrafts() && !isEdited()) queueMicrotask(() => check(false));
  const form = h(
    "section",
    "card stack",
    h("h1", {}, "Check an answer"),
    entry.element,
    message.element,
    field("Answer", answer),
    h(
      "div",
      "row",
      button("Check", () => check(true), { class: "primary" }),
    ),
  );
  form.addEventListener("input", invite);
  return { section: "check", title: "Check an answer", element: h("div", "columns", form, result) };
}
