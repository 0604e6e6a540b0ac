//! What the user does to the window.

use super::canvas::Viewport;
use super::strokes::Stroke;
use crate::spectrum::MouseButton;

/// From the top left of the window, and perhaps beyond its edges.
pub type Place = (i32, i32);

pub enum Event {
    Key(Stroke),
    Pointer(Place),
    Button(MouseButton, bool, Place),
    /// Lines to scroll down by.
    Wheel(isize),
    Resized(Viewport),
    Quit,
}
