//! Facts about a line that follow from its edge clues by counting. No single propagator sees them,
//! and on a large grid a search would take far too long to find them out.

use std::sync::Arc;

use super::Model;
use super::constraints::Regular;
use super::counts::LONGEST_EXACT;
use crate::diagram::Diagram;
use crate::puzzle::{Clue, Place};

/// Two diagrams are combined only if the product of their numbers of nodes is at most this.
const MOST_PAIRS: usize = 1 << 20;

/// A diagram with at most this many nodes in a layer, on average, is quick to combine with another.
const NARROW: usize = 5;

impl Model {
    pub(super) fn post_line_facts(&mut self, clues: &[Clue]) {
        let has_parks = self.houses.parks() > 0;
        // Without parks, the propagation of counts sees all that matters here.
        let on_edge = |clue: &&Clue| match clue {
            Clue::Edge { .. } => true,
            Clue::View { .. } => has_parks,
            Clue::Given { .. } | Clue::Parts { .. } => false,
        };
        let mut lines = std::collections::BTreeMap::<_, Vec<&Clue>>::new();
        for clue in clues.iter().filter(on_edge) {
            let (Clue::Edge { place, .. } | Clue::View { place, .. }) = *clue else { continue };
            if let Clue::Edge { diagram, .. } = clue
                && let Some(sum) = diagram.partial_sum(has_parks).filter(|sum| !sum.is_rising)
            {
                diagram.implied_by(sum).iter().for_each(|each| self.post_on(place, each.clone()));
            }
            let earlier = lines.entry(place.line(self.side())).or_default();
            if !earlier.contains(&clue) && !self.domains.contains(&0) {
                earlier.iter().for_each(|other| _ = self.post_pair(clue, other));
                earlier.push(clue);
            }
        }
    }

    fn post_on(&mut self, place: Place, diagram: Arc<Diagram>) {
        if diagram.accepts_nothing() {
            return self.refute();
        }
        self.post(Regular::new(diagram, place.cells(self.side())));
    }

    /// Posts what follows from two clues on one line. `None` if nothing does.
    fn post_pair(&mut self, clue: &Clue, other: &Clue) -> Option<()> {
        let (side, has_parks) = (self.side(), self.houses.parks() > 0);
        if let (&Clue::View { visible, place }, &Clue::View { visible: far, place: opposite }) =
            (clue, other)
        {
            // Only the tallest building is seen from both ends.
            return (place != opposite && visible + far > self.heights().tallest + 1)
                .then(|| self.refute());
        }
        let (
            Clue::Edge { place, diagram: first, .. },
            Clue::Edge { place: far, diagram: second, .. },
        ) = (clue, other)
        else {
            return None;
        };
        let (one, two) = first.partial_sum(has_parks).zip(second.partial_sum(has_parks))?;
        let (are_opposite, pairs) = (place != far, first.nodes * second.nodes);
        (pairs <= MOST_PAIRS).then_some(())?;
        if are_opposite && one.is_rising && two.is_rising {
            // Two skylines that add up to nearly all the heights leave little to be hidden.
            let total = one.total + two.total;
            (side > LONGEST_EXACT && total + side as u32 > one.whole).then_some(())?;
            let both = first.product(second, true, |a, b| a + b, total)?;
            self.post_on(
                *place,
                if both.accepts_nothing() { both } else { both.complement()? }.into(),
            );
        } else if one.total != two.total && (!are_opposite || pairs <= (NARROW * side).pow(2)) {
            // Two clues that add up the same cells must agree. `shift` keeps the weights positive.
            let shift = two.whole.max(two.total);
            let total = one.total + side as u32 * shift - two.total;
            first
                .product(second, are_opposite, |a, b| a + shift - b, total)?
                .accepts_nothing()
                .then(|| self.refute())?;
        }
        Some(())
    }
}
