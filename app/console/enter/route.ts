import { deadLink } from '@/lib/web/dead-link.ts';
import { signInByLink } from '@/lib/web/orchestrator.ts';
import { route, seeOther } from '@/lib/web/route.ts';

export const GET = route(async (request) =>
  (await signInByLink(new URL(request.url).searchParams.get('token') ?? ''))
    ? seeOther('/console')
    : deadLink('Open the whole console link that "earwitness serve" printed.'),
);
