import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsedRecord } from './export-json.ts';

function read(text) {
  const record = parsedRecord(Buffer.from(text), 'record.json');
  return { ...record, listeners: [...record.listeners] };
}

test('a record that is read a listener at a time is what JSON.parse gives, however it is laid out', () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'"\\[]{},é試') });
  const value = fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.dictionary(awkward, fc.array(awkward)));
  const record = fc.record({
    listeners: fc.array(value),
    seal: fc.record({ value }),
    events: fc.array(value),
  });
  const property = fc.property(record, fc.nat(2), (whole, indent) => {
    const text = JSON.stringify(whole, null, indent);
    expect(read(text)).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test('of two lists of listeners, the one that any other reader takes is the one that is read', () => {
  expect(read('{"listeners":[{"a":1}],"\\u006cisteners":[{"a":2},[14,21]]}').listeners).toEqual([
    { a: 2 },
    [14, 21],
  ]);
});

test('a listener who is not JSON, or is nested without end, is refused', () => {
  expect(() => read('{"listeners":[{},{"a":}]}')).toThrow('record.json, listeners[1]: It is not JSON');
  expect(() => read(`{"listeners":[${'['.repeat(99)}${']'.repeat(99)}]}`)).toThrow('nested over 64 deep');
});
