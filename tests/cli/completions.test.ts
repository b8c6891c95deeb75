// Each script is tried in its real shell, where that is installed.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commands } from '../../commands/index.ts';
import { completionScript } from '../../src/cli/completions.ts';
import { folderWith } from '../support/run.ts';

/** Each prints what Tab offers after the line in $LINE, one word a line. zsh completes only on a terminal. */
const DRIVERS = {
  bash: `source ./script
    read -ra COMP_WORDS <<< "$LINE"; [[ $LINE == *' ' ]] && COMP_WORDS+=('')
    COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    _meshcheck meshcheck "\${COMP_WORDS[COMP_CWORD]}" "\${COMP_WORDS[COMP_CWORD-1]}"
    printf '%s\\n' "\${COMPREPLY[@]}"`,
  fish: 'source script; complete -C "$LINE" | string split -f1 \\t',
  zsh: `zmodload zsh/zpty; zpty shell zsh -f -i
    zpty -w shell 'autoload compinit; compinit -uD; source ./script; unsetopt autolist automenu; comppostfuncs=(finish)'
    zpty -w shell 'compadd() { local -a got; (( \${@[(I)-[ODA]]} )) || { builtin compadd -O got "$@"; print -rl -- $got >> offered }; builtin compadd "$@" }'
    zpty -w shell 'finish() { print DO""NE }'
    zpty -wn shell "$LINE"$'\\t'; zpty -r shell output '*DONE*'; zpty -d shell; cat offered`,
};

describe.each(Object.keys(DRIVERS))('%s', (shell) => {
  test.skipIf(spawnSync(shell, ['-c', 'true']).status !== 0).each([
    ['meshcheck ins', ['inspect']],
    ['meshcheck inspect sym', ['symmetry']],
    ['meshcheck inspect par', ['part.stl']],
    ['meshcheck validate suite --sha', ['--shard']],
    ['meshcheck validate part.stl --bbox-ex', ['--bbox-extents']],
    ['meshcheck inspect symmetry part.stl --up ', ['x', 'y', 'z']],
    ['meshcheck validate boolean a b c --operation ', ['difference', 'intersection', 'union']],
    ['meshcheck validate part.stl --expectations par', ['part.stl']],
    ['meshcheck completions ', ['bash', 'fish', 'zsh']],
  ])('%j', async (LINE, offered) => {
    const cwd = folderWith({ script: await completionScript(shell, commands), 'part.stl': '' });
    const env = { PATH: process.env.PATH, HOME: join(cwd, '.home'), TERM: 'vt100', LINE };
    const flags = shell === 'fish' ? ['--no-config'] : [];
    const { stdout, stderr } = spawnSync(shell, [...flags, '-c', DRIVERS[shell]], {
      cwd,
      env,
      encoding: 'utf8',
      timeout: 30_000,
    });
    expect([...new Set(stdout.split('\n').filter(Boolean))].sort(), stderr).toEqual(offered);
  });
});
