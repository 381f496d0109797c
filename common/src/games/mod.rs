//! Games, one a file, each exact over its stated range; and solvers for [`rules`] of your own.
//!
//! They share one vocabulary:
//!
//! | Name | Gives |
//! |---|---|
//! | `first_wins` | whether the player to move wins |
//! | `winning_move` | a move that leaves the opponent a loss, if there is one |
//! | `winning_moves` | all such moves |
//! | `grundy` | the Grundy value, for a game that may be part of a [`sum`] |
//! | `move_to` | a move that lowers the Grundy value to a given one |
//! | `best_move` | a move that does best, in a game with scores or draws |
//!
//! A game's move says what is *taken*; a solver's is the position that is left. A player with no
//! move loses, except in the misère games. `docs/games.md` has a table from a statement's rule to
//! the module.

mod adjacency;
pub mod anti_sg;
pub mod bash;
pub mod bash_misere;
pub mod bash_range;
pub mod coins;
pub mod coins_product;
mod error;
pub mod euclid;
pub mod every_sg;
pub mod fibonacci_nim;
pub mod geography;
pub mod graph;
pub mod graph_weighted;
pub mod grundys_game;
pub mod hackenbush;
pub mod hackenbush_graph;
pub mod heap;
mod heap_rules;
pub mod k_times;
mod matching;
mod mex;
pub mod mock_turtles;
mod natural;
pub mod nim;
pub mod nim_misere;
pub mod nim_moore;
pub mod nim_staircase;
pub mod nimber;
pub mod octal;
pub mod row_ends;
pub mod ruler;
pub mod rules;
mod sparse;
pub mod subtraction;
pub mod sum;
pub mod wythoff;
pub mod wythoff_big;
pub mod wythoff_grundy;
pub mod wythoff_k;

pub use error::Error;
pub use mex::mex;
