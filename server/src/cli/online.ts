import type { Command } from 'commander';
import type { Checker } from '../check/document';
import type { Verdict } from '../check/verdict';
import { Refusal } from '../ports/errors';
import type { Task } from '../ports/task';
import type { Settings } from '../site/settings';

export const addSubmitCommand: (program: Command) => void = () => undefined;

export const checkAddress: (
  address: string,
  settings: Settings,
  checker: Checker,
  task: Task,
) => AsyncIterable<Verdict> = () => {
  throw new Refusal('Checking a URL is not built yet.');
};

export const withLiveResults: (verdicts: AsyncIterable<Verdict>, task: Task) => AsyncIterable<Verdict> = () => {
  throw new Refusal('--online is not built yet.');
};
