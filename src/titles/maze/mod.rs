//! MAZE: draws one to solve on paper.

mod rules;

use std::collections::HashSet;

use rules::Maze;

use super::console::{Ink, Question, pair};
use super::{Flow, Session, Title};

pub const TITLE: Title = Title {
    name: "MAZE",
    summary: "draw a maze to solve or print",
    rules: "\
Give the size in cells as width,length: 2-26 across and 2-200 down. Exactly one
route leads from the gap in the top wall to the gap in the bottom one, and you
can have it shown afterwards.

For a copy on paper, press ALT-P before you give the size.",
    credit: "The author of the disc's version is unknown.",
    flags: std::convert::identity,
    play: |session, _| play(session),
};

fn play(Session { console, dice, .. }: &mut Session) -> Flow {
    console.say(TITLE.banner())?;
    let (width, length) = console.ask(Question::from("Width,length").or("26,10"), |answer| {
        let fits = |(width, length): &_| (2..=26).contains(width) && (2..=200).contains(length);
        let objection = "Type a width of 2-26 and a length of 2-200, such as 10,8.";
        pair(answer).filter(fits).ok_or(objection.to_owned())
    })?;
    let maze = Maze::dig(width, length, dice);
    console.say(draw(&maze, &[]))?;
    if console.confirm("Show the solution", false)? {
        console.say(draw(&maze, &maze.route()))?;
    }
    Ok(())
}

fn draw(maze: &Maze, route: &[usize]) -> String {
    let route: HashSet<_> = route.iter().collect();
    // What lies between two cells; the cell twice over stands for its own floor.
    let floor = |a: usize, b: usize, marks: &str| match route.contains(&a) && route.contains(&b) {
        true => Ink::Green.paint(marks),
        false => " ".repeat(marks.len()),
    };
    let outer_wall = |gap: usize| -> String {
        let piece = |x| if x == gap % maze.width { floor(gap, gap, "**") } else { "--".into() };
        (0..maze.width).fold("+".to_owned(), |line, x| line + &piece(x) + "+")
    };
    let mut lines = vec![outer_wall(maze.entrance)];
    for y in 0..maze.length {
        let (mut rooms, mut walls) = ("|".to_owned(), "+".to_owned());
        for cell in y * maze.width..(y + 1) * maze.width {
            let (right, below) = (cell + 1, cell + maze.width);
            let opens_right = right % maze.width != 0 && maze.joins(cell, right);
            let opens_down = y + 1 < maze.length && maze.joins(cell, below);
            rooms += &floor(cell, cell, "**");
            rooms += &if opens_right { floor(cell, right, "*") } else { "|".into() };
            walls += &if opens_down { floor(cell, below, "**") } else { "--".into() };
            walls += "+";
        }
        lines.extend([rooms, if y + 1 < maze.length { walls } else { outer_wall(maze.exit) }]);
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::titles::Dice;
    use crate::titles::console::plain;

    /// The drawing with one character to a cell, wall or corner.
    fn squeezed(drawing: &str) -> Vec<Vec<u8>> {
        let keep = |(x, glyph): (usize, u8)| (x % 3 != 2).then_some(glyph);
        plain(drawing)
            .lines()
            .map(|line| line.bytes().enumerate().filter_map(keep).collect())
            .collect()
    }

    /// Fills from the top gap through `glyph`, and returns how many places that reached.
    fn flood(grid: &mut [Vec<u8>], glyph: u8) -> usize {
        let mut pending =
            vec![(grid[0].iter().position(|&found| found == glyph).unwrap(), 0_usize)];
        let mut reached = 0;
        while let Some((x, y)) = pending.pop() {
            if grid.get(y).is_some_and(|row| row[x] == glyph) {
                grid[y][x] = b'~';
                reached += 1;
                pending.extend([(x - 1, y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]);
            }
        }
        reached
    }

    #[test]
    fn ten_by_eight_is_17_lines_of_31_with_79_inner_openings() {
        let drawing = draw(&Maze::dig(10, 8, &mut Dice::new(1)), &[]);
        assert_eq!(drawing.lines().map(str::len).collect::<Vec<_>>(), [31; 17]);
        let blanks = squeezed(&drawing)[1..16].concat().iter().filter(|&&c| c == b' ').count();
        assert_eq!(blanks - 10 * 8, 79);
    }

    #[test]
    fn every_cell_is_reached_and_there_is_no_loop() {
        for (seed, (width, length)) in (0..).zip([(2, 2), (26, 2), (2, 200), (26, 200), (7, 9)]) {
            let drawing = draw(&Maze::dig(width, length, &mut Dice::new(seed)), &[]);
            let mut grid = squeezed(&drawing);
            assert_eq!(grid.len(), 2 * length + 1);
            assert!(drawing.lines().all(|line| line.len() == 3 * width + 1));
            let cells = width * length;
            assert_eq!(flood(&mut grid, b' '), cells + (cells - 1) + 2, "cells, openings and gaps");
            assert!(!grid.concat().contains(&b' '));
        }
    }

    #[test]
    fn the_solution_is_one_line_from_gap_to_gap_through_no_wall() {
        let maze = Maze::dig(12, 9, &mut Dice::new(5));
        let solved = draw(&maze, &maze.route());
        assert_eq!(plain(&solved).replace('*', " "), draw(&maze, &[]));
        let mut grid = squeezed(&solved);
        assert_eq!(flood(&mut grid, b'*'), 2 * maze.route().len() + 1);
        assert!(grid[18].contains(&b'~'));
    }
}
