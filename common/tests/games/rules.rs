//! The solvers for winners, scores and Grundy values, on games drawn at random.

use crate::oracle::{seeded, Oracle};
use common::games::octal;
use common::games::rules::{self, Grundy, Moves, Outcome, Score, Winner};
use fastrand::Rng;
use itertools::{iproduct, Itertools};

/// A position's moves, each as where it leads, its gain, and whether its player moves again; and
/// the points with which the game ends there, if it does.
struct Node(Vec<(usize, i64, bool)>, Option<i64>);

fn random_game(rng: &mut Rng, cycles: bool) -> Vec<Node> {
    let count = rng.usize(1..9);
    let node = |node| {
        let reach = if cycles { count } else { node };
        let moves = (0..rng.usize(..4).min(reach))
            .map(|_| (rng.usize(..reach), rng.i64(-5..9), rng.u8(..4) == 0))
            .collect();
        Node(moves, (rng.u8(..6) == 0).then(|| rng.i64(-2..3)))
    };
    (0..count).map(node).collect()
}

fn rules_of(game: &[Node]) -> impl Fn(usize, &mut Moves<usize>) + Copy + '_ {
    |node, moves| {
        for &(next, gain, again) in &game[node].0 {
            match again {
                true => moves.gain_again(next, gain),
                false => moves.gain(next, gain),
            }
        }
        game[node].1.into_iter().for_each(|points| moves.end(points));
    }
}

fn moves_of(node: &Node) -> &[(usize, i64, bool)] {
    node.1.map_or(&node.0, |_| &[])
}

/// 1, 0 or −1 for each position, by looking ever further ahead.
fn verdicts(game: &[Node], misere: bool) -> Vec<i64> {
    (0..=game.len()).fold(vec![0; game.len()], |known, _| {
        let after = |&(next, _, again): &(usize, _, _)| known[next] * if again { 1 } else { -1 };
        let best = |node: &Node| node.1.map(i64::signum).or(node.0.iter().map(after).max());
        game.iter().map(|node| best(node).unwrap_or(if misere { 1 } else { -1 })).collect()
    })
}

/// The same game without the points of its moves.
fn unscored(game: &[Node]) -> impl Fn(usize, &mut Moves<usize>) + '_ {
    |node, moves| {
        for &(next, _, again) in &game[node].0 {
            match again {
                true => moves.again(next),
                false => moves.push(next),
            }
        }
        game[node].1.into_iter().for_each(|points| moves.end(points));
    }
}

#[test]
fn winners_agree_with_looking_ahead_and_their_moves_end_the_game() {
    seeded(6_000, |rng| {
        let (cycles, misere) = (rng.bool(), rng.bool());
        let game = random_game(rng, cycles);
        let truth = verdicts(&game, misere);
        let (mut hashed, mut array) =
            (Winner::new(unscored(&game)), Winner::new(unscored(&game)).numbered(9, |node| node));
        if misere {
            (hashed, array) = (hashed.misere(), array.misere());
        }
        let mut order = (0..game.len()).collect_vec();
        rng.shuffle(&mut order);
        // The game in which a winner has only the solver's move must be won all the same.
        let mut obeyed = game.iter().map(|node| Node(node.0.clone(), node.1)).collect_vec();
        for node in order {
            let outcome = [Outcome::Loss, Outcome::Draw, Outcome::Win][(truth[node] + 1) as usize];
            assert_eq!((hashed.outcome(node), array.outcome(node)), (outcome, outcome));
            let best = moves_of(&game[node]).iter().filter(|&&(next, _, again)| {
                truth[next] * if again { 1 } else { -1 } == truth[node]
            });
            let (best, chosen) = (best.map(|m| m.0).collect_vec(), hashed.best_move(node));
            assert_eq!(chosen.map(|next| best.contains(&next)), best.first().map(|_| true));
            assert_eq!(hashed.winning_move(node), chosen.filter(|_| truth[node] == 1));
            assert_eq!(array.winning_moves(node), if truth[node] == 1 { best } else { vec![] });
            obeyed[node].0.retain(|m| truth[node] < 1 || Some(m.0) == chosen);
        }
        assert_eq!(verdicts(&obeyed, misere), truth);
    });
}

#[test]
fn the_first_winning_move_ends_the_search() {
    let mut asked = Vec::new();
    assert!(rules::first_wins(9, |n, moves| {
        asked.push(n);
        moves.extend(0..n);
    }));
    assert_eq!(asked, [9, 0, 9]);
    assert!(rules::first_wins(2, |n: i64, moves| match n {
        0 => {}
        1 => moves.push(0),
        2 => moves.extend([1, -1, 3, 4]),
        -1 => moves.lose(),
        _ => panic!("{n} is searched"),
    }));

    let mut endless = Winner::new(|n: u64, moves| {
        let mut next = 0;
        while n > 0 && !moves.enough() {
            moves.push(next);
            next += 1;
        }
    });
    assert!(!endless.first_wins(0) && endless.first_wins(1));
    assert!(rules::first_wins(1u64, |n, moves| moves.extend(0..n * u64::MAX)));
}

