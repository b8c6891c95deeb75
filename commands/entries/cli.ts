import { main } from '../../src/cli/main.ts';
import { commands } from '../index.ts';

process.exitCode = await main(process.argv.slice(2), commands);
