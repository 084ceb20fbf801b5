//! Alternating inference chains (AICs).
//!
//! A chain starts from the claim that a cell lacks some height. A strong link leads from such a
//! claim to a height that is then placed, and a weak link from there to one that is then ruled out.
//! Links come from cells, houses and clues. The last link is strong, so one of the chain's two ends
//! is true, and a height that would rule out both is wrong. A strong link may also leave further
//! heights open, which are called fins. They count as ends too, as in an XYZ-wing.

use std::collections::BTreeSet;
use std::iter::successors;

use super::links::{Link, Links, Source};
use super::marks::Marks;
use super::trim::{Entry, Grounds};
use super::{Effect, Step, Technique, Use};
use crate::model::domain::Domain;
use crate::task::pause;

/// The most strong links in a chain that has a name.
const NAMED: usize = 3;

/// The searches in order, each with the fewest and the most strong links, and the most fins.
const SEARCHES: [([usize; 2], usize); 4] =
    [([1, 1], usize::MAX), ([2, NAMED], 0), ([2, NAMED], 2), ([NAMED + 1, 8], 0)];

impl Links<'_> {
    /// The step of the shortest chain that rules out one of the `suspects`.
    pub async fn shortest_chain(&self, suspects: &[Effect]) -> Option<Entry> {
        for ([fewest, mut most], fins) in SEARCHES {
            let (mut best, starts) = (None, self.strong_starts(fins));
            for &suspect in suspects {
                pause().await;
                if let Some(links) = self.search(suspect, [most, fins], &starts)
                    && let Some(entry) = self.entry(&links, suspects)
                {
                    // A short chain without a name may still give way to a named one that is as long.
                    let length = links.len() / 2;
                    let may_give_way = entry.step.technique == Technique::Chain && length <= NAMED;
                    if best.is_none() || !may_give_way || length < most {
                        (most, best) = (length - usize::from(!may_give_way), Some(entry));
                    }
                }
                if most < fewest {
                    break;
                }
            }
            if best.is_some() {
                return best;
            }
        }
        None
    }

    /// Breadth-first search for a chain whose ends `suspect` rules out. `room` is the most strong
    /// links and the most fins, and `starts` are the [`Self::strong_starts`] for those.
    fn search(&self, suspect: Effect, room: [usize; 2], starts: &[Domain]) -> Option<Vec<Link>> {
        // One allocation holds three sets of heights for each cell: the starts of strong links that
        // are still to be tried, those that the suspect rules out, and those placed on the way.
        let mut sets = [starts; 3].concat();
        let (untried, others) = sets.split_at_mut(starts.len());
        others.fill(0);
        let (lost, placed) = others.split_at_mut(starts.len());
        self.at(suspect).weak.iter().for_each(|(_, claim)| lost[claim.cell] |= claim.heights);
        let is_end = |(_, claim): &Link| lost[claim.cell] & claim.heights != 0;
        // An item has a weak link, the strong link after it, the index of the item before, and the
        // room left. The first item stands for the suspect.
        let first = &(Source::Cell, suspect);
        let (mut queue, mut next) = (vec![([first; 2], 0, room)], 0);
        while let Some(&([_, &(_, placement)], _, [strong @ (1..), fins])) = queue.get(next) {
            for weak @ (_, from) in &self.at(placement).weak {
                if untried[from.cell] & from.heights == 0 {
                    continue;
                }
                untried[from.cell] ^= from.heights;
                for list in self.at(*from).strong.iter().take_while(|list| list.len() - 1 <= fins) {
                    // A strong link leads to one claim of its list. All the others must be fins.
                    let mut open = list.iter().filter(|link| !is_end(link));
                    let link @ (_, to) = open.next().unwrap_or(&list[0]);
                    if open.next().is_some() || placed[to.cell] & to.heights != 0 {
                        continue;
                    }
                    placed[to.cell] |= to.heights;
                    queue.push(([weak, link], next, [strong - 1, fins - (list.len() - 1)]));
                    if is_end(link) {
                        let back = successors(queue.last(), |&&(_, before, _)| {
                            (before > 0).then(|| &queue[before])
                        });
                        let back = Vec::from_iter(back);
                        return Some(back.iter().rev().flat_map(|item| item.0).copied().collect());
                    }
                }
            }
            next += 1;
        }
        None
    }

    /// The start of a chain and its fins, all of which it supposes to be ruled out.
    fn supposed(&self, links: &[Link]) -> Vec<Effect> {
        let mut supposed = vec![links[0].1];
        for pair in links.chunks(2).filter(|pair| !matches!(pair[1].0, Source::Clue(_))) {
            let is_fin = |link: &&Link| link.0 == pair[1].0 && link.1 != pair[1].1;
            for (_, fin) in self.at(pair[0].1).strong.iter().flatten().filter(is_fin) {
                supposed.extend((!supposed.contains(&fin.negated())).then_some(fin.negated()));
            }
        }
        supposed
    }

    /// The step by which `links` rule out all the `suspects` that they can. `None` if the chain
    /// places a height which it also rules out: that is sound, but reads like a mistake.
    fn entry(&self, links: &[Link], suspects: &[Effect]) -> Option<Entry> {
        let supposed = self.supposed(links);
        let claims = Vec::from_iter(links.iter().map(|link| &link.1).chain(&supposed));
        claims.iter().all(|claim| !claims.contains(&&claim.negated())).then_some(())?;
        let ends = [&supposed[..], &[links[links.len() - 1].1.negated()]].concat();
        let (mut effects, mut closing) = (Vec::new(), Vec::new());
        for &suspect in suspects {
            let to_end = |end: &Effect| self.at(suspect).weak.iter().find(|link| link.1 == *end);
            if let Some(own) = ends.iter().map(to_end).collect::<Option<Vec<_>>>() {
                effects.push(suspect);
                closing.extend(own);
            }
        }
        let mut trial = vec![Step::new(Technique::Link, Vec::new(), supposed)];
        trial.extend(
            links[1..]
                .iter()
                .map(|link| Step::new(Technique::Link, self.uses(&[*link]), vec![link.1])),
        );
        trial.push(Step::new(Technique::Link, self.uses(&closing), Vec::new()));
        let all = [&links[1..], &closing].concat();
        let step = Step {
            trial,
            ..Step::new(self.name(links, &closing, &ends), self.uses(&all), effects)
        };
        Some(Entry { step, grounds: Grounds::Gone(self.gone(&all)), options: 1 })
    }

    fn uses(&self, links: &[Link]) -> Vec<Use> {
        let own = |link: &Link| match link.0 {
            Source::Cell => Vec::new(),
            Source::House(house) => vec![Use::House(house)],
            Source::Clue(index) => self.instances.links[index].uses.clone(),
        };
        Vec::from_iter(BTreeSet::from_iter(links.iter().flat_map(own)))
    }

    /// For each cell, the heights that earlier steps must have ruled out for `links` to hold.
    fn gone(&self, links: &[Link]) -> Vec<Domain> {
        let Marks { domains, obvious, .. } = self.marks;
        let read = |cell: usize, &(source, claim): &Link| match source {
            Source::Cell if claim.is_placement && claim.cell == cell => !0,
            Source::House(house)
                if claim.is_placement && self.instances.houses.contains(house, cell) =>
            {
                claim.heights
            }
            Source::Clue(index) if self.instances.links[index].scope.contains(&cell) => !0,
            Source::Cell | Source::House(_) | Source::Clue(_) => 0,
        };
        let all_read = |cell| links.iter().fold(0, |all, link| all | read(cell, link));
        (0..domains.len()).map(|cell| all_read(cell) & obvious[cell] & !domains[cell]).collect()
    }

    /// The name under which players know a chain of this form.
    fn name(&self, links: &[Link], closing: &[Link], ends: &[Effect]) -> Technique {
        // A letter for each link: a cell, a row, a column, another house or a clue.
        let letter = |link: &Link| match link.0 {
            Source::Cell => '.',
            Source::House(house) => ['r', 'c', 'h'][(house / self.instances.houses.side()).min(2)],
            Source::Clue(_) => '?',
        };
        let form = String::from_iter(links[1..].iter().map(letter));
        let has_one_height = ends.iter().all(|end| end.heights == ends[0].heights);
        match (&*form, &*form.replace(['r', 'c'], "h"), ends) {
            (_, "." | "h", _) => Technique::EitherWay,
            _ if closing.iter().any(|link| letter(link) == '?') => Technique::Chain,
            _ if !has_one_height => Technique::Chain,
            ("rcr" | "crc", _, [_, _]) => Technique::Skyscraper,
            ("rhc" | "chr", _, [_, _]) => Technique::TwoStringKite,
            (_, ".h.h.", [_, _]) => Technique::XyWing,
            (_, ".h.h.", [_, fin, _]) if fin.cell == links[3].1.cell => Technique::XyzWing,
            (_, ".hhh.", [_, _]) => Technique::WWing,
            _ => Technique::Chain,
        }
    }
}
