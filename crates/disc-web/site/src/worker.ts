/** The jobs that may take long. */

import * as disc from "../../package/src/api.js";
import { initSync } from "../../package/src/native/disc.js";
import type { Report } from "./engine.js";

const report = (message: Report): void => postMessage(message);
const onProgress = (progress: disc.Progress): void => report({ progress });

interface Judged {
  verdict: disc.Check;
  text: string;
  svg: string | undefined;
}

const jobs = {
  // The page shows the result's own notes.
  solve: (options: disc.SolveOptions): disc.Solve =>
    disc.solve({ ...options, onProgress, onNote: () => {} }),
  generate: (options: disc.SetOptions): string => disc.generate(options)[0].id,
  check({ answer, ...options }: disc.CheckOptions & { answer: string }): Judged {
    const verdict = disc.check(answer, options);
    return { verdict, text: verdict.toString(), svg: verdict.picture()?.svg };
  },
};

export type Jobs = typeof jobs;

addEventListener(
  "message",
  ({
    data: { module, name, input },
  }: MessageEvent<{ module: WebAssembly.Module; name: keyof Jobs; input: never }>) => {
    initSync({ module });
    try {
      report({ result: jobs[name](input) });
    } catch (error) {
      if (!(error instanceof disc.DiscError)) throw error;
      report({
        error: {
          message: error.message,
          excerpt: error.excerpt,
          has_given_up: error instanceof disc.GaveUpError,
        },
      });
    }
  },
);
