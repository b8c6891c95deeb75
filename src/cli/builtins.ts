// The two commands that belong to the command line itself, and have no report.
import { Argument, type Command as Program } from 'commander';
import type { CommandEntry } from '../command/define.ts';
import { outputStream, print } from './output.ts';
import { createProgram } from './program.ts';

export const SHELLS = ['bash', 'zsh', 'fish'] as const;

interface Builtin {
  name: string;
  summary: string;
  example: string;
  describe(program: Program): Program;
  run(program: Program, commands: readonly CommandEntry[]): Promise<void>;
}

export const builtins: Builtin[] = [
  {
    name: 'mcp',
    summary: 'Serve every command to a coding agent, as MCP tools over stdio',
    example: 'mcp --tools validate,inspect,render_mesh',
    describe: (program) => program.option('--tools <list>', 'Serve only these groups of commands, or tools'),
    async run(program, commands) {
      (await import('./restart.ts')).restartWithFlatMemory();
      const { serveStdio } = await import('../mcp/stdio.ts');
      await serveStdio(commands, outputStream(), program.opts().tools);
    },
  },
  {
    name: 'completions',
    summary: 'Print the script that completes commands and flags in a shell',
    example: 'completions fish > ~/.config/fish/completions/meshcheck.fish',
    describe: (program) => program.addArgument(new Argument('<SHELL>', 'Your shell').choices(SHELLS)),
    async run(program, commands) {
      const { completionScript } = await import('./completions.ts');
      print(await completionScript(program.processedArgs[0], commands));
    },
  },
];

export function programForBuiltin({ name, summary, describe }: Builtin): Program {
  return describe(createProgram(`meshcheck ${name}`, summary));
}
