//! A bus behind a pointer. Each type of bus gets its own copy of the whole CPU, which takes long to
//! compile, so those that need not be fast share this one.

use super::Bus;

impl Bus for &mut dyn Bus {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        (**self).fetch(address, refresh)
    }

    fn read(&mut self, address: u16) -> u8 {
        (**self).read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        (**self).write(address, value);
    }

    fn idle(&mut self, address: u16, t_states: u8) {
        (**self).idle(address, t_states);
    }

    fn input(&mut self, port: u16) -> u8 {
        (**self).input(port)
    }

    fn output(&mut self, port: u16, value: u8) {
        (**self).output(port, value);
    }

    fn acknowledge(&mut self, address: u16, refresh: u16) -> u8 {
        (**self).acknowledge(address, refresh)
    }

    fn is_interrupting(&self) -> bool {
        (**self).is_interrupting()
    }

    fn take_nmi(&mut self) -> bool {
        (**self).take_nmi()
    }

    fn proceeds(&mut self, pc: u16) -> bool {
        (**self).proceeds(pc)
    }
}