/// Plain minimax on the first player's aim, in which each player's points have a weight.
fn minimax(game: &[Node], node: usize, player: usize, weights: [i64; 2]) -> i64 {
    let scores = game[node].0.iter().map(|&(next, gain, again)| {
        weights[player] * gain + minimax(game, next, player ^ usize::from(!again), weights)
    });
    let best = if player == 0 { scores.max() } else { scores.min() };
    game[node].1.map(|points| weights[player] * points).or(best).unwrap_or(0)
}

#[test]
fn scores_agree_with_minimax() {
    seeded(2_000, |rng| {
        let game = random_game(rng, false);
        let rules = rules_of(&game);
        let mut difference = Score::new(rules).numbered(9, |node| node);
        let (mut total, mut highest, mut lowest) =
            (Score::total(rules), Score::highest(rules), Score::lowest(rules));
        for node in (0..game.len()).rev() {
            for (weights, score, chosen) in [
                ([1, -1], difference.score(node), difference.best_move(node)),
                ([1, 0], total.score(node), total.best_move(node)),
                ([1, 1], highest.score(node), highest.best_move(node)),
                ([-1, -1], -lowest.score(node), lowest.best_move(node)),
            ] {
                assert_eq!(score, minimax(&game, node, 0, weights));
                let first = moves_of(&game[node]).iter().find(|&&(next, gain, again)| {
                    weights[0] * gain + minimax(&game, next, usize::from(!again), weights) == score
                });
                assert_eq!(chosen, first.map(|m| m.0));
            }
        }
    });
}

#[test]
fn grundy_values_follow_random_rules_that_split() {
    seeded(200, |rng| {
        let mut parts = |n: usize| (0..rng.u8(..3)).map(|_| rng.usize(..n)).collect_vec();
        let game = (0..6).map(|n| (0..n.min(3)).map(|_| parts(n)).collect_vec()).collect_vec();
        let oracle = Oracle::new(|parts: &Vec<usize>| {
            let play = |at: usize, left: &Vec<usize>| {
                let next = [&parts[..at], &parts[at + 1..], left].concat();
                ((at, left.clone()), next.into_iter().sorted().collect())
            };
            let moves = (0..parts.len()).flat_map(|at| iproduct!([at], &game[parts[at]]));
            moves.map(|(at, left)| play(at, left)).collect()
        });
        let rules = |n: usize, moves: &mut Moves<usize>| {
            for left in &game[n] {
                match left[..] {
                    [next] => moves.push(next),
                    _ => moves.split(left.clone()),
                }
            }
        };
        let (mut solver, mut winner) = (Grundy::new(rules).numbered(6, |n| n), Winner::new(rules));
        for (a, b) in (0..6).rev().tuple_combinations() {
            assert_eq!(solver.grundy(a), oracle.grundy(&vec![a]));
            assert_eq!(winner.first_wins(b), oracle.wins(&vec![b]));
            assert_eq!(solver.sum([a, b]), oracle.grundy(&vec![a, b]));
            let (all, chosen) =
                (oracle.winning_moves(&vec![a, b]), solver.winning_move_in_sum(&[a, b]));
            assert_eq!(chosen.map(|m| all.contains(&m)), all.first().map(|_| true));
            assert!(solver.winning_moves_in_sum(&[a, b]).into_iter().sorted().eq(all));
            let (all, chosen) = (oracle.moves_to(&vec![a], b as u64), solver.move_to(a, b as u64));
            assert_eq!(chosen.map(|left| all.contains(&(0, left))), all.first().map(|_| true));
            let found = solver.moves_to(a, b as u64).into_iter().map(|left| (0, left));
            assert!(found.sorted().eq(all));
            // `Winner` gives moves wherever the position's own do not split.
            if game[a].iter().all(|left| left.len() == 1) {
                let (all, chosen) = (solver.winning_moves(a).concat(), winner.winning_move(a));
                assert_eq!(chosen.map(|next| all.contains(&next)), all.first().map(|_| true));
                assert_eq!(winner.winning_moves(a), all);
                assert_eq!(winner.best_move(a).is_some(), !game[a].is_empty());
            }
        }
    });
}

#[test]
fn games_both_deep_and_wide() {
    let descending = |n: u32, moves: &mut Moves<u32>| (0..n).rev().for_each(|to| moves.gain(to, 1));
    assert_eq!(rules::grundy(700, |n, moves| moves.extend((0..n).rev())), 700);
    assert_eq!(rules::difference(700, descending), 1);
    let lost = (690..=710)
        .filter(|&n| !rules::first_wins(n, |n, moves| moves.extend((n.max(349) - 349..n).rev())));
    assert!(lost.eq([700]));
    let kayles = rules::grundy(700, |n, moves| {
        for (take, a) in iproduct!(1..=2, 0..n).filter(|(take, a)| take + a <= n) {
            moves.split([a, n - take - a]);
        }
    });
    assert_eq!(kayles, octal::table("0.77", 700).unwrap().grundy(700));
    assert_eq!(rules::grundy(200_000, |n, moves| moves.extend(0..n * (n / 200_000))), 1);
}

