//! Tells a program that waits for a key from one that only glances at the keyboard as it works.
//!
//! Both ask the same question over and over. The first must be given a pipe's next key, and must
//! not keep a core busy. The second would swallow that key, as BASIC does while it looks for
//! Ctrl-C, and must not be slowed. So after many polls with no other call between, we see whether
//! its memory has stood almost still, and try on a copy of it whether a key would change its course.

use super::bios::READY;
use super::machine::{Call, Event, Machine};

const POLLS_BETWEEN_LOOKS: u32 = 1000;
/// Room for a counter or a random seed, and for what working on it leaves on the stack.
const MOST_CHANGED_BYTES: usize = 64;
/// A menu may pass over all keys but its own, so each look tries the next few of these.
const TRIAL_KEYS: &[u8] = b"\r Y1NQ023456789ABCDEFGHIJKLMOPRSTUVWXZynq";
const KEYS_TO_A_LOOK: usize = 4;
const TRIAL_CALLS: usize = 16;
/// In a trial, a program that makes no call for so many T-states has left its loop.
const TRIAL_SILENCE: u32 = 400_000;
/// Ten seconds at 4 MHz. A pause that a key can cut short is over by then.
const LONGEST_TIMED_WAIT: u64 = 40_000_000;

/// What a program is doing as it looks for a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Poll {
    #[default]
    Working,
    /// It wants a key, but is counting, and may go on without one.
    Waiting,
    /// Nothing will happen until it gets one.
    Idle,
}

#[derive(Default)]
pub struct WaitDetector {
    polls: u32,
    t_states: u64,
    at_last_look: Option<Machine>,
    verdict: Poll,
    keys_tried_in_vain: usize,
}

impl WaitDetector {
    /// The program has done something other than poll.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    pub fn pass_time(&mut self, t_states: u32) {
        if self.verdict != Poll::Working {
            self.t_states += u64::from(t_states);
        }
    }

    /// Counts `call`, a poll that the machine has just made.
    pub fn judge(&mut self, machine: &Machine, call: Call) -> Poll {
        self.polls += 1;
        if self.polls == POLLS_BETWEEN_LOOKS {
            self.polls = 0;
            let mut now = machine.clone();
            now.cpu.set_r(0);
            if let Some(before) = &self.at_last_look {
                self.verdict = self.compare(before, &now, call);
                self.keys_tried_in_vain +=
                    if self.verdict == Poll::Working { KEYS_TO_A_LOOK } else { 0 };
            }
            self.at_last_look = Some(now);
        }
        self.verdict
    }

    fn compare(&self, before: &Machine, now: &Machine, call: Call) -> Poll {
        let pages = before.memory().chunks(256).zip(now.memory().chunks(256));
        let bytes =
            pages.filter(|(old, new)| old != new).flat_map(|(old, new)| old.iter().zip(new));
        let changed = bytes.filter(|(old, new)| old != new).take(MOST_CHANGED_BYTES + 1).count();
        let wants_key = || {
            let keys = TRIAL_KEYS.iter().cycle().skip(self.keys_tried_in_vain % TRIAL_KEYS.len());
            keys.take(KEYS_TO_A_LOOK).any(|&key| !goes_on_polling(now, call, Some(key)))
                && goes_on_polling(now, call, None)
        };
        match changed {
            0 if before.cpu == now.cpu => Poll::Idle,
            _ if changed > MOST_CHANGED_BYTES || (changed > 0 && !wants_key()) => Poll::Working,
            _ if self.t_states > LONGEST_TIMED_WAIT => Poll::Idle,
            _ => Poll::Waiting,
        }
    }
}

/// Runs a copy of the machine, which is making `call`, with this key pressed or none.
fn goes_on_polling(machine: &Machine, mut call: Call, mut key: Option<u8>) -> bool {
    let mut copy = machine.clone();
    for _ in 0..TRIAL_CALLS {
        let result = match key {
            Some(_) if call.takes_key() => key.take().map_or(0, u16::from),
            Some(_) if call.is_poll() => READY,
            None if call.is_poll() => 0,
            _ => return false,
        };
        copy.give(call, result);
        let (Event::Call(next), _) = copy.run(TRIAL_SILENCE) else { return false };
        call = next;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdict after many polls by a loop that counts, and leaves only for this key.
    fn verdict_on_menu(key: u8) -> Poll {
        #[rustfmt::skip]
        let code = [
            0x21, 0x00, 0x02, 0x34,     // ld hl,0200h : inc (hl)
            0x0E, 0x06, 0x1E, 0xFF,     // ld c,6 : ld e,0FFh
            0xCD, 0x05, 0x00,           // call 5
            0xFE, key, 0x20, 0xF1,      // cp key : jr nz,0100h
            0xC7,                       // rst 0
        ];
        let (mut machine, mut detector) = (Machine::new(&code, ""), WaitDetector::default());
        for _ in 0..20 * POLLS_BETWEEN_LOOKS {
            let (Event::Call(call), _) = machine.run(1000) else { panic!("it should poll") };
            detector.judge(&machine, call);
            machine.give(call, 0);
        }
        detector.verdict
    }

    #[test]
    fn a_menu_of_one_letter_waits_and_a_look_out_for_ctrl_c_does_not() {
        assert_eq!([b'P', 0x03].map(verdict_on_menu), [Poll::Waiting, Poll::Working]);
    }
}
