/** The engine's game, with types for what it says. */

import type { Move, Picture, PuzzleOptions, Row } from "../../package/src/api.js";
import { guarded } from "../../package/src/errors.js";
import { Game } from "../../package/src/native/disc.js";
import { PUZZLE } from "../../package/src/option-table.js";
import { puzzleOf, wire } from "../../package/src/request.js";

export type Point = [x: number, y: number];

export interface Area {
  stack: number;
  name: string;
  capacity: number | null;
  bounds: [left: number, top: number, width: number, height: number];
  above: Point;
  discs: { disc: number; name: string; middle: Point }[];
}

export interface Scene {
  svg: string;
  size: [width: number, height: number];
  areas: Area[];
  key: string[];
}

export interface Facts {
  id: string;
  hasTable: boolean;
  rules: string[];
  goal: string;
}

export type { Game };

export function open(puzzle: PuzzleOptions | Row): Game {
  return guarded(() => new Game(wire(puzzleOf([puzzle], PUZZLE))));
}

export const factsOf = (game: Game): Facts => JSON.parse(game.facts());

export const pictureOf = (game: Game): Picture => JSON.parse(guarded(() => game.picture()));

export const sceneOf = (game: Game, mostWidth: number): Scene =>
  JSON.parse(guarded(() => game.scene(mostWidth)));

export const goalSceneOf = (game: Game, mostWidth: number): Scene | null =>
  JSON.parse(guarded(() => game.goal_scene(mostWidth)) ?? "null");

export const graphOf = (game: Game): { svg: string; positions: number } =>
  JSON.parse(guarded(() => game.graph()));

export function stacksOf(game: Game, move: Move): [number, number] {
  const [from, to] = guarded(() => game.stacks_of(JSON.stringify(move)));
  return [from, to];
}

export function spoken({ disc, from, to, count = 1 }: Move): string {
  return `${disc}${count > 1 ? ` ×${count}` : ""} from ${from} to ${to}`;
}
