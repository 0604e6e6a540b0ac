//! The machine's side of a window, worked by keys and clicks with no display at the other end.

use std::fs;
use std::time::{Duration, Instant};

use minifb::Key;

use super::canvas::Viewport;
use super::event::Event;
use super::link::Link;
use super::panel::{Panel, Spot};
use super::running::{Terms, Window};
use super::settings::Settings;
use super::strokes::Stroke;
use crate::beta::DriveMode;
use crate::disk::{File, Geometry, Image, Name};
use crate::host::emulator::Emulator;
use crate::host::files::{self, sandbox};
use crate::host::launch::Launch;
use crate::host::open::open_disk;
use crate::session::{Autostart, Board, Gesture, Request, Setup};
use crate::spectrum::{Framing, Model, MouseButton};

const VIEWPORT: Viewport = Viewport { size: (320, 240), framing: Framing::USUAL };

struct User<'a>(Window<'a>);

fn emulator(files: &[&str]) -> Emulator {
    let files = files.iter().map(|name| sandbox(name)).collect();
    Emulator::start(Launch::new(Setup::default(), files, Autostart::Usual)).unwrap()
}

fn disk(files: &[File]) -> Image {
    let mut image = Image::blank(Geometry::STANDARD, Name::BOOT);
    for file in files {
        image.append(file).unwrap();
    }
    image
}

fn write(name: &str, bytes: &[u8]) {
    fs::create_dir_all(sandbox(name).parent().unwrap()).unwrap();
    fs::write(sandbox(name), bytes).unwrap();
}

fn names_on(file: &str) -> Vec<String> {
    open_disk(&sandbox(file)).unwrap().image.files().iter().map(|it| it.name.to_string()).collect()
}

impl<'a> User<'a> {
    fn at(emulator: &'a mut Emulator) -> Self {
        Self::on(emulator, Terms::default())
    }

    fn on(emulator: &'a mut Emulator, terms: Terms<'a>) -> Self {
        let (link, settings) = (Link::new(VIEWPORT, true).0, Settings::read().unwrap());
        Self(Window::new(link, emulator, settings, None, terms))
    }

    fn press(&mut self, keys: &[Key]) {
        for stroke in keys.iter().flat_map(|&key| [Stroke::Down(key, None), Stroke::Up(key)]) {
            self.0.handle(Event::Key(stroke));
        }
    }

    fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.0.handle(Event::Key(Stroke::Character(character))));
    }

    fn panel(&self) -> Panel {
        self.0.menu.as_ref().expect("the menu is open").panel()
    }

    fn labels(&self) -> Vec<String> {
        self.panel().items.into_iter().map(|item| item.label).collect()
    }

    /// Opens the menu if need be, and clicks on each item in turn, by how its label begins.
    fn choose(&mut self, labels: &[&str]) {
        if self.0.menu.is_none() {
            self.press(&[Key::F1]);
        }
        for label in labels {
            let (panel, all) = (self.panel(), self.labels());
            let index = all.iter().position(|it| it.starts_with(label));
            let wanted =
                Spot::Item(panel.first + index.unwrap_or_else(|| panic!("{label}: {all:?}")));
            let mut places = (0..240).flat_map(|y| [90, 170, 250].map(|x| (x, y)));
            let place = places.find(|&place| panel.spot_at(VIEWPORT, place) == wanted).unwrap();
            self.0.page_turned = None;
            for down in [true, false] {
                self.0.handle(Event::Button(MouseButton::Left, down, place));
            }
        }
    }

    fn run(&mut self, frames: u32) {
        assert!(!self.0.is_stopped());
        (0..frames).for_each(|_| self.0.run_frame().unwrap());
    }

    /// Has the Spectrum take a line, and returns its screen.
    fn command(&mut self, line: &str) -> String {
        self.0.emulator.session.act(Gesture::Type(format!("{line}\n")));
        self.run(400);
        self.0.emulator.session.machine().screen_text().join("\n")
    }

    fn told(&mut self) -> String {
        self.0.frame().overlay.messages.join("\n")
    }

    fn quit(mut self) {
        self.choose(&["Quit"]);
        assert!(self.0.has_quit);
        self.0.emulator.session.finish().unwrap();
    }
}

