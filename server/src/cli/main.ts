import { ALL_COMMANDS } from './all-commands';
import { programWith, run } from './program';

void run(programWith(ALL_COMMANDS));
