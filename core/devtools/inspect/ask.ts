import type { Reply, Request, Runtime } from '../../kernel/runtime/index.ts';

/** Resolves once the request has been applied, and rejects if it is refused. */
export async function ask(game: Runtime, request: Request): Promise<Reply & { ok: true }> {
  const reply = await game.send(request);
  if (!reply.ok) throw new Error(reply.error);
  return reply;
}
