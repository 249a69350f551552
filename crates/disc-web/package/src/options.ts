/** What the functions take. The manual says what each option means. */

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

type List = string | readonly string[];

export interface Progress {
  /** The positions visited so far. */
  done: number;
  lowerBound: number | null;
  upperBound: number | null;
}

export interface Limits {
  /** In seconds. */
  timeLimit?: number;
  /** In bytes, or such as "500M". The default is 1 GiB. */
  memoryLimit?: number | string;
  /** Called about 20 times a second by a long job. Returning `false` stops the job, as a limit would. */
  onProgress?: (progress: Progress) => unknown;
  /** Told of input that was mended, or looks like a slip. The default is `console.warn`. */
  onNote?: (note: string) => void;
}

export interface BoardOptions extends Limits {
  board?: string | readonly number[];
  pegs?: number;
  stacks?: number;
  height?: number;
  headroom?: number;
  rules?: "free" | "hanoi" | "ball" | "water" | "water-whole" | "blocks";
  links?: List;
  names?: List;
  topFirst?: boolean;
  /** Takes a typed level although some colour does not fill a tube. */
  uneven?: boolean;
}

export interface TowerOptions extends BoardOptions {
  from?: number | string;
  to?: number | string;
  spare?: number | string;
}

export interface PuzzleOptions extends TowerOptions {
  start?: Position;
  goal?: Position;
  hanoi?: number;
  /** A pre-marshalling file's text. */
  bay?: string;
  /** A problem's text in PDDL. */
  pddl?: string;
}

export interface SolveOptions extends PuzzleOptions {
  method?: "auto" | "search" | "bfs";
  count?: boolean;
  take?: number;
  all?: boolean;
  anyLength?: boolean;
  /** The bytes of a table file. */
  table?: Uint8Array;
}

export interface CheckOptions extends PuzzleOptions {
  anyLength?: boolean;
  notation?: string;
  aliases?: string | Readonly<Record<string, string>>;
  strict?: boolean;
  /** The prompt has opened the thinking, so nothing counts before that is closed. */
  openThinking?: boolean;
  pick?: "first" | "last" | "marked";
  pegBase?: 0 | 1;
  moves?: boolean;
  candidates?: boolean;
}

export interface ImageOptions {
  look?: "balls" | "discs";
  labels?: boolean;
  palette?: List | Readonly<Record<string, string>>;
  size?: number | string | readonly [number, number];
  background?: string;
}

export interface AnimationOptions extends ImageOptions {
  animate?: boolean;
}

export interface ShowOptions extends PuzzleOptions, ImageOptions {}

export interface PromptOptions extends PuzzleOptions {
  /** "plain", "triples", "tagged", or a template. */
  style?: string;
}

export interface SpaceOptions extends BoardOptions {
  /** Measures only what this position reaches. */
  from?: Position;
}

export interface BatchOptions {
  /** Reads a field from another column. */
  field?: Readonly<Record<string, string>>;
  /** Copies these columns into the results. */
  keep?: List;
}

export interface ScoreOptions extends BoardOptions, BatchOptions {
  practice?: boolean;
  timeUnit?: "ms" | "s";
  pegBase?: 0 | 1;
}

export interface SetOptions extends BoardOptions {
  discs?: number;
  /** A number, or the least and the greatest. */
  moves?: number | string | readonly [number, number];
  count?: number;
  all?: boolean;
  seed?: number | bigint;
  start?: Position;
  goal?: Position;
  where?: List;
  upToRenaming?: boolean;
  exclude?: Rows;
  shard?: string | readonly [number, number];
  discNames?: List;
  colours?: number;
  colors?: number;
  empty?: number;
  priorities?: number;
  prompt?: string;
  cross?: List | Readonly<Record<string, readonly (number | string)[] | string>>;
  forms?: number;
  match?: List;
  apart?: boolean;
  shuffle?: boolean;
  set?: "shallice";
}
