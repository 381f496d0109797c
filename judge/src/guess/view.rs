//! What the sketch and the plot both need to know about a table.

use crate::terminal::printable;
use judge_guesser::{Entry, Shape, Table};
use std::collections::{BTreeSet, HashMap};

pub struct View<'a> {
    pub table: &'a Table,
    /// The distinct values, ascending.
    pub values: Vec<i128>,
    /// The value that is marked as losing: 0, or the least if there is no 0.
    pub losing: i128,
}

/// The corner of a table of two piles.
pub struct Grid {
    /// The sizes of a, and those of b.
    pub sizes: [Vec<i128>; 2],
    pub cells: HashMap<[i128; 2], i128>,
}

impl<'a> View<'a> {
    pub fn of(table: &'a Table) -> Self {
        let values: BTreeSet<i128> = table.rows().iter().map(|row| row.value).collect();
        let losing = values.get(&0).or(values.first()).copied().unwrap_or(0);
        Self { table, values: values.into_iter().collect(), losing }
    }

    /// A value as the table has it, safe to show and cut short.
    pub fn label(&self, value: i128) -> String {
        printable(&self.table.label(value).chars().take(24).collect::<String>()).to_string()
    }

    /// The rows that differ in two numbers only: lists of two piles, or those with the least c.
    pub fn plane(&self) -> Vec<&Entry> {
        let rows = self.table.rows().iter();
        let least = rows.clone().filter_map(|row| row.at.get(2)).min();
        let is_list = self.table.shape() == Shape::List;
        rows.filter(|row| {
            row.at.len() == 2 || !is_list && least.is_some() && row.at.get(2) == least
        })
        .collect()
    }

    /// The first `most` sizes of each number of the plane.
    pub fn grid(&self, most: [usize; 2]) -> Grid {
        let rows = self.plane();
        let sizes = [0, 1].map(|pile| {
            let sizes: BTreeSet<i128> = rows.iter().map(|row| row.at[pile]).collect();
            sizes.into_iter().take(most[pile]).collect::<Vec<_>>()
        });
        let last = [0, 1].map(|pile| sizes[pile].last().copied().unwrap_or(0));
        let inside = rows.iter().filter(|row| row.at[0] <= last[0] && row.at[1] <= last[1]);
        Grid { sizes, cells: inside.map(|row| ([row.at[0], row.at[1]], row.value)).collect() }
    }
}
