interface TimerExtension {
  TIME_ELAPSED_EXT: number;
  GPU_DISJOINT_EXT: number;
}

export interface GpuTimer {
  begin(): void;
  /** Returns the milliseconds of the latest frame whose time has arrived since the last call, if any has. */
  end(): number | undefined;
  dispose(): void;
}

/** Results come a few frames late. If they stop coming, no more are asked for. */
const MOST_PENDING = 8;

/** Times frames with timer queries, where the browser has them. Only one can be open, so it yields to anyone else's. */
export function createGpuTimer(gl: WebGL2RenderingContext): GpuTimer {
  let extension: TimerExtension | null = null;
  let pending: WebGLQuery[] = [];
  let spare: WebGLQuery[] = [];
  let open: WebGLQuery | undefined;

  // A lost context takes its queries and extensions with it. Asking, unlike listening, leaves nothing on the canvas.
  function forgetIfLost(): void {
    const current = gl.getExtension('EXT_disjoint_timer_query_webgl2') as TimerExtension | null;
    if (current !== extension) [extension, open, pending, spare] = [current, undefined, [], []];
  }

  function close(): void {
    if (!open) return;
    // Someone else may have ended it, and opened their own.
    if (gl.getQuery(extension!.TIME_ELAPSED_EXT, gl.CURRENT_QUERY) === open) gl.endQuery(extension!.TIME_ELAPSED_EXT);
    pending.push(open);
    open = undefined;
  }

  return {
    begin() {
      forgetIfLost();
      close();
      if (!extension || pending.length >= MOST_PENDING) return;
      if (gl.getQuery(extension.TIME_ELAPSED_EXT, gl.CURRENT_QUERY)) return;
      open = spare.pop() ?? gl.createQuery();
      gl.beginQuery(extension.TIME_ELAPSED_EXT, open);
    },
    end() {
      close();
      let nanoseconds: number | undefined;
      while (pending[0] && gl.getQueryParameter(pending[0], gl.QUERY_RESULT_AVAILABLE)) {
        nanoseconds = gl.getQueryParameter(pending[0], gl.QUERY_RESULT) as number;
        spare.push(pending.shift()!);
      }
      return !nanoseconds || gl.getParameter(extension!.GPU_DISJOINT_EXT) ? undefined : nanoseconds / 1e6;
    },
    dispose() {
      forgetIfLost();
      close();
      for (const query of [...pending, ...spare]) gl.deleteQuery(query);
    },
  };
}
