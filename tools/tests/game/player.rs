//! Someone at the Spectrum, who reads the screen, points and clicks.
//!
//! With `SCREENSHOTS` set to a folder, every screen that is clicked on is also saved there.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use tools::asm::Program;
use tools::game::{self, Banked};
use zxsnake::snake::{Arena, Snake, arena_block, record};
use zxsnake::spectrum::{Chord, Joystick, Key, Machine, Model, MouseButton, Picture, Registers};

use crate::reading::Pixels;

pub static GAME: LazyLock<Program> = LazyLock::new(|| game::build().unwrap());
pub static BANKED: LazyLock<Banked> = LazyLock::new(|| game::build_128k().unwrap());
pub static PICTURE: LazyLock<[u8; 6912]> = LazyLock::new(tools::picture::screen);

/// Enough for any redraw or disk job.
const TIMEOUT_FRAMES: u32 = 1500;
const HINT_ROW_Y: usize = 184;

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Mouse,
    Keys,
    Joystick,
}

pub struct Player {
    pub machine: Machine,
    pub device: Device,
    /// The edition that runs.
    pub game: &'static Program,
}

/// A snake from the text of its cards, which has no password.
pub fn snake(name: &str, text: &str) -> Snake {
    Snake::parse(text.as_bytes(), name).unwrap()
}

/// Pages in a bank, and the 48K ROM as USR does.
fn page(machine: &mut Machine, bank: u8) {
    // ld bc,7FFD; ld a,bank; out (c),a; ret
    machine.poke(0x8000, &[0x01, 0xFD, 0x7F, 0x3E, 0x10 | bank, 0xED, 0x79, 0xC9]);
    machine.call(Registers { pc: 0x8000, sp: 0x9000, ..Registers::default() }, 2).unwrap();
}

/// Starting, and waiting.
impl Player {
    /// At the menu of the tape version, with a mouse.
    pub fn new() -> Self {
        Self::with_guests(&[])
    }

    pub fn with_guests(guests: &[Snake]) -> Self {
        Self::on_model(Model::Pentagon, guests)
    }

    pub fn on_model(model: Model, guests: &[Snake]) -> Self {
        Self::enter(Machine::bare(model), "tape_entry", guests, None)
    }

    pub fn in_arena(arena: &Arena, guests: &[Snake]) -> Self {
        Self::enter(Machine::bare(Model::Pentagon), "tape_entry", guests, Some(arena))
    }

    /// At the menu of the 128K edition, with a mouse and no disk.
    pub fn banked(guests: &[Snake]) -> Self {
        Self::enter_banked(Machine::bare(Model::Pentagon), "tape_entry", guests, None)
    }

    /// Loads the 48K edition, and runs it from an entry with what a host may give it.
    pub fn enter(machine: Machine, entry: &str, guests: &[Snake], arena: Option<&Arena>) -> Self {
        Self::load(&GAME, machine, entry, guests, arena)
    }

    /// The same for the 128K edition.
    pub fn enter_banked(
        mut machine: Machine,
        entry: &str,
        guests: &[Snake],
        arena: Option<&Arena>,
    ) -> Self {
        for piece in BANKED.first.iter().chain(&BANKED.later) {
            page(&mut machine, piece.bank);
            machine.poke(piece.address, &piece.bytes);
        }
        Self::load(&BANKED.program, machine, entry, guests, arena)
    }

    fn load(
        game: &'static Program,
        mut machine: Machine,
        entry: &str,
        guests: &[Snake],
        arena: Option<&Arena>,
    ) -> Self {
        if machine.model().has_128k() {
            page(&mut machine, 0);
        }
        if std::env::var_os("SCREENSHOTS").is_some() {
            machine.poke(0x4000, &*PICTURE);
        }
        machine.poke(game.origin, &game.bytes);
        machine.poke(game.address("guests"), &[guests.len() as u8]);
        let records: Vec<u8> = guests.iter().flat_map(record::to_bytes).collect();
        machine.poke(game.address("slots"), &records);
        if let Some(arena) = arena {
            machine.poke(game.address("given_arena"), &arena_block::to_bytes(arena));
            machine.poke(game.address("arena_is_given"), &[1]);
        }
        machine.set_registers(Registers { pc: game.address(entry), ..Registers::default() });

        let mut player = Self { machine, device: Device::Mouse, game };
        player.settle();
        player
    }

    /// Waits until the game has dealt with everything.
    pub fn settle(&mut self) {
        for _ in 0..2 {
            self.machine
                .run_until(self.address("nothing_to_do"), TIMEOUT_FRAMES)
                .expect("the game hangs");
        }
    }

