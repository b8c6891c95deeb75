import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { scratchFolder } from './support/run.ts';

const readme = readFileSync('README.md', 'utf8');
const blocksIn = (language) =>
  [...readme.matchAll(new RegExp(`\`\`\`${language}\\n([^\`]*)\`\`\``, 'g'))].map(([, text]) => text);

/** Runs a line of shell in a scratch folder that has the fixtures and the command. */
function shell(line) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'bin'));
  symlinkSync(resolve('bin/meshcheck.js'), join(folder, 'bin/meshcheck'));
  symlinkSync(resolve('fixtures'), join(folder, 'fixtures'));
  const env = { ...process.env, NO_COLOR: '1', PATH: `${join(folder, 'bin')}:${process.env.PATH}` };
  return spawnSync('sh', ['-c', line], { cwd: folder, env, encoding: 'utf8' });
}

const examples = blocksIn('sh')
  .flatMap((block) => block.replace('npm install && node bin/meshcheck.js', 'meshcheck').split('\n'))
  .filter((line) => line.startsWith('meshcheck '));

test.each(examples)('%s', (line) => expect(shell(line)).toMatchObject({ status: 0, stderr: '' }));

test.each(blocksIn('console'))('the output shown is what it prints', (block) => {
  const [prompt, ...output] = block.split('\n');
  expect(shell(prompt.slice('$ '.length)).stdout).toBe(output.join('\n'));
});

test.each(blocksIn('js'))('the library example passes', (code) => {
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', `${code}console.log(summary)`], {
    encoding: 'utf8',
  });
  expect(stdout).toMatch(/^PASS/);
});

test.each(['README.md', ...globSync('docs/*.md')])('the links in %s lead to files', (page) => {
  const targets = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) =>
    join(dirname(page), target),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});