#[test]
fn a_game_from_the_browser_is_given_a_save_disk_and_continued_the_next_day() {
    write("Игры/Elite (1985).trd", &disk(&[]).to_trd());
    let mut today = emulator(&[]);
    let mut user = User::at(&mut today);
    user.choose(&["Open a file"]);
    user.type_text(&format!(
        "{}/игры/1985 eli",
        sandbox("").display().to_string().trim_end_matches('/')
    ));
    user.press(&[Key::Enter]);
    assert_eq!(user.0.frame().title, "Elite (1985).trd - zxsnake");
    user.run(250);
    user.choose(&["Disks", "Drive A", "Make a new disk"]);
    user.command("SAVE \"early\" CODE 0,9");
    user.choose(&["Save a state", "2"]);
    user.command("SAVE \"late\" CODE 0,9");
    user.quit();
    assert_eq!(names_on("Игры/Elite (1985)-disk.trd"), ["early", "late"]);
    assert_eq!(files::list(&sandbox("Игры")).count(), 2);

    let mut tomorrow = emulator(&[]);
    let mut user = User::at(&mut tomorrow);
    user.choose(&["Recent files", "Elite"]);
    assert_eq!(user.labels(), ["Continue", "Start afresh"]);
    assert!(user.panel().items[0].thumbnail.is_some());
    user.0.pointer = None;
    user.0.handle(Event::Pointer((170, 110)));
    user.press(&[Key::Enter]);
    user.command("SAVE \"next\" CODE 0,9");
    user.quit();

    assert_eq!(names_on("Игры/Elite (1985)-disk.trd"), ["early", "late", "next"]);
    assert_eq!(names_on("Игры/Elite (1985).trd"), [""; 0]);
}

#[test]
fn the_saves_of_an_scl_are_offered_but_never_to_a_script() {
    write("game.scl", &disk(&[]).to_scl());
    write("game-saved.trd", &disk(&[File::code("hero", 0, &[1]).unwrap()]).to_trd());
    let scripted = Terms { is_scripted: true, ..Terms::default() };
    assert!(User::on(&mut emulator(&["game.scl"]), scripted).0.menu.is_none());

    let mut emulator = emulator(&["game.scl"]);
    let mut user = User::at(&mut emulator);
    user.choose(&["Use my saves"]);
    user.run(200);
    user.command("SAVE \"more\" CODE 0,9");
    user.quit();

    assert_eq!(names_on("game-saved.trd"), ["hero", "more"]);
}

#[test]
fn a_tape_is_turned_over_and_wound_and_comes_back_with_its_state() {
    // A header and its data, for a byte at 40000.
    let code = |value: u8| {
        let header = [&[0, 3][..], b"level     ", &[1, 0, 0x40, 0x9C, 0, 0x80]].concat();
        [header, vec![0xFF, value]].map(|mut block| {
            block.push(block.iter().fold(0, |sum, byte| sum ^ byte));
            [&[block.len() as u8, 0], &block[..]].concat()
        })
    };
    write("side a.tap", &code(1).concat());
    write("side b.tap", &[code(2), code(3), code(4)].concat().concat());
    let mut today = emulator(&["side a.tap"]);
    let mut user = User::at(&mut today);
    user.run(100);

    user.choose(&["Tape", "Insert a tape", "side b"]);
    user.choose(&["Tape", "Wind to a block", "3 "]);
    user.press(&[Key::F2]);
    let mut tomorrow = emulator(&["side a.tap"]);
    let mut user = User::at(&mut tomorrow);
    user.choose(&["Continue"]);

    let session = &user.0.emulator.session;
    assert_eq!((session.tape_position().block, session.tape_blocks().len()), (2, 6));
    user.command("LOAD \"\" CODE");
    assert_eq!(user.0.emulator.session.machine().peek(40_000), 3);
}

