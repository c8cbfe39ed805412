//! The order that `seq` gives to the items of one folder. They come here in the order of their names.

use super::schema::Item;

/// A request with no `seq` counts as the first.
pub fn requests(mut requests: Vec<Item>) -> Vec<Item> {
    let rank = |request: &Item| seq(request).unwrap_or(1.0);
    requests.sort_by(|left, right| rank(left).total_cmp(&rank(right)));
    requests
}

/// A folder's `seq` is its place, counted from 1. The others fill the places that are left.
pub fn folders(folders: Vec<Item>) -> Vec<Item> {
    let (mut placed, others): (Vec<_>, Vec<_>) = folders
        .into_iter()
        .partition(|folder| place(folder).is_some());
    placed.sort_by_key(place);

    let mut others = others.into_iter();
    let mut ordered = Vec::new();
    let mut places_taken = 0;
    let mut last_place = None;

    for folder in placed {
        let wanted = place(&folder);
        // Folders with the same `seq` share one place.
        if wanted != last_place {
            while Some(places_taken + 1) < wanted
                && let Some(other) = others.next()
            {
                ordered.push(other);
                places_taken += 1;
            }
            places_taken += 1;
            last_place = wanted;
        }
        ordered.push(folder);
    }

    ordered.extend(others);
    ordered
}

fn seq(item: &Item) -> Option<f64> {
    item.info.seq.trim().parse().ok()
}

fn place(folder: &Item) -> Option<usize> {
    let place = folder.info.seq.trim().parse().ok()?;
    (place > 0).then_some(place)
}
