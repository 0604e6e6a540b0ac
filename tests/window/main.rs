//! The real window under Xvfb, worked by xdotool. `.ci/run` installs both and runs these.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/desktop.rs"]
mod desktop;

use std::process::Command;

use common::{Folder, HEEDING_SIGHUP, Outcome};
use desktop::{Server, Window, wait_for};
use serde_json::Value;

/// The game has had no time to save by itself when `quit` comes.
fn snake_and_recording_outlast(quit: fn(&mut Window), status: i32) {
    let folder = Folder::new();
    let mut command = Command::new(HEEDING_SIGHUP[0]);
    folder.confine(&mut command).arg(HEEDING_SIGHUP[1]).arg(folder.program());
    command.args(["play", "--wav", "a.wav", "--json"]);
    let mut window = Window::on(Server::start("24"), command);
    window.make_snake("ann");

    quit(&mut window);

    let outcome = window.outcome();
    assert_eq!(outcome.status, Some(status), "{}", outcome.errors);
    assert_eq!(folder.json("show saved:ann")["name"], "ANN");
    let frames = serde_json::from_str::<Value>(&outcome.out).unwrap()["frames"].as_f64().unwrap();
    let seconds =
        f64::from(hound::WavReader::open(folder.path("a.wav")).unwrap().duration()) / 48e3;
    assert!((seconds / frames * 50.0 - 1.0).abs() < 0.02, "{seconds} s for {frames} frames");
}

macro_rules! ways_to_quit {
    ($($name:ident: $quit:expr, $status:literal;)+) => {$(
        #[test]
        #[ignore = "needs Xvfb and xdotool"]
        fn $name() {
            snake_and_recording_outlast($quit, $status);
        }
    )+};
}

// Where Xlib ends the program, the status is its own.
ways_to_quit! {
    a_new_snake_outlasts_f10: |window| window.xdotool("key F10"), 0;
    a_new_snake_outlasts_alt_f4: |window| window.xdotool("key alt+F4"), 0;
    a_new_snake_outlasts_the_close_button: |window| window.ask_to_close(), 0;
    a_new_snake_outlasts_sigterm: |window| window.signal("TERM"), 0;
    a_new_snake_outlasts_sighup_with_no_terminal: |window| window.signal("HUP"), 0;
    a_new_snake_outlasts_its_window_being_destroyed: |window| window.destroy(), 1;
    a_new_snake_outlasts_xkill: |window| window.disconnect(), 1;
    a_new_snake_outlasts_the_x_server: |window| window.end_server(), 1;
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_snake_made_between_f2_and_f3_is_found_again() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play");
    window.make_snake("ann");
    window.xdotool("key F2");
    wait_for("the quick save", || folder.path("home/quick").read_dir().ok()?.next()?.ok());
    window.make_snake("bob");

    window.xdotool("key F3 key F10");

    assert!(window.outcome().errors.contains("kept under FILE as BOB"));
    assert_eq!(folder.json("battle saved:ann saved:bob")["snakes"][1], "BOB");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_starts_with_an_input_method_that_is_not_running_and_a_wayland_that_is_named() {
    let folder = Folder::new();
    let mut command = folder.command("play");
    command.env("XMODIFIERS", "@im=ibus").env("WAYLAND_DISPLAY", folder.path("wayland-0"));
    let window = Window::on(Server::start("24"), command);

    window.make_snake("ann");
    window.xdotool("key F10");

    assert_eq!(window.outcome().status, Some(0));
    assert_eq!(folder.json("show saved:ann")["name"], "ANN");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_starts_on_a_16_bit_display_with_its_frame() {
    let folder = Folder::new();
    let window = Window::on(Server::start("16"), folder.command("play --tape"));

    window.await_menu();

    assert!(window.has_property("WM_PROTOCOLS") && !window.has_property("_MOTIF_WM_HINTS"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_display_with_no_true_colour_is_refused_and_an_old_recording_is_left_alone() {
    let (folder, server) = (Folder::new(), Server::start("16 -extension Composite"));
    folder.succeed("run --headless --frames 5 --wav a.wav");
    let recording = folder.read("a.wav");

    let outcome = Outcome::of(folder.command("play --wav a.wav").env("DISPLAY", &server.name));

    assert!(outcome.status == Some(1) && outcome.errors.contains("16 bits"), "{}", outcome.errors);
    assert!(folder.read("a.wav") == recording);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn under_nohup_a_hang_up_changes_nothing() {
    let folder = Folder::new();
    let mut command = Command::new("nohup");
    folder.confine(&mut command).arg(folder.program()).args(["play", "--tape"]);
    let window = Window::on(Server::start("24"), command);
    window.await_menu();

    window.signal("HUP");

    window.change_screen(|window| window.click(150, 176));
    window.xdotool("key F10");
    assert_eq!(window.outcome().status, Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn page_up_and_f3_take_the_machine_back() {
    let folder = Folder::new();
    let program = "10 BORDER 2: PAUSE 0: PAPER 1: CLS: PAUSE 0\\nRUN\\n";
    let mut command = folder.command("run --machine 48k --type");
    command.arg(program);
    let window = Window::on(Server::start("24"), command);
    // Whether the border is red, and whether the paper is blue.
    let await_colours = |wanted| {
        let has = |pixel: u32, mask: u32| pixel != 0 && pixel & !mask == 0;
        let colours = |pixels: Vec<_>| (has(pixels[0], 0xFF_0000), has(pixels[38_560], 0xFF));
        wait_for("the colours", || (colours(window.pixels()) == wanted).then_some(()));
    };
    await_colours((true, false));
    window.xdotool("mousemove 320 240 key F2 sleep 0.5 key space");
    await_colours((true, true));

    window.xdotool("key F3");
    await_colours((true, false));
    window.xdotool("keydown Page_Up");
    await_colours((false, false));
    window.xdotool("keyup Page_Up key F10");

    assert_eq!(window.outcome().status, Some(0));
    assert_eq!(folder.list("home/quick"), ["basic.szx"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_menu_sends_a_snake_through_the_clipboard_and_fills_the_screen() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play");
    window.await_menu();

    // A letter selects the next row that begins with it: Bring in, Send, Copy; then Paste.
    window.xdotool("mousemove 320 240 key F1 b Return s Return Return F1 b Return Return");
    wait_for("the snake", || {
        (folder.run("disk ls home/snakes.trd").out.contains("NIBBLER")).then_some(())
    });
    window.xdotool("key shift+F11");
    wait_for("full screen", || (window.size() == (640, 480)).then_some(()));
    window.xdotool("key F10");

    assert!(window.outcome().errors.contains("NIBBLER: zxsnake1"));
    assert!(folder.read_text("home/settings.json").contains("\"full_screen\": true"));
}
