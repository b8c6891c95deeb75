// The command reference and the library's entry, written from the definitions.
import { pagesOf } from '../../src/cli/manual.ts';

const NOTICE = 'Generated from the definitions by `npm run generate`.';
const SHARED_GROUPS = ['Output:', 'Reading the mesh:', 'Reports for CI:'];

export const functionName = (tool) => tool.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

const code = (text) => (text ? `\`${text}\`` : '');
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head, rows) => (rows.length > 0 ? [head, head.map(() => '---'), ...rows].map(row).join('\n') : '');
const optionRow = ({ option, parameter }) => [code(option.flags), code(parameter?.name), option.description];
const isShared = ({ option }) => SHARED_GROUPS.includes(option.helpGroupHeading);

function kindOf({ shape }) {
  if (shape === undefined) return 'assertion only';
  if (shape === 'detail') return 'reported only';
  if (typeof shape === 'string') return shape;
  return `${'list' in shape ? 'list' : 'group'} of ${Object.keys(shape.list ?? shape.group).join(', ')}`;
}

function section({ name, summary, example, program, options, tool, command }) {
  const positionals = program.registeredArguments.map((argument, i) => [
    code(argument.name()),
    code(command?.positionals[i]),
    [argument.description, argument.argChoices?.join(', ')].filter(Boolean).join(': '),
  ]);
  const own = options.filter((each) => !each.option.helpGroupHeading?.startsWith('Expectations') && !isShared(each));
  const shared = options.filter(isShared).map(({ option }) => code(option.long));
  const fields = Object.entries(command?.fields ?? {}).map(([key, field]) => [
    code(key),
    kindOf(field),
    field.description,
  ]);
  return [
    `## ${name}`,
    `${summary}.${tool ? ` MCP tool ${code(tool)}; library function ${code(functionName(tool))}.` : ''}`,
    `\`\`\`text\n${program.name()} ${program.usage()}\nmeshcheck ${example}\n\`\`\``,
    table(['Argument', 'Parameter', 'Meaning'], [...positionals, ...own.map(optionRow)]),
    shared.length > 0 && `It also takes ${shared.join(', ')}.`,
    command?.hasExpectationFlags && 'Each field below that can be asserted is also a flag, in kebab-case.',
    table(['Field', 'Kind', 'Meaning'], fields),
  ];
}

export async function commandReference(commands) {
  const pages = await pagesOf(commands);
  const shared = pages.flatMap(({ options }) => options.filter(isShared));
  const distinct = shared.filter(({ option }, i) => shared.findIndex((each) => each.option.long === option.long) === i);
  const blocks = [
    '# Commands',
    `<!-- ${NOTICE} -->`,
    'A parameter is the name that MCP, suites and the library use. A field is a name that `expectations` can assert.',
    'Vectors and lists are comma-separated. An object is inline JSON, or the path of a JSON or YAML file.',
    'Exit codes: 0 passed, or nothing to judge; 1 a check failed or could not be decided; 2 could not run; 3 stop.',
    table(
      ['Command', 'Job'],
      pages.map(({ name, summary }) => [`[${name}](#${name.replace(' ', '-')})`, summary]),
    ),
    '## Shared options',
    table(['Option', 'Parameter', 'Meaning'], distinct.map(optionRow)),
    ...pages.flatMap(section),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export function libraryEntry(commands) {
  const functions = commands.map(
    ({ tool, summary }) =>
      `/** ${summary}. */\nexport const ${functionName(tool)}: Tool<'${tool}'> = functionFor(commands, '${tool}');\n`,
  );
  return `// ${NOTICE}
import { type FunctionOf, functionFor } from '../../src/command/library.ts';
import { commands } from '../index.ts';

export * from '../../src/command/public.ts';

type Tool<Name> = FunctionOf<Extract<(typeof commands)[number], { tool: Name }>>;

${functions.join('\n')}`;
}
