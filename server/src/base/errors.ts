import { withoutPasswords } from './words';

/** A question whose answer, as the option of that name, lets the same command go on. */
type Question = 'baseUrl' | 'urlColumn' | 'dateColumn' | 'dateOrder' | 'overwrite' | 'ignoreRobots' | 'header';

/** Something else to do first: another command, a change to the settings, or a step in the editor. */
type FirstStep =
  | ('fix' | 'split' | 'merge' | 'convert' | 'generate' | 'openUrl')
  | ('settings' | 'openFile' | 'openFolder' | 'save' | 'trust');

/** The way out of a `UserError`, which a frontend offers as a prompt, a button or a flag. */
export type Remedy = Question | FirstStep;

/** One answer to the question that a remedy asks, with a value from the user's file that shows what it means. */
export interface Choice {
  readonly value: string;
  /** What to call it, if its value would mean little to the user. */
  readonly label?: string;
  readonly example: string;
}

/** A job that cannot be done, with one line for the user that names the cause. Any other error is our bug. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly remedy?: Remedy,
    /** What the remedy starts from: the likely base URL, the table or the setting in question, or the path of the file to act on. */
    readonly subject?: string,
    readonly choices?: readonly Choice[],
  ) {
    // A message repeats what the user gave, and that may be an address with a password.
    super(withoutPasswords(message));
  }
}

/** A file, and perhaps a line of it, counted from 1. */
export interface FilePlace {
  readonly uri: string;
  readonly line?: number | undefined;
}

/** An error whose way out is to correct a file by hand. An editor offers to open it there. */
export class ErrorInFile extends UserError {
  constructor(
    message: string,
    readonly place: FilePlace,
  ) {
    super(message);
  }
}

/** A cancel that came after some of the work had taken effect. The user is told how much. */
export class PartlyDone extends UserError {}

/** Ends a request whose document was edited while it ran. */
export class TextChanged extends Error {}

/** For `catch`, where the failure is a result like any other. */
export function keepUserError(error: unknown): UserError {
  if (error instanceof UserError) return error;
  throw error;
}

/** For looking around a file: a neighbour that cannot be read is passed over. */
export async function ignoringUserError<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
