/** Maps the items in order, with at most `lanes` of them under way at once. */
export async function mapInLanes<Item, Value>(
  items: Item[],
  lanes: number,
  work: (item: Item, index: number) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = Array(items.length);
  const queue = items.entries();
  const lane = async (): Promise<void> => {
    for (const [index, item] of queue) values[index] = await work(item, index);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  return values;
}
