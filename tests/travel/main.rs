//! How snakes travel: codes, `import`, pages and the hill. `pages/` has the tests that need a browser.

mod codes;
#[path = "../common/mod.rs"]
mod common;
mod hill;
mod import;
mod pictures;

use common::Folder;

const BITER: &str = "name: BITER\n\ncard 1\nt\n@\n\ncard 2\n@\nm\n";
/// Another snake of the same name.
const OTHER_BITER: &str = "name: BITER\n\ncard 1\nq\n@\n";
const PASSWORD: &str = "Sesame42";

/// A folder with `biter.snake`, `other.snake`, and `locked.snake`, which has [`PASSWORD`].
fn player() -> Folder {
    let folder = Folder::new();
    folder.write("biter.snake", BITER);
    folder.write("other.snake", OTHER_BITER);
    folder.write("locked.snake", format!("name: LOCKED\npassword: {PASSWORD}\ncard 1\nt\n@\n"));
    folder
}

fn shown(folder: &Folder, snake: &str) -> String {
    folder.succeed(&format!("show {snake}")).out
}

fn code_of(folder: &Folder, snake: &str) -> String {
    shown(folder, &format!("{snake} --code")).trim_end().to_owned()
}
