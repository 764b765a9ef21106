import { z } from 'zod';
import { joinPanel } from '@/lib/web/listener.ts';
import { readBody, route } from '@/lib/web/route.ts';

/** An unfilled placeholder such as {{%PROLIFIC_PID%}} would give everyone one seat, so it is refused. */
const outsideId = z
  .string()
  .regex(/^[\w.@-]{0,128}$/, 'This is not an id; open the link from the study’s page on Prolific')
  .optional();
const join = z.object({
  token: z.string().max(64),
  PROLIFIC_PID: outsideId,
  STUDY_ID: outsideId,
  SESSION_ID: outsideId,
});

export const POST = route(async (request) => {
  const { token, ...ids } = await readBody(request, join);
  return { path: await joinPanel(token, ids) };
});
