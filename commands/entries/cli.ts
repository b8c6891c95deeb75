import { main } from '../../src/cli/main.ts';
import { commands } from '../index.ts';

void main(process.argv.slice(2), commands).then((code) => {
  process.exitCode = code;
});
