//! The second promise: what a release stored opens whole. `commands.txt` reads each file, and the
//! tests of `host::session` load the quick saves. These run the game on its data folder.

use crate::common::Folder;
use crate::{releases, unpack};

#[test]
fn the_game_takes_up_a_released_disk_and_its_next_save_keeps_every_snake() {
    for release in releases() {
        let folder = unpack(&release, Folder::new());
        let names = ["ANN", "BOB", "GUEST", "SHADOW", "VIPER"];
        let snakes = || names.map(|name| folder.json(&format!("show saved:{name}")));
        let (before, disk) = (snakes(), folder.read("home/snakes.trd"));
        folder.write("script", "300 click 215 176 # MUSIC");

        folder.succeed("play --script script --headless --frames 320");

        assert_eq!(snakes(), before);
        assert!(folder.read("home/snakes.trd") != disk, "the game did not save");
        let kinds: Vec<_> =
            folder.files_on("home/snakes.trd").iter().map(|file| file.kind).collect();
        assert!(kinds.ends_with(b"GS"), "the game did not take the slots for its own");
    }
}
