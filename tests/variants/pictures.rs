//! What `cardnim variant` draws.

use std::collections::HashMap;

use serde_json::Value;

use crate::common::cardnim;
use crate::variants::support::cells;

/// The dots of a plot from left to right, and its text.
fn plot(line: &str) -> (Vec<(u32, u32)>, String) {
    let svg = cardnim(&format!("variant {line} --format svg")).stdout;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let marks = document.descendants().find(|node| node.attribute("class") == Some("values")).unwrap();
    let dot = |dot: &str| {
        let (x, y) = dot.trim_end_matches("h0").split_once(' ').unwrap();
        (x.parse().unwrap(), y.parse().unwrap())
    };
    let text = document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
    (marks.attribute("d").unwrap().split('M').skip(1).map(dot).collect(), text.collect::<Vec<_>>().join("|"))
}

#[test]
fn a_plot_has_a_dot_for_each_pile_at_the_height_of_its_value() {
    for (line, levels, words) in [
        ("subtraction --take 1,2 --stones 1..4", [1, 2, 0, 1], "Period 3, preperiod 0"),
        ("cash --take 1,2 --cash 5,6 --stones 5..8", [1, 0, 1, 0], "Bob|Alice"),
        ("ending-partizan --take 2,3 --stones 0..3", [3, 2, 3, 1], "Left wins: L"),
        ("lottery --lottery 1/2,1/2 --stones 1..4", [0, 4, 6, 3], "no period"),
        ("subtraction --take 1,2 --stones 1000000000..1000000003", [1, 2, 0, 1], "stones beyond 1000000000"),
        ("ordered-zeckendorf --position 2..5", [1, 2, 1, 4], "|n"),
        ("zeckendorf --players 3 --position 2..5", [1, 2, 2, 0], "nobody"),
        ("scoring-nim --bonus -3..0 --position 1", [-2, -1, 0, 1], "At heap 0 = 1."),
        ("poset --order 0<1 --position 2..5", [2, 3, 2, 3], "order = 0<1"),
        ("random-player --stones 1..4 --approx", [24, 12, 16, 15], "rounded"),
    ] {
        let (dots, text) = plot(line);
        assert!(text.contains(words), "{text}");
        assert_eq!(dots.iter().map(|dot| dot.0).collect::<Vec<_>>(), [100, 300, 500, 700]);
        for (left, right) in (0..4).flat_map(|left| (0..left).map(move |right| (left, right))) {
            assert_eq!(dots[right].1.cmp(&dots[left].1), levels[left].cmp(&levels[right]), "{line}");
        }
    }
}

#[test]
fn a_plot_of_many_piles_stays_small() {
    let (dots, _) = plot("ending-partizan --take 2,3 --stones 0..100000");
    assert!((2400..2500).contains(&dots.len()), "{}", dots.len());
}

/// The legend's entry for each cell of a map, by its column and its row from the bottom.
fn map(line: &str) -> HashMap<[u32; 2], String> {
    let svg = cardnim(&format!("variant {line} --format svg")).stdout;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let meaning = |paint: &str| {
        let is_swatch =
            |node: &roxmltree::Node| node.has_tag_name("rect") && node.attribute("fill") == Some(paint);
        document.descendants().find(is_swatch).unwrap().next_sibling_element().unwrap().text().unwrap()
    };
    let mut cells = HashMap::new();
    for layer in
        document.descendants().filter(|node| node.attribute("d").is_some_and(|d| d.starts_with("M0 .5")))
    {
        // Each run moves the pen on from the end of the last, and then along its row.
        let (mut column, mut row) = (0, 0);
        for run in layer.attribute("d").unwrap().split('m').skip(1) {
            let numbers = Vec::from_iter(run.split([' ', 'h']).map(|number| number.parse::<i32>().unwrap()));
            (column, row) = (column + numbers[0], row + numbers[1]);
            for _ in 0..numbers[2] {
                let earlier = cells.insert(
                    [column as u32, row as u32],
                    meaning(layer.attribute("stroke").unwrap()).to_owned(),
                );
                assert_eq!(earlier, None);
                column += 1;
            }
        }
    }
    cells
}

#[test]
fn a_map_has_each_cell_in_the_colour_that_its_legend_gives_the_value() {
    for line in [
        "josephus-nim --position 0..50,0..50",
        "blocking-wythoff --k 4 --position 0..9,0..14",
        "chomp --position 1..9,0..9",
    ] {
        let (map, cells) = (map(line), cells::<Value>(line));
        assert_eq!(map.len(), cells.len());
        for (position, value) in &cells {
            let meaning = &map[&[position[0] - cells[0].0[0], position[1]]];
            let numbers =
                Vec::from_iter(meaning.split([' ', ':']).filter_map(|word| word.parse::<u64>().ok()));
            let is_right = match value.as_u64() {
                Some(value) => (numbers[0]..=numbers[numbers.len() - 1]).contains(&value),
                None => *meaning == if *value == true { "Alice wins" } else { "Bob wins" },
            };
            assert!(is_right, "{line}: {value} at {position:?} is shown as {meaning}");
        }
    }
}