#[test]
fn a_double_click_on_a_folder_opens_nothing_in_it() {
    write("games/a.trd", &disk(&[]).to_trd());
    write("b.trd", &disk(&[]).to_trd());
    let mut emulator = emulator(&["b.trd"]);
    let mut user = User::at(&mut emulator);
    user.choose(&["Open a file", "games"]);
    let (_, place) = user.0.page_turned.unwrap();
    // However slowly this test runs, no time has passed.
    user.0.page_turned = Some((Instant::now() + Duration::from_secs(3600), place));

    user.0.handle(Event::Button(MouseButton::Left, true, place));

    assert_eq!(user.labels(), ["..", "a.trd"]);
    user.0.handle(Event::Button(MouseButton::Left, true, place));
    assert_eq!(user.0.frame().title, "a.trd - zxsnake");
}

#[test]
fn cheats_are_turned_on_and_off_and_one_is_given_its_value() {
    write("a.trd", &disk(&[]).to_trd());
    write("other.pok", b"NImmunity\nZ 8 40000 201 0\nNLives\nZ 8 40001 256 0\nY\n");
    let mut emulator = emulator(&["a.trd"]);
    let mut user = User::at(&mut emulator);
    let memory = |user: &User| user.0.emulator.session.machine().peek_bytes(40_000, 2);

    user.choose(&["Open a file", "other.pok"]);
    user.choose(&["Cheats", "Immunity", "Lives"]);
    user.type_text("25");
    user.press(&[Key::Enter]);
    assert_eq!(memory(&user), [201, 25]);

    user.choose(&["Cheats", "Immunity"]);
    assert_eq!(memory(&user), [0, 25]);
}

#[test]
fn a_recording_from_the_menu_is_replayed_until_the_user_takes_over() {
    let mut emulator = emulator(&[]);
    let mut user = User::at(&mut emulator);
    user.choose(&["Record", "Record an RZX"]);
    user.run(20);
    user.choose(&["Record", "Stop the RZX"]);
    let file = files::list(&files::data_folder().unwrap().join("saved")).next().unwrap();
    user.0.serve(Request::Open(file.into())).unwrap();
    user.run(5);
    assert_eq!(user.0.frame().overlay.state, "REPLAY");

    user.choose(&["Take over"]);

    assert_eq!(user.0.frame().overlay.state, "");
}

#[test]
fn a_file_that_is_refused_leaves_the_browser_open_and_the_program_running() {
    write("a.trd", &disk(&[]).to_trd());
    write("bad.tap", b"<html>");
    write("notes.doc", b"");
    write(".hidden.trd", b"");
    write("more/b.trd", b"");
    let mut emulator = emulator(&["a.trd"]);
    let mut user = User::at(&mut emulator);

    user.choose(&["Open a file", "more"]);
    user.press(&[Key::Backspace, Key::Down, Key::Down, Key::Enter]);

    assert!(user.told().contains("bad.tap: "), "{}", user.told());
    assert_eq!(user.labels(), ["..", "home", "more", "a.trd", "bad.tap", "Show 1 other file"]);
    user.press(&[Key::Escape, Key::Escape]);
    user.run(200);
    assert!(user.command("CAT").contains("2544"));
}

#[test]
fn page_down_shows_the_drive_and_the_menu_hides_it() {
    write("a.trd", &disk(&[]).to_trd());
    let mut emulator = emulator(&["a.trd"]);
    let mut user = User::at(&mut emulator);

    user.press(&[Key::PageDown]);
    assert_eq!(user.0.frame().overlay.drive_view.unwrap().sectors.unwrap().len(), 16);

    user.choose(&["Disks", "Show the drive"]);
    assert!(user.0.frame().overlay.drive_view.is_none());
}

#[test]
fn settings_and_each_files_machine_are_remembered() {
    write("a.trd", &disk(&[]).to_trd());
    let mut today = emulator(&["a.trd"]);
    let mut user = User::at(&mut today);
    user.choose(&["Settings", "Whole border", "Window size"]);
    user.press(&[Key::F4, Key::F7, Key::Left, Key::Left, Key::Escape]);
    user.choose(&["Machine", "Pentagon 512"]);

    let mut tomorrow = emulator(&["a.trd"]);
    let mut user = User::at(&mut tomorrow);

    assert_eq!(user.0.frame().shape.size, (2 * 384, 2 * 304));
    assert_eq!(user.0.keyboard.arrows, super::Arrows::Kempston);
    let machine = user.0.emulator.session.machine();
    assert_eq!(Board::of(machine.hardware()).to_string(), "Pentagon 512");
    assert_eq!(machine.beta().unwrap().settings().mode, DriveMode::Turbo);
}