#[test]
fn depth_is_no_limit() {
    let down = |n: u32, moves: &mut Moves<u32>| moves.extend(n.checked_sub(1));
    assert!(Winner::new(down).numbered(500_002, |n| n as usize).first_wins(500_001));
    assert_eq!(rules::outcome(0, |n, moves| moves.push((n + 1) % 100_000)), Outcome::Draw);
}

#[test]
fn a_solver_is_still_right_after_an_error() {
    let edges: [&[usize]; 6] = [&[1, 3], &[2], &[1, 3], &[4], &[], &[5]];
    let mut grundy = Grundy::new(|n: usize, moves| moves.extend(edges[n].iter().copied()));
    let score = Score::new(|n: usize, moves| edges[n].iter().for_each(|&to| moves.gain(to, 1)));
    let mut score = score.numbered(6, |n| n);
    for (node, value) in [(0, None), (3, Some(1)), (2, None), (0, None), (4, Some(0)), (5, None)] {
        let value = value.ok_or("the moves form a cycle".to_string());
        assert_eq!(grundy.try_grundy(node).map_err(|error| error.to_string()), value);
        let score = score.try_score(node).map_err(|error| error.to_string());
        assert_eq!(score, value.map(|value| value as i64));
    }
    // Each error has its own reason, also on the way to an earlier one.
    let rules = |n: u8, moves: &mut Moves<u8>| match n {
        0 => moves.left(1),
        1 => {}
        _ => moves.push(n - 2),
    };
    let (mut grundy, mut winner) = (Grundy::new(rules), Winner::new(rules));
    for n in [4, 2, 6] {
        assert!(grundy.try_grundy(n).unwrap_err().to_string().contains("only `push`"));
        assert!(winner.try_outcome(n).unwrap_err().to_string().contains("`Partisan`"));
        assert_eq!(winner.first_wins(n + 1), grundy.grundy(n + 1) > 0);
    }
}

#[test]
fn what_a_solver_cannot_answer_is_refused() {
    type Say = fn(&mut Moves<u8>);
    // Whether each of misère `Winner`, `Score`, `Grundy` and `Partisan` accepts it.
    let sayings: [(Say, [bool; 4]); 10] = [
        (|moves| moves.gain(0, 5), [false, true, false, false]),
        (|moves| moves.gain(0, 0), [false, true, false, false]),
        (|moves| moves.gain_again(0, 5), [false, true, false, false]),
        (|moves| moves.again(0), [true, true, false, false]),
        (|moves| moves.split([0, 0]), [false, false, true, true]),
        (|moves| moves.left(0), [false, false, false, true]),
        (|moves| moves.win(), [true, false, false, false]),
        (|moves| moves.lose(), [true, false, true, true]),
        (|moves| moves.draw(), [true, false, false, false]),
        (|moves| moves.end(3), [true, true, false, false]),
    ];
    for (say, accepted) in sayings {
        let rules = |n: u8, moves: &mut Moves<u8>| match n {
            2 => moves.push(1),
            1 => say(moves),
            _ => {}
        };
        let errors = [
            Winner::new(rules).misere().try_outcome(2).err(),
            Score::new(rules).try_score(2).err(),
            Grundy::new(rules).try_grundy(2).err(),
            rules::Partisan::new(rules).try_value(2).err(),
        ];
        for error in errors.iter().flatten().map(ToString::to_string) {
            let reasons = ["needs", "has no score", "have no score", "has no value in a sum"];
            assert!(reasons.iter().any(|reason| error.contains(reason)), "{error}");
        }
        assert_eq!(errors.map(|error| error.is_none()), accepted);
    }
}

#[test]
fn points_are_refused_after_a_winning_move_and_behind_a_loop_too() {
    let mut after_a_win = Winner::new(|n: u8, moves| {
        if n > 0 {
            moves.push(0);
            moves.gain(0, 100);
        }
    });
    assert_eq!(after_a_win.outcome(0), Outcome::Loss);
    assert!(after_a_win.try_outcome(1).unwrap_err().to_string().contains("`gain` needs `Score`"));
    // The points come after more moves than the search sets aside at once.
    let mut in_a_loop = Winner::new(|_: u8, moves| {
        moves.extend([0; 1000]);
        if !moves.enough() {
            moves.gain(0, 100);
        }
    });
    assert!(in_a_loop.try_outcome(0).unwrap_err().to_string().contains("`gain` needs `Score`"));
}

#[test]
fn misere_forgets_the_answers_of_normal_play() {
    let mut game = Winner::new(|n: u8, moves| moves.extend(0..n)).numbered(2, |n| n);
    assert!(game.first_wins(1));
    assert!(!game.misere().first_wins(1));
}

#[test]
#[should_panic = "a position has the number 5, but all must be below 5"]
fn a_number_beyond_the_array_is_named() {
    Winner::new(|n: usize, moves| moves.push(n + 1)).numbered(5, |n| n).first_wins(0);
}

#[test]
#[should_panic = "a score must fit i64"]
fn a_score_never_wraps() {
    rules::difference(2, |n, moves| (0..n).for_each(|next| moves.gain_again(next, i64::MAX)));
}
