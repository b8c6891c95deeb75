export const REPORT_FILES = [
  { kind: 'junit', extensions: ['.xml'], description: 'Write JUnit XML' },
  {
    kind: 'html',
    extensions: ['.html', '.htm'],
    description: 'Write one page, with failures first and their pictures',
  },
  { kind: 'markdown', extensions: ['.md'], description: 'Write a summary in Markdown' },
] satisfies { kind: 'junit' | 'html' | 'markdown'; extensions: string[]; description: string }[];

/** Where to write each kind of file, and whether to tell GitHub Actions. */
export type ReportRequest = Partial<Record<(typeof REPORT_FILES)[number]['kind'], string>> & { github?: boolean };
