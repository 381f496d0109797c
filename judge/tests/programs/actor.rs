//! Behaves, or misbehaves, as the first line of its input says. Given three arguments it is a
//! testlib checker, which exits with the number that the solution printed.

use std::io::{stdin, stdout, Write};
use std::process::{abort, exit, Command};
use std::{env, fs, hint::black_box, thread::sleep, time::Duration};

fn main() {
    let args: Vec<String> = env::args().collect();
    let nap = || sleep(Duration::from_secs(600));
    if let [_, input, output, answer] = &args[..] {
        let read = |path| fs::read_to_string(path).unwrap().trim().to_string();
        eprintln!("saw {} / {} / {}", read(input), read(output), read(answer));
        exit(read(output).parse().unwrap());
    } else if args.len() == 2 {
        return nap();
    }
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();
    let line = line.trim_end_matches('\n');
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    match verb {
        "say" => println!("{}", rest.replace('/', "\n")),
        "fail" => {
            (0..1000).for_each(|n| eprintln!("noise {n}"));
            exit(7)
        }
        "abort" => abort(),
        "sleep" => nap(),
        "flood" => loop {
            stdout().write_all(&[b'y'; 1 << 16]).unwrap();
        },
        "print" => println!("{}", "y".repeat(rest.parse().unwrap())),
        "hold" => drop(black_box(vec![1u8; rest.parse::<usize>().unwrap() << 20])),
        "hog" => loop {
            black_box(vec![1u8; 1 << 20].leak());
        },
        // Starts two sleepers, one outside its process group, and lists all three numbers.
        "spawn" | "spawn-and-sleep" => {
            let mut sleeper = Command::new(&args[0]);
            let first = sleeper.arg("nap").spawn().unwrap().id();
            #[cfg(target_os = "linux")]
            std::os::unix::process::CommandExt::process_group(&mut sleeper, 0);
            let second = sleeper.spawn().unwrap().id();
            fs::write(rest, format!("{} {first} {second}\n", std::process::id())).unwrap();
            if verb == "spawn-and-sleep" {
                nap();
            }
        }
        _ => panic!("unknown verb"),
    }
}
