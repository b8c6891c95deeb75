export type ErrorCode =
  | 'FILE_NOT_FOUND'
  | 'UNSUPPORTED_FORMAT'
  | 'LOAD_FAILED'
  | 'EMPTY_MESH'
  | 'MESH_TOO_LARGE'
  | 'NOT_A_SOLID'
  | 'INVALID_ARGUMENT'
  | 'INVALID_EXPECTATION'
  | 'INVALID_REGION'
  | 'INVALID_VIEW'
  | 'RENDER_FAILED'
  | 'WRITE_FAILED'
  | 'KERNEL_FAILED'
  | 'TIMED_OUT'
  | 'INTERNAL_ERROR';

export interface ErrorEnvelope {
  code: ErrorCode;
  message: string;
  hint: string;
}

/** Why a command could not run. The message names the file, the place in it and the cause; the hint says what to do. */
export class MeshcheckError extends Error implements ErrorEnvelope {
  readonly code: ErrorCode;
  readonly hint: string;

  constructor(code: ErrorCode, message: string, hint: string) {
    super(message);
    this.name = 'MeshcheckError';
    this.code = code;
    this.hint = hint;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toEnvelope(error: unknown): ErrorEnvelope {
  if (error instanceof MeshcheckError) return { code: error.code, message: error.message, hint: error.hint };
  return {
    code: 'INTERNAL_ERROR',
    message: messageOf(error),
    hint: 'This is a fault in meshcheck. Please report it with the command and its input.',
  };
}
