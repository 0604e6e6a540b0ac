//! The Kempston joystick and the Kempston mouse. Not emulated: the wheel of later mice.

use super::Model;

/// A switch of the Kempston joystick, in the order of its bits in port 1F.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Joystick {
    Right,
    Left,
    Down,
    Up,
    Fire,
}

/// A button of the Kempston mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}

/// Both devices, which share the ports that have A5 low.
pub(super) struct Kempston {
    joystick: u8,
    x: u8,
    y: u8,
    buttons: u8,
    /// Kempston wired the left button to bit 1, and the Pentagon's makers to bit 0.
    left_button: u8,
}

impl Kempston {
    pub fn new(model: Model) -> Self {
        // Programs decide that there is no mouse when its two counters read alike. Timing tests
        // use what they read from a port as the next one's high byte, which 40 to 7F would contend.
        let (x, y) = (0x1F, 0x25);
        let left_button = if model == Model::Pentagon { 0b01 } else { 0b10 };
        Self { joystick: 0, x, y, buttons: 0, left_button }
    }

    /// A1 must be high as well, which leaves every spelling of 7FFD and of the AY's ports alone.
    pub const fn claims(port: u16) -> bool {
        port & 0x0023 == 0x0003
    }

    /// The mouse is at FADF, FBDF and FFDF; A7 and A9 tell it from the joystick at 1F and 00DF.
    pub fn read(&self, port: u16) -> u8 {
        match port & 0x0780 {
            0x0280 | 0x0680 => !self.buttons,
            0x0380 => self.x,
            0x0780 => self.y,
            _ => self.joystick,
        }
    }

    pub fn set_joystick(&mut self, switch: Joystick, closed: bool) {
        set_bits(&mut self.joystick, 1 << switch as u8, closed);
    }

    pub fn set_button(&mut self, button: MouseButton, pressed: bool) {
        let bit = match button {
            MouseButton::Left => self.left_button,
            MouseButton::Right => self.left_button ^ 0b11,
            MouseButton::Middle => 0b100,
        };
        set_bits(&mut self.buttons, bit, pressed);
    }

    pub fn move_mouse(&mut self, right: i32, down: i32) {
        self.x = self.x.wrapping_add(right as u8);
        self.y = self.y.wrapping_sub(down as u8);
    }

    pub fn release_all(&mut self) {
        self.joystick = 0;
        self.buttons = 0;
    }
}

fn set_bits(byte: &mut u8, bits: u8, set: bool) {
    *byte = if set { *byte | bits } else { *byte & !bits };
}
