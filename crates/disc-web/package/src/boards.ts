/** The functions for a whole board: its graph, and its table of distances. */

import * as native from "./native/disc.js";
import { BOARD, LIMITS } from "./option-table.js";
import type { BoardOptions, Limits, SpaceOptions } from "./options.js";
import { tableOf } from "./puzzles.js";
import { ask, only, watched, wire } from "./request.js";
import type { Space, TableInfo } from "./results.js";

/**
 * Measures a puzzle's whole graph, or with `from` the layers around one position.
 *
 * @example
 * assert.equal(space(3, { board: "london" }).diameter, 8);
 */
export function space(discs: number, options?: SpaceOptions): Space {
  const { from, ...rest } = only(options, [...BOARD, "from"]);
  return ask(from === undefined ? "space" : "layers", { ...rest, discs, start: from });
}

/**
 * The graph that `space` measures, as text for Graphviz.
 *
 * @example
 * assert.equal(graph(1, { rules: "hanoi" }).split(" -- ").length, 4);
 */
export function graph(discs: number, options?: SpaceOptions): string {
  const { from, ...rest } = only(options, [...BOARD, "from"]);
  return ask("graph", { ...rest, discs, start: from });
}

/**
 * The bytes of a file with all the distances of a board, for `solve`'s option `table`.
 *
 * @example
 * const table = buildTable(3, { board: "london" });
 * assert.equal(solve("2,1/3/0", "1,2/3/0", { table }).method, "table");
 * assert.deepEqual([tableInfo(table).positions, verifyTable(table).status], [36, "exact"]);
 */
export function buildTable(discs: number, options?: BoardOptions): Uint8Array {
  const request = { ...only(options, BOARD), discs };
  return watched(options ?? {}, () => native.build_table(wire(request)));
}

/** Checks a table file's checksums, and says what it holds. */
export function tableInfo(table: Uint8Array): TableInfo {
  return ask("table_info", {}, tableOf(table));
}

/** Proves that every distance in a table file is exact, or throws. */
export function verifyTable(table: Uint8Array, options?: Limits): { status: "exact" } {
  return ask("verify_table", only(options, LIMITS), tableOf(table));
}
