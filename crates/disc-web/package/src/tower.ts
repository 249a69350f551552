import { DiscError } from "./errors.js";
import { IMAGE, TOWER } from "./option-table.js";
import type { AnimationOptions, TowerOptions } from "./options.js";
import { ask, type Options, only } from "./request.js";
import type { Count, Move, Picture, Solve, Stacks } from "./results.js";

const MOVES_AT_A_TIME = 4096n;

function whole(count: number | bigint | string): bigint {
  const isExact =
    typeof count === "number" ? Number.isSafeInteger(count) : /^-?\d+$/.test(String(count));
  if (!isExact)
    throw new DiscError(`${count} is not an exact whole number; past 2^53, use a bigint`);
  return BigInt(count);
}

/** The moves of a whole tower, each made as it is asked for. */
export class Tower implements Iterable<Move> {
  readonly status: Solve["status"];
  /** The number of moves. Above 2^53 it is their digits, which `BigInt` takes. */
  readonly length: Count | undefined;
  /** Whether it is proved that no solution is shorter. */
  readonly optimal: boolean | undefined;
  readonly #options: Options;

  /** @internal */
  constructor(options: Options) {
    const head = ask<Solve>("hanoi", { ...options, count: true });
    [this.status, this.length, this.optimal, this.#options] = [
      head.status,
      head.length,
      head.optimal,
      options,
    ];
  }

  #part(skip: bigint, take: bigint): Move[] {
    return ask<Solve>("hanoi", { ...this.#options, skip, take }).moves ?? [];
  }

  /** One move, counted from 0, or back from the end if negative. */
  at(index: number | bigint): Move | undefined {
    const skip = whole(index) + (index < 0 ? BigInt(this.length ?? 0) : 0n);
    return skip < 0n ? undefined : this.#part(skip, 1n)[0];
  }

  *[Symbol.iterator](): Iterator<Move> {
    for (let skip = 0n; skip < BigInt(this.length ?? 0); skip += MOVES_AT_A_TIME)
      yield* this.#part(skip, MOVES_AT_A_TIME);
  }

  /** The stacks after so many moves. */
  positionAfter(moves: number | bigint | string): Stacks {
    return ask("hanoi_after", this.#options, String(whole(moves)));
  }

  /** A frame for each move, or with `animate` an SVG that plays them. */
  picture(options?: AnimationOptions): Picture {
    const { animate, ...image } = only(options, [...IMAGE, "animate"]);
    return ask(animate ? "hanoi_animation" : "hanoi_picture", { ...this.#options, ...image });
  }

  /** The command's JSON, if the moves are few enough to list. */
  toJSON(): Solve {
    return ask("hanoi", this.#options);
  }
}

/**
 * Moves a whole tower. No move is made until it is asked for.
 *
 * @example
 * assert.equal(hanoi(64).length, "18446744073709551615");
 * assert.deepEqual(hanoi(64).at(10 ** 12), { disc: 1, from: "C", to: "A" });
 * assert.equal([...hanoi(3)].length, 7);
 */
export function hanoi(discs: number, options?: TowerOptions): Tower {
  return new Tower({ ...only(options, TOWER), discs });
}
