// npm run bench -- [--parts commands,readers,peers] [--sizes 1k,100k,1m] [--kinds scan,cad,bodies,soup]
//                  [--routes cli,mcp,library] [--only COMMAND,...]
// Prints Markdown tables, a row at a time.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { commands } from '../../commands/index.ts';
import { FORMATS } from '../support/writers.ts';
import { MESH_CASES, OTHER_CASES } from './cases.ts';
import { inFormat, inputsFor, SIZES } from './inputs.ts';
import { loadAndMeasure, racePeers } from './peers.ts';
import { startServer, timeCli, timeLibrary, timeMeshcheck, timeNodeStart, timeWarmServer } from './routes.ts';
import { SHAPES } from './shapes.ts';

const CHOICES = {
  parts: ['commands', 'readers', 'peers'],
  sizes: Object.keys(SIZES),
  kinds: Object.keys(SHAPES),
  routes: ['cli', 'mcp', 'library'],
  only: commands.map(({ name }) => name),
};
const { values } = parseArgs({
  options: Object.fromEntries(Object.keys(CHOICES).map((name) => [name, { type: 'string' }])),
});
const { parts, sizes, kinds, routes, only } = Object.fromEntries(
  Object.entries(CHOICES).map(([name, all]) => [name, values[name]?.split(',') ?? all]),
);

const nodeStart = timeNodeStart();
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const milliseconds = (seconds) => (seconds === undefined ? '' : (1000 * seconds).toFixed(0));

function startTable(title, ...columns) {
  console.log(`\n## ${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
}

function noteOn({ timedOut, status, stdout }) {
  if (timedOut) return 'timed out';
  return status === 2 ? JSON.parse(stdout).code : status > 3 ? 'crashed' : '';
}

async function timeCommand(client, entry, mesh, args) {
  const { default: command } = await entry.load();
  const cli = timeCli(entry, command, args);
  const uses = (route) => routes.includes(route) && !cli.timedOut;
  const unpictured = command.picture === 'on_request' ? { ...args, include_render: false } : args;
  const warm = uses('mcp') ? await timeWarmServer(client, entry, unpictured) : undefined;
  const pictured = uses('mcp') && command.picture ? await timeWarmServer(client, entry, args) : undefined;
  const library = uses('library') ? timeLibrary(entry, command, args) : undefined;
  const starts = (cli.seconds / nodeStart).toFixed(1);
  row(
    entry.name,
    mesh,
    milliseconds(cli.seconds),
    starts,
    cli.megabytes.toFixed(0),
    ...[library, warm, pictured].map(milliseconds),
    noteOn(cli),
  );
}

async function timeCommands() {
  const untimed = commands.find(({ name }) => !(name in MESH_CASES || name in OTHER_CASES));
  if (untimed) throw new Error(`tests/bench/cases.ts has no case for ${untimed.name}.`);
  const chosen = (cases) => commands.filter(({ name }) => only.includes(name) && name in cases);
  startTable(
    'Commands',
    'Command',
    'Mesh',
    'CLI ms',
    'Node starts',
    'Peak MB',
    'Library ms',
    'Warm MCP ms',
    'With picture ms',
    'Note',
  );
  const client = await startServer();
  for (const size of sizes)
    for (const kind of kinds) {
      const inputs = inputsFor(kind, size);
      for (const entry of chosen(MESH_CASES))
        await timeCommand(client, entry, `${kind} ${size}`, await MESH_CASES[entry.name](inputs));
    }
  for (const entry of chosen(OTHER_CASES)) await timeCommand(client, entry, '', await OTHER_CASES[entry.name]());
  await client.close();
}

async function timeReaders() {
  startTable('Loading and measuring', 'Format', 'Faces', 'CLI ms', 'Peak MB', 'Note');
  for (const size of sizes)
    for (const format of FORMATS) {
      const run = timeMeshcheck(...loadAndMeasure(await inFormat(size, format)));
      row(format, size, milliseconds(run.seconds), run.megabytes.toFixed(0), noteOn(run));
    }
}

async function timePeers() {
  startTable('Peers', 'Peer', 'Work', 'Faces', 'Our ms', 'Their ms', 'Speed', 'Our MB', 'Their MB', 'Answers');
  for (const size of sizes)
    for await (const { peer, work, our, their, agrees } of racePeers(size, kinds)) {
      const speed = `${their.timedOut ? 'over ' : ''}${(their.seconds / our.seconds).toFixed(1)}x`;
      const answers = agrees === null ? 'the peer gave none' : agrees ? 'agree' : 'DIFFER';
      row(
        peer,
        work,
        size,
        milliseconds(our.seconds),
        milliseconds(their.seconds),
        speed,
        our.megabytes.toFixed(0),
        their.megabytes.toFixed(0),
        answers,
      );
      if (agrees === false) process.exitCode = 1;
    }
}

console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.version}. A bare Node start takes ${milliseconds(nodeStart)} ms.`,
);
for (const part of parts) await { commands: timeCommands, readers: timeReaders, peers: timePeers }[part]();
