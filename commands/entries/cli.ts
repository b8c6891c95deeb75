import { main } from '../../src/cli/main.ts';
import { commands } from '../index.ts';

// A reader that has gone, such as `head`, is no fault: the exit code still tells the verdict.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  console.error(`The output cannot be written: ${error.message}`);
  process.exit(2);
});

void main(process.argv.slice(2), commands).then((code) => {
  process.exitCode = code;
});
