//! All-different: singles of both kinds and box-line reasoning, a change at a
//! time, and Hall sets, a house at a time.

use super::trail::{Change, Conflict, Literal, Reason, Trail};
use crate::puzzle::{MAX_SIDE, Shape};
use crate::solver::hall;
use crate::solver::heights::{Heights, bits, is_single, up_to};

const ROW: usize = 0;
const COLUMN: usize = 1;
const BOX: usize = 2;

/// One way in which two kinds of house overlap.
struct Crossing {
    /// The kind of the other house.
    kind: usize,
    /// For each position, the positions that share its other house.
    here: Vec<u64>,
    /// The same, within the other house.
    there: Vec<u64>,
}

pub struct Houses {
    side: usize,
    /// The cells of each house, `side` to a house.
    cells: Vec<u16>,
    /// For each kind of house.
    crossings: [Vec<Crossing>; 3],
    /// For each kind of house and each position, the positions outside each of
    /// its crossings: a quick test of whether there is anything to do.
    outside: [[[u64; 2]; MAX_SIDE]; 3],
    /// Room for the domains of one house.
    domains: Vec<Heights>,
}

impl Houses {
    pub fn new(shape: Shape) -> Self {
        let (side, wide) = (shape.side(), shape.box_width());
        let cells = (0..shape.houses())
            .flat_map(|house| (0..side).map(move |at| shape.cell(house, at) as u16));
        let mut crossings = [Vec::new(), Vec::new(), Vec::new()];
        if shape.has_boxes() {
            let runs = |length: usize| {
                (0..side).map(|at| up_to(length) << (at - at % length)).collect::<Vec<_>>()
            };
            let box_column = (0..side).step_by(wide).fold(0, |column, at| column | 1 << at);
            let box_columns = (0..side).map(|at| box_column << (at % wide)).collect();
            for (line, in_line, in_box) in
                [(ROW, runs(wide), runs(wide)), (COLUMN, runs(shape.box_height()), box_columns)]
            {
                crossings[line].push(Crossing {
                    kind: BOX,
                    here: in_line.clone(),
                    there: in_box.clone(),
                });
                crossings[BOX].push(Crossing { kind: line, here: in_box, there: in_line });
            }
        }
        let mut outside = [[[0; 2]; MAX_SIDE]; 3];
        for (kind, position) in
            (0..3).flat_map(|kind| (0..side).map(move |position| (kind, position)))
        {
            let ends = [crossings[kind].first(), crossings[kind].last()];
            outside[kind][position] = ends.map(|crossing| {
                !crossing.map_or(1 << position, |crossing| crossing.here[position])
            });
        }
        Self { side, cells: cells.collect(), crossings, outside, domains: vec![0; side] }
    }

    #[inline(always)]
    pub fn cells(&self, house: usize) -> &[u16] {
        &self.cells[house * self.side..][..self.side]
    }

    #[inline(always)]
    fn cell(&self, house: usize, position: usize) -> usize {
        self.cells[house * self.side + position].into()
    }

    #[inline(always)]
    pub fn propagate(&self, change: &Change, trail: &mut Trail) -> Result<(), Conflict> {
        let cell = change.inference.literal.cell;
        let kinds = trail.places.seats(cell).len();
        if change.placed != 0 {
            for kind in 0..kinds {
                let seat = trail.places.seats(cell)[kind];
                let bit = change.placed.trailing_zeros() as usize;
                self.clear(
                    seat.house(),
                    bit,
                    1 << seat.position(),
                    Reason::Placed(cell as u16),
                    trail,
                )?;
            }
        }
        for kind in 0..kinds {
            let seat = trail.places.seats(cell)[kind];
            for bit in bits(change.removed & !trail.places.placed(seat)) {
                let places = trail.places.of(seat.house(), bit);
                let [across, down] =
                    self.outside[kind][places.trailing_zeros() as usize % MAX_SIDE];
                if (places & across != 0) & (places & down != 0) {
                    continue;
                }
                if is_single(places) {
                    // With no place at all, this asks for the one just lost.
                    let last = bits(places).next().unwrap_or(seat.position());
                    trail.infer(
                        self.cell(seat.house(), last),
                        1 << bit,
                        Reason::LastPlace(seat.house() as u8),
                    )?;
                } else {
                    self.cross(kind, seat.house(), bit, places, trail)?;
                }
            }
        }
        Ok(())
    }

    /// Removes a height from `house`, except at the positions `kept`.
    #[inline(always)]
    fn clear(
        &self,
        house: usize,
        bit: usize,
        kept: u64,
        reason: Reason,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        for position in bits(trail.places.of(house, bit) & !kept) {
            trail.infer(self.cell(house, position), !(1 << bit), reason)?;
        }
        Ok(())
    }

    /// If all the `places` of a height lie in another house too, it has no other there.
    #[inline(always)]
    fn cross(
        &self,
        kind: usize,
        house: usize,
        bit: usize,
        places: u64,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let first = places.trailing_zeros() as usize;
        for crossing in &self.crossings[kind] {
            if places & !crossing.here[first] == 0 {
                let seat = trail.places.seats(self.cell(house, first))[crossing.kind];
                let reason = Reason::Crossing { house: house as u8, crossing: seat.house() as u8 };
                self.clear(seat.house(), bit, crossing.there[seat.position()], reason, trail)?;
            }
        }
        Ok(())
    }

    pub fn remove_hall_sets(&mut self, house: usize, trail: &mut Trail) -> Result<(), Conflict> {
        let cells = &self.cells[house * self.side..][..self.side];
        trail.read(cells, &mut self.domains);
        if hall::filter(&mut self.domains) {
            trail.infer_all(cells, &self.domains, Reason::Hall(house as u8))?;
        }
        Ok(())
    }

    /// Explains why `house` had no arrangement before the change at `index`,
    /// with `target` if there is one. Returns the heights that this rules out.
    pub fn explain_hall_set(
        &mut self,
        house: usize,
        target: Option<Literal>,
        index: usize,
        trail: &Trail,
        causes: &mut Vec<Literal>,
    ) -> Heights {
        let cells = &self.cells[house * self.side..][..self.side];
        let position = trail.read_before(cells, index, target, &mut self.domains);
        let shortage = hall::shortage(&self.domains).expect("the house has no arrangement");
        let others = bits(shortage.positions).filter(|&other| Some(other) != position);
        causes.extend(
            others.map(|other| Literal { cell: cells[other].into(), heights: !shortage.heights }),
        );
        shortage.heights
    }
}
