import { writeFileSync } from 'node:fs';
import { referenceFiles } from './files';

void referenceFiles().then((files) => {
  for (const [path, text] of Object.entries(files)) writeFileSync(path, text);
});
