/** The values that the functions take. */

import type { Move, Problem } from "./results.js";

/** Text in any form, stacks from the bottom up, stacks by name, or a goal's facts. */
export type Position =
  string | readonly (readonly (number | string)[])[] | Readonly<Record<string, readonly unknown[]>>;

/** A row of a batch, such as `generate` makes. */
export type Row = Problem | Readonly<Record<string, unknown>>;

/** Rows or puzzle ids; or a file of them, as text or bytes. */
export type Rows = Iterable<Row | string> | string | Uint8Array | ArrayBuffer;

/** Text, a file's bytes, or a list of moves. */
export type Answer =
  string | Uint8Array | ArrayBuffer | Iterable<Move | string | readonly (number | string)[]>;

/** A start and a goal; or a puzzle id, a row or a level; or options that hold the puzzle. */
export type Arguments<Options> =
  | [start: Position, goal: Position, options?: Options]
  | [puzzle: Position | Row, options?: Options]
  | [options: Options];

export type List = string | readonly string[];

export interface Progress {
  /** The positions visited so far. */
  done: number;
  lowerBound: number | null;
  upperBound: number | null;
}
