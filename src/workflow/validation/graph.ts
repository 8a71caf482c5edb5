/** Walks that use no recursion, since a chain of nodes can be far longer than the call stack is deep. */

type Neighbours<Node> = (node: Node) => readonly Node[];

/** The given nodes and all that they lead to. */
export function reachable<Node>(from: readonly Node[], neighboursOf: Neighbours<Node>): Set<Node> {
  const reached = new Set(from);
  for (const node of reached) for (const neighbour of neighboursOf(node)) reached.add(neighbour);
  return reached;
}

/** The strongly connected components, by Kosaraju's algorithm. */
export function stronglyConnectedGroups<Node>(
  nodes: readonly Node[],
  successorsOf: Neighbours<Node>,
  predecessorsOf: Neighbours<Node>,
): Node[][] {
  const groups: Node[][] = [];
  const grouped = new Set<Node>();
  for (const root of inFinishingOrder(nodes, successorsOf).reverse()) {
    if (grouped.has(root)) continue;
    const group = [...reachable([root], (node) => predecessorsOf(node).filter((other) => !grouped.has(other)))];
    for (const node of group) grouped.add(node);
    groups.push(group);
  }
  return groups;
}

/** The order in which a depth-first search is done with each node. */
function inFinishingOrder<Node>(nodes: readonly Node[], successorsOf: Neighbours<Node>): Node[] {
  const finished: Node[] = [];
  const seen = new Set<Node>();
  const stack = nodes.map((node) => ({ node, isFinished: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.isFinished) finished.push(top.node);
    if (seen.has(top.node)) continue;
    seen.add(top.node);
    stack.push({ node: top.node, isFinished: true });
    for (const node of successorsOf(top.node)) stack.push({ node, isFinished: false });
  }
  return finished;
}
