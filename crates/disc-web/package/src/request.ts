/** From what users hold to what the engine reads. */

import { DiscError, guarded } from "./errors.js";
import * as native from "./native/disc.js";
import { CONFLICTS, IMAGE, LIMITS, type Limits } from "./option-table.js";

export type Options = Record<string, unknown>;

const words = (text: string): string[] => text.split(" ");

export const BATCH = words("field keep");

/** The columns that make an object a row. */
const OF_ROWS = words("id start start_state discs");

/** The options that hold as a row's columns. The engine itself reads those of its puzzle. */
const OF_ANY_ROW = [...LIMITS, ...IMAGE, ...words("anyLength aliases strict pick pegBase style")];

const camel = (name: string): string =>
  name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
const snake = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** `discs` is another name for `hanoi`. */
const isKnown = (name: string, known: readonly string[]): boolean =>
  known.includes(camel(name)) || (name === "discs" && known.includes("hanoi"));

const isObject = (value: unknown): value is Options =>
  typeof value === "object" && value !== null && !(Symbol.iterator in value);

/** JSON, with big numbers as text, and any iterable as a list. */
export function encode(value: unknown): string {
  const plain = (_: string, item: unknown): unknown => {
    if (typeof item === "number" && !Number.isFinite(item)) return String(item);
    if (typeof item === "bigint") return item.toString();
    const isIterable =
      typeof item === "object" && item !== null && Symbol.iterator in item && !Array.isArray(item);
    if (!isIterable) return item;
    return item instanceof Map ? Object.fromEntries(item) : Array.from(item as Iterable<unknown>);
  };
  return JSON.stringify(value, plain) ?? "null";
}

export function bytesOf(value: unknown): Uint8Array | undefined {
  if (typeof value === "string") return new TextEncoder().encode(value);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return value instanceof Uint8Array ? value : undefined;
}

/** The options in camel case, unless one is not known, or two conflict. */
export function only(options: unknown, known: readonly string[]): Options {
  if (options === undefined || options === null) return {};
  if (!isObject(options))
    throw new DiscError(`the options must be an object, not ${encode(options).slice(0, 40)}`);
  const unknown = Object.keys(options).find((name) => !isKnown(name, known));
  if (unknown !== undefined)
    throw new DiscError(`there is no option ${JSON.stringify(unknown)} here`);
  const named = Object.fromEntries(
    Object.entries(options).map(([name, value]) => [camel(name), value]),
  );
  const isGiven = (name: string): boolean => (named[name] ?? false) !== false;
  for (const [one, other, group] of CONFLICTS) {
    if (isGiven(one) && isGiven(other) && group.every((name) => known.includes(name)))
      throw new DiscError(`give ${one} or ${other}, but not both`);
  }
  return named;
}

/** The options of one request, with its puzzle among them. */
export function puzzleOf(given: readonly unknown[], known: readonly string[]): Options {
  const rest = given.filter((argument) => argument !== undefined && argument !== null);
  const isRow = (value: unknown): value is Options =>
    isObject(value) &&
    OF_ROWS.some((name) => name in value) &&
    Object.keys(value).some((name) => !isKnown(name, known));
  // Stacks by name, and a goal's facts, are objects too.
  const isPosition = (value: Options): boolean =>
    Object.keys(value).length > 0 &&
    Object.entries(value).every(
      ([name, stack]) => Array.isArray(stack) && !known.includes(camel(name)),
    );
  const last = rest.at(-1);
  const hasOptions =
    rest.length > 2 || (isObject(last) && !isPosition(last) && !(rest.length === 1 && isRow(last)));
  const options = only(hasOptions ? rest.pop() : {}, known);
  const [start, goal, surplus] = rest;
  if (surplus !== undefined)
    throw new DiscError("there are too many arguments: give a start, a goal and the options");
  if (goal === undefined && isObject(start) && !isPosition(start)) {
    const own = Object.entries(start).filter(
      ([name]) => known.includes(camel(name)) && OF_ANY_ROW.includes(camel(name)),
    );
    return { ...only(Object.fromEntries(own), known), ...options, row: start };
  }
  return only({ ...options, start: start ?? options.start, goal: goal ?? options.goal }, known);
}

/** The options as the engine takes them. `repeated` has those that come several times. */
export function wire(options: Options, repeated: readonly [string, string][] = []): string {
  const given = Object.entries(options).filter(
    ([name, value]) =>
      value !== undefined && value !== null && name !== "onProgress" && name !== "onNote",
  );
  const isEndless = ([name, value]: [string, unknown]): boolean =>
    name === "timeLimit" && value === Number.POSITIVE_INFINITY;
  const text = (value: unknown): string =>
    typeof value === "object" ? encode(value) : String(value);
  const texts = [
    ...given.filter((pair) => !isEndless(pair)).map(([name, value]) => [snake(name), text(value)]),
    ...repeated,
  ];
  // Half of a surrogate pair is no character, and JSON's readers refuse it.
  return JSON.stringify(texts.map((pair) => pair.map((part) => part.toWellFormed())));
}

/** Calls the engine, which tells `onProgress` how far it has come. */
export function watched<T>({ onProgress }: Limits, work: () => T): T {
  const thrown: unknown[] = [];
  const observer = (
    done: number,
    lowerBound: number | null,
    upperBound: number | null,
  ): boolean => {
    try {
      return onProgress?.({ done, lowerBound, upperBound }) === false;
    } catch (error) {
      thrown.push(error);
      return true;
    }
  };
  native.observe(onProgress && observer);
  let result: T;
  try {
    result = guarded(work);
  } catch (error) {
    throw thrown.length > 0 ? thrown[0] : error;
  } finally {
    native.observe(undefined);
  }
  if (thrown.length > 0) throw thrown[0];
  return result;
}

export function ask<T>(request: string, options: Options, more: unknown = ""): T {
  const bytes = bytesOf(more) ?? new TextEncoder().encode(encode(more));
  return JSON.parse(watched(options, () => native.ask(request, wire(options), bytes)));
}

export function tell({ onNote = console.warn }: Limits, notes: readonly string[]): void {
  for (const note of notes) onNote(note);
}

/** Gives a result methods that neither JSON nor a copy takes along. */
export function withMethods<Result extends object, Methods extends object>(
  result: Result,
  methods: Methods,
): Result & Methods {
  for (const [name, value] of Object.entries(methods))
    Object.defineProperty(result, name, { value });
  return result as Result & Methods;
}
