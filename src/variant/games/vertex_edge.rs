//! Left deletes a vertex and Right an edge, and neither may isolate a vertex. Who cannot move loses.

use super::bits::{Label, Packed, members};
use super::links;
use crate::text::quoted;
use crate::variant::ruleset::*;

const MAX_VERTICES: u32 = 100;
const LEFT: Seat = Seat::FIRST;

const EDGES: Parameter = Parameter {
    key: "edges",
    about: "Up to 128 edges between vertices, which count from 0: 0-1,1-2",
    needed: Some("its edges, such as 0-1,1-2"),
    form: Form::List(Syntax::Pattern(r"\s*[1-9]?[0-9]\s*-\s*[1-9]?[0-9]\s*", "-"), 0..=128),
};
const FORM: Parameter = Parameter {
    key: "form",
    about: "classic, which is the default, forbidden-leaf or mutual",
    needed: None,
    form: Form::one(Syntax::Pattern("classic|forbidden-leaf|mutual", "")),
};

#[derive(Clone, Copy, PartialEq)]
enum Restriction {
    ForbiddenLeaf,
    Mutual,
}

pub(super) struct VertexEdge {
    ends: Vec<[usize; 2]>,
    /// For each vertex, the set of its edges.
    stars: Vec<u128>,
    restriction: Option<Restriction>,
}

impl VertexEdge {
    /// The vertices that Left may delete, and the edges that Right may.
    fn deletable(&self, edges: u128) -> [u128; 2] {
        let [mut left, mut right, mut barred] = [0, edges, 0];
        for (vertex, star) in self.stars.iter().map(|star| star & edges).enumerate() {
            left |= u128::from(star != 0) << vertex;
            if star.is_power_of_two() {
                let [one, other] = self.ends[star.ilog2() as usize];
                let is_leaf_barred = self.restriction == Some(Restriction::ForbiddenLeaf);
                barred |= 1 << (one + other - vertex) | u128::from(is_leaf_barred) << vertex;
                right &= !star;
            }
        }
        left &= !barred;
        let mut unvisited = if self.restriction == Some(Restriction::Mutual) { edges } else { 0 };
        while unvisited != 0 {
            let [vertices, component] = self.component(unvisited);
            if left & vertices == 0 || right & component == 0 {
                (left, right) = (left & !vertices, right & !component);
            }
            unvisited ^= component;
        }
        [left, right]
    }

    /// The vertices and edges of the component of the first of `edges`.
    fn component(&self, edges: u128) -> [u128; 2] {
        let [mut vertices, mut followed, mut found] = [0, 0, 1 << edges.trailing_zeros()];
        while let Some(edge) = members(found & !followed).next() {
            followed |= 1 << edge;
            for end in self.ends[edge] {
                (vertices, found) = (vertices | 1 << end, found | self.stars[end] & edges);
            }
        }
        [vertices, found]
    }
}

impl Ruleset for VertexEdge {
    const ABOUT: About = About {
        name: "vertex-edge",
        summary: "Left deletes a vertex and Right an edge, isolating none. Who cannot move loses",
        parameters: &[EDGES, FORM],
        position: Shape::number("the number of vertices", 0..=MAX_VERTICES as u64),
        kinds: &[Kind::Outcome],
    };

    /// The edges that are left, and who is to move.
    type State = (Packed<u128>, Seat);

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        let ends = links::edges(settings, &EDGES, MAX_VERTICES, false)?;
        let mut stars = vec![0; ends.iter().map(|[_, high]| high + 1).max().unwrap_or(0)];
        (0..).zip(&ends).for_each(|(edge, ends)| ends.iter().for_each(|&end| stars[end] |= 1 << edge));
        let restriction = settings.one(&FORM, |text| match text.trim() {
            "classic" => Ok(None),
            "forbidden-leaf" => Ok(Some(Restriction::ForbiddenLeaf)),
            "mutual" => Ok(Some(Restriction::Mutual)),
            _ => Err(InputError::new(format!(
                "expected classic, forbidden-leaf or mutual, not {}",
                quoted(text)
            ))),
        })?;
        Ok(Self { ends, stars, restriction: restriction.flatten() })
    }

    fn check(&self, grid: &Grid, _: bool) -> Result<(), InputError> {
        let (least, most) = grid.ends();
        links::check_named(self.stars.len().checked_sub(1), least as usize, "vertex")?;
        match (0..most as usize).find(|&vertex| self.stars.get(vertex).is_none_or(|&star| star == 0)) {
            Some(vertex) => {
                Err(InputError::new(format!("vertex {vertex} has no edge, and none may be isolated")))
            }
            None => Ok(()),
        }
    }

    fn start(&self, _: &[u32], starter: Seat) -> Self::State {
        (Packed(self.stars.iter().fold(0, |edges, star| edges | star)), starter)
    }

    fn moves(
        &self,
        (Packed(edges), mover): Self::State,
    ) -> impl Iterator<Item = (impl Display, Self::State)> {
        members(self.deletable(edges)[mover.index()]).map(move |index| {
            let label = Label(move |f| match mover {
                LEFT => write!(f, "vertex {index}"),
                _ => write!(f, "edge {}-{}", self.ends[index][0], self.ends[index][1]),
            });
            let deleted = if mover == LEFT { self.stars[index] } else { 1 << index };
            (label, (Packed(edges & !deleted), mover.other()))
        })
    }

    fn mover(&self, (_, mover): Self::State) -> Option<Seat> {
        Some(mover)
    }
}
