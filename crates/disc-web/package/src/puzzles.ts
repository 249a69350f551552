/** The functions for one puzzle. */

import { DiscError } from "./errors.js";
import { CHECK, IMAGE, PUZZLE, SOLVE } from "./option-table.js";
import type {
  AnimationOptions,
  Answer,
  Arguments,
  CheckOptions,
  ImageOptions,
  PromptOptions,
  PuzzleOptions,
  ShowOptions,
  SolveOptions,
} from "./options.js";
import { ask, bytesOf, type Options, only, puzzleOf, tell, withMethods } from "./request.js";
import type { Check, Describe, Move, Picture, Solve, Stacks } from "./results.js";
import { Tower } from "./tower.js";

export interface SolveMethods {
  /** A frame for each move, or with `animate` an SVG that plays them. */
  picture(options?: AnimationOptions): Picture;
  /** The stacks after so many of the listed moves. */
  positionAfter(moves: number): Stacks;
}

export interface CheckMethods {
  /** The position where the answer went wrong, if it did. */
  picture(options?: ImageOptions): Picture | null;
  /** The command's text. */
  toString(): string;
}

/** For a result that has no place for notes. */
function askAndTell<T>(request: string, options: Options, more: unknown = ""): T {
  const result = ask<T>(request, options, more);
  tell(options, ask<string[]>("notes", options));
  return result;
}

export function tableOf(table: unknown): Uint8Array | undefined {
  const bytes = typeof table === "string" ? undefined : bytesOf(table);
  if (table !== undefined && table !== null && !bytes?.length)
    throw new DiscError("the table must be a table file's bytes");
  return bytes;
}

/**
 * Finds a shortest solution. At a limit the status is `gave_up`, with a lower bound and the best solution found.
 *
 * @example
 * assert.equal(solve("15040230", "45000231").length, 6);
 * assert.equal(solve([[4, 1, 6], [2, 5, 3], [7, 9, 8]], "sorted", { height: 5 }).length, 10);
 */
export function solve(...given: Arguments<SolveOptions>): Solve & SolveMethods {
  const { table, ...options } = puzzleOf(given, SOLVE);
  const result = ask<Solve>("solve", options, tableOf(table));
  tell(options, result.notes ?? []);
  const listed = (): Move[] => {
    if (!result.moves) throw new DiscError("this result lists no moves");
    return result.moves;
  };
  return withMethods(result, {
    picture(style?: AnimationOptions): Picture {
      const { animate, ...image } = only(style, [...IMAGE, "animate"]);
      return ask(animate ? "animation" : "storyboard", { ...options, ...image }, listed());
    },
    positionAfter(moves: number): Stacks {
      if (!Number.isInteger(moves) || moves < 0 || moves > listed().length)
        throw new DiscError(`${moves} is not from 0 to ${listed().length}`);
      return ask("after", options, listed().slice(0, moves));
    },
  });
}

/**
 * Judges an answer by replaying it. A bad answer is no error.
 *
 * @example
 * assert.equal(check("Sure! Move A to B, then A to C, then B to C.", { hanoi: 2 }).verdict, "optimal");
 * assert.equal(check([["A", "C"], ["A", "C"]], { hanoi: 2 }).first_illegal.reason, "larger_on_smaller");
 */
export function check(
  answer: Answer | Solve,
  ...given: Arguments<CheckOptions>
): Check & CheckMethods {
  const options = puzzleOf(given, CHECK);
  const moves =
    answer instanceof Tower
      ? answer.toJSON().moves
      : ((answer as Solve | null)?.moves ?? answer ?? "");
  const explain = (style?: ImageOptions): { text: string; picture: Picture | null } =>
    ask("explain", { ...options, ...only(style, IMAGE) }, moves);
  return withMethods(ask<Check>("check", options, moves), {
    picture: (style?: ImageOptions): Picture | null => explain(style).picture,
    toString: (): string => explain().text.trimEnd(),
  });
}

/**
 * Says what makes a problem hard.
 *
 * @example
 * assert.equal(describe("15040230", "45000231").shortest_paths, 2);
 */
export function describe(...given: Arguments<PuzzleOptions>): Describe {
  return ask("describe", puzzleOf(given, PUZZLE));
}

/**
 * Draws a position, or a start beside its goal.
 *
 * @example
 * assert.match(show("shallice-1", { labels: false }).svg, /^<svg/);
 */
export function show(...given: Arguments<ShowOptions>): Picture {
  return askAndTell("show", puzzleOf(given, [...PUZZLE, ...IMAGE]));
}

/**
 * Puts a puzzle into words, with all its rules.
 *
 * @example
 * assert.match(prompt({ hanoi: 2, style: "tagged" }), /<answer>/);
 */
export function prompt(...given: Arguments<PromptOptions>): string {
  const { style, ...options } = puzzleOf(given, [...PUZZLE, "style"]);
  return askAndTell("prompt", options, style ?? "plain");
}

/**
 * A shortest solution, written as the `prompt` of that style asks.
 *
 * @example
 * assert.equal(solution({ hanoi: 2, style: "triples" }), "[[1,0,1],[2,0,2],[1,1,2]]");
 */
export function solution(...given: Arguments<PromptOptions>): string {
  const { style, ...options } = puzzleOf(given, [...PUZZLE, "style"]);
  return askAndTell("solution", options, style ?? "plain");
}

/**
 * The texts of domain.pddl and problem.pddl.
 *
 * @example
 * assert.equal(solve({ pddl: pddl("a,c/b", "a on b", { rules: "blocks" }).problem }).actions, 4);
 */
export function pddl(...given: Arguments<PuzzleOptions>): { domain: string; problem: string } {
  const [domain, problem] = askAndTell<[string, string]>("pddl", puzzleOf(given, PUZZLE));
  return { domain, problem };
}
