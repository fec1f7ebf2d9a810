//! The strongly connected components of a graph, by Tarjan's algorithm.

/// A node's number in the search.
const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;

struct Search<F> {
    successors: F,
    numbers: Vec<u32>,
    count: u32,
    stack: Vec<u32>,
    components: Vec<Vec<u32>>,
}

/// The components that `roots` reach among `size` nodes. Each is sorted, and comes after those that
/// it has an edge to.
pub(crate) fn components(
    size: usize,
    roots: impl IntoIterator<Item = u32>,
    successors: impl FnMut(u32) -> Vec<u32>,
) -> Vec<Vec<u32>> {
    let numbers = vec![UNSEEN; size];
    let mut search =
        Search { successors, numbers, count: 0, stack: Vec::new(), components: Vec::new() };
    roots.into_iter().for_each(|root| _ = search.visit(root));
    search.components
}

impl<F: FnMut(u32) -> Vec<u32>> Search<F> {
    /// The lowest number of a node on the stack that `node` reaches.
    fn visit(&mut self, node: u32) -> u32 {
        if self.numbers[node as usize] != UNSEEN {
            return self.numbers[node as usize];
        }
        self.count += 1;
        let (number, height) = (self.count, self.stack.len());
        self.numbers[node as usize] = number;
        self.stack.push(node);
        let lowest =
            (self.successors)(node).into_iter().map(|it| self.visit(it)).fold(number, u32::min);
        if lowest < number {
            return lowest;
        }
        let mut component = self.stack.split_off(height);
        component.iter().for_each(|&member| self.numbers[member as usize] = PLACED);
        component.sort_unstable();
        self.components.push(component);
        PLACED
    }
}