    pub fn wait(&mut self, frames: u32) {
        self.machine.run_frames(frames);
        self.settle();
    }

    pub fn wait_for(&mut self, words: &str) {
        for _ in 0..200 {
            if self.sees(words) {
                return self.settle();
            }
            self.wait(50);
        }
        panic!("{words:?} never appears");
    }
}

/// Looking.
impl Player {
    pub fn address(&self, label: &str) -> u16 {
        self.game.address(label)
    }

    pub fn byte(&self, label: &str) -> u8 {
        self.machine.peek(self.address(label))
    }

    pub fn word(&self, label: &str) -> u16 {
        self.machine.peek_word(self.address(label))
    }

    pub fn pointer(&self) -> (i32, i32) {
        let [x, y] = self.word("pointer").to_le_bytes();
        (x.into(), y.into())
    }

    /// The snake in slot 1 to 4, as the native code reads its record.
    pub fn slot(&self, number: usize) -> Snake {
        let address = self.address("slots") + ((number - 1) * record::SIZE) as u16;
        let mut bytes: [u8; record::SIZE] =
            self.machine.peek_bytes(address, record::SIZE).try_into().unwrap();
        // In memory, a record gets its checksum only when it is saved.
        let sums = record::checksum(&bytes);
        bytes[record::CHECKSUM..].copy_from_slice(&sums);
        record::from_bytes(&bytes).unwrap()
    }

    /// The slots that are ticked to fight.
    pub fn fighters(&self) -> Vec<u16> {
        (1..=4).filter(|slot| self.machine.peek(self.address("fights") + slot - 1) != 0).collect()
    }

    pub fn attribute(&self, column: usize, row: usize) -> u8 {
        self.machine.screen_bytes()[6144 + row * 32 + column]
    }

    pub fn pixels(&self) -> Pixels {
        let (x, y) = self.pointer();
        Pixels::new(&self.machine.screen_bytes(), (x as usize, y as usize))
    }

    pub fn sees(&self, words: &str) -> bool {
        !self.pixels().find(words).is_empty()
    }

    /// Whether the words stand in a range of x and a range of y.
    pub fn sees_in(&self, words: &str, across: Range<usize>, down: Range<usize>) -> bool {
        self.pixels().find(words).iter().any(|(y, x)| across.contains(x) && down.contains(y))
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Self {
        self.screenshot();
        assert!(self.sees(words), "{words:?} is not on the screen");
        self
    }

    pub fn screenshot(&mut self) {
        let Some(folder) = std::env::var_os("SCREENSHOTS") else { return };
        self.wait(2);
        let test = std::thread::current().name().unwrap_or_default().replace("::", "-");
        let path =
            std::path::Path::new(&folder).join(format!("{test}-{:05}.ppm", self.machine.frames()));
        let header = format!("P6 {} {} 255\n", Picture::WIDTH, Picture::HEIGHT);
        std::fs::write(path, [header.into_bytes(), self.machine.picture().to_rgb()].concat())
            .unwrap();
    }
}

/// Pointing, clicking and typing.
impl Player {
    /// Clicks the lowest place above the hint row where the words stand, since buttons lie low.
    #[track_caller]
    pub fn click(&mut self, words: &str) -> &mut Self {
        self.screenshot();
        let place = self.pixels().find(words).into_iter().rfind(|&(y, _)| y <= HINT_ROW_Y);
        let Some((y, x)) = place else { panic!("there is no {words:?} to click") };
        self.click_at(x as i32, y as i32)
    }

    /// Clicks the middle of a character square.
    pub fn click_square(&mut self, column: i32, row: i32) -> &mut Self {
        self.click_at(column * 8 + 4, row * 8 + 4)
    }

    fn click_at(&mut self, x: i32, y: i32) -> &mut Self {
        self.point(x, y);
        // A click on the spot, in a screen's first moments, would be half of a double click.
        while self.byte("click_guard") > 0 {
            self.machine.run_frame();
        }
        for pressed in [true, false] {
            self.switch(Joystick::Fire, pressed);
            self.machine.run_frames(2);
        }
        self.settle();
        self
    }

