/** `check` has a bundle of its own, as loading the other commands takes as long as a small check does. */
import { addCheckCommand } from './check';
import { runProgram } from './program';

runProgram([addCheckCommand]);
