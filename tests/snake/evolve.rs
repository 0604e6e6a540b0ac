use crate::player::{column, number, player};

#[test]
fn a_bred_snake_beats_its_opponent_as_reported() {
    let player = player();

    let report = player.json(
        "evolve --against tracker.snake --generations 5 --seed 1 --ticks 200 --out best.snake",
    );

    let share = number(&report["against"][0]["share"]);
    let battle = player.json("battle best.snake tracker.snake --seed 1 --ticks 200 --rounds 1000");
    assert!(share > 0.6, "{report}");
    assert!((number(&battle["totals"][0]) / 20_000.0 - share).abs() < 1e-9);
    assert_eq!(
        (column(&report["ladder"], "name").len(), &battle["snakes"][0]),
        (6, &"BEST".into())
    );
}

#[test]
fn generations_make_a_run_repeatable_on_any_threads() {
    let player = player();
    let bred = |flags| {
        player.text(&format!("evolve --against biter.snake drifter.snake --generations 2 --ticks 50 --out a.snake {flags}"));
        player.text("show a.snake")
    };

    let first = bred("--seed 7 --threads 1");

    assert_eq!(first, bred("--seed 7 --threads 3"));
    assert_ne!(first, bred("--seed 8"));
}

#[test]
fn useless_cards_go_and_the_players_own_file_is_kept() {
    let player = player();
    let own = "; my notes\ncard 1\n#\n@\ncard 2\nt\n@\ncard 3\nt t\n. @";
    player.write("own.snake", own);

    player.text("evolve --against drifter.snake --from own.snake --out own.snake --generations 1 --ticks 100 --seed 1");

    let told = player.json("explain own.snake drifter.snake --seed 1 --ticks 100 --rounds 200");
    assert!(
        column(&told["snakes"][0]["cards"], "idle").iter().all(|idle| idle.is_null()),
        "{told}"
    );
    assert_eq!(player.read("own.snake.bak"), own.as_bytes());
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_breeding() {
    let refusal =
        player().refusal("evolve --against biter.snake --seconds 9999 --out lost/a.snake", 1);

    assert!(refusal.contains("lost/a.snake: cannot be written"), "{refusal}");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_keeps_the_best_so_far() {
    use std::process::{Command, Stdio};

    let player = player();
    let mut command = player
        .command("evolve --against biter.snake --seconds 9999 --ticks 50 --out a.snake --json");
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    let catches_signals = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        assert!(!status.contains("zombie"), "evolve ended by itself");
        let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        // SIGTERM, bit 14, is taken after SIGINT, whose handler is by then complete.
        u64::from_str_radix(mask.trim(), 16).unwrap() & (1 << 14) != 0
    };
    while !catches_signals() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }

    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();

    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stdout).contains("\"interrupted\":true")
    );
    assert_eq!(player.json("show a.snake")["name"], "A");
}
