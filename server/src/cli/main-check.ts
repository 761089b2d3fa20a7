/** `check` has a bundle of its own, as it runs far more often than the other commands, and mostly on small files. */

import { addCheckCommand } from './check';
import { programWith, run } from './program';

void run(programWith([addCheckCommand]));
