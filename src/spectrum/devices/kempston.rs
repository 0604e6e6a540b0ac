//! The Kempston joystick and the Kempston mouse.

use serde::{Deserialize, Serialize};

use crate::spectrum::Hardware;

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
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::spectrum) struct Kempston {
    joystick: u8,
    x: u8,
    y: u8,
    buttons: u8,
    /// How far the wheel has been rolled. Later mice count that in the buttons' top four bits.
    wheel: u8,
    /// Its bit.
    left_button: u8,
}

impl Kempston {
    pub fn new(left_button: u8) -> Self {
        // Programs decide that there is no mouse when its two counters read alike. Timing tests
        // use what they read from a port as the next one's high byte, which 40 to 7F would contend.
        let (x, y) = (0x1F, 0x25);
        Self { joystick: 0, x, y, buttons: 0, wheel: 0, left_button }
    }

    /// The mouse is at FADF, FBDF and FFDF; A7 and A9 tell it from the joystick at 1F and 00DF.
    /// A1 must be high, which leaves every spelling of 7FFD and of the AY's ports alone.
    #[inline]
    pub fn read(&self, port: u16, hardware: &Hardware) -> Option<u8> {
        if port & 0x0023 != 0x0003 {
            return None;
        }
        match port & 0x0780 {
            // A wheel at rest reads as a mouse without one.
            0x0280 | 0x0680 if hardware.mouse => {
                Some((!self.buttons).wrapping_add(self.wheel << 4))
            }
            0x0380 if hardware.mouse => Some(self.x),
            0x0780 if hardware.mouse => Some(self.y),
            _ => hardware.joystick.then_some(self.joystick),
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

    pub fn roll_wheel(&mut self, notches_away: i32) {
        self.wheel = self.wheel.wrapping_add(notches_away as u8) & 0x0F;
    }

    pub fn release_all(&mut self) {
        self.joystick = 0;
        self.buttons = 0;
    }
}

fn set_bits(byte: &mut u8, bits: u8, set: bool) {
    *byte = if set { *byte | bits } else { *byte & !bits };
}
