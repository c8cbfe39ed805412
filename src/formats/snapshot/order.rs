//! Lists that two people have changed.

use std::{
    collections::{HashMap, HashSet},
    fmt::Display,
    hash::Hash,
};

pub trait Key: Clone + Eq + Hash + Display {}

impl<K: Clone + Eq + Hash + Display> Key for K {}

/// The keys of `list` that `other` has too.
pub fn shared<'a, K: Key>(list: &'a [K], other: &[K]) -> Vec<&'a K> {
    let others: HashSet<&K> = other.iter().collect();
    list.iter().filter(|key| others.contains(key)).collect()
}

/// The keys of `leader` in their order. One that only `other` has goes after the shared key that
/// it follows there.
pub fn interleave<K: Key>(leader: &[K], other: &[K]) -> Vec<K> {
    let leading: HashSet<&K> = leader.iter().collect();
    let mut followers: HashMap<Option<&K>, Vec<K>> = HashMap::new();
    let mut last_shared = None;

    for key in other {
        if leading.contains(key) {
            last_shared = Some(key);
        } else {
            followers.entry(last_shared).or_default().push(key.clone());
        }
    }

    // What ends `other` also ends the result, after whatever the leader has added there.
    let ending = followers.remove(&last_shared).unwrap_or_default();

    let mut merged = followers.remove(&None).unwrap_or_default();
    for key in leader {
        merged.push(key.clone());
        merged.extend(followers.remove(&Some(key)).unwrap_or_default());
    }
    merged.extend(ending);
    merged
}

/// The indices of as many values as possible that rise from one to the next. Those are the items
/// of a list that need not move.
pub fn longest_rising<T: Ord>(values: &[Option<T>]) -> HashSet<usize> {
    // For each length, the index at which the run of that length with the lowest last value ends.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = vec![None; values.len()];

    for (index, value) in values.iter().enumerate() {
        if value.is_none() {
            continue;
        }

        let length = ends.partition_point(|end| values[*end] < *value);
        previous[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }

    std::iter::successors(ends.last().copied(), |index| previous[*index]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interleaved(leader: &str, other: &str) -> String {
        let leader: Vec<char> = leader.chars().collect();
        let other: Vec<char> = other.chars().collect();
        interleave(&leader, &other).into_iter().collect()
    }

    #[test]
    fn an_added_key_keeps_its_neighbour() {
        assert_eq!(interleaved("cab", "xaybc"), "xcayb");
    }

    #[test]
    fn keys_that_both_have_added_at_the_end_stay_there() {
        assert_eq!(interleaved("abx", "aby"), "abxy");
        assert_eq!(interleaved("x", "y"), "xy");
    }

    #[test]
    fn only_the_item_that_moved_is_out_of_the_rising_run() {
        let values = [Some(40), Some(10), None, Some(20), Some(30)];
        assert_eq!(longest_rising(&values), HashSet::from([1, 3, 4]));
    }
}
