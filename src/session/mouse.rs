//! Carries the host's mouse to the Kempston mouse, which knows only how far it has moved.
//!
//! Moves and clicks wait in one queue, so a click lands where it was made and lasts long enough
//! to be seen. A pointer that an assistant can see is steered; other programs get plain moves.

use std::collections::VecDeque;

use super::assistant::Assistant;
use crate::spectrum::{Machine, MouseButton, Picture};

/// The counters have eight bits, so a longer move would read as one in the other direction.
const LONGEST_MOVE: i32 = 127;
/// A button stays up or down for this many frames at least.
const BUTTON_FRAMES: u32 = 3;
/// After this long a move that the program has not made counts as dropped, and is sent again.
const RESEND_FRAMES: u32 = 12;
/// After this long the pointer is left alone: it cannot get there, or keys are pulling at it.
const STEERING_FRAMES: u32 = 40;

#[derive(Clone)]
enum Event {
    PointAt([i32; 2]),
    MoveBy([i32; 2]),
    Button(MouseButton, bool),
    /// Notches away from the user.
    Roll(i32),
}

#[derive(Clone, Default)]
pub(super) struct Mouse {
    queue: VecDeque<Event>,
    resting_frames: u32,
    /// Where the host last pointed, for programs that get plain moves.
    last_point: Option<[i32; 2]>,
    steering: Steering,
}

impl Mouse {
    /// In pixels from the top left of the paper.
    pub fn point_at(&mut self, x: i32, y: i32) {
        self.queue.pop_back_if(|last| matches!(last, Event::PointAt(_)));
        self.queue.push_back(Event::PointAt([x, y]));
        self.last_point.get_or_insert([x, y]);
        self.steering.frames = 0;
    }

    pub fn move_by(&mut self, right: i32, down: i32) {
        self.queue.push_back(Event::MoveBy([right, down]));
    }

    pub fn roll(&mut self, notches: i32) {
        self.queue.push_back(Event::Roll(notches));
    }

    pub fn set_button(&mut self, button: MouseButton, down: bool) {
        self.queue.push_back(Event::Button(button, down));
    }

    pub fn forget_clicks(&mut self) {
        self.queue.retain(|event| !matches!(event, Event::Button(..)));
    }

    pub fn has_clicks_left(&self) -> bool {
        self.queue.iter().any(|event| matches!(event, Event::Button(..)))
    }

    pub fn next_frame(&mut self, machine: &mut Machine, assistant: Option<&dyn Assistant>) {
        self.resting_frames = self.resting_frames.saturating_sub(1);
        while self.resting_frames == 0
            && let Some(event) = self.queue.pop_front()
        {
            let unfinished = match (event, assistant) {
                (Event::Button(button, down), _) => {
                    machine.set_mouse_button(button, down);
                    self.resting_frames = BUTTON_FRAMES;
                    None
                }
                (Event::MoveBy(way), _) => {
                    let step = way.map(|counts| counts.clamp(-LONGEST_MOVE, LONGEST_MOVE));
                    machine.move_mouse(step[0], step[1]);
                    self.resting_frames = 1;
                    (step != way).then(|| Event::MoveBy(difference(way, step)))
                }
                // The counter has four bits, so the notches come one to a frame.
                (Event::Roll(notches), _) => {
                    machine.roll_wheel(notches.signum());
                    self.resting_frames = 1;
                    (notches.abs() > 1).then(|| Event::Roll(notches - notches.signum()))
                }
                (Event::PointAt(target), None) => {
                    let from = self.last_point.replace(target).unwrap_or(target);
                    Some(Event::MoveBy(difference(target, from)))
                }
                (Event::PointAt(target), Some(assistant)) => {
                    let Some(pointer) = assistant.pointer(machine) else {
                        // The program is loading or hurrying, so the place is kept for later.
                        self.queue.push_front(Event::PointAt(target));
                        return self.click_without_steering(machine);
                    };
                    self.steering.step(pointer, target).map(|[right, down]| {
                        machine.move_mouse(right, down);
                        self.resting_frames = 1;
                        Event::PointAt(target)
                    })
                }
            };
            if let Some(event) = unfinished {
                self.requeue(event);
            }
        }
    }

