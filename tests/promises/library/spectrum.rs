use zxsnake::spectrum::*;

use super::*;

const _: fn(Config) = |Config { model, cpu_speed, dos, sound_rate }| {
    keep::<(Model, CpuSpeed, Option<DosConfig>, Option<u32>)>((model, cpu_speed, dos, sound_rate))
};
const _: fn(Model) -> Config = Config::new;
implements!(Config: Send + Sync + Clone);

const _: fn(ConfigError) = |value| match value {
    ConfigError::DosRomSize(f0) => keep::<(usize,)>((f0,)),
    ConfigError::SoundRate(f0) => keep::<(u32,)>((f0,)),
    ConfigError::TurboNeedsPentagon => (),
};
implements!(ConfigError: Send + Sync + Eq + Error);

const _: fn(CpuSpeed) = |value| match value {
    CpuSpeed::Normal | CpuSpeed::Turbo => (),
};
implements!(CpuSpeed: Send + Sync + Copy + Debug + Default + Eq);

const _: fn(DosConfig) = |DosConfig { rom, landings, drives }| {
    keep::<(Vec<u8>, Option<BTreeSet<u16>>, zxsnake::beta::DriveSettings)>((rom, landings, drives))
};
implements!(DosConfig: Send + Sync + Clone);

const _: fn(Joystick) = |value| match value {
    Joystick::Right | Joystick::Left | Joystick::Down | Joystick::Up | Joystick::Fire => (),
};
implements!(Joystick: Send + Sync + Copy + Debug + Eq + Hash);

const _: fn(MouseButton) = |value| match value {
    MouseButton::Left | MouseButton::Right | MouseButton::Middle => (),
};
implements!(MouseButton: Send + Sync + Copy + Debug + Eq + Hash);

const _: fn(Chord) = |Chord { shift, key }| keep::<(Option<Key>, Key)>((shift, key));
const _: fn(Key) -> Chord = Chord::plain;
const _: fn(Key) -> Chord = Chord::caps;
const _: fn(Key) -> Chord = Chord::symbol;
const _: fn(char) -> Vec<Chord> = Chord::for_char;
fn chord_keys(this: Chord) -> impl Iterator<Item = Key> {
    Chord::keys(this)
}
implements!(Chord: Send + Sync + Copy + Debug + Eq);

const _: fn(Key) = |value| match value {
    Key::CapsShift
    | Key::Z
    | Key::X
    | Key::C
    | Key::V
    | Key::A
    | Key::S
    | Key::D
    | Key::F
    | Key::G
    | Key::Q
    | Key::W
    | Key::E
    | Key::R
    | Key::T
    | Key::N1
    | Key::N2
    | Key::N3
    | Key::N4
    | Key::N5
    | Key::N0
    | Key::N9
    | Key::N8
    | Key::N7
    | Key::N6
    | Key::P
    | Key::O
    | Key::I
    | Key::U
    | Key::Y
    | Key::Enter
    | Key::L
    | Key::K
    | Key::J
    | Key::H
    | Key::Space
    | Key::SymbolShift
    | Key::M
    | Key::N
    | Key::B => (),
};
const _: [Key; 40] = Key::ALL;
const _: fn(char) -> Option<Key> = Key::from_char;
implements!(Key: Send + Sync + Copy + Debug + Hash + Ord);

const _: fn(Config) -> Result<Machine, ConfigError> = Machine::new;
const _: fn(Model) -> Machine = Machine::bare;
const _: fn(&Machine) -> Model = Machine::model;
const _: fn(&mut Machine) = Machine::reset;
const _: fn(&mut Machine) = Machine::reset_into_dos;
const _: fn(&mut Machine) = Machine::run_frame;
const _: fn(&mut Machine, u32) = Machine::run_frames;
const _: fn(&mut Machine, u16, u32) -> Result<(), NotReached> = Machine::run_until;
const _: fn(&mut Machine, Registers, u32) -> Result<Registers, NotReached> = Machine::call;
const _: fn(&Machine) -> u64 = Machine::frames;
const _: fn(&Machine) -> u64 = Machine::t_states;
const _: fn(&Machine) -> zxsnake::beta::Time = Machine::now;
const _: fn(&Machine) -> u16 = Machine::pc;
const _: fn(&Machine, u16) -> u8 = Machine::peek;
const _: fn(&Machine, u16) -> u16 = Machine::peek_word;
const _: fn(&Machine, u16, usize) -> Vec<u8> = Machine::peek_bytes;
const _: fn(&mut Machine, u16, &[u8]) = Machine::poke;
const _: fn(&mut Machine) -> Registers = Machine::registers;
const _: fn(&mut Machine, Registers) = Machine::set_registers;
const _: fn(&mut Machine) -> Snapshot = Machine::snapshot;
const _: fn(&mut Machine, &Snapshot) -> Result<(), SnapshotError> = Machine::load_snapshot;
const _: fn(&Machine) -> &Picture = Machine::picture;
const _: fn(&Machine) -> [u8; 6912] = Machine::screen_bytes;
const _: fn(&Machine) -> Vec<String> = Machine::screen_text;
const _: fn(&Machine, &[u8]) -> Vec<String> = Machine::screen_text_in;
const _: fn(&mut Machine) -> Vec<StereoSample> = Machine::take_samples;
const _: fn(&mut Machine, Key, bool) = Machine::set_key;
const _: fn(&mut Machine, Joystick, bool) = Machine::set_joystick;
const _: fn(&mut Machine, MouseButton, bool) = Machine::set_mouse_button;
const _: fn(&mut Machine, i32, i32) = Machine::move_mouse;
const _: fn(&mut Machine) = Machine::release_all;
const _: fn(&mut Machine, &str) -> Result<(), UntypableChar> = Machine::type_text;
const _: fn(&Machine) -> bool = Machine::is_typing;
const _: fn(&mut Machine, Tape) = Machine::insert_tape;
const _: fn(&mut Machine) = Machine::rewind_tape;
const _: fn(&mut Machine) = Machine::autoload_tape;
const _: fn(&Machine) -> bool = Machine::is_tape_playing;
const _: fn(&mut Machine) -> Tape = Machine::take_saved_tape;
const _: fn(&Machine) -> Option<&zxsnake::beta::Beta128> = Machine::beta;
const _: fn(&mut Machine) -> Option<&mut zxsnake::beta::Beta128> = Machine::beta_mut;
const _: fn(&Machine) -> &[u16] = Machine::unsupported_entries;
implements!(Machine: Send);

