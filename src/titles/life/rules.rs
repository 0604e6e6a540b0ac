//! Conway's Life on a world that wraps both ways.

pub const ROWS: usize = 60;
pub const COLUMNS: usize = 79;
const ROW_MASK: u128 = (1 << COLUMNS) - 1;

/// A bit to a cell, with column 0 as the lowest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World([u128; ROWS]);

impl World {
    /// From the column and row of each live cell.
    pub fn new(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut rows = [0; ROWS];
        for (x, y) in cells {
            rows[y % ROWS] |= 1 << (x % COLUMNS);
        }
        Self(rows)
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub fn next(&self) -> Self {
        let left = |row: u128| (row << 1 | row >> (COLUMNS - 1)) & ROW_MASK;
        let right = |row: u128| (row >> 1 | row << (COLUMNS - 1)) & ROW_MASK;
        Self(std::array::from_fn(|y| {
            let [above, row, below] = [ROWS - 1, 0, 1].map(|down| self.0[(y + down) % ROWS]);
            let sides = [above, row, below].into_iter().flat_map(|row| [left(row), right(row)]);
            // Which cells of the row have at least one, two, three and four neighbours.
            let [_, two, three, four] =
                sides.chain([above, below]).fold([0; 4], |[one, two, three, four], next| {
                    [one | next, two | one & next, three | two & next, four | three & next]
                });
            (row & two | three) & !four
        }))
    }

    /// The smallest rectangle that holds every live cell, by rows. It may lie across the edges.
    pub fn occupied(&self) -> Vec<Vec<bool>> {
        let columns_used = self.0.iter().fold(0, |used, row| used | row);
        let columns = shortest_span(COLUMNS, |x| columns_used >> x & 1 == 1);
        let rows = shortest_span(ROWS, |y| self.0[y] != 0);
        rows.iter().map(|&y| columns.iter().map(|x| self.0[y] >> x & 1 == 1).collect()).collect()
    }
}

/// The places round a ring that remain when its longest unused stretch is left out.
fn shortest_span(size: usize, is_used: impl Fn(usize) -> bool) -> Vec<usize> {
    let used: Vec<_> = (0..size).filter(|&place| is_used(place)).collect();
    let spans = used.iter().enumerate().map(|(index, &start)| {
        let end = used[(index + used.len() - 1) % used.len()];
        (start, (end + size - start) % size + 1)
    });
    let (start, length) = spans.min_by_key(|&(_, length)| length).unwrap_or_default();
    (start..start + length).map(|place| place % size).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Extinct,
    Still,
    LimitReached,
}

/// A pattern followed through its generations.
pub struct Run {
    pub world: World,
    pub generation: u64,
    /// For how many generations the population has not changed.
    pub steady_for: u64,
    limit: Option<u64>,
}

impl Run {
    pub fn new(world: World, limit: Option<u64>) -> Self {
        Self { world, generation: 0, steady_for: 0, limit }
    }

    pub fn ending(&self) -> Option<Ending> {
        if self.world.population() == 0 {
            Some(Ending::Extinct)
        } else if self.world.next() == self.world {
            Some(Ending::Still)
        } else {
            (self.limit == Some(self.generation)).then_some(Ending::LimitReached)
        }
    }

    pub fn advance(&mut self) {
        let next = self.world.next();
        let steady = next.population() == self.world.population();
        self.steady_for = if steady { self.steady_for + 1 } else { 0 };
        self.world = next;
        self.generation += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pattern_of_the_notes_is_still_from_generation_67_with_16_cells() {
        let cells = (0..3).flat_map(|y| (0..3).map(move |x| (x, y))).chain([(3, 0)]);
        let mut run = Run::new(World::new(cells), None);
        let mut populations = Vec::new();
        while run.ending().is_none() {
            populations.push(run.world.population());
            run.advance();
        }
        assert_eq!(populations[..8], [10, 8, 11, 8, 9, 8, 10, 12]);
        assert_eq!((run.ending(), run.generation), (Some(Ending::Still), 67));
        assert_eq!(run.world.population(), 16);
    }

    #[test]
    fn a_glider_first_comes_home_after_18960_generations() {
        let glider = World::new([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
        let later = std::iter::successors(Some(glider.next()), |world| Some(world.next()));
        assert_eq!(later.take(20_000).position(|world| world == glider), Some(18_960 - 1));
    }

    #[test]
    fn a_pattern_across_the_corner_is_shown_in_one_piece() {
        let world = World::new([(78, 59), (0, 59), (0, 0)]);
        assert_eq!(world.occupied(), [[true, true], [false, true]]);
        assert!(World::new([]).occupied().is_empty());
    }
}
