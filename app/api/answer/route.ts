import { z } from 'zod';
import { noteLimit } from '@/lib/protocol/view.ts';
import { answerTrial, requireListener } from '@/lib/web/listener.ts';
import { readBody, route } from '@/lib/web/route.ts';

const answer = z.object({
  trial: z.string().max(64),
  choice: z.literal([1, 2]),
  listenedMs: z.array(z.number().min(0).max(Number.MAX_SAFE_INTEGER)).min(2).max(3),
  note: z
    .string()
    .max(noteLimit)
    .transform((note) => note.toWellFormed())
    .optional(),
});

export const POST = route(async (request) =>
  answerTrial(...(await requireListener()), await readBody(request, answer)),
);
