//! A maze with exactly one route between any two cells.

use crate::titles::Dice;

/// Cells are numbered by rows. The passages form a tree whose root is the entrance.
pub struct Maze {
    pub width: usize,
    pub length: usize,
    /// A cell of the top row.
    pub entrance: usize,
    /// The cell of the bottom row with the longest route, or the maze could be solved at a glance.
    pub exit: usize,
    /// The cell from which each was dug; the entrance names itself.
    dug_from: Vec<Option<usize>>,
}

impl Maze {
    pub fn dig(width: usize, length: usize, dice: &mut Dice) -> Self {
        let entrance = dice.below(width);

        let mut maze =
            Self { width, length, entrance, exit: 0, dug_from: vec![None; width * length] };
        maze.dug_from[entrance] = Some(entrance);
        let mut open_ends = vec![entrance];
        while !open_ends.is_empty() {
            // Digging on from the newest cell makes corridors wind; an occasional jump elsewhere
            // adds the forks without which there would be nothing to solve.
            let jump = dice.below(12) == 0;
            let index = if jump { dice.below(open_ends.len()) } else { open_ends.len() - 1 };
            let cell = open_ends[index];
            match dice.pick(maze.neighbours(cell).filter(|&next| maze.dug_from[next].is_none())) {
                Some(next) => {
                    maze.dug_from[next] = Some(cell);
                    open_ends.push(next);
                }
                None => {
                    open_ends.remove(index);
                }
            }
        }
        let bottom_row = width * (length - 1)..width * length;
        maze.exit = bottom_row.max_by_key(|&cell| maze.route_from(cell).len()).unwrap_or(entrance);
        maze
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (x, y) = (cell % self.width, cell / self.width);
        let left = (x > 0).then(|| cell - 1);
        let right = (x + 1 < self.width).then_some(cell + 1);
        let below = (y + 1 < self.length).then_some(cell + self.width);
        [left, right, cell.checked_sub(self.width), below].into_iter().flatten()
    }

    pub fn joins(&self, a: usize, b: usize) -> bool {
        self.dug_from[a] == Some(b) || self.dug_from[b] == Some(a)
    }

    /// The cells from the exit back to the entrance.
    pub fn route(&self) -> Vec<usize> {
        self.route_from(self.exit)
    }

    fn route_from(&self, start: usize) -> Vec<usize> {
        let back = |&cell: &usize| self.dug_from[cell].filter(|&from| from != cell);
        std::iter::successors(Some(start), back).collect()
    }
}