    /// Brings the mouse to a pixel, or steps to the spot that is there.
    pub fn point(&mut self, x: i32, y: i32) {
        let mut tries = HashMap::new();
        for _ in 0..200 {
            let from = self.pointer();
            let (right, down) = (x - from.0, y - from.1);
            if self.device == Device::Mouse {
                self.machine.move_mouse(right.clamp(-100, 100), down.clamp(-100, 100));
                self.machine.run_frame();
                if (right, down) == (0, 0) {
                    return self.settle();
                }
                continue;
            }
            let [place, size] = ["lit_place", "lit_size"].map(|name| self.word(name).to_le_bytes());
            let is_lit = |axis: usize, pixel: i32| {
                (0..size[axis].into()).contains(&(pixel / 8 - i32::from(place[axis])))
            };
            if is_lit(0, x) && is_lit(1, y) {
                return;
            }
            // The way that leads most towards it, among those least tried from here.
            use Joystick::*;
            let ways = [(Right, right), (Left, -right), (Down, down), (Up, -down)];
            let tried = tries.entry(from).or_insert([0; 4]);
            let order = |&(way, distance): &(Joystick, i32)| (tried[way as usize], -distance);
            let (way, _) = ways.into_iter().min_by_key(order).unwrap();
            tried[way as usize] += 1;
            self.step(way);
        }
        panic!("the pointer does not reach {x}, {y}");
    }

    /// Taps a direction on the keys or the joystick.
    pub fn step(&mut self, way: Joystick) -> &mut Self {
        for closed in [true, false] {
            self.switch(way, closed);
            self.machine.run_frames(2);
        }
        self.settle();
        self
    }

    pub fn switch(&mut self, switch: Joystick, closed: bool) {
        let keys = [Key::P, Key::O, Key::A, Key::Q, Key::M];
        match self.device {
            Device::Mouse => self.machine.set_mouse_button(MouseButton::Left, closed),
            Device::Keys => self.machine.set_key(keys[switch as usize], closed),
            Device::Joystick => self.machine.set_joystick(switch, closed),
        }
    }

    /// Presses the real keys for these characters.
    pub fn type_in(&mut self, text: &str) -> &mut Self {
        for chord in text.chars().flat_map(Chord::for_char) {
            self.press(chord);
        }
        self
    }

    pub fn press(&mut self, chord: Chord) -> &mut Self {
        for pressed in [true, false] {
            chord.keys().for_each(|key| self.machine.set_key(key, pressed));
            self.machine.run_frames(2);
        }
        self.settle();
        self
    }
}

/// The game's own ways.
impl Player {
    /// Clicks the letters on the screen's keyboard, and then OK.
    pub fn spell(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            let key = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890".find(letter).unwrap() as i32;
            self.click_square(3 + key % 13 * 2, 14 + key / 13 * 2);
        }
        self.click("OK")
    }

    /// Clicks the padlock or the + of slot 1 to 4.
    pub fn click_plus(&mut self, slot: i32) -> &mut Self {
        self.click_square(1, 7 + 2 * slot)
    }

    pub fn click_fight(&mut self, slot: i32) -> &mut Self {
        self.click_square(28, 7 + 2 * slot)
    }

    /// Answers "which slot?" and "replace?".
    pub fn choose_slot(&mut self, slot: usize) -> &mut Self {
        let name = self.slot(slot).screen_name();
        self.click(&format!("{slot}  {name}")).expect(&format!("REPLACE {name}?")).click("YES")
    }

    pub fn choose_arena(&mut self, name: &str) -> &mut Self {
        self.click("Arena:");
        let is_found = (0..=Arena::built_in().len()).any(|_| self.click("NEXT").sees(name));
        assert!(is_found, "there is no arena {name}");
        self.click("OK").expect(&format!("Arena: {name}"))
    }

    pub fn make_snake(&mut self, name: &str, password: &str, slot: usize) -> &mut Self {
        self.click("NEW SNAKE").spell(name).spell(password).choose_slot(slot)
    }

    /// Clicks a sign of the palette, spelled as in a `.snake` file; also `!`, `1`, `2` and `3`.
    pub fn choose(&mut self, signs: &str) -> &mut Self {
        for sign in signs.chars() {
            let column = ". _ # @ o q m h b t e  !  1 2 3".find(sign).unwrap();
            self.click_square(column as i32, 18);
        }
        self
    }

    /// Clicks the cell of the large card that is so far right of its middle and down from it.
    pub fn paint(&mut self, right: i32, down: i32) -> &mut Self {
        self.click_square(7 + 2 * right, 7 + 2 * down)
    }

    pub fn click_card(&mut self, number: i32) -> &mut Self {
        self.click_square(18 + (number - 1) % 3 * 5, 3 + (number - 1) / 3 * 5)
    }
}
