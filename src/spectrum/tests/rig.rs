//! What the tests share: machines, a few Z80 instructions, and typing.

use crate::spectrum::{Config, Core, Hardware, Machine, Model, Registers, Snapshot};

pub const MODELS: [Model; 3] = [Model::Sinclair48, Model::Sinclair128, Model::Pentagon];
pub const MODELS_128K: [Model; 2] = [Model::Sinclair128, Model::Pentagon];
/// Each model on each core that has it.
pub const BOARDS: [(Model, Core); 5] = [
    (Model::Sinclair48, Core::Own),
    (Model::Sinclair48, Core::Rustzx),
    BOARDS_128K[0],
    BOARDS_128K[1],
    BOARDS_128K[2],
];
pub const BOARDS_128K: [(Model, Core); 3] = [
    (Model::Sinclair128, Core::Own),
    (Model::Sinclair128, Core::Rustzx),
    (Model::Pentagon, Core::Own),
];

/// Where test programs go. No model contends it.
pub const ORIGIN: u16 = 0x8000;
pub const STACK: u16 = 0xBF00;

pub const EI: u8 = 0xFB;
pub const HALT: u8 = 0x76;
pub const RET: u8 = 0xC9;
/// `JR $`.
pub const STAY: [u8; 2] = [0x18, 0xFE];

/// `LD BC,port; LD A,value; OUT (C),A`: 29 T-states, of which the last three follow the write.
pub fn out(port: u16, value: u8) -> Vec<u8> {
    let [low, high] = port.to_le_bytes();
    vec![0x01, low, high, 0x3E, value, 0xED, 0x79]
}

/// `LD A,value; LD (address),A`: 20 T-states.
pub fn store(address: u16, value: u8) -> Vec<u8> {
    let [low, high] = address.to_le_bytes();
    vec![0x3E, value, 0x32, low, high]
}

/// Code that takes exactly so many T-states, from 40 up, and changes A, DE and the flags.
pub fn delay(t_states: u32) -> Vec<u8> {
    // LD DE,n and a loop of DEC DE; LD A,D; OR E; JR NZ take 26 n + 5.
    let loops = (t_states - 5 - 18) / 26;
    let mut rest = t_states;
    let mut code = Vec::new();
    if loops > 0 {
        let [low, high] = (loops as u16).to_le_bytes();
        code.extend([0x11, low, high, 0x1B, 0x7A, 0xB3, 0x20, 0xFB]);
        rest -= 26 * loops + 5;
    }
    while !rest.is_multiple_of(4) {
        if rest % 4 == 2 {
            code.push(0x13); // INC DE
            rest -= 6;
        } else {
            code.extend([0x3E, 0]); // LD A,0
            rest -= 7;
        }
    }
    code.extend(vec![0; rest as usize / 4]);
    code
}

pub fn at_origin() -> Registers {
    Registers { pc: ORIGIN, sp: STACK, im: 1, ..Registers::default() }
}

/// A state in which `code` begins with the frame, with interrupts off and BASIC's ROM paged in.
pub fn program(model: Model, code: &[u8]) -> Snapshot {
    let mut state = Snapshot { registers: at_origin(), port_7ffd: 0x10, ..Snapshot::new(model) };
    state.poke(ORIGIN, code);
    state
}

pub fn bare(model: Model, core: Core) -> Machine {
    Machine::assemble(Hardware::standard(model), core, None, None).unwrap()
}

/// A machine that is about to run [`program`].
pub fn starting(config: Config, code: &[u8]) -> Machine {
    starting_on(Core::Own, config, code)
}

pub fn starting_on(core: Core, config: Config, code: &[u8]) -> Machine {
    let hardware = Hardware { cpu_speed: config.cpu_speed, ..Hardware::standard(config.model) };
    let mut machine = Machine::assemble(hardware, core, config.dos, config.sound_rate).unwrap();
    machine.load_snapshot(&program(config.model, code)).unwrap();
    machine
}

pub fn fitted(hardware: Hardware, code: &[u8]) -> Machine {
    let mut machine = Machine::assemble(hardware, Core::Own, None, None).unwrap();
    machine.load_snapshot(&program(hardware.model, code)).unwrap();
    machine
}

/// Runs `code` to its end, and gives the registers.
pub fn run(machine: &mut Machine, code: &[u8]) -> Registers {
    machine.poke(ORIGIN, &[code, &[RET]].concat());
    machine.call(at_origin(), 100).unwrap()
}

/// What `IN A,(C)` reads from `port`.
pub fn read_port(machine: &mut Machine, port: u16) -> u8 {
    let [low, high] = port.to_le_bytes();
    (run(machine, &[0x01, low, high, 0xED, 0x78]).af >> 8) as u8
}

/// Types `text`, and gives the machine a second to act on it.
pub fn enter(machine: &mut Machine, text: &str) {
    machine.type_text(text).unwrap();
    let deadline = machine.frames() + 300 + 10 * text.len() as u64;
    while machine.is_typing() {
        assert!(machine.frames() < deadline, "still typing at {:#?}", machine.screen_text());
        machine.run_frame();
    }
    machine.run_frames(50);
}

#[track_caller]
pub fn assert_shows(machine: &Machine, text: &str) {
    let rows = machine.screen_text();
    assert!(rows.concat().contains(text), "{:?} lacks {text:?}: {rows:#?}", machine.model());
}
