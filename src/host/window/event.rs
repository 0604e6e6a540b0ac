//! What the user does to the window, and what the window is asked to be.

use super::canvas::Viewport;
use super::strokes::Stroke;
use crate::spectrum::MouseButton;

/// From the top left of the window, and perhaps beyond its edges.
pub type Place = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    /// While it is not full screen.
    pub size: (usize, usize),
    pub is_full_screen: bool,
}

pub enum Event {
    Key(Stroke),
    Pointer(Place),
    Button(MouseButton, bool, Place),
    /// Lines to scroll down by.
    Wheel(isize),
    Resized(Viewport),
    Quit,
}