const _: fn(NotReached) =
    |NotReached { address, frames, pc }| keep::<(u16, u32, u16)>((address, frames, pc));
implements!(NotReached: Send + Sync + Eq + Error);

const _: fn(SnapshotError) = |value| match value {
    SnapshotError::Needs128K | SnapshotError::NeedsDos => (),
};
implements!(SnapshotError: Send + Sync + Eq + Error);

const _: fn(Model) = |value| match value {
    Model::Sinclair48 | Model::Sinclair128 | Model::Pentagon => (),
};
const _: fn(Model) -> &'static str = Model::name;
const _: fn(Model) -> bool = Model::has_128k;
const _: fn(Model) -> u32 = Model::frame_t_states;
const _: fn(Model) -> Duration = Model::frame_duration;
implements!(Model: Send + Sync + Copy + Debug + Eq + Hash);

const _: usize = Picture::WIDTH;
const _: usize = Picture::HEIGHT;
const _: usize = Picture::PAPER_LEFT;
const _: usize = Picture::PAPER_TOP;
const _: [[u8; 3]; 16] = Picture::PALETTE;
const _: fn(&Picture) -> &[u8] = Picture::pixels;
const _: fn(&Picture, usize, usize) -> u8 = Picture::pixel;
const _: fn(&Picture) -> Vec<u8> = Picture::to_rgb;
implements!(Picture: Send + Sync + Clone + Eq);
const _: () = assert!(SCREEN_SIZE == 6_912usize);
const _: fn() -> &'static [u8] = rom_font;

const _: fn(AyState) =
    |AyState { selected, registers }| keep::<(u8, [u8; 16])>((selected, registers));
implements!(AyState: Send + Sync + Copy + Debug + Default + Eq);
const _: () = assert!(BANK_SIZE == 16_384usize);

const _: fn(Registers) = |Registers {
                              af,
                              bc,
                              de,
                              hl,
                              af_alt,
                              bc_alt,
                              de_alt,
                              hl_alt,
                              ix,
                              iy,
                              sp,
                              pc,
                              i,
                              r,
                              iff1,
                              iff2,
                              im,
                          }| {
    keep::<(u16, u16, u16, u16, u16, u16, u16, u16, u16, u16, u16, u16, u8, u8, bool, bool, u8)>((
        af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, i, r, iff1, iff2, im,
    ))
};
implements!(Registers: Send + Sync + Copy + Debug + Default + Eq);

const _: fn(Snapshot) =
    |Snapshot { model, registers, ram, port_7ffd, border, ay, dos_paged, frame_position }| {
        keep::<(Model, Registers, Box<[[u8; 16384]; 8]>, u8, u8, AyState, bool, u32)>((
            model,
            registers,
            ram,
            port_7ffd,
            border,
            ay,
            dos_paged,
            frame_position,
        ))
    };
const _: fn(Model) -> Snapshot = Snapshot::new;
const _: fn(&Snapshot, u16) -> Option<u8> = Snapshot::peek;
const _: fn(&mut Snapshot, u16, &[u8]) = Snapshot::poke;
implements!(Snapshot: Send + Sync + Clone + Eq + Debug);
const _: fn(StereoSample) -> [i16; 2] = |same| same;

const _: fn(Tape) = |Tape { blocks }| keep::<(Vec<Vec<u8>>,)>((blocks,));
implements!(Tape: Send + Sync + Clone + Debug + Default + Eq);

const _: fn(UntypableChar) = |UntypableChar(f0)| keep::<(char,)>((f0,));
implements!(UntypableChar: Send + Sync + Eq + Error);
