/** The functions for many puzzles. */

import { DiscError, errorOf, GaveUpError, type Thrown } from "./errors.js";
import * as native from "./native/disc.js";
import { BOARD, CHECK, IMAGE, PUZZLE, SCORING, SET, SOLVE } from "./option-table.js";
import type {
  BatchOptions,
  BoardOptions,
  CheckOptions,
  PuzzleOptions,
  Rows,
  ScoreOptions,
  SetOptions,
  ShowOptions,
  SolveOptions,
} from "./options.js";
import { tableOf } from "./puzzles.js";
import { BATCH, bytesOf, encode, type Options, only, tell, watched, wire } from "./request.js";
import type {
  Audit,
  Check,
  Describe,
  Participant,
  Picture,
  Problem,
  RowResult,
  Solve,
  Trial,
} from "./results.js";

const listed = (names: unknown): string[] =>
  typeof names === "string"
    ? names.split(",")
    : Array.from((names ?? []) as Iterable<unknown>, String);

function askRows<T>(
  request: string,
  rows: Rows,
  { field, keep, table, ...options }: Options,
  more: Options = {},
  repeated: [string, string][] = [],
): T[] {
  const file = bytesOf(rows);
  if (!file && !(Symbol.iterator in Object(rows)))
    throw new DiscError("expected a list of rows, or a file's text or bytes");
  const objects = file
    ? undefined
    : Array.from(rows as Iterable<unknown>, (row) =>
        encode(typeof row === "string" ? { id: row } : row),
      );
  const input = JSON.stringify({
    objects,
    fields: Object.entries(field ?? {}),
    kept: listed(keep),
    ...more,
  });
  const reply = watched(options, () =>
    native.ask_rows(
      request,
      wire(options, repeated),
      input,
      file ?? new Uint8Array(),
      tableOf(table),
    ),
  );
  const [results, notes, ended]: [T[], string[], Thrown | null] = JSON.parse(reply);
  tell(options, notes);
  if (!ended) return results;
  const error = errorOf(ended);
  throw error instanceof GaveUpError ? Object.assign(error, { problems: results }) : error;
}

/**
 * Judges each row's `answer`. The options hold wherever a row does not say otherwise.
 *
 * @example
 * const rows = [{ discs: 1, reply: "A to C" }, { discs: 1, reply: "A to B" }];
 * assert.deepEqual(checkMany(rows, { field: { answer: "reply" } }).map((row) => row.verdict), ["optimal", "unfinished"]);
 */
export function checkMany(rows: Rows, options?: CheckOptions & BatchOptions): RowResult<Check>[] {
  return askRows("check", rows, only(options, [...CHECK, ...BATCH]));
}

/**
 * Solves each row, as `checkMany` judges them.
 *
 * @example
 * assert.deepEqual(solveMany("id,discs\na,3\nb,4\n", { count: true }).map((row) => row.length), [7, 15]);
 */
export function solveMany(rows: Rows, options?: SolveOptions & BatchOptions): RowResult<Solve>[] {
  return askRows("solve", rows, only(options, [...SOLVE, ...BATCH]));
}

/**
 * Describes each row, as `checkMany` judges them.
 *
 * @example
 * assert.equal(describeMany(["shallice-12"])[0].minimum, 5);
 */
export function describeMany(
  rows: Rows,
  options?: PuzzleOptions & BatchOptions,
): RowResult<Describe>[] {
  return askRows("describe", rows, only(options, [...PUZZLE, ...BATCH]));
}

/**
 * Checks each row's `minimum`, and whether an earlier row has the same problem.
 *
 * @example
 * assert.equal(audit([{ discs: 3, minimum: 8 }])[0].status, "wrong_minimum");
 */
export function audit(rows: Rows, options?: BoardOptions & BatchOptions): RowResult<Audit>[] {
  return askRows("audit", rows, only(options, [...BOARD, ...BATCH]));
}

/**
 * Scores an experiment's log, trial by trial or as each participant's totals.
 *
 * @example
 * assert.equal(score([{ start: "21/3/0", goal: "2/3/1", moves: "L-M M-R" }], { board: "london" })[0].excess, 1);
 */
export function score(log: Rows, options?: ScoreOptions & { by?: "trial" }): Trial[];
export function score(log: Rows, options: ScoreOptions & { by: "participant" }): Participant[];
export function score(log: Rows, options?: ScoreOptions & { by?: string }): unknown[] {
  const {
    by = "trial",
    practice,
    ...rest
  } = only(options, [...SCORING, ...BATCH, "by", "practice"]);
  if (by !== "trial" && by !== "participant")
    throw new DiscError(`bad by: ${encode(by)} is not trial or participant`);
  return askRows(`${by}s`, log, rest, { practice: Boolean(practice) });
}

/**
 * Makes distinct problems whose minima are proved: `count` for each number of `moves`. Only a `seed` makes a set repeatable.
 *
 * @example
 * assert.equal(generate({ discs: 3, moves: [4, 6], count: 5, board: "london", seed: 1 }).length, 15);
 */
export function generate(options: SetOptions): Problem[] {
  const { where, cross, exclude, prompt, moves, shard, ...rest } = only(options, SET);
  const joined = (pair: unknown, sign: string): unknown =>
    Array.isArray(pair) && pair.length === 2 ? pair.join(sign) : pair;
  const isListed = typeof cross === "string" || Array.isArray(cross);
  const factors = isListed
    ? [cross].flat()
    : Object.entries(cross ?? {}).map(([name, levels]) => `${name}=${levels}`);
  const repeated = [
    ...listed(where).map((text): [string, string] => ["where", text]),
    ...factors.map((text): [string, string] => ["cross", String(text)]),
  ];
  // WebAssembly has no randomness of its own.
  const seed = rest.seed ?? (rest.set || shard ? undefined : Math.floor(Math.random() * 2 ** 32));
  const request = { ...rest, seed, moves: joined(moves, "-"), shard: joined(shard, "/") };
  return askRows("generate", (exclude ?? []) as Rows, request, { text: prompt }, repeated);
}

/**
 * Draws each row's problem, and returns the pictures by the names that their files would get.
 *
 * @example
 * assert.deepEqual([...showMany(["shallice-1"], { split: true }).keys()], ["1-start", "1-goal"]);
 */
export function showMany(
  rows: Rows,
  options?: ShowOptions & Pick<BatchOptions, "field"> & { split?: boolean },
): Map<string, Picture> {
  const { split, ...rest } = only(options, [...PUZZLE, ...IMAGE, "field", "split"]);
  return new Map(askRows<[string, Picture]>("show", rows, rest, { split: Boolean(split) }));
}

/**
 * A printable worksheet with an answer key, as HTML.
 *
 * @example
 * assert.match(worksheet(generate({ set: "shallice" }), { title: "Planning" }), /Answer key/);
 */
export function worksheet(
  rows: Rows,
  options?: ShowOptions & Pick<BatchOptions, "field"> & { title?: string },
): string {
  const { title, ...rest } = only(options, [...PUZZLE, ...IMAGE, "field", "title"]);
  return askRows<string>("worksheet", rows, rest, { text: String(title ?? "Puzzles") })[0];
}
