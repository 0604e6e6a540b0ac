//! What minifb needs on each kind of desktop, to open a window and to report truly of it.

#[cfg(target_os = "linux")]
mod linux;
mod opening;
#[cfg(not(target_os = "linux"))]
mod other;
#[cfg(target_os = "linux")]
mod x11_clicks;
#[cfg(target_os = "linux")]
mod x11_shape;

#[cfg(target_os = "linux")]
pub use self::linux::Desktop;
#[cfg(not(target_os = "linux"))]
pub use self::other::Desktop;