    /// A place that was pointed at is out of date if the host has pointed elsewhere since.
    fn requeue(&mut self, event: Event) {
        if !matches!((&event, self.queue.front()), (Event::PointAt(_), Some(Event::PointAt(_)))) {
            self.queue.push_front(event);
        }
    }

    /// Lets the next click pass the moves before it, so that clicks do not pile up and act later.
    fn click_without_steering(&mut self, machine: &mut Machine) {
        let click = self.queue.iter().position(|event| matches!(event, Event::Button(..)));
        if let Some(Event::Button(button, down)) = click.and_then(|at| self.queue.remove(at)) {
            machine.set_mouse_button(button, down);
            self.resting_frames = BUTTON_FRAMES;
        }
        while let (Some(Event::PointAt(_)), Some(Event::PointAt(_))) =
            (self.queue.front(), self.queue.get(1))
        {
            self.queue.pop_front();
        }
    }
}

/// Brings a pointer to a target, though the program may take some frames to notice each move.
#[derive(Clone, Default)]
struct Steering {
    /// Where the pointer was last seen, and for how many frames it has stayed there.
    seen: [i32; 2],
    still_frames: u32,
    /// What has been sent since it came there.
    sent: [i32; 2],
    frames: u32,
}

impl Steering {
    /// The move for this frame, or `None` when there is nothing more to do.
    fn step(&mut self, pointer: [i32; 2], [x, y]: [i32; 2]) -> Option<[i32; 2]> {
        let last = [Picture::PAPER_WIDTH, Picture::PAPER_HEIGHT].map(|size| size as i32 - 1);
        let way = difference([x.clamp(0, last[0]), y.clamp(0, last[1])], pointer);
        if pointer != self.seen || self.still_frames == RESEND_FRAMES {
            (self.seen, self.still_frames, self.sent) = (pointer, 0, [0; 2]);
        }
        if (way == [0; 2] && self.sent == [0; 2]) || self.frames == STEERING_FRAMES {
            *self = Self::default();
            return None;
        }
        self.frames += 1;
        self.still_frames += 1;
        let wanted = way.map(|counts| counts.clamp(-LONGEST_MOVE, LONGEST_MOVE));
        Some(difference(wanted, std::mem::replace(&mut self.sent, wanted)))
    }
}

fn difference(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The places that a pointer passes, if the program reads its eight-bit counters only now and then.
    fn path(from: [i32; 2], to: [i32; 2], polls_every: usize) -> Vec<[i32; 2]> {
        let (mut steering, mut path, mut unread) = (Steering::default(), vec![from], [0; 2]);
        for frame in 1.. {
            let pointer = path[path.len() - 1];
            let Some(step) = steering.step(pointer, to) else { break };
            unread = [unread[0] + step[0], unread[1] + step[1]];
            if frame % polls_every == 0 {
                let moved = std::mem::take(&mut unread).map(|counts| i32::from(counts as i8));
                path.push([pointer[0] + moved[0], pointer[1] + moved[1]]);
            }
        }
        path
    }

    #[test]
    fn the_pointer_crosses_the_screen_without_overshooting_a_slow_program() {
        for polls_every in [1, 2, 7] {
            assert_eq!(path([0, 190], [250, 3], polls_every), [[0, 190], [127, 63], [250, 3]]);
        }
    }

    #[test]
    fn pointing_at_the_border_leads_to_the_edge_of_the_paper() {
        assert_eq!(path([100, 100], [-20, 300], 1), [[100, 100], [0, 191]]);
    }

    #[test]
    fn a_pointer_that_never_moves_is_given_up() {
        assert_eq!(path([0, 0], [9, 9], usize::MAX), [[0, 0]]);
    }
}
