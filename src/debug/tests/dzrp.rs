//! The messages are those of DeZog's `design/DeZogProtocol.md`.

use super::rig::Rig;
use crate::debug::dzrp::Connection;
use crate::fuzz;

const INIT: [u8; 5] = [1, 2, 0, 0, 0];
const CONTINUE: [u8; 12] = [6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

struct Client {
    rig: Rig,
    connection: Connection,
}

/// From a command's number and its payload.
fn message(command: &[u8]) -> Vec<u8> {
    [&(command.len() as u32 - 1).to_le_bytes()[..], &[7], command].concat()
}

impl Client {
    fn new() -> Self {
        let mut client = Self { rig: Rig::new(&[]), connection: Connection::default() };
        assert_eq!(client.ask(&INIT)[..5], [0, 2, 1, 0, 4]);
        client
    }

    fn receive(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.connection.receive(bytes, &mut self.rig.debugger, &mut self.rig.session)
    }

    /// The payload of the next message, which must have this sequence number.
    fn take(&mut self, sequence: u8) -> Vec<u8> {
        let output = &mut self.connection.output;
        let length = u32::from_le_bytes(*output.first_chunk().unwrap()) as usize;
        assert_eq!(output[4], sequence);
        output.drain(..4 + length).skip(5).collect()
    }

    /// The command comes in two parts, as it may from a socket.
    fn ask(&mut self, command: &[u8]) -> Vec<u8> {
        let message = message(command);
        self.receive(&message[..3]).and_then(|()| self.receive(&message[3..])).unwrap();
        self.take(7)
    }

    fn notification(&mut self) -> Vec<u8> {
        let Rig { debugger, session, .. } = &mut self.rig;
        let stop = (0..10).find_map(|_| debugger.advance(session)).unwrap();
        self.connection.note_stop(stop, debugger, session);
        self.take(0)
    }
}

#[test]
fn a_client_loads_a_program_into_a_bank_and_runs_it_to_its_stops() {
    let mut client = Client::new();
    // At E000 in bank 3: INC A; LD (9000),A; JR E000.
    assert_eq!(client.ask(&[5, 7, 0x3C, 0x32, 0x00, 0x90, 0x18, 0xFA]), [0, 0]);
    assert_eq!(
        [[10, 0, 0xFE], [10, 6, 6], [10, 7, 7], [10, 4, 0]].map(|it| client.ask(&it)[0]),
        [0, 0, 0, 1]
    );
    client.ask(&[4, 0, 0x00, 0xE0]);
    client.ask(&[4, 15, 0x41, 0x00]);

    assert_eq!(client.ask(&[40, 0x04, 0xE0, 8, 0]), [1, 0]);
    client.ask(&CONTINUE);
    assert_eq!(client.notification(), [1, 2, 0x04, 0xE0, 8, 0]);
    let registers = client.ask(&[3]);
    assert_eq!((&registers[..4], registers[5]), (&[0x04, 0xE0, 0x00, 0xFF][..], 0x42));
    assert_eq!(registers[28..], [8, 0xFF, 0xFF, 10, 11, 4, 5, 6, 7]);
    assert_eq!(client.ask(&[8, 0, 0x00, 0x90, 2, 0]), [0x42, 0]);

    client.ask(&[6, 0, 0, 0, 1, 0x00, 0xE0, 0, 0, 0, 0, 0]);
    assert_eq!(client.notification(), [1, 0, 0x00, 0xE0, 8, 0]);
    client.ask(&[41, 1, 0]);
    assert_eq!(client.ask(&[42, 0x00, 0x90, 0, 1, 0, 2]), [0]);
    client.ask(&CONTINUE);
    assert_eq!(client.notification(), [1, 4, 0x00, 0x90, 5, 0]);

    client.ask(&CONTINUE);
    client.ask(&[7]);
    assert_eq!(client.take(0)[..2], [1, 1]);
    client.ask(&[2]);
    assert_eq!(client.rig.text("breaks"), "No breakpoints");
}

#[test]
fn a_crash_comes_with_its_diagnosis() {
    let mut client = Client::new();
    client.ask(&[9, 0, 0x00, 0x80, 0x76]);
    client.ask(&CONTINUE);

    let notification = client.notification();

    assert_eq!(notification[1], 255);
    assert!(String::from_utf8_lossy(&notification).contains("halted with interrupts off"));
}

#[test]
fn a_message_that_is_malformed_or_too_long_is_an_error() {
    let too_long = 0x2_0000_u32.to_le_bytes().to_vec();
    for bytes in [
        too_long,
        b"GET / HTTP/1.1".to_vec(),
        message(&[8, 0]),
        message(&[4, 99, 0, 0]),
        message(&[200]),
    ] {
        assert!(Client::new().receive(&bytes).is_err(), "{bytes:?}");
    }
    let mut stranger = Client { connection: Connection::default(), ..Client::new() };
    assert!(stranger.receive(&message(&[3])).is_err());
}

#[test]
fn fuzzed_messages_never_panic() {
    let commands: [&[u8]; 14] = [
        &[3],
        &[4, 13, 2, 0],
        &[5, 255, 1, 2],
        &CONTINUE,
        &[7],
        &[8, 0, 255, 255, 9, 0],
        &[9, 0, 255, 255, 1, 2],
        &[10, 7, 15],
        &[12, 1],
        &[20, 0x7F, 0],
        &[21, 0xFD, 0x7F, 0xFF],
        &[23, 1],
        &[40, 0, 255, 255, 0],
        &[42, 0, 255, 255, 255, 1, 3],
    ];
    let mut client = Client::new();
    fuzz::run(&commands, |command| {
        if !command.is_empty() && client.receive(&message(command)).is_err() {
            client.connection.close(&mut client.rig.debugger, &mut client.rig.session);
            client.connection = Connection::default();
            client.ask(&INIT);
        }
        client.connection.output.clear();
    });
}