#[test]
fn a_disk_with_no_boot_lists_its_programs_while_the_machine_runs() {
    // 10 PRINT PI
    let program = |name| File::basic(name, &[0, 10, 3, 0, 0xF5, 0xA7, 13], Some(10)).unwrap();
    let names: Vec<_> = (0..43).map(|number| format!("game{number}")).collect();
    write("a.trd", &disk(&names.iter().map(|name| program(name)).collect::<Vec<_>>()).to_trd());
    let mut emulator = emulator(&["a.trd"]);
    let mut user = User::at(&mut emulator);
    user.run(5);
    user.press(&[Key::F1, Key::F1]);
    let mut after = |key| {
        user.press(&[key]);
        user.labels().remove(user.panel().selected.unwrap())
    };

    let keys = [Key::PageDown, Key::Down, Key::End, Key::Down, Key::Up, Key::Home];
    assert_eq!(keys.map(&mut after), ["game16", "game17", "game42", "game0", "game42", "game0"]);
    user.press(&[Key::Enter]);
    user.run(400);

    assert_eq!(user.0.emulator.session.machine().screen_text()[0], "3.1415927");
}

#[test]
fn frames_are_blended_on_the_screen_and_in_a_gif() {
    let mut emulator = emulator(&[]);
    // EI; then for ever HALT, XOR 7, OUT (254),A: a border that is black and white in turn.
    let code = [0xAF, 0xFB, 0x76, 0xEE, 0x07, 0xD3, 0xFE, 0x18, 0xF9];
    emulator.session.change_board(Board::named("48k").unwrap()).unwrap();
    let machine = emulator.session.machine_mut();
    machine.run_frames(100);
    machine.poke(0x8000, &code);
    let registers = crate::spectrum::Registers { pc: 0x8000, ..machine.registers() };
    machine.set_registers(registers);
    assert_eq!(machine.model(), Model::Sinclair48);
    let mut user = User::at(&mut emulator);
    user.choose(&["Settings", "Blend frames"]);
    user.press(&[Key::F1]);
    user.run(5);

    user.choose(&["Record", "Record a GIF"]);
    user.run(9);
    user.choose(&["Record", "Stop the GIF"]);

    // 215 * 0.5 ^ (1 / 2.2)
    assert_eq!(user.0.frame().view.colours().next(), Some([157; 3]));
    let file = fs::read(files::data_folder().unwrap().join("screenshots/zxsnake.gif")).unwrap();
    let mut player = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    let colour = usize::from(player.read_next_frame().unwrap().unwrap().buffer[0]);
    assert_eq!(player.global_palette().unwrap()[3 * colour..][..3], [157; 3]);
}

#[test]
fn no_text_of_ours_is_clipped_on_any_page() {
    fn visit(user: &mut User, depth: usize, seen: &mut usize) {
        let title = user.panel().title;
        *seen += 1;
        for _ in 0..user.panel().total {
            let panel = user.panel();
            let has_path = |text: &&str| text.contains(sandbox("").to_str().unwrap());
            assert_eq!(panel.clipped().iter().find(|text| !has_path(text)), None, "{title}");
            let leads_on = panel.selected.is_some_and(|at| panel.items[at].value.ends_with('›'));
            if leads_on && depth < 2 && !panel.hint.starts_with("Type to search") {
                user.press(&[Key::Enter]);
                visit(user, depth + 1, seen);
                user.press(&[Key::Escape]);
            }
            user.press(&[if panel.style == super::panel::Style::Gallery {
                Key::Right
            } else {
                Key::Down
            }]);
        }
    }
    write("a.trd", &disk(&[]).to_trd());
    let (mut emulator, mut seen) = (emulator(&["a.trd"]), 0);
    let mut user = User::at(&mut emulator);
    user.press(&[Key::F2, Key::F1]);

    visit(&mut user, 0, &mut seen);

    assert!(seen >= 15, "{seen}");
}
