//! The registers of the AY-3-8912, and of the second one that makes a TurboSound.
//!
//! Not emulated: the keypad and serial port behind register 14.

use crate::spectrum::AyState;

/// The bits that each register has; the others read back as zero.
const REGISTER_BITS: [u8; 16] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
];
const MIXER: usize = 7;
const PORT_A: usize = 14;
/// For ports A and B: the mixer's bit that makes it an output, and what is on its pins. A has no
/// keypad and a printer that is always ready, so that LPRINT does not hang. B has no pins.
const PORTS: [(u8, u8); 2] = [(0x40, 0xBF), (0x80, 0xFF)];

/// In place of a register's number, these choose a TurboSound's chip.
const CHIP_NUMBERS: [u8; 2] = [0xFF, 0xFE];

#[derive(Clone, Default, PartialEq, Eq)]
pub(in crate::spectrum) struct SoundChips {
    pub chips: [AyState; 2],
    /// The chip that the ports reach.
    pub active: usize,
}

impl From<AyState> for SoundChips {
    fn from(mut first: AyState) -> Self {
        first.registers.iter_mut().zip(REGISTER_BITS).for_each(|(value, bits)| *value &= bits);
        Self { chips: [first, AyState::default()], active: 0 }
    }
}

impl SoundChips {
    /// Any other number above 15 deselects the chip.
    pub fn select(&mut self, register: u8, is_turbo_sound: bool) {
        match CHIP_NUMBERS.iter().position(|&number| is_turbo_sound && number == register) {
            Some(chip) => self.active = chip,
            None => self.chips[self.active].selected = register,
        }
    }

    pub fn read(&self) -> u8 {
        let AyState { selected, registers } = &self.chips[self.active];
        let register = usize::from(*selected);
        let Some(&value) = registers.get(register) else { return 0xFF };
        match register.checked_sub(PORT_A).map(|port| PORTS[port]) {
            Some((is_output, pins)) if registers[MIXER] & is_output == 0 => pins,
            Some((_, pins)) => value & pins,
            None => value,
        }
    }

    /// Returns the chip and the register that took the value.
    pub fn write(&mut self, value: u8) -> Option<(usize, u8)> {
        let chip = &mut self.chips[self.active];
        let register = usize::from(chip.selected);
        chip.registers[register] = value & REGISTER_BITS.get(register)?;
        Some((self.active, chip.selected))
    }
}
