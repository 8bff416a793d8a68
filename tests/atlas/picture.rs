use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use crate::atlas::{Desk, HEADER, rows};

fn texts<'a>(picture: &'a Document) -> impl Iterator<Item = (Node<'a, 'a>, &'a str)> {
    picture.descendants().filter(|node| node.has_tag_name("text")).map(|node| (node, node.text().unwrap()))
}

/// What a reader would take each cell for, by column and row: the words beside its colour in the legend.
fn as_drawn(picture: &Document) -> BTreeMap<(i64, i64), String> {
    let meaning = |colour: &str| {
        let colour = colour.replace("#unknown", "#key");
        let beside =
            |text: &Node| text.prev_sibling().is_some_and(|swatch| swatch.attribute("fill") == Some(&colour));
        texts(picture).find(|(text, _)| beside(text)).unwrap().1.split(' ').next().unwrap().to_owned()
    };
    let plot = picture.descendants().find(|node| node.has_attribute("shape-rendering")).unwrap();
    let mut cells = BTreeMap::new();
    for path in plot.children().filter(Node::is_element) {
        let (mut x, mut y) = (0, 0);
        for stroke in path.attribute("d").unwrap().split('m').skip(1) {
            let numbers: Vec<i64> = stroke.split([' ', 'h']).map(|number| number.parse().unwrap()).collect();
            (x, y) = (x + numbers[0], y + numbers[1]);
            for _ in 0..numbers[2] {
                assert_eq!(cells.insert((x, y), meaning(path.attribute("stroke").unwrap())), None);
                x += 1;
            }
        }
    }
    cells
}

#[test]
fn each_cell_has_the_colour_that_the_legend_gives_its_winner() {
    let desk = Desk::new();
    let csv = desk.ok("--stones 2..35 --cards 2..4 --players 3") + "3,37,4,unknown,\n";
    desk.write("map.csv", &csv);
    let svg = desk.run("--merge map.csv --format svg").stdout;
    let wanted = rows(&csv).into_iter().map(|row| {
        let word = row.winner.replace('1', "first").replace('2', "second").replace('3', "third");
        ((i64::from(row.stones) - 2, i64::from(row.cards) - 2), word)
    });
    assert_eq!(as_drawn(&Document::parse(&svg).unwrap()), wanted.collect());
    assert!(svg.contains(">not tried (5)<") && svg.contains(">unknown (1)<"));
}

#[test]
fn a_move_is_written_where_the_axes_say() {
    let svg = Desk::new().ok("--stones 9..11 --cards 5..8 --format svg");
    let picture = Document::parse(&svg).unwrap();
    let places = |label: &'static str| {
        let at = |node: Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
        texts(&picture)
            .filter(move |(_, text)| *text == label)
            .map(move |(node, _)| (at(node, "x"), at(node, "y")))
    };
    // The article's win by 4, at 10 stones and 5 cards.
    let (column, _) = places("10").next().unwrap();
    let (_, row) = places("5").find(|&(x, _)| x < 0.0).unwrap();
    assert!(places("4").any(|(x, y)| x == column && (y - row).abs() < 3.0));
    assert!(svg.contains(">stones<"));
}

#[test]
fn any_shape_of_grid_fits_a_page() {
    let desk = Desk::new();
    for corners in ["", "2,1,1,1,1\n", "2,1,1,1,1\n2,1,1000,1,1\n", "2,1,1,1,1\n2,1000000000,1000,2,\n"] {
        desk.write("map.csv", format!("{HEADER}{corners}"));
        let svg = desk.run("--merge map.csv --format svg").stdout;
        let picture = Document::parse(&svg).unwrap();
        for side in ["width", "height"] {
            let pixels: f64 = picture.root_element().attribute(side).unwrap().parse().unwrap();
            assert!((40.0..2200.0).contains(&pixels), "{corners}: {side} {pixels}");
        }
        assert!(texts(&picture).count() < 50);
    }
}
