//! The committed disk, which starts the edition that suits the machine.

use zxsnake::disk;
use zxsnake::spectrum::Model;

use crate::disk::machine_with;
use crate::player::{BANKED, Device, GAME, Player};

const FIVE_SECONDS: u32 = 250;

#[test]
fn the_disk_brings_each_machine_to_its_editions_menu_within_five_seconds() {
    let file = std::fs::read(tools::generated::project_root().join("tapes/snake.trd")).unwrap();
    let banked = &BANKED.program;
    for (model, game) in
        [(Model::Sinclair48, &*GAME), (Model::Sinclair128, banked), (Model::Pentagon, banked)]
    {
        let mut machine = machine_with(model, disk::parse(&file).unwrap().image);

        machine.run_until(game.address("disk_entry"), FIVE_SECONDS).unwrap();
        let mut player = Player { machine, device: Device::Mouse, game };
        player.settle();

        let frames = player.machine.frames();
        println!("{model:?}: {frames} frames");
        assert!(frames <= FIVE_SECONDS.into(), "{model:?} takes {frames} frames");
        player.click("HELP").click("BACK").expect("PASSPORT");
    }
}
