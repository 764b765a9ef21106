import { presentClip, requireListener } from '@/lib/web/listener.ts';
import { route, wavResponse } from '@/lib/web/route.ts';

export const GET = route<{ token: string }>(async (_, { params }) =>
  wavResponse(await presentClip(...(await requireListener()), (await params).token)),
);
