//! The real window, on an X server of its own. It needs Xvfb and xdotool.

#![allow(dead_code, reason = "each test crate uses only a part")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, MapState,
};
use x11rb::rust_connection::RustConnection;

use crate::common::{Folder, Outcome};

/// Only so that a fault fails its test instead of hanging it.
const TIMEOUT: Duration = Duration::from_secs(60);
/// The window's size at `--scale 1`, and where the paper begins in it.
const SIZE: (u16, u16) = (320, 240);
const PAPER: (i32, i32) = (32, 24);
/// More pixels than the pointer, a hint and a flashing cell can change.
const NEW_SCREEN: usize = 4000;
/// More pixels than a flashing cell has.
const STILL_SCREEN: usize = 300;

#[track_caller]
pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(began.elapsed() < TIMEOUT, "gave up waiting for {what}");
        sleep(Duration::from_millis(20));
    }
}

/// Ends a process that a failed test would leave behind.
struct Process(Option<Child>);

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = (child.kill(), child.wait());
        }
    }
}

pub struct Server {
    process: Process,
    pub name: String,
}

impl Server {
    /// `options` follow the size of its screen, and begin with the depth.
    pub fn start(options: &str) -> Self {
        let mut command = Command::new("Xvfb");
        let arguments = format!("-displayfd 1 -noreset -screen 0 640x480x{options}");
        command.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { process: Process(Some(child)), name: format!(":{}", number.trim()) }
    }
}

impl Drop for Server {
    /// SIGTERM lets it remove its socket.
    fn drop(&mut self) {
        if let Some(mut child) = self.process.0.take() {
            send_signal(&child, "TERM");
            let _ = child.wait();
        }
    }
}

fn send_signal(child: &Child, name: &str) {
    Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
}

pub struct Window {
    program: Process,
    server: Option<Server>,
    connection: RustConnection,
    id: u32,
}

impl Window {
    pub fn open(folder: &Folder, arguments: &str) -> Self {
        Self::on(Server::start("24"), folder.command(arguments))
    }

    pub fn on(server: Server, mut command: Command) -> Self {
        command.args(["--scale", "1", "--mute"]).env("DISPLAY", &server.name);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut program = Process(Some(command.spawn().unwrap()));
        let (connection, _) = RustConnection::connect(Some(&server.name)).unwrap();
        let root = connection.setup().roots[0].root;
        let id = wait_for("the window", || {
            assert_eq!(program.0.as_mut().unwrap().try_wait().unwrap(), None, "it ended");
            let is_shown = |id: &u32| {
                let attributes = connection.get_window_attributes(*id).unwrap().reply();
                attributes.is_ok_and(|window| window.map_state == MapState::VIEWABLE)
            };
            connection
                .query_tree(root)
                .unwrap()
                .reply()
                .unwrap()
                .children
                .into_iter()
                .find(is_shown)
        });
        Self { program, server: Some(server), connection, id }
    }

    /// Each pixel as `0xRRGGBB`.
    pub fn pixels(&self) -> Vec<u32> {
        let request =
            self.connection.get_image(ImageFormat::Z_PIXMAP, self.id, 0, 0, SIZE.0, SIZE.1, !0);
        let bytes = request.unwrap().reply().unwrap().data;
        bytes.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF).collect()
    }

    pub fn size(&self) -> (u16, u16) {
        let geometry = self.connection.get_geometry(self.id).unwrap().reply().unwrap();
        (geometry.width, geometry.height)
    }

    pub fn has_property(&self, name: &str) -> bool {
        let all = self.connection.list_properties(self.id).unwrap().reply().unwrap().atoms;
        all.contains(&self.atom(name))
    }

    /// The keys go to the window under the pointer.
    pub fn xdotool(&self, arguments: &str) {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &self.server.as_ref().unwrap().name).args(arguments.split(' '));
        assert!(command.status().expect("xdotool is installed").success());
    }

    /// On a pixel of the Spectrum's paper.
    pub fn click(&self, x: i32, y: i32) {
        let (id, x, y) = (self.id, PAPER.0 + x, PAPER.1 + y);
        self.xdotool(&format!("mousemove --window {id} {x} {y} click 1"));
    }

    /// Does something, and waits until another screen shows.
    pub fn change_screen(&self, action: impl FnOnce(&Self)) {
        let before = self.pixels();
        action(self);
        let changed = |old: &[u32]| self.pixels().iter().zip(old).filter(|(a, b)| a != b).count();
        wait_for("another screen", || (changed(&before) > NEW_SCREEN).then_some(()));
        // The game takes no click until it has drawn all of it.
        wait_for("the screen to be still", || {
            let shown = self.pixels();
            sleep(Duration::from_millis(400));
            (changed(&shown) < STILL_SCREEN).then_some(())
        });
    }

    /// Waits for SNAKE's menu, which alone has yellow at BATTLE and cyan at RIVALS.
    pub fn await_menu(&self) {
        wait_for("the menu", || {
            let pixels = self.pixels();
            let colour = |x: i32, y: i32| {
                pixels[((PAPER.1 + y) * i32::from(SIZE.0) + PAPER.0 + x) as usize] & 0x80_8080
            };
            (colour(250, 156) == 0x80_8000 && colour(4, 172) == 0x00_8080).then_some(())
        });
    }

    /// Makes a snake in SNAKE's slot 1, and returns as soon as it is there.
    pub fn make_snake(&self, name: &str) {
        self.await_menu();
        self.change_screen(|window| window.click(40, 160));
        self.xdotool(&format!("type {name}"));
        // The question about the password looks too much like this one to be waited for.
        self.change_screen(|window| window.xdotool("key Return sleep 1.5 key Return"));
        self.change_screen(|window| window.click(70, 120));
        self.click(70, 164);
        self.await_menu();
    }

    pub fn signal(&self, name: &str) {
        send_signal(self.program.0.as_ref().unwrap(), name);
    }

    /// As a window manager does when its close button is clicked.
    pub fn ask_to_close(&self) {
        let message = [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let event = ClientMessageEvent::new(32, self.id, self.atom("WM_PROTOCOLS"), message);
        let sent = self.connection.send_event(false, self.id, EventMask::NO_EVENT, event);
        sent.unwrap().check().unwrap();
    }

    pub fn destroy(&self) {
        self.connection.destroy_window(self.id).unwrap().check().unwrap();
    }

    /// As `xkill` does.
    pub fn disconnect(&self) {
        self.connection.kill_client(self.id).unwrap().check().unwrap();
    }

    pub fn end_server(&mut self) {
        self.server = None;
    }

    pub fn outcome(mut self) -> Outcome {
        wait_for("the end", || self.program.0.as_mut().unwrap().try_wait().unwrap());
        self.program.0.take().unwrap().wait_with_output().unwrap().into()
    }

    fn atom(&self, name: &str) -> u32 {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }
}
