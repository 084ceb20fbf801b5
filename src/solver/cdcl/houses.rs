//! All-different on the houses. Naked singles, hidden singles and box-line reasoning react to each
//! change on the trail. Hall sets are found for a whole house at a time.

use std::sync::Arc;

use super::crossings::Crossings;
use super::trail::{Change, Conflict, Past, Reason, Trail};
use crate::model::constraints::hall;
use crate::model::domain::{Domain, Parks, bits, is_single};
use crate::model::{Houses, Literal};

pub struct HouseFilters {
    pub houses: Arc<Houses>,
    pub crossings: Crossings,
    /// The heights that a house holds once. Singles and box-line reasoning apply only to these.
    unrepeated: Domain,
    /// A reused buffer for the domains of one house.
    domains: Vec<Domain>,
}

impl HouseFilters {
    pub fn new(houses: Arc<Houses>) -> Self {
        let (crossings, unrepeated) = (Crossings::new(&houses), houses.unrepeated());
        Self { crossings, unrepeated, houses, domains: Vec::new() }
    }

    #[inline(always)]
    pub fn propagate(&self, change: &Change, trail: &mut Trail) -> Result<(), Conflict> {
        let cell = change.inference.literal.variable;
        let incidences = self.houses.of(cell);
        if change.placed & self.unrepeated != 0 {
            let (bit, reason) = (change.placed.trailing_zeros(), Reason::NakedSingle(cell as u16));
            for incidence in incidences {
                let kept = 1 << incidence.position();
                self.clear(incidence.house(), bit as usize, kept, reason, trail)?;
            }
        }
        for &incidence in incidences {
            let house = incidence.house();
            let outside = self.crossings.outside(house);
            for bit in bits(change.removed & self.unrepeated & !trail.places.placed(incidence)) {
                let places = trail.places.of(house, bit);
                if !outside.may_confine(places) {
                    continue;
                }
                if is_single(places) {
                    // If no place is left, inferring the one just lost raises the conflict.
                    let last = bits(places).next().unwrap_or(incidence.position());
                    let literal =
                        Literal { variable: self.houses.cell(house, last), values: 1 << bit };
                    trail.infer(literal, Reason::HiddenSingle(house as u8))?;
                } else {
                    self.cross(house, bit, trail)?;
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
            let variable = self.houses.cell(house, position);
            trail.infer(Literal { variable, values: !(1 << bit) }, reason)?;
        }
        Ok(())
    }

    /// If a height's places in `house` all lie in another house, removes it from the rest of that.
    #[inline(always)]
    fn cross(&self, house: usize, bit: usize, trail: &mut Trail) -> Result<(), Conflict> {
        let places = trail.places.of(house, bit);
        let first = self.houses.cell(house, places.trailing_zeros() as usize);
        for other in self.houses.of(first).iter().map(|incidence| incidence.house()) {
            if other != house && places & !self.crossings.overlap(house, other) == 0 {
                let reason = Reason::Crossing { house: house as u8, crossing: other as u8 };
                self.clear(other, bit, self.crossings.overlap(other, house), reason, trail)?;
            }
        }
        Ok(())
    }

    /// The literals that put one of `values` in `house`, outside the positions `except`.
    pub fn places(&self, house: u8, values: Domain, except: u64) -> impl Iterator<Item = Literal> {
        let cells = self.houses.cells(house.into()).iter().enumerate();
        let others = cells.filter(move |(position, _)| except >> position & 1 == 0);
        others.map(move |(_, &cell)| Literal { variable: cell.into(), values })
    }

    pub fn remove_hall_sets(&mut self, house: usize, trail: &mut Trail) -> Result<(), Conflict> {
        let cells = self.houses.cells(house);
        trail.read(cells, &mut self.domains);
        let parks = Parks::new(self.houses.parks());
        parks.tell_apart(&mut self.domains);
        if hall::filter(&mut self.domains) {
            self.domains.iter_mut().for_each(|domain| *domain = parks.merged(*domain));
            trail.infer_all(cells, &self.domains, Reason::Hall(house as u8))?;
        }
        Ok(())
    }

    /// Explains why `house` could not be filled in the `past`. Returns the heights that the Hall
    /// set rules out.
    pub fn explain_hall_set(&mut self, house: u8, past: Past, causes: &mut Vec<Literal>) -> Domain {
        let cells = self.houses.cells(house.into());
        let target = past.read(cells, &mut self.domains);
        let parks = Parks::new(self.houses.parks());
        parks.tell_apart(&mut self.domains);
        parks.merged(hall::explain(&self.domains, |position, lost| {
            if Some(position) != target {
                let values = parks.merged(lost);
                causes.push(Literal { variable: cells[position].into(), values });
            }
        }))
    }
}
