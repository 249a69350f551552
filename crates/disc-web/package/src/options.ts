/** What the functions take, beyond the table of options. */

import type { BoardOptions, ImageOptions, PuzzleOptions, ScoringOptions } from "./option-table.js";
import type { List, Position } from "./values.js";

export type {
  BoardOptions,
  CheckOptions,
  ImageOptions,
  Limits,
  PuzzleOptions,
  SetOptions,
  SolveOptions,
  TowerOptions,
} from "./option-table.js";
export type * from "./values.js";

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

export interface ScoreOptions extends ScoringOptions, BatchOptions {
  practice?: boolean;
}
