//! The game's disk, which starts the edition that suits the machine.

use std::sync::LazyLock;

use zxsnake::disk::Image;
use zxsnake::spectrum::Model;

use crate::disk::{machine_with, used_disk};
use crate::player::{BANKED, Device, GAME, PICTURE, Player};

const FIVE_SECONDS: u32 = 250;

pub static DISK: LazyLock<Image> =
    LazyLock::new(|| tools::game_disk::build(&GAME, &BANKED, &*PICTURE).unwrap().0);

/// At the menu, by way of `boot`.
pub fn boot(model: Model, disk: Image) -> Player {
    let game = if model.has_128k() { &BANKED.program } else { &*GAME };
    let mut machine = machine_with(model, disk);
    machine.run_until(game.address("disk_entry"), 2 * FIVE_SECONDS).unwrap();
    machine.run_until(game.address("nothing_to_do"), FIVE_SECONDS).unwrap();
    Player { machine, device: Device::Mouse, game }
}

#[test]
fn each_machine_has_its_editions_menu_and_the_saved_snakes_within_five_seconds() {
    let (mut disk, used) = (DISK.clone(), used_disk());
    disk.add(&used.read(&used.files()[0])).unwrap();
    for model in [Model::Sinclair48, Model::Sinclair128, Model::Pentagon] {
        let mut player = boot(model, disk.clone());

        let frames = player.machine.frames();
        println!("{model:?}: {frames} frames");
        assert!(frames <= FIVE_SECONDS.into(), "{model:?} takes {frames} frames");
        player.click("HELP").click("BACK").expect("SECOND");
    }
}
