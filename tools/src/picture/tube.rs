//! Round, lit bodies along a curve: the snakes, and the strokes of the letters.

use super::canvas::Canvas;

/// x, y and radius, in pixels.
pub type Knot = (f64, f64, f64);

/// A point on a tube's surface.
pub struct Surface {
    /// Pixels from the first knot.
    pub along: f64,
    /// From 0 on the spine to 1 at the edge.
    pub across: f64,
    /// How much of the light from the top left falls here, from 0 to 1.
    pub light: f64,
}

/// A smooth curve through the knots, as points a fraction of a pixel apart.
fn spine(knots: &[Knot]) -> Vec<Knot> {
    const STEPS: usize = 48;
    let knot = |index: usize| knots[index.min(knots.len() - 1)];
    let point = |step: usize| {
        let (index, t) = (step / STEPS, (step % STEPS) as f64 / STEPS as f64);
        let near = [index.saturating_sub(1), index, index + 1, index + 2].map(knot);
        let catmull_rom = |[a, b, c, d]: [f64; 4]| {
            b + 0.5
                * t
                * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        };
        (
            catmull_rom(near.map(|k| k.0)),
            catmull_rom(near.map(|k| k.1)),
            catmull_rom(near.map(|k| k.2)),
        )
    };
    (0..=(knots.len() - 1) * STEPS).map(point).collect()
}

/// Only `sqrt` is used, and not `hypot`: it rounds alike everywhere, and the result is committed.
fn length(x: f64, y: f64) -> f64 {
    (x * x + y * y).sqrt()
}

/// Paints a tube with a black rim, so that it stands clear of what it crosses.
pub fn paint(canvas: &mut Canvas, colour: u8, knots: &[Knot], skin: impl Fn(Surface) -> f64) {
    const RIM: f64 = 1.3;
    let spine = spine(knots);
    let mut travelled = 0.0;
    let mut nearest = std::collections::HashMap::new();
    for (&(x, y, radius), &(last_x, last_y, _)) in spine.iter().zip(spine[..1].iter().chain(&spine))
    {
        travelled += length(x - last_x, y - last_y);
        let reach = |centre: f64| (centre - radius - RIM) as i32..=(centre + radius + RIM) as i32;
        for (column, row) in reach(x).flat_map(|column| reach(y).map(move |row| (column, row))) {
            let (dx, dy) = (f64::from(column) + 0.5 - x, f64::from(row) + 0.5 - y);
            let point = (length(dx, dy) - radius, dx / radius, dy / radius, travelled);
            let best = nearest.entry((column, row)).or_insert(point);
            if point.0 < best.0 {
                *best = point;
            }
        }
    }
    for ((x, y), (outside, dx, dy, along)) in nearest.into_iter().filter(|point| point.1.0 < RIM) {
        let across = length(dx, dy);
        let light = 0.75 * (1.0 - across * across).max(0.0).sqrt() - 0.35 * dx - 0.55 * dy;
        let surface = Surface { along, across, light: (0.3 + light).clamp(0.15, 1.0) };
        let light = if outside > 0.0 { 0.0 } else { skin(surface) };
        canvas.shade(x as usize, y as usize, colour, light);
    }
}
