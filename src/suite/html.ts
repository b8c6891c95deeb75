// One page that needs nothing else: no script, and no request.
import { type FinishedJob, titleOf } from '../command/jobs.ts';
import type { Check, Finding } from '../report/report.ts';
import { formatExpected, formatValue } from '../report/text.ts';
import { findingLine, summaryOf, escapeMarkup as text } from './describe.ts';
import { verdictOn } from './jobs.ts';

const STYLE = `
:root { color-scheme: light dark; --passed: light-dark(#1a7f37, #3fb950); --failed: light-dark(#cf222e, #ff7b72);
  --errored: light-dark(#9a6700, #d29922); --faint: light-dark(#59636e, #9198a1); --line: light-dark(#d1d9e0, #3d444d) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem }
details { border: 1px solid var(--line); border-left: 4px solid var(--status); border-radius: 6px; margin: .5rem 0; padding: .4rem .8rem }
summary { cursor: pointer; font-weight: 600 }
.passed { --status: var(--passed) } .failed { --status: var(--failed) } .errored { --status: var(--errored) }
b { color: var(--status) } summary b { display: inline-block; min-width: 4.5em }
table { border-collapse: collapse; margin: .75rem 0 }
th, td { text-align: left; vertical-align: top; padding: .2rem 1.5rem .2rem 0; border-bottom: 1px solid var(--line) }
th, small { color: var(--faint); font-weight: 400 } small { display: block; font-size: inherit }
img { max-width: min(100%, 44rem); margin: .5rem 0; border-radius: 4px }`;

const BADGES = { passed: 'PASS', failed: 'FAIL', errored: 'ERROR' };
const ORDER = ['failed', 'errored', 'passed'];

function checkTable(checks: Check[]): string {
  const rows = checks.map((check) => {
    const mark = check.passed ? '<b class="passed">✓</b>' : '<b class="failed">✗</b>';
    const caveats = (check.caveats ?? []).map((caveat) => `<small>${text(caveat)}</small>`).join('');
    const cells = [
      `${mark} ${text(check.name)}`,
      text(formatValue(check.actual)) + caveats,
      text(formatExpected(check)),
    ];
    return `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
  });
  return rows.length > 0
    ? `<table><tr><th>Check</th><th>Measured</th><th>Expected</th></tr>${rows.join('')}</table>`
    : '';
}

function findingList(findings: Finding[]): string {
  const items = findings.map((finding, i) => {
    const isNewHint = findings.findIndex(({ hint }) => hint === finding.hint) === i;
    return `<li>${text(findingLine(finding))}${isNewHint ? `<small>${text(finding.hint)}</small>` : ''}</li>`;
  });
  return items.length > 0 ? `<ul>${items.join('')}</ul>` : '';
}

function section(job: FinishedJob, isAlone: boolean): string {
  const title = text(titleOf(job));
  const body =
    job.status === 'errored'
      ? `<p><small>${text(job.error.hint)}</small></p>`
      : checkTable(job.report.checks ?? []) + findingList(job.report.findings ?? []);
  const images = job.pictures.map(
    ({ png }) => `<img alt="${title}" src="data:image/png;base64,${Buffer.from(png).toString('base64')}">`,
  );
  return `<details class="${job.status}"${isAlone || job.status !== 'passed' ? ' open' : ''}>
<summary><b>${BADGES[job.status]}</b> ${title}</summary>
<p>${text(summaryOf(job))}</p>${body}${images.join('')}
</details>`;
}

export function htmlReport(jobs: FinishedJob[]): string {
  const title = `meshcheck: ${text(verdictOn(jobs).summary)}`;
  const sorted = jobs.toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
${sorted.map((job) => section(job, jobs.length === 1)).join('\n')}
</html>
`;
}
